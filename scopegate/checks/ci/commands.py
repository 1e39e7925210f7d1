"""The checks that a shell script runs, and how strictly."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scopegate.checks.ci.exclusions import number_in

# What a word in a command, script name or action says that it checks.
_PURPOSES = {
    "tests": "test tests pytest unittest jest vitest mocha ava playwright cypress rspec phpunit nextest gotestsum bats "
    "ctest tox nox e2e smoke doctest conformance llvm-cov tarpaulin miri",
    "types": "mypy pyright basedpyright ty pyrefly tsc tsgo typecheck type-check check-types",
    "style": "lint linter ruff flake8 pylint eslint oxlint biome stylelint markdownlint golangci clippy vet "
    "staticcheck rubocop shellcheck actionlint yamllint hadolint pre-commit prek knip codespell typos lychee "
    "broken-links check",
    "security": "audit govulncheck gosec bandit brakeman semgrep analyze trivy gitleaks zizmor snyk "
    "dependency-review deny",
}
_PURPOSE_OF = {word: purpose for purpose, words in _PURPOSES.items() for word in words.split()}
_FORMATTERS = ("prettier", "black", "isort", "fmt", "format", "gofmt", "oxfmt")
_PLUMBING = (
    "echo printf cat cp mv rm mkdir cd pushd ls chmod export set source . test [ [[ for case grep sed awk find tar zip "
    "curl wget gh git jq tee touch ln which command type exit write-host const let"
)
_NOT_CHECKING = (
    r"(?:install|add|sync|i|ci|download|upload|pull|push|build|init|autoupdate|setup|publish|--version|--watch)"
)
_TAKE_A_NAME = (
    "--group --extra --no-extra --with --python --package --filter -F --project --directory --cd -C --profile"
)
_WORD = r"""(?:\$\([^()\n]{0,200}grep[^()\n]{0,200}\)|"[^"\n]*"|'[^'\n]*'|[^\s;&|])+|&&|\|\|?|;|\n"""
SCRIPT = r"\.(?:sh|py|rb|ps1|[mc]?[jt]s)$"
_FORGIVES = ("true", ":", "echo", "printf")
_LENIENT_FLAGS = (
    "--exit-zero",
    "--issues-exit-code=0",
    "--no-error-on-unmatched-pattern",
    "--passWithNoTests",
    "-DskipTests",
    "--collect-only",
    "--listTests",
)
_LEAVES_OUT = (
    "--ignore --ignore-glob --deselect --exclude --skip -skip --testPathIgnorePatterns --grep-invert --ignore-pattern "
    "--extend-ignore --disable --disable-error-code --ignore-vuln -A --allow --omit --ignore-filename-regex "
    "--exclude-files --skip-dirs --skip-files"
)
_SELECTS = ("-k", "-m", "-run", "--grep", "-t", "--testNamePattern", "-E", "--filterset", "--filter-expr")
_STRICT_FLAGS = ("--strict", "--check", "-race", "-Dwarnings", "-Werror", "--error-on-warnings", "--frozen-snapshots")
_FLOORS = (
    r"--?(?:[\w-]*fail-under[\w-]*|(?:coverage\.thresholds\.)?(?:lines|branches|functions|statements)|min-coverage)"
)


class Command(NamedTuple):
    """`tool` is the word that marks it as a check. `bounds` holds floors, and ceilings negated."""

    purpose: str
    tool: str
    words: tuple[str, ...]
    may_fail: bool = False

    @property
    def target(self) -> str:
        """The program, script or task."""
        return (
            next((word for word in self.words if self.tool in word.lower()), self.tool) if self.tool else self.words[0]
        )

    @property
    def options(self) -> list[tuple[str, str]]:
        """Each flag with what may be its value."""
        following = (*self.words[1:], "")
        pairs = (
            word.split("=", 1) if "=" in word else (word, after)
            for word, after in zip(self.words, following, strict=True)
        )
        return [(flag, value.strip("'\"")) for flag, value in pairs if flag.startswith("-") or flag == "SKIP"]

    @property
    def left_out(self) -> set[str]:
        flags = (*_LEAVES_OUT.split(), "SKIP")
        found = set(re.findall(r"grep -E?vE? ['\"]?([^\s'\")]+)", " ".join(self.words)))
        for flag, value in self.options:
            if flag in flags:
                found.update(filter(None, re.split(r"[,|]", value)))
            elif flag in _SELECTS:
                found.update(re.findall(r"\bnot \(?(?:\w+\()?([\w.:-]+)", value))
        return found

    @property
    def selection(self) -> set[str]:
        """The flags that pick some tests by name."""
        picks = (
            flag for flag, value in self.options if flag in _SELECTS and not re.match(r"not |\$|pytest|unittest", value)
        )
        return {*picks, *(word for word in self.words if ".py::" in word)} if self.purpose == "tests" else set()

    @property
    def paths(self) -> set[str]:
        after_tool = next((at for at, word in enumerate(self.words) if self.tool in word), 0) + 1
        pairs = zip(self.words[after_tool - 1 :], self.words[after_tool:], strict=False)
        plain = (word for before, word in pairs if word[0] != "-" and before not in _LEAVES_OUT.split())
        return {
            word.removeprefix("./").rstrip("/.") for word in plain if re.fullmatch(r"[\w./-]*/[\w./-]*|tests?|\.", word)
        }

    @property
    def bounds(self) -> dict[str, float]:
        numbers = [(flag, number) for flag, value in self.options if (number := number_in(value)) is not None]
        floors = {flag: number for flag, number in numbers if re.fullmatch(_FLOORS, flag)}
        floors = {} if "--no-cov" in self.words else floors
        return floors | {flag: -number for flag, number in numbers if flag == "--max-warnings"}

    @property
    def strictness(self) -> set[str]:
        spelled = {*self.words, *(f"{flag}{value}".replace("--deny", "-D") for flag, value in self.options)}
        return spelled.intersection(_STRICT_FLAGS)


def purpose_of(name: str) -> tuple[str, str] | None:
    """The purpose that a name such as `test:unit` or `scripts/run_lint.sh` tells, and the word that tells it."""
    name = name.lower().partition("@")[0] if name[:1] != "@" else name.lower()
    if re.search(r"setup|install|upload|report|fix\b|watch|update", name):
        return None
    parts = re.findall(r"[a-z0-9]+", name)
    words = [*map("-".join, pairwise(parts)), *reversed(parts)]
    word = min((word for word in words if word in _PURPOSE_OF), key=lambda word: word == "check", default=None)
    return (_PURPOSE_OF[word], word) if word else None


def commands_in(script: str) -> Iterator[Command]:
    script = re.sub(r"\$\{\{[^{}]*\}\}", lambda found: "$" + re.sub(r"\W", "", found[0]), script)
    script = re.sub(r"(?m)(?<!\S)#.*", "", re.sub(r"[\\`]\n", " ", script))
    script = re.sub(r"; ?(?:exit 0|true)(?=\n|$)", " || true", script)
    script = re.sub(r"(?<!\|)\| ?true(?=\n|$)", "|| true", script)
    checks_status = bool(re.search(r"\$\?|PIPESTATUS|exit [1$]", script))
    is_lax = False
    for line in _lines(script):
        if line[0][:2] in (["set", "+e"], ["set", "-e"]):
            is_lax = line[0][1] == "+e" and not checks_status
        rescue = [""]
        for words in reversed(line):
            if found := _check(words):
                is_forgiven = (rescue[0] in _FORGIVES and not checks_status) or rescue[:2] in (["exit", "0"], ["true"])
                may_fail = is_lax or is_forgiven or any(word in _LENIENT_FLAGS for word in words)
                yield Command(*found, tuple(words[words[0] == "||" :]), may_fail)
            rescue = words[1:] if words[0] == "||" else rescue


def _lines(script: str) -> Iterator[list[list[str]]]:
    """Each line as its commands. One that follows `||` starts with it."""
    line: list[list[str]] = [[]]
    for word in re.findall(_WORD, f"{script}\n"):
        if word in ("\n", ";"):
            if commands := [words for words in line if words and words != ["||"]]:
                yield commands
            line = [[]]
        elif word in ("&&", "|", "||"):
            line.append([word] if word == "||" else [])
        else:
            line[-1].append(word)


def _check(words: list[str]) -> tuple[str, str] | None:
    words = [word for before, word in pairwise(["", *words[:60]]) if before not in _TAKE_A_NAME.split()]
    plain = [word.lstrip("(") for word in words if not re.match(r"-|\w+=|\|\||(?:if|then|else|do|!|\{)$", word)][:6]
    if plain[:2] == ["git", "diff"] and "--exit-code" in words:
        return "style", "diff"
    if (
        not plain
        or plain[0].lower() in _PLUMBING.split()
        or any(re.fullmatch(_NOT_CHECKING, word) for word in words[:3])
    ):
        return None
    if "--check" in words and (formatter := next((word for word in plain if word in _FORMATTERS), None)):
        return "style", formatter
    for at, word in enumerate(plain):
        is_program = "/" not in word or at == 0 or re.search(SCRIPT, word)
        if is_program and re.fullmatch(r"[\w@:./-]+", word) and (found := purpose_of(word)):
            return None if any(re.fullmatch(_NOT_CHECKING, word) for word in plain[at + 1 : at + 2]) else found
    return ("coverage", "fail-under") if any(word.startswith("--fail-under") for word in words) else None
