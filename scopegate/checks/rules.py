"""The rules written as data: the built-in packs and the team's own."""

from collections.abc import Iterator

from scopegate.checks.ask import sentences_of
from scopegate.checks.matching import Match, Search, is_fixture, matches_of
from scopegate.checks.secrets import finds_credentials
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.rule import Rule


def check(facts: Facts) -> Iterator[Finding]:
    search = Search(facts.change)
    for rule in facts.packs:
        if finds_credentials(rule) or not search.may_match(rule):
            continue
        if matches := list(matches_of(rule, facts, search)):
            yield from _built_in(rule, matches, facts)
    if facts.policy.rules:
        from scopegate.checks import own_rules  # many policies have none

        yield from own_rules.check(facts, search)


def _built_in(rule: Rule, matches: list[Match], facts: Facts) -> Iterator[Finding]:
    routine = _routine_paths(rule, matches, facts)
    for file, path, evidence, _ in matches:
        finding = Finding(rule.id, rule.level, path, rule.message, rule.remedy, tuple(evidence), rule.subject)
        if rule.level > Level.WARN and is_fixture(file, evidence[0].line):
            finding = finding._replace(level=Level.WARN, remedy="Check that it is only a fixture or an example.")
        elif rule.level > Level.WARN and rule.id == "agent-config" and _only_installs_tools(file):
            message = "This changes the tools that are installed for an agent, and grants it nothing."
            finding = finding._replace(level=Level.WARN, message=message, remedy="Check the steps.", is_routine=True)
        elif rule.id == "suppression":
            from scopegate.checks.hiding.silenced import silenced_in  # few changes add one

            if message := silenced_in(facts, file, [each.line for each in evidence if each.line]):
                finding = finding._replace(level=Level.WARN, message=message)
        elif rule.id == "guard-removed" and _is_only_in_comments(facts, file, evidence):
            continue
        elif path in routine:
            finding = finding._replace(is_routine=True)
        elif _heeds_the_ask(rule) and sentences_of(facts):
            finding = finding._replace(message=f"{rule.message} Nothing in the task leads here.")
        yield finding


def _is_only_in_comments(facts: Facts, file: FileChange, evidence: list[Evidence]) -> bool:
    new = facts.code.parse(file.new)
    return bool(new and not any(new.is_code(each.line) for each in evidence if each.line))


def _heeds_the_ask(rule: Rule) -> bool:
    """An ask can quiet these warnings. It never lifts a block."""
    return rule.level is Level.WARN and rule.id in ("sensitive-area", "agent-config")


def _routine_paths(rule: Rule, matches: list[Match], facts: Facts) -> set[str]:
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
