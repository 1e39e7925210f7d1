"""Scan C#.

A statement is a directive (`using A.B`, `static A.B.C`, `alias X A.B.C`), a name that may be a type's (`Cart`,
`Shop.Cart.Empty`), or a method that is called on something (`.Total`), which may be an extension.
"""

from collections.abc import Iterator

from scopegate.languages.imports import Scan
from scopegate.languages.lexing import CHARACTER, COMMENT, NAME, NAME_START, STRING, blanked, nested, text

USING, STATIC, ALIAS = "using", "static", "alias"
NAMESPACE, TYPE, GLOBAL = "namespace", "type", "global"

_RAW_STRING = rb'(?P<quotes>"{3,12})(?s:.*?)(?:(?P=quotes)|\Z)'
_NOISE = b"|".join([COMMENT, _RAW_STRING, rb'@\$?"(?:[^"]+|"")*"?', STRING, CHARACTER, rb"#[^\n]*"])
_DOTTED = rb"[\w.\x80-\xff]{1,300}"
_DIRECTIVE = rb"\b(global\s+)?using\s+(static\s+)?(?:(\w+)\s*=\s*)?(%s)\s*(?:;|(?(3)<|;))" % _DOTTED
_NAMESPACE = rb"\bnamespace\s+(?P<namespace>%s)\s*(?P<opener>[{;])" % _DOTTED
_DECLARATION = b"|".join(
    [
        _NAMESPACE,
        rb"\b(?:class|interface|enum|struct|record(?:\s+(?:class|struct))?)\s+(?!where\b)(?P<type>%s)" % NAME,
        rb"\bdelegate\s[^;(){}]{1,200}?\s(?P<delegate>%s)(?:<[\w, ]{1,100}>)?\(" % NAME,
        NAME_START
        + rb"(?P<extension>%s)(?:<[\w, ]{1,100}>)?\(\s*(?:\[[^\]\n]{0,100}\]\s*)?this\s+(?!as |is )\w" % NAME,
    ]
)
_CAPITALIZED = rb"[A-Z\x80-\xff][\w\x80-\xff]*"
_USE = (
    rb"(?P<before>\bnew\s+|[\[,:]\s*)?(?<![\w.\x80-\xff])(?P<name>%s(?:\.%s){0,8})" % (_CAPITALIZED, _CAPITALIZED)
    + rb"(?=(?P<declares>(?:\??|\[\]\??) (?!is |as |or |and |when |switch|with )[A-Za-z_]|>)"
    + rb"|(?P<member>\s*(?:=(?![=>])|\{\s*(?:get|set|init)\b))|(?P<call>\()|)"
)
_CALLED = rb"\.(%s)[(<]" % _CAPITALIZED


def scan(source: bytes) -> Scan:
    """`declares` holds `namespace A.B`, `type A.B Cart`, `type A.B Carts .Total`, and `global` before a directive."""
    code = blanked(source, _NOISE).replace(b"global::", b"").replace(b"@", b"")
    lines: dict[str, int] = {}
    declares = list(_declarations(code))
    for line, _, match in nested(code, _DIRECTIVE):
        is_global, is_static, alias, name = match.groups()
        directive = f"{ALIAS} {text(alias)} {text(name)}" if alias else f"{STATIC if is_static else USING} {text(name)}"
        lines.setdefault(directive, line)
        if is_global:
            declares.append(f"{GLOBAL} {directive}")
    body = blanked(code, _DIRECTIVE + b"|" + _NAMESPACE)
    for line, name in _type_names(body):
        lines.setdefault(text(name), line)
    for line, _, match in nested(body, _CALLED):
        lines.setdefault(f".{text(match[1])}", line)
    return Scan(list(lines), list(lines.values()), list(dict.fromkeys(declares)))


def _declarations(code: bytes) -> Iterator[str]:
    """The namespaces, the types directly in them, and those types' extension methods."""
    scopes = [(0, "")]  # the depth of each open namespace's members, and its full name
    holder = ""
    for _, depth, match in nested(code, _DECLARATION):
        while len(scopes) > 1 and scopes[-1][0] > depth:
            scopes.pop()
        top, namespace = scopes[-1]
        if match["namespace"]:
            name = f"{namespace}.{text(match['namespace'])}".strip(".")[:300]
            scopes.append((depth + 1 if match["opener"] == b"{" else depth, name))
            yield f"{NAMESPACE} {name}"
        elif match["extension"]:
            if holder:
                yield f"{holder} .{text(match['extension'])}"
        elif depth <= top:
            holder = f"{TYPE} {namespace} {text(match['type'] or match['delegate'])[:300]}"
            yield holder


def _type_names(body: bytes) -> Iterator[tuple[int, bytes]]:
    """The capitalized names, each with its line, other than those that are plainly of properties and methods."""
    uses = [(line + match[0].count(b"\n"), match) for line, _, match in nested(body, _USE)]
    members = {match["name"] for _, match in uses if match["member"]}
    for line, match in uses:
        name, before = match["name"], match["before"] or b""
        if match["declares"] or before.startswith(b"new"):
            yield line, name
        elif b"." in name:
            if name.partition(b".")[0] not in members:
                yield line, name
        elif name not in members and (before or not match["call"]):
            yield line, name
