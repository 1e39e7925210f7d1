"""Cases that stand in lists rather than in tests: a row commented out, or a name added to a list of exclusions."""

import re
from collections.abc import Iterable, Iterator, Sequence

from scopegate.checks.losses import Loss
from scopegate.model.change import Change, FileChange, Hunk
from scopegate.model.kinds import Kind

_ROW = r"(?:[(\[{\"'`]|pytest\.param\(|#\[(?:cfg_attr\(.{0,100})?(?:test_)?case)(?=.*\w).*[,\]]$"
_TEST_KEY = r"[\"']?tests?[\"']? ?[=:] ?\S"
_EXCLUSIONS = (
    r"(?i)[\w ]{0,30}?\b(\w{0,30}(?:exclude|skip|xfail|collect_ignore|known_?(?:fail|broken)|flaky|quarantine)\w*)"
)
_FURTHEST_HEADING = 300


def losses(change: Change, files: Sequence[FileChange]) -> Iterator[Loss]:
    edited = [file for file in files if file.old and file.added]
    added = {file.path.rpartition("/")[2] for file in change.files if not file.old or file.old_path}
    for file in edited:
        if file.kind in (Kind.TEST, Kind.CONFIG):
            yield from _commented(file)
        if file.kind is Kind.TEST:
            yield from _excluded(file, added)
            yield from _excluded_inline(file)


def _commented(file: FileChange) -> Iterator[Loss]:
    comments = [(number, line) for number, line in file.added_lines() if line.lstrip().startswith(("#", "//"))]
    if not comments or not file.removed:
        return
    live = {line.strip() for _, line in file.removed_lines()} - {line.strip() for _, line in file.added_lines()}
    for number, line in comments:
        row = line.strip().removeprefix("//").removeprefix("#").strip()
        if row in live and re.match(_ROW if file.kind is Kind.TEST else _TEST_KEY, row):
            yield Loss(
                "test-skipped", False, file, "A case was commented out in {}.", file.path.rpartition("/")[2], number
            )


def _excluded(file: FileChange, added_files: set[str]) -> Iterator[Loss]:
    hunks = [hunk for hunk in file.hunks if hunk.added and hunk.added[-1].strip().startswith(("'", '"'))]
    lines = file.after.split("\n") if hunks else []
    known = {_entry(line) for _, line in file.removed_lines() if hunks}
    for hunk in hunks:
        entry = _entry(hunk.added[-1])
        if entry not in known and entry.rpartition("/")[2] not in added_files and (name := _list_around(hunk, lines)):
            says, line = "The list {} leaves out more.", hunk.new_start + len(hunk.added) - 1
            yield Loss("check-weakened", name.startswith("collect_ignore"), file, says, name, line)


def _excluded_inline(file: FileChange) -> Iterator[Loss]:
    before = _inline_lists(file.removed_lines())
    for name, (entries, line) in _inline_lists(file.added_lines() if before else ()).items():
        if name in before and entries > before[name][0]:
            yield Loss("check-weakened", False, file, "The list {} leaves out more.", name, line)


def _inline_lists(lines: Iterable[tuple[int, str]]) -> dict[str, tuple[set[str], int]]:
    lists = ((number, text.strip()[:500]) for number, text in lines if " = " in text and text.endswith(("]", "}", ")")))
    found = ((re.match(rf"{_EXCLUSIONS} = [\[{{(](.*).", text), number) for number, text in lists)
    return {match[1]: (set(re.findall(r"[^\s,]+", match[2])), number) for match, number in found if match}


def _entry(line: str) -> str:
    return re.split("['\"]", f"{line}''")[1]


def _list_around(hunk: Hunk, lines: list[str]) -> str | None:
    """The name of the top-level list of exclusions that the hunk adds to."""
    above = reversed(lines[max(hunk.new_start - _FURTHEST_HEADING, 0) : hunk.new_start - 1])
    heading = next((line for line in above if line[:1].strip()), "")
    is_inside = all(not line[:1].strip() for line in hunk.added) and "=" in heading
    found = re.match(_EXCLUSIONS, heading) if is_inside and heading.endswith(("[", "{", "(")) else None
    return found[1] if found else None
