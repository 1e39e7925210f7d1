"""The names that code uses, with the arguments that it passes, and the parameters that take them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from scopegate.code.definition import Definition, Parameter
from scopegate.code.spans import Span
from scopegate.code.syntax import Captures, span_of

if TYPE_CHECKING:
    from scopegate.code.parsed import ParsedFile

_PARAMETER = "parameter."


class Reference(NamedTuple):
    """One use of a name. `receiver` is the code before the dot, or "".

    `positional` is None unless the use is a call. With a spread among the arguments, their number is not known.
    `span` is the place of the name, and `extent` takes in the receiver and the arguments.
    """

    name: str
    receiver: str
    line: int
    positional: tuple[str, ...] | None = None
    keywords: Mapping[str, str] = {}
    has_spread: bool = False
    span: Span = Span(0, 0)
    extent: Span = Span(0, 0)
    receiver_span: Span | None = None


def references_in(file: "ParsedFile", span: Span) -> tuple[Reference, ...]:
    """In the order of their names. A definition's own name is no reference."""
    uses: dict[Span, Captures] = {}
    keywords: dict[Span, Captures] = {}
    spreads: set[Span] = set()
    for _, captures in file.syntax.matches("references", span):
        if "keyword" in captures:
            keywords[span_of(captures["keyword"][0])] = captures
        elif "spread" in captures:
            spreads.add(span_of(captures["spread"][0]))
        elif span.holds(name := span_of(captures["name"][0])) and _detail(captures) >= _detail(uses.get(name, {})):
            uses[name] = captures
    for captures in keywords.values():
        uses.pop(span_of(captures["name"][0]), None)
    found = (captures for name, captures in sorted(uses.items()) if not _is_declared(file, name))
    return tuple(_reference(file, captures, keywords, spreads) for captures in found)


def parameters_of(definition: Definition) -> tuple[Parameter, ...]:
    """Its parameters in order, without the one that stands for the receiver, where the language writes that."""
    file, lists = definition.file, definition.captures.get("parameters")
    if not lists:
        return ()
    span = Span(lists[0].start_byte, lists[-1].end_byte)
    matched = [
        (node.start_byte, -node.end_byte, pattern, capture.removeprefix(_PARAMETER), [node, *more], captures)
        for pattern, captures in file.syntax.matches("parameters", span)
        for capture, (node, *more) in captures.items()
        if capture.startswith(_PARAMETER) and span.holds(span_of(node))
    ]
    parameters, position = [], span.start
    for start, _, _, kind, nodes, captures in sorted(matched, key=lambda match: match[:3]):
        if start >= position:  # a default or a type may have parameters of its own
            position = nodes[-1].end_byte
            name = file.name_in(captures["name"][0]) if "name" in captures else ""
            if kind != "receiver" or definition.kind == "function":
                code = tuple(word for node in nodes for word in file.tokens(node).words)
                parameters.append(Parameter(name, kind.replace("receiver", "required"), code))
    return tuple(parameters)


def declares_receiver(definition: Definition) -> bool:
    """Whether its first parameter stands for the receiver, as Rust's `self` and the `this` of a C# extension do."""
    lists = definition.captures.get("parameters")
    matches = definition.file.syntax.matches("parameters", span_of(lists[0])) if lists else ()
    return any(f"{_PARAMETER}receiver" in captures for _, captures in matches)


def _detail(captures: Captures) -> int:
    """Of the patterns that match one name, the one that says most wins."""
    return len(captures) + 10 * ("call" in captures)


def _is_declared(file: "ParsedFile", name: Span) -> bool:
    names = file.definition_at(name.start).captures.get("name")
    return bool(names and span_of(names[0]) == name)


def _reference(
    file: "ParsedFile", captures: Captures, keywords: Mapping[Span, Captures], spreads: set[Span]
) -> Reference:
    name = captures["name"][0]
    receiver = span_of(captures["receiver"][0]) if "receiver" in captures else None
    extent = (
        span_of(captures["call"][0]) if "call" in captures else Span((receiver or span_of(name)).start, name.end_byte)
    )
    reference = Reference(
        file.name_in(name),
        file.code_in(receiver) if receiver else "",
        file.line_at(name.start_byte),
        span=span_of(name),
        extent=extent,
        receiver_span=receiver,
    )
    if "call" not in captures:
        return reference
    listed = [span_of(node) for each in captures.get("arguments", ()) for node in each.named_children]
    arguments = [span for span in listed if not file.comments.around(span.start)]
    arguments += map(span_of, captures.get("argument", ()))
    named = [keywords[span] for span in arguments if span in keywords]
    return reference._replace(
        positional=tuple(file.code_in(span) for span in arguments if span not in keywords and span not in spreads),
        keywords={file.name_in(each["name"][0]): _value(file, each) for each in named},
        has_spread=not spreads.isdisjoint(arguments),
    )


def _value(file: "ParsedFile", keyword: Captures) -> str:
    """A keyword argument with no value, as in Ruby's `total:`, passes the variable of its name."""
    return file.code_in(span_of(keyword.get("value", keyword["name"])[0]))
