"""Scan Go. A statement is an import path and the names taken from it; the path `.` is the file's own package."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scopegate.languages.imports import Scan, numbered
from scopegate.languages.lexing import CHARACTER, COMMENT, NAME, STRING, text

OWN_PACKAGE = "."

_NOISE = b"|".join([COMMENT, STRING, CHARACTER, rb"`[^`]*`?"])
_HEADER = b"|".join(
    [
        COMMENT,
        rb"package[ \t]+(?P<package>%s)" % NAME,
        rb"import\b",
        rb"(?P<end>func|type|var|const)\b",
        rb"(?:(?P<alias>%s|\.)[ \t]*)?[\"`](?P<path>[^\"`\s]{0,500})[\"`]?" % NAME,
        NAME,
    ]
)
_NAMES = rb"%s(?:, ?%s)*" % (NAME, NAME)
_DECLARATION = rb"\n(?:(?:func|type|var|const)[ \t]+(%s)|(?:type|var|const) ?\(((?:.*\n(?!\)))*.*))" % _NAMES
# A name and what it selects. The first branch passes over names of fields and methods where they are set or declared.
_USE = rb"\) \w+\(|\n\t+\w+(?::| +(?=[\w*\[]))|\.\s*\w+|(%s)(?:\.(%s))?" % (NAME, NAME)
# Variables and parameters, which hide the package's own names.
_LOCAL = rb"[\t ](\w+(?:, \w+){0,3}) :=|\tvar (\w+)|(?:\(|, )([a-z]\w*) [\w*\[]"


def scan(source: bytes) -> Scan:
    """Find a file's imports. `declares` holds the package's name, then each top-level name."""
    package, package_line, imports, body = b"", 1, [], b""
    for line, match in numbered(source, re.finditer(_HEADER, source)):
        if match["end"]:
            body = re.sub(_NOISE, b" ", b"\n" + source[match.start() :]).replace(b"...", b" ")
            break
        if match["package"]:
            package, package_line = match["package"], line
        elif match["path"]:
            imports.append((line, match["path"], match["alias"] or _usual_name(match["path"])))
    declared = set(_declared(body)) - {b"_", b"init", b"main"}
    selected = _selections(body)
    statements = [b" ".join([path, *sorted(selected.pop(name, set()) - {b""})]) for _, path, name in imports]
    lines = [line for line, _, _ in imports]
    if free := selected.keys() - declared - _local_names(body):
        statements.append(b" ".join([OWN_PACKAGE.encode(), *sorted(free)]))
        lines.append(package_line)
    return Scan(list(map(text, statements)), lines, list(map(text, [package, *sorted(declared)])))


def _usual_name(path: bytes) -> bytes:
    """What a package is called by convention: `a/yaml.v3`, `a/go-yaml` and `a/yaml/v3` are all `yaml`."""
    last = re.sub(rb"/v(?:[2-9]|\d\d)$", b"", path).rpartition(b"/")[2]
    return last.partition(b".")[0].removeprefix(b"go-").removesuffix(b"-go").replace(b"-", b"")


def _declared(body: bytes) -> Iterator[bytes]:
    for single, group in re.findall(_DECLARATION, body):
        members = re.findall(rb"\n([ \t]+)(%s)" % _NAMES, group)
        outermost = min((len(indent) for indent, _ in members), default=0)
        for names in [single, *(names for indent, names in members if len(indent) == outermost)]:
            yield from names.replace(b",", b" ").split()


def _selections(body: bytes) -> dict[bytes, set[bytes]]:
    """Each name in use, with the members that are selected from it, as `Println` is from `fmt`."""
    selected = defaultdict(set)
    for name, member in set(re.findall(_USE, body)):
        selected[name].add(member)
    selected.pop(b"", None)
    return selected


def _local_names(body: bytes) -> set[bytes]:
    return set(b" ".join(map(b" ".join, re.findall(_LOCAL, body))).replace(b",", b" ").split())
