"""The lines of a diff around a finding, with secrets masked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.model.change import FileChange
from scopegate.model.credentials.masking import MASK, mask
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.report.summary import printable, split_evidence

_CONTEXT = 2  # unchanged lines on either side
_ABOVE = 6  # how far above the finding a changed line is still shown
_MOST_LINES = 16
_WIDTH = 240
_SETTING = r"([\s#]{0,20}(?:export )?(?:[A-Z0-9_]{1,100}|[a-z_.]{1,100}) ?=)(?!=)"


class Line(NamedTuple):
    """`sign` is "+", "-", a space, or "…" where the change goes on."""

    sign: str
    old: int | None
    new: int | None
    text: str


class Excerpts:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._files = {path: file for file in facts.change.files for path in file.paths}

    def of(self, finding: Finding) -> tuple[Line, ...]:
        file = self._files.get(finding.path or "")
        if not file or not file.hunks:
            return ()
        lines = list(self._lines(file))
        changed = [n for n, line in enumerate(lines) if line.sign != " "]
        if not changed:
            return ()
        centre = changed[0]
        if (own := split_evidence(finding)[0]) and own.line:
            if own.commit not in (self._facts.change.base, self._facts.change.head_commit):
                return ()  # the line is in an earlier commit, and not in this diff
            side = "old" if own.commit == self._facts.change.base else "new"
            centre = next((n for n, line in enumerate(lines) if getattr(line, side) == own.line), centre)
        near = [n for n in changed if centre - _ABOVE <= n < centre + _MOST_LINES] or [centre]
        start = max(min(near[0], centre) - _CONTEXT, 0)
        end = min(max(near[-1], centre) + _CONTEXT + 1, start + _MOST_LINES)
        shown = [line._replace(text=_shortened(line.text)) for line in lines[start:end]]
        if hidden := sum(not start <= n < end for n in changed):
            shown.append(Line("…", None, None, f"{hidden:,} more changed in this file"))
        return tuple(shown)

    def _lines(self, file: FileChange) -> Iterator[Line]:
        """The whole file as a diff. A key's body can be told only by the lines around it, so all of it is masked."""
        before, after = (self._masked(file, text) for text in (file.before, file.after))
        old = new = 0
        for hunk in file.hunks:
            for text in after[new : hunk.new_start - bool(hunk.added)]:
                old, new = old + 1, new + 1
                yield Line(" ", old, new, text)
            for text in before[old : old + len(hunk.removed)]:
                old += 1
                yield Line("-", old, None, text)
            for text in after[new : new + len(hunk.added)]:
                new += 1
                yield Line("+", None, new, text)
        for step, text in enumerate(after[new : new + _MOST_LINES], 1):
            yield Line(" ", old + step, new + step, text)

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


def _shortened(text: str) -> str:
    return printable(text[:_WIDTH].expandtabs(4)) + " …" * (len(text) > _WIDTH)
