"""A command that checks something: what it is pointed at, what it leaves out, and how strict it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from scopegate.checks.ci.tools import known, number_in
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of

BUILD = "build"  # the purpose of a command that compiles: it proves something, but is no check by name

_KNOWN = known("commands")
_NEGATED = r"\bnot \(?(?:\w+\()?([\w.:-]+)|(?:\b\w+ ?)?![=~]? ?([\w.*:-]+)|^~(\w+)"


class Runner(NamedTuple):
    """One table of known/commands.toml, which describes the fields."""

    name: str
    programs: Sequence[str] = ()
    goals: Sequence[str] = ()
    takes_tasks: bool = False
    leaves_out: Sequence[str] = ()
    selects: Sequence[str] = ()
    narrows: Sequence[str] = ()
    widens: Sequence[str] = ()


RUNNERS = [Runner(name, **table) for name, table in _KNOWN["runners"].items()]


class Option(NamedTuple):
    flag: str
    value: str  # or just the next word, since most flags are not known here
    position: int


@dataclass(frozen=True)
class Command:
    """A command that checks something. `tool` is the word that marks it as one."""

    purpose: str
    tool: str
    words: tuple[str, ...]
    may_fail: bool = False
    is_unreachable: bool = False
    is_piped: bool = False  # into another program, with no `pipefail` in its script

    @property
    def target(self) -> str:
        """The program, script or task."""
        return self.words[self._position]

    @property
    def is_generic(self) -> bool:
        """Whether it is a task or script, which could run any tool."""
        return not self.tool or self.tool in _KNOWN["generic_words"]

    @cached_property
    def left_out(self) -> set[str]:
        """The tests, paths or rules that it is told to skip."""
        found = set(re.findall(r"grep -E?vE? ['\"]?([^\s'\")]+)", " ".join(self.words)))
        for option in self._options:
            if any(option.flag in runner.leaves_out for runner in self._runners):
                found.update(filter(None, re.split(r"[,|]", option.value)))
        for option in self._selectors:
            found.update(map("".join, re.findall(_NEGATED, option.value)))
        return found

    @cached_property
    def selection(self) -> dict[str, set[str]]:
        """For each flag that picks some tests, the words that it picks them by."""
        if self.purpose != "tests":
            return {}
        found: dict[str, set[str]] = {}
        for option in self._selectors:
            wanted = re.sub(_NEGATED, "", option.value)
            if "$" not in wanted and (terms := set(re.findall(r"\w+", wanted)) - {"and", "or"}):
                found.setdefault(option.flag, set()).update(terms)
        for runner in self._runners:
            found.update({option.flag: set() for option in self._options if option.flag in runner.narrows})
        if names := {word for word in self._operands if not _is_path(word)}:
            found[""] = names
        return found

    @cached_property
    def widening_flags(self) -> set[str]:
        return {flag for runner in self._runners for flag in runner.widens if flag in self.words}

    @cached_property
    def paths(self) -> set[str]:
        """What it is pointed at. The whole project is "", and a single test counts as a path below its file."""
        paths = set()
        for word in filter(_is_path, self._operands):
            parts = re.split(r"/|::?", word)
            paths.add("/".join(part for part in takewhile(lambda part: part[:1] != "*", parts) if part.strip(".")))
        return paths

    @property
    def has_computed_operands(self) -> bool:
        return any(word.lstrip("\"'").startswith(("$", "{")) for word in self.words[self._position + 1 :])

    @cached_property
    def bounds(self) -> dict[str, float]:
        """Its thresholds. A ceiling is negated, so that less is always weaker."""
        found = {}
        for option in self._options:
            number = number_in(option.value)
            if number is not None and re.fullmatch(_KNOWN["floors"], option.flag) and "--no-cov" not in self.words:
                found[option.flag] = number
            elif number is not None and re.fullmatch(_KNOWN["ceilings"], option.flag):
                found[option.flag] = -number
        return found

    @cached_property
    def strict_flags(self) -> set[str]:
        joined = {(option.flag + option.value).replace("--deny", "-D") for option in self._options}
        return joined.union(self.words).intersection(_KNOWN["strict"])

    @cached_property
    def _position(self) -> int:
        return next((at for at, word in enumerate(self.words) if self.tool in word.lower()), 0)

    @cached_property
    def _runners(self) -> list[Runner]:
        programs = set(map(program_of, self.words))
        return [runner for runner in RUNNERS if not runner.programs or programs.intersection(runner.programs)]

    @cached_property
    def _options(self) -> list[Option]:
        found = []
        for position, (word, following) in enumerate(pairwise([*self.words, ""])):
            flag, equals, value = word.replace("-testing:", "-testing=").partition("=")
            if equals or flag.startswith("-"):
                found.append(Option(flag, (value if equals else following).strip("'\""), position))
        return found

    @cached_property
    def _selectors(self) -> list[Option]:
        """The options that pick tests. Ahead of the tool, as in `python -m`, only a named runner's own count."""
        anywhere = {flag for runner in self._runners if runner.programs for flag in runner.selects}
        after_tool = {flag for runner in self._runners for flag in runner.selects}
        return [
            option
            for option in self._options
            if option.flag in (after_tool if option.position > self._position else anywhere)
        ]

    @cached_property
    def _operands(self) -> list[str]:
        if not self.tool or any(runner.takes_tasks for runner in self._runners):
            return []
        with_values = {flag for runner in self._runners for flag in (*runner.leaves_out, *runner.selects)}
        found = []
        for previous, word in pairwise(self.words[self._position :]):
            word = word.strip("'\")")
            if re.match(r"\d?[<>]", word):
                break
            if not re.fullmatch(r"[\w.*][\w./*:\[\]-]*", word) or previous in with_values:
                continue
            if previous.startswith("-") and "=" not in previous and previous not in _KNOWN["take_nothing"]:
                if _is_path(word) and not re.fullmatch(_KNOWN["take_a_path"], previous, re.IGNORECASE):
                    found.append(word)
            elif _is_path(word) or not re.fullmatch(_KNOWN["neutral_operands"], word):
                found.append(word)
        return [word for word in found if not re.search(r"\.slnx?$", word)]


def is_script(word: str) -> bool:
    return kind_of(name_of(word)) in (Kind.SOURCE, Kind.TEST)


def program_of(word: str) -> str:
    """Name the program that a word such as `./mvnw.cmd` starts."""
    return re.sub(r"\.(?:exe|cmd|bat)$", "", name_of(word.replace("\\", "/")))


def _is_path(word: str) -> bool:
    return "/" in word or word == "." or is_script(word.partition(":")[0]) or kind_of(f"{word}/_") is Kind.TEST
