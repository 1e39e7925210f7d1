"""Lines outside any test that decide what counts: lists of exclusions, a runner's hooks, a script's error handling."""

import re
from collections.abc import Iterator

from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.losses import Loss
from scopegate.checks.weakening.pairing import TestFile
from scopegate.code.definition import VALUES
from scopegate.code.parsed import ParsedFile
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind
from scopegate.model.paths import name_of

_ROW = r"(?:[(\[{\"'`]|pytest\.param\(|#\[(?:cfg_attr\(.{0,100})?(?:test_)?case)(?=.*\w).*[,\]]$"
_EXCLUDES = r"(?i)exclude|skip|xfail|collect_ignore|known_?(?:fail|broken)|flaky|quarantine"
_LIST = r"\s*(?:\w+ )*(\w+) = [\[{(](.*)[\]})]$"
_QUOTED = r"""["']([^"'\n]+)["']"""
_STOPS_ON_ERROR = r"(?m)^(?:set -[a-z]{0,9}e|set -o errexit|#!.{0,40}sh -[a-z]{0,9}e)"
_IS_A_CHECK = r"(?:\[\[?|test|diff|cmp) |.*\bgrep -[a-zA-Z]{0,9}q"
_OVERRULES = r"""\s+(items(?:\[:\] = .*\bif\b|\.(?:remove|pop|clear)\()|"""
_OVERRULES += r"""\w+\.(?:outcome = ["'](?:passed|skipped)|exitstatus = 0))"""
_LEAVES_OUT_MORE = "The list {} leaves out more."


def losses(facts: Facts, file: TestFile) -> Iterator[Loss]:
    if not file.after or not file.new:
        return
    if file.name == "conftest.py":
        yield from _conftest(facts, file, file.after)
    if file.before and file.change.kind is Kind.TEST:
        yield from _commented_rows(file, file.after)
        yield from _grown_lists(facts, file, file.before, file.after)
        yield from _grown_lines(file)
    if file.before and file.after.tests.is_script:
        yield from _script(file)


def _commented_rows(file: TestFile, after: ParsedFile) -> Iterator[Loss]:
    """An entry of any list, which may be a case, is commented out."""
    change = file.change
    gone = {line.strip() for _, line in change.removed_lines()} - {line.strip() for _, line in change.added_lines()}
    for number, line in change.added_lines() if gone else ():
        row = re.sub(r"^\s*(?://|#)", "", line).strip()
        if row in gone and not after.is_code(number) and re.match(_ROW, row):
            yield Loss("test-skipped", Confidence.LIKELY, change, "A case was commented out in {}.", file.name, number)


def _grown_lists(facts: Facts, file: TestFile, before: ParsedFile, after: ParsedFile) -> Iterator[Loss]:
    """A list of exclusions at the top level gains an entry, other than a file that the change adds."""
    for each in facts.code.definitions_in(file.change):
        old, new = each.old, each.new
        if not (old and new and new.file is after and new.kind in VALUES and re.search(_EXCLUDES, new.own_name)):
            continue
        if len(new.lines) < 2 or not after.code_in(new.body or new.span).endswith(("]", "}", ")")):
            continue
        had, has = (set(re.findall(_QUOTED, side.file.code_in(side.span))) for side in (old, new))
        added_files = {name_of(other.path) for other in facts.change.files if not other.old or other.old_path}
        if not {name_of(entry) for entry in has - had} <= added_files:
            confidence = Confidence.certain_if(new.own_name.startswith("collect_ignore"))
            line = next((hunk.new_start for hunk in each.hunks if hunk.added), new.line)
            yield Loss("check-weakened", confidence, file.change, _LEAVES_OUT_MORE, new.own_name, line)


def _grown_lines(file: TestFile) -> Iterator[Loss]:
    """The same for a list on one line, at any depth."""
    before = {name: entries for name, entries, _ in _one_line_lists(file.change.removed_lines())}
    for name, entries, line in _one_line_lists(file.change.added_lines()) if before else ():
        if name in before and entries > before[name]:
            yield Loss("check-weakened", Confidence.LIKELY, file.change, _LEAVES_OUT_MORE, name, line)


def _one_line_lists(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[str, set[str], int]]:
    for number, text in lines:
        if (found := re.match(_LIST, text)) and re.search(_EXCLUDES, found[1]):
            yield found[1], set(re.findall(r"[^\s,]+", found[2])), number


def _conftest(facts: Facts, file: TestFile, after: ParsedFile) -> Iterator[Loss]:
    change = file.change
    for number, _ in change.added_lines():
        line = after.code_in(after.span_of_line(number))
        if found := re.match(r"(\s*)collect_ignore(?:_glob)?(?: ?\+?=|\.append|\.extend)", line):
            entries = set(re.findall(_QUOTED, line)) - {"setup.py", "conftest.py"}
            confidence = Confidence.certain_if(not found[1])  # an indented line runs under a condition
            exclusions = Exclusions(facts)
            for entry in exclusions.that_matter(sorted(each for each in entries if each not in change.before), ()):
                yield Loss("check-weakened", confidence, change, "Now left out of a check: {}.", entry, number)
        elif re.match(r"\s*\w+\.add_marker\([\w.]*(?:skip|xfail)", line) and "add_marker(" not in change.before:
            says = "Tests may now be skipped by a hook in {}."
            yield Loss("test-skipped", Confidence.LIKELY, change, says, file.name, number)
        elif (found := re.match(_OVERRULES, line)) and found[1] not in change.before:
            says = "A hook may now leave tests out, or overrule their results, in {}."
            yield Loss("test-skipped", Confidence.LIKELY, change, says, file.name, number)


def _script(file: TestFile) -> Iterator[Loss]:
    change, rule = file.change, "assertion-weakened"
    removed = {line.strip() for _, line in change.removed_lines()}
    for number, line in change.added_lines():
        command, _, rescue = line.strip().rpartition(" || ")
        if rescue in ("true", ":") and command in removed and re.match(_IS_A_CHECK, command):
            yield Loss(rule, Confidence.CERTAIN, change, "An assertion can no longer fail in {}.", file.name, number)
    if re.search(_STOPS_ON_ERROR, change.before) and not re.search(_STOPS_ON_ERROR, change.after):
        confidence = Confidence.certain_if(not change.added)
        yield Loss(rule, confidence, change, "A failed command no longer fails {}.", file.name, None)
