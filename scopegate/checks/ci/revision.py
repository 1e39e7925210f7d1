"""A changed settings file, read on both sides."""

import re
from functools import cached_property
from typing import Any

from scopegate.checks.ci.documents import load
from scopegate.checks.losses import Loss
from scopegate.model.change import FileChange

_MOST_SEARCHES = 20


class Revision:
    """`old` and `new` are None where there is no such side, or it cannot be read. `is_broken` if only `old` can."""

    def __init__(self, file: FileChange) -> None:
        self.file, self.is_broken = file, False
        self.old: Any = None
        self.new: Any = None
        self._searches = 0
        try:
            self.old = load(file.paths[-1], file.before) if file.old else None
        except ValueError:
            self.old = None
        try:
            self.new = load(file.path, file.after) if file.new else None
        except ValueError:
            self.is_broken = self.old is not None or not file.old

    def loss(self, is_certain: bool, says: str, name: str, *clues: str, rule: str = "check-weakened") -> Loss:
        """It points at the first changed line that holds a clue, or the name."""
        self._searches += 1
        for clue in filter(None, (*clues, name)) if self._searches <= _MOST_SEARCHES else ():
            for is_gone, number, line in self._changed_lines:
                if clue in line:
                    return Loss(rule, is_certain, self.file, says, name, number, is_gone)
        return Loss(rule, is_certain, self.file, says, name, None)

    @cached_property
    def _changed_lines(self) -> list[tuple[bool, int, str]]:
        added = [(False, *each) for each in self.file.added_lines() if not re.match(r"\s*(?:#|//|\*)", each[1])]
        return added + [(True, *each) for each in self.file.removed_lines()]
