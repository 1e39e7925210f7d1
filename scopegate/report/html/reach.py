"""The lower part of the blast map: what changed in each hub, with the files that use it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from scopegate.model.definitions import ChangedDefinition
from scopegate.model.impact import Importer
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named
from scopegate.report.answers import describe_change
from scopegate.report.html.views import HubView, UsedView
from scopegate.report.reading_order import MANY_USERS
from scopegate.report.summary import printable

_MOST_DRAWN, _MOST_DEFINITIONS = 4, 3


def hubs_of(verdict: Verdict) -> list[HubView]:
    """List the changed hubs, and the other files whose changed definitions are used most."""
    used: dict[str, dict[frozenset[str], list[ChangedDefinition]]] = defaultdict(lambda: defaultdict(list))
    base_paths = {file.path: file.paths[-1] for file in verdict.files}
    for each in verdict.definitions:
        if each.affected:
            used[base_paths[each.path]][each.affected].append(each)
    hubs = [
        HubView(printable(hub.path), _paths(hub.importers), _paths(hub.affected), _used(used.pop(hub.path, {})))
        for hub in verdict.facts.impact.hubs
    ]
    others = [
        HubView(printable(path), (), _sorted(frozenset().union(*by_users)), _used(by_users))
        for path, by_users in used.items()
    ]
    others = [hub for hub in others if len(hub.affected) >= MANY_USERS]
    return hubs + sorted(others, key=lambda hub: -len(hub.affected))[:_MOST_DRAWN]


def drawn_and_named(hubs: Sequence[HubView]) -> tuple[list[HubView], list[HubView]]:
    """Part the hubs to draw, which reach furthest, from those that are only named, with the largest first."""
    ranked = sorted(hubs, key=lambda hub: (-len(hub.affected), -len(hub.importers), hub.path))
    drawn = [hub for hub in ranked[:_MOST_DRAWN] if hub.affected]
    rest = [hub for hub in ranked[len(drawn) :] if hub.importers or not hub.affected]
    return drawn, sorted(rest, key=lambda hub: -len(hub.importers))


def branches_of(hub: HubView) -> list[UsedView]:
    """Give a hub's definitions, and then the affected files that use none of those."""
    direct = {path for each in hub.definitions for path in each.users}
    if not (rest := tuple(path for path in hub.affected if path not in direct)):
        return list(hub.definitions)
    what = "Through other definitions" if hub.definitions else "What changed, directly or through other definitions"
    return [*hub.definitions, UsedView(what, "", rest)]


def _used(by_users: dict[frozenset[str], list[ChangedDefinition]]) -> tuple[UsedView, ...]:
    """Show the most used definitions. Those with the same users share a row."""
    rows = []
    for users in sorted(by_users, key=len, reverse=True)[:_MOST_DEFINITIONS]:
        names = list(dict.fromkeys(each.name for each in by_users[users]))
        changes = set(map(describe_change, by_users[users]))
        change = changes.pop() if len(changes) == 1 else "changed"
        rows.append(UsedView(printable(named(names, 2)), printable(change), _sorted(users)))
    return tuple(rows)


def _paths(importers: Iterable[Importer]) -> tuple[str, ...]:
    return _sorted({importer.path for importer in importers})


def _sorted(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(map(printable, paths)))
