"""Declared scopes."""

import re
from itertools import takewhile
from typing import NamedTuple

from scopegate.model.finding import Evidence
from scopegate.model.patterns import Pattern, Patterns

_ANYTHING = "\ue000"  # a name that no pattern spells out


class Problem(NamedTuple):
    """What is wrong with one line of a scope or a policy."""

    line: int | None
    message: str


class Scope(NamedTuple):
    """One declaration. `source` names it in a sentence, as in "the linked issue".

    A snapshot lists the files that had changed when a person pinned them. It says nothing of the edits in them.
    """

    source: str
    patterns: Patterns
    goal: str = ""
    max_files: int | None = None
    max_lines: int | None = None
    problems: tuple[Problem, ...] = ()
    url: str | None = None
    author: str | None = None
    by_person: bool = False
    is_snapshot: bool = False

    @property
    def admits_everything(self) -> bool:
        """Whether it admits a file of any name in any folder, with no exception. That is as good as no scope."""
        if self.problems or not self.patterns:
            return not self.problems
        catch_all = self.patterns.last(f"{_ANYTHING}/{_ANYTHING}.{_ANYTHING}", _ANYTHING)
        if not catch_all or catch_all.negated:
            return False
        later = takewhile(lambda entry: entry is not catch_all, reversed(self.patterns.entries))
        return not any(entry.negated for entry in later)

    def exclusion(self, path: str) -> Pattern | None:
        """The `!` entry that rules a path out."""
        last = self.patterns.last(path)
        return last if last and last.negated and not self.admits(path) else None

    def admits(self, path: str) -> bool:
        """Tell whether a file may change, if only in part."""
        return self.admits_definition(path, None) or any(not entry.negated for entry in self.patterns.naming(path))

    def admits_definition(self, path: str, name: str | None) -> bool:
        """With no name, ask about the whole file. A scope that only excludes admits all else."""
        if last := self.patterns.last(path, name):
            return not last.negated
        return not self.patterns.included

    def evidence(self, line: int | None, note: str) -> Evidence:
        return Evidence(None, line, None, f"{self.source}: {note}", self.url)

    def block(self) -> str:
        """The declaration as a fenced block, ready to paste."""
        settings = {"max-files": self.max_files, "max-lines": self.max_lines}
        lines = [f"goal: {' '.join(self.goal.split())}"] if self.goal else []
        lines += map(_as_entry, self.patterns.texts)
        lines += [f"{key}: {value}" for key, value in settings.items() if value is not None]
        return "\n".join(["```scope", *lines, "```"])


def _as_entry(pattern: str) -> str:
    """Write a pattern as a scope's line: in backticks, if it could be read as prose, a comment or a setting."""
    if "`" not in pattern and re.search(r"[\s:=;|'\"]|^[#\u2022]|,(?![^{}]*\})", pattern):
        return f"`{pattern}`"
    return pattern


class Scopes(NamedTuple):
    """All the scopes that apply. A file must fit each, unless a person has widened them to admit it."""

    present: tuple[Scope, ...] = ()
    pinned: tuple[Scope, ...] = ()
    widened: Patterns = Patterns(allows=True)

    @property
    def all(self) -> tuple[Scope, ...]:
        return self.present + self.pinned

    @property
    def limiting(self) -> tuple[Scope, ...]:
        """The scopes that count as one, because they leave some path out."""
        return tuple(scope for scope in self.all if not scope.admits_everything)

    @property
    def is_set_by_person(self) -> bool:
        return any(scope.by_person for scope in self.limiting)

    @property
    def goal(self) -> str:
        return next((scope.goal for scope in self.pinned + self.present if scope.goal), "")
