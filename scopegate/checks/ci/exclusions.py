"""Whether leaving something out of a check loses anything."""

import re
from collections.abc import Iterable

from scopegate.model.change import Change
from scopegate.model.kinds import Kind
from scopegate.model.similarity import words_of

_NEVER_CHECKED = (
    r"(?i)(?:^|[/.*_>-])(?:node_modules|dist|build|out|target|coverage|v?env|vendor(?:ed)?|third.party|generated|gen|pb2?"
    r"|min|snapshots?|snap|fixtures|testdata|lock|changelog|cache|pycache|tmp|git|tox|next|worktrees?|d\.ts)(?:$|[/.*_\\])"
)
_FLOOR = r"[^#]{0,300}fail.under\W{1,3}(\d{1,3})"
_IN_ANY_PATH = frozenset({"rootDir", "src", "test", "tests", "spec", "py", "js", "ts", "tsx", "go", "rs"})


class Exclusions:
    def __init__(self, change: Change) -> None:
        self._new = words_of(" ".join(file.path for file in change.files if not file.old or file.old_path))
        self._gone = words_of(" ".join(file.paths[-1] for file in change.files if not file.new or file.old_path))
        self.files_come_or_go = sum(not (file.old and file.new) for file in change.files)
        self._settings = [file for file in change.files if file.kind is Kind.CONFIG]
        self._tests = [file for file in change.files if file.kind is Kind.TEST]

    def is_now_a_test(self, step: str) -> bool:
        """Whether a step such as "Check schema" gave way to a test named for it."""
        topic = r"[\W_]?".join(re.findall(r"[^\W_]+", step[:100])[1:])
        added = (line[:300] for file in self._tests for _, line in file.added_lines())
        return len(topic) > 5 and any(re.search(rf"(?i)\b(?:def|func|fn) test_?{topic}", line) for line in added)

    def has_new_floor(self, least: float) -> bool:
        """Whether a coverage threshold may only have moved, between a command and a settings file."""
        added = (line for file in self._settings for _, line in file.added_lines() if "--no-cov" not in line)
        return any((found := re.match(_FLOOR, line)) and float(found[1]) >= least for line in added)

    def was_in_settings(self, entry: str) -> bool:
        """Whether an exclusion may only have moved, from a settings file to a command."""
        removed = (line for file in self._settings for _, line in file.removed_lines())
        listed = rf"\W{{0,20}}(?:exclude|ignore)\W.*[\"']{re.escape(entry.rstrip('/'))}/?[\"']"
        return any(re.match(listed, line[:500]) for line in removed)

    def that_matter(self, entries: Iterable[str], before: Iterable[str]) -> list[str]:
        """Not build output, not what this change adds, and not a respelling of an earlier entry."""
        known = {_telling(entry) for entry in before}
        return [
            entry
            for entry in sorted(entries)
            if not re.search(_NEVER_CHECKED, entry)
            and (words := _telling(entry)) not in known
            and not words <= self._new
        ]

    def still_there(self, entries: Iterable[str]) -> list[str]:
        return [entry for entry in sorted(entries) if not _telling(entry) <= self._gone]


def _telling(entry: str) -> frozenset[str]:
    words = words_of(entry)
    return (words - _IN_ANY_PATH) or words or frozenset({entry})


def number_in(value: str) -> float | None:
    found = re.fullmatch(r"(-?\d{1,15}(?:\.\d{1,15})?)%?", value.strip())
    return float(found[1]) if found else None
