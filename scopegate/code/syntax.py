"""What the model of code asks of a parser. `grammar` answers with tree-sitter, and `indentation` without."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from scopegate.code.spans import Span

NOT_MARKS = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or chr(byte) in "_ \t\n")


class Node(Protocol):
    @property
    def start_byte(self) -> int: ...
    @property
    def end_byte(self) -> int: ...
    @property
    def named_children(self) -> Sequence["Node"]: ...


Captures = Mapping[str, Sequence[Node]]


class Tokens(NamedTuple):
    """Code without its layout. `words` are as written; `shape` also shows how they nest, and is for comparing.

    `places` says where each skipped node stood, by its offset: after how many words, and inside how many statements.
    """

    words: list[bytes]
    shape: list[bytes]
    places: Mapping[int, tuple[int, int]] = {}


class Syntax(Protocol):
    @property
    def root(self) -> Node: ...

    @property
    def failure(self) -> str:
        """Why nothing at all could be read, if so. The tree is then empty."""

    @property
    def errors(self) -> Sequence[Span]:
        """What the parser could not read."""

    @property
    def strings(self) -> Sequence[Span]:
        """The outermost strings."""

    def matches(self, query: str, within: Span | None = None) -> Sequence[tuple[int, Captures]]:
        """The matches of one of the language's queries, each after the number of its pattern."""

    def tokens(self, node: Node, skipped: Sequence[Span]) -> Tokens:
        """The tokens of a node, without those in some spans, which come in order of their starts."""

    def chain(self, node: Node) -> Node:
        """An expression with all that is chained to it."""


def span_of(node: Node) -> Span:
    return tuple.__new__(Span, (node.start_byte, node.end_byte))  # twice as fast as the class, and called very often
