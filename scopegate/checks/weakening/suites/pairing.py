"""Which block after the change is which block before it."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.weakening.languages import dialect_of
from scopegate.checks.weakening.reading.blocks import Block, Role, Source
from scopegate.checks.weakening.words import Index, likeness, squeezed, words_of
from scopegate.model.change import FileChange, Side

_ALIKE = 0.5


class Revision:
    """A changed test file, read on both sides."""

    def __init__(self, file: FileChange) -> None:
        self.file, self.old, self.new = file, _source(file.old), _source(file.new)

    @cached_property
    def commented(self) -> str:
        """What the file now holds outside its code, squeezed: comments, and strings that stand in for them."""
        if not (new := self.new):
            return ""
        lines = re.finditer(rf"(?m)^[ \t]*(?:(?:{new.dialect.comment}|/\*)[ \t]*)*(\S.*)", new.text)
        return squeezed("".join(line[1] for line in lines if not new.layout.is_code(line.start(1))))

    @cached_property
    def words_left(self) -> frozenset[str]:
        return words_of(self.file.after)


class Placed(NamedTuple):
    revision: Revision
    block: Block


class Pairing:
    """`pairs` holds each old block with its successor. `lost` blocks have none, and `fresh` ones succeed nothing."""

    def __init__(self, revisions: Sequence[Revision]) -> None:
        self.pairs: list[tuple[Placed, Placed]] = []
        self.lost = [Placed(each, block) for each in revisions if each.old for block in each.old.blocks]
        self.fresh = [Placed(each, block) for each in revisions if each.new for block in each.new.blocks]
        self._pair_by(lambda each: (each.revision, each.block.address, each.block.text))
        self._pair_by(lambda each: (each.revision, each.block.address))
        self._pair_by(lambda each: (each.block.name, each.block.text))
        self._pair_by(lambda each: (each.revision, each.block.role, each.block.name))
        self._pair_by(lambda each: (each.block.role, each.block.name))
        self._pair_alike()

    def _pair_by(self, key: Callable[[Placed], Hashable]) -> None:
        waiting = defaultdict(list)
        for new in reversed(self.fresh):
            waiting[key(new)].append(new)
        self._settle([(old, found.pop()) for old in self.lost if (found := waiting.get(key(old)))])

    def _pair_alike(self) -> None:
        tests = [old for old in self.lost if old.block.role is Role.TEST]
        index = Index((new, new.block.words) for new in self.fresh if tests and new.block.role is not Role.SUITE)
        scored = [
            (likeness(old.block.words, new.block.words), old, new)
            for old in tests
            for new in index.near(old.block.words)
        ]
        pairs, taken = [], set[Placed]()
        for score, old, new in sorted(scored, key=lambda each: -each[0]):
            if score >= _ALIKE and old not in taken and new not in taken:
                pairs.append((old, new))
                taken |= {old, new}
        self._settle(pairs)

    def _settle(self, pairs: list[tuple[Placed, Placed]]) -> None:
        taken = {each for pair in pairs for each in pair}
        self.pairs += pairs
        self.lost = [old for old in self.lost if old not in taken]
        self.fresh = [new for new in self.fresh if new not in taken]

    @cached_property
    def edited(self) -> list[tuple[Placed, Placed]]:
        return [(old, new) for old, new in self.pairs if old.block.text != new.block.text and not old.block.is_off]


def _source(side: Side | None) -> Source | None:
    dialect = dialect_of(side) if side and side.text else None
    return Source(side.path, side.text, dialect) if side and side.text and dialect else None
