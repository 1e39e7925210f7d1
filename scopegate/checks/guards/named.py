"""Checks and exemptions that go by a name: decorators, middleware, base classes, settings and calls."""

import re
from collections.abc import Iterator

from scopegate.checks.guards.guard import Evidently, FileSide, Guard, GuardForm
from scopegate.checks.guards.vocabulary import plain, stems
from scopegate.code.references import Reference
from scopegate.code.spans import Span, Spans

_EMPTY = ("[]", "()", "none")


class NamedGuards:
    """Reads them from one file. What stands inside one, as its arguments do, is part of it."""

    def __init__(self, source: FileSide) -> None:
        self._source, self._vocabulary, self._names = source, source.vocabulary, source.vocabulary.names
        references = source.references.values()
        receivers = {each.receiver_span.end for each in references if each.receiver_span}
        self._receivers = {each.span for each in references if each.positional is None and each.span.end in receivers}
        self._items = Spans((*source.references, *source.flow.strings))
        self._keys = Spans(pair.name for pair in source.flow.pairs)
        self._blocks = source.flow.blocks

    def all(self) -> list[Guard]:
        found = [*self._installed(), *self._set(), *self._marks(), *self._bases(), *self._used()]
        outermost: list[Guard] = []
        for guard in sorted(found, key=lambda guard: guard.span.start):
            if not outermost or guard.span.start >= outermost[-1].span.end:
                outermost.append(guard)
        return outermost

    def listed_in(self, span: Span) -> Iterator[Guard]:
        """The checks in code that lists middleware. A function that is written there has its own."""
        position, block = span.start, self._blocks.around(span.start - 1)
        for item in self._items.within(span):
            is_nested = self._blocks.around(item.start) != block
            if item.start < position or is_nested or item in self._receivers or self._keys.around(item.start):
                continue
            reference = self._source.references.get(item)
            name = reference.name if reference else self._source.file.text_in(item)
            code = self._with_arguments(reference) if reference else item
            is_address = not reference and ("/" in name or " " in name)
            if plain(name) in self._names["exemptions"]:
                yield self._guard(GuardForm.EXEMPTION, name, code)
            elif plain(name) in self._names["installers"] or is_address or not self._is_check(name):
                continue
            else:
                yield self._guard(GuardForm.DECLARED, name, code)
            position = code.end

    def _installed(self) -> Iterator[Guard]:
        for call in self._source.calls:
            is_remover = plain(call.name) in self._names["removers"]
            if is_remover or plain(call.name) in self._names["installers"]:
                arguments = Span(call.span.end, call.extent.end)
                options = [key.start for key in self._keys.within(arguments) if self._is_option(key)]
                listed = Span(arguments.start, min(options, default=arguments.end))
                setting = plain(call.name) if plain(call.name) in self._names["settings"] - {"middleware"} else ""
                for guard in self._set_to(setting, listed):
                    guard = self._limited(guard, call)
                    yield guard._replace(form=GuardForm.EXEMPTION) if is_remover else guard

    def _set(self) -> Iterator[Guard]:
        for name, value in (*self._source.flow.pairs, *self._source.flow.assignments):
            setting = self._source.name_in(name)
            if setting in self._names["settings"]:
                yield from self._set_to(setting, value)
            elif setting in self._names["switches"] and self._source.file.text_in(value).lower() == "false":
                yield self._guard(GuardForm.EXEMPTION, setting, Span(name.start, value.end))

    def _set_to(self, setting: str, value: Span) -> Iterator[Guard]:
        """Whatever a list of permissions holds is one, and an empty list takes the place of the default."""
        guards = list(self.listed_in(value))
        if setting == plain("permission_classes"):
            text = "".join(self._source.file.code_in(value).lower().split())
            if text in _EMPTY or text[1:-1] in _EMPTY:
                guards = [self._guard(GuardForm.EXEMPTION, setting, value)._replace(words=(setting,))]
            elif not guards:
                guards = [self._guard(GuardForm.DECLARED, setting, value)]
        return (guard._replace(setting=setting) for guard in guards)

    def _marks(self) -> Iterator[Guard]:
        for span in self._source.flow.marks:
            name = re.split(r"[.\\]", self._source.file.text_in(span).partition("(")[0])[-1]
            if plain(name) in self._names["exemptions"] | self._names["exempting_marks"]:
                yield self._guard(GuardForm.EXEMPTION, name, span)
            elif plain(name) not in self._names["installers"] and self._vocabulary.is_on_topic(name):
                yield self._guard(GuardForm.DECLARED, name, span)

    def _bases(self) -> Iterator[Guard]:
        for span in self._source.flow.bases:
            name = self._source.file.text_in(span)
            if self._vocabulary.has("bases", stems(name)) and self._vocabulary.is_on_topic(name):
                yield self._guard(GuardForm.DECLARED, name, span)
            elif plain(name) in self._names["mixins"]:
                yield self._guard(GuardForm.DECLARED, name, span)._replace(evidently=Evidently.PROBABLY)

    def _used(self) -> Iterator[Guard]:
        source = self._source
        for reference in source.references.values():
            name, statement = plain(reference.name), source.flow.statements.around(reference.span.start)
            is_call = reference.positional is not None or statement == reference.extent
            is_switch = is_call and self._disables_a_check(reference)
            if is_switch or name in self._names["exemptions"]:
                form = GuardForm.EXEMPTION
            elif is_call and (self._vocabulary.is_guard(reference.name) or self._is_rule(reference, statement)):
                form = GuardForm.CALL
            elif name in self._names["guards"] and reference.span in self._receivers:
                form = GuardForm.DECLARED
            else:
                continue
            guard = self._limited(self._guard(form, reference.name, self._with_arguments(reference)), reference)
            if self._may_mean_something_else(reference):
                guard = guard._replace(evidently=Evidently.PROBABLY)
            if statement and (is_switch or (self._ends(reference, statement) and not self._is_chained(reference))):
                yield guard._replace(extent=statement)
            else:
                yield guard._replace(stands_alone=not statement or form is GuardForm.DECLARED)

    def _may_mean_something_else(self, call: Reference) -> bool:
        vocabulary, words = self._vocabulary, stems(call.name)
        if plain(call.name) in self._names["ambiguous"]:
            return bool(call.receiver) and plain(call.receiver) not in self._names["sure_receivers"]
        if plain(call.name) in self._names["guards"] or not vocabulary.has("vague_demands", words[:1]):
            return False
        return not (vocabulary.has("sure_topics", words) or vocabulary.has("signed_in", words))

    def _is_rule(self, call: Reference, statement: Span | None) -> bool:
        if plain(call.name) not in self._names["rules"]:
            return False
        words = self._source.words_in(call.extent)
        if plain(call.name).startswith("abort"):
            return self._vocabulary.has("denials", words) or self._vocabulary.has("rights", words)
        if not statement or self._source.flow.exits.around(statement.start) == statement:
            return False
        is_statement = statement.start == call.extent.start or words[:1] == self._source.words_in(statement)[1:2]
        return bool(call.receiver) and (is_statement or self._is_chained(call))

    def _disables_a_check(self, call: Reference) -> bool:
        """As `csrf().disable()` and `csrf(AbstractHttpConfigurer::disable)` do."""
        if plain(call.name) not in self._names["switches"]:
            return False
        return stems("disable")[0] in self._source.words_in(Span(call.span.end, call.extent.end + len(".disable()")))

    def _is_check(self, name: str) -> bool:
        """A string may name a class by its path, or a middleware with its arguments: `auth:api`, `can.see.logs`."""
        last = name.rpartition(".")[2]
        return self._vocabulary.is_on_topic(last if last[:1].isupper() else name)

    def _is_option(self, key: Span) -> bool:
        return self._source.name_in(key) in ("only", "except", "if", "unless")

    def _limited(self, guard: Guard, call: Reference) -> Guard:
        """Note the methods that a class's check is for: `only: [:show]` in Rails, `->except('show')` in Laravel."""
        options = dict(call.keywords)
        following = self._items.within(Span(call.extent.end, call.extent.end + len("->e")))
        if chained := following and self._source.references.get(following[0]):
            options[chained.name] = " ".join(chained.positional or ())
        only, excepted = (frozenset(re.findall(r"\w+", options.get(key, ""))) for key in ("only", "except"))
        conditions = frozenset(stems(options[key]) for key in ("if", "unless") if key in options)
        return guard._replace(only=only or None, excepted=excepted, clauses=conditions)

    def _with_arguments(self, reference: Reference) -> Span:
        """A name with its arguments, but without a function among them."""
        arguments = Span(reference.span.end, reference.extent.end)
        blocks = self._blocks.within(arguments)
        return Span(reference.span.start, blocks[0].start if blocks else arguments.end)

    def _is_chained(self, reference: Reference) -> bool:
        return reference.receiver.endswith(")")

    def _ends(self, reference: Reference, statement: Span) -> bool:
        rest = self._source.file.code_in(Span(reference.extent.end, statement.end))
        return not rest.strip("; ") and not self._blocks.any_within(Span(statement.start + 1, statement.end))

    def _guard(self, form: GuardForm, name: str, code: Span) -> Guard:
        known = self._names["exemptions" if form is GuardForm.EXEMPTION else "guards"]
        words = self._source.words_in(code)
        is_sure = plain(name) in known or self._vocabulary.is_sure_demand(name)
        if form is GuardForm.DECLARED:
            is_sure = is_sure or self._vocabulary.has("sure_topics", stems(name))
        evidently = Evidently.SURELY if is_sure else Evidently.PROBABLY
        return Guard(form, self._source, code, code, plain(name), words, evidently)
