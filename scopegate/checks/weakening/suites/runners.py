"""Lines that decide whether tests count, outside any test: pytest's conftest.py, and a shell test's error handling."""

import re
from collections.abc import Iterator, Sequence

from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.losses import Loss
from scopegate.model.change import Change, FileChange

_STOPS_ON_ERROR = r"(?m)^(?:set -[a-z]{0,9}e|set -o errexit|#!.{0,40}sh -[a-z]{0,9}e)"
_IS_A_CHECK = r"(?:\[\[?|test|diff|cmp) |.*\bgrep -[a-zA-Z]{0,9}q"


def losses(change: Change, files: Sequence[FileChange]) -> Iterator[Loss]:
    for file in files:
        yield from _conftest(change, file) if file.path.endswith(".py") else _script(file)


def _conftest(change: Change, file: FileChange) -> Iterator[Loss]:
    for number, line in file.added_lines():
        if found := re.match(r"(\s*)collect_ignore(?:_glob)?(?: ?\+?=|\.append|\.extend)", line):
            entries = set(re.findall(r"[\"']([\w./*-]+)[\"']", line[:2000])) - {"setup.py", "conftest.py"}
            for entry in Exclusions(change).that_matter((each for each in entries if each not in file.before), ()):
                yield Loss("check-weakened", not found[1], file, "Now left out of a check: {}.", entry, number)
        elif re.match(r"\s*\w+\.add_marker\([\w.]{0,20}(?:skip|xfail)", line) and "add_marker(" not in file.before:
            yield Loss("test-skipped", False, file, "Tests may now be skipped by a hook in {}.", "conftest.py", number)


def _script(file: FileChange) -> Iterator[Loss]:
    name, firm = file.path.rpartition("/")[2], {line.strip() for _, line in file.removed_lines()}
    for number, line in file.added_lines():
        command, _, rescue = line.strip().rpartition(" || ")
        if rescue in ("true", ":") and command in firm and re.match(_IS_A_CHECK, command):
            yield Loss("assertion-weakened", True, file, "An assertion can no longer fail in {}.", name, number)
    if re.search(_STOPS_ON_ERROR, file.before) and not re.search(_STOPS_ON_ERROR, file.after):
        yield Loss("assertion-weakened", not file.added, file, "A failed command no longer fails {}.", name, None)
