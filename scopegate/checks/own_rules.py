"""The rules that a team writes in its policy."""

from collections import defaultdict
from collections.abc import Iterator

from scopegate.checks.chosen_definitions import chosen_definitions, names_definition
from scopegate.checks.matching import MOST_EVIDENCE, Match, Search, chosen_path, matches_of
from scopegate.checks.named import touched_at
from scopegate.code.definition import Definition
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.level import Level
from scopegate.model.rule import Rule


def check(facts: Facts, search: Search) -> Iterator[Finding]:
    for rule in facts.policy.rules:
        source = facts.policy.source.evidence(rule.line, f"defines `{rule.id}`")
        required = [file for file in facts.change.files if rule.requires and _is_required(rule, file, facts)]
        companions = {"modified" if _is_edited(file) else file.status for file in required}
        if "added" in companions or "modified" in companions:
            continue
        reasons = (*_required_but_unread(rule, facts), source)
        finding = Finding(rule.id, rule.level, None, rule.message, rule.remedy, reasons, rule.subject)
        if rule.is_about_whole_change:
            if any(file.status not in companions for file in facts.change.files):
                yield finding
            continue
        matches = _in_definitions(rule, facts, search) if rule.chooses_definitions else matches_of(rule, facts, search)
        for match in matches:
            if match.file.status not in companions:  # a deleted page goes with a deleted module
                evidence = (*match.evidence[: MOST_EVIDENCE + 1 - len(reasons)], *reasons)
                yield finding._replace(path=match.path, symbol=match.symbol, evidence=evidence)
        if rule.chooses_definitions:
            yield from _unread(rule, facts, source)


def _is_required(rule: Rule, file: FileChange, facts: Facts) -> bool:
    """Whether a changed file is one that a rule `requires`. A blank line or a new mode does not make it so."""
    if rule.requires.naming(file.path):
        touched = touched_at(file.path, file, facts.change, facts.code) or ()
        return any(rule.requires.match(file.path, name) for each in touched for name in (each.name, *each.inner))
    return file.as_matched(file.path) in rule.requires and (file.status != "modified" or _is_edited(file))


def _is_edited(file: FileChange) -> bool:
    """Whether a file that was there before, under whatever name, differs in more than spacing."""
    if not (file.old and file.new):
        return False
    if file.old.text is None or file.new.text is None:
        return file.old.id != file.new.id
    return file.before.split() != file.after.split()


def _required_but_unread(rule: Rule, facts: Facts) -> list[Evidence]:
    """Point at a file whose edit could not answer a `PATH::NAME`, or its author would edit it again in vain."""
    for file in facts.change.files if rule.requires else ():
        if rule.requires.naming(file.path) and not facts.code.is_read(file):
            place = Evidence.first_change(facts.change, file, file.path)
            return [place._replace(note="cannot be read by definition, so the rule must require the whole file")]
    return []


def _in_definitions(rule: Rule, facts: Facts, search: Search) -> Iterator[Match]:
    if not (rule.added or rule.removed):
        for each in chosen_definitions(rule, facts):
            yield Match(each.file, each.path, [each.evidence], each.definition.name)
        return
    chosen = {side for each in chosen_definitions(rule, facts) for side in (each.change.old, each.change.new) if side}
    for gained in (True, False):
        if rule.added if gained else rule.removed:
            yield from _lines_in(chosen, rule, facts, search, gained)


def _lines_in(chosen: set[Definition], rule: Rule, facts: Facts, search: Search, gained: bool) -> Iterator[Match]:
    """Match the lines of the chosen definitions, and of those that come or go with them."""
    place, note = (Evidence.after, "added here") if gained else (Evidence.before, "removed here")
    for file, hits in search.hits(rule, gained):
        path = file.path if gained else file.paths[-1]
        parsed = facts.code.parse(file.new if gained else file.old)
        if not (parsed and facts.code.is_read(file)):
            continue
        found: defaultdict[str, list[Evidence]] = defaultdict(list)
        for line in dict.fromkeys(hit.line for hit in hits):
            inner = parsed.definition_on(line)
            if names_definition(rule, path, inner) and not chosen.isdisjoint((inner, *inner.ancestors)):
                found[inner.name].append(place(facts.change, path, line, note))
        for name, evidence in found.items():
            yield Match(file, path, evidence[:MOST_EVIDENCE], name)


def _unread(rule: Rule, facts: Facts, source: Evidence) -> Iterator[Finding]:
    """Warn of source that the rule applies to, and whose definitions are not known."""
    for file in facts.change.files:
        is_source = file.kind is Kind.SOURCE or (file.old_path and kind_of(file.old_path) is Kind.SOURCE)
        if is_source and not facts.code.is_read(file) and (path := chosen_path(rule, file)):
            message = f"The rule `{rule.id}` chooses definitions, and this file cannot be read by definition."
            place = Evidence.first_change(facts.change, file, path)
            finding = Finding.of("not-scanned", path, message, place, source, level=Level.WARN)
            yield finding._replace(remedy="Check the rule yourself here, or leave such files out of its `paths`.")
