"""Java and Kotlin, which import each other. Names are found by what files declare, whatever their folders."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from scopegate.languages.imports import ImportResolver, Link, Tree, edited_since, gains_words, nearest
from scopegate.languages.java import scanner
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of

_BUILD_FILE = r"(?:^|/)(?:pom\.xml|BUILD(?:\.bazel)?|build\.(?:xml|sbt))$|\.(?:gradle(?:\.kts)?|versions\.toml)$"
_OTHER_SOURCES = (".scala", ".groovy", ".clj", ".proto", ".aidl", ".avsc", ".thrift", ".g4")


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        if statement.startswith(scanner.SIMPLE_NAMES):
            return self._used_from(path, "".join(self.tree.scan(path).declares[:1]))
        name = statement.removeprefix(scanner.MENTION)
        if name.endswith(".*") and name[:-2] in self._packages:
            return self._used_from(path, name[:-2])
        parts = name.split(".", 50)
        for length in reversed(range(1, len(parts))):  # what follows the top-level name is a member
            package = ".".join(parts[:length])
            if parts[length] in self._packages.get(package, ()):
                return self._links(path, package, [parts[length]])
        return ()

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Whether the class is surely gone: no new dependency, generator or other language could supply it."""
        if not re.fullmatch(r"[\w.]+", statement) or re.search(r"(?:^|/)resources/", path):
            return False
        stem = name_of(gone).partition(".")[0]
        edited = edited_since(before, self.tree)
        if any(file.endswith(_OTHER_SOURCES) or not self.tree.ids[file] for file in edited):
            return False
        if any(f"/{stem}." in file and not file.endswith((".java", ".kt")) for file in edited):
            return False
        builds = [file for file in edited if re.search(_BUILD_FILE, file)]
        return not gains_words(before, self.tree, builds)

    def _used_from(self, path: str, package: str) -> tuple[Link, ...]:
        """What a file uses of a package whose names it need not import one by one."""
        used = "".join(self.tree.scan(path).statements[-1:]).removeprefix(scanner.SIMPLE_NAMES).split()
        return self._links(path, package, [name for name in used if name in self._packages.get(package, ())])

    def _links(self, path: str, package: str, names: Iterable[str]) -> tuple[Link, ...]:
        taken = defaultdict(list)
        for name in names:
            files = self._packages[package][name]
            if "/src/main/" in f"/{path}" or kind_of(path) is Kind.SOURCE:
                files = [file for file in files if "/src/test/" not in f"/{file}"]
            for file in nearest(path, files):
                taken[file].append(name)
        return tuple(Link(file, tuple(names)) for file, names in taken.items())

    @cached_property
    def _packages(self) -> dict[str, dict[str, list[str]]]:
        """The files that declare each name of each package."""
        packages: dict[str, dict[str, list[str]]] = {}
        for path, scan in self.tree.scans(self.tree.resolved_by(__name__)).items():
            package, *names = scan.declares or [""]
            declared_in = packages.setdefault(package, {})
            if path.endswith(".kt"):  # as Java sees its top-level functions
                names.append(name_of(path).removesuffix(".kt") + "Kt")
            if not path.endswith(".kts"):  # nothing imports a script
                for name in names:
                    declared_in.setdefault(name, []).append(path)
        return packages
