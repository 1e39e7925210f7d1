"""Which block after the change is which block before it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from scopegate.checks.weakening.languages import dialect_of
from scopegate.checks.weakening.reading.blocks import Block, Role
from scopegate.checks.weakening.reading.code import Code
from scopegate.checks.weakening.reading.outline import blocks_of
from scopegate.model.change import FileChange, Side
from scopegate.model.matching import Matching
from scopegate.model.similarity import squeezed, stems_of

_SHORT_BODY = 12  # such as a closing brace, which tells no test from another


class Revision:
    """A changed test file: its blocks on both sides, each list starting with the file itself."""

    def __init__(self, file: FileChange) -> None:
        self.file, self.old, self.new = file, _blocks(file.old), _blocks(file.new)

    def comments_out(self, lines: Iterable[str]) -> bool:
        """Whether the first of these old lines now stand in comments."""
        first = list(islice(filter(None, map(squeezed, lines)), 3))
        return sum(map(len, first)) > 6 and self._new_prose.issuperset(first)

    @cached_property
    def words_left(self) -> Counter[str]:
        return Counter(re.findall(r"\w+", self.file.after))

    @cached_property
    def checking_helpers(self) -> set[str]:
        return {block.name for block in self.new if block.role is Role.HELPER and block.checks_anything}

    @cached_property
    def _new_prose(self) -> set[str]:
        if not self.new:
            return set()
        code = self.new[0].code
        # A block comment is two added lines around unchanged ones.
        is_wrapping = any(
            line.strip().startswith(("/*", '"""', "'''")) for hunk in self.file.hunks for line in hunk.added[-1:]
        )
        numbers = (
            range(1, code.text.count("\n") + 2) if is_wrapping else (number for number, _ in self.file.added_lines())
        )
        return code.prose_on(numbers)


class Placed(NamedTuple):
    revision: Revision
    block: Block


class Pairing(Matching[Placed]):
    def __init__(self, revisions: Sequence[Revision]) -> None:
        super().__init__(
            (Placed(each, block) for each in revisions for block in each.old),
            (Placed(each, block) for each in revisions for block in each.new),
        )
        self.revisions = revisions
        self.pair_by(lambda each: (each.revision, each.block.address, each.block.text))
        self.pair_by(lambda each: (each.revision, each.block.address))
        self.pair_by(lambda each: (each.block.name, each.block.text))
        self.pair_by(lambda each: (each.revision, each.block.role, each.block.name))
        self.pair_by(lambda each: (each.block.role, each.block.name))
        self.pair_by(
            lambda each: (
                (each.block.role is Role.TEST and len(each.block.body) > _SHORT_BODY and each.block.body) or each
            )
        )
        self.pair_alike(lambda each: set() if each.block.role is Role.SUITE else each.block.words, 0.5, _is_test)
        self.pair_alike(lambda each: stems_of([each.block.name]), 0.75, _are_neighbours)

    @cached_property
    def edited(self) -> list[tuple[Placed, Placed]]:
        return [(old, new) for old, new in self.pairs if old.block.text != new.block.text and not old.block.is_off]


def _is_test(old: Placed, _: Placed) -> bool:
    """Its successor may be a helper: it was renamed out of discovery, or others now call it."""
    return old.block.role is Role.TEST


def _are_neighbours(old: Placed, new: Placed) -> bool:
    return old.revision is new.revision and old.block.role is new.block.role is Role.TEST


def _blocks(side: Side | None) -> list[Block]:
    dialect = dialect_of(side) if side else None
    return blocks_of(Code(side.path, side.text, dialect)) if side and side.text and dialect else []
