"""Which files' imports may lead elsewhere once some files have changed. The rest need no second look."""

from collections.abc import Callable, Collection, Iterable, Iterator

from scopegate.graph.index import Index
from scopegate.graph.origins import Origins
from scopegate.graph.tree import GitTree
from scopegate.languages import language_of
from scopegate.languages.imports import Forwards
from scopegate.model.paths import folders_above

SomeNames = set[str] | None  # None stands for all


class Staleness:
    """Finds the entries of an index that a change outdates.

    `consulted` are the files whose text went into the index. `mentioning` finds files by a word in an import.
    """

    def __init__(
        self, index: Index, before: GitTree, consulted: Collection[str], mentioning: Callable[[set[str]], Iterable[str]]
    ) -> None:
        self._index, self._before, self._consulted, self._mentioning = index, before, consulted, mentioning
        self._origins = Origins(before)

    def files(self, after: GitTree, changed: Collection[str]) -> set[str] | None:
        """The files to resolve again, or None if there are so many that a new index is cheaper."""
        if any(path in self._consulted for path in changed):
            return None
        before, most = self._before, len(after.ids) // 3 + 20
        if len(changed) > most:
            return None
        after.scans([path for path in changed if path in after])
        moved = [path for path in changed if (path in before) != (path in after)]
        edited = [path for path in changed if before.scan(path) != after.scan(path)]
        stale, origins = {*moved, *edited, *self._resolving_differently(after, moved, edited)}, Origins(after)
        if len(stale) > most:
            return None
        rerouted = {path: self._rerouted(path, after, origins) for path in stale if path in before}
        stale.update(self._behind_reexports(rerouted))
        return stale if len(stale) <= most else None

    def _resolving_differently(self, after: GitTree, moved: list[str], edited: list[str]) -> Iterator[str]:
        """The files that may resolve an import differently."""
        folders = {f"{folder}/" for path in moved for folder in folders_above(path)}
        moved = moved + [folder for folder in folders if self._before.has_prefix(folder) != after.has_prefix(folder)]
        manifests = "\n".join(after.texts(list(self._consulted)).values()) if moved else ""
        words: set[str] = set()
        examples = {language_of(path).resolver: path for path in (after.paths if moved else edited)}
        for language, example in examples.items():
            if not language:
                continue
            own = [path for path in edited if language_of(path).resolver == language]
            found = after.resolver(example).stale_words(moved, own, manifests)
            if found is None:
                yield from after.resolved_by(language)
            else:
                words.update(found)
        if words:
            yield from self._mentioning(words)

    def _rerouted(self, path: str, after: GitTree, origins: Origins) -> SomeNames:
        """The names that a file now takes from somewhere else."""
        old, new = self._origins.forwards[path] or Forwards(), origins.forwards[path] or Forwards()
        if list(old.stars) != list(new.stars):
            return None
        names = {name for name, _ in old.named.items() ^ new.named.items()}
        if self._before.scan(path).declares != after.scan(path).declares:
            names.update(set(self._before.resolver(path).offers(path)) ^ set(after.resolver(path).offers(path)))
        return names

    def _behind_reexports(self, rerouted: dict[str, SomeNames]) -> Iterator[str]:
        """The files that import a rerouted name, through any number of re-exports."""
        queue = [(path, names) for path, names in rerouted.items() if names is None or names]
        seen: set[tuple[str, str]] = set()
        for path, names in queue:
            for importer, _ in self._index.importers(path, names and {*names, ""}, everywhere=True):
                named, stars = self._origins.forwards[importer] or Forwards()
                passed = {
                    alias
                    for alias, (source, taken) in named.items()
                    if source == path and (names is None or not names.isdisjoint(taken))
                }
                if path in stars:
                    passed |= {"*"} if names is None else names
                if fresh := {name for name in passed if (importer, name) not in seen}:
                    seen.update((importer, name) for name in fresh)
                    queue.append((importer, None if "*" in fresh else fresh))
            yield from (importer.path for importer in self._index.importers(path, names, everywhere=True))
