"""Build trees and commits out of others, without touching the user's index."""

import os
import shutil
from collections.abc import Mapping, Sequence

from scopegate.errors import GateError
from scopegate.git.merge import merge
from scopegate.git.objects import Entry, list_tree
from scopegate.git.repository import Repository

_NOBODY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "scopegate"), ("EMAIL", ""), ("DATE", "@0 +0000"))
}


def empty(repository: Repository) -> str:
    return repository.plumbing("hash-object", "-t", "tree", "--stdin").decode().strip()


def of_index(repository: Repository, index: str) -> str:
    """A throw-away tree of what an index file holds."""
    scratch = repository.use_scratch()
    if not os.path.exists(index):
        return empty(repository)
    shutil.copy2(index, scratch["GIT_INDEX_FILE"])
    return repository.git("write-tree", "--missing-ok", env=scratch).decode().strip()


def with_entries(repository: Repository, tree: str, entries: Mapping[str, Entry | None]) -> str:
    """A throw-away tree in which these paths are replaced, or removed for None."""
    index = {"GIT_INDEX_FILE": repository.use_scratch()["GIT_INDEX_FILE"] + ".edit"}
    gone = Entry("0", "0" * len(tree))
    ordered = sorted(entries.items(), key=lambda item: item[1] is not None)  # a file may take a folder's place
    records = "".join(f"{' '.join(entry or gone)}\t{path}\0" for path, entry in ordered)
    repository.plumbing("read-tree", tree, env=index)
    repository.plumbing("update-index", "-z", "--index-info", stdin=os.fsencode(records), env=index)
    return repository.plumbing("write-tree", "--missing-ok", env=index).decode().strip()


def anonymous_commit(repository: Repository, tree: str, parents: Sequence[str]) -> str:
    """Make a throw-away commit whose id depends on its tree and its parents alone."""
    repository.use_scratch()
    options = [word for parent in parents for word in ("-p", parent)]
    return repository.plumbing("commit-tree", *options, f"{tree}^{{tree}}", env=_NOBODY).decode().strip()


def carried_over(repository: Repository, tree: str, old_base: str, new_base: str) -> str:
    """Merge into `tree` what changed between two commits. A file that conflicts stays as `tree` has it."""
    ours, theirs = (anonymous_commit(repository, side, [old_base]) for side in (tree, new_base))
    merged = merge(repository, ours, theirs)
    if not merged.conflicts:
        return merged.tree
    entries = list_tree(repository, tree)
    return with_entries(repository, merged.tree, {path: entries.get(path) for path in merged.conflicts})


def pack(repository: Repository, revisions: Sequence[str], objects: str) -> None:
    """Copy into an object folder whatever these revisions reach, less what those marked with `^` do."""
    os.makedirs(os.path.join(objects, "pack"), exist_ok=True)
    wanted = "".join(f"{revision}\n" for revision in revisions)
    options = ("--revs", "--quiet", "--non-empty", "--stdout", "--window=0", "--missing=allow-any")
    # git would draft the pack beside the throw-away objects, which may lie on another file system.
    if data := repository.plumbing("pack-objects", *options, stdin=wanted.encode()):
        repository.plumbing("index-pack", "--stdin", stdin=data, env={"GIT_OBJECT_DIRECTORY": objects})


def borrow(repository: Repository, objects: str) -> None:
    """Let git commands started from now on read another object folder."""
    with open(os.path.join(repository.use_scratch()["GIT_OBJECT_DIRECTORY"], "info", "alternates"), "ab") as file:
        file.write(b"\n" + os.fsencode(objects))


def commit(repository: Repository, tree: str, parents: Sequence[str], message: str) -> str:
    """A throw-away commit in the user's name."""
    options = [word for parent in parents for word in ("-p", parent)]
    made = repository.git("commit-tree", *options, tree, stdin=os.fsencode(message), env=repository.use_scratch())
    return made.decode().strip()


def create_branches(repository: Repository, commits: Mapping[str, str], base: str) -> None:
    """Keep throw-away commits, each under a new branch's name. If one name is taken, none is made."""
    taken = repository.text("for-each-ref", "--format=%(refname:short)", *(f"refs/heads/{name}" for name in commits))
    if taken:
        raise GateError(f"The branch {taken.split()[0]} exists already. Delete it, or choose another --prefix.")
    pack(repository, [*commits.values(), f"^{base}"], repository.objects)
    orders = "".join(f"create refs/heads/{name}\0{id}\0" for name, id in commits.items())
    repository.git("update-ref", "-m", "scopegate split", "-z", "--stdin", stdin=os.fsencode(orders))
