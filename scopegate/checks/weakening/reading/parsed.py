"""The layout of a file, from its syntax tree. The node types are those of the Python, JS, TS, Go and Rust grammars."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from scopegate.checks.weakening.reading.layout import Guard, Span

if TYPE_CHECKING:
    from tree_sitter import Node

_DEEPEST_NODE = 200
_PROSE = ("comment", "_content", "_fragment", "regex_pattern", "jsx_text", "escape_sequence")
_CALLS = ("call", "call_expression", "macro_invocation", "_statement", "decorator", "attribute_item")
_CHAINS = (*_CALLS[:2], "member_expression", "selector_expression", "field_expression", "attribute")
_DEFINITIONS = ("_definition", "_declaration", "function_item", "mod_item", "call_expression")
_GUARD_TYPES = {
    Guard.CONDITION: "if_statement if_expression match_arm case_clause switch_case expression_case communication_case "
    "except_clause catch_clause let_declaration",
    Guard.FUNCTION: "function_definition function_declaration function_expression function_item arrow_function "
    "method_declaration method_definition func_literal closure_expression",
}
_GUARDS = {name: guard for guard, names in _GUARD_TYPES.items() for name in names.split()}


class Parsed:
    def __init__(self, root: "Node") -> None:
        self._root = root

    def is_code(self, at: int) -> bool:
        leaf = self._leaf(at)
        # A comment can itself be a mark, as Go's build constraints are.
        return not leaf.type.endswith(_PROSE) or (leaf.type == "comment" and leaf.start_byte == at)

    def statement(self, at: int) -> Span:
        return _span(self._chain(at, _CALLS))

    def block(self, at: int) -> Span:
        node = self._chain(at, _DEFINITIONS)
        if node.parent and node.parent.type == "decorated_definition":
            return _span(node.parent)
        start, before = node.start_byte, node.prev_sibling if node.type.endswith("_item") else None
        while before and before.type in ("attribute_item", "line_comment"):
            start, before = before.start_byte if before.type == "attribute_item" else start, before.prev_sibling
        return Span(start, node.end_byte)

    def items(self, at: int) -> list[Span]:
        table = self._leaf(at).parent
        return [_span(item) for item in table.named_children if item.type != "comment"] if table else []

    def guards(self, at: int, since: int) -> list[tuple[Guard, Span]]:
        found = []
        for node in self._upwards(at):
            if node.start_byte < since:
                break
            if node.type in _GUARDS:
                found.append((_GUARDS[node.type], _span(node)))
            elif node.type == "try_statement" and (body := node.child_by_field_name("body")) and at < body.end_byte:
                found.append((Guard.TRY, Span(body.end_byte, node.end_byte)))
            elif node.type == "with_statement" and (body := node.child_by_field_name("body")):
                found.append((Guard.TRY, Span(node.start_byte, body.start_byte)))
        return found

    def _leaf(self, at: int) -> "Node":
        return next(self._upwards(at))

    def _upwards(self, at: int) -> Iterator["Node"]:
        """One bounded descent: a node finds its parent only by starting again from the root."""
        cursor, nodes = self._root.walk(), [self._root]
        while len(nodes) < _DEEPEST_NODE and cursor.goto_first_child_for_byte(at) is not None:
            if not (node := cursor.node) or node.start_byte > at:
                break
            nodes.append(node)
        return reversed(nodes)

    def _chain(self, at: int, types: tuple[str, ...]) -> "Node":
        """The nearest node of these types, with the calls that are chained to it."""
        nodes = self._upwards(at)
        found = next((node for node in islice(nodes, 5) if node.type.endswith(types)), None)
        if not found:
            return self._leaf(at)
        for node in nodes:
            if node.type not in _CHAINS or node.start_byte != found.start_byte:
                break
            found = node
        return found


def _span(node: "Node") -> Span:
    return Span(node.start_byte, node.end_byte)
