"""PHP. Names are found by what files declare. Composer's PSR-4 says where a class that none declares should be."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.languages.imports import Exports, ImportResolver, Link, Tree, edited_since, gains_words, nearest
from scopegate.languages.php import scanner
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.memo import Memo
from scopegate.model.paths import join, parent

_GENERATING_VENDORS = {"magento", "propel"}  # they make classes in an application's own namespace
_EXISTENCE_CHECK = r"\b(?:class|interface|trait|enum)_exists\(\s*['\"]?[\w\\]{0,200}?\b%s\b"
_BEYOND_ITS_NAME = r"\b(?:new|extends|implements|use) {0}\b|\b{0}\b(?!::class|;)"


class _Root(NamedTuple):
    """A namespace and the folder that holds it. If it `is_shared`, a dependency may add to it."""

    prefix: str
    folder: str
    is_shared: bool


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._offered = Memo(self._names_in)

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        name = statement.removeprefix(scanner.MENTION)
        own_name = name.rpartition("\\")[2]
        if name.endswith(scanner.CALL):  # a function is sought in the global namespace too
            files = self._declared.get(name.lower()) or self._declared.get(own_name.lower(), [])
            return tuple(self._link(file, own_name.removesuffix(scanner.CALL)) for file in nearest(path, files))
        declaring = self._declared.get(name.lower(), [])
        loaded = [file for file, _ in self._places(name) if file in self.tree]
        files = [file for file in declaring if file in loaded] or declaring or (loaded if name == statement else [])
        return tuple(self._link(file, own_name) for file in nearest(path, files))

    def expected(self, path: str, statement: str) -> Sequence[str]:
        if not _is_needed_class(statement):
            return ()
        places = list(self._places(statement))
        if not places or any(root.is_shared for _, root in places) or self._only_names(path, statement):
            return ()
        return [file for file, _ in places]

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Not if the class could now come from a new dependency, from an `.inc` file, or from behind a link."""
        edited = edited_since(before, self.tree)
        if not _is_needed_class(statement) or any(file.endswith(".inc") or not self.tree.ids[file] for file in edited):
            return False
        manifests = [file for file in edited if f"/{file}".endswith("/composer.json")]
        if gains_words(before, self.tree, manifests):
            return False
        return any(file == gone for file, _ in self._places(statement))  # anything else may be a stub or a polyfill

    def may_be_supplied(self, path: str, statement: str) -> bool:
        """By an alias or an autoloader that names it. Code that asks whether a class exists can do without it."""
        if not _is_needed_class(statement):
            return True
        own_name = statement.rpartition("\\")[2]
        if re.search(_EXISTENCE_CHECK % re.escape(own_name), self.tree.text(path)):
            return True
        if kind_of(path) is Kind.TEST and self._only_names(path, statement):
            return True  # a test may mock a class that is not there, or assert that it is gone
        return any(own_name in text for text in self.tree.texts(self._declared.get(scanner.MAKES_CLASSES, [])).values())

    def exports(self, path: str) -> Exports | None:
        names = self.offers(path)
        return Exports(names, names, is_open=scanner.MAKES_CLASSES in names or self.tree.parsed(path) is None)

    def offers(self, path: str) -> set[str]:
        return self._offered[path]

    def _names_in(self, path: str) -> set[str]:
        return {name.rpartition("\\")[2].removesuffix(scanner.CALL) for name in self.tree.scan(path).declares}

    def _only_names(self, path: str, name: str) -> bool:
        """Whether a file has a class only in `use` and before `::class`, neither of which loads it."""
        return not re.search(_BEYOND_ITS_NAME.format(re.escape(name.rpartition("\\")[2])), self.tree.text(path))

    def _link(self, file: str, name: str) -> Link:
        """Take a name as the file spells it, since PHP ignores case."""
        spellings = (each for each in self._offered[file] if each.lower() == name.lower())
        return Link(file, (name if name in self._offered[file] else min(spellings, default=name),))

    def _places(self, name: str) -> Iterator[tuple[str, _Root]]:
        """The files in which Composer would look for a class."""
        for root in self._roots:
            if name.startswith(root.prefix):
                yield join(root.folder, name.removeprefix(root.prefix).replace("\\", "/") + ".php"), root

    @cached_property
    def _roots(self) -> list[_Root]:
        manifests = [path for path in self.tree.named("composer.json") if "/vendor/" not in f"/{path}"]
        return [root for path, text in self.tree.texts(manifests).items() for root in _roots_in(parent(path), text)]

    @cached_property
    def _declared(self) -> dict[str, list[str]]:
        """The files that declare each name, in lower case as PHP compares them. Dependencies make no hubs."""
        files: dict[str, list[str]] = {}
        own = [path for path in self.tree.resolved_by(__name__) if not self._is_installed(path)]
        for path, scan in self.tree.scans(own).items():
            for name in scan.declares:
                files.setdefault(name.lower(), []).append(path)
        return files

    def _is_installed(self, path: str) -> bool:
        return "vendor/" in path and path.partition("vendor/")[0] + "vendor/autoload.php" in self.tree


def _is_needed_class(statement: str) -> bool:
    return not statement.startswith(scanner.MENTION) and not statement.endswith(scanner.CALL)


def _roots_in(folder: str, text: str) -> Iterator[_Root]:
    try:
        manifest = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return
    vendors = {name.partition("/")[0] for key in ("require", "require-dev") for name in _table(manifest, key)}
    words = {word for vendor in vendors for word in (vendor.replace("-", ""), *vendor.split("-"))}
    for key in ("autoload", "autoload-dev"):
        for prefix, targets in _table(_table(manifest, key), "psr-4").items():
            vendor = prefix.partition("\\")[0].lower()
            is_shared = not vendor or not words.isdisjoint({vendor, *_GENERATING_VENDORS})
            for target in targets if isinstance(targets, list) else [targets]:
                yield _Root(prefix, join(folder, str(target)), is_shared)


def _table(document: object, key: str) -> dict[str, object]:
    found = document.get(key) if isinstance(document, dict) else None
    return found if isinstance(found, dict) else {}
