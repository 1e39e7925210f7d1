"""Ruby: `require`, `require_relative`, `autoload`, `load`, and the constants that Rails loads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from scopegate.languages.imports import ImportResolver, Link, Tree, nearest
from scopegate.languages.ruby import scanner
from scopegate.languages.ruby.rails import Autoloader
from scopegate.model.paths import ancestors, join, name_of, parent

_EXTENSIONS = (".rb", ".so", ".bundle")


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        if statement.startswith(scanner.CONSTANT):
            constant, *nesting = statement.removeprefix(scanner.CONSTANT).split(" ")
            autoloaded = self._autoloader.file_of(path, constant, nesting)
            return (Link(autoloaded),) if autoloaded else ()
        feature = statement.removesuffix(".rb") + ".rb"
        if statement.startswith(scanner.RELATIVE):
            files = (join(parent(path), form) for form in (feature, statement))
            return tuple(Link(file) for file in files if self.tree.ids.get(file))[:1]
        roots = (join(folder, root) for folder in ancestors(parent(path)) for root in ("lib", "spec", "test"))
        found: Sequence[str] = [file for root in roots if (file := join(root, feature)) in self.tree]
        if not found:
            found = nearest(path, self._in_libraries.get(feature, []))
        if found:
            return (Link(found[0]),)
        return (Link(feature),) if feature in self.tree else ()

    def expected(self, path: str, statement: str) -> Sequence[str]:
        """Where a required file must be. Nothing is sure in a gem with an extension, which is compiled into place."""
        stem = self._certain_stem(path, statement)
        return [stem + extension for extension in _EXTENSIONS] if stem and not self._has_extension else ()

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Whether the file is surely needed, and has not given way to an extension."""
        stem, ending = self._certain_stem(path, statement), name_of(gone).removesuffix("rb")
        rewritten = (file for file in self.tree.paths if file not in before and f"/{ending}" in file)
        return bool(stem) and not any(not file.endswith(".rb") for file in rewritten)

    def _certain_stem(self, path: str, statement: str) -> str | None:
        """A required path without its suffix, if nothing else could supply it. Any gem could, on the load path."""
        if not statement.startswith(scanner.RELATIVE):
            return None
        stem = join(parent(path), statement.removesuffix(".rb"))
        is_generated = self.tree.has_prefix(f"{stem}.")  # from a grammar or template of the same name
        return None if is_generated else stem

    @cached_property
    def _has_extension(self) -> bool:
        return bool(self.tree.named("extconf.rb"))

    @cached_property
    def _autoloader(self) -> Autoloader:
        return Autoloader(self.tree)

    @cached_property
    def _in_libraries(self) -> dict[str, list[str]]:
        """The files of every gem in the tree, by feature."""
        files = defaultdict(list)
        for path in self.tree.resolved_by(__name__):
            above, library, feature = f"/{path}".partition("/lib/")
            if library and not re.search(r"/(?:spec|test|fixtures)\b", above):
                files[feature].append(path)
        return files
