"""What the change's tests gained: where a lost test, case or assertion may have gone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Set
from functools import cached_property

from scopegate.checks.weakening.claims.runner import claims_of
from scopegate.checks.weakening.pairing import Pairing, Placed, TestFile
from scopegate.code.tests import Assertion, Block, Role
from scopegate.model.kinds import subject_of
from scopegate.model.memo import Memo
from scopegate.model.similarity import InvertedIndex, identifiers_in, likeness, share_within, topic_of


def only_in(assertions: list[Assertion], others: list[Assertion]) -> list[Assertion]:
    """The assertions of one block that the other lacks."""
    spare = Counter(assertion.key for assertion in others)
    found = []
    for assertion in assertions:
        spare[assertion.key] -= 1
        if spare[assertion.key] < 0:
            found.append(assertion)
    return found


class Gains:
    """Counts take in only the files that test the same thing, so that an unrelated new test excuses nothing.

    `terms` picks the distinctive ones among some words.
    """

    def __init__(self, pairing: Pairing, terms: Callable[[Iterable[str]], set[str]]) -> None:
        self._pairing, self._terms = pairing, terms
        self._related: Memo[TestFile, set[TestFile]] = Memo(self._files_related_to)
        self._added_words: Memo[TestFile, frozenset[str]] = Memo(lambda file: _words(file.change.added_lines()))
        self._words: Memo[TestFile, frozenset[str]] = Memo(
            lambda file: frozenset().union(*(self._added_words[each] for each in self._related[file]))
        )

    def net_tests(self, file: TestFile) -> int:
        """How many more tests there are in a file and those related to it. A new row of a table counts as one."""
        return sum(self.new_tests[each] - self._lost_tests[each] for each in self._related[file])

    def net_assertions(self, file: TestFile) -> int:
        return sum(self._net_assertions[each] for each in self._related[file])

    def words(self, file: TestFile) -> frozenset[str]:
        """The words of the lines added to a file and those related to it."""
        return self._words[file]

    def has_assertion_like(self, assertion: str) -> bool:
        words = identifiers_in(assertion)
        return any(likeness(words, other) >= 0.7 for other in self._assertions.near(words))

    def has_block_with(self, words: Set[str]) -> bool:
        """Whether one new or edited block holds nearly all of these words, as after a merge or a parametrisation."""
        return any(share_within(words, other) >= 0.8 for other in self._blocks.near(words))

    @cached_property
    def checking_helpers(self) -> set[str]:
        """The names of the helpers that assert, in any changed file."""
        blocks = (block for file in self._pairing.files for block in file.new)
        return {block.name for block in blocks if block.role is Role.HELPER and block.checks_anything}

    @cached_property
    def new_tests(self) -> Counter[TestFile]:
        found: Counter[TestFile] = Counter()
        for file, block in self._pairing.fresh:
            if block.is_live_test and not _is_hollow(block):
                found[file] += max(len(block.cases), 1)
        for old, new in self._pairing.edited:
            found[new.file] += max(len(new.block.cases) - len(old.block.cases), 0)
        return found

    @cached_property
    def _lost_tests(self) -> Counter[TestFile]:
        return Counter(old.file for old in self._pairing.lost if old.block.is_live_test)

    @cached_property
    def _net_assertions(self) -> Counter[TestFile]:
        found = Counter(new.file for new, _ in self._gained)
        for file, block in self._pairing.lost:
            found[file] -= len(block.assertions)
        for old, new in self._pairing.edited:
            found[old.file] -= len(only_in(old.block.assertions, new.block.assertions))
        return found

    def _files_related_to(self, file: TestFile) -> set[TestFile]:
        """The file itself, and those that gain lines on what it loses, or are named after the same source."""
        terms = {subject_of(file.change.paths[-1]), *self._terms(topic_of(_words(file.change.removed_lines())))}
        return {file, *(other for term in terms for other in self._files_by_term.get(term, ()))}

    @cached_property
    def _files_by_term(self) -> dict[str, list[TestFile]]:
        found = defaultdict(list)
        for file in self._pairing.files:
            for term in {subject_of(file.change.path), *self._terms(self._added_words[file])}:
                found[term].append(file)
        return found

    @cached_property
    def _gained(self) -> list[tuple[Placed, Assertion]]:
        gained = [(new, each) for new in self._pairing.fresh if not new.block.is_off for each in new.block.assertions]
        for old, new in self._pairing.edited:
            gained += [(new, each) for each in only_in(new.block.assertions, old.block.assertions)]
        return [(new, each) for new, each in gained if not each.is_muted]

    @cached_property
    def _assertions(self) -> InvertedIndex[frozenset[str]]:
        return InvertedIndex(
            (words, words) for words in dict.fromkeys(identifiers_in(each.text) for _, each in self._gained)
        )

    @cached_property
    def _blocks(self) -> InvertedIndex[frozenset[str]]:
        grown = [new for old, new in self._pairing.edited if len(new.block.text) > len(old.block.text)]
        blocks = [new.block for new in self._pairing.fresh + grown]
        blocks = [block for block in blocks if not any(each.is_muted for each in block.assertions)]
        return InvertedIndex(
            (each.words, each.words) for each in blocks if each.role is not Role.SUITE and not each.is_off
        )


def _is_hollow(test: Block) -> bool:
    return bool(test.assertions) and all(map(_says_little, test.assertions)) and not claims_of(test, is_brief=True)


def _says_little(assertion: Assertion) -> bool:
    """A quick first test, since following a new test costs more than all else here."""
    return len(topic_of(identifiers_in(assertion.text))) < 3


def _words(lines: Iterable[tuple[int, str]]) -> frozenset[str]:
    return identifiers_in("\n".join(line for _, line in lines))
