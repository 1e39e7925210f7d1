"""What the change's tests gained: where a lost test, case or assertion may have gone."""

from collections import Counter
from collections.abc import Set
from functools import cached_property

from scopegate.checks.weakening.reading.blocks import Assertion, Block, Role
from scopegate.checks.weakening.reading.claims import Grade
from scopegate.checks.weakening.suites.pairing import Pairing, Placed, Revision
from scopegate.model.similarity import Index, likeness, share_within, words_of


def only_in(assertions: list[Assertion], others: list[Assertion]) -> list[Assertion]:
    """The assertions of one block that the other lacks."""
    spare = Counter(assertion.key for assertion in others)
    found = []
    for assertion in assertions:
        spare[assertion.key] -= 1
        if spare[assertion.key] < 0:
            found.append(assertion)
    return found


def _is_hollow(test: Block) -> bool:
    return bool(test.assertions) and all(each.claim.grade is Grade.VACUOUS for each in test.assertions)


class Gains:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing

    @cached_property
    def tests(self) -> int:
        """The net number of tests gained. A new row of a table counts as one."""
        return sum(self.tests_by_file.values()) - sum(old.block.is_live_test for old in self._pairing.lost)

    @cached_property
    def tests_by_file(self) -> Counter[Revision]:
        found: Counter[Revision] = Counter()
        for revision, block in self._pairing.fresh:
            found[revision] += max(len(block.cases), 1) if block.is_live_test and not _is_hollow(block) else 0
        for old, new in self._pairing.edited:
            found[new.revision] += max(len(new.block.cases) - len(old.block.cases), 0)
        return found

    @cached_property
    def assertions(self) -> int:
        """The net number of assertions gained."""
        lost = sum(len(old.block.assertions) for old in self._pairing.lost)
        return (
            len(self._gained)
            - lost
            - sum(len(only_in(old.block.assertions, new.block.assertions)) for old, new in self._pairing.edited)
        )

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of the added lines."""
        files = {new.revision.file.path: new.revision.file for new in self._changed}
        return words_of("\n".join(line for file in files.values() for _, line in file.added_lines()))

    def has_assertion_like(self, assertion: Assertion) -> bool:
        words = words_of(assertion.text)
        return any(likeness(words, other) >= 0.7 for other in self._assertions.near(words))

    def has_block_with(self, words: Set[str]) -> bool:
        """Whether one new or edited block holds nearly all of these words, as after a merge or a parametrisation."""
        return any(share_within(words, other) >= 0.8 for other in self._blocks.near(words))

    @cached_property
    def _changed(self) -> list[Placed]:
        return self._pairing.fresh + [new for _, new in self._pairing.edited]

    @cached_property
    def _gained(self) -> list[Assertion]:
        fresh = [each for new in self._pairing.fresh if not new.block.is_off for each in new.block.assertions]
        return fresh + [
            each for old, new in self._pairing.edited for each in only_in(new.block.assertions, old.block.assertions)
        ]

    @cached_property
    def _assertions(self) -> Index[frozenset[str]]:
        return Index((words, words) for words in dict.fromkeys(words_of(each.text) for each in self._gained))

    @cached_property
    def _blocks(self) -> Index[frozenset[str]]:
        grown = [new for old, new in self._pairing.edited if len(new.block.text) > len(old.block.text)]
        blocks = (new.block for new in self._pairing.fresh + grown)
        return Index(
            (block.words, block.words) for block in blocks if block.role is not Role.SUITE and not block.is_off
        )
