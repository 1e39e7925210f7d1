"""C and C++. Only the build knows the include paths, so a header is found by how its path ends."""

import re
from collections import defaultdict
from functools import cached_property

from scopegate.languages.imports import ImportResolver, Link, Scan, Tree, nearest, numbered
from scopegate.languages.lexing import CHARACTER, COMMENT, STRING, text
from scopegate.model.paths import join, name_of, parent

_RAW_STRING = rb'R"(?P<fence>[^\s()\\"]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)'
_INCLUDE = rb'\n[ \t]*#[ \t]*(?:include|import)[ \t]*(?P<header>"[^"\n]{1,500}|<[^>\n]{1,500})"?'
_TOKEN = b"|".join([_INCLUDE, COMMENT, _RAW_STRING, STRING, CHARACTER])

_PUBLIC_FOLDER = r"(?i)(?:^|/)(?:includes?|inc|public)/$"
_BORROWED_FOLDER = r"(?i)(?:^|/)(?:third.?party|3rd.?party|vendor|deps|extern(?:als?)?|contrib|bundled)/"
_BUILD_FILE = (
    r"(?i)(?:^|/)(?:CMakeLists\.txt|(?:GNU)?Makefile[^/]*|meson\.build|BUILD[^/]*|configure[^/]*)$|\.(?:cmake|mk|bzl)$"
)
_SYSTEM_HEADER = (
    r"(?:sys|linux|arpa|net|netinet)/|(?:assert|ctype|dirent|endian|errno|fcntl|features|float|getopt|glob|inttypes|io"
    r"|limits|locale|malloc|math|memory|poll|process|pthread|regex|sched|semaphore|signal|std[a-z]+|strings?|syslog"
    r"|threads|time|unistd|wchar|windows)\.h$|[^./]+$"
)


class Resolver(ImportResolver):
    @staticmethod
    def scan(source: bytes) -> Scan:
        """A statement is a header's name after its opening `"` or `<`."""
        source = b"\n" + source
        found = [(line, match) for line, match in numbered(source, re.finditer(_TOKEN, source)) if match["header"]]
        return Scan([text(match["header"]) for _, match in found], [line - 1 for line, _ in found])

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        is_quoted, header = statement[0] == '"', statement[1:].replace("\\", "/")
        if is_quoted and (beside := join(parent(path), header)) in self.tree:
            return (Link(beside),)
        if not is_quoted and re.match(_SYSTEM_HEADER, header):
            return ()
        ending = join("", header).replace("../", "")
        files = [file for file in self._by_name.get(name_of(ending), ()) if f"/{file}".endswith(f"/{ending}")]
        usual = [file for file in files if _is_usual_root(file.removesuffix(ending), path) and file != path]
        return tuple(map(Link, nearest(path, usual or (files if is_quoted or "/" in ending else []))[:1]))

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Not if the header could now be installed, be generated, or lie on another include path."""
        name = name_of(gone)
        if statement[0] != '"' or re.search(_BORROWED_FOLDER, gone) or re.match(_SYSTEM_HEADER, name):
            return False
        stem = name.partition(".")[0]
        kin = (other for other in self._by_name if other.partition(".")[0] == stem)
        if any(not other.endswith((".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".md")) for other in kin):
            return False
        if any(not id and before.ids.get(link) != "" for link, id in self.tree.ids.items()):  # a new submodule or link
            return False
        builds = [file for file in self.tree.paths if re.search(_BUILD_FILE, file)]
        edited = self.tree.texts([file for file in builds if before.ids.get(file) != self.tree.ids[file]])
        return not any(name in script for script in edited.values())

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in self.tree.paths:
            files[name_of(path)].append(path)
        return files


def _is_usual_root(root: str, importer: str) -> bool:
    return importer.startswith(root) or bool(re.search(_PUBLIC_FOLDER, root))
