"""What a Python module defines, read from its layout. Any version of the language will do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.graph.language import Definition, Outline
from scopegate.graph.languages.python.syntax import STRING, parse

_DEFINITION = r"(?:async\s+)?(?:def|class)\s+(\w+)"
_BLOCK = r"(?:if|elif|else|try|except|finally|with|for|while|match|case)\b"
# Ways to make names or modules at run time.
_DYNAMIC = r"modules\b|globals\(\)|locals\(\)|vars\(\)|exec\(|__path__|meta_path|global_enum|_convert_\("
_GUARD = r"(?:try|except|if|elif|else)\b|(?:async\s+)?with\b.*(?:suppress|[rR]aises|import|patch)"


class _Statement(NamedTuple):
    line: int
    indent: int
    code: str  # strings are replaced by their hashes


def outline(text: str) -> Outline:
    code = _masked(text)
    definitions: dict[str, Definition] = {}
    names: set[str] = set()
    decorators = ""
    for line, _, statement in _top_level(code):
        if statement[0] == "@":
            decorators += statement
            continue
        defined, bound = _bound_by(statement)
        names.update(bound)
        body = _plain(decorators + statement) if defined else ""
        for name in defined:  # overloads and branches add up
            earlier = definitions.get(name, Definition(line, ""))
            definitions[name] = Definition(earlier.line, earlier.code + body, earlier.signature + _signature(statement))
        decorators = ""
    for declared in re.findall(r"global ([\w, ]+)", code):
        names.update(re.findall(r"\w+", declared))
    return Outline(definitions, names, "__getattr__" in names or _depth(code) != 0 or _is_dynamic(code))


def is_guarded(text: str, line: int) -> bool:
    """Whether a condition or a handler encloses the line, or the file arranges its own imports."""
    code = _masked(text)
    enclosing: list[_Statement] = []
    for statement in _statements(code, r"[ \t]*"):
        if statement.line > line:
            break
        while enclosing and enclosing[-1].indent >= statement.indent:
            enclosing.pop()
        enclosing.append(statement)
    arranges = re.search(r"sys\.(?:modules|meta_path)\b|importorskip", code)
    return bool(arranges) or any(re.match(_GUARD, outer.code, re.DOTALL) for outer in enclosing)


def _masked(text: str) -> str:
    """Without comments, and with each string replaced by a token. Lines keep their numbers."""

    def token(match: re.Match[str]) -> str:
        found = match[0]
        return "" if found[0] == "#" else f'"{hash(found.strip(found[0])):x}' + "\\\n" * found.count("\n") + '"'

    return re.sub(f"#.*|{STRING}", token, text)


def _statements(code: str, indent: str) -> Iterator[_Statement]:
    """Cut at each line that has this indentation and does not continue the one before."""
    code = f"\n{code}\n."
    start, position, line, depth = 1, 0, 1, 0
    for match in re.finditer(rf"\n(?<!\\\n)(?={indent}[^\s)\]}}])", code):
        depth += _depth(code[position : match.end()])
        position = match.end()
        if depth <= 0 or position == len(code) - 1:
            piece = code[start:position]
            if statement := piece.lstrip():
                yield _Statement(line, len(piece) - len(statement), statement)
            start, line, depth = position, line + piece.count("\n"), 0


def _top_level(code: str) -> Iterator[_Statement]:
    """Statements that run in the module's own scope. A function or class comes with its body."""
    for outer in _statements(code, ""):
        if not re.match(_BLOCK, outer.code):
            yield outer
            continue
        inner = list(_statements(outer.code, r"[ \t]*"))
        first = 0
        while first < len(inner):
            line, indent, statement = inner[first]
            end = first + 1
            while re.match(_DEFINITION, statement) and end < len(inner) and inner[end].indent > indent:
                end += 1
            yield _Statement(outer.line + line - 1, indent, "".join(part.code for part in inner[first:end]))
            first = end


def _bound_by(statement: str) -> tuple[list[str], list[str]]:
    """The names that a statement defines, and all that it may bind."""
    if found := re.match(_DEFINITION, statement):
        return [found[1]], [found[1]]
    if ";" not in statement and re.match(r"(?:from|import)\b", statement):
        return [], [alias.partition(".")[0] for alias in parse(statement.replace(")", " "))[2]]
    if ";" not in statement and (found := re.match(r"(?:type +)?(\w+)\s*(?:[:\[.]|[-+|]?=)", statement)):
        chained = re.match(r"(?:\w+ *= *)*", statement)
        targets = re.findall(r"\w+", chained[0] if chained else "") or [found[1]]
        if not re.match(_BLOCK, statement) or "=" in found[0]:
            return targets, targets + (re.findall(r"\b(\w+) *:=", statement) if ":=" in statement else [])
    words = re.findall(r"\w+", statement)
    unpacked = re.match(r"[\w\s,*()\[\]]*,[\w\s*()\[\]]*=(?!=)", statement) if "(" not in statement[1:] else None
    return re.findall(r"\w+", unpacked[0]) if unpacked else [], words


def _plain(statement: str) -> str:
    """Without docstrings, layout and trailing commas. Indentation counts only where a line starts a statement."""
    statement = re.sub(r'(?<=:\n)\s*r?"[^"]*"(?= *\n)', "", statement)
    return "".join(statement.replace("\\\n", "").split()).replace(",)", ")").replace(",]", "]").replace(",}", "}")


def _signature(statement: str) -> str:
    """A function's header, or a class's with that of its `__init__`."""
    if not re.match(_DEFINITION, statement):
        return ""
    start = statement.find("def __init__(") if statement.startswith("class") else -1
    return _header(statement) + (_header(statement[start:]) if start > 0 else "")


def _header(statement: str) -> str:
    depth = 0
    for mark in re.finditer(r"[][(){}:]", statement):
        depth += _depth(mark[0])
        if mark[0] == ":" and not depth:
            return _plain(statement[: mark.start()])
    return ""


def _is_dynamic(code: str) -> bool:
    return any(
        found[0] != "modules" or code.endswith("sys.", 0, found.start()) for found in re.finditer(_DYNAMIC, code)
    )


def _depth(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
