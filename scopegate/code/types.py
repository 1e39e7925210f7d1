"""What a file says of types: those of its variables, and the bases of its own."""

from collections import defaultdict
from typing import NamedTuple

from scopegate.code.definition import TYPES, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import Captures, span_of

HOLDERS = (*TYPES, "extension", "namespace")


class Typed(NamedTuple):
    """A name or an expression, with the type that is declared for it and the value that it is given, if any."""

    span: Span
    type: Span | None = None
    value: Span | None = None


class Base(NamedTuple):
    """A type that another inherits from. One that it only implements `supplies` no members that cannot be seen."""

    span: Span
    supplies: bool


class Types:
    """What a language's `types` query finds. docs/languages.md describes its captures."""

    def __init__(self, file: ParsedFile) -> None:
        found: dict[str, dict[Span, Typed]] = defaultdict(dict)
        for _, captures in file.syntax.matches("types"):
            for capture in captures.keys() - {"type", "value"}:
                for span in map(span_of, captures[capture]):
                    found[capture][span] = _merged(found[capture].get(span, Typed(span)), captures)
        self.package = ".".join(map(file.text_in, sorted(found["package"])[:1])).replace("\\", ".")
        self.names, self.expressions = found["variable"], found["expression"]
        self.labels, self.overrides = found["label"].keys(), found["override"].keys()
        self.foreign, self.guards = Spans(found["foreign"]), Spans(found["guard"])
        self.open = {holder_of(file.definition_at(span.start)) for span in found["open"]}
        self.open.update(each for span in found["reopened"] for each in file.named(file.text_in(span)))
        self.bases: dict[Definition | None, list[Base]] = defaultdict(list)
        for span in sorted({*found["base"], *found["interface"]}):
            definition = file.definition_at(span.start)
            is_embedded = definition.kind == "field"
            self.bases[definition.parent if is_embedded else definition].append(Base(span, span in found["base"]))
        self.locals: dict[tuple[Definition, str], list[Typed]] = defaultdict(list)
        for span, typed in sorted(self.names.items()):
            definition = file.definition_at(span.start)
            if not definition.parent or name_span(definition) != span:
                self.locals[definition, file.text_in(span)].append(typed)
        self.fields: dict[tuple[Definition | None, str], list[Typed]] = defaultdict(list)
        for span, typed in sorted(found["field"].items()):
            name = file.text_in(span).removeprefix(":")  # a Ruby symbol
            self.fields[holder_of(file.definition_at(span.start)), name].append(typed)


def holder_of(definition: Definition) -> Definition | None:
    """The definition itself if it is a type or a namespace, or else the nearest one around it."""
    return next((each for each in (definition, *definition.ancestors) if each.kind in HOLDERS), None)


def name_span(definition: Definition) -> Span:
    return span_of(definition.captures["name"][0])


def _merged(typed: Typed, captures: Captures) -> Typed:
    """Several patterns may each say something of one name."""
    declared, value = (span_of(captures[key][0]) if key in captures else None for key in ("type", "value"))
    return Typed(typed.span, typed.type or declared, typed.value or value)
