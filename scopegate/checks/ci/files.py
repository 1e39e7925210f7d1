"""A changed CI or settings file, read on both sides."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from scopegate.checks.ci import documents, may_be_tooling, pipelines, tasks, tools
from scopegate.checks.ci.shell import Step
from scopegate.checks.losses import Loss
from scopegate.model.change import LINK_MODE, FileChange, Side
from scopegate.model.finding import Confidence


class Version(NamedTuple):
    """One side of a tooling file. It has no `path` if there is no such side, or no tool would read it there.

    `problem` says why it could not be read, as in "is not valid YAML".
    """

    path: str = ""
    data: Any = None
    steps: Sequence[Step] = ()
    system: str = ""  # of CI
    problem: str = ""
    is_partial: bool = False

    @property
    def is_pipeline(self) -> bool:
        return bool(self.system)

    @property
    def is_workflow(self) -> bool:
        return self.system == pipelines.GITHUB


class ChangedLine(NamedTuple):
    number: int
    text: str
    is_gone: bool


class ToolingFile:
    def __init__(self, change: FileChange) -> None:
        self.change = change
        self.old, self.new = self._read(change.old), self._read(change.new)
        self._found: dict[str, ChangedLine | None] = {}

    @property
    def is_relevant(self) -> bool:
        """Whether a tool reads it. A generated pipeline counts, since it runs whatever wrote it."""
        if not self.change.is_handwritten:
            return self.old.is_pipeline or self.new.is_pipeline
        return bool(self.old.path or self.new.path)

    @cached_property
    def added_text(self) -> str:
        return "\n".join(line for _, line in self.change.added_lines()).lower()

    def loss(self, confidence: Confidence, says: str, name: str, *clues: str, rule: str = "check-weakened") -> Loss:
        """Make a loss that points at the first changed line with one of the clues, or else with the name."""
        if rule == "check-weakened" and not self.change.is_handwritten:
            confidence = Confidence.LIKELY  # a new version of its generator rewrites steps wholesale
        for clue in (*clues, name):
            if clue and (line := self._line_with(clue)):
                return Loss(rule, confidence, self.change, says, name, line.number, line.is_gone)
        return Loss(rule, confidence, self.change, says, name, None)

    def _read(self, side: Side | None) -> Version:
        if not side or not may_be_tooling(side.path):
            return Version()
        if side.text is not None and side.mode != LINK_MODE:
            return read(side.path, side.text)
        problem = "is a link" if side.mode == LINK_MODE else "is not UTF-8 text, or is too large"
        known = read(side.path, "")
        return Version(side.path, system=known.system, problem=problem) if known.path else known

    def _line_with(self, clue: str) -> ChangedLine | None:
        if clue not in self._found:
            holders = (self._lines_by_word[word] for word in re.findall(r"\w+", clue))
            lines = min(holders, key=len, default=self._lines)
            self._found[clue] = next((line for line in lines if clue in line.text), None)
        return self._found[clue]

    @cached_property
    def _lines(self) -> list[ChangedLine]:
        added = [ChangedLine(number, text, is_gone=False) for number, text in self.change.added_lines()]
        removed = [ChangedLine(number, text, is_gone=True) for number, text in self.change.removed_lines()]
        return added + removed

    @cached_property
    def _lines_by_word(self) -> dict[str, list[ChangedLine]]:
        index = defaultdict(list)
        for line in self._lines:
            for word in set(re.findall(r"\w+", line.text)):
                index[word].append(line)
        return index


def read(path: str, text: str) -> Version:
    """Parse a file as the tool that owns it would, and find its steps."""
    system, task_reader = pipelines.system_of(path, text), tasks.reader_for(path)
    if not (system or task_reader or tools.reading(path)):
        return Version()
    try:
        document = documents.load(path, text)
        steps = list(pipelines.steps_in(system, document.data, text)) if system else []
        if task_reader and not system:
            steps = list(task_reader(document.data, text))
    except documents.UnreadableError as error:
        return Version(path, system=system, problem=str(error))
    return Version(path, document.data, steps, system, is_partial=document.is_partial)
