"""The imports that a change certainly breaks."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.graph.ignored import Ignored
from scopegate.graph.language import Link
from scopegate.graph.names import Names
from scopegate.graph.tree import ancestors, parent
from scopegate.model.change import FileChange
from scopegate.model.impact import MOST_BROKEN, BrokenImport
from scopegate.model.patterns import Patterns

# Code that is kept to be read or copied, not run where it lies.
_SPECIMENS = (
    r"(?i)(?:^|/)(?:_*(?:test)?fixtures?_*|test[-_]?(?:data|cases|files)|_*templates?|snippets?|baselines|vendor(?:ed)?"
    r"|__snapshots__|node_modules|third[-_]party|[^/]*\{\{[^/]*|tests?/(?:[^/]+/){0,4}(?:data|cases|samples|resources))/"
)
_BUILT = (
    r"(?i)generated|[./]gen\b|[$+]types|_pb2?\b|_grpc\b|\b_version\b|(?:^|/)(?:dist|build|out|node_modules|\.\w[\w-]*)/"
)


class _Fault(NamedTuple):
    """No `links` means that the module is missing. Otherwise they hold the names that are."""

    links: tuple[Link, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for link in self.links for name in link.names)


class Breakage:
    """`lost` maps each file to the names that the change takes from it."""

    def __init__(
        self,
        base: Names,
        head: Names,
        files: Sequence[FileChange],
        lost: Mapping[str, Collection[str]],
        built: Patterns,
    ) -> None:
        self._base, self._head, self._lost, self._built = base, head, lost, built
        self._before, self._after = base.graph.tree, head.graph.tree
        self._old_paths = {file.path: file.old and file.old.path for file in files if file.new}
        self._gone = [file.old.path for file in files if file.old and file.old.path not in self._after]

    def imports(self) -> tuple[BrokenImport, ...]:
        found = [broken for path in self._old_paths for broken in self._in(path, self._new_statements(path))]
        for culprit in dict.fromkeys([*self._gone, *self._lost]):
            importers: set[str] = set()
            for path in self._suspects(culprit):
                own = [broken for broken in self._in(path) if broken.culprit == culprit]
                found += own
                importers.update(broken.path for broken in own)
                if len(importers) >= MOST_BROKEN:
                    break
        return tuple(sorted(set(found)))

    def _suspects(self, culprit: str) -> list[str]:
        graph = self._base.graph
        importers = (
            graph.importers_of_names(culprit, self._lost[culprit], everywhere=True)
            if culprit in self._after
            else graph.importers(culprit, everywhere=True)
        )
        return [importer.path for importer in importers if importer.path in self._after]

    def _new_statements(self, path: str) -> set[str]:
        known = self._before.scan(path).statements if self._old_paths[path] == path else ()
        return set(self._after.scan(path).statements).difference(known)

    def _in(self, path: str, only: Collection[str] | None = None) -> Iterator[BrokenImport]:
        scan = self._after.scan(path)
        for statement, line in zip(scan.statements, scan.lines, strict=True):
            if (only is None or statement in only) and (fault := _fault(self._head, path, statement)):
                yield from self._confirmed(path, line, statement, fault)

    def _confirmed(self, path: str, line: int, statement: str, fault: _Fault) -> Iterator[BrokenImport]:
        reader, old_path = self._after.reader(path), self._old_paths.get(path) or path
        could_be_taken = old_path in self._before and (self._gone or self._lost)
        was = self._before.reader(old_path).resolve(old_path, statement) if could_be_taken else ()
        names = fault.names
        culprit, expected = self._culprit(was, names), reader.expected(path, statement)
        if not culprit:
            is_new = path in self._old_paths and expected and not self._was_broken(old_path, statement, names, expected)
            if not is_new or any(re.search(_BUILT, place) for place in expected):
                return
        elif not (names or reader.misses(path, statement, culprit, self._before)):
            return
        if re.search(_SPECIMENS, path) or any(map(self._is_opaque, [*expected, culprit or path])):
            return
        if not (reader.may_be_supplied(path, statement) or reader.is_guarded(self._after.text(path), line)):
            yield BrokenImport(culprit or path, path, line, fault.links[0].path if fault.links else "", names)

    def _culprit(self, was: Sequence[Link], missing: Sequence[str]) -> str | None:
        """The file whose removal, or loss of a name, broke an import that the base could satisfy."""
        origins = self._base.graph.origins
        for link in was:
            if link.path not in self._after:
                return link.path
            for name in set(link.names).intersection(missing):
                origin = origins.of_name(link.path, name).path
                if origin not in self._after or name in self._lost.get(origin, ()):
                    return origin
                if name in self._lost.get(link.path, ()):
                    return link.path
        return None

    def _was_broken(self, path: str, statement: str, names: Sequence[str], expected: Sequence[str]) -> bool:
        reader = self._before.reader(path)
        for earlier in self._before.scan(path).statements:
            is_same = earlier == statement or reader.expected(path, earlier)[:1] == expected[:1]
            fault = _fault(self._base, path, earlier) if is_same else None
            if fault and (not fault.links or (names and set(names) <= set(fault.names))):
                return True
        return False

    def _is_opaque(self, path: str) -> bool:
        """Whether the tree could not show a file at this path, even if a checkout has one."""
        behind_link = any(self._after.ids.get(folder) == "" for folder in ancestors(parent(path)))
        return path.startswith("../") or behind_link or (path not in self._after and self._is_built(path))

    def _is_built(self, path: str) -> bool:
        return path in self._built or path in self._ignored

    @cached_property
    def _ignored(self) -> Ignored:
        return Ignored(self._after)


def _fault(names: Names, path: str, statement: str) -> _Fault | None:
    links = names.graph.tree.reader(path).resolve(path, statement)
    missing = [Link(file, tuple(name for name in own if names.has(file, name) is False)) for file, own in links]
    missing = [link for link in missing if link.names and link.path != path]
    return _Fault(tuple(missing)) if missing or not links else None
