"""Scan Ruby. A statement is a feature on the load path, `./` and a path from the file's folder, or `:` and a constant."""

import re
from collections.abc import Iterator

from scopegate.graph.language import Scan
from scopegate.graph.languages.lexing import STRING, text

RELATIVE, CONSTANT = "./", ":"

_REQUIRE = (
    rb"(?P<verb>require_relative|require|load|autoload[ (] ?:\w+,)[ \t]*(?:\([ \t]*)?"
    rb"(?P<expanded>File\.expand_path[ (])?['\"](?P<here>#\{__dir__\}/)?(?P<feature>[^'\"\n#]{1,500})['\"]"
    rb"(?(expanded), ?(?P<base>__dir__|__FILE__))(?![ \t]*[+%.])"
)
_CONSTANT = rb"(?:class|module) [\w:]+|(?P<constant>(?:::)?[A-Z]\w*(?:::[A-Z]\w*){0,9})"
# Telling a string from a regular expression takes a parser. Strings end with their line here, so a mistake does too.
_TOKEN = b"|".join(
    [
        rb"(?<![\w:@$])(?:%s|%s)" % (_REQUIRE, _CONSTANT),
        rb"#[^\n]*|\n=begin\b(?s:.*?)(?:\n=end\b|\Z)|\n__END__\r?\n(?s:.*)",
        rb"<<(?:[-~]|(?=['\"A-Z]))['\"`]?(?P<heredoc>[A-Za-z_]\w*)['\"`]?",
        STRING,
        STRING.replace(b'"', b"'"),
    ]
)


def scan(source: bytes) -> Scan:
    lines: dict[str, int] = {}
    source, line, position = b"\n" + source, 0, 0
    for match in _tokens(source):
        line += source.count(b"\n", position, match.start())
        position = match.start()
        lines.setdefault(CONSTANT + text(match["constant"]) if match["constant"] else _feature(match), line)
    return Scan(list(lines), list(lines.values()))


def _feature(match: re.Match[bytes]) -> str:
    feature = text(match["feature"]).removeprefix("./")
    if match["base"] == b"__FILE__":  # the path starts at the file, as if that were a folder
        return f"{RELATIVE}file/{feature}"
    return RELATIVE + feature if match["verb"] == b"require_relative" or match["here"] or match["base"] else feature


def _tokens(source: bytes) -> Iterator[re.Match[bytes]]:
    search, position = re.compile(_TOKEN).search, 0
    while match := search(source, position):
        position = match.end()
        if match["heredoc"]:
            words = re.compile(rb"\n[ \t]*(\w+)(?=\r?\n)").finditer(source, position)
            position = next((word.end() for word in words if word[1] == match["heredoc"]), len(source))
        elif match["constant"] or (match["verb"] and (match["verb"] != b"load" or match["feature"].endswith(b".rb"))):
            yield match
