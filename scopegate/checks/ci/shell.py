"""The checks that a shell script runs, and whether their failure counts."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scopegate.checks.ci.commands import BUILD, RUNNERS, Command, is_script, program_of
from scopegate.checks.ci.tools import known

OPTIONS = "addopts"  # the name of a step that stands for the options of every run of a tool

_KNOWN = known("commands")
_PURPOSE_OF = {word: purpose for purpose, words in _KNOWN["purposes"].items() for word in words}
_WORD = r"""(?:\$\((?=[^()\n]*grep)[^()\n]*\)|"[^"\n]*"|'[^'\n]*'|[^\s;&|])+|&&|\|\|?|;|\n"""
_NOT_A_PROGRAM = r"-|\w+=|(?:if|then|else|do|!|\{)$"
_HERE_DOCUMENT = r"""(?:^|\s)<<-? ?['"]?([A-Za-z_]\w*)"""
_ALWAYS_SUCCEED = ("true", ":", "echo", "printf", "write-host")
_LEADING_WORDS = 6  # further on, a word such as "test" is an argument, and only a tool's own name marks a check


class Step(NamedTuple):
    """A step of a pipeline, a task or a hook.

    It `is_gate` if nothing else decides whether it runs: a task, by contrast, may be called by nobody.
    """

    name: str
    commands: tuple[Command, ...]
    is_gate: bool = True
    may_fail: bool = False
    is_off: bool = False
    is_idle: bool = False  # it runs nothing that could fail
    has_pipefail: bool = False
    condition: str = ""
    job: str = ""
    platforms: frozenset[str] = frozenset()
    folder: str = ""

    @classmethod
    def running(cls, name: str, script: str, is_gate: bool = True) -> "Step":
        lines = list(_lines(script))
        is_idle = bool(lines) and all(_succeeds(part.words) for line in lines for part in line)
        return cls(name, tuple(commands_in(script)), is_gate, is_idle=is_idle)

    @property
    def checks(self) -> list[Command]:
        return [command for command in self.commands if command.purpose != BUILD]


class Purpose(NamedTuple):
    purpose: str
    tool: str


def purpose_of(name: str) -> Purpose | None:
    """Tell what a name such as `test:unit` or `scripts/run_lint.sh` checks, and by which word."""
    name = name.lower()
    if not name.startswith("@"):
        name = name.partition("@")[0]
    if re.search(r"setup|install|upload|report|publish|fix\b|watch|update", name):
        return None
    parts = re.findall(r"[a-z0-9]+", name)
    words = [word for word in (*map("-".join, pairwise(parts)), *reversed(parts)) if word in _PURPOSE_OF]
    if not words:
        return None
    word = next((word for word in words if word != "check"), "check")
    return Purpose(_PURPOSE_OF[word], word)


class _Part(NamedTuple):
    """A simple command, and the operator ahead of it in its line."""

    operator: str
    words: list[str]


def commands_in(script: str) -> Iterator[Command]:
    reads_status = bool(re.search(r"\$\?|PIPESTATUS|LASTEXITCODE|exit [1$]", script))
    has_pipefail = "pipefail" in script or "PIPESTATUS" in script
    is_lax = has_exited = False
    depth = 0
    for line in _lines(script):
        first = line[0].words
        depth += (first[0] in ("if", "case") or first[-1] == "{") - (first[0] in ("fi", "esac", "}"))
        has_exited = has_exited or (first == ["exit", "0"] and not depth)
        if first[:2] in (["set", "+e"], ["set", "-e"]):
            is_lax = first[1] == "+e" and not reads_status
        is_forgiven = is_piped = False
        for operator, words in reversed(line):
            if found := _purpose(words):
                is_lenient = any(word.lower().removesuffix("=true") in _KNOWN["lenient"] for word in words)
                may_fail = is_lax or is_forgiven or is_lenient
                yield Command(*found, tuple(words), may_fail, has_exited, is_piped and not has_pipefail)
            is_piped = operator == "|"
            if operator == "||":
                is_forgiven = words in (["true"], ["exit", "0"]) or (_succeeds(words) and not reads_status)


def _succeeds(words: list[str]) -> bool:
    return words[0].lower().lstrip("@") in _ALWAYS_SUCCEED or words == ["exit", "0"]


def _lines(script: str) -> Iterator[list[_Part]]:
    script = re.sub(r"\$\{\{[^{}]*\}\}", lambda found: "$" + re.sub(r"\W", "", found[0]), script)
    script = re.sub(r"[\\`]\n", " ", "\n".join(_without_prose(script)))
    script = re.sub(r"(?<!\S)#.*", "", script)
    script = re.sub(r"(?m)(?:; ?(?:exit 0|true)|(?<!\|)\| ?true)$", " || true", script)
    line = [_Part("", [])]
    for word in re.findall(_WORD, f"{script}\n"):
        if word in ("\n", ";"):
            if parts := [part for part in line if part.words]:
                yield parts
            line = [_Part("", [])]
        elif word in ("&&", "|", "||"):
            line.append(_Part(word, []))
        else:
            line[-1].words.append(word)


def _without_prose(script: str) -> Iterator[str]:
    """Yield the lines that are commands, and not those of a message or of a here-document that no shell is given."""
    end = None
    for line in script.split("\n"):
        if end:
            if re.search(end, line):
                end = None
            continue
        yield line
        if re.search(r"""(?:--body|--notes|--message|commit -m) "[^"]*$""", line):
            end = r'''(?<!\\)"'''
        elif (opening := re.search(_HERE_DOCUMENT, line)) and not re.search(r"sh\b|\becho\b|#", line):
            end = rf"^\s*{opening[1]}\s*$"


def _purpose(words: list[str]) -> Purpose | None:
    words = [word for previous, word in pairwise(["", *words]) if previous not in _KNOWN["take_a_name"]]
    plain = [word.lstrip("(") for word in words if not re.match(_NOT_A_PROGRAM, word)]
    if plain[:2] == ["git", "diff"] and "--exit-code" in words:
        return Purpose("style", "diff")
    if not plain or plain[0].lower() in _KNOWN["plumbing"]:
        return None
    for runner in RUNNERS:
        if program_of(plain[0]) in runner.programs and any(word in runner.goals for word in plain):
            return Purpose("tests", runner.name)
    if not any(word in _KNOWN["not_checking"] for word in words[:3]) and (found := _check_named(words, plain)):
        return found
    if verb := next((word for word in plain[1:4] if word in ("build", "compile")), None):
        return Purpose(BUILD, verb)
    return None


def _check_named(words: list[str], plain: list[str]) -> Purpose | None:
    if "--check" in words or "--verify-no-changes" in words:
        for word in plain:
            if word in _KNOWN["formatters"]:
                return Purpose("style", word)
    for at, (word, following) in enumerate(pairwise([*plain, ""])):
        if at < _LEADING_WORDS:
            is_program = at == 0 or "/" not in word or "bin/" in word or is_script(word)
        else:
            is_program = word in _PURPOSE_OF and word not in _KNOWN["generic_words"]
        if is_program and re.fullmatch(r"[\w@:./\\-]+", word) and (found := purpose_of(word)):
            return None if following in _KNOWN["not_checking"] else found
    if any(word.startswith("--fail-under") for word in words):
        return Purpose("coverage", "fail-under")
    return None
