"""What a change does to a hub, narrowed to the definitions that its importers use."""

from collections.abc import Iterator, Sequence

from scopegate.code.changed import ChangedCode
from scopegate.code.definition import MODULE, Definition
from scopegate.code.pairing import CHANGES, DefinitionChange
from scopegate.code.parsed import ParsedFile
from scopegate.code.reach import Effect, reached_by
from scopegate.graph.graph import Graph
from scopegate.graph.users import Users
from scopegate.graph.uses import Uses
from scopegate.model.change import FileChange
from scopegate.model.impact import MOST_USES, ChangedName, HubChange, Importer


def narrowed(
    hub: HubChange, graph: Graph, head: Graph, users: Users | None, file: FileChange, code: ChangedCode, lost: list[str]
) -> HubChange:
    """Say what changes in a hub, and which importers that affects. `lost` are the names that it no longer offers."""
    path, importers, old, effect = hub.path, hub.importers, code.parse(file.old), code.effect_in(file)
    if code.is_cosmetic(file):
        return HubChange(path, importers, only_adds=True)
    if not (users and old and effect) or file.status != "modified":
        return HubChange(path, importers, _most_telling_first(importers, graph, code))
    if effect.imports:
        unchanged = _same_imports(graph, head, path, code)
        effect = effect._replace(imports=tuple(name for name in effect.imports if name not in unchanged))
    names = {each.name: each for each in _changed_names(effect, code.definitions_in(file))}
    for name in lost:
        if name not in names or names[name].how == "signature":
            names[name] = ChangedName(name, "removed")
    if effect.changes_statements:
        return HubChange(path, importers, _most_telling_first(importers, graph, code), tuple(names.values()))
    using = users.of(reached_by(effect, old))
    affected = [each for each in importers if each.path in using]
    if lost or effect.imports:  # these may be names that the file only passed on
        affected += [
            each for each in graph.importers_of_names(path, [*lost, *effect.imports]) if each.path not in using
        ]
    hub = HubChange(path, importers, _most_telling_first(affected, graph, code), tuple(names.values()), not names)
    return _with_uses(hub, Uses(graph, users, old), effect, old) if affected else hub


def _most_telling_first(importers: Sequence[Importer], graph: Graph, code: ChangedCode) -> tuple[Importer, ...]:
    """First those that the change leaves as they were, which no diff shows. Then those that most files import."""
    changed, fan_in = code.paths, graph.index.fan_in
    ranked = sorted(importers, key=lambda each: -1 if each.path in changed else fan_in.get(each.path, 0), reverse=True)
    return tuple(ranked)


def _with_uses(hub: HubChange, uses: Uses, effect: Effect, old: ParsedFile) -> HubChange:
    ranks = {each.name: CHANGES.index(each.how) for each in hub.names if each.how in CHANGES}
    changed = sorted(dict.fromkeys(effect.definitions), key=lambda each: ranks.get(each.name, len(CHANGES)))
    changed += [user for name in effect.imports for user in old.users_of(name) if user.parent]
    found = tuple(uses.sample(changed, hub.affected, MOST_USES))
    if not found or effect.imports or not all(use.through for use in found):
        return hub._replace(uses=found)
    through = [*(use.through for use in found), *(each.name for each in uses.callers(changed))]
    return hub._replace(uses=found, through=tuple(dict.fromkeys(through)))


def _same_imports(base: Graph, head: Graph, path: str, code: ChangedCode) -> set[str]:
    """The names that a file imports from the same definition as before, through a re-export or after its move."""
    before, after = (
        {(target, name) for _, target, names in graph.imports(path, follow=True) for name in names}
        for graph in (base, head)
    )
    same = {name for _, name in before & after}
    for each in code.definitions:
        name = each.definition.name
        if each.change == "moved" and (each.old_file.paths[-1], name) in before and (each.file.path, name) in after:
            same.add(name)
    return same


def _changed_names(effect: Effect, changes: Sequence[DefinitionChange]) -> Iterator[ChangedName]:
    by_old: dict[Definition | None, DefinitionChange] = {each.old: each for each in changes}
    for definition in effect.definitions:
        change = by_old.get(definition)
        is_plain = not change or change.change == "cosmetic" or change.only_adds_parameters
        yield ChangedName(definition.name, change.change if change and not is_plain else "body")
    yield from (ChangedName(name, "import") for name in effect.imports)
    if effect.changes_statements:
        yield ChangedName(MODULE, "statements")
