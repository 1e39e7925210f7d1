"""The changed definitions that a team's rule chooses, by name and by kind of change."""

from collections.abc import Iterator
from typing import NamedTuple

from scopegate.checks.matching import chooses, has_content
from scopegate.checks.named import evidence_of
from scopegate.code.definition import MODULE, Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence
from scopegate.model.rule import Rule


class Chosen(NamedTuple):
    """One side of a changed definition, at the end of a file's change that holds it."""

    file: FileChange
    path: str
    definition: Definition
    change: DefinitionChange
    evidence: Evidence


def chosen_definitions(rule: Rule, facts: Facts) -> Iterator[Chosen]:
    for each in facts.code.definitions:
        old = each.old if each.old and _is_named(rule, each, each.old, each.old_file.paths[-1]) else None
        new = each.new if each.new and _is_named(rule, each, each.new, each.file.path) else None
        kinds = _kinds_of(each)
        if not old:
            kinds.add("added")
        if not new:
            kinds.add("removed")
        if not (kinds & rule.changes if rule.changes else kinds - {"cosmetic"}):
            continue
        if new:
            yield Chosen(each.file, each.file.path, new, each, evidence_of(new, each, facts.change))
        elif old:
            yield Chosen(each.old_file, each.old_file.paths[-1], old, each, evidence_of(old, each, facts.change))


def names_definition(rule: Rule, path: str, definition: Definition) -> bool:
    """Whether a rule's `definitions` take one in. The code outside every definition must be asked for by name."""
    entry = rule.definitions.match(path, definition.name)
    if not definition.parent:
        return bool(entry and entry.name == MODULE)
    return bool(entry or not rule.definitions)


def _is_named(rule: Rule, change: DefinitionChange, side: Definition, path: str) -> bool:
    file = change.file if side is change.new else change.old_file
    if not chooses(rule, file, path):
        return False
    is_whole = side.parent and change.change not in ("body", "signature", "cosmetic")
    is_named = any(names_definition(rule, path, each) for each in (side.walk() if is_whole else [side]))
    return is_named and has_content(rule, file)


def _kinds_of(change: DefinitionChange) -> set[str]:
    """Every way in which a definition changes. The model lists only the one that matters most."""
    kinds = {change.change}
    if change.old and change.new and change.change in ("signature", "renamed", "moved"):
        if change.changes_body:
            kinds.add("body")
        if not change.old.has_signature_of(change.new):
            kinds.add("signature")
    return kinds
