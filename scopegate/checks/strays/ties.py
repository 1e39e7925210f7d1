"""How strongly two edits belong together. The weights are a logistic fit to real commits, rounded."""

import math
from collections.abc import Sequence
from itertools import combinations

from scopegate.checks.strays.terms import Edit

JOINED = 4.5  # a tie this strong puts two edits in one group

# The weights of a tie's terms
_SHARED_NAMES = 11
_SHARED_WORDS = 8
_SHARED_COMPOUNDS = 2
_MENTION = 2.3  # one edit names the other's module
_ALIKE_MODULES = 4
_RARITY_POWER = 3  # so that only the rarest compound names count for much

Group = tuple[Edit, ...]


def tie_of_lines(one: Edit, other: Edit) -> float:
    """How strongly their changed lines alone tie two edits."""
    rare = sum(one.compounds[name] ** _RARITY_POWER for name in one.compounds.keys() & other.compounds.keys())
    return (
        _SHARED_NAMES * one.names.likeness(other.names)
        + _SHARED_WORDS * one.words.likeness(other.words)
        + _SHARED_COMPOUNDS * math.log1p(rare)
    )


def tie(one: Edit, other: Edit) -> float:
    """How strongly their changed lines and their files' names tie two edits."""
    mention = max(one.names.rarity.get(other.module, 0), other.names.rarity.get(one.module, 0))
    alike = one.module_words.likeness(other.module_words)
    return tie_of_lines(one, other) + _MENTION * mention + _ALIKE_MODULES * alike


class Ties:
    """The ties between all the edits of a change, and the groups that the strong ones form."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._ties: dict[Edit, dict[Edit, float]] = {edit: {edit: JOINED} for edit in edits}
        for one, other in combinations(edits, 2):
            self._ties[one][other] = self._ties[other][one] = tie(one, other)
        self.groups: list[Group] = []
        for edit in edits:
            joined = [group for group in self.groups if self.between([edit], group) >= JOINED]
            apart = [group for group in self.groups if group not in joined]
            self.groups = [*apart, (*(member for group in joined for member in group), edit)]
        self.group_of = {edit: group for group in self.groups for edit in group}

    def between(self, ones: Sequence[Edit], others: Sequence[Edit]) -> float:
        """The strongest tie between two groups."""
        return max(self._ties[one][other] for one in ones for other in others)
