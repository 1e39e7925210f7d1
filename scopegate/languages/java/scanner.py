"""Scan Java and Kotlin.

A statement is a qualified name that is imported (`a.b.C`, `a.b.*`) or only mentioned (`~a.b.C`). The last one lists,
after `+`, the simple names that the file's own package or a wildcard has to supply.
"""

import re

from scopegate.languages.imports import Scan
from scopegate.languages.lexing import CHARACTER, COMMENT, NAME, STRING, blanked, nested, text

MENTION, SIMPLE_NAMES = "~", "+"

_JAVA_NOISE = b"|".join([COMMENT, rb'"""(?s:\\.|[^\\])*?(?:"""|\\?\Z)', STRING, CHARACTER])
_KOTLIN_STRING = rb'"(?:[^"\\\n$]+|\\.|\$\{[^}\n]*\}?|\$)*"?'
_KOTLIN_NOISE = b"|".join(
    [rb'//[^\n]*|/\*|"""(?s:.*?)(?:"{3,}|\Z)|`(?!\w+`)[^`\n]*`?|(?P<keep>`\w+`)', _KOTLIN_STRING, CHARACTER]
)
_FIRST_SIGN = COMMENT + rb"|\b(?:(?P<java>(?:package|import)\s[\w.* \t]{1,300};)|(?P<kotlin>package|import|fun|val)\s)"

_HEADER = rb"\b(package|import)[ \t]+(?:static[ \t]+)?([\w.\x80-\xff]+\*?)(?:[ \t]+as[ \t]+(\w+))?"
_TYPE = rb"(?<![\w.:])(?:class|interface|enum(?! class)|record|object|typealias)\s+(%s)" % NAME
# A function or property, after any type parameters and receiver.
_CALLABLE = (
    rb"\b(?:fun(?! interface)|val|var)\b(?: ?<[^\n(=]{1,200}?>)? (?:[\w.<>?*, ]{1,200}\.|\([^\n]{1,200}?\)\.)?(%s)"
    % NAME
)
_QUALIFIED = rb"(?<![\w.])[a-z]\w*(?:\.[a-z]\w*)+\.[A-Z]\w*"
_TYPE_USE = rb"(?<![\w.\x80-\xff])[A-Z\x80-\xff][\w\x80-\xff]*"
_CALL = rb"\b([a-z]\w*)(?:[(<]| \{)|::([a-z]\w*)"


def scan(source: bytes) -> Scan:
    """Find a file's imports. `declares` holds the package, then each top-level name that other files can see."""
    is_kotlin = next((sign.lastgroup for sign in re.finditer(_FIRST_SIGN, source) if sign.lastgroup), "") == "kotlin"
    code = blanked(source, _KOTLIN_NOISE if is_kotlin else _JAVA_NOISE).replace(b"`", b"")
    package, package_line, lines, bound = b"", 1, {}, set()
    for line, depth, match in nested(code, _HEADER):
        if depth == 0 and match[1] == b"package":
            package, package_line = match[2], line
        elif depth == 0:
            lines[text(match[2])] = line
            bound.add(match[3] or match[2].rpartition(b".")[2])
    body = re.sub(_HEADER, b"", code)
    for line, _, match in nested(body, _QUALIFIED):
        lines.setdefault(MENTION + text(match[0]), line)
    own, shared = _declarations(body, is_kotlin)
    used = set(re.findall(_TYPE_USE, body))
    if is_kotlin:  # which has functions outside classes
        used.update(map(b"".join, re.findall(_CALL, body)))
    lines[SIMPLE_NAMES + text(b" ".join(sorted(used - own - bound)))] = package_line
    return Scan(list(lines), list(lines.values()), list(map(text, [package, *sorted(shared)])))


def _declarations(body: bytes, is_kotlin: bool) -> tuple[set[bytes], set[bytes]]:
    """Every name that the file declares, and those at its top level that are not private."""
    own, shared = set(), set()
    parentheses = position = 0  # a constructor's properties lie outside the braces of their class
    for _, depth, match in nested(body, _TYPE + b"|" + _CALLABLE if is_kotlin else _TYPE):
        start, name = match.start(), match[match.lastindex or 0]
        parentheses += body.count(b"(", position, start) - body.count(b")", position, start)
        modifiers = body[max(position, start - 60) : start].rpartition(b"\n")[2]
        position = start
        own.add(name)
        if depth == parentheses == 0 and b"private " not in modifiers:
            shared.add(name)
    return own, shared
