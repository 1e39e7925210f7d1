"""How strongly two edits belong together. The weights are a logistic fit to real commits, rounded."""

import math
from collections.abc import Sequence
from itertools import combinations

from scopegate.checks.strays.terms import Edit

JOINED = 4.5


def tie_of_lines(one: Edit, other: Edit) -> float:
    rare = sum(one.compounds[name] ** 3 for name in one.compounds.keys() & other.compounds.keys())
    return 11 * one.names.likeness(other.names) + 8 * one.words.likeness(other.words) + 2 * math.log1p(rare)


def tie(one: Edit, other: Edit) -> float:
    mention = max(one.names.rarity.get(other.module, 0), other.names.rarity.get(one.module, 0))
    return tie_of_lines(one, other) + 2.3 * mention + 4 * one.module_words.likeness(other.module_words)


class Ties:
    """The ties between all the edits of a change, and the groups that the strong ones form."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._ties = {frozenset(pair): tie(*pair) for pair in combinations(edits, 2)}
        self.groups: list[list[Edit]] = []
        for edit in edits:
            joined = [group for group in self.groups if self.between([edit], group) >= JOINED]
            apart = [group for group in self.groups if group not in joined]
            self.groups = [*apart, [*(member for group in joined for member in group), edit]]

    def between(self, ones: Sequence[Edit], others: Sequence[Edit]) -> float:
        return max(self._ties[frozenset((one, other))] for one in ones for other in others)
