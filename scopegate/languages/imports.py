"""What a language must supply for its files to join the import graph."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from scopegate.code.parsed import ParsedFile
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import ancestors, parent


class Scan(NamedTuple):
    """What one file says, apart from any other. Scans are cached by content.

    `statements` are its imports, in any form that the language's own `resolve` understands, and `lines` holds the line
    of each. `declares` is whatever other files' imports depend on, such as a package's name. No string may hold a NUL.
    """

    statements: Sequence[str] = ()
    lines: Sequence[int] = ()
    declares: Sequence[str] = ()


class Link(NamedTuple):
    """An imported file, and the names taken from it. No names means the file as a whole."""

    path: str
    names: tuple[str, ...] = ()


class Forwards(NamedTuple):
    """What a file re-exports: each name with its source, and the files all of whose names it passes on.

    Among the `stars`, "" stands for a module outside the tree.
    """

    named: Mapping[str, Link] = {}
    stars: Sequence[str] = ()


class Exports(NamedTuple):
    """The names that others can import from a file.

    `names` holds all of them, unless the file `is_open`: it makes names as it runs, say. `defined` are those that the
    file itself defines.
    """

    names: Collection[str]
    defined: Collection[str]
    is_open: bool = False


class Tree(Protocol):
    """The files of one git tree: all that a resolver may ask about. `graph.tree` describes each method."""

    @property
    def ids(self) -> Mapping[str, str]: ...
    @property
    def paths(self) -> list[str]: ...
    def __contains__(self, path: str) -> bool: ...
    def under(self, folder: str) -> list[str]: ...
    def has_prefix(self, prefix: str) -> bool: ...
    def endings(self, prefix: str) -> list[str]: ...
    def named(self, *names: str) -> list[str]: ...
    def resolved_by(self, resolver: str) -> list[str]: ...
    def ignores(self, path: str) -> bool: ...
    def text(self, path: str) -> str: ...
    def texts(self, paths: Sequence[str]) -> dict[str, str]: ...
    def parsed(self, path: str) -> ParsedFile | None: ...
    def scan(self, path: str) -> Scan: ...
    def scans(self, paths: Sequence[str]) -> dict[str, Scan]: ...
    def resolver(self, path: str) -> "ImportResolver": ...


class ImportResolver:
    """The imports of one language in one tree. `scan` and `resolve` are required; the rest add precision."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    @staticmethod
    def scan(source: bytes) -> Scan:
        """Find a file's imports, in linear time on any input. Lines may end in CRLF."""
        raise NotImplementedError

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        """The files of this tree that a statement in `path` imports."""
        raise NotImplementedError

    def resolve_all(self, path: str, statements: Sequence[str]) -> Iterable[tuple[Link, ...]]:
        """Resolve each of a file's statements. This is worth overriding only for speed."""
        return [self.resolve(path, statement) for statement in statements]

    def expected(self, path: str, statement: str) -> Sequence[str]:
        """Where the imported module would be, if it surely belongs to this tree, whether or not it is there.

        An import that is expected and does not resolve is broken, unless git ignores one of these paths.
        """
        return ()

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Whether an import surely needs the file `gone`, to which it led in the tree `before`."""
        return bool(self.expected(path, statement))

    def may_be_supplied(self, path: str, statement: str) -> bool:
        """Whether a build, a dependency or code at run time could supply what this tree lacks."""
        return False

    def package_of(self, statement: str) -> str:
        """The package that a statement would need if this tree did not supply it. "" for the standard library."""
        return ""

    def is_undeclared(self, path: str, package: str, before: Tree) -> bool:
        """Whether a file's dependencies are surely listed in this tree, and nothing here accounts for a package."""
        return False

    def is_guarded(self, path: str, line: int) -> bool:
        """Whether the import on a line may not run, or is allowed to fail."""
        file = self.tree.parsed(path)
        return not file or file.bindings.is_guarded(line)

    def stale_words(self, moved: Sequence[str], edited: Sequence[str], manifests: str) -> Collection[str] | None:
        """The words that mark a statement which may now resolve differently, or None if any statement may.

        `moved` holds the files, and the folders (ending in `/`), that came or went. `edited` holds the files in this
        language whose scan changed. `manifests` is all the text that resolving has read; none of it changed.
        """
        return None if moved or edited else ()

    def exports(self, path: str) -> Exports | None:
        """The names that a file offers, in a language whose imports name what they take."""
        return None

    def forwards(self, path: str) -> Forwards | None:
        """What a file re-exports, if anything."""
        return None

    def offers(self, path: str) -> Collection[str]:
        """The names that a star re-export takes from this file's own definitions."""
        return ()


def numbered(source: bytes, matches: Iterable[re.Match[bytes]]) -> Iterator[tuple[int, re.Match[bytes]]]:
    """Each match in which a group took part, with that group's line. The others skipped a comment or a string."""
    line, position = 1, 0
    for match in matches:
        if match.lastindex:
            start = match.start(match.lastindex)
            line += source.count(b"\n", position, start)
            position = start
            yield line, match


def nearest(importer: str, candidates: Sequence[str]) -> Sequence[str]:
    """Choose between files that answer to one name, where only the build knows which is meant.

    The winners share the most folders with the importer. Of these, source comes before tests and examples.
    """
    if len(candidates) < 2:
        return candidates
    folders = set(ancestors(parent(importer)))
    ranks = [(len(folders.intersection(ancestors(path))), kind_of(path) is Kind.SOURCE) for path in candidates]
    best = max(ranks)
    return [path for path, rank in zip(candidates, ranks, strict=True) if rank == best]


def edited_since(before: Tree, after: Tree) -> list[str]:
    """The files that are new or changed."""
    return [path for path, id in after.ids.items() if before.ids.get(path) != id]


def gains_words(before: Tree, after: Tree, paths: Iterable[str]) -> bool:
    """Whether any of some files has a word that it lacked, as a manifest does when it gains a dependency."""
    return any(set(after.text(path).split()) - set(before.text(path).split()) for path in paths)
