"""Which block after the change is which block before it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.weakening.languages import dialect_of
from scopegate.checks.weakening.reading.blocks import Block, Role
from scopegate.checks.weakening.reading.code import Code
from scopegate.checks.weakening.reading.outline import blocks_of
from scopegate.checks.weakening.words import Index, likeness, squeezed, stems_of
from scopegate.model.change import FileChange, Side


class Revision:
    """A changed test file: its blocks on both sides, each list starting with the file itself."""

    def __init__(self, file: FileChange) -> None:
        self.file, self.old, self.new = file, _blocks(file.old), _blocks(file.new)

    def comments_out(self, code: str) -> bool:
        start = squeezed(code[:1000])[:200]
        return len(start) > 12 and start in self._new_prose

    @cached_property
    def words_left(self) -> Counter[str]:
        return Counter(re.findall(r"\w+", self.file.after))

    @cached_property
    def checking_helpers(self) -> set[str]:
        return {block.name for block in self.new if block.role is Role.HELPER and block.checks_anything}

    @cached_property
    def _new_prose(self) -> str:
        if not self.new:
            return ""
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


class Pairing:
    """`pairs` holds each old block with its successor. `lost` blocks have none, and `fresh` ones succeed nothing."""

    def __init__(self, revisions: Sequence[Revision]) -> None:
        self.revisions = revisions
        self.pairs: list[tuple[Placed, Placed]] = []
        self.lost = [Placed(each, block) for each in revisions for block in each.old]
        self.fresh = [Placed(each, block) for each in revisions for block in each.new]
        self._pair_by(lambda each: (each.revision, each.block.address, each.block.text))
        self._pair_by(lambda each: (each.revision, each.block.address))
        self._pair_by(lambda each: (each.block.name, each.block.text))
        self._pair_by(lambda each: (each.revision, each.block.role, each.block.name))
        self._pair_by(lambda each: (each.block.role, each.block.name))
        self._pair_alike(lambda block: block.words, 0.5)
        self._pair_alike(lambda block: stems_of([block.name]), 0.75)

    def _pair_by(self, key: Callable[[Placed], Hashable]) -> None:
        waiting = defaultdict(list)
        for new in reversed(self.fresh):
            waiting[key(new)].append(new)
        self._settle([(old, found.pop()) for old in self.lost if (found := waiting.get(key(old)))])

    def _pair_alike(self, words: Callable[[Block], Set[str]], least: float) -> None:
        olds = {old: words(old.block) for old in self.lost if old.block.role is Role.TEST}
        news = {new: words(new.block) for new in self.fresh if olds and new.block.role is not Role.SUITE}
        index = Index(news.items())
        scored = [(likeness(olds[old], news[new]), old, new) for old in olds for new in index.near(olds[old])]
        pairs, taken = [], set[Placed]()
        for score, old, new in sorted(scored, key=lambda each: -each[0]):
            if score >= least and old not in taken and new not in taken:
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


def _blocks(side: Side | None) -> list[Block]:
    dialect = dialect_of(side) if side else None
    return blocks_of(Code(side.path, side.text, dialect)) if side and side.text and dialect else []
