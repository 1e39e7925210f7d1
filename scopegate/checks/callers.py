"""broken-caller: a use of a removed, renamed or re-signed definition no longer fits it. graph/callers/ finds them."""

from collections.abc import Iterator

from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.impact import MOST_STALE, StaleDefinition
from scopegate.model.level import Level
from scopegate.model.wording import counted


def check(facts: Facts) -> Iterator[Finding]:
    for stale in facts.impact.stale:
        if stale.uses:
            yield _finding(facts.change, stale)


def _finding(change: Change, stale: StaleDefinition) -> Finding:
    certain = [use for use in stale.uses if use.is_certain]
    count = len(certain or stale.uses)
    if certain:
        uses = counted(count, "use no longer fits", "uses no longer fit")
    else:
        uses = counted(count, "use may no longer fit", "uses may no longer fit")
    message = f"{_what_happened(stale.change)}, and {'at least ' if count >= MOST_STALE else ''}{uses}."
    evidence = [Evidence.after(change, use.path, use.line, use.fault) for use in stale.uses]
    level = Level.REVIEW if certain else Level.WARN
    where = _definition(change, stale.change)
    finding = Finding.of("broken-caller", stale.change.file.path, message, where, *evidence, level=level)
    return finding._replace(symbol=stale.change.definition.name, confidence=Confidence.certain_if(bool(certain)))


def _what_happened(edit: DefinitionChange) -> str:
    old, new = edit.old, edit.new
    assert old
    if not new:
        return f"`{old.name}` is removed"
    if old.name != new.name:
        return f"`{old.name}` is now `{new.name}`"
    if edit.file is not edit.old_file:
        return f"`{old.name}` moved here from `{edit.old_file.path}`"
    return f"The parameters of `{old.name}` changed"


def _definition(change: Change, edit: DefinitionChange) -> Evidence:
    if edit.new:
        return Evidence.after(change, edit.file.path, edit.line, "the definition")
    return Evidence.before(change, edit.file.paths[-1], edit.line, "the removed definition")
