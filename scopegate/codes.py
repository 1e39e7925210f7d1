"""A finding's code: the same after a rebase, and different once the change differs."""

import re
from collections.abc import Iterator
from functools import lru_cache

from scopegate.model.change import Change, FileChange
from scopegate.model.finding import Finding
from scopegate.model.hashing import blake2b
from scopegate.model.kinds import suffix_of
from scopegate.model.level import Level

_SECTIONED = ("toml", "ini", "cfg", "conf")
# Approvals of these rules were stored before findings had symbols, so their codes leave the symbol out.
_RULES_BY_FILE = """
    forbidden-path secret protected-path out-of-scope scope-widened scope-invalid scope-missing stray-file
    gate-config agent-config broken-import test-removed test-skipped assertion-weakened check-weakened
    workflow-privilege not-scanned oversized hub-change sensitive-area blast-score collision tests-missing
    suppression
""".split()  # noqa: SIM905


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


class Codes:
    def __init__(self, change: Change) -> None:
        self._files = {path: file for file in change.files for path in file.paths}
        self._fingerprints: dict[str, str] = {}

    def of(self, finding: Finding) -> str:
        path = finding.path
        symbol = [finding.symbol] if finding.symbol and finding.rule not in _RULES_BY_FILE else []
        is_from_history = finding.rule == "secret" and finding.level is Level.REVIEW and finding.subject
        if path is None or path not in self._files or is_from_history:
            return digest(finding.rule, path, finding.subject, tuple(finding.figures), *symbol)
        if path not in self._fingerprints:
            self._fingerprints[path] = _fingerprint(self._files[path].written_in_place)
        return digest(finding.rule, path, self._fingerprints[path], *symbol)


def _fingerprint(file: FileChange) -> str:
    sides = [side and (side.path, side.mode, side.id if side.text is None else "") for side in (file.old, file.new)]
    sectioned = suffix_of(file.path) in _SECTIONED
    before = _enclosures(file.before, [hunk.old_start for hunk in file.hunks if hunk.removed], sectioned)
    after = _enclosures(file.after, [hunk.new_start for hunk in file.hunks if hunk.added], sectioned)
    hunks = [
        (next(before) if hunk.removed else None, hunk.removed, next(after) if hunk.added else None, hunk.added)
        for hunk in file.hunks
    ]
    return blake2b(ascii((sides, hunks)).encode(), digest_size=16).hexdigest()


def _enclosures(text: str, starts: list[int], sectioned: bool) -> Iterator[bytes]:
    """For each starting line, a digest of the definitions or keys around it.

    Indentation shows them in any language, with no parser: they are the nearest lines above that are indented less.
    """
    lines = text.split("\n")
    depth_at = lru_cache(1)(lambda number: _depth(lines[number], sectioned) if number < len(lines) else 0)
    around: list[tuple[int, bytes]] = [(-2, b"")]
    outermost = -1 if sectioned else 0  # nothing above such a line matters
    done = ahead = next((number for number in range(starts[0] - 2, 0, -1) if depth_at(number) == outermost), 0)
    for start in starts:
        for line in lines[done : start - 1]:
            if (depth := _depth(line, sectioned)) is not None:
                del around[_outside(around, depth) :]
                around.append((depth, blake2b(around[-1][1] + line.strip().encode(), digest_size=16).digest()))
        done = start - 1
        ahead = max(ahead, done)  # the first line from here on that has a depth
        while (depth := depth_at(ahead)) is None:
            ahead += 1
        yield around[_outside(around, depth) - 1][1]


def _outside(around: list[tuple[int, bytes]], depth: int) -> int:
    """How many of the open lines enclose a line at this depth."""
    count = len(around)
    while around[count - 1][0] >= depth:
        count -= 1
    return count


def _depth(line: str, sectioned: bool) -> int | None:
    """None for a line that opens nothing: blank, a comment, or the tail of a signature that spans lines."""
    content = line.lstrip()
    if not content or content.startswith(("#", "//", "/*", "*", ")")) or content.rstrip() == "{":
        return None
    if sectioned and re.match(r"\[.*\]", line):
        return -1
    return 2 * (len(line) - len(content)) + content.startswith("- ")  # YAML lets a list stand level with its key
