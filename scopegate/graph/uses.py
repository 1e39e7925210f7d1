"""The lines on which other files use a definition, by its own name or through the definitions that call it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from scopegate.code.definition import FUNCTIONS, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.reach import Effect, reached_by
from scopegate.code.spans import occurrences
from scopegate.errors import GateError
from scopegate.graph.graph import Graph
from scopegate.graph.users import Users
from scopegate.model.impact import Importer, Use
from scopegate.model.kinds import Kind, is_entry, kind_of
from scopegate.model.wording import named

_BATCH = 8  # files that are read at once
_MOST_TRIED = 48  # files that are read in search of a sample
_MOST_MENTIONS = 20
_APPLIED = re.compile(rb"[(\[<{]|\.\w|::")


class _Mention(NamedTuple):
    """A name in a user's text. A member is bare with no dot before it. A name is idle unless called or the like."""

    is_bare_member: bool
    is_idle: bool
    line: int


class Uses:
    """The uses of the definitions of one file of a graph. Users are searched as text: parsing them would be slow."""

    def __init__(self, graph: Graph, users: Users, file: ParsedFile) -> None:
        self._graph, self._users, self._file = graph, users, file

    def sample(self, changed: Sequence[Definition], importers: Sequence[Importer], most: int) -> list[Use]:
        """A few uses among some importers, taken in turn for each definition. Earlier importers are preferred."""
        changed = changed[:most]
        tried = max(_MOST_TRIED // max(len(changed), 1), _BATCH)
        found = [self._located(each, list(islice(self._using(each, importers), tried))) for each in changed]
        uses: dict[str, Use] = {}
        for use in filter(None, chain.from_iterable(zip_longest(*found))):
            uses.setdefault(use.path, use)
            if len(uses) == most:
                break
        return list(uses.values())

    def all(self, definition: Definition, importers: Sequence[Importer]) -> list[Use]:
        """A use in each importer that has one, tests and examples included."""
        others = [each for each in importers if kind_of(each.path) is not Kind.SOURCE]
        return list(self._located(definition, [*self._using(definition, importers), *others], batch=len(importers)))

    def callers(self, changed: Iterable[Definition]) -> list[Definition]:
        """The definitions of the file that others may use, and that use one of these at any remove."""
        own = tuple(changed)
        reached = reached_by(Effect(own), self._file)
        return [each for each in reached if each.parent and each not in own and not each.is_private]

    def _using(self, definition: Definition, importers: Sequence[Importer]) -> Iterator[Importer]:
        """Those that use a definition itself, and then those that use its callers."""
        direct = self._users.of([definition])
        yield from (each for each in importers if each.path in direct) if direct else ()
        indirect = self._users.of(reached_by(Effect((definition,)), self._file)) - direct
        yield from (each for each in importers if each.path in indirect) if indirect else ()

    def _located(self, definition: Definition, importers: Sequence[Importer], batch: int = _BATCH) -> Iterator[Use]:
        entries = self.callers([definition])
        if not definition.is_member or not (definition.is_implicit or definition.is_private):
            entries.insert(0, definition)
        doubtful = []
        for start in range(0, len(importers), batch or 1):
            lines = dict(importers[start : start + batch])
            for path, content in list(self._graph.tree.contents(lines)):  # git answers one request at a time
                for entry in entries:
                    if mention := self._mention(entry, content or b"", lines[path]):
                        is_own = entry is definition or entry in definition.ancestors
                        names = (entry.name,) if is_own else (definition.name, entry.name)
                        use = Use(path, mention.line, *names)
                        if mention.is_bare_member and mention.is_idle:
                            doubtful.append(use)
                        else:
                            yield use
                        break
        yield from doubtful

    def _mention(self, definition: Definition, source: bytes, import_line: int) -> _Mention | None:
        """The mention that looks most like a use: the first that is called or the like, or else the last."""
        if definition.is_member and definition.is_implicit:
            return None
        mentions = []
        for name in self._file.language.spellings(definition.own_name):
            for at in islice(occurrences(source, name), _MOST_MENTIONS):
                line, end = source.count(b"\n", 0, at) + 1, at + len(name.encode(errors="replace"))
                is_applied = source.startswith(b"(", end) or (line != import_line and _APPLIED.match(source, end))
                is_bare_member = definition.is_member and not source.endswith((b".", b"->", b"::"), 0, at)
                mentions.append(_Mention(is_bare_member, not is_applied, line))
        if not mentions and "default" in (definition.own_name, *definition.modifiers):  # importers choose its name
            return _Mention(is_bare_member=False, is_idle=True, line=import_line)
        return min(mentions, key=lambda each: each._replace(line=-each.line) if each.is_idle else each, default=None)


def split_target(target: str, graph: Graph) -> tuple[str, str | None]:
    """The path and the name in `PATH::NAME`. A file that has those colons in its own name is taken whole."""
    path, separator, name = target.partition("::")
    return (path, name) if separator and target not in graph.tree else (target, None)


def reach_of(graph: Graph, path: str, name: str) -> tuple[list[Use], dict[str, int]]:
    """The uses of a definition outside tests, and the tests that reach it, as `Graph.tests_reaching` gives them."""
    file = graph.tree.parsed(path)
    if not file or not file.language.has_definitions:
        raise GateError(f"The gate cannot read the definitions of {named([path])}. Ask about the whole file.")
    uses = Uses(graph, Users(graph, path, file), file)
    importers = sorted(graph.importers(path, everywhere=True), key=lambda each: -graph.fan_in(each.path))
    found = {use.path: use for definition in _named(file, path, name) for use in uses.all(definition, importers)}
    outside_tests = [use for use in found.values() if kind_of(use.path) is not Kind.TEST]
    # Those who take it through a re-export are listed already, and the others that import that file are no users.
    onward = [each for each in found if not _only_passes_on(graph, each, found[each])]
    return sorted(outside_tests, key=lambda use: bool(use.through)), graph.tests_reaching(path, through=onward)


def _named(file: ParsedFile, path: str, name: str) -> Sequence[Definition]:
    """A name may leave out the types around it, where that means one thing."""
    found = file.by_name.get(name) or file.named(name)
    names = list(dict.fromkeys(each.name for each in found))
    if len(names) == 1:
        return found
    if names:
        raise GateError(f"{named([name])} could mean {named(names)}. Give the whole name.")
    from difflib import get_close_matches  # only a mistake pays for it

    close = get_close_matches(name, file.by_name, 1)
    advice = f" Did you mean {named(close)}?" if close else ""
    raise GateError(f"{named([path])} defines no {named([name])}.{advice}")


def _only_passes_on(graph: Graph, path: str, use: Use) -> bool:
    """Whether a file is the index of its folder, and re-exports a definition that none of its functions uses."""
    if not is_entry(path):
        return False
    name, forwards = (use.through or use.name).partition(".")[0], graph.origins.forwards[path]
    if not forwards or name not in forwards.named or not (file := graph.tree.parsed(path)):
        return False
    return not any(each.kind in FUNCTIONS for each in file.users_of(name))
