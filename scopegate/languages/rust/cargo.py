"""What Cargo.toml says: where each crate starts, and what it calls the others."""

import re
from functools import cached_property
from typing import Any

import tomli

from scopegate.languages.imports import Tree
from scopegate.model.paths import ancestors, join, parent

_DEPENDENCY_TABLES = ("dependencies", "dev-dependencies", "build-dependencies")
_USUAL_ROOT = r"src/(?:lib|main)\.rs|build\.rs|(?:src/bin|tests|examples|benches)/[^/]+(?:/main)?\.rs"


class Cargo:
    """The Cargo packages of one tree, each known by its folder."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._manifests: dict[str, dict[str, Any]] = {}

    def package_of(self, path: str) -> str:
        return next((folder for folder in ancestors(parent(path)) if join(folder, "Cargo.toml") in self._tree), "")

    def library(self, package: str) -> str:
        """The root file of a package's library, whether or not it has one."""
        return join(package, str(_table(self._manifest(package), "lib").get("path", "src/lib.rs")))

    def roots(self, package: str) -> list[str]:
        """The root file of each of a package's targets."""
        manifest = self._manifest(package)
        lists = [manifest.get(kind) for kind in ("bin", "test", "example", "bench")]
        targets = [target for targets in lists if isinstance(targets, list) for target in targets]
        listed = [join(package, str(target["path"])) for target in targets if "path" in _table(target)]
        start = len(f"{package}/") if package else 0
        usual = [path for path in self._tree.under(package) if re.fullmatch(_USUAL_ROOT, path[start:])]
        return [path for path in dict.fromkeys([self.library(package), *listed, *usual]) if path in self._tree]

    def paths_start_at_root(self, package: str) -> bool:
        """Whether a path in `use` starts at the crate's root, as it does in the 2015 edition."""
        return str(_table(self._manifest(package), "package").get("edition", "2015")) == "2015"

    def crates(self, package: str) -> dict[str, str]:
        """The packages of this tree that one can name, itself included."""
        manifest, found = self._manifest(package), {self._crate_name(package): package}
        sections = [manifest, *_table(manifest, "target").values()]
        for table in (_table(section, kind) for section in sections for kind in _DEPENDENCY_TABLES):
            for name in table:
                declared_in, entry = package, _table(table, name)
                if entry.get("workspace"):
                    declared_in = next(
                        (folder for folder in ancestors(package) if "workspace" in self._manifest(folder)), ""
                    )
                    entry = _table(self._manifest(declared_in), "workspace", "dependencies", name)
                published = self._by_name.get(str(entry.get("package", name)))
                folder = join(declared_in, str(entry["path"])) if "path" in entry else published
                if folder is not None:
                    found[name.replace("-", "_") if "package" in entry else self._crate_name(folder)] = folder
        return found

    def may_supply(self, crate: str) -> bool:
        """Whether any manifest or lockfile names a package, or a library, that could be this crate."""
        return crate.replace("_", "") in self._spellings

    @cached_property
    def _spellings(self) -> set[str]:
        """The names that the packages' libraries may have: `md-5` holds `md5`, and `xml-rs` holds `xml`."""
        texts = self._tree.texts(self._tree.named("Cargo.toml", "Cargo.lock")).values()
        names = {name for text in texts for name in re.findall(r"[\w-]+", re.sub("#.*", "", text.lower()))}
        bare = {name.removeprefix("rust-").removesuffix("-rs").removesuffix("-preview") for name in names}
        return {name.replace("-", "").replace("_", "") for name in names | bare}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """Each package by name. A dependency without a path may be patched to one here, or be its last release."""
        folders = map(parent, self._tree.texts(self._tree.named("Cargo.toml")))
        return {str(_table(self._manifest(folder), "package").get("name")): folder for folder in folders}

    def _crate_name(self, package: str) -> str:
        manifest = self._manifest(package)
        return str(_table(manifest, "lib").get("name") or _table(manifest, "package").get("name")).replace("-", "_")

    def _manifest(self, folder: str) -> dict[str, Any]:
        if folder not in self._manifests:
            try:
                self._manifests[folder] = tomli.loads(self._tree.text(join(folder, "Cargo.toml")))
            except (ValueError, RecursionError):  # a template, or a fixture that is wrong on purpose
                self._manifests[folder] = {}
        return self._manifests[folder]


def _table(value: object, *keys: str) -> dict[str, Any]:
    """The table under these keys, or an empty one if anything else is there."""
    table = value if isinstance(value, dict) else {}
    return _table(table.get(keys[0]), *keys[1:]) if keys else table
