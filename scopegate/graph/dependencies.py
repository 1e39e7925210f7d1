"""Which changed files the imports of a changed test lead to, at any remove."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence

from scopegate.graph.graph import Graph, Import
from scopegate.languages import language_of
from scopegate.model.impact import Dependency
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, parent


def dependencies_of(
    graph: Graph, tests: Sequence[str], changed: Mapping[str, Collection[str]]
) -> dict[str, tuple[Dependency, ...]]:
    """For each test file, all that it imports. `changed` maps each changed file to the files that use the change."""
    behind = _behind(graph, changed) if tests else {}
    paths: Memo[int, frozenset[str]] = Memo(
        lambda bits: frozenset(path for number, path in enumerate(changed) if bits >> number & 1)
    )
    return {
        test: tuple(
            Dependency(target, names, paths[behind.get(target, 0)]) for _, target, names in _imports(graph, test)
        )
        for test in tests
    }


def _imports(graph: Graph, test: str) -> Iterator[Import]:
    """What a test file imports, and the shared set-up that its runner loads for it, such as conftest.py."""
    yield from dict.fromkeys([*graph.imports(test), *graph.imports(test, follow=True)])
    for folder in ancestors(parent(test)):
        for path in (join(folder, name) for name in language_of(test).folder_files):
            if path != test and path in graph.tree and (names := graph.tree.resolver(path).offers(path)):
                yield Import(0, path, tuple(names))


def _behind(graph: Graph, changed: Mapping[str, Collection[str]]) -> dict[str, int]:
    """For each file, a bit for each of the changed files that it depends on."""
    behind: dict[str, int] = {}
    for number, users in enumerate(changed.values()):
        for user in users:
            behind[user] = behind.get(user, 0) | 1 << number
    importers: Memo[str, list[str]] = Memo(lambda path: [each.path for each in graph.importers(path, everywhere=True)])
    queue, queued = deque(behind), set(behind)
    while queue:
        path = queue.popleft()
        queued.remove(path)
        for importer in importers[path]:
            if behind[path] & ~behind.get(importer, 0):
                behind[importer] = behind.get(importer, 0) | behind[path]
                if importer not in queued:
                    queued.add(importer)
                    queue.append(importer)
    return behind
