"""The bare names that a JavaScript project accounts for: its dependencies, its workspaces and its aliases."""

import re
from functools import cached_property

from scopegate.languages.imports import Tree
from scopegate.languages.javascript.packages import Manifests
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, name_of, parent

# The program that runs or bundles the code supplies these modules, and all in these scopes.
_FROM_HOST = """
    atom bun client-only cloudflare electron k6 meteor server-only vscode
    @docusaurus @generated @site @theme @theme-original
"""
_SETTINGS = r"[tj]sconfig.*\.json|\.babelrc.*|.*\bconf(?:ig)?\..*|(?:webpack|rollup|esbuild)\..*|import_?map\..*"
_LOCKFILES = ("package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock")
_ROOTS = ("", "src", "app", "lib", "app/javascript", "resources/js")  # which bundlers are told to search


class DeclaredPackages:
    def __init__(self, tree: Tree, manifests: Manifests) -> None:
        self._tree, self._manifests = tree, manifests
        self._names_in_settings = Memo(self._read_settings)

    def lacks(self, path: str, package: str) -> bool:
        """Whether a file lies under a package.json that can be read, and nothing gives a meaning to a name."""
        folder, scope = parent(path), package.partition("/")[0]
        own = self._manifests.nearest(folder, "package.json", "deno.json", "deno.jsonc")
        if not own or not own.endswith("package.json") or scope in _FROM_HOST.split():
            return False
        above = [each for each in ancestors(folder) if join(each, "package.json") in self._tree]
        if not all(self._manifests.read(join(each, "package.json")) for each in above):
            return False
        types = "@types/" + package.removeprefix("@").replace("/", "__")
        if not self._listed.isdisjoint((package, types)) or self._is_local(path, above, scope.removeprefix("@")):
            return False
        if any(not self._names_in_settings[each].isdisjoint((package, scope)) for each in ancestors(folder)):
            return False
        return not any(self._is_locked(each, package) for each in above) and package not in self._ambient

    @cached_property
    def _listed(self) -> set[str]:
        """The packages of the tree and all that any of them asks for, since a workspace shares what is installed."""
        names = set()
        for manifest in map(self._manifests.read, self._tree.texts(self._tree.named("package.json"))):
            names.add(str(manifest.get("name")))
            for key, table in manifest.items():
                if isinstance(table, dict) and key.endswith(("ependencies", "alias", "browser", "Aliases")):
                    names.update(table)
        return names

    @cached_property
    def _ambient(self) -> set[str]:
        """The modules that TypeScript is told of, as a bundler's plugins make them."""
        texts = self._tree.texts([path for path in self._tree.paths if path.endswith(".d.ts")]).values()
        return {name for text in texts for name in re.findall(r"""declare module ["']((?:@[\w.-]+/)?[\w.-]+)""", text)}

    def _read_settings(self, folder: str) -> set[str]:
        """The names that the settings of a folder's tools may give to an alias: keys, and strings that start so."""
        names = (rest for rest in self._tree.endings(f"{folder}/" if folder else "") if "/" not in rest)
        paths = [join(folder, name) for name in names if re.fullmatch(_SETTINGS, name)]
        code = (line for text in self._tree.texts(paths).values() for line in text.split("\n"))
        lines = (line for line in code if not line.startswith("import ") and "require(" not in line)
        return {name for line in lines for name in re.findall(r"(?<![\w@./-])(?:@[\w.-]+/\w|@?\w)[\w.-]*", line)}

    def _is_local(self, path: str, projects: list[str], name: str) -> bool:
        stems = (join(project, f"{root}/{name}") for project in projects for root in _ROOTS)
        endings = ((stem, rest) for stem in stems for rest in self._tree.endings(stem))
        return any(rest[:1] in "./" and stem + rest != path and "config" not in name_of(rest) for stem, rest in endings)

    def _is_locked(self, folder: str, package: str) -> bool:
        """Whether a lockfile holds the package, as it does those that a dependency brings."""
        entry = rf"""(?m)node_modules/{re.escape(package)}"|^[ "'/]{{0,8}}{re.escape(package)}(?:@|": \[)"""
        texts = self._tree.texts([join(folder, name) for name in _LOCKFILES]).values()
        return any(package in text and re.search(entry, text) for text in texts)
