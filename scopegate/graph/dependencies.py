"""Which changed files the imports of a changed test lead to, at any remove."""

from collections import deque
from collections.abc import Iterator, Sequence

from scopegate.graph.graph import Graph, Import
from scopegate.languages import language_of
from scopegate.model.impact import Dependency
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, parent


def dependencies_of(graph: Graph, tests: Sequence[str], changed: Sequence[str]) -> dict[str, tuple[Dependency, ...]]:
    """For each test file, all that it imports. Paths are as `graph` has them."""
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


def _behind(graph: Graph, changed: Sequence[str]) -> dict[str, int]:
    """For each file, a bit for each of the changed files that it depends on."""
    own = {path: 1 << number for number, path in enumerate(changed)}
    importers: Memo[str, list[str]] = Memo(lambda path: [each.path for each in graph.importers(path, everywhere=True)])
    behind: dict[str, int] = {}
    queue, queued = deque(changed), set(changed)
    while queue:
        path = queue.popleft()
        queued.remove(path)
        bits = own.get(path, 0) | behind.get(path, 0)
        for importer in importers[path]:
            if bits & ~behind.get(importer, 0):
                behind[importer] = behind.get(importer, 0) | bits
                if importer not in queued:
                    queued.add(importer)
                    queue.append(importer)
    return behind
