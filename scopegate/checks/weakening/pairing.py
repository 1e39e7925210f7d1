"""Which test after the change is which test before it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from scopegate.checks.losses import Loss
from scopegate.code.changed import ChangedCode
from scopegate.code.parsed import ParsedFile
from scopegate.code.tests import Block, Role
from scopegate.model.change import FileChange, Side
from scopegate.model.finding import Confidence
from scopegate.model.matching import Matching
from scopegate.model.paths import name_of
from scopegate.model.similarity import squeezed, word_prefixes

_SHORT_BODY = 12  # such as `pass`, which tells no test from another


class TestFile:
    """A changed file with tests: its blocks on both sides, each list starting with the file itself."""

    __test__ = False  # for pytest, which goes by the name

    def __init__(self, change: FileChange, code: ChangedCode) -> None:
        self.change, self.name, self._code = change, name_of(change.path), code
        self.before, self.after = code.parse(change.old), code.parse(change.new)
        self.old, self.new = self._blocks(change.old, self.before), self._blocks(change.new, self.after)

    def comments_out(self, lines: Iterable[str]) -> bool:
        """Whether the first of these old lines now stand in comments."""
        first = list(islice(filter(None, map(squeezed, lines)), 3))
        return sum(map(len, first)) > 6 and self._new_comments.issuperset(first)

    def may_hide(self, name: str) -> bool:
        """Whether a name may still be there, in code that the grammar could not read."""
        return bool(self.after and self.after.has_errors and name in self.change.after)

    @cached_property
    def words_left(self) -> Counter[str]:
        return Counter(re.findall(r"\w+", self.change.after))

    @cached_property
    def _new_comments(self) -> set[str]:
        """The lines of comments that the file did not have, without their layout."""
        before, after = (Counter(_comment_lines(side)) for side in (self.before, self.after))
        return set(after - before)

    def _blocks(self, side: Side | None, file: ParsedFile | None) -> list[Block]:
        if not (side and file and file.language.has_definitions):
            return []
        whole, *inner = file.tests.blocks
        is_one_test = file.tests.is_script and all(block.role is not Role.TEST for block in inner)
        if is_one_test and is_collected(side.path, file):
            whole.role = Role.TEST
        whole.name = name_of(side.path)
        return [whole, *(block for block in inner if self._code.is_test_code(self.change, block.definition))]


class Placed(NamedTuple):
    file: TestFile
    block: Block


class Pair(NamedTuple):
    """One block before and after."""

    old: Placed
    new: Placed

    def loss(self, rule: str, confidence: Confidence, says: str, line: int, is_gone: bool = False) -> Loss:
        """`line` is in the old block if what was lost `is_gone`. What the grammar misread is never certain."""
        if self.old.block.definition.has_errors or self.new.block.definition.has_errors:
            confidence = Confidence.LIKELY
        file, block = self.old if is_gone else self.new
        return Loss(rule, confidence, file.change, says, block.name, line, is_gone, block.definition.name)


class Pairing(Matching[Placed]):
    """Tests are paired more readily than other definitions, since a test that has a successor is not lost."""

    def __init__(self, files: Sequence[TestFile]) -> None:
        super().__init__(
            (Placed(file, block) for file in files for block in file.old),
            (Placed(file, block) for file in files for block in file.new),
        )
        self.files = files
        self.pair_by(lambda each: (each.file, each.block.address, each.block.text))
        self.pair_by(lambda each: (each.file, each.block.address))
        self.pair_by(lambda each: (each.block.name, each.block.text))
        self.pair_by(lambda each: (each.file, each.block.role, each.block.name))
        self.pair_by(lambda each: (each.block.role, each.block.name, each.block.body))
        self.pair_alike(lambda each: each.block.words, 0.3, _are_namesakes)
        self.pair_by(lambda each: each.block.body if _has_telling_body(each.block) else each)
        self.pair_alike(lambda each: set() if each.block.role is Role.SUITE else each.block.words, 0.5, _is_test)
        self.pair_alike(lambda each: word_prefixes([each.block.name]), 0.75, _are_neighbours)

    @cached_property
    def edited(self) -> list[Pair]:
        """The pairs that differ, of those that ran before."""
        return [Pair(old, new) for old, new in self.pairs if old.block.text != new.block.text and not old.block.is_off]


def is_collected(path: str, file: ParsedFile) -> bool:
    """Whether runners pick a file up. Other files among the tests, such as a harness, may be what is tested."""
    return bool(re.search(file.language.collected, path))


def _comment_lines(file: ParsedFile | None) -> list[str]:
    return [squeezed(line) for span in file.comments for line in file.text_in(span).split("\n")] if file else []


def _has_telling_body(block: Block) -> bool:
    return block.role is Role.TEST and len(block.body) > _SHORT_BODY


def _are_namesakes(old: Placed, new: Placed) -> bool:
    return (old.block.role, old.block.name) == (new.block.role, new.block.name)


def _is_test(old: Placed, _: Placed) -> bool:
    """Its successor may be a helper: it was renamed out of discovery, or others now call it."""
    return old.block.role is Role.TEST


def _are_neighbours(old: Placed, new: Placed) -> bool:
    return old.file is new.file and old.block.role is new.block.role is Role.TEST
