"""Pair the tests of a change, and ask each rule what was lost."""

from collections.abc import Iterator, Sequence

from scopegate.checks.losses import Loss
from scopegate.checks.weakening import exclusions, skipped
from scopegate.checks.weakening.pairing import Pairing, TestFile
from scopegate.checks.weakening.under_test import CodeUnderTest
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind


def losses(facts: Facts, files: Sequence[FileChange]) -> Iterator[Loss]:
    test_files = [TestFile(file, facts.code) for file in files]
    support = facts.impact.support
    sides = (support.unchanged[path] for path in support.users)
    users = [TestFile(FileChange(side.path, side, side, (), 0, 0, Kind.TEST), facts.code) for side in sides]
    pairing = Pairing(test_files + users)
    switched_off = list(skipped.losses(pairing))
    yield from switched_off
    if pairing.lost or support.imports or any(map(facts.code.edits_tests, files)):
        yield from _of_edited_tests(facts, pairing, CodeUnderTest(facts, test_files), switched_off)
    for test_file in test_files:
        yield from exclusions.losses(facts, test_file)
        if lines := _misread_lines(facts, test_file):
            says = "The grammar could not read some changed lines of {}, so its tests were compared only in part."
            yield Loss("not-scanned", Confidence.LIKELY, test_file.change, says, test_file.name, lines[0])


def _of_edited_tests(facts: Facts, pairing: Pairing, code: CodeUnderTest, switched_off: list[Loss]) -> Iterator[Loss]:
    # A change that only adds tests need not load what follows them.
    from scopegate.checks.weakening import assertions, removed
    from scopegate.checks.weakening.gains import Gains
    from scopegate.checks.weakening.survival import Survival

    gains, survival = Gains(pairing, code.terms), Survival(facts, pairing, code)
    gone = list(removed.losses(facts, pairing, gains, code, survival))
    yield from gone
    yield from assertions.losses(pairing, survival, gains, code, {loss.symbol for loss in switched_off + gone})


def _misread_lines(facts: Facts, file: TestFile) -> list[int]:
    """The changed lines of test code that the grammar could not read. A new test had nothing to lose."""
    code, after = facts.code, file.after
    lines = code.misread_lines(file.change) if file.before else []
    if not (after and lines):
        return []
    added = {each.new for each in code.definitions_in(file.change) if not each.old}
    holders = {line: after.definition_on(line) for line in lines}
    return [
        line
        for line, holder in holders.items()
        if code.is_test_code(file.change, holder) and added.isdisjoint((holder, *holder.ancestors))
    ]
