"""The files of one git tree, as languages see them."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from importlib import import_module

from scopegate.code.changed import ChangedCode
from scopegate.code.parsed import ParsedFile
from scopegate.git.diff import decode
from scopegate.git.objects import Objects
from scopegate.languages import language_of
from scopegate.languages.imports import ImportResolver, Scan
from scopegate.model.change import Side
from scopegate.model.paths import join

Recall = Callable[[str, str], Scan | None]
_NOTHING = Scan()


class GitTree:
    """`ids` maps each path to its blob, or to "" for a link or submodule. `recall(path, id)` knows earlier scans."""

    def __init__(self, objects: Objects, ids: Mapping[str, str], recall: Recall = lambda path, id: None) -> None:
        self.objects = objects
        self.ids = ids
        self.unreadable: set[str] = set()
        self.unparsed: set[str] = set()
        self._recall = recall
        self._scans: dict[str, Scan] = {}
        self._texts: dict[str, str] = {}
        self._parsed: dict[str, ParsedFile | None] = {}
        self._known: dict[str, Callable[[], ParsedFile | None]] = {}
        self._resolvers: dict[str, ImportResolver] = {}

    def __contains__(self, path: str) -> bool:
        return path in self.ids

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.ids)

    @property
    def consulted(self) -> Collection[str]:
        """The files whose text has been asked for."""
        return self._texts.keys()

    def overlaid(self, changes: Mapping[str, str | None]) -> "GitTree":
        """This tree with some blobs replaced. None deletes."""
        ids = {**self.ids}
        for path, id in changes.items():
            if id is None:
                ids.pop(path, None)
            else:
                ids[path] = id
        return GitTree(self.objects, ids, self._recall)

    def read_by(self, objects: Objects) -> "GitTree":
        """The same tree, read through another git process."""
        return GitTree(objects, self.ids, self._recall)

    def learn(self, sides: Iterable[Side | None], code: ChangedCode) -> None:
        """Take the files of a change, which are read already and are parsed only once."""
        for side in sides:
            if side and side.text and self.ids.get(side.path):
                self._texts[side.path], self._known[side.path] = side.text, partial(code.parse, side)

    def under(self, folder: str) -> list[str]:
        """Every path below a folder, at any depth. The root is ""."""
        if not folder:
            return self.paths
        # "0" is the character after "/".
        return self.paths[bisect_left(self.paths, f"{folder}/") : bisect_left(self.paths, f"{folder}0")]

    def has_prefix(self, prefix: str) -> bool:
        """Whether any path starts so. `has_prefix("a/b/")` asks for a folder."""
        index = bisect_left(self.paths, prefix)
        return index < len(self.paths) and self.paths[index].startswith(prefix)

    def endings(self, prefix: str) -> list[str]:
        """What follows the prefix, in each path that starts with it."""
        first, last = bisect_left(self.paths, prefix), bisect_left(self.paths, f"{prefix}\U0010ffff")
        return [path[len(prefix) :] for path in self.paths[first:last]]

    def named(self, *names: str) -> list[str]:
        """The files with one of these names, in any folder."""
        found = [path for name in names for path in self.containing(f"/{name}\0")]
        return sorted(found, key=lambda path: ("/" in path, path))

    def containing(self, text: str) -> Iterator[str]:
        """The paths that hold some text. A slash stands before each path, and a null after it."""
        listing, end = self._listing, 0
        while text and (at := listing.find(text, end)) >= 0:
            end = listing.index("\0", at)
            yield listing[listing.rfind("\0", 0, at) + 2 : end]

    @cached_property
    def _listing(self) -> str:
        return "\0/".join(["", *self.ids, ""])

    def resolved_by(self, resolver: str) -> list[str]:
        """The files whose imports the module of this name resolves."""
        return [path for path in self.paths if language_of(path).resolver == resolver]

    def ignores(self, path: str) -> bool:
        """Whether the tree's .gitignore files cover a path."""
        return bool(self._ignoring_pattern(path))

    @cached_property
    def _ignoring_pattern(self) -> Callable[[str], str | None]:
        from scopegate.model.gitignore import Ignores  # few changes break an import

        return Ignores(lambda folder: self.text(join(folder, ".gitignore"))).pattern_for

    def text(self, path: str) -> str:
        """A file's text, or "" if there is none."""
        return self.texts([path])[path]

    def texts(self, paths: Sequence[str]) -> dict[str, str]:
        """As `text`. A partial clone fetches what it lacks in one request."""
        for path, content in self.contents([path for path in paths if path not in self._texts]):
            self._texts[path] = decode(content or b"") or ""
        return {path: self._texts.get(path, "") for path in paths}

    def contents(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes | None]]:
        """None stands for a blob that is too large, or missing from this clone. Links and absent paths are left out."""
        present = [path for path in paths if self.ids.get(path)]
        return zip(present, self.objects.read([self.ids[path] for path in present]) if present else (), strict=True)

    def parsed(self, path: str) -> ParsedFile | None:
        """None for a file that is absent, binary, too large or beyond its grammar."""
        if path in self._known:
            return self._known[path]()
        if path not in self._parsed:
            content = dict(self.contents([path])).get(path)
            text = None if content is None else decode(content)
            file = None if text is None else ParsedFile(language_of(path), text)
            if file and file.failure:
                self.unparsed.add(path)
            self._parsed[path] = None if path in self.unparsed else file
        return self._parsed[path]

    def scan(self, path: str) -> Scan:
        return self._scans.get(path) or self.scans([path])[path]

    def scans(self, paths: Sequence[str]) -> dict[str, Scan]:
        scans, unknown = self._scans, {}
        for path in paths:
            if path not in scans:
                resolver = language_of(path).resolver
                known = self._recall(path, self.ids.get(path, "")) if resolver else None
                scans[path] = known or _NOTHING
                if resolver and not known:
                    unknown[path] = resolver_class(resolver).scan
        for path, content in self.contents(unknown):
            if content is None:
                self.unreadable.add(path)
            elif 0 not in content:  # .ts is also a video format
                scans[path] = unknown[path](content.removeprefix(b"\xef\xbb\xbf"))
        return {path: scans[path] for path in paths}

    def resolver(self, path: str) -> ImportResolver:
        """The resolver of a file's imports. For a file in no language of the graph, it is one that knows nothing."""
        module = language_of(path).resolver
        if module not in self._resolvers:
            self._resolvers[module] = resolver_class(module)(self)
        return self._resolvers[module]


@cache
def resolver_class(module: str) -> type[ImportResolver]:
    """Import a language's resolver, which waits until a tree holds one of its files."""
    found: type[ImportResolver] = import_module(module).Resolver if module else ImportResolver
    return found
