"""The source files of one family of languages, searched by name. Only those that a search picks are parsed."""

import re
from collections.abc import Collection, Iterable
from functools import cache, cached_property
from importlib import import_module

from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.references import Reference, references_in
from scopegate.code.spans import Span, occurrences
from scopegate.code.types import Types
from scopegate.graph.graph import Graph
from scopegate.languages import language_of
from scopegate.languages.calls import Calls
from scopegate.languages.language import Grammar, Language
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, parent

MOST_SEARCHED = 20_000  # files of one family
_WORDS_ONLY = re.sub(rb"\W", b" ", bytes(range(256)))
_CUE_WIDTH = 150  # characters on each side of a name


def calls_of(language: Language) -> Calls | None:
    return _calls_in(language.syntax.package) if isinstance(language.syntax, Grammar) else None


@cache
def _calls_in(package: str) -> Calls:
    calls: Calls = import_module(f"{package}.calls").CALLS
    return calls


class Source:
    """One parsed file, with what is needed to follow its names."""

    def __init__(self, path: str, file: ParsedFile, calls: Calls) -> None:
        self.path, self.file, self.calls = path, file, calls

    @cached_property
    def types(self) -> Types:
        return Types(self.file)

    def reference_at(self, span: Span) -> Reference | None:
        """The use whose name, or whole extent, lies just there."""
        found = next((each for each in references_in(self.file, span) if span in (each.span, each.extent)), None)
        if found and found.positional and span != found.extent:  # only all its arguments show which are named
            return next((each for each in references_in(self.file, found.extent) if each.span == span), None)
        return found

    def references_to(self, name: str) -> list[Reference]:
        size = len(name.encode(errors="surrogatepass"))
        found = (self.reference_at(Span(at, at + size)) for at in self.file.mentions(name))
        return [reference for reference in found if reference and reference.name == name]


class Sources:
    """`changed` are the paths near which to search first, if the tree is too large to search whole."""

    def __init__(self, graph: Graph, family: str, changed: Collection[str] = ()) -> None:
        self.graph, self._family, self._changed = graph, family, changed
        self._sources: Memo[str, Source | None] = Memo(self._source)
        self._by_file: dict[ParsedFile, Source] = {}
        self._contents: dict[str, bytes] = {}
        self._holding: dict[str, list[str]] = {}
        self.mentioning: Memo[str, list[str]] = Memo(lambda name: self.mentioning_among(self._searched(name), name))
        self.defining: Memo[str, list[str]] = Memo(lambda name: self.defining_among(self.mentioning[name], name))

    def at(self, path: str) -> Source | None:
        """None for a file that is absent, unreadable or in another family."""
        return self._sources[path]

    def of(self, definition: Definition) -> Source:
        return self._by_file[definition.file]

    def adopt(self, path: str, file: ParsedFile) -> None:
        """Let `of` answer for a file of the base."""
        calls = calls_of(file.language)
        assert calls
        self._by_file.setdefault(file, Source(path, file, calls))

    def beside(self, path: str) -> list[str]:
        return self._by_folder.get(parent(path), [])

    @property
    def unsearched(self) -> int:
        """How many files a search of the whole tree leaves out."""
        return max(len(self._paths) - MOST_SEARCHED, 0)

    def expect(self, names: Collection[str]) -> None:
        """Search for many names in one pass."""
        words = {name.encode(): name for name in names if name.isidentifier() and name.isascii()}
        self._holding = {name: [] for name in words.values()}
        for path in self._read(self._paths[:MOST_SEARCHED]):
            for word in words.keys() & self._contents[path].translate(_WORDS_ONLY).split():
                self._holding[words[word]].append(path)

    def contents(self, paths: Iterable[str]) -> dict[str, bytes]:
        return {path: self._contents[path] for path in self._read(paths)}

    def mentioning_among(self, paths: Iterable[str], name: str) -> list[str]:
        word, contents = name.encode(errors="surrogatepass"), self._contents
        holding = (path for path in self._read(paths) if word in contents[path])
        return [path for path in holding if next(occurrences(contents[path], name), None) is not None]

    def defining_among(self, paths: Iterable[str], name: str) -> list[str]:
        """The files that may define a name, or add to a type of that name."""
        return [path for path in self._read(paths) if self._has_cue(path, name)]

    def _searched(self, name: str) -> list[str]:
        return self._holding.get(name, self._paths[:MOST_SEARCHED])

    def _read(self, paths: Iterable[str]) -> list[str]:
        """Keep those of the family, and load them. A partial clone fetches what it lacks in one request."""
        paths = list(paths)
        if unread := [path for path in paths if path not in self._contents and self._calls(path)]:
            self._contents |= {path: content or b"" for path, content in self.graph.tree.contents(unread)}
        return [path for path in paths if path in self._contents]

    def _source(self, path: str) -> Source | None:
        if not self._calls(path) or not (file := self.graph.tree.parsed(path)):
            return None
        self.adopt(path, file)
        return self._by_file[file]

    def _calls(self, path: str) -> Calls | None:
        calls = calls_of(language_of(path))
        return calls if calls and calls.family == self._family else None

    @cached_property
    def _paths(self) -> list[str]:
        paths = list(filter(self._calls, self.graph.tree.paths))
        if len(paths) > MOST_SEARCHED:
            near = {folder for path in self._changed for folder in ancestors(path)}
            paths.sort(key=lambda path: -len(near.intersection(ancestors(path))))
        return paths

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for path in self._paths:
            folders.setdefault(parent(path), []).append(path)
        return folders

    def _has_cue(self, path: str, name: str) -> bool:
        content, calls, size = self._contents[path], self._calls(path), len(name.encode(errors="surrogatepass"))
        assert calls
        for at in occurrences(content, name):
            before = content[max(at - _CUE_WIDTH, 0) : at].rpartition(b"\n")[2]
            after = content[at + size : at + size + _CUE_WIDTH].partition(b"\n")[0].rstrip()
            if re.search(calls.cue, f"{before.decode('utf-8-sig', 'replace')}§{after.decode(errors='replace')}"):
                return True
        return False
