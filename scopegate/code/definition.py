"""One definition of a parsed file. All but its name and place is read when first asked for: most never change."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from scopegate.code.spans import Span, gaps
from scopegate.code.syntax import Captures, Node, Tokens, span_of

if TYPE_CHECKING:
    from scopegate.code.parsed import ParsedFile
    from scopegate.code.references import Reference

MODULE = "(module)"
TYPES = ("class", "interface", "enum", "type")
FUNCTIONS = ("function", "method", "constructor", "macro", "test")
VALUES = ("variable", "field", "member")
KINDS = (*TYPES, *FUNCTIONS, *VALUES, "extension", "namespace", "suite", "module")
_WORD = re.compile(r"\w+")


class Parameter(NamedTuple):
    """`kind` is "required", "optional", "variadic", "keywords" (it takes any keyword) or "marker" (Python's `*`)."""

    name: str
    kind: str
    code: tuple[bytes, ...]


class Signature(NamedTuple):
    """A definition's heading without its name. `rest` is what stands around the parameters, such as a return type."""

    parameters: tuple[bytes, ...]
    rest: tuple[bytes, ...]


class _Place(NamedTuple):
    """Where a definition stands in the body around it.

    Only values and decorated definitions have a `turn`, since they run in order. At the top level, it is the number
    of words before them.
    """

    depth: int
    turn: int | None


class _Body(NamedTuple):
    tokens: tuple[bytes, ...]
    places: dict[str, _Place]

    def is_like(self, other: "_Body") -> bool:
        """Whether the code is the same, and the definitions that both hold keep their places."""
        shared = [name for name in self.places if name in other.places]
        if self.tokens != other.tokens or any(self.places[name].depth != other.places[name].depth for name in shared):
            return False
        ordered = {name for name in shared if None not in (self.places[name].turn, other.places[name].turn)}
        own, others = ([item for item in body.places.items() if item[0] in ordered] for body in (self, other))
        return own == others


class Wrapper:
    """A statement that holds definitions and says something of them all, as `export const a = 1, b = 2` does."""

    def __init__(self, file: "ParsedFile", node: Node) -> None:
        self._file, self._node, self.span = file, node, span_of(node)
        self.members: list[Span] = []

    @cached_property
    def opening(self) -> Tokens:
        return self._file.tokens(self._node, [Span(self.members[0].start, self.span.end), *self._decorators])

    @cached_property
    def remainder(self) -> Tokens:
        return self._file.tokens(self._node, [Span(self.span.start, self.members[0].start), *self.members])

    @property
    def _decorators(self) -> list[Span]:
        return self._file.decorators.within(Span(self.span.start, self.members[0].start))


class Definition:
    """`name` is dotted within the file. `span` takes in the decorators, and `documented` the comments above those.

    The file itself is a definition too, named MODULE, which holds all the others.
    """

    def __init__(
        self, file: "ParsedFile", kind: str, node: Node, captures: Captures, parent: "Definition | None"
    ) -> None:
        self.file, self.kind, self.parent, self.node, self.captures = file, kind, parent, node, captures
        self.children: list[Definition] = []
        self.wrapper: Wrapper | None = None
        self.section: Node | None = None  # such as C++'s `private:`
        self.decorator_nodes: Sequence[Node] = ()
        parts = (node, *captures.get("parameters", ()), *captures.get("body", ()))  # they may follow the node
        self.span = self.documented = Span(node.start_byte, max(part.end_byte for part in parts))
        self.own_name = file.name_in(captures["name"][0]) if parent else MODULE
        self.owner = file.name_in(captures["owner"][0]) if "owner" in captures else ""
        self.name = ".".join([*self._qualifiers(), self.own_name])

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    def line(self) -> int:
        """The line of its name."""
        return self.file.line_at(self.captures["name"][0].start_byte) if self.parent else 1

    @property
    def lines(self) -> range:
        return range(self.file.line_at(self.span.start), self.file.line_at(max(self.span.end - 1, 0)) + 1)

    @property
    def source(self) -> bytes:
        return self.file.source[self.documented.start : self.documented.end]

    @property
    def body(self) -> Span | None:
        nodes = self.captures.get("body")
        return Span(nodes[0].start_byte, nodes[-1].end_byte) if nodes else None

    @property
    def ancestors(self) -> Iterator["Definition"]:
        """The definitions around it, innermost first, without the file."""
        outer = self.parent
        while outer and outer.parent:
            yield outer
            outer = outer.parent

    @property
    def is_member(self) -> bool:
        """Whether it is reached through a type or an object, and not by its own name alone."""
        return bool(self.owner or (self.parent and self.parent.kind not in ("module", "namespace", "suite")))

    @property
    def namesakes(self) -> Sequence["Definition"]:
        """All the definitions of the file that have its name, itself too: overloads, or one for each branch."""
        return self.file.by_name[self.name]

    @property
    def is_named_after_parent(self) -> bool:
        """Whether it takes its name from its type, as a constructor does in many languages."""
        return bool(self.parent and self.own_name == self.parent.own_name)

    @property
    def is_public(self) -> bool:
        return self.file.language.is_public(self)

    @property
    def is_private(self) -> bool:
        """Whether no other file may use it. Many languages have a scope between this and public."""
        is_private = self.file.language.is_private
        return is_private(self) if is_private else not self.is_public

    @property
    def is_implicit(self) -> bool:
        """Whether it runs though no caller names it, as a constructor, an operator or an override does."""
        if self.kind == "constructor" or self.file.language.is_implicit(self):
            return True
        is_registered = self.kind == "method" and self.decorator_nodes and self.is_private  # by its decorator
        return bool(is_registered) and not self.file.users_of(self.own_name)

    @property
    def has_errors(self) -> bool:
        return self.file.has_errors_in(self.span)

    @property
    def decorators(self) -> tuple[str, ...]:
        return tuple(self.file.code_in(span_of(node)) for node in self.decorator_nodes)

    @cached_property
    def modifiers(self) -> frozenset[str]:
        """The tokens before its name."""
        if not self.parent:
            return frozenset()
        words = self.file.tokens(self.node, [Span(self.captures["name"][0].start_byte, self.node.end_byte)]).words
        for node in (*self.decorator_nodes, *([self.section] if self.section else [])):
            words += self.file.tokens(node).words
        if self.wrapper:
            words += self.wrapper.opening.words
        return frozenset(word.decode(errors="replace") for word in words)

    @cached_property
    def signature(self) -> Signature:
        if not self.parent:
            return Signature((), ())
        lists = self.captures.get("parameters", ())
        listed = [Span(lists[0].start_byte, lists[-1].end_byte)] if lists else []
        apart = [*self.captures["name"], *self.captures.get("body", ()), *self.decorator_nodes]
        rest = self.file.tokens(self.node, [*map(span_of, apart), *listed, *self._inner]).words
        if self.wrapper:
            rest = self.wrapper.opening.words + rest
        if self.section:
            rest = self.file.tokens(self.section).words + rest
        if len(lists) > 1:  # the brackets of a list that has no node of its own
            parameters = self.file.tokens(self.node, list(gaps(self.span, listed))).shape
        else:
            parameters = self.file.tokens(lists[0]).shape if lists else []
        return Signature(tuple(parameters), tuple(rest))

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        from scopegate.code.references import parameters_of

        return parameters_of(self)

    @cached_property
    def body_tokens(self) -> tuple[bytes, ...]:
        """Its decorators and its own body, for comparing. The definitions in it speak for themselves."""
        return self._body_without(()).tokens

    def has_signature_of(self, other: "Definition") -> bool:
        """Compare signatures. Walking a tree is slow, so equal text settles it first."""
        is_alike = self._heading == other._heading and self._stands_alone(other) and not (self.section or other.section)
        return is_alike or self.signature == other.signature

    def has_body_of(self, other: "Definition") -> bool:
        """Compare bodies. Equal text settles it, and so do different words, which no formatter changes."""
        if self._own_text == other._own_text and self._members == other._members and self._stands_alone(other):
            return True
        if self.body and other.body and self._own_words != other._own_words:
            return False
        return self._body_without(()).is_like(other._body_without(()))

    def has_statements_of(self, other: "Definition") -> bool:
        """Compare bodies, without their imports."""
        own, others = (each._body_without(list(each.file.bindings.statements)) for each in (self, other))
        return own.is_like(others)

    @cached_property
    def references(self) -> "tuple[Reference, ...]":
        """The names that it uses, in the definitions inside it too."""
        from scopegate.code.references import references_in

        return references_in(self.file, self.span)

    def walk(self) -> Iterator["Definition"]:
        """This definition and all inside it, in order."""
        pending = [self]
        while pending:
            definition = pending.pop()
            yield definition
            pending += reversed(definition.children)

    def _body_without(self, skipped: Sequence[Span]) -> _Body:
        nodes = (*self.decorator_nodes, *self.captures.get("body", ())) if self.parent else (self.node,)
        parts = [self.file.tokens(node, [*self._inner, *skipped]) for node in nodes]
        tokens = [token for part in parts for token in part.shape]
        if self.wrapper:
            tokens += self.wrapper.remainder.shape
        places = {start: place for part in parts for start, place in part.places.items()}
        found: dict[str, _Place] = {}
        for child in self.children:
            words_before, depth = places.get((child.wrapper or child).span.start, (0, 0))
            if self.parent:
                turn = 0 if child.kind in VALUES else None
            else:
                turn = words_before if child.kind in VALUES or child.decorator_nodes else None
            found.setdefault(child.own_name, _Place(depth, turn))
        return _Body(tuple(tokens if self.parent else tokens + self.file.markup), found)

    def _stands_alone(self, other: "Definition") -> bool:
        """Whether neither shares its statement with another definition, so that its span holds all its code."""
        return all(not each.wrapper or len(each.wrapper.members) == 1 for each in (self, other))

    @property
    def _own_words(self) -> list[str]:
        """The words of its body, outside the definitions in it."""
        own = gaps(self.body or self.span, sorted(self._inner))
        return _WORD.findall(" ".join(map(self.file.code_in, own)).lower())

    @property
    def _members(self) -> list[str]:
        return [child.own_name for child in self.children]

    @property
    def _heading(self) -> tuple[bytes, bytes]:
        """The text before its body and after it."""
        source, (start, end) = self.file.source, self.body or (self.span.end, self.span.end)
        return (source[self.span.start : start], source[end : self.span.end]) if self.parent else (b"", b"")

    @property
    def _own_text(self) -> list[bytes]:
        """The text between its children."""
        return [self.file.source[start:end] for start, end in gaps(self.span, [child.span for child in self.children])]

    @property
    def _inner(self) -> list[Span]:
        """The spans of its children, with their wrappers."""
        spans = [child.span for child in self.children]
        return spans + [child.wrapper.span for child in self.children if child.wrapper]

    def _qualifiers(self) -> list[str]:
        """The names before its own. A namespace lends its name to functions and values, but not to types."""
        outer, owners = self.parent, [self.owner] if self.owner else []
        is_type = self.kind in (*TYPES, "extension", "namespace")
        if not outer or not outer.parent or (outer.kind == "namespace" and is_type):
            return owners
        return [outer.name, *owners]
