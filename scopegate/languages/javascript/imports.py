"""JavaScript and TypeScript: ESM, CommonJS, tsconfig paths and workspaces."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from scopegate.languages.imports import Exports, Forwards, ImportResolver, Link, Tree
from scopegate.languages.javascript import scanner
from scopegate.languages.javascript.packages import Manifests, exported, mapped, split_package
from scopegate.model.paths import join, name_of, parent

if TYPE_CHECKING:
    from scopegate.languages.javascript.declared import DeclaredPackages

# Node's own modules. Those that are newer can only be imported with `node:` before them.
_BUILT_IN = """
    assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
    fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
    string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib
""".split()  # noqa: SIM905
_TYPED = (".ts", ".tsx", ".mts", ".cts")
_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".mts", ".cts", ".json", ".vue", ".svelte")
_COMPILED_FROM = {"js": (".ts", ".tsx"), "jsx": (".tsx", ".ts"), "mjs": (".mts",), "cjs": (".cts",)}
_OUTPUT = r"^(?:\./)?(?:dist|build|lib|out)(?:/(?:esm?|cjs|types|dts|src))*/(.*?)(?:\.d)?(?:\.[cm]?[jt]s)?$"
# Files and folders that decide where an import leads without being named in it.
_IMPLICIT_NAMES = ("index", "src", "package", "tsconfig", "jsconfig", "pnpm-workspace", "lerna")
_VARIANT = (
    r"(?:ios|android|native|web|windows|macos|desktop|browser|node|electron|d)\.\w+$"
    r"|(?![\w.-]*\b(?:[cm]?[jt]sx?|json|s?css|less|mdx?|html|snap)$)"
)


class _Resolution(NamedTuple):
    """The file that an import leads to, if any, and where it must be, if that is sure."""

    file: str | None = None
    stems: Sequence[str] = ()


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._manifests = Manifests(tree)
        self._resolutions: dict[tuple[str, str], _Resolution] = {}

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        if not (file := self._resolution(path, statement).file):
            return ()
        names = tuple(name for name, _ in scanner.parse(statement).names)
        return (Link(file, () if "*" in names else names),)

    def expected(self, path: str, statement: str) -> Sequence[str]:
        # Where TypeScript compiles in place, git ignores every .js file, and that says nothing about this one.
        own = ".ts" if path.endswith(_TYPED) else ".js"
        stems = [re.sub(r"\.[cm]?jsx?$", "", stem) for stem in self._resolution(path, statement).stems]
        return [form for stem in stems for form in (stem, stem + own, f"{stem}/index{own}")]

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        return bool(self.expected(path, statement) or before.resolver(path).expected(path, statement))

    def may_be_supplied(self, path: str, statement: str) -> bool:
        found, source = self._resolution(path, statement), scanner.parse(statement).source
        if found.file:
            return False
        if not found.stems:
            version = self._manifests.version(parent(path), split_package(source)[0])
            return bool(version) and not version.startswith("workspace:")
        # Such as Button.ios.js, or the source from which a build makes the file.
        stems = [re.sub(r"\.(?:[cm]?jsx?|css|json)$", "", stem) for stem in found.stems]
        variants = [rest for stem in stems for form in (".", "/index.") for rest in self.tree.endings(stem + form)]
        if source.endswith("."):  # some bundlers take `..` for a file named like that folder
            return bool(variants)
        if source.endswith(".css"):
            return any(rest in ("scss", "sass", "less", "styl") for rest in variants)
        return any(re.match(_VARIANT, rest) for rest in variants)

    def package_of(self, statement: str) -> str:
        name = split_package(statement.split("\n", 2)[1].partition("?")[0])[0]
        is_plain = name.lstrip("@")[:1].isalnum() and name.islower() and not any(sign in name for sign in ":!${ ")
        return name if is_plain and name not in _BUILT_IN else ""

    def is_undeclared(self, path: str, package: str, before: Tree) -> bool:
        return not self._manifests.version(parent(path), package) and self._declared.lacks(path, package)

    @cached_property
    def _declared(self) -> "DeclaredPackages":
        from scopegate.languages.javascript.declared import (
            DeclaredPackages,  # most new imports are of a declared package
        )

        return DeclaredPackages(self.tree, self._manifests)

    def is_guarded(self, path: str, line: int) -> bool:
        """Whether an import may not run, or is only text in markup that the scanner took for one."""
        file = self.tree.parsed(path)
        if not file or file.bindings.is_guarded(line):
            return True
        span = file.span_of_line(line)
        is_static = re.match(r"\s*(?:import\b(?! *\()|export (?:type )?[{*])", file.text_in(span))
        return bool(is_static) and not file.bindings.statements.any_within(span) and not file.has_errors_in(span)

    def stale_words(self, moved: Sequence[str], edited: Sequence[str], manifests: str) -> Collection[str] | None:
        names = {name_of(path).lstrip(".").partition(".")[0] for path in moved} - {""}
        # A manifest can send an import to a file that the import does not name, or names only in part.
        is_mapped = any(name in manifests for name in names) or (names and re.search(r"[\w-]\*|\*[\w-]", manifests))
        return None if is_mapped or not names.isdisjoint(_IMPLICIT_NAMES) else names

    def exports(self, path: str) -> Exports | None:
        if not (file := self.tree.parsed(path)):
            return None
        exported = (each for each in file.module.children if "export" in each.modifiers or each.own_name == "default")
        defined = {"default" if "default" in each.modifiers else each.own_name for each in exported}
        defined.update(each.name for each in file.bindings.imports if not each.source)
        statements = map(scanner.parse, self.tree.scan(path).statements)
        forwarded = {alias for statement in statements if statement.kind == "export" for _, alias in statement.names}
        stem = re.sub(r"(?:\.d)?\.\w+$", "", path)
        is_declared = any(re.match(r"d\.[cm]?ts$|js\.flow$", rest) for rest in self.tree.endings(f"{stem}."))
        names = {*defined, *forwarded, *self.offers(path), *file.bindings.doubtful_names}
        return Exports(names, defined, is_declared or "names" in file.bindings.signs)

    def forwards(self, path: str) -> Forwards | None:
        scan = self.tree.scan(path)
        listed = dict(entry.split(" ") for entry in scan.declares if " " in entry)
        named: dict[str, Link] = {}
        imported: dict[str, Link] = {}
        stars = []
        for statement in scan.statements:
            if listed or statement.startswith("export"):
                kind, _, names = scanner.parse(statement)
                file = self._resolution(path, statement).file
                if kind == "export" and names == [("*", "*")]:
                    stars.append(file or "")
                elif file:
                    links = {alias: Link(file, () if name == "*" else (name,)) for name, alias in names}
                    if kind == "export":
                        named.update(links)
                    else:
                        imported.update(links)
        named |= {alias: imported[name] for alias, name in listed.items() if name in imported}
        return Forwards(named, stars) if named or stars else None

    def offers(self, path: str) -> Collection[str]:
        return [entry.partition(" ")[0] for entry in self.tree.scan(path).declares]

    def _resolution(self, path: str, statement: str) -> _Resolution:
        key = (parent(path), statement.split("\n", 2)[1])
        if key not in self._resolutions:
            self._resolutions[key] = self._locate(key[0], key[1].partition("?")[0])
        found = self._resolutions[key]
        return found._replace(stems=()) if "?" in key[1] else found  # a bundler decides what that yields

    def _locate(self, folder: str, source: str) -> _Resolution:
        if source.startswith(("./", "../")) or source in (".", ".."):
            stem = join(folder, source)
            return _Resolution(self._index(stem) if source.endswith((".", "/")) else self._file(stem), [stem])
        by_paths, by_base = self._manifests.aliased(folder, source)
        if file := self._first_file([*by_paths, *by_base]):
            return _Resolution(file, [file])
        if source.startswith(("@/", "~/")):  # no package has such a name
            return _Resolution(None, by_paths)
        if source.startswith("#") and (own := self._manifests.nearest(folder, "package.json")):
            return self._in_package(own, mapped(self._manifests.read(own).get("imports"), source))
        name, inner = split_package(source)
        if not (package := self._manifests.package(folder, name)):
            return _Resolution()
        manifest = self._manifests.read(package)
        plain = self._entries(package) if inner == "." else [inner]
        found = self._in_package(package, exported(manifest, inner) if "exports" in manifest else plain)
        return found if found.file else found._replace(file=self._file(join(parent(package), f"src/{inner}")))

    def _in_package(self, manifest: str, targets: list[str]) -> _Resolution:
        """Resolve the targets that a package.json offers.

        A target in a build's output is traced back to `src`. That is a guess, and so is a choice among files.
        """
        stems = [join(parent(manifest), target) for target in targets]
        files = list(dict.fromkeys(filter(None, map(self._file, stems))))
        if files:
            return _Resolution(files[0], files if len(files) == 1 else ())
        built = (match[1] for target in targets if (match := re.match(_OUTPUT, target)))
        guess = self._first_file(join(parent(manifest), start + name) for name in built for start in ("src/", ""))
        names_source = all(stem.endswith(_TYPED) and ".d." not in stem for stem in stems)
        return _Resolution(guess, stems if names_source and not guess else ())

    def _entries(self, manifest: str) -> list[str]:
        fields = map(self._manifests.read(manifest).get, ("source", "module", "main", "types"))
        return [field for field in fields if isinstance(field, str)] or ["index"]

    def _first_file(self, stems: Iterable[str]) -> str | None:
        return next(filter(None, map(self._file, stems)), None)

    def _file(self, stem: str) -> str | None:
        return self._with_suffix(stem) or self._index(stem)

    def _with_suffix(self, stem: str) -> str | None:
        bare, _, suffix = stem.rpartition(".")
        sources = [bare + source for source in _COMPILED_FROM.get(suffix, ())]
        fallbacks = [f"{bare}.d{source}" for source in _COMPILED_FROM.get(suffix, ())]
        if suffix == "js":
            fallbacks.append(f"{bare}.jsx")
        forms = (*sources, stem, *fallbacks, *(stem + suffix for suffix in _SUFFIXES))
        return next((form for form in forms if form in self.tree.ids), None)

    def _index(self, folder: str) -> str | None:
        manifest = join(folder, "package.json")
        entries = self._entries(manifest) if manifest in self.tree else []
        stems = [join(folder, entry + form) for entry in entries for form in ("", "/index")]
        return next(filter(None, map(self._with_suffix, [*stems, join(folder, "index")])), None)
