"""What package.json and tsconfig.json say about where a bare import leads."""

import json
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from scopegate.languages.imports import Tree
from scopegate.model.paths import ancestors, join, parent

Json = Mapping[str, Any]

_DEEPEST_EXTENDS = 20
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_NOT_JSON = r'("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|//.*|/\*[^*]*(?:\*(?!/)[^*]*)*(?:\*/)?'
_TRAILING_COMMA = r'("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|,(?=\s*[}\]])'


class Aliases(NamedTuple):
    """A tsconfig's `paths`, the folder of the file that sets them, and its `baseUrl`."""

    paths: Json = {}
    folder: str = ""
    base: str | None = None


class Manifests:
    """The package.json and tsconfig.json files of one tree, each parsed once."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._parsed: dict[str, Json] = {}
        self._aliases: dict[str, Aliases] = {}

    def read(self, path: str) -> Json:
        """Parse a manifest. One that is absent or cannot be parsed is empty."""
        if path not in self._parsed:
            self._parsed[path] = _parsed(self._tree.text(path))
        return self._parsed[path]

    def nearest(self, folder: str, *names: str) -> str | None:
        paths = (f"{above}/{name}" if above else name for above in ancestors(folder) for name in names)
        return next((path for path in paths if path in self._tree), None)

    def aliased(self, folder: str, source: str) -> tuple[list[str], list[str]]:
        """Where the nearest tsconfig sends an import: by `paths`, and by `baseUrl`."""
        config = self.nearest(folder, "tsconfig.json", "jsconfig.json")
        aliases = self._aliases_of(config) if config else Aliases()
        start = aliases.folder if aliases.base is None else aliases.base
        by_paths = [_anchored(target, start, config or "") for target in mapped(aliases.paths, source)]
        by_base = [] if aliases.base is None else [join(aliases.base, source)]
        return [self._unlinked(folder, path) for path in by_paths], by_base

    def package(self, folder: str, name: str) -> str | None:
        """The package.json in this tree that a package's name means, seen from a folder."""
        if name not in self._packages:
            return None
        own = self.nearest(folder, "package.json")
        if own in self._packages[name]:
            return own
        is_linked = self.version(folder, name).startswith(("workspace:", "file:", "link:"))
        for path in self._packages[name]:
            if self._is_member(parent(path), folder):
                return path
        return self._packages[name][0] if is_linked else None

    def version(self, folder: str, name: str) -> str:
        """The version of a dependency that a folder's packages ask for, or ""."""
        manifests = (self.read(join(above, "package.json")) for above in ancestors(folder))
        versions = (_section(manifest, key).get(name) for manifest in manifests for key in _DEPENDENCIES)
        return str(next(filter(None, versions), ""))

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        paths = self._tree.named("package.json", "tsconfig.json", "tsconfig.base.json", "pnpm-workspace.yaml")
        packages: dict[str, list[str]] = {}
        for path in self._tree.texts([path for path in paths if "node_modules/" not in path]):
            if path.endswith("package.json") and isinstance(name := self.read(path).get("name"), str):
                packages.setdefault(name, []).append(path)
        return packages

    def _unlinked(self, folder: str, path: str) -> str:
        """Follow a path through node_modules back to the workspace's package that is linked there."""
        _, is_installed, source = path.rpartition("node_modules/")
        name, inner = split_package(source)
        manifest = self.package(folder, name) if is_installed else None
        return join(parent(manifest), inner) if manifest else path

    def _is_member(self, package: str, seen_from: str) -> bool:
        """Whether a package belongs to a workspace that also lies around the folder `seen_from`."""
        for root in set(ancestors(package)).intersection(ancestors(seen_from)):
            listed = self.read(join(root, "package.json")).get("workspaces")
            patterns = [*_strings(listed), *_strings(self.read(join(root, "lerna.json")).get("packages"))]
            workspace = self._tree.text(join(root, "pnpm-workspace.yaml"))
            patterns += re.findall(r"""(?m)^ *- +["']?([^\s"'#]+)""", workspace)
            if package == root and patterns:
                return True
            if any(fnmatchcase(f"{package}/", join(root, glob).replace("**/", "") + "/") for glob in patterns):
                return True
        return False

    def _aliases_of(self, config: str, depth: int = 0) -> Aliases:
        if config in self._aliases or depth > _DEEPEST_EXTENDS:
            return self._aliases.get(config, Aliases())
        aliases = self._aliases[config] = Aliases()  # ends a cycle
        settings, folder = self.read(config), parent(config)
        for extended in _strings(settings.get("extends")):
            inherited = self._aliases_of(self._config_at(folder, extended), depth + 1)
            base = aliases.base if inherited.base is None else inherited.base
            aliases = (inherited if inherited.paths else aliases)._replace(base=base)
        options = _section(settings, "compilerOptions")
        if "paths" in options:
            aliases = aliases._replace(paths=_section(options, "paths"), folder=folder)
        if isinstance(options.get("baseUrl"), str):
            aliases = aliases._replace(base=join(folder, options["baseUrl"]))
        for referenced in _strings(settings.get("references")):  # as Vite's templates have it
            if not aliases.paths and parent(sibling := join(folder, referenced)) == folder and sibling in self._tree:
                aliases = self._aliases_of(sibling, depth + 1)
        self._aliases[config] = aliases
        return aliases

    def _config_at(self, folder: str, source: str) -> str:
        places = [join(folder, source)]
        if not source.startswith("."):
            name, inner = split_package(source)
            manifest = self.package(folder, name) or ""
            targets = [*exported(self.read(manifest), inner), inner] if manifest else []
            places = [join(parent(manifest), target) for target in targets]
        forms = (form for place in places for form in (place, f"{place}.json", join(place, "tsconfig.json")))
        return next((form for form in forms if form in self._tree), "")


def split_package(source: str) -> tuple[str, str]:
    """Split a bare import into its package and the path within: `@a/b/c` into `@a/b` and `./c`."""
    parts = source.split("/")
    count = 2 if source.startswith("@") else 1
    return "/".join(parts[:count]), "/".join([".", *parts[count:]])


def exported(manifest: Json, inner: str) -> list[str]:
    """What a package's `exports` offer for a path, under any condition."""
    exports = manifest.get("exports")
    by_path = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
    return mapped(exports if by_path else {".": exports}, inner)


def mapped(table: Any, source: str) -> list[str]:
    """The targets of the entry that matches exactly, or else of the one with the most before its `*`."""
    if not isinstance(table, dict):
        return []
    if source in table:
        return list(_strings(table[source]))
    splits = (key.partition("*") for key in table if "*" in key)
    fits = [(start, end) for start, _, end in splits if source.startswith(start) and source.endswith(end)]
    if not fits:
        return []
    start, end = max(fits, key=lambda fit: (len(fit[0]), len(fit[1])))
    middle = source[len(start) : len(source) - len(end)]
    return [target.replace("*", middle, 1) for target in _strings(table[f"{start}*{end}"])]


def _anchored(target: str, start: str, config: str) -> str:
    """Make a target of `paths` a path in the tree."""
    own = target.removeprefix("${configDir}")
    return join(start if own == target else parent(config), own)


def _parsed(text: str) -> Json:
    """Parse JSON, if need be without its comments, and then without its trailing commas."""
    for noise in ("", _NOT_JSON, _TRAILING_COMMA):
        text = re.sub(noise, r"\1", text) if noise else text
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            continue
        return value if isinstance(value, dict) else {}
    return {}


def _section(manifest: Json, key: str) -> Json:
    value = manifest.get(key)
    return value if isinstance(value, dict) else {}


def _strings(value: Any) -> Iterator[str]:
    """Every string in a JSON value, at any depth and in order. Keys are left out."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            waiting += reversed(value if isinstance(value, list) else value.values())
