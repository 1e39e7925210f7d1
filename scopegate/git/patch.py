"""Turn a patch that a user supplies into a tree. unidiff reads and checks its hunks, and git applies it."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from unidiff.constants import DEV_NULL
from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from scopegate import limits
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.objects import fetch_files, list_tree
from scopegate.git.process import GitError
from scopegate.git.repository import Repository

_AS_GIT_WROTE_IT = "Save the output of `git diff --binary BASE...HEAD` as it is."
# unidiff misreads git's own headers when a folder's name ends in " b", so only git is given those.
_GIT_HEADERS = ("diff --git ", "new file mode ", "deleted file mode ", "GIT binary patch", "Binary file")
# `git apply` silently passes over these: a merge's hunks, a submodule's log, and what `diff -r` only mentions.
_PASSED_OVER = re.compile(
    r"^(?:diff --(?:cc|combined) .*|\* Unmerged path .*|Submodule \S+ [0-9a-f]+\.\.|Only in [^:\n]+: .+"
    r"|(?:Files|Symbolic links) .* differ$|File .* is a (?:directory|regular file|symbolic link)$)",
    re.MULTILINE,
)
_BINARY_WITHOUT_HEADER = re.compile(r"^(?!index ).*\n(Binary files? .*)", re.MULTILINE)


class _Patch(NamedTuple):
    """A patch as git wrote it, and the options with which `git apply` reads it rightly."""

    content: bytes
    options: list[str]


def tree_of_patch(repository: Repository, base_tip: str, content: bytes) -> tuple[str, str]:
    """Return the commit that a patch applies to (the base's tip, or else the merge base) and the tree that results."""
    patch = _read(content)
    try:
        return base_tip, _apply(repository, base_tip, patch)
    except GitError as error:
        with suppress(GateError):
            base = history.merge_base(repository, base_tip, history.resolve(repository, "HEAD"))
            return base, _apply(repository, base, patch)
        reason = re.sub(r"(line \d+): .*", r"\1", error.reason)  # git quotes the line, which may be a secret
        if "\u00a0".encode() in content:
            reason += ". It has no-break spaces, which copying from a web page can put in"
        raise GateError(f"The diff does not apply to {base_tip[:10]}: {reason}. {_AS_GIT_WROTE_IT}") from None


def _apply(repository: Repository, base: str, patch: _Patch) -> str:
    if repository.promisor:
        fetch_files(repository, list_tree(repository, base).values())
    scratch = repository.use_scratch()
    repository.plumbing("read-tree", base, env=scratch)
    repository.plumbing("apply", "--cached", "--whitespace=nowarn", *patch.options, stdin=patch.content, env=scratch)
    return repository.plumbing("write-tree", "--missing-ok", env=scratch).decode().strip()


def _read(content: bytes) -> _Patch:
    if len(content) > limits.DIFF_BYTES:
        raise GateError(f"The diff is over the limit of {limits.DIFF_BYTES // limits.MIB} MiB. Split the change.")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or content[:2].count(0) == 1:
        raise GateError("The diff is saved as UTF-16, as PowerShell's `>` does. Use `git diff --output=FILE`.")
    text, options = content.decode("utf-8-sig", "surrogateescape"), []
    if not text.strip():
        raise GateError("The diff is empty. Either nothing changed, or the command that wrote it failed.")
    if "\r" in text and "\n" not in text:
        raise GateError(f"The diff's lines end in CR alone. {_AS_GIT_WROTE_IT}")
    if not text.endswith("\n"):
        text += "\n"
    if re.search(r"^(diff --git|\+\+\+) .*\r$", text, re.MULTILINE):
        # Saved with Windows line ends, which the patched files may or may not have.
        text = text.replace("\r\n", "\n")
        options.append("--ignore-whitespace")
    if len(re.findall(r"^(?:From|commit) [0-9a-f]{40}", text, re.MULTILINE)) > 1:
        raise GateError(f"The diff holds several commits. {_AS_GIT_WROTE_IT}")
    text = _without_message(text)
    _refuse_unread(text)
    files, headers = _parse(text), re.findall(r"^diff --git (.*)", text, re.MULTILINE)
    if not (files or headers):
        raise GateError(f"This is not a diff: it names no file. {_AS_GIT_WROTE_IT}")
    if all(hunk.source_length == hunk.removed for file in files for hunk in file):
        options.append("--unidiff-zero")
    if not (_headers_have_prefixes(headers, text) if headers else all(map(_has_prefixes, files))):
        options.append("-p0")  # or git would strip a real first folder from each path
    return _Patch(text.encode(errors="surrogateescape"), options)


def _without_message(text: str) -> str:
    """Blank the message of a mail from `git format-patch`, which may quote a diff. Line numbers stay."""
    if re.match(r"From [0-9a-f]{40}", text) and (end := re.search(r"\n---\n(?= .* \| )", text)):
        return "\n" * text.count("\n", 0, end.end()) + text[end.end() :]
    return text


def _refuse_unread(text: str) -> None:
    """Refuse what git would apply only in part."""
    if re.search(r"^\x1b\[[\d;]*m", text, re.MULTILINE):
        raise GateError("The diff has colour codes. Make it with `git diff --no-color`.")
    if found := _PASSED_OVER.search(text) or _BINARY_WITHOUT_HEADER.search(f"\n{text}"):
        start = found[found.lastindex or 0][:60].strip()
        raise GateError(f"The diff names a change without giving it (`{start}`). {_AS_GIT_WROTE_IT}")


def _parse(text: str) -> list[PatchedFile]:
    """Read the files that have hunks. An error gives a line's number, never its text, which may be a secret."""
    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        for line in io.StringIO(text, newline="\n"):
            number += 1
            yield "diff\n" if line.startswith(_GIT_HEADERS) else line
        yield from ("end\n", "--- end\n", "+++ end\n")  # unidiff keeps stray lines only as a later file's preamble

    try:
        files = PatchSet(lines(), metadata_only=True)
    except (UnidiffParseError, ValueError):  # Python refuses a number of thousands of digits
        raise _damaged(number) from None
    for file in files[1:]:
        after_hunk = file.patch_info[0] if file.patch_info else ""
        if after_hunk.startswith(("+", "-")) and after_hunk.rstrip() not in ("--", "---"):  # those end a mail
            raise _damaged((file.diff_line_no or 0) - len(file.patch_info or ()) - 1)
    return [file for file in files if file]


def _damaged(line: int) -> GateError:
    return GateError(f"The diff is damaged at line {line}: a hunk does not fit its header. {_AS_GIT_WROTE_IT}")


def _headers_have_prefixes(headers: list[str], text: str) -> bool:
    """Tell a git diff from one made with `--no-prefix`, whose headers give a path twice, or a rename as it is."""
    renames = {" ".join(pair) for pair in re.findall(r"^\w+ from (.*)\n\w+ to (.*)", text, re.MULTILINE)}
    for names in headers:
        middle = len(names) // 2
        if names[:middle] == names[middle + 1 :] or names in renames:
            return False
    return True


def _has_prefixes(file: PatchedFile) -> bool:
    """Tell whether a file's two names start with folders that are no part of it, as `diff -ruN old new` writes."""
    old, new = file.source_file.strip('"'), file.target_file.strip('"')
    if DEV_NULL in (old, new):
        return old.startswith("a/") or new.startswith("b/")
    old_top, _, old_rest = old.partition("/")
    new_top, _, new_rest = new.partition("/")
    return bool(old_rest) and old_top != new_top and old_rest == new_rest
