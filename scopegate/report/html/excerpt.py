"""The lines of a diff around a finding, with secrets masked."""

import re
from collections.abc import Iterator

from scopegate.model.change import FileChange
from scopegate.model.credentials.masking import MASK, mask
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.report.html.views import DiffLine
from scopegate.report.summary import printable, shortened, split_evidence

_CONTEXT = 2  # unchanged lines on either side
_ABOVE = 6  # how far above the finding a changed line is still shown
_MOST_LINES = 16
_WIDTH = 240
_SETTING = r"([\s#]{0,20}(?:export )?(?:[A-Z0-9_]{1,100}|[a-z_.]{1,100}) ?=)(?!=)"


class Excerpts:
    """Cuts the excerpt for each finding of one change."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._files = {path: file for file in facts.change.files for path in file.paths}

    def of(self, finding: Finding) -> tuple[DiffLine, ...]:
        file = self._files.get(finding.path or "")
        if not file or not file.hunks:
            return ()
        lines = list(self._lines(file))
        changed = [index for index, line in enumerate(lines) if line.sign != " "]
        centre = self._index_of(finding, lines)
        if centre is None or not changed:
            return ()
        near = [index for index in changed if centre - _ABOVE <= index < centre + _MOST_LINES] or [centre]
        start = max(min(near[0], centre) - _CONTEXT, 0)
        end = min(max(near[-1], centre) + _CONTEXT + 1, start + _MOST_LINES)
        shown = [line._replace(text=printable(shortened(line.text.expandtabs(4), _WIDTH))) for line in lines[start:end]]
        if left_out := sum(not start <= index < end for index in changed):
            shown.append(DiffLine("…", None, None, f"{left_out:,} more changed in this file"))
        return tuple(shown)

    def _index_of(self, finding: Finding, lines: list[DiffLine]) -> int | None:
        """Find the finding's own line, or else the first changed one. An earlier commit's line is not in the diff."""
        change = self._facts.change
        first_changed = next((index for index, line in enumerate(lines) if line.sign != " "), None)
        own, _ = split_evidence(finding)
        if not own or not own.line:
            return first_changed
        if own.commit == change.head_commit:
            numbers = [line.new for line in lines]
        elif own.commit in (change.base, change.base_tip):
            numbers = [line.old for line in lines]
        else:
            return None
        return numbers.index(own.line) if own.line in numbers else first_changed

    def _lines(self, file: FileChange) -> Iterator[DiffLine]:
        """Yield the whole file as a diff. All of it is masked, since only the lines above give a key's body away."""
        before, after = (self._masked(file, text) for text in (file.before, file.after))
        old = new = 0
        for hunk in file.hunks:
            unchanged_until = hunk.new_start - 1 if hunk.added else hunk.new_start
            for text in after[new:unchanged_until]:
                old, new = old + 1, new + 1
                yield DiffLine(" ", old, new, text)
            for text in before[old : old + len(hunk.removed)]:
                old += 1
                yield DiffLine("-", old, None, text)
            for text in after[new : new + len(hunk.added)]:
                new += 1
                yield DiffLine("+", None, new, text)
        for step, text in enumerate(after[new : new + _MOST_LINES], 1):
            yield DiffLine(" ", old + step, new + step, text)

    def _masked(self, file: FileChange, text: str) -> list[str]:
        lines = mask(text.removesuffix("\n")).split("\n") if text else []
        environments = [rule.paths for rule in self._facts.packs if rule.subject == "environment file"]
        # Renaming an environment file does not make its values public, so either of its paths counts.
        if any(path in paths for paths in environments for path in file.paths):
            return [_without_value(line) for line in lines]
        return lines


def _without_value(line: str) -> str:
    """Hide all of an environment file's line but the setting's name. Any other text may be part of a value."""
    if not line.strip():
        return ""
    setting = re.match(_SETTING, line)
    return setting[1] + MASK if setting else MASK
