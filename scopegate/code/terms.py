"""Code as terms: a small tree of statements and expressions that looks alike in every language."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span
from scopegate.code.syntax import span_of
from scopegate.languages.forms import COMMON_METHODS, COMMON_NODES, COMMON_OPERATORS, Forms
from scopegate.languages.language import QUOTED, Grammar

if TYPE_CHECKING:
    from tree_sitter import Node

_DEEPEST = 40  # within one statement
_CONSTANTS = {"true": "true", "false": "false", "null": "null", "none": "null", "nil": "null", "undefined": "undefined"}
_BRACKETS = frozenset("()[]{},;")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"', "`": "`"}
_OPERATOR_FIELDS = ("operator", "op", "operation")
_TYPE_FIELDS = ("type", "type_arguments", "type_parameters")


class Form(Enum):
    """The kinds of term. A comment gives the parts of each, after any text."""

    NOTHING = auto()
    NAME = auto()
    WORD = auto()  # a name, which calls the function that it may stand for
    STRING = auto()
    NUMBER = auto()
    CONSTANT = auto()
    PATTERN = auto()
    TEMPLATE = auto()  # pieces
    MEMBER = auto()  # "name", owner
    INDEX = auto()  # owner, key
    CALL = auto()  # callee, arguments
    OPERATOR = auto()  # "operator", operands
    LIST = auto()
    SET = auto()
    MAP = auto()
    PAIR = auto()  # key, value; among arguments, a named one
    SPREAD = auto()  # "its mark", value
    COLLECT = auto()  # "its opening bracket", a loop that yields the items
    FUNCTION = auto()  # "name", parameters, body, decorators
    CLASS = auto()  # "name", bases, body, decorators
    TEST = auto()  # the call's callee, and its function or body
    SUITE = auto()
    DECLARE = auto()  # target, value; in the block around it
    BIND = auto()  # the same, in the function around it
    ASSIGN = auto()  # the same, wherever the target was declared
    OUTER = auto()  # names that BIND must not make local
    BLOCK = auto()
    BODY = auto()  # a block whose last statement is its value
    GROUP = auto()  # statements with no scope of their own
    BRANCH = auto()  # statements that run under a condition which is not read
    IF = auto()  # condition, then, else
    FOR = auto()  # target, items, body, else
    WHILE = auto()  # start, condition, step, body
    TRY = auto()  # body, handlers, else, finally
    HANDLER = auto()  # types, target, body
    WITH = auto()  # contexts, body
    AWAIT = auto()
    YIELD = auto()
    CONTINUE = auto()
    BREAK = auto()
    RETURN = auto()
    THROW = auto()


class Term:
    """The parts of a block are read when first asked for: most functions of a file are never needed."""

    __slots__ = ("_parts", "definition", "form", "is_assertion", "is_async", "span", "text")

    def __init__(
        self, form: Form, span: Span, text: str = "", parts: "Sequence[Term] | Callable[[], Sequence[Term]]" = ()
    ) -> None:
        self.form, self.span, self.text, self._parts = form, span, text, parts
        self.is_assertion = self.is_async = False
        self.definition: Definition | None = None

    @property
    def parts(self) -> "Sequence[Term]":
        if callable(self._parts):
            self._parts = self._parts()
        return self._parts

    def walk(self) -> "Iterator[Term]":
        pending = [self]
        while pending:
            yield (term := pending.pop())
            pending += term.parts

    def __repr__(self) -> str:
        return f"({' '.join(filter(None, [self.form.name, self.text, *map(repr, self.parts)]))})"


NOTHING = Term(Form.NOTHING, Span(0, 0))


def terms_of(file: ParsedFile) -> Term:
    """A whole file, with the assertions that its language's `tests` query finds. It must have a grammar."""
    return _TermReader(file, file.tests.assertion_spans).read(cast("Node", file.syntax.root))


def command_of(text: str, span: Span) -> Term:
    """An assertion in a language with no grammar, as a call with its words for arguments."""
    call = re.fullmatch(r"(\w+)\((.*)\)", text, re.DOTALL)
    name, *words = re.findall(rf"(?:{QUOTED}|[^\s,])+", " ".join(call.groups()) if call else text) or [text]
    arguments = [_leaf(word, span) for word in words]
    if len(words) == 3 and words[1] in ("==", "!=", "<", "<=", ">", ">=", "in"):
        arguments = [Term(Form.OPERATOR, span, COMMON_OPERATORS.get(words[1], words[1]), arguments[::2])]
    elif name == "assert" and len(words) > 1:  # a script's `assert "command" "output"`
        name = "assert_equal"
    term = Term(Form.CALL, span, "", [Term(Form.NAME, span, name), *arguments])
    term.is_assertion = True
    return term


@cache
def forms_of(package: str) -> Forms:
    """The forms of a grammar's package, with the common ones, and with one name to each key."""
    own: Forms = import_module(f"{package}.forms").FORMS
    return Forms(
        _by_name(COMMON_NODES, own.nodes),
        {**COMMON_OPERATORS, **own.operators},
        _by_name(own.functions),
        _by_name(COMMON_METHODS, own.methods),
        _by_name(own.properties),
        own.is_complete,
    )


def _by_name(*tables: Mapping[str, str]) -> dict[str, str]:
    return {name: value for table in tables for names, value in table.items() for name in names.split()}


def _leaf(text: str, span: Span, form: Form = Form.NAME) -> Term:
    if text[:1].isdigit() or (text[:1] == "." and text[1:2].isdigit()):
        return Term(Form.NUMBER, span, text)
    if text.lower() in _CONSTANTS:
        return Term(Form.CONSTANT, span, _CONSTANTS[text.lower()])
    if text[:1] == ":":  # a symbol
        return Term(Form.STRING, span, text[1:])
    return Term(form, span, text)


class _TermReader:
    """Reads each node as its language's forms say. A method `_NAME` reads a form that takes more than its parts."""

    def __init__(self, file: ParsedFile, assertions: set[Span], is_snippet: bool = False) -> None:
        grammar = file.language.syntax
        assert isinstance(grammar, Grammar)
        self._file, self._grammar, self._assertions, self._depth = file, grammar, assertions, 0
        self._forms = forms_of(grammar.package)
        self._definitions = {} if is_snippet else {cast("Node", each.node).id: each for each in file.definitions}
        self._left_out = set() if is_snippet else {*file.bindings.all_statements, *file.tests.spans("aside")}

    def read(self, node: "Node") -> Term:
        span, definition = span_of(node), self._definitions.get(node.id)
        if (span in self._left_out and node.parent) or (definition and self._is_under_test(definition)):
            return NOTHING
        if self._depth > _DEEPEST:
            return Term(Form.NAME, span, self._text(node))
        self._depth += 1
        term = (
            self._declared(node, definition)
            if definition and definition.kind in ("test", "suite")
            else self._node(node)
        )
        self._depth -= 1
        if term is not NOTHING:
            term.is_assertion = term.is_assertion or span in self._assertions
            term.definition = definition or term.definition
        return term

    def _is_under_test(self, definition: Definition) -> bool:
        """Whether it is what the tests in its own file are about, which must stay unknown."""
        tests = self._file.tests
        return self._file.has_inline_tests and not any(map(tests.is_test_code, definition.walk()))

    def _node(self, node: "Node") -> Term:
        if notation := self._forms.nodes.get(node.type):
            name, *selectors = notation.split()
            if special := getattr(self, f"_{name}_form", None):
                return cast(Term, special(node, *selectors))
            return Term(Form[name.upper()], span_of(node), "", [self._part(node, each) for each in selectors])
        if node.type in self._grammar.strings:
            return self._string(node)
        return self._operation(node) if node.named_child_count else _leaf(self._text(node), span_of(node))

    def _text(self, node: "Node") -> str:
        return self._file.text_in(span_of(node))

    def _select(self, node: "Node", selector: str) -> list["Node"]:
        if "," in selector:
            return [found for each in selector.split(",") for found in self._select(node, each)]
        if "|" in selector:
            return next(filter(None, (self._select(node, each) for each in selector.split("|"))), [])
        step, _, rest = selector.partition("/")
        if step == "-":
            found = []
        elif step == "=":
            found = [after for before, after in pairwise(node.children) if before.type == "="]
        elif step[0] == ":":
            found = [each for each in node.named_children if each.type == step[1:]]
        elif step[-1].isdigit():
            found = _children(node)[int(step) :][:1]
        else:
            found = [each for each in node.children_by_field_name(step) if each.is_named]
        return self._select(found[0], rest) if found and rest else found

    def _all(self, nodes: Iterable["Node"]) -> list[Term]:
        """Read some nodes. Those that only hold a list give its items."""
        terms = []
        for node in nodes:
            name, *selectors = self._forms.nodes.get(node.type, "-").split()
            if name in ("splice", "names"):
                terms += self._all(self._select(node, selectors[0]) if selectors else _children(node))
            elif (term := self.read(node)) is not NOTHING:
                terms.append(term)
        return terms

    def _part(self, node: "Node", selector: str) -> Term:
        terms = self._all(self._select(node, selector.removeprefix("+")))
        if selector[0] == "+" or len(terms) > 1:
            return Term(Form.LIST, span_of(node), "", terms)
        return terms[0] if terms else NOTHING

    def _name(self, node: "Node", selector: str) -> str:
        part = self._part(node, selector)
        return part.text or " ".join(map(self._text, self._select(node, selector)))

    def _operation(self, node: "Node") -> Term:
        words, operands = [], []
        for number, child in enumerate(node.children):
            field = node.field_name_for_child(number)
            if not child.is_named or field in _OPERATOR_FIELDS:
                words.append(self._text(child))
            elif not (child.is_extra or field in _TYPE_FIELDS):
                operands.append(child)
        operator, parts = " ".join(word for word in words if word not in _BRACKETS), self._all(operands)
        if not operator and len(parts) == 1:
            return parts[0]
        if operator.split(" ")[0] in ("return", "throw", "break", "continue") and len(parts) < 2:
            return Term(Form[operator.split(" ")[0].upper()], span_of(node), "", parts or [NOTHING])
        return Term(Form.OPERATOR, span_of(node), self._forms.operators.get(operator, operator), parts)

    def _string(self, node: "Node") -> Term:
        span, text = span_of(node), self._text(node)
        opening = re.match(r"""([\w@$#]{0,3}?)("{3}|'{3}|["'`])""", text)
        if not opening:
            return Term(Form.STRING, span, text)
        is_raw = "r" in opening[1].lower() or "@" in opening[1]
        pieces, start = [], span.start + len(opening[0])
        for child in node.named_children:
            if self._forms.nodes.get(child.type, "").startswith("insert"):
                pieces += [self._content(Span(start, child.start_byte), is_raw), self.read(child)]
                start = child.end_byte
        last = self._content(Span(start, max(span.end - len(opening[2]), start)), is_raw)
        return Term(Form.TEMPLATE, span, "", [*pieces, last]) if pieces else last

    def _content(self, span: Span, is_raw: bool) -> Term:
        text = self._file.text_in(span)
        if not is_raw and "\\" in text:
            text = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[0]), text)
        return Term(Form.STRING, span, text)

    def _declared(self, node: "Node", definition: Definition) -> Term:
        """A test or a suite that a call declares."""
        body = NOTHING
        for each in cast(Sequence["Node"], definition.captures.get("body", ()))[:1]:
            holder = each.parent
            is_held = holder and holder != node and self._forms.nodes.get(holder.type, "").startswith("function")
            body = self._node(holder if holder and is_held else each) if each != node else self._node(node)
        return Term(Form[definition.kind.upper()], span_of(node), "", [self._part(node, "function"), body])

    def _statements(self, form: Form, node: "Node", selector: str) -> Term:
        def parts() -> list[Term]:
            depth, self._depth = self._depth, 0
            terms = self._all(self._select(node, selector) if selector else _children(node))
            self._depth = depth
            return terms

        return Term(form, span_of(node), "", parts)

    def _block_form(self, node: "Node") -> Term:
        return self._statements(Form.BLOCK, node, "")

    def _body_form(self, node: "Node") -> Term:
        return self._statements(Form.BODY, node, "")

    def _branch_form(self, node: "Node") -> Term:
        return Term(Form.BRANCH, span_of(node), "", [self._block_form(node)])

    def _group_form(self, node: "Node", selector: str = "") -> Term:
        return self._statements(Form.GROUP, node, selector)

    def _splice_form(self, node: "Node") -> Term:
        return self._several_form(node)

    def _names_form(self, node: "Node", selector: str) -> Term:
        return self._part(node, selector)

    _pass_form = _insert_form = _names_form

    def _nothing_form(self, node: "Node") -> Term:
        return NOTHING

    def _name_form(self, node: "Node") -> Term:
        return _leaf(self._text(node), span_of(node))

    def _word_form(self, node: "Node") -> Term:
        return _leaf(self._text(node), span_of(node), Form.WORD)

    def _pattern_form(self, node: "Node") -> Term:
        pattern, _, flags = self._text(node)[1:].rpartition("/")
        return Term(Form.PATTERN, span_of(node), f"(?i){pattern}" if "i" in flags else pattern)

    def _items(self, form: Form, node: "Node") -> Term:
        return Term(form, span_of(node), "", self._all(_children(node)))

    def _list_form(self, node: "Node") -> Term:
        items = []
        for before, child in pairwise([node, *node.children]):
            if child.type == "," and before.type in (",", "["):  # a hole, as in `[, second]`
                items.append(NOTHING)
            elif child.is_named and not child.is_extra:
                items += self._all([child])
        is_map = items and all(item.form is Form.PAIR for item in items)
        return Term(Form.MAP if is_map else Form.LIST, span_of(node), "", items)

    def _several_form(self, node: "Node") -> Term:
        term = self._items(Form.LIST, node)
        return term.parts[0] if len(term.parts) == 1 else term

    def _map_form(self, node: "Node") -> Term:
        return self._items(Form.MAP, node)

    def _set_form(self, node: "Node") -> Term:
        return self._items(Form.SET, node)

    def _template_form(self, node: "Node") -> Term:
        return self._items(Form.TEMPLATE, node)

    def _outer_form(self, node: "Node") -> Term:
        return self._items(Form.OUTER, node)

    def _field_form(self, node: "Node", key: str, value: str) -> Term:
        """A pair whose key, if it is a bare name, stands for itself."""
        name = self._part(node, key)
        if name.form in (Form.NAME, Form.WORD) and not self._name_is_computed(node, key):
            name = Term(Form.STRING, name.span, name.text)
        return Term(Form.PAIR, span_of(node), "", [name, self._part(node, value)])

    def _name_is_computed(self, node: "Node", key: str) -> bool:
        return any(self._text(each).startswith("[") for each in self._select(node, key))

    def _shorthand_form(self, node: "Node") -> Term:
        span, name = span_of(node), self._text(node)
        return Term(Form.PAIR, span, "", [Term(Form.STRING, span, name), Term(Form.NAME, span, name)])

    def _argument_form(self, node: "Node") -> Term:
        return self._field_form(node, "0", "-1") if len(_children(node)) > 1 else self._part(node, "0")

    def _entry_form(self, node: "Node") -> Term:
        return self._items(Form.PAIR, node) if len(_children(node)) == 2 else self._part(node, "0")

    def _spread_form(self, node: "Node", selector: str) -> Term:
        return Term(Form.SPREAD, span_of(node), node.children[0].type, [self._part(node, selector)])

    def _slice_form(self, node: "Node") -> Term:
        bounds = [NOTHING]
        for child in node.children:
            if child.type == ":":
                bounds.append(NOTHING)
            elif not child.is_extra:
                bounds[-1] = self.read(child)
        return Term(Form.OPERATOR, span_of(node), ":", bounds)

    def _comparisons_form(self, node: "Node") -> Term:
        """`a < b < c`, as `a < b and b < c`."""
        operators = (" ".join(each.type.split()) for each in node.children if not each.is_named)
        links = [
            Term(Form.OPERATOR, span_of(node), self._forms.operators.get(operator, operator), operands)
            for operator, operands in zip(operators, pairwise(self._all(_children(node))), strict=False)
        ]
        return links[0] if len(links) == 1 else Term(Form.OPERATOR, span_of(node), "and", links)

    def _member_form(self, node: "Node", owner: str, name: str) -> Term:
        return Term(Form.MEMBER, span_of(node), self._name(node, name), [self._part(node, owner)])

    def _call_form(self, node: "Node", callee: str, arguments: str) -> Term:
        function, listed = self._part(node, callee), self._select(node, arguments)
        is_trailing = function.form is Form.CALL and listed and self._file.source[listed[0].start_byte] == ord("{")
        heading = function.parts if is_trailing else [function]  # a closure that follows a call is its last argument
        return Term(Form.CALL, span_of(node), "", [*heading, *self._all(listed)])

    def _method_form(self, node: "Node", receiver: str, name: str, arguments: str) -> Term:
        span, owner, text = span_of(node), self._part(node, receiver), self._name(node, name)
        listed = self._all(self._select(node, arguments))
        if not (text[:1].isalnum() or text[:1] == "_"):  # an operator, which is a method in some languages
            return Term(Form.OPERATOR, span, self._forms.operators.get(text, text), [owner, *listed])
        callee = Term(Form.NAME, span, text) if owner is NOTHING else Term(Form.MEMBER, span, text, [owner])
        return Term(Form.CALL, span, "", [callee, *listed])

    def _assert_form(self, node: "Node", condition: str) -> Term:
        return Term(
            Form.CALL, span_of(node), "", [Term(Form.NAME, span_of(node), "assert"), self._part(node, condition)]
        )

    def _hash_macro_form(self, node: "Node", arguments: str) -> Term:
        """Swift's `#expect(condition)` asserts with no matcher."""
        term = self._call_form(node, "0", arguments)
        if term.parts[0].text in ("expect", "require"):
            term.parts[0].text = "assert_throws" if "throws:" in self._text(node)[:20] else "assert"
        return term

    def _macro_form(self, node: "Node") -> Term:
        """Rust's grammar leaves a macro's arguments as tokens, so they are parsed again as those of a call."""
        span, name, tokens = span_of(node), self._name(node, "macro"), self._text(node.children[-1])
        snippet = ParsedFile(self._file.language, f"const _: _ = [{tokens[1:-1]}];")
        if snippet.has_errors:
            return Term(Form.NAME, span, " ".join(self._text(node).split()))
        reader = _TermReader(snippet, set(), is_snippet=True)
        reader._depth = self._depth
        items = reader._part(cast("Node", snippet.syntax.root), "0/value")
        for term in items.walk():
            if term is not NOTHING:
                term.span = span
        return items if tokens[0] == "[" else Term(Form.CALL, span, "", [Term(Form.NAME, span, name), *items.parts])

    def _assign_form(self, node: "Node", target: str, value: str) -> Term:
        span, left, right = span_of(node), self._part(node, target), self._part(node, value)
        operator = node.child_by_field_name("operator")
        if operator and operator.type != "=":
            right = Term(
                Form.OPERATOR, span, self._forms.operators.get(operator.type[:-1], operator.type[:-1]), [left, right]
            )
        return Term(Form.ASSIGN, span, "", [left, right])

    def _count_form(self, node: "Node", target: str) -> Term:
        span, counter = span_of(node), self._part(node, target)
        step = Term(Form.OPERATOR, span, "+" if "++" in self._text(node) else "-", [counter, _leaf("1", span)])
        return Term(Form.ASSIGN, span, "", [counter, step])

    def _function_form(self, node: "Node", name: str, parameters: str, body: str) -> Term:
        parts = [self._part(node, f"+{parameters}"), self._part(node, body)]
        term = Term(Form.FUNCTION, span_of(node), self._name(node, name), parts)
        term.is_async = any(child.type == "async" for child in node.children[:3])
        return term

    def _closure_form(self, node: "Node", parameters: str) -> Term:
        """A function whose statements have no node around them."""
        heading = self._select(node, parameters)
        body = Term(Form.BODY, span_of(node), "", lambda: self._all(_children(node)[len(heading) :]))
        names = self._all(heading) or [Term(Form.NAME, span_of(node), "it")]
        return Term(Form.FUNCTION, span_of(node), "", [Term(Form.LIST, span_of(node), "", names), body])

    def _class_form(self, node: "Node", name: str, bases: str, body: str) -> Term:
        parts = [self._part(node, f"+{bases}"), self._part(node, body)]
        return Term(Form.CLASS, span_of(node), self._name(node, name), parts)

    def _decorated_form(self, node: "Node", definition: str, decorators: str) -> Term:
        term = self._part(node, definition)
        if term is not NOTHING:
            term._parts = [*term.parts, *self._all(self._select(node, decorators))]
        return term

    def _if_form(self, node: "Node", condition: str, then: str, otherwise: str, start: str = "-") -> Term:
        *links, rest = self._all(self._select(node, otherwise)) or [NOTHING]
        for link in reversed(links):  # each `elif` takes what follows it as its `else`
            rest = Term(Form.IF, link.span, "", [*link.parts[:2], rest]) if link.form is Form.IF else rest
        term = Term(Form.IF, span_of(node), "", [self._part(node, condition), self._part(node, then), rest])
        first = self._part(node, start)
        return term if first is NOTHING else Term(Form.BLOCK, term.span, "", [first, term])

    def _for_form(self, node: "Node", target: str, items: str, body: str, otherwise: str) -> Term:
        operator, source = node.child_by_field_name("operator"), self._part(node, items)
        if operator and operator.type == "in":
            source = Term(Form.OPERATOR, source.span, "keys", [source])
        parts = [self._part(node, target), source, self._part(node, body), self._part(node, otherwise)]
        return Term(Form.FOR, span_of(node), "", parts)

    def _foreach_form(self, node: "Node", target: str, items: str, body: str) -> Term:
        """A loop that takes each key with its value, if it has two variables."""
        span, names, source = span_of(node), self._part(node, target), self._part(node, items)
        if names.form is Form.LIST:
            source = Term(Form.OPERATOR, span, "entries", [source])
        return Term(Form.FOR, span, "", [names, source, self._part(node, body), NOTHING])

    def _range_form(self, node: "Node", target: str, items: str, body: str) -> Term:
        if self._select(node, items):
            return self._foreach_form(node, target, items, body)
        clause = (self._part(node, f":for_clause/{field}") for field in ("initializer", "condition", "update"))
        return Term(Form.WHILE, span_of(node), "", [*clause, self._part(node, body)])

    def _handler_form(self, node: "Node", types: str, target: str, body: str) -> Term:
        caught, name = self._part(node, types), self._part(node, target)
        if caught.form is Form.BIND:
            name, caught = caught.parts
        return Term(Form.HANDLER, span_of(node), "", [caught, name, self._part(node, body)])

    def _collect_form(self, node: "Node") -> Term:
        """A comprehension, as the loops and conditions that yield its items."""
        item, *clauses = self._all(_children(node)) or [NOTHING]
        inner = Term(Form.YIELD, item.span, "", [item])
        for clause in reversed(clauses):
            if clause.form is Form.FOR:
                inner = Term(Form.FOR, clause.span, "", [*clause.parts[:2], inner, NOTHING])
            elif clause.form is Form.IF:
                inner = Term(Form.IF, clause.span, "", [clause.parts[0], inner, NOTHING])
        return Term(Form.COLLECT, span_of(node), node.children[0].type, [inner])


def _children(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if not child.is_extra]
