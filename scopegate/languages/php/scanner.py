r"""Scan PHP.

A statement is the full name of a class (`App\Cart`) or of a function (`App\total()`). After `~`, a class is only
mentioned, so that the file may run without it: an unused `use`, an attribute and a `catch` load nothing, and a bare
name may be a constant's.
"""

import re
from collections.abc import Iterator

from scopegate.languages.imports import Scan
from scopegate.languages.lexing import NAME, blanked, nested, text

MENTION, CALL, MAKES_CLASSES = "~", "()", "*"

_NOISE = b"|".join(
    [
        rb"\?>(?s:.*?)(?:<\?(?:php|=|\s)|\Z)",  # the page around the code
        rb"(?://|#(?!\[))(?:[^\n?]+|\?(?!>))*|/\*(?s:.*?)(?:\*/|\Z)",
        rb"""<<<[ \t]*['"]?(?P<label>\w{1,80})['"]?\r?(?=\n)(?s:.*?)(?:\n[ \t]*(?P=label)\b|\Z)""",
        rb"""'(?s:[^'\\]+|\\.)*'?|"(?s:[^"\\]+|\\.)*"?""",
    ]
)
_QUALIFIED = rb"\\?%s(?:\\%s){0,20}" % (NAME, NAME)
_TOKEN = (
    rb"(?<![\w$\\\x80-\xff])(?<!->)(?<!::)(?:"
    rb"namespace(?=[\s{])\s*(?P<namespace>[\w\\\x80-\xff]{0,200})\s*(?P<opener>[{;])"
    rb"|use\s+(?P<imported>[\w\\\x80-\xff][\w\\\x80-\xff\s,]{0,2000}(?:(?<=\\)\{[\w\\\x80-\xff\s,]{0,4000}\})?);"
    rb"|(?:class|interface|trait|enum)\s+(?!extends\b|implements\b)(?P<class>%s)"
    rb"|function\s+&?(?P<function>%s)"
    rb"|(?:const|case)\s+%s\s*[=;]"
    rb"|(?P<before>(?:new|extends|implements)\s+|(?P<lax>\#\[\s*|catch\s*\(\s*))?"
    rb"(?P<name>%s)(?=(?P<after>\(|::| (?:&|\.\.\.)?\$)|)"
    rb")"
) % (NAME, NAME, NAME, _QUALIFIED)
_MAKERS = (b"class_alias(", b"spl_autoload_register(")


class _Names:
    """The namespace and the imports in force at a place in a file."""

    def __init__(self, namespace: str = "", depth: int = 0) -> None:
        self.namespace, self.depth = namespace, depth
        self.imported: dict[str, str] = {}

    def own(self, name: str) -> str:
        return f"{self.namespace}\\{name}".lstrip("\\")

    def full(self, name: str) -> str:
        first, separator, rest = name.partition("\\")
        if not first:
            return rest
        if first == "namespace":
            return self.own(rest)
        imported = self.imported.get(first.lower())
        return imported + separator + rest if imported else self.own(name)


def scan(source: bytes) -> Scan:
    """`declares` holds the full names of the file's classes and functions, and `*` if it makes classes as it runs."""
    code = blanked(b"?>" + source, _NOISE)
    names, lines, needed = _Names(), dict[str, int](), set[str]()
    declares = [MAKES_CLASSES] if any(maker in code for maker in _MAKERS) else []
    class_depth = None  # of the class that is being read, whose functions are methods
    for line, depth, match in nested(code, _TOKEN):
        if match["opener"]:
            names = _Names(text(match["namespace"]), depth + 1 if match["opener"] == b"{" else depth)
        elif match["imported"] and depth <= names.depth:
            for alias, name in _imports(text(match["imported"])):
                names.imported[alias.lower()] = name
                lines.setdefault(name, line)
        elif match["imported"]:  # traits
            for name in map(names.full, text(match["imported"]).replace(",", " ").split()):
                lines.setdefault(name, line)
                needed.add(name)
        elif match["class"]:
            declares.append(names.own(text(match["class"])))
            class_depth = depth
        elif match["function"]:
            if class_depth is None or depth <= class_depth:
                declares.append(names.own(text(match["function"]) + CALL))
                class_depth = None
        elif match["name"] == b"class":  # one with no name
            class_depth = depth if class_depth is None else class_depth
        elif match["name"]:
            name = text(match["name"])
            if match["after"] == b"(" and not match["before"]:
                lines.setdefault(names.full(name + CALL), line)
            elif "\\" in name or not name[0].islower() or name.lower() in names.imported:
                lines.setdefault(names.full(name), line)
                is_lax = match["lax"] or code.endswith((b"|", b"| "), 0, match.start())  # one of several types
                if (match["after"] or match["before"]) and not is_lax:
                    needed.add(names.full(name))
    statements = [name if name in needed or name.endswith(CALL) else MENTION + name for name in lines]
    return Scan(statements, list(lines.values()), list(dict.fromkeys(declares)))


def _imports(clause: str) -> Iterator[tuple[str, str]]:
    """Each name that a `use` binds, with the full name that it stands for. Constants are left out."""
    prefix, _, items = clause.removesuffix("}").rpartition("{")
    leading = re.match(r"(function|const)\s", clause)
    prefix = "".join(prefix.split()[-1:])[:200]
    for item in items.split(","):
        words = item.split()
        form = words.pop(0) if words[:1] in (["function"], ["const"]) else leading and leading[1]
        if words and form != "const":
            ending = CALL if form else ""
            yield words[-1].rpartition("\\")[2] + ending, (prefix + words[0]).lstrip("\\") + ending
