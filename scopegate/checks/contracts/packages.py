"""Public names that a published package loses, or that no longer take the same calls."""

from collections.abc import Iterator
from functools import cache

from scopegate.checks.contracts.losses import ContractLoss, findings_of
from scopegate.code.definition import Definition
from scopegate.code.exports import Exports
from scopegate.code.pairing import DefinitionChange
from scopegate.code.parsed import ParsedFile
from scopegate.languages.publishing import PUBLISHING
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.wording import named

_UNEXPORTED = "is no longer exported"


def check(facts: Facts) -> Iterator[Finding]:
    exports_of = cache(Exports)
    losses: list[ContractLoss] = []
    for file in facts.change.files:
        side = facts.published.get(file.path)
        if side and (entry := facts.code.parse(side)) and not facts.code.misread_lines(file):
            exports, is_entry = exports_of(entry), side.path == file.paths[-1]
            losses += _broken(facts, file, exports, is_entry)
            if is_entry and PUBLISHING[entry.language.name].entries:
                losses += _unexported(facts, file, exports)
    return findings_of(facts.change, _once_each(losses), "The package is published, so its users' code may break.")


def _once_each(losses: list[ContractLoss]) -> list[ContractLoss]:
    """A name that leaves both its file and the entry file is one loss."""
    defined = {loss.name for loss in losses if loss.fate != _UNEXPORTED}
    return [loss for loss in losses if loss.fate != _UNEXPORTED or loss.name not in defined]


def _unexported(facts: Facts, file: FileChange, old: Exports) -> Iterator[ContractLoss]:
    new = facts.code.parse(file.new)
    now = Exports(new) if new else None
    if now and now.wholesale - old.wholesale:  # they may bring any name
        return
    for name, line in old.names.items():
        if not (new and now and (name in now.names or _is_still_offered(facts, new, now, name))):
            yield ContractLoss(file.paths[-1], line, name, _UNEXPORTED, name)


def _is_still_offered(facts: Facts, entry: ParsedFile, exports: Exports, name: str) -> bool:
    """Whether a name that is no longer listed can still be imported: from a whole module, or since nothing hides it."""
    if PUBLISHING[entry.language.name].hides_nothing and any(True for _ in entry.mentions(name)):
        return True
    files = ((file.path, facts.code.parse(file.new)) for file in facts.change.files if exports.wholesale)
    return any(exports.passes_on(path, name) and new and name.encode() in new.source for path, new in files)


def _broken(facts: Facts, file: FileChange, exports: Exports, is_entry: bool) -> Iterator[ContractLoss]:
    for change in facts.code.definitions_in(file):
        old = change.old
        if old and change.old_file is file and (fate := _fate(change, old, facts.code.parse(file.new))):
            top, path = old.name.partition(".")[0], file.paths[-1]
            is_exported = top in exports.names if is_entry else exports.passes_on(path, top)
            if is_exported and all(map(_is_offered, (old, *old.ancestors))):
                yield ContractLoss(path, old.line, old.name, fate, change.definition.name)


def _is_offered(definition: Definition) -> bool:
    is_hook = definition.is_implicit and definition.kind != "constructor"
    is_marked = b"@internal" in definition.source.partition(b"{")[0]
    return definition.is_public and not is_hook and not is_marked and not definition.file.tests.is_test_code(definition)


def _fate(change: DefinitionChange, old: Definition, file: ParsedFile | None) -> str | None:
    """How a change breaks the users of a definition, if it does."""
    new = change.new
    if change.change in ("removed", "renamed"):
        if file and (old.name in file.by_name or _may_come_from_elsewhere(old, file)):
            return None
        return f"becomes {named([new.name])}" if new else "is gone"
    if change.change != "signature" or not new or len(old.namesakes) > 1 or len(new.namesakes) > 1:
        return None
    return _misfit(old, new) if "parameters" in old.captures and "parameters" in new.captures else None


def _may_come_from_elsewhere(old: Definition, file: ParsedFile) -> bool:
    """Whether a name is now imported, or is a member that its type still sets or may inherit."""
    if not old.is_member or not old.parent:
        return any(binding.name in (old.own_name, "") for binding in file.bindings.imports)
    owners = file.by_name.get(old.parent.name, [])
    is_set = any(f"{own}.{old.own_name} =".encode() in each.source for each in owners for own in ("self", "this"))
    return is_set or b"super" in old.source or any(not each.has_signature_of(old.parent) for each in owners)


def _misfit(old: Definition, new: Definition) -> str | None:
    """Say why a call that fitted the old parameters may not fit the new."""
    before, after = ([each for each in side.parameters if each.kind in ("required", "optional")] for side in (old, new))
    kinds = {each.kind for each in new.parameters}
    needed, needs = ([each.name for each in side if each.kind == "required"] for side in (before, after))
    if len(needs) > len(needed):
        return f"now needs {named([name for name in needs if name and name not in needed] or ['another argument'])}"
    lost = [each.name for each in before if each.name not in {"", *(each.name for each in after)}]
    if PUBLISHING[old.file.language.name].has_keywords:
        lost = [name for name in lost if not name.startswith("_") and "keywords" not in kinds]
    elif len(after) >= len(before) or "variadic" in kinds:
        lost = []
    return f"no longer takes {named(lost)}" if lost else None
