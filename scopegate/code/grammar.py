"""Syntax from tree-sitter. A grammar is loaded, and a query compiled, when a file first needs it."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from threading import Lock
from typing import cast

import tree_sitter

from scopegate.code.parsing import ParseFailure, check_errors, check_size, parse
from scopegate.code.spans import Span
from scopegate.code.syntax import Captures, Node, Tokens, span_of
from scopegate.code.tokens import tokens_of
from scopegate.errors import GateError
from scopegate.languages.language import Grammar
from scopegate.languages.queries import query_text
from scopegate.model.change import Hunk

_DEEPEST = 400  # a query slows with every open level. Real code stays under 100
_LOCKS: dict[tuple[Grammar, str], Lock] = {}


class GrammarSyntax:
    """Given the `earlier` syntax of a file and the `hunks` since, it parses only what those touch."""

    def __init__(
        self, grammar: Grammar, source: bytes, earlier: "GrammarSyntax | None" = None, hunks: Sequence[Hunk] = ()
    ) -> None:
        self._grammar, self._source = grammar, source
        self.failure = ""
        parser = tree_sitter.Parser(_language(grammar.wheel, grammar.function))
        try:
            check_size(source)
            code = _only(source, grammar.scripts(source)) if grammar.scripts else source
            self._code = grammar.prepare(code) if grammar.prepare else code
            edited = earlier._edited(self._code, hunks) if earlier else None
            self._tree: tree_sitter.Tree = parse(parser, self._code, edited)
            if edited and self._tree.root_node.has_error:  # how a parser gets past an error depends on what it reuses
                self._tree = parse(parser, self._code)
            check_errors(self._tree)
        except ParseFailure as failure:
            self.failure, self._code, self._tree = str(failure), b"", parser.parse(b"")
        self.root = self._tree.root_node

    @cached_property
    def errors(self) -> list[Span]:
        """Where the grammar found an error, and what is nested too deep for a query to reach."""
        if self.failure:
            return [Span(0, len(self._source))]
        found, suspects = [], [(self.root, 0)]
        while suspects:
            node, depth = suspects.pop()
            is_culprit = node.has_error and (node.is_error or not any(child.has_error for child in node.children))
            if is_culprit or depth >= _DEEPEST:
                found.append(span_of(node))
            else:
                room = _DEEPEST - depth
                suspects += [
                    (each, depth + 1) for each in node.children if each.has_error or each.descendant_count >= room
                ]
        return sorted(found)

    @property
    def strings(self) -> list[Span]:
        found, pending = [], [self.root]
        while pending:
            node = pending.pop()
            if node.type in self._grammar.strings:
                found.append(span_of(node))
            else:
                pending += node.named_children
        return found

    def matches(self, query: str, within: Span | None = None) -> Sequence[tuple[int, Captures]]:
        compiled = compiled_query(self._grammar, query)
        if not compiled:
            return []
        cursor = tree_sitter.QueryCursor(compiled)
        cursor.set_max_start_depth(_DEEPEST)
        if within:
            cursor.set_byte_range(*within)
        return cursor.matches(self.root)

    def tokens(self, node: Node, skipped: Sequence[Span]) -> Tokens:
        return tokens_of(cast(tree_sitter.Node, node), skipped, self._source, self._grammar)

    def chain(self, node: Node) -> Node:
        found = cast(tree_sitter.Node, node)
        while (outer := found.parent) and outer.type in self._grammar.chains and outer.start_byte == found.start_byte:
            found = outer
        return found

    def _edited(self, code: bytes, hunks: Sequence[Hunk]) -> tree_sitter.Tree | None:
        """Mark the hunks in a copy of the tree. None if it has errors, or they do not lead from its code to this."""
        if self.root.has_error or not (self._code.endswith(b"\n") and code.endswith(b"\n")):
            return None
        tree, lines, new_lines = self._tree.copy(), self._code.split(b"\n"), code.split(b"\n")
        kept_from = row = start = 0  # the first is a row of the old code; the others are places in the new
        for hunk in hunks:
            first = hunk.old_start - bool(hunk.removed)
            kept = lines[kept_from:first]
            if new_lines[row : row + len(kept)] != kept:
                return None
            row, start, kept_from = row + len(kept), start + _length(kept), first + len(hunk.removed)
            removed, added = lines[first:kept_from], new_lines[row : row + len(hunk.added)]
            ends = start + _length(removed), start + _length(added)
            tree.edit(start, *ends, (row, 0), (row + len(removed), 0), (row + len(added), 0))
            row, start = row + len(added), ends[1]
        return tree if new_lines[row:] == lines[kept_from:] else None


def _length(lines: Sequence[bytes]) -> int:
    return sum(map(len, lines)) + len(lines)


@cache
def _language(wheel: str, function: str) -> tree_sitter.Language:
    """Load a wheel's compiled module alone. Its package would import importlib.resources, a tenth of a warm check."""
    package = PathFinder.find_spec(wheel)
    spec = package and PathFinder.find_spec(f"{wheel}._binding", package.submodule_search_locations)
    if not spec or not spec.loader:
        raise GateError(f"The grammar {wheel} is not installed. Install scopegate again, with its dependencies.")
    spec.loader.exec_module(binding := module_from_spec(spec))
    return tree_sitter.Language(getattr(binding, function)())


def compiled_query(grammar: Grammar, name: str) -> tree_sitter.Query | None:
    """Compile a query once, whichever thread asks first. None if the language has no such query."""
    with _LOCKS.setdefault((grammar, name), Lock()):
        return _query(grammar, name)


def queries_in_use() -> list[tuple[Grammar, str]]:
    """The queries that this process has asked for."""
    return list(_LOCKS)


@cache
def _query(grammar: Grammar, name: str) -> tree_sitter.Query | None:
    text = query_text(grammar, name)
    return tree_sitter.Query(_language(grammar.wheel, grammar.function), text) if text else None


def _only(source: bytes, scripts: Sequence[tuple[int, int]]) -> bytes:
    """Blank out all but the scripts, so that each stays where it was."""
    code = bytearray(re.sub(rb"[^\n]", b" ", source))
    for start, end in scripts:
        code[start:end] = source[start:end]
    return bytes(code)
