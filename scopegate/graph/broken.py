"""The imports that a change certainly breaks."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from scopegate.graph.names import Names
from scopegate.graph.unseen import Unseen, is_sample_code, looks_built
from scopegate.languages import language_of
from scopegate.languages.imports import Link
from scopegate.model.change import FileChange
from scopegate.model.impact import MOST_BROKEN, BrokenImport
from scopegate.model.memo import Memo
from scopegate.model.patterns import Patterns


class _FailedImport(NamedTuple):
    """An import that fails in one tree: for want of some `names` in `target`, or else of the module."""

    statement: str
    line: int
    target: str = ""
    names: tuple[str, ...] = ()


class Breakage:
    """Finds the imports that fail after a change, and blames each on a changed file: its culprit.

    `lost` maps each file to the names that the change takes from it. `built` are the policy's generated paths.
    """

    def __init__(
        self,
        base: Names,
        head: Names,
        files: Sequence[FileChange],
        lost: Mapping[str, Collection[str]],
        built: Patterns,
    ) -> None:
        self._base, self._head, self._lost = base, head, lost
        self._before, self._after = base.graph.tree, head.graph.tree
        self._unseen = Unseen(self._after, built)
        self._old_paths = {file.path: _earlier_path(file) for file in files if file.new}
        self._earlier_failures: Memo[str, list[_FailedImport]] = Memo(lambda path: list(self._failures(base, path)))
        self._gone = [file.old.path for file in files if file.old and file.old.path not in self._after]

    def imports(self) -> tuple[BrokenImport, ...]:
        found = {broken for path in self._old_paths for broken in self._broken_in(path, self._new_statements(path))}
        broken_in = Memo(self._broken_in)
        for culprit in [*self._gone, *(path for path in self._lost if path in self._after)]:
            by_file = (
                [one for one in broken_in[path] if one.culprit == culprit] for path in self._importers_of(culprit)
            )
            found.update(*islice(filter(None, by_file), MOST_BROKEN))
        return tuple(sorted(found))

    def _importers_of(self, culprit: str) -> list[str]:
        """The files that import a file that is gone, or a name that it has lost."""
        names = self._lost[culprit] if culprit in self._after else None
        importers = self._base.graph.index.importers(culprit, names, everywhere=True)
        return [path for path, _ in importers if path in self._after]

    def _new_statements(self, path: str) -> set[str]:
        known = self._before.scan(path).statements if self._old_paths[path] == path else ()
        return set(self._after.scan(path).statements).difference(known)

    def _broken_in(self, path: str, only: Collection[str] | None = None) -> list[BrokenImport]:
        """The broken imports of one file, among all its statements or `only` some."""
        if only == set() or is_sample_code(path):
            return []
        blamed = ((failure, self._blame(path, failure)) for failure in self._failures(self._head, path, only))
        return [
            BrokenImport(culprit, path, failure.line, failure.target, failure.names)
            for failure, culprit in blamed
            if culprit and self._is_certain(path, failure, culprit)
        ]

    def _failures(self, names: Names, path: str, only: Collection[str] | None = None) -> Iterator[_FailedImport]:
        """Every import that does not resolve, including those of other people's packages."""
        scan, resolver = names.graph.tree.scan(path), names.graph.tree.resolver(path)
        for statement, line in zip(scan.statements, scan.lines, strict=True):
            if only is not None and statement not in only:
                continue
            if not (links := resolver.resolve(path, statement)):
                yield _FailedImport(statement, line)
            for target, taken in links:
                lost = self._lost.get(target, ())
                unconfirmed = [name for name in taken if name in lost or not names.plainly_has(target, name)]
                if target != path and (
                    missing := tuple(name for name in unconfirmed if names.has(target, name) is False)
                ):
                    yield _FailedImport(statement, line, target, missing)

    def _blame(self, path: str, failure: _FailedImport) -> str | None:
        """The changed path that is the cause, or None if the import need not be of anything in this repository."""
        resolver, old_path = self._after.resolver(path), self._old_paths.get(path, path)
        if old_path in self._before and (self._gone or self._lost):
            was = self._before.resolver(old_path).resolve(old_path, failure.statement)
            if culprit := self._taken_from(was, failure.names):
                if failure.names or resolver.misses(path, failure.statement, culprit, self._before):
                    return culprit
                return None
        if path not in self._old_paths:
            return None
        expected = resolver.expected(path, failure.statement)
        return path if expected and not any(map(looks_built, expected)) else None

    def _taken_from(self, was: Sequence[Link], missing: Sequence[str]) -> str | None:
        """The file whose removal, or loss of a name, broke an import that the base could satisfy."""
        for link in was:
            if link.path not in self._after:
                return link.path
            for name in sorted(set(link.names).intersection(missing)):
                origin, original = self._base.graph.origins.of_name(link.path, name)
                if origin not in self._after or not set(original).isdisjoint(self._lost.get(origin, ())):
                    return origin
                if name in self._lost.get(link.path, ()):
                    return link.path
        return None

    def _is_certain(self, path: str, failure: _FailedImport, culprit: str) -> bool:
        """Whether the failure is new, and nothing outside the tree or at run time could make up for it."""
        resolver = self._after.resolver(path)
        expected = resolver.expected(path, failure.statement)
        if culprit == path and self._was_broken(self._old_paths.get(path, path), failure, expected):
            return False
        if any(place in self._unseen for place in (*expected, culprit)):
            return False
        return not (resolver.may_be_supplied(path, failure.statement) or resolver.is_guarded(path, failure.line))

    def _was_broken(self, path: str, failure: _FailedImport, expected: Sequence[str]) -> bool:
        """Whether an import of the same module already failed in the base, for want of no less."""
        resolver = self._before.resolver(path)
        for earlier in self._earlier_failures[path]:
            if earlier.names and not (failure.names and set(failure.names) <= set(earlier.names)):
                continue
            if earlier.statement == failure.statement or resolver.expected(path, earlier.statement)[:1] == expected[:1]:
                return True
        return False


def _earlier_path(file: FileChange) -> str:
    """A file's path in the base. One renamed into another language is new: its statements meant nothing before."""
    if file.old_path and language_of(file.old_path).resolver == language_of(file.path).resolver:
        return file.old_path
    return file.path
