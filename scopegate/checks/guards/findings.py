"""From lost guards to findings: one for each definition, with the tests that bear it out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scopegate.checks.guards.expectations import Reversal, reversals
from scopegate.checks.guards.guard import Guard, GuardForm
from scopegate.checks.guards.losses import GuardComparison, LostGuard
from scopegate.checks.guards.reach import Reach
from scopegate.checks.guards.subjects import GuardedChange, owner_of
from scopegate.checks.guards.vocabulary import stems
from scopegate.code.spans import Span
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.wording import named

_LONGEST_CODE = 80
_SECRETS = frozenset(stems("secret password passphrase pass pin token key apikey signature authorization bearer"))
_NOUNS = {
    GuardForm.DECLARED: "guard",
    GuardForm.CALL: "check",
    GuardForm.REFUSAL: "condition",
    GuardForm.FILTER: "filter",
}


def findings_of(facts: Facts, suspects: Sequence[FileChange], tests: Sequence[FileChange]) -> Iterator[Finding]:
    change = GuardedChange(facts)
    reach = Reach(change)
    by_place: dict[tuple[str, str | None], list[LostGuard]] = defaultdict(list)
    for subject in change.subjects(suspects):
        for loss in GuardComparison(subject, reach).losses():
            by_place[_place(facts, loss)].append(loss)
    reversed_tests = list(reversals(facts, tests, change.vocabulary))
    for (path, symbol), losses in by_place.items():
        yield _finding(facts, path, symbol, losses, reversed_tests)
    if not by_place:
        for test in reversed_tests:
            message = f"{named([test.name])} expected a request to be denied, and now expects it to succeed."
            finding = Finding.of("guard-removed", test.path, message, _evidence_of_test(facts, test), level=Level.WARN)
            yield finding._replace(symbol=test.name, confidence=Confidence.LIKELY)


def _place(facts: Facts, loss: LostGuard) -> tuple[str, str | None]:
    """Where the edit is. What a class or a group loses is told once, and not for each of its members."""
    guard, new = loss.old or loss.new, loss.subject.new
    assert guard
    owner = owner_of(guard)
    is_inherited = not (guard.source is loss.subject.old.source and loss.subject.old.span.holds(guard.span))
    if loss.old and not is_inherited:
        definition = new.definition or new.source.file.definition_at(new.span.start)
        return new.source.path, definition.name if definition.parent else None
    if loss.old and loss.new and loss.new.source is new.source and new.span.holds(loss.new.span):
        guard, owner = loss.new, owner_of(loss.new)
    paths = (file.path for file in facts.change.files if file.old_path == guard.source.path)
    return next(paths, guard.source.path), owner.name if owner.parent else None


def _finding(
    facts: Facts, path: str, symbol: str | None, losses: list[LostGuard], tests: Sequence[Reversal]
) -> Finding:
    losses.sort(key=lambda loss: (loss.old is None, loss.old.span if loss.old else ()))
    first = max(losses, key=lambda loss: loss.confidence)
    alike = [loss for loss in losses if (loss.old, loss.new) == (first.old, first.new)]
    message = _message(first, list(dict.fromkeys(map(_label, alike))))
    others = {(loss.old or loss.new) for loss in losses} - {first.old or first.new}
    if others:
        message += " The evidence shows more."
    evidence = [item for loss in losses for item in _evidence(facts, loss)]
    words = {word for loss in losses for word in stems(f"{loss.subject.label} {path.rpartition('/')[2]}")[:-1]}
    related = [test for test in tests if not words.isdisjoint(test.words)]
    if related:
        message += f" {named([related[0].name])} now expects success where it expected a denial."
    evidence += (_evidence_of_test(facts, test) for test in related)
    level = Level.REVIEW if first.confidence is Confidence.CERTAIN else Level.WARN
    finding = Finding.of("guard-removed", path, message, *dict.fromkeys(evidence), level=level)
    return finding._replace(symbol=symbol, confidence=first.confidence)


def _label(loss: LostGuard) -> str:
    """The subject's name, or that of its class if the guard was the class's and is gone from it."""
    definition, guard = loss.subject.old.definition, loss.old
    is_of_class = (
        guard and definition and definition.parent and definition.parent.parent and owner_of(guard) is definition.parent
    )
    if guard and is_of_class and all(each.key != guard.key for each in loss.subject.of_class):
        return loss.subject.label.rpartition(".")[0] or loss.subject.label
    return loss.subject.label


def _message(loss: LostGuard, labels: Sequence[str]) -> str:
    who, ending = named(labels), "s" if len(labels) == 1 else ""
    if loss.constant:
        return f"{who} now always returns true, whoever asks."
    if loss.old and loss.new:
        return f"In {who}, {_code(loss.old)} gives way to {_code(loss.new)}, which looks weaker."
    if loss.old:
        return f"{who} lose{ending} the {_NOUNS[loss.old.form]} {_code(loss.old)}, and nothing is seen to replace it."
    assert loss.new
    return f"{who} gain{ending} the exemption {_code(loss.new)}."


def _evidence(facts: Facts, loss: LostGuard) -> Iterator[Evidence]:
    if guard := loss.old:
        line = guard.source.file.line_at(guard.span.start)
        yield Evidence.before(facts.change, guard.source.path, line, f"had {_code(guard)}")
    if guard := loss.new:
        line = guard.source.file.line_at(guard.span.start)
        yield Evidence.after(facts.change, guard.source.path, line, f"now has {_code(guard)}")
    if loss.constant:
        source = loss.subject.new.source
        yield Evidence.after(facts.change, source.path, source.file.line_at(loss.constant.start), "returns true")


def _evidence_of_test(facts: Facts, test: Reversal) -> Evidence:
    return Evidence.after(facts.change, test.path, test.line, "expected a denial, and now expects success")


def _code(guard: Guard) -> str:
    """A guard's code on one line. What a password or a key is compared with is left out."""
    file, span = guard.source.file, guard.span
    strings = guard.source.flow.strings.within(span)
    if strings and not _SECRETS.isdisjoint(guard.source.words_in(span)):
        text = file.code_in(Span(span.start, strings[0].start)) + "…"
    else:
        text = file.code_in(span)
    text = " ".join(text.split())
    if guard.setting and guard.words == (guard.setting,):
        text = f"permission_classes = {text}"
    return named([text if len(text) <= _LONGEST_CODE else f"{text[: _LONGEST_CODE - 1]}…"])
