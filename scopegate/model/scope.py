"""Declared scopes."""

import re
from typing import NamedTuple

from scopegate.model.finding import Evidence
from scopegate.model.patterns import Pattern, Patterns


class Problem(NamedTuple):
    """What is wrong with one line of a scope or a policy."""

    line: int | None
    message: str


class Scope(NamedTuple):
    """One declaration. `source` names it in a sentence, as in "the linked issue"."""

    source: str
    patterns: Patterns
    goal: str = ""
    max_files: int | None = None
    max_lines: int | None = None
    problems: tuple[Problem, ...] = ()
    url: str | None = None
    author: str | None = None
    by_person: bool = False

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
    def goal(self) -> str:
        return next((scope.goal for scope in self.pinned + self.present if scope.goal), "")
