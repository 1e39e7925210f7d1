"""Whether the code that a guard was for is still there. A guard that goes with its code is no loss."""

from collections import Counter
from collections.abc import Sequence

from scopegate import limits
from scopegate.checks.guards.guard import Evidently, Guard, GuardForm
from scopegate.checks.guards.subjects import SubjectSide, holder_of
from scopegate.code.spans import Span, gaps

_ALIKE = 0.5
_SAME_QUERY = 0.4  # a query loses many of its words with its filter


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """The share of their words that two pieces of code have in common."""
    return len(set(one) & set(other)) / max(len({*one, *other}), 1)


class GuardedCode:
    """Pairs the statements of one version of a subject with those of the other, which may be the earlier one."""

    def __init__(self, own: SubjectSide, other: SubjectSide) -> None:
        self._own, self._other = own, other
        self._counts = [Counter(_text(version, each) for each in _statements(version)) for version in (own, other)]
        fresh = self._counts[1] - self._counts[0]
        edited = [each for each in _statements(other) if _text(other, each) in fresh][: limits.GUARD_COMPARISONS]
        self._fresh = [(each, other.source.words_in(each)) for each in edited]

    def keeps_code_of(self, guard: Guard) -> bool:
        source = self._own.source
        if guard.source is not source or not self._own.span.holds(guard.span):
            return True  # it is on a class or a group
        if self._own.definition and self._own.definition.kind == "class" and holder_of(guard).kind == "method":
            return True  # its method is gone, and that of the base class runs instead
        if not guard.stands_alone:
            return self._has_successor(guard)
        block = guard.guarded or source.flow.block_around(guard.extent)
        while block and self._own.span.holds(block):
            others = (each for each in source.flow.statements.within(block) if not guard.extent.holds(each))
            guarded = [each for each in others if each.start >= guard.extent.end][: limits.GUARD_COMPARISONS]
            if guarded:
                return 2 * sum(map(self._survives, guarded)) >= len(guarded)
            block = source.flow.blocks.outer(block)
            if block and self._own.span.holds(block) and not self._survives_in(block, guard):
                return False
        return True

    def _has_successor(self, guard: Guard) -> bool:
        """Whether an edited statement is the one that the guard was part of."""
        source = self._own.source
        statement = source.flow.statements.around(guard.span.start) or guard.extent
        is_unsure_call = guard.form is GuardForm.CALL and guard.evidently < Evidently.SURELY
        if (is_unsure_call or guard.form is GuardForm.FILTER) and (variable := _assigned(self._own, statement)):
            calls = (each for each, _ in self._fresh if "(" in _text(self._other, each))
            if any(_assigned(self._other, each) == variable for each in calls):
                return True
        rest = tuple(word for part in gaps(statement, [guard.span]) for word in source.words_in(part))
        bound = _SAME_QUERY if guard.form is GuardForm.FILTER else _ALIKE
        forms = (rest, source.words_in(statement))
        return any(likeness(form, words) >= bound for form in forms for _, words in self._fresh)

    def _survives_in(self, block: Span, guard: Guard) -> bool:
        others = [each for each in self._own.source.flow.statements.within(block) if not guard.extent.holds(each)]
        return not others or any(map(self._survives, others[: limits.GUARD_COMPARISONS]))

    def _survives(self, statement: Span) -> bool:
        text = _text(self._own, statement)
        if self._counts[1][text] >= self._counts[0][text]:
            return True
        words = self._own.source.words_in(statement)
        return any(likeness(words, other) >= _ALIKE for _, other in self._fresh)


def _statements(version: SubjectSide) -> list[Span]:
    statements = version.source.flow.statements
    around = statements.around(version.span.start)
    return list(dict.fromkeys([*filter(None, [around]), *statements.within(version.span)]))


def _assigned(version: SubjectSide, statement: Span) -> str:
    """The variable that a statement gives a value, if any."""
    variables = version.source.flow.variables.within(statement)
    is_own = variables and version.source.flow.statements.around(variables[0].start) == statement
    return version.source.file.text_in(variables[0]) if is_own else ""


def _text(version: SubjectSide, statement: Span) -> str:
    """Its code and its indentation, since one that leaves a branch now runs for others too."""
    file = version.source.file
    indentation = statement.start - file.span_of_line(file.line_at(statement.start)).start
    return f"{indentation} {''.join(file.code_in(statement).split())}"
