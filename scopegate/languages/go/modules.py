"""Which folder an import path names, by go.mod and go.work."""

import re
from functools import cached_property
from typing import NamedTuple

from scopegate.languages.imports import Tree
from scopegate.model.paths import ancestors, join, parent


class Location(NamedTuple):
    """A folder of this tree. Unless `is_certain`, the build may take a published copy instead."""

    folder: str
    is_certain: bool


class GoModules:
    """The Go modules of one tree, each known by its folder."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        manifests = tree.texts(tree.named("go.mod"))
        self._names = {parent(path): words[0] for path in manifests for words in self._directives(path, "module")}
        self._published = {name: Location(folder, False) for folder, name in self._names.items()}
        self._visible: dict[str | None, dict[str, Location | None]] = {}

    def locate(self, importer: str, package: str) -> Location | None:
        """Find a package's folder. The module with the longest matching path supplies it."""
        own_module = next((folder for folder in ancestors(parent(importer)) if folder in self._names), None)
        if own_module not in self._visible:
            self._visible[own_module] = {**self._published} if own_module is None else self._seen_from(own_module)
        visible = self._visible[own_module]
        name = next((name for name in ancestors(package) if name in visible), "")
        module = visible.get(name)
        if module is None:
            return None
        return Location(join(module.folder, package[len(name) :]), module.is_certain)

    def lacks(self, importer: str, package: str) -> bool:
        """Whether a file is in a module, and no module of the tree is or requires one that could hold a package."""
        is_in_module = any(folder in self._names for folder in ancestors(parent(importer)))
        return is_in_module and self._known.isdisjoint(ancestors(package))

    @cached_property
    def _known(self) -> set[str]:
        manifests = (join(folder, "go.mod") for folder in self._names)
        required = (words[0] for manifest in manifests for words in self._directives(manifest, "require"))
        return {*self._names.values(), *required}

    def _seen_from(self, own_module: str) -> dict[str, Location | None]:
        """The modules that one can import, by path.

        None is a module from elsewhere, whose path may still begin with a local module's.
        """
        manifest = join(own_module, "go.mod")
        visible: dict[str, Location | None] = {words[0]: None for words in self._directives(manifest, "require")}
        visible |= self._published | self._replacements(manifest)
        workspace = next(
            (path for folder in ancestors(own_module) if (path := join(folder, "go.work")) in self._tree), ""
        )
        members = [join(parent(workspace), words[0]) for words in self._directives(workspace, "use")]
        if own_module in members:
            visible |= self._replacements(workspace)
            visible |= {self._names[folder]: Location(folder, True) for folder in members if folder in self._names}
        return visible | {self._names[own_module]: Location(own_module, True)}

    def _replacements(self, manifest: str) -> dict[str, Location | None]:
        locations: dict[str, Location | None] = {}
        for name, *_, target in (words for words in self._directives(manifest, "replace") if len(words) > 2):
            folder = join(parent(manifest), target)
            locations[name] = Location(folder, True) if target.startswith(".") and folder in self._names else None
        return locations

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
