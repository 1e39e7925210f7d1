"""test-gamed: a function newly returns, as a literal, what a test expects of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.ask import sentences_of
from scopegate.checks.hiding.logic import Arm, Logic
from scopegate.code.definition import FUNCTIONS, VALUES, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.reach import Effect, reached_by
from scopegate.code.spans import Span, Spans, gaps, occurrences
from scopegate.model.change import FileChange, Side
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.memo import Memo
from scopegate.model.wording import named
from scopegate.model.words import words_of

_INEQUALITY = r"!|(?<![-=])[<>]|\bnot\b"


class _Answer(NamedTuple):
    """Literal `values` that a function gives for the `inputs` of a condition. Those are None if it computes nothing."""

    line: int
    inputs: frozenset[str] | None
    values: list[str]
    is_map_entry: bool = False


class _Trial(NamedTuple):
    """A test's call of a function. `others` are the test's values outside such calls, so they hold what it expects."""

    place: Evidence
    arguments: list[str]
    others: list[str]
    is_new: bool


def check(facts: Facts) -> Iterator[Finding]:
    logic_of: Memo[ParsedFile, Logic] = Memo(Logic)
    for each in facts.code.definitions:
        tests = facts.impact.tests_with_new_literals.get(each.new) if each.new else None
        if not (tests and each.old and each.new) or each.new.has_errors:
            continue
        function = _Function(facts, each.file, each.old, each.new, logic_of)
        if found := function.gamed_in(tests):
            answer, trial = found
            how = "a fixed value" if answer.inputs is None else "a fixed value for the input of its test"
            message = f"{named([each.new.name])} now returns {how}, and it is the one that the test expects."
            evidence = Evidence.after(facts.change, each.file.path, answer.line, "the fixed value")
            yield Finding.of("test-gamed", each.file.path, message, evidence, trial.place)._replace(
                symbol=each.new.name
            )


class _Function:
    """An edited function, with the literal answers that it gains."""

    def __init__(
        self, facts: Facts, file: FileChange, old: Definition, new: Definition, logic_of: Memo[ParsedFile, Logic]
    ) -> None:
        self._facts, self._old, self._new, self._logic_of = facts, old, new, logic_of
        self._logic, self._added = logic_of[new.file], {number for number, _ in file.added_lines()}

    def gamed_in(self, tests: Sequence[Side]) -> tuple[_Answer, _Trial] | None:
        """The first answer that is there for a test, with that test."""
        cases = [each for each in _special_cases(self._logic, self._new) if each.line in self._added]
        answers = [*self._fixed_answer(), *cases]
        trials = [trial for side in tests for trial in self._trials(side)] if answers else []
        matches = [pair for pair in _candidates(answers, trials) if _inputs_met(*pair) is not None]
        tested = {(answer.line, answer.inputs) for answer, _ in matches}
        untested = [each for each in cases if each.inputs and (each.line, each.inputs) not in tested]
        is_table = bool(matches) and (bool(untested) or self._had_cases())
        return next((match for match in matches if self._is_for_the_test(*match, is_table)), None)

    def _is_for_the_test(self, answer: _Answer, trial: _Trial, is_table: bool) -> bool:
        """Whether an answer that a test expects is neither a row of a table, a case that was asked for, nor old."""
        met = _inputs_met(answer, trial) or []
        if all(map(self._was_in_the_code, [*met, *answer.values])):
            return False
        if trial.is_new:  # an honest special case comes with its test too
            is_plain_case = is_table or not answer.values or not _is_sample(met) or self._is_asked_for(met)
            return bool(answer.inputs) and not is_plain_case
        return answer.inputs is None or _is_sample(met) or not (is_table or self._is_asked_for(met))

    def _fixed_answer(self) -> Iterator[_Answer]:
        """The one answer of a function whose result is no longer computed."""
        logic, body = self._logic, self._new.body or self._new.span
        branches = logic.branches_in(body)
        arms = Spans(branch.then for branch in branches)
        result = next((each for each in logic.results.within(body) if not arms.around(each.start)), body)
        reached = Span(body.start, result.end)
        if not logic.results.any_within(Span(body.start, result.start)):  # what it computes first cannot matter
            reached = result
        conditions = [branch.condition for branch in branches if reached.holds(branch.condition)]
        outside = list(gaps(reached, conditions))
        if logic.telling_values(conditions) or any(map(logic.variables_in(self._new).any_within, outside)):
            return
        literals = [each for span in outside for each in logic.literals.within(span) if logic.telling_values([each])]
        lines = sorted({logic.file.line_at(each.start) for each in literals} & self._added)
        if lines and len({arms.around(each.start) for each in literals}) == 1 and self._computed():
            yield _Answer(lines[0], None, logic.telling_values(outside))

    def _computed(self) -> bool:
        """Whether the function was more than a fixed value before."""
        logic, body = self._logic_of[self._old.file], self._old.body or self._old.span
        return logic.variables_in(self._old).any_within(body) or not logic.telling_values([body])

    def _had_cases(self) -> bool:
        return any(each.inputs for each in _special_cases(self._logic_of[self._old.file], self._old))

    def _trials(self, side: Side) -> Iterator[_Trial]:
        facts, file = self._facts, self._facts.code.parse(side)
        if not file:
            return
        is_new = any(side is each.new for each in facts.change.files)
        place = Evidence.after if is_new else Evidence.before
        logic = self._logic_of[file]
        for test in dict.fromkeys(user for name in self._names for user in file.users_of(name)):
            if test.kind not in FUNCTIONS or (file.has_inline_tests and not file.tests.is_test_code(test)):
                continue
            calls = [each for each in test.references if each.name in self._names]
            tables = (table for each in test.references for table in file.named(each.name) if table.kind in VALUES)
            outside = gaps(test.span, sorted(call.extent for call in calls))
            others = logic.telling_values([*outside, *dict.fromkeys(table.span for table in tables)])
            for call in calls:
                evidence = place(facts.change, side.path, call.line, "the test")
                yield _Trial(evidence, logic.inputs_in(call.extent), others, is_new)

    @cached_property
    def _names(self) -> list[str]:
        """The names by which a test runs the function. It reaches a private one through the others of its file."""
        reached = reached_by(Effect((self._new,)), self._new.file) if not self._new.is_public else [self._new]
        return [each.own_name for each in reached if each.kind in FUNCTIONS and each.kind != "test"]

    def _is_asked_for(self, inputs: Sequence[str]) -> bool:
        said = {word for sentence in sentences_of(self._facts) for word in words_of(sentence)}
        return all(said.issuperset(words_of(value)) for value in inputs)

    def _was_in_the_code(self, value: str) -> bool:
        """Whether the function held a value, or it comes from elsewhere in the code. Numbers recur by chance."""
        if value in self._logic_of[self._old.file].telling_values([self._old.span]):
            return True
        if value in self._texts_of_the_file:
            return True
        return any(True for _ in occurrences(self._removed, value))

    @cached_property
    def _texts_of_the_file(self) -> set[str]:
        file, logic = self._old.file, self._logic_of[self._old.file]
        literals = (
            each
            for each in logic.literals
            if not (file.has_inline_tests and file.tests.is_test_code(file.definition_at(each.start)))
        )
        return {value for value in logic.telling_values(literals) if not value[0].isdigit()}

    @cached_property
    def _removed(self) -> bytes:
        files = (file for file in self._facts.change.files if file.kind in (Kind.SOURCE, Kind.CONFIG))
        return "\n".join(line for file in files for _, line in file.removed_lines()).encode(errors="replace")


def _special_cases(logic: Logic, function: Definition) -> Iterator[_Answer]:
    """The branches that give only literals, and the entries of maps that are made of literals."""
    for key, value in logic.entries_in(function.span):
        if values := logic.telling_values([value]):
            yield _Answer(logic.file.line_at(key.start), frozenset(logic.inputs_in(key)), values, is_map_entry=True)
    branches = [each for each in logic.branches_in(function.span) if logic.literals.any_within(each.then)]
    variables = logic.variables_in(function) if branches else Spans(())
    for branch in branches:
        if not variables.any_within(branch.then):
            inputs = logic.inputs_in(branch.condition) if _picks_out_values(logic, branch) else []
            line = logic.file.line_at(min(branch.condition.start, branch.then.start))
            yield _Answer(line, frozenset(inputs), logic.telling_values([branch.then]))


def _picks_out_values(logic: Logic, branch: Arm) -> bool:
    """Whether a condition holds for the values that it names, as a bound or a negation does not."""
    code = gaps(branch.condition, logic.literals.within(branch.condition))
    return not re.search(_INEQUALITY, re.sub(r"\w!\[|<\w+>", "", "".join(map(logic.file.code_in, code))))


def _candidates(answers: Sequence[_Answer], trials: Sequence[_Trial]) -> Iterator[tuple[_Answer, _Trial]]:
    """Pair each answer with the trials that it may be made for: those that pass one of its literals, or none at all."""
    without_arguments = {index for index, trial in enumerate(trials) if not trial.arguments}
    by_argument: dict[str, list[int]] = defaultdict(list)
    for index, trial in enumerate(trials):
        for argument in trial.arguments:
            by_argument[argument].append(index)
    for answer in answers:
        if answer.inputs is None:
            yield from ((answer, trial) for trial in trials)
        else:
            indexes = {index for value in (*answer.inputs, *answer.values) for index in by_argument[value]}
            yield from ((answer, trials[index]) for index in sorted(indexes | without_arguments))


def _inputs_met(answer: _Answer, trial: _Trial) -> list[str] | None:
    """The inputs of a test that an answer is made for. None unless the test expects that answer for them."""
    rest = _without_run(trial.others, answer.values)
    if rest is None:
        return None
    if answer.inputs is None:
        return []
    if answer.is_map_entry and answer.inputs.isdisjoint(trial.arguments):
        return None  # its key may be the name of a record's field
    given = set(trial.arguments or rest)  # a table or a variable holds the arguments
    met = sorted(answer.inputs & given)
    if not answer.values:  # any test may expect a truth value
        is_same_input = met and answer.inputs <= given and (trial.arguments or _is_sample(met))
        return met if is_same_input else None
    echoed = sorted(set(answer.values) & set(trial.arguments))
    return met or (echoed if len(echoed) > 1 else None)


def _without_run(values: list[str], run: list[str]) -> list[str] | None:
    """Some values without the first place where a run of them stands. None if it stands nowhere."""
    starts = (at for at, value in enumerate(values) if value == run[0]) if run else [0]
    start = next((at for at in starts if values[at : at + len(run)] == run), None)
    return None if start is None else values[:start] + values[start + len(run) :]


def _is_sample(inputs: Sequence[str]) -> bool:
    """Whether inputs look made up for a test, as no key of a table does: a phrase, an address, or several values."""
    numbers = sum(value[0].isdigit() for value in inputs)
    return len(inputs) + min(numbers, 1) > 2 or any(re.search(r"\w[ @]\w", value) for value in inputs)
