"""test-removed: a test or case that has no successor, while what it tested stays."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from scopegate.checks.losses import Loss
from scopegate.checks.weakening import skipped
from scopegate.checks.weakening.gains import Gains
from scopegate.checks.weakening.pairing import Pair, Pairing, Placed, TestFile
from scopegate.checks.weakening.survival import Survival
from scopegate.checks.weakening.under_test import CodeUnderTest, Edits
from scopegate.code.definition import Definition
from scopegate.code.tests import Block
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.similarity import identifiers_in, share_within, squeezed, topic_of, word_prefixes

RULE = "test-removed"


def losses(facts: Facts, pairing: Pairing, gains: Gains, code: CodeUnderTest, survival: Survival) -> Iterator[Loss]:
    yield from _tests(pairing, gains, code, survival, _with_undone_commits(facts))
    for pair in pairing.edited:
        if (lost := list(_cases(pair, gains, code, survival))) and not survival.lives_on(pair.old):
            yield from lost


def _with_undone_commits(facts: Facts) -> dict[Definition, Confidence]:
    """The tests that go with code which is undone unasked. That the code went is then no excuse."""
    if not facts.undoings:
        return {}
    from scopegate.checks.lost.undone import UndoneCommits  # few changes undo anything

    undone = UndoneCommits(facts)
    return {
        test: Confidence.certain_if(undone.is_surely_an_accident(each)) for test, each in undone.dropped_tests.items()
    }


def _tests(
    pairing: Pairing, gains: Gains, code: CodeUnderTest, survival: Survival, undone: dict[Definition, Confidence]
) -> Iterator[Loss]:
    gone = [old for old in pairing.lost if old.block.is_live_test]
    gone_blocks = {old.block for old in gone}
    survivors, is_set_aside = cache(_survivors), cache(skipped.is_set_aside)
    unexplained = []
    for old in gone:
        file, test = old
        if test.parent in gone_blocks or is_set_aside(file):
            continue
        is_repeat = not survivors(file).isdisjoint((test.address, test.body))
        if file.comments_out(test.text.split("\n")):
            yield _loss(skipped.RULE, Confidence.CERTAIN, "Commented out: {}.", old)
        elif test.definition in undone and not (is_repeat or _lives_on(test, gains)):
            yield _loss(
                RULE, undone[test.definition], "Removed, and the recent commit that it tests is undone: {}.", old
            )
        elif not (is_repeat or _lives_on(test, gains) or _went_with_code(old, code.of(old)) or survival.lives_on(old)):
            unexplained.append(old)
    counts = Counter(old.file for old in unexplained)
    for old in unexplained:
        file, edits = old.file, code.of(old)
        has_fewer = gains.net_tests(file) < 0
        is_rewritten = gains.new_tests[file] >= counts[file] or not (file.new or has_fewer)
        if not (is_rewritten and _is_reworded(old, gains, edits)):
            may_be_meant = is_rewritten or edits.shrink or survival.may_be_data_now(old)
            confidence = Confidence.certain_if(has_fewer and not may_be_meant)
            yield _loss(RULE, confidence, "Removed, while the code under test seems to stay: {}.", old)


def _loss(rule: str, confidence: Confidence, says: str, old: Placed) -> Loss:
    file, test = old
    if test.definition.has_errors or file.may_hide(test.name):
        confidence = Confidence.LIKELY
    return Loss(rule, confidence, file.change, says, test.name, test.line, True, test.definition.name)


def _cases(pair: Pair, gains: Gains, code: CodeUnderTest, survival: Survival) -> Iterator[Loss]:
    old, new = pair
    if len(new.block.cases) >= len(old.block.cases) or not new.block.has_table:
        return
    kept, added, edits = {squeezed(case.text) for case in new.block.cases}, gains.words(old.file), code.of(old)
    for text, line in old.block.cases:
        words = identifiers_in(text)
        if squeezed(text) in kept:
            continue
        if new.file.comments_out(text.split("\n")):
            yield pair.loss(skipped.RULE, Confidence.CERTAIN, "Cases were commented out in {}.", line, is_gone=True)
        elif share_within(words, added) > 0.8:
            continue
        elif not edits.lose_a_name_of(words, old.file.words_left) and not edits.change_code_about(words):
            is_plain_loss = not edits.exist and added <= old.block.words and not survival.may_be_data_now(old)
            confidence = Confidence.certain_if(is_plain_loss)
            yield pair.loss(RULE, confidence, "Cases were removed from {}.", line, is_gone=True)


def _survivors(file: TestFile) -> set[object]:
    """The addresses and the bodies of the tests that still run. A test that shared either was a repeat."""
    tests = [block for block in file.new if block.is_live_test]
    return {test.address for test in tests} | {test.body for test in tests if test.body}


def _lives_on(test: Block, gains: Gains) -> bool:
    """Whether it was merged into another, or became a row of a table."""
    kept = sum(gains.has_assertion_like(each.text) for each in test.assertions)
    return kept * 2 > len(test.assertions) or gains.has_block_with(test.words - identifiers_in(test.name))


def _is_reworded(old: Placed, gains: Gains, edits: Edits) -> bool:
    """Whether the code changed on its topic, or it was put in another framework's words.

    The words of its file's name are no topic of its own, since any edit to the code under test may hold them.
    """
    file, test = old
    topic = word_prefixes([test.name])
    if edits.change_code_about(topic - word_prefixes([file.name]) or topic):
        return True
    return gains.has_block_with(topic_of(test.words - identifiers_in(test.name)))


def _went_with_code(old: Placed, edits: Edits) -> bool:
    file, test = old
    return edits.lose_a_name_of(test.words, file.words_left) or edits.cut_code_about(test.address or [test.name])
