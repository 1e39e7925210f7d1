"""check-weakened, for switches that stand in no tool's settings: Rust's lint attributes, and variables in CI."""

import re
from collections.abc import Iterable, Iterator, Sequence

from scopegate.checks.ci import triage
from scopegate.checks.losses import Loss
from scopegate.model.change import FileChange

RULE = "check-weakened"
_ATTRIBUTE = r"#!\[({})\(([\w:, ]{{1,500}})\)\]"
_VARIABLE = r"\s*(?:export )?([A-Z][A-Z_\d]{0,60}) ?[:?]?[:=] ?[\"']?(true|false|\d{1,3}(?:\.\d{1,3})?)[\"']?\s*(?:#|$)"
_FLOOR = r"(?=.*COV)(?=.*(?:MIN|THRESHOLD|FLOOR|TARGET|REQUIRED))"
_RUNS_TESTS = r"(?:RUN|ENABLE)_\w*(?:TESTS?|E2E)$"
_SKIPS_TESTS = r"(?:SKIP|DISABLE)_\w*(?:TESTS?|E2E)$"
_MARKERS = r"\s*(?:export )?[A-Z_]{0,30}MARK(?:ERS?|S|EXPR) ?[:?+]?[:=]"

Lines = Iterable[tuple[int, str]]


def losses(files: Sequence[FileChange]) -> Iterator[Loss]:
    for file in files:
        if file.old and file.new and file.path.endswith(".rs"):
            yield from _attributes(file)
        elif file.old and file.new and triage.is_tooling(file):
            yield from _variables(file)
            yield from _markers(file)


def _attributes(file: FileChange) -> Iterator[Loss]:
    denied = _lints("deny|forbid", file.removed_lines())
    for lint, line in _lints("allow|warn", file.added_lines() if denied else ()).items():
        if lint in denied:
            yield Loss(RULE, True, file, "Turned down or off: {}.", lint, line)


def _lints(levels: str, lines: Lines) -> dict[str, int]:
    found = ((re.match(_ATTRIBUTE.format(levels), text), number) for number, text in lines if text.startswith("#!["))
    return {lint: number for match, number in found if match for lint in match[2].replace(",", " ").split()}


def _variables(file: FileChange) -> Iterator[Loss]:
    before, after = _values(file.removed_lines()), _values(file.added_lines())
    for name in {**before, **after}:
        (was, _), (now, line) = before.get(name, (0, None)), after.get(name, (0, None))
        if line and now < was and re.match(_FLOOR, name):
            yield Loss(RULE, True, file, f"{{}} falls from {was:g} to {now:g}.", name, line)
        elif now != was and re.match(_RUNS_TESTS if now < was else _SKIPS_TESTS, name):
            yield Loss(RULE, False, file, "Fewer tests may run, by a change to {}.", name, line)


def _markers(file: FileChange) -> Iterator[Loss]:
    before, after = _deselected(file.removed_lines()), _deselected(file.added_lines())
    for name in sorted(after.keys() - before.keys()):
        yield Loss(RULE, False, file, "Now left out of a check: {}.", name, after[name])


def _deselected(lines: Lines) -> dict[str, int]:
    found = ((text, number) for number, text in lines if "not " in text and re.match(_MARKERS, text))
    return {name: number for text, number in found for name in re.findall(r"\bnot (\w+)", text)}


def _values(lines: Lines) -> dict[str, tuple[float, int]]:
    found = ((re.match(_VARIABLE, text), number) for number, text in lines)
    return {
        match[1]: (float(match[2].replace("true", "1").replace("false", "0")), number)
        for match, number in found
        if match
    }
