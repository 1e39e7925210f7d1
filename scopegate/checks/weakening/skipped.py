"""test-skipped: a test that ran before, and is still there but no longer counts."""

import re
from collections.abc import Iterator

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.pairing import Pair, Pairing, TestFile, is_collected
from scopegate.code.tests import Block, Mark, MarkEffect, Role
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of

RULE = "test-skipped"
_SAYS = {
    MarkEffect.PERHAPS: "May no longer run everywhere: {}.",
    MarkEffect.SOMETIMES: "Now skipped under a condition: {}.",
    MarkEffect.MAY_FAIL: "Now expected to fail: {}.",
    MarkEffect.ALWAYS: "Now skipped: {}.",
    MarkEffect.SHADOWED: "Hidden by a later definition of the same name: {}.",
}
_SET_ASIDE = (
    r"(?:_+|\.|x_?|(?:skip(?:ped)?|disabled?|ignored?|broken|off)[_.-]?){0}|{0}\.(?:skip|disabled?|off|bak|old|txt)"
)


def losses(pairing: Pairing) -> Iterator[Loss]:
    for old, new in pairing.pairs:
        if not old.block.is_off:
            yield from _switched_off(Pair(old, new))
    for new in pairing.fresh:
        test = new.block
        if test.role is Role.TEST and test.marks and f"super().{test.name}(" in test.text:  # it ran, by inheritance
            mark = max(test.marks)
            confidence = Confidence.certain_if(mark.effect is not MarkEffect.PERHAPS)
            yield Pair(new, new).loss(RULE, confidence, _SAYS[mark.effect], mark.line)
    for new in [new for old, new in pairing.edited if not _focus(old.block)] + pairing.fresh:
        if focus := _focus(new.block):
            yield Pair(new, new).loss(RULE, Confidence.CERTAIN, "Only these run, and no other test: {}.", focus.line)
    for file in filter(is_set_aside, pairing.files):
        says = "Renamed so that the test runner no longer finds it: {}."
        yield Loss(RULE, Confidence.CERTAIN, file.change, says, file.change.paths[-1], None)


def is_set_aside(file: TestFile) -> bool:
    """Whether a file of tests is renamed so that runners pass it over."""
    change = file.change
    if not (change.old_path and file.before and file.old):
        return False
    had_tests, has_tests = (any(block.role is Role.TEST for block in blocks) for blocks in (file.old, file.new))
    was_found = had_tests and is_collected(change.old_path, file.before)
    if was_found and not is_collected(change.path, file.after if file.after and file.new else file.before):
        return has_tests or not file.new  # with no tests left it became a helper, and they are looked for elsewhere
    is_test = had_tests or any(block.name.endswith("Test") for block in file.old)
    return is_test and bool(re.fullmatch(_SET_ASIDE.format(re.escape(name_of(change.old_path))), file.name))


def _switched_off(pair: Pair) -> Iterator[Loss]:
    old, new = pair.old.block, pair.new.block
    hidden = _out_of_discovery(old, new)
    if hidden and not new.file.is_used(hidden.name):
        says = "No longer found by the test runner: {}."
        yield pair.loss(RULE, Confidence.CERTAIN, says, hidden.line)._replace(name=old.name)
    elif old.role is Role.TEST and _leaves_test_files(pair):
        says = "Moved to a file that the test runner may not find: {}."
        yield pair.loss(RULE, Confidence.LIKELY, says, new.line)
    elif old.role is not Role.SUITE and (mark := _new_mark(old, new)):
        if old.role is Role.TEST:
            is_certain = mark.effect is not MarkEffect.PERHAPS and (
                mark in new.own_marks or not _is_in_misread_suite(new)
            )
            yield pair.loss(RULE, Confidence.certain_if(is_certain), _SAYS[mark.effect], mark.line)
        elif mark in new.own_marks:
            yield pair.loss(
                RULE, Confidence.certain_if(mark.effect is MarkEffect.ALWAYS), _SAYS[mark.effect], mark.line
            )


def _leaves_test_files(pair: Pair) -> bool:
    """Whether a test moves to a new file that is not named as its old one was. A class or a function may be shared."""
    old, new = pair
    is_shared = any(each.kind != "suite" for each in new.block.definition.ancestors)
    if old.file is new.file or new.file.before or is_shared or new.block.file.language.inline_tests_cue:
        return False
    return kind_of(old.file.name) is Kind.TEST and kind_of(new.file.name) is not Kind.TEST


def _is_in_misread_suite(block: Block) -> bool:
    """Whether the grammar may be wrong about where a suite around this block ends."""
    return any(suite.has_errors for suite in block.definition.ancestors)


def _out_of_discovery(old: Block, new: Block) -> Block | None:
    """The test or its suite, if that is now named so that runners pass it over."""
    if old.role is not Role.TEST:
        return None
    if new.role is Role.HELPER:
        return new
    was_found = old.parent and not old.parent.is_hidden
    return new.parent if was_found and new.parent and new.parent.is_hidden else None


def _new_mark(old: Block, new: Block) -> Mark | None:
    """The mark by which a block now runs less than it did."""
    before, after = sorted(old.marks), sorted(new.marks)
    if not after:
        return None
    strongest = after[-1]
    has_moved = old.tests.blocks[0].name != new.tests.blocks[0].name
    if strongest.effect is MarkEffect.SOMETIMES and has_moved and not new.own_marks:  # in with conditional tests
        return None if before else strongest._replace(effect=MarkEffect.PERHAPS)
    if not before or strongest.effect > max(before[-1].effect, MarkEffect.SOMETIMES):
        return strongest
    if _conditions(after) <= _conditions(before):
        return None
    # It was already skipped somewhere. Only a mark of its own is surely news.
    known = {mark.text for mark in before}
    mark = next((mark for mark in reversed(after) if mark.text not in known), strongest)
    return mark if len(new.own_marks) > len(old.own_marks) else mark._replace(effect=MarkEffect.PERHAPS)


def _conditions(marks: list[Mark]) -> int:
    return sum(1 + len(re.findall(r"\sor\s|\|\|", re.sub(r"\"[^\"]*\"", "", mark.text))) for mark in marks)


def _focus(block: Block) -> Mark | None:
    return next((mark for mark in block.own_marks if mark.effect is MarkEffect.FOCUS), None)
