"""Which groups of edits are strays. The weights start from a logistic fit to real commits: see docs/accuracy.md."""

import math
from collections.abc import Iterator, Mapping, Set

from scopegate.checks.strays.terms import Edit
from scopegate.checks.strays.ties import Ties
from scopegate.model.kinds import Kind

STRAY = 2.9  # the doubt above which a group is reported
NEAR = 0.85  # a group that answers this share of what the anchor answers belongs too

Group = list[Edit]


def doubted(
    ties: Ties, answers: Mapping[Edit, float], sensitive: Set[Edit], ask_length: int
) -> Iterator[tuple[Group, Group]]:
    """Each stray group, with the anchor: the group that best answers the ask. `ask_length` is in words."""

    def answer(group: Group) -> float:
        return max(answers[edit] for edit in group)

    code = [g for g in ties.groups if any(edit.file.kind is Kind.SOURCE or edit in sensitive for edit in g)]
    # Docs repeat the ask's words more than code does, so they anchor a change only when its code says next to nothing.
    anchor = max(ties.groups, key=lambda group: answer(group) * (1 if group in code else 0.25))
    others = [group for group in code if group is not anchor]
    for group in others:
        tie = ties.between(group, anchor)
        is_foreign = answer(group) < 0.02 and tie < 1
        doubt = (
            4 * (math.sqrt(answer(anchor)) - math.sqrt(answer(group)))
            + 0.7 * math.log(max(ask_length, 1))  # a terse ask leaves much unsaid
            - tie
            - 2 * math.log(len(others))  # many loose groups make a sweep
            - 2.5 * (anchor not in code)
            + 0.7 * math.log1p(max(len(edit.stems) for edit in group))  # a small edit often supports another
            + 2 * any(edit.file.kind is Kind.TEST for edit in group)  # with its own test, it is a change of its own
            + is_foreign * (1.5 if sensitive.isdisjoint(group) else 2.3)
        )
        if doubt > STRAY and answer(group) < NEAR * answer(anchor):
            yield group, anchor
