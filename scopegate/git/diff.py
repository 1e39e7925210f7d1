"""The difference between two trees, as changed files with their lines and text."""

import codecs
import os
import re
from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from scopegate import limits
from scopegate.errors import GateError
from scopegate.git.objects import Objects, fetch_missing
from scopegate.git.process import GitError
from scopegate.git.repository import Repository
from scopegate.model.change import SUBMODULE_MODE, FileChange, Hunk, Side
from scopegate.model.kinds import kind_of

Ends = tuple[Side | None, Side | None]

_HUNK = re.compile(rb"\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class _Content(NamedTuple):
    """What a `Side` holds of its blob."""

    text: str | None
    size: int
    utf16_text: str | None


def changed_entries(repository: Repository, base: str, head: str) -> list[Ends]:
    """The paths that differ, with modes and ids. This reads no blob and finds no rename."""
    return _parse_records(repository.plumbing("diff-tree", "-r", "-z", "--raw", "--no-renames", base, head))


def changed_files(objects: Objects, base: str, head: str) -> tuple[FileChange, ...]:
    """Read the files that differ between two trees, with their text and hunks."""
    repository = objects.repository
    if repository.promisor:
        fetch_missing(repository, blob_ids(changed_entries(repository, base, head)))
    records, _, patch = _diff(repository, base, head).partition(b"\0\0")
    changes = _parse_records(records + b"\0") if records else []
    if len(changes) > limits.CHANGED_FILES:
        raise GateError(f"The change has {len(changes):,} files, over the limit of {limits.CHANGED_FILES:,}. Split it.")
    if patch.count(b"\n") > limits.CHANGED_LINES:
        raise GateError(f"The diff is over the limit of {limits.CHANGED_LINES:,} lines. Split the change.")
    texts = _read_texts(objects, blob_ids(changes))
    sections = iter(patch.split(b"\ndiff --git "))
    files = []
    for ends in changes:
        old, new = (_with_text(side, texts) for side in ends)
        section = next(sections)
        if _changes_type(old, new):  # git shows that as a deletion and an addition
            next(sections)
        files.append(_file_change(old, new, section))
    return tuple(files)


def renames(repository: Repository, base: str, head: str) -> dict[str, str]:
    """Map the old path of each renamed file to its new one."""
    if repository.promisor:
        fetch_missing(repository, blob_ids([ends for ends in changed_entries(repository, base, head) if None in ends]))
    options = ("-r", "-z", "--raw", "-M", f"-l{limits.MERGE_RENAME_CANDIDATES}", "--diff-filter=R")
    records = _parse_records(repository.plumbing("diff-tree", *options, base, head))
    return {old.path: new.path for old, new in records if old and new}


class LineFinder:
    """Finds the lines of one version of a file in another."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._patches: dict[tuple[str, str], bytes] = {}

    def find(self, line: int, source: Side, target: Side) -> int | None:
        """Return the line's number in the target, or None if the target lacks that line."""
        if source.id == target.id:
            return line
        ids = (source.id, target.id)
        if ids not in self._patches:
            fetch_missing(self._repository, ids)
            self._patches[ids] = self._repository.plumbing("diff", "--text", "-U0", *ids)
        shift = 0
        for start, removed, _, added in _hunk_headers(self._patches[ids]):
            if line < start or (line == start and not removed):
                break
            if line < start + removed:
                return None
            shift += added - removed
        return line + shift


def decode(content: bytes) -> str | None:
    """A blob as text with LF line ends, or None where git would call it binary."""
    if b"\0" in content[:8000]:
        return None
    return content.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")


def decode_utf16(content: bytes) -> str | None:
    """Read a blob that starts with UTF-16's byte-order mark, as Windows PowerShell's `>` writes."""
    if not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    return content.decode("utf-16", "replace").replace("\r\n", "\n")


def _diff(repository: Repository, base: str, head: str) -> bytes:
    arguments = ("diff-tree", "-r", "-z", "--raw", "-p", "-U0", "-M", f"-l{limits.RENAME_CANDIDATES}", base, head)
    with repository.start_plumbing(*arguments) as process:
        output = cast(IO[bytes], process.stdout).read(limits.DIFF_BYTES + 1)
        if len(output) > limits.DIFF_BYTES:
            process.kill()
            raise GateError(f"The diff is over the limit of {limits.DIFF_BYTES // limits.MIB} MiB. Split the change.")
        _, stderr = process.communicate()
    if process.returncode:
        raise GitError(arguments, process.returncode, stderr)
    return output


def _parse_records(raw: bytes) -> list[Ends]:
    changes: list[Ends] = []
    fields = iter(os.fsdecode(raw).split("\0")[:-1])
    for about in fields:
        old_mode, new_mode, old_id, new_id, status = about[1:].split()
        old_path = next(fields)
        new_path = next(fields) if status[0] == "R" else old_path
        old = Side(old_path, old_mode, old_id) if status != "A" else None
        changes.append((old, Side(new_path, new_mode, new_id) if status != "D" else None))
    return changes


def blob_ids(changes: list[Ends]) -> list[str]:
    return list({side.id: None for ends in changes for side in ends if side and side.mode != SUBMODULE_MODE})


def _read_texts(objects: Objects, ids: list[str]) -> dict[str, _Content]:
    """Read each blob's text and size. A binary or huge blob has no text."""
    sizes = objects.sizes(ids)
    contents = objects.read_sized(ids, [size is not None and size <= limits.BLOB_BYTES for size in sizes])
    texts, total = {}, 0
    for id, size, content in zip(ids, sizes, contents, strict=True):
        text = None if content is None else decode(content)
        utf16_text = decode_utf16(content) if content and text is None else None
        texts[id] = _Content(text, size or 0, utf16_text)
        total += len(text or utf16_text or "")
        if total > limits.TEXT_BYTES:
            raise GateError(
                f"The changed files hold over {limits.TEXT_BYTES // limits.MIB} MiB of text. Split the change."
            )
    return texts


def _with_text(side: Side | None, texts: dict[str, _Content]) -> Side | None:
    if not side or side.id not in texts:
        return side
    return Side(side.path, side.mode, side.id, *texts[side.id])


def _changes_type(old: Side | None, new: Side | None) -> bool:
    """Tell whether a file, link or submodule becomes another of the three."""
    return old is not None and new is not None and old.mode[:2] != new.mode[:2]


def _file_change(old: Side | None, new: Side | None, section: bytes) -> FileChange:
    path = cast(Side, new or old).path
    before, after = (side.text if side else "" for side in (old, new))
    if before is None or after is None or _changes_type(old, new):
        hunks = _replacement(before or "", after or "")  # git shows no lines unless both sides are text
    else:
        hunks = tuple(_hunks(section, before, after))
    added, removed = sum(len(hunk.added) for hunk in hunks), sum(len(hunk.removed) for hunk in hunks)
    return FileChange(path, old, new, hunks, added, removed, kind_of(path))


def _hunks(section: bytes, before: str, after: str) -> Iterator[Hunk]:
    """Cut the hunks from the blobs. Only their headers are read from the patch, so the two cannot disagree."""
    old_lines, new_lines = before.split("\n"), after.split("\n")
    for old_start, old_count, new_start, new_count in _hunk_headers(section):
        removed = old_lines[old_start - 1 : old_start - 1 + old_count]
        yield Hunk(old_start, new_start, tuple(removed), tuple(new_lines[new_start - 1 : new_start - 1 + new_count]))


def _hunk_headers(patch: bytes) -> Iterator[list[int]]:
    """Yield each hunk's old start and count, then its new start and count."""
    for header in _HUNK.finditer(patch):
        yield [int(number) for number in header.groups(b"1")]


def _replacement(before: str, after: str) -> tuple[Hunk, ...]:
    """Make one hunk that replaces a whole text with another."""
    if not (before or after):
        return ()
    return (Hunk(1 if before else 0, 1 if after else 0, _lines(before), _lines(after)),)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix("\n").split("\n")) if text else ()
