"""Settings that are written as a program. Nothing is run, so only literal values are seen."""

import re
from typing import Any, cast

from tree_sitter import Node

from scopegate.code.parsed import ParsedFile
from scopegate.languages import language_of

_SCALARS = frozenset(
    {"string", "template_string", "number", "true", "false", "regex", "property_identifier", "unary_expression"}
)
_BLOCK_TOKEN = (
    r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
    r"""|(?P<string>\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)"""
    r"|(?P<word>[\w.]+)|(?P<mark>[{}()\[\];\n])"
)
_ASSIGNING_CALL = r"\.(?:set|add|addAll)$"


def javascript(name: str, text: str) -> tuple[Any, bool]:
    """Return the literals of a file such as jest.config.js, and whether part of it could not be parsed."""
    if name.endswith(".json5"):
        name, text = f"{name}.js", f"({text}\n)"
    file = ParsedFile(language_of(name), text)
    return _Literals().of(cast(Node, file.syntax.root)), file.has_errors


class _Literals:
    """Reads the objects of a syntax tree. A constant is followed where an object or array names it."""

    def __init__(self) -> None:
        self._constants: dict[str, Any] = {}

    def of(self, node: Node) -> Any:
        if node.type in _SCALARS:
            return _source(node).strip("'\"`")
        if node.type == "import_statement":
            return None
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type == "object":
            return dict(
                self._entry(child) for child in children if child.type in ("pair", "shorthand_property_identifier")
            )
        if node.type in ("array", "spread_element"):
            return [self._value(child) for child in children]
        values = [value for child in children if child.type != "property_identifier" and (value := self.of(child))]
        found = values[0] if len(values) == 1 else values
        if node.type == "variable_declarator":
            self._constants[_source(children[0])] = found
        return found

    def _entry(self, node: Node) -> tuple[str, Any]:
        if node.type == "pair":
            return _source(node.named_children[0]).strip("'\""), self._value(node.named_children[-1])
        return _source(node), self._constants.get(_source(node))

    def _value(self, node: Node) -> Any:
        return self._constants.get(_source(node)) if node.type == "identifier" else self.of(node)


def _source(node: Node) -> str:
    return (node.text or b"").decode()


def blocks(text: str) -> dict[str, list[Any]]:
    """Read the nested blocks of a Gradle build or a Jenkinsfile.

    A statement's first word is its key, and its other words and strings are its values. A block's words and strings
    together are its key, as in `tasks.named.test`.
    """
    open_blocks: list[dict[str, list[Any]]] = [{}]
    statement: list[str] = []
    brackets = 0
    for token in re.finditer(_BLOCK_TOKEN, f"{text}\n"):
        mark = token["mark"]
        if token["string"] or token["word"]:
            statement.append(token["word"] or token["string"].strip(token["string"][0]))
        elif mark in ("(", "["):
            brackets += 1
        elif mark in (")", "]"):
            brackets = max(brackets - 1, 0)
        elif mark == "{":
            block: dict[str, list[Any]] = {}
            open_blocks[-1].setdefault(".".join(statement), []).append(block)
            open_blocks.append(block)
            statement, brackets = [], 0
        elif mark == "}" or (mark and not brackets):
            if statement:
                open_blocks[-1].setdefault(re.sub(_ASSIGNING_CALL, "", statement[0]), []).extend(
                    statement[1:] or statement
                )
            if mark == "}" and len(open_blocks) > 1:
                open_blocks.pop()
            statement = []
    return open_blocks[0]


def outline(text: str) -> dict[str, list[Any]]:
    """Read NEON, PHPStan's format, by its indentation. It looks like YAML, but has tabs and unquoted `%names%`."""
    root: dict[str, list[Any]] = {}
    open_keys: list[tuple[int, list[Any]]] = [(-1, [root])]
    for line in text.expandtabs().split("\n"):
        content = re.sub(r"(?<!\S)#.*", "", line).strip().removeprefix("-").strip()
        if not content:
            continue
        indent = len(line) - len(line.lstrip(" -"))
        while open_keys[-1][0] >= indent:
            open_keys.pop()
        values = open_keys[-1][1]
        if entry := re.fullmatch(r"(\w+)!?:(?:\s(.*))?", content):
            nested = values[0].setdefault(entry[1], [{}])
            open_keys.append((indent, nested))
            values, content = nested, entry[2] or ""
        if content:
            values.append(re.sub(r"[\[\]'\"]", "", content).strip())
    return root
