"""What a Python module defines."""

import re
from collections.abc import Iterator, Sequence

from scopegate.languages.imports import Definition, Outline
from scopegate.languages.layout import ANY_INDENT, Statement, depth, header, masked, squeezed, statements
from scopegate.languages.python.scanner import STRING, parse

_TOKENS = f"#.*|{STRING}"
_DEFINITION = r"(?:async\s+)?(?:def|class)\s+(\w+)"
_BLOCKS = ("if", "elif", "else", "try", "except", "finally", "with", "for", "while", "match", "case")
_GUARD = r"(?:try|except|if|elif|else|case)\b|(?:async\s+)?with\b[\s\S]*(?:suppress|[rR]aises|import)"
_IMPLICIT = ("__doc__", "__file__", "__name__", "__package__", "__path__", "__spec__", "__dict__")
_MAKES_MODULES = ("modules[", "modules.update(", "modules.setdefault(", "__path__", "meta_path", "(globals()")
_MAKES_NAMES = ("globals()", "locals()[", "locals().up", "vars()[", "vars().up", " exec(", "\nexec(", "global_enum")


class _Definition(Definition):
    def plain(self) -> str:
        lines = ((indent, squeezed(code)) for _, indent, code in statements(self.code, ANY_INDENT))
        return "\n".join(" " * indent + code for indent, code in lines if not re.fullmatch(r'r?"[^"]*"', code))

    def signatures(self) -> set[tuple[str, str]]:
        found, is_class, member_indent = set(), False, 0
        for _, indent, code in statements(self.code, ANY_INDENT):
            named, member_indent = re.match(_DEFINITION, code), member_indent or indent
            if named and not indent:
                found.add(("", header(code, ":")))
                is_class = code.startswith("class")
            elif named and is_class and indent == member_indent and not re.match(r"_(?!_)", named[1]):
                found.add((named[1], header(code, ":")))
        return found


def outline(text: str) -> Outline:
    code = masked(text, _TOKENS)
    parts: dict[str, list[Statement]] = {}
    names, decorators = set(_IMPLICIT), []
    for statement in _top_level(code):
        if statement.code[0] == "@":
            decorators.append(statement)
            continue
        defined, bound = _bound_by(statement.code)
        names.update(bound)
        for name in defined[:100]:  # overloads and branches add up
            parts.setdefault(name, []).extend([*decorators, statement])
        decorators = []
    for declared in re.findall(r"global ([\w, ]+)", code):
        names.update(re.findall(r"\w+", declared))
    definitions = {name: _Definition(own[0].line, "".join(part.code for part in own)) for name, own in parts.items()}
    is_dynamic = "__getattr__" in names or any(sign in code for sign in (*_MAKES_NAMES, *_MAKES_MODULES[:3]))
    return Outline(definitions, names, is_dynamic or depth(code) != 0)


def makes_modules(text: str) -> bool:
    return _says(text, _MAKES_MODULES)


def is_guarded(text: str, line: int) -> bool:
    """Whether a condition or a handler encloses the line, or the file arranges its own imports."""
    enclosing: list[Statement] = []
    for statement in statements(masked("\n".join(text.split("\n", line)[:line]), _TOKENS), ANY_INDENT):
        while enclosing and enclosing[-1].indent >= statement.indent:
            enclosing.pop()
        enclosing.append(statement)
    arranges = _says(text, (*_MAKES_MODULES[:3], "(sys.modules", "meta_path"))
    return arranges or any(re.match(_GUARD, outer.code) for outer in enclosing)


def _says(text: str, signs: Sequence[str]) -> bool:
    """Whether any of the signs stands outside comments and strings."""
    present = [sign for sign in signs if sign in text]
    return any(map(masked(text, _TOKENS).__contains__, present)) if present else False


def _top_level(code: str) -> Iterator[Statement]:
    """Statements that run in the module's own scope. A function or class comes with its body."""
    for outer in statements(code):
        if not (outer.indent or outer.code.startswith(_BLOCKS)):
            yield outer
            continue
        inner = list(statements(outer.code, ANY_INDENT))
        first = 0
        while first < len(inner):
            line, indent, own = inner[first]
            end, has_body = first + 1, re.match(_DEFINITION, own)
            while has_body and end < len(inner) and inner[end].indent > indent:
                end += 1
            body = "".join(" " * (part.indent - indent) + part.code for part in inner[first:end])
            yield Statement(outer.line + line - 1, indent, body)
            first = end


def _bound_by(statement: str) -> tuple[list[str], list[str]]:
    """The names that a statement defines, and all that it may bind. If in doubt, that is every word in it."""
    if found := re.match(_DEFINITION, statement):
        return [found[1]], [found[1]]
    is_simple = ";" not in statement and ":=" not in statement
    statement = re.sub(r"^lazy\s+(?=from\b|import\b)", "", statement) if statement[:4] == "lazy" else statement
    if is_simple and re.match(r"(?:from|import)\b", statement):
        return [], [alias.partition(".")[0] for alias in parse(statement.replace(")", " "))[2]]
    found = re.match(r"(?:type +)?(\w+) *(?:[:\[]|\.[\w.]+ *=|\.(?:append|extend|update|add)\(|[-+|]?=)", statement)
    if found and not (found[1] in _BLOCKS and statement.rstrip().endswith(":")):
        chained = re.match(r"(?:\w+ *= *)*", statement)
        targets = re.findall(r"\w+", chained[0] if chained else "") or [found[1]]
        is_plain = is_simple and found[1] not in _BLOCKS and statement.count(" = ") < 2
        return targets, targets if is_plain else _words(statement)
    unpacked = re.match(r"[(\[]?[\w\s,*]*(?:[)\]] *)?=", statement)
    return _words(unpacked[0]) if unpacked and "," in unpacked[0] else [], _words(statement)


def _words(code: str) -> list[str]:
    return re.findall(r"\w+", code)
