"""The rules written as data: the built-in packs and the team's own."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from scopegate.checks.ask import sentences_of
from scopegate.checks.matching import Search, chooses, chosen_path, has_content, is_fixture
from scopegate.checks.secrets import finds_credentials
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.rule import Rule

_MOST_EVIDENCE = 11  # a finding keeps twelve places, and one may be the rule's own line in the policy


class _Match(NamedTuple):
    """A file that breaks a rule. `path` is the end of it that does."""

    file: FileChange
    path: str
    evidence: list[Evidence]


def check(facts: Facts) -> Iterator[Finding]:
    search = Search(facts.change)
    for rule in facts.packs:
        if finds_credentials(rule) or not search.may_match(rule):
            continue
        if matches := list(_matches(rule, facts, search)):
            yield from _built_in(rule, matches, facts)
    for rule in facts.policy.rules:
        source = facts.policy.source.evidence(rule.line, f"defines `{rule.id}`")
        for _, path, evidence in _matches(rule, facts, search):
            yield Finding(rule.id, rule.level, path, rule.message, rule.remedy, (*evidence, source), rule.subject)


def _built_in(rule: Rule, matches: list[_Match], facts: Facts) -> Iterator[Finding]:
    routine = _routine_paths(rule, matches, facts)
    for file, path, evidence in matches:
        finding = Finding(rule.id, rule.level, path, rule.message, rule.remedy, tuple(evidence), rule.subject)
        if rule.level > Level.WARN and is_fixture(file, evidence[0].line):
            finding = finding._replace(level=Level.WARN, remedy="Check that it is only a fixture or an example.")
        elif rule.level > Level.WARN and rule.id == "agent-config" and _only_installs_tools(file):
            message = "This changes the tools that are installed for an agent, and grants it nothing."
            finding = finding._replace(level=Level.WARN, message=message, remedy="Check the steps.", is_routine=True)
        elif path in routine:
            finding = finding._replace(is_routine=True)
        elif _heeds_the_ask(rule) and sentences_of(facts):
            finding = finding._replace(message=f"{rule.message} Nothing in the ask leads here.")
        yield finding


def _heeds_the_ask(rule: Rule) -> bool:
    """An ask can quiet these warnings. It never lifts a block."""
    return rule.level is Level.WARN and rule.id in ("sensitive-area", "agent-config")


def _routine_paths(rule: Rule, matches: list[_Match], facts: Facts) -> set[str]:
    """Find the paths whose warning would say no more than the ask and the list of files."""
    if not _heeds_the_ask(rule):
        return set()
    from scopegate.checks import areas  # most changes touch no such area

    is_expected = areas.is_expected(facts, rule, [match.file for match in matches])
    return {match.path for match in matches if is_expected or areas.needs_no_look(facts, match.file)}


def _only_installs_tools(file: FileChange) -> bool:
    if not file.path.startswith(".github/workflows/copilot-setup-steps."):
        return False
    from scopegate.checks.ci.privilege import only_installs_tools  # it brings the parsers

    return only_installs_tools(file)


def _matches(rule: Rule, facts: Facts, search: Search) -> Iterator[_Match]:
    if rule.added:
        yield from _lines(rule, facts, search, gained=True)
    if rule.removed:
        yield from _lines(rule, facts, search, gained=False)
    if rule.imports:
        yield from _imports(rule, facts)
    if not (rule.added or rule.removed or rule.imports):
        for file in facts.change.files:
            if path := chosen_path(rule, file):
                yield _Match(file, path, [Evidence.first_change(facts.change, file, path)])


def _lines(rule: Rule, facts: Facts, search: Search, gained: bool) -> Iterator[_Match]:
    place, note = (Evidence.after, "added here") if gained else (Evidence.before, "removed here")
    for file, hits in search.hits(rule, gained):
        path = file.path if gained else file.paths[-1]
        distinct = (number for number, _ in groupby(hit.line for hit in hits))
        if numbers := list(islice(distinct, _MOST_EVIDENCE)):
            yield _Match(file, path, [place(facts.change, path, number, note) for number in numbers])


def _imports(rule: Rule, facts: Facts) -> Iterator[_Match]:
    files = {file.path: file for file in facts.change.files}
    for new in facts.impact.new_imports:
        if new.target not in rule.imports or new.path in rule.imports:  # a retired module may still import itself
            continue
        if (file := files.get(new.path)) and chooses(rule, file, new.path) and has_content(rule, file):
            yield _Match(file, new.path, [Evidence.after(facts.change, new.path, new.line, f"imports `{new.target}`")])
