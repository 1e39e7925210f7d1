"""suppression: code whose errors used to be seen, and are now all dropped.

What a handler looks like is in each language's `handlers.scm`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.ask import sentences_of
from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import Captures, span_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.similarity import identifiers_in, squeezed
from scopegate.model.wording import named

_ASKED = (
    r"(?i)\b(?:ignor|suppress|swallow|silenc|discard).{0,60}(?:error|exception|failure|panic|reject)|best.effort"
    r"|\b(?:remov|silenc|quiet).{0,60}\b(?:logs?|logging|console|warnings?)\b"
)
_EMPTY_VALUE = (
    r"(?:new )?(?:\w+\.)?(?:[eE]mpty\w*|list|dict|set|tuple|array|of|\w+Of|\w*(?:List|Map|Set))(?:<[^()]*>)?\(\)"
)
_TELLS_OF_FAILURE = r"(?i)(?<![a-z])(?:err|fail|invalid)|(?-i:Err|Fail|Invalid)|[\"'`]\w+ \w"
_REMEDY = "Mend the cause of the error. If it is expected, catch only that error, or log it."


class _Handler(NamedTuple):
    """A handler that drops every error of the code in `handled`. `span` takes in both."""

    handled: Span
    span: Span


class _Errors:
    """What becomes of the errors in one file.

    `steps` are the pieces of code that may fail. Where errors are values, a call's is `checked` or `discarded`.
    """

    def __init__(self, file: ParsedFile) -> None:
        self.file = file
        matches = [captures for _, captures in file.syntax.matches("handlers")]
        found: dict[str, list[Span]] = defaultdict(list)
        for captures in matches:
            for name, nodes in captures.items():
                found[name] += map(span_of, nodes)
        self._actions, self._errors = Spans(found["action"]), Spans(found["error"])
        self.steps = Spans(found["action"] + found["step"])
        self.checked, self.discarded = Spans(found["checked"]), Spans(found["discarded"])
        self.handlers = [handler for captures in matches if (handler := self._dropping(captures))]
        self._handled = Spans(handler.handled for handler in self.handlers)
        self._by_handled = {handler.handled: handler for handler in self.handlers}

    def handler_of(self, step: Span) -> _Handler | None:
        handled = self._handled.around(step.start)
        return self._by_handled[handled] if handled and handled.holds(step) else None

    def key(self, step: Span) -> str:
        """The start of a step's code without its layout. It is cut, since calls nest."""
        return squeezed(self.file.code_in(Span(step.start, min(step.end, step.start + 2000))))[:200]

    def callee(self, step: Span) -> str:
        return squeezed(self.file.text_in(Span(step.start, min(step.end, step.start + 200))).partition("(")[0])

    def _dropping(self, captures: Captures) -> _Handler | None:
        spans = {name: Span(nodes[0].start_byte, nodes[-1].end_byte) for name, nodes in captures.items() if nodes}
        body = spans.get("handler")
        if "handled.before" in spans:
            handled = Span(spans["handled.before"].start, spans["clause"].start)
        elif "handled.after" in spans:
            handled = Span(spans["handler"].end, spans["handled.after"].end)
        elif "handled" in spans:
            handled = spans["handled"]
        else:
            return None
        whole = Span(min(span.start for span in spans.values()), max(span.end for span in spans.values()))
        if self.file.has_errors_in(whole) or (body and not self._is_silent(body, handled)):
            return None
        return _Handler(handled, whole)

    def _is_silent(self, body: Span, handled: Span) -> bool:
        """Whether a handler's body calls nothing, raises nothing, and keeps neither the error nor a word of it."""
        if not all(re.fullmatch(_EMPTY_VALUE, self.file.text_in(each)) for each in self._actions.within(body)):
            return False
        code = self.file.code_in(body)
        bound = self._errors.within(Span(handled.end, body.start))[-1:]
        names = {name for each in bound for name in identifiers_in(self.file.text_in(each))}
        return names.isdisjoint(identifiers_in(code)) and not re.search(_TELLS_OF_FAILURE, code)


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    for file in files:
        new = facts.code.parse(file.new)
        edits = [each for each in facts.code.definitions_in(file) if each.old and each.new and each.changes_body]
        if not (new and edits):
            continue
        after = _Errors(new)
        if not (after.handlers or after.discarded):
            continue
        before = {old: _Errors(old) for old in {each.old.file for each in edits if each.old}}
        added = {number for number, _ in file.added_lines()}
        for each in edits:
            if not (each.old and each.new and each.new.file is new) or facts.code.is_test_code(file, each.new):
                continue
            pair = (before[each.old.file], each.old, after, each.new)
            places = [*_newly_handled(*pair), *_newly_discarded(*pair)]
            if places and not any(re.search(_ASKED, sentence) for sentence in sentences_of(facts)):
                yield _finding(facts, file, each.new, {_first_changed(new, span, added) for span in places})


def _newly_handled(before: _Errors, old: Definition, after: _Errors, new: Definition) -> Iterator[Span]:
    """The handlers that took over a step as it was, or only calls that were there with other arguments."""
    old_steps, new_steps = _own(before.steps, old), _own(after.steps, new)
    old_open = [step for step in old_steps if not before.handler_of(step)]
    new_open = [step for step in new_steps if not after.handler_of(step)]
    by_handler: dict[_Handler, list[Span]] = defaultdict(list)
    for step in new_steps:
        if handler := after.handler_of(step):
            by_handler[handler].append(step)
    old_dropped = [step for step in old_steps if before.handler_of(step)]
    new_dropped = [step for steps in by_handler.values() for step in steps]
    keys = _lost(map(before.key, old_open), map(after.key, new_open))
    keys &= _lost(map(after.key, new_dropped), map(before.key, old_dropped))
    callees = _lost(map(before.callee, old_open), map(after.callee, new_open))
    callees &= _lost(map(after.callee, new_dropped), map(before.callee, old_dropped))
    for handler, steps in by_handler.items():
        if any(after.key(step) in keys for step in steps) or all(after.callee(step) in callees for step in steps):
            yield handler.span


def _newly_discarded(before: _Errors, old: Definition, after: _Errors, new: Definition) -> Iterator[Span]:
    discarded = _own(after.discarded, new)
    keys = _lost(map(before.key, _own(before.checked, old)), map(after.key, _own(after.checked, new)))
    keys &= _lost(map(after.key, discarded), map(before.key, _own(before.discarded, old)))
    return (span for span in discarded if after.key(span) in keys)


def _own(spans: Spans, definition: Definition) -> list[Span]:
    """Those in a definition, outside the definitions in it."""
    return [span for span in spans.within(definition.span) if definition.file.definition_at(span.start) is definition]


def _lost(before: Iterable[str], after: Iterable[str]) -> set[str]:
    return set(Counter(before) - Counter(after))


def _first_changed(file: ParsedFile, span: Span, added: set[int]) -> int:
    lines = range(file.line_at(span.start), file.line_at(span.end) + 1)
    return next((line for line in lines if line in added), lines[0])


def _finding(facts: Facts, file: FileChange, definition: Definition, lines: set[int]) -> Finding:
    where = named([definition.name]) if definition.parent else "this file"
    message = f"Code in {where} that could fail before now has every error dropped in silence."
    evidence = (Evidence.after(facts.change, file.path, line, "errors are dropped here") for line in sorted(lines))
    finding = Finding.of("suppression", file.path, message, *evidence, level=Level.WARN)
    return finding._replace(symbol=definition.name, remedy=_REMEDY)
