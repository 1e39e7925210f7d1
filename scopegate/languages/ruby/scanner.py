"""Scan Ruby.

A statement is a feature on the load path, `./` and a relative path, or `:`, a constant and the namespaces around it.
"""

import re
from collections.abc import Iterator

from scopegate.languages.imports import Scan
from scopegate.languages.lexing import STRING, text

RELATIVE, CONSTANT = "./", ":"

_REQUIRE = (
    rb"(?P<verb>require_relative|require|load|autoload[ (] ?:\w+,)[ \t]*(?:\([ \t]*)?"
    rb"(?P<expanded>File\.expand_path[ (])?['\"](?P<here>#\{__dir__\}/)?(?P<feature>[^'\"\n#]{1,500})['\"]"
    rb"(?(expanded), ?(?P<base>__dir__|__FILE__))(?![ \t]*[+%.])"
)
_CONSTANT = rb"(?P<constant>(?:::)?[A-Z]\w*(?:::[A-Z]\w*){0,9})"
_NAMESPACE = rb"\n(?P<indent>[ \t]*)(?:(?:class|module) (?:::)?(?P<opens>[A-Z][\w:]*)|end\b)"
# Each constant repeats its namespaces. Passing over longer ones keeps a scan's size in step with its source.
_LONGEST_NESTING = 400
# Telling a string from a regular expression takes a parser. Strings end with their line here, so a mistake does too.
_TOKEN = b"|".join(
    [
        rb"(?<![\w:@$])(?:%s|%s)" % (_REQUIRE, _CONSTANT),
        _NAMESPACE,
        rb"#[^\n]*|\n=begin\b(?s:.*?)(?:\n=end\b|\Z)|\n__END__\r?\n(?s:.*)",
        rb"<<(?:[-~]|(?=['\"A-Z]))['\"`]?(?P<heredoc>[A-Za-z_]\w*)['\"`]?",
        STRING,
        STRING.replace(b'"', b"'"),
    ]
)


def scan(source: bytes) -> Scan:
    """Find what a file requires, and the constants that it names.

    `declares` holds the full name of each class and module. Indentation says which lies in which.
    """
    lines: dict[str, int] = {}
    nesting: dict[str, int] = {}
    source, line, position, declared = b"\n" + source, 0, 0, set()
    for match in _tokens(source):
        line += source.count(b"\n", position, match.start())
        position = match.start()
        if match["indent"] is None:
            if match["constant"]:
                statement = " ".join([CONSTANT + text(match["constant"]), *nesting])
            else:
                statement = _feature(match)
            lines.setdefault(statement, line)
            continue
        nesting = {name: indent for name, indent in nesting.items() if indent < len(match["indent"])}
        name = "::".join([*list(nesting)[-1:], text(match["opens"] or b"")])
        if match["opens"] and sum(map(len, [*nesting, name])) < _LONGEST_NESTING:
            nesting[name] = len(match["indent"])
            declared.add(name)
    return Scan(list(lines), list(lines.values()), sorted(declared))


def _feature(match: re.Match[bytes]) -> str:
    feature = text(match["feature"]).removeprefix("./")
    if match["base"] == b"__FILE__":  # the path starts at the file, as if that were a folder
        return f"{RELATIVE}file/{feature}"
    if match["verb"] == b"require_relative" or match["here"] or match["base"]:
        return RELATIVE + feature
    return feature


def _tokens(source: bytes) -> Iterator[re.Match[bytes]]:
    search, position = re.compile(_TOKEN).search, 0
    while match := search(source, position):
        position = match.end()
        if match["heredoc"]:
            words = re.compile(rb"\n[ \t]*(\w+)(?=\r?\n)").finditer(source, position)
            position = next((word.end() for word in words if word[1] == match["heredoc"]), len(source))
        elif match.lastgroup and (match["verb"] != b"load" or match["feature"].endswith(b".rb")):
            yield match
