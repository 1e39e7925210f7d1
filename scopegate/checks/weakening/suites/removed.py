"""test-removed: a test or case that has no successor, while what it tested stays."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.reading.blocks import Block
from scopegate.checks.weakening.suites import skipped
from scopegate.checks.weakening.suites.gains import Gains
from scopegate.checks.weakening.suites.pairing import Pairing, Placed, Revision
from scopegate.checks.weakening.suites.product import Product
from scopegate.model.similarity import share_within, squeezed, topic_of, words_of

RULE = "test-removed"


def losses(pairing: Pairing, gains: Gains, product: Product) -> Iterator[Loss]:
    yield from _tests(pairing, gains, product)
    for old, new in pairing.edited:
        yield from _cases(old, new, gains, product)


def _tests(pairing: Pairing, gains: Gains, product: Product) -> Iterator[Loss]:
    gone = [old for old in pairing.lost if old.block.is_live_test]
    gone_blocks = {old.block for old in gone}
    survivors, is_set_aside = cache(_survivors), cache(skipped.is_set_aside)
    unexplained = []
    for revision, test in gone:
        if test.parent in gone_blocks or is_set_aside(revision):
            continue
        if revision.comments_out(test.text.split("\n")):
            yield Loss(skipped.RULE, True, revision.file, "Commented out: {}.", test.name, test.line, is_gone=True)
        elif not (
            _is_repeat(test, survivors(revision)) or _lives_on(test, gains) or _went_with_code(test, revision, product)
        ):
            unexplained.append(Placed(revision, test))
    counts = Counter(old.revision for old in unexplained)
    for revision, test in unexplained:
        is_rewritten = gains.tests_by_file[revision] >= counts[revision] or (not revision.new and gains.tests >= 0)
        if not (is_rewritten and _has_kin(test, gains, product)):
            is_certain = gains.tests < 0 and not is_rewritten and not product.shrinks
            says = "Removed, while the code under test seems to stay: {}."
            yield Loss(RULE, is_certain, revision.file, says, test.name, test.line, is_gone=True)


def _cases(old: Placed, new: Placed, gains: Gains, product: Product) -> Iterator[Loss]:
    if len(new.block.cases) >= len(old.block.cases) or not new.block.tables:
        return
    kept = {squeezed(text) for text, _ in new.block.cases}
    for text, line in old.block.cases:
        words = words_of(text)
        if squeezed(text) in kept:
            continue
        if new.revision.comments_out(text.split("\n")):
            says = "Cases were commented out in {}."
            yield Loss(skipped.RULE, True, old.revision.file, says, old.block.name, line, is_gone=True)
        elif share_within(words, gains.words) > 0.8:
            continue
        elif not product.lost_a_name_of(words, old.revision.words_left) and not product.changed_code_about(words):
            is_certain = not product.is_touched and gains.words <= old.block.words
            yield Loss(RULE, is_certain, old.revision.file, "Cases were removed from {}.", old.block.name, line, True)


def _survivors(revision: Revision) -> set[object]:
    tests = [block for block in revision.new if block.is_live_test]
    return {test.address for test in tests} | {test.body for test in tests} - {""}


def _is_repeat(test: Block, survivors: set[object]) -> bool:
    return test.address in survivors or test.body in survivors


def _lives_on(test: Block, gains: Gains) -> bool:
    """It was merged into another, or became a row of a table."""
    kept = sum(map(gains.has_assertion_like, test.assertions))
    return kept * 2 > len(test.assertions) or gains.has_block_with(test.words - words_of(test.name))


def _has_kin(test: Block, gains: Gains, product: Product) -> bool:
    """The code changed on its topic, or it was put in another framework's words."""
    return product.changed_code_about([test.name]) or gains.has_block_with(topic_of(test.words - words_of(test.name)))


def _went_with_code(test: Block, revision: Revision, product: Product) -> bool:
    return product.lost_a_name_of(test.words, revision.words_left) or product.cut_code_about(
        test.address or [test.name]
    )
