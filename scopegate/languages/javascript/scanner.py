"""JavaScript's imports and exports, found without a parser."""

import re
from functools import cache
from typing import NamedTuple

from scopegate.languages.imports import Scan

# Every closer is optional, so that nothing is ever read twice.
COMMENT = r"//.*|/\*[^*]*(?:\*+(?!/)[^*]*)*(?:\*/)?"
_QUOTED = r"""'[^'\\\n]*(?:\\\r?[\s\S][^'\\\n]*)*'?|"[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"?"""
_TEMPLATE = r"`[^`\\$]*(?:(?:\\[\s\S]|\$\{(?:[^`{}]+|\{(?:[^`{}]+|INNER)*\}?|INNER)*\}?|\$)[^`\\$]*)*`?"
_NESTED = _TEMPLATE.replace("INNER", r"`[^`\\]*(?:\\[\s\S][^`\\]*)*`?")
_REGEX = (
    r"/(?:(?<=[=(,:!&|?\[]/)|(?<=[=(,:&|?\s] /)|(?<=\t/)|(?<==> /)|(?<=return /))(?!>)"
    r"(?:[^/\\\n\[]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*/?"
)
TOKENS = f"{COMMENT}|{_QUOTED}|{_TEMPLATE.replace('INNER', _NESTED)}|{_REGEX}"

_NAME = r"[\w$\x80-\xff]+"
_GAP = rf"(?:\s+|{COMMENT})*"
_LIST = rf"\{{(?:[^{{}}/]+|{COMMENT})*\}}?\s*|\*\s*(?:as\s+{_NAME}\s*)?"
_SOURCE = r"""(?:["'`](?P<{}>[^"'`\n]*)["'`])?"""
_KEYWORDS = (
    "declare|default|abstract|async|const|let|var|function|class|interface|type|enum|namespace|module|import|opaque"
)
# Each keyword is entered at its rarest letter, which makes the search three times faster.
_STATEMENTS = (
    rf"mport\b(?<=\bimport)(?<![.$]import)\s*(?P<clause>\({_GAP}(?!`[^`\n]{{0,200}}\$)"
    rf"|(?:type\s+)?(?:{_NAME}\s*(?:,\s*)?)?(?:{_LIST})?(?:from\s*)?){_SOURCE.format('imported')}",
    rf"xport\b(?<=\bexport)(?<![.$]export){_GAP}(?:(?:type\s*)?(?P<list>{_LIST})(?:from\s*{_SOURCE.format('forwarded')})?"
    rf"|(?P<keywords>(?:(?:{_KEYWORDS})(?![\w$])[\s*]*)+)(?P<name>{_NAME})?)?",
    r"""quire(?<=\brequire)(?<![.$]require)\s*\(\s*["'](?P<required>[^"'\n]*)["']\s*\)""",
)


class ModuleRequest(NamedTuple):
    """One statement that asks for a module.

    `kind` is "import", "export" or "call". `names` pairs each name with what it is called here; `*` is all.
    """

    kind: str
    source: str
    names: list[tuple[str, str]]


@cache
def _tokens() -> re.Pattern[bytes]:
    return re.compile("|".join([*_STATEMENTS, TOKENS]).encode())


def scan(source: bytes) -> Scan:
    """Find a file's imports. `declares` holds its own exports: "name", or "name local" where the two may differ."""
    last = max(source.rfind(b"port"), source.rfind(b"quire"))
    statements, lines, declares, line, position = [], [], [], 1, 0
    for match in _tokens().finditer(source):
        if match.start() > last:
            break
        if not match.lastindex:
            continue
        if statement := _statement(match):
            line += source.count(b"\n", position, match.start())
            position = match.start()
            statements.append(statement.decode(errors="replace"))
            lines.append(line)
        elif keywords := match["keywords"]:
            name = match["name"] or keywords.replace(b"*", b" ").split()[-1]  # as in `export const type`
            declares.append("default" if b"default" in keywords else name.decode(errors="replace"))
        elif match["list"]:
            declares += [
                f"{alias} {name}" for name, alias in _names_and_aliases(match["list"].decode(errors="replace"))
            ]
    return Scan(statements, lines, declares)


def parse(statement: str) -> ModuleRequest:
    kind, source, clause = statement.split("\n", 2)
    return ModuleRequest(kind, source, _names_and_aliases(clause))


def _statement(match: re.Match[bytes]) -> bytes | None:
    """Spell a match as `parse` reads it: its kind, source and clause, on a line each. None if it imports nothing."""
    if source := match["imported"]:
        clause = match["clause"].rstrip()
        if clause.startswith(b"("):
            is_computed = match.string[match.end() : match.end() + 9].lstrip()[:1] == b"+"
            return None if is_computed else b"call\n%s\n" % source
        if clause and not clause.endswith(b"from"):
            return None
        return b"import\n%s\n%s" % (source, clause.removesuffix(b"from"))
    if source := match["forwarded"]:
        return b"export\n%s\n%s" % (source, match["list"])
    if source := match["required"]:
        return b"call\n%s\n" % source
    return None


def _names_and_aliases(clause: str) -> list[tuple[str, str]]:
    outside, _, inside = (re.sub(COMMENT, " ", clause) if "/" in clause else clause).partition("{")
    pairs = []
    for part in outside.split(","):
        if words := part.replace("*", " * ").split():
            if "*" in words:
                pairs.append(("*", words[-1]))
            elif words != ["type"]:
                pairs.append(("default", words[-1]))
    for part in inside.replace("}", "").replace('"', "").replace("'", "").split(","):
        if words := part.split():
            pairs.append((words[-3] if len(words) > 2 else words[-1], words[-1]))
    return pairs
