"""Which folder an import path names, by go.mod and go.work."""

import re
from typing import NamedTuple

from scopegate.languages.imports import Tree
from scopegate.model.paths import ancestors, join, parent


class Place(NamedTuple):
    """A folder of this tree. Unless `is_sure`, the build may take a published copy instead."""

    folder: str
    is_sure: bool


class Modules:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        manifests = tree.texts(tree.named("go.mod"))
        self._names = {parent(path): words[0] for path in manifests for words in self._directives(path, "module")}
        self._published = {name: Place(folder, False) for folder, name in self._names.items()}
        self._visible: dict[str | None, dict[str, Place | None]] = {}

    def locate(self, importer: str, package: str) -> Place | None:
        """The module with the longest matching path supplies a package."""
        home = next((folder for folder in ancestors(parent(importer)) if folder in self._names), None)
        if home not in self._visible:
            self._visible[home] = {**self._published} if home is None else self._seen_from(home)
        visible = self._visible[home]
        name = next((name for name in ancestors(package) if name in visible), "")
        module = visible.get(name)
        return module and Place(join(module.folder, package[len(name) :]), module.is_sure)

    def _seen_from(self, home: str) -> dict[str, Place | None]:
        """Modules by path. None is one from elsewhere, whose path may still begin with a local module's."""
        manifest = join(home, "go.mod")
        visible: dict[str, Place | None] = {words[0]: None for words in self._directives(manifest, "require")}
        visible |= self._published | self._replacements(manifest)
        workspace = next((path for folder in ancestors(home) if (path := join(folder, "go.work")) in self._tree), "")
        members = [join(parent(workspace), words[0]) for words in self._directives(workspace, "use")]
        if home in members:
            visible |= self._replacements(workspace)
            visible |= {self._names[folder]: Place(folder, True) for folder in members if folder in self._names}
        return visible | {self._names[home]: Place(home, True)}

    def _replacements(self, manifest: str) -> dict[str, Place | None]:
        places: dict[str, Place | None] = {}
        for name, *_, target in (words for words in self._directives(manifest, "replace") if len(words) > 2):
            folder = join(parent(manifest), target)
            places[name] = Place(folder, True) if target.startswith(".") and folder in self._names else None
        return places

    def _directives(self, manifest: str, verb: str) -> list[list[str]]:
        """The arguments of each directive with this verb, whether alone or in a block."""
        found, block = [], ""
        for line in self._tree.text(manifest).splitlines():
            words = re.findall(r'[()]|[^\s"`()]+', line.partition("//")[0])
            if words[-1:] in (["("], [")"]):
                block = words[0] if words[-1] == "(" else ""
            elif words and block == verb:
                found.append(words)
            elif len(words) > 1 and words[0] == verb:
                found.append(words[1:])
        return found
