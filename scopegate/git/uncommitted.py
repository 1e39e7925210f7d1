"""The work tree or a patch as a tree object, so that every change is read the same way."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress

from scopegate import limits
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.objects import fetch_missing, list_tree
from scopegate.git.process import GitError, settings
from scopegate.git.repository import Repository

_AS_GIT_WROTE_IT = "Save the output of `git diff --binary BASE...HEAD` as it is."
_QUIET = {
    "core.splitIndex": "false",
    "core.safecrlf": "false",
    "core.ignoreStat": "false",
    "core.hooksPath": os.devnull,
    "core.fsync": "none",
}
# `git apply` silently passes over these: a merge's hunks, a submodule's log, and what `diff -r` only mentions.
_PASSED_OVER = rb"^(diff --(cc|combined) .*|Submodule \S+ [0-9a-f]+\.\.|Only in \S+: \S+\r?$)"


def tree_of_work(repository: Repository, *, hidden: bool = False) -> str:
    """What `git add --all` would stage, built without touching the user's index or objects.

    If that is what HEAD holds, the answer is the commit, so that evidence can link to it. With `hidden`, edits that
    the index tells git to overlook count too: they never reach a pull request, but a run must see and restore them.
    """
    import shutil

    if not repository.work_tree:
        raise GateError("This repository has no work tree. Name a commit with --head, or a patch with --diff.")
    scratch = repository.use_scratch()
    with suppress(FileNotFoundError):  # the copy keeps the file times by which git skips unchanged files
        shutil.copy2(os.path.join(repository.git_dir, "index"), scratch["GIT_INDEX_FILE"])
    env = settings(_QUIET, {**repository.env, **scratch})
    if hidden:
        _stop_overlooking(repository, env)
    others = [f":(exclude,literal){path}" for path in _worktrees_inside(repository)]
    try:
        repository.git("add", "--all", "--sparse", "--", *others, env=env | {"GIT_LITERAL_PATHSPECS": "0"})
    except GitError as error:
        raise GateError(f"Cannot read the work tree: {error.reason}. Mend that path, or have git ignore it.") from None
    tree = repository.git("write-tree", "--missing-ok", env=env).decode().strip()
    with suppress(GitError):  # a new repository has no HEAD
        commit, its_tree = repository.text("rev-parse", "HEAD", "HEAD^{tree}").split()
        return commit if its_tree == tree else tree
    return tree


def _stop_overlooking(repository: Repository, env: Mapping[str, str]) -> None:
    """Clear assume-unchanged and skip-worktree, but not for the files that a sparse checkout leaves out."""
    marked = re.findall(rb"\0[hsS] ([^\0]+)", b"\0" + repository.git("ls-files", "-v", "-z", "--sparse", env=env))
    root = os.fsencode(repository.path)
    if present := [path for path in marked if os.path.isfile(os.path.join(root, path))]:
        for option in ("--no-assume-unchanged", "--no-skip-worktree"):
            repository.git("update-index", option, "-z", "--stdin", stdin=b"\0".join(present), env=env)


def _worktrees_inside(repository: Repository) -> list[str]:
    """Agents make linked worktrees inside the project, and git would stage each as a submodule."""
    folder, root, found = os.path.join(repository.common_dir, "worktrees"), os.path.join(repository.path, ""), []
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        with suppress(OSError), open(os.path.join(folder, name, "gitdir"), "rb") as file:
            marker = os.path.realpath(os.path.join(folder, name, os.fsdecode(file.read().strip())))
            if (place := os.path.dirname(marker)).startswith(root) and os.path.isfile(marker):
                found.append(place.removeprefix(root))
    if not found:
        return []
    from scopegate.git.worktree import ignored

    return sorted(set(found) - ignored(repository, found))  # git refuses an ignored path, even as one to exclude


def tree_of_patch(repository: Repository, base_tip: str, patch: bytes) -> tuple[str, str]:
    """The commit that a patch applies to (the base's tip, or else the merge base) and the tree that results."""
    if len(patch) > limits.DIFF_BYTES:
        raise GateError(f"The diff is over the limit of {limits.DIFF_BYTES // limits.MIB} MiB. Split the change.")
    patch = patch.removeprefix(b"\xef\xbb\xbf")
    if not patch.strip():
        return base_tip, base_tip
    _refuse_misleading(patch)
    try:
        return base_tip, _apply(repository, base_tip, patch)
    except GitError as error:
        with suppress(GateError):
            base = history.merge_base(repository, base_tip, history.resolve(repository, "HEAD"))
            return base, _apply(repository, base, patch)
        reason = re.sub(r": @@ .*", "", error.reason)  # a hunk's header quotes a line, which may be a secret
        raise GateError(f"The diff does not apply to {base_tip[:10]}: {reason}. {_AS_GIT_WROTE_IT}") from None


def _apply(repository: Repository, base: str, patch: bytes) -> str:
    if repository.promisor:
        fetch_missing(
            repository, [entry.id for entry in list_tree(repository, base).values() if entry.mode != "160000"]
        )
    patch, options = _as_meant(patch)
    scratch = repository.use_scratch()
    repository.plumbing("read-tree", base, env=scratch)
    repository.plumbing("apply", "--cached", "--whitespace=nowarn", *options, stdin=patch, env=scratch)
    return repository.plumbing("write-tree", "--missing-ok", env=scratch).decode().strip()


def _refuse_misleading(patch: bytes) -> None:
    if patch.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise GateError("The diff is saved as UTF-16, as PowerShell's `>` does. Use `git diff --output=FILE`.")
    if re.search(rb"^\x1b\[[\d;]*m(diff|---) ", patch, re.MULTILINE):
        raise GateError("The diff has colour codes. Make it with `git diff --no-color`.")
    if len(re.findall(rb"^(?:From|commit) [0-9a-f]{40}", patch, re.MULTILINE)) > 1:
        raise GateError(f"The diff holds several commits. {_AS_GIT_WROTE_IT}")
    if unread := re.search(_PASSED_OVER, patch, re.MULTILINE):
        start = unread[0][:60].decode(errors="replace").strip()
        raise GateError(f"The diff names a change without giving it (`{start}`). {_AS_GIT_WROTE_IT}")
    if not re.search(rb"^(diff --git|\+\+\+) ", patch, re.MULTILINE):
        raise GateError(f"This is not a diff: it names no file. {_AS_GIT_WROTE_IT}")


def _as_meant(patch: bytes) -> tuple[bytes, list[str]]:
    """The patch as git wrote it, and the options that apply it."""
    if re.match(rb"From [0-9a-f]{40}", patch):  # a commit message may quote a diff
        patch = re.split(rb"\n---\r?\n(?= .* \| )", patch, maxsplit=1)[-1]
    options = [] if re.search(rb"^ ", patch[patch.find(b"\n@@ ") :], re.MULTILINE) else ["--unidiff-zero"]
    if _has_no_prefixes(patch):
        options.append("-p0")
    if not patch.endswith(b"\n"):
        patch += b"\n"
    if re.search(rb"^(diff --git|\+\+\+) .*\r$", patch, re.MULTILINE):
        # Saved with Windows line ends, which the patched files may or may not have.
        return patch.replace(b"\r\n", b"\n"), [*options, "--ignore-whitespace"]
    return patch, options


def _has_no_prefixes(patch: bytes) -> bool:
    """Without the check, git would strip a real first folder from each path of a `--no-prefix` diff."""
    if headers := re.findall(rb"^diff --git (.*?)\r?$", patch, re.MULTILINE):
        moves = {b"%s %s" % pair for pair in re.findall(rb"^\w+ from (.*?)\r?\n\w+ to (.*?)\r?$", patch, re.MULTILINE)}
        return any(names[: len(names) // 2] == names[len(names) // 2 + 1 :] or names in moves for names in headers)
    pairs = re.findall(rb'^--- "?([^\t\r\n]*)(?:[\t\r].*)?\n\+\+\+ "?([^\t\r\n]*)', patch, re.MULTILINE)
    return not pairs or not all(_are_prefixed(old, new) for old, new in pairs)


def _are_prefixed(old: bytes, new: bytes) -> bool:
    """As `diff -ruN old new` writes them, or with git's `a/` and `b/`."""
    if b"/dev/null" in (old, new):
        return old.startswith(b"a/") or new.startswith(b"b/")
    (old_top, _, old_rest), (new_top, _, new_rest) = old.partition(b"/"), new.partition(b"/")
    return bool(old_rest) and old_top != new_top and old_rest == new_rest
