"""Which groups of edits are strays.

The numbers here began as a logistic fit to real commits with an unrelated commit mixed in, and were tuned from there.
docs/accuracy.md says how well they do.
"""

import math
from collections.abc import Iterator, Mapping, Set

from scopegate.checks.strays.terms import Edit
from scopegate.checks.strays.ties import Ties
from scopegate.model.kinds import Kind

_STRAY_SCORE = 2.9  # a group that scores above this is reported
_NEAR_SHARE = 0.85  # a group that answers this share of what the anchor answers belongs too
# Docs repeat the ask's words more than code does, so they anchor a change only when its code says next to nothing.
_DOCS_DISCOUNT = 0.25
# A group is unrelated if it stays under both of these.
_UNRELATED_ANSWER = 0.02
_UNRELATED_TIE = 1

# The weights of the score's terms
_ANSWER_GAP = 4  # the anchor answers the ask better
_ASK_LENGTH = 0.7  # a terse ask leaves much unsaid
_LOOSE_GROUPS = 2  # many loose groups make a sweep
_DOCS_ANCHOR = 2.5  # an anchor without code says little about which code belongs
_EDIT_SIZE = 0.7  # a small edit often supports another
_OWN_TEST = 2  # with its own test, it is a change of its own
_UNRELATED = 1.5
_UNRELATED_AND_SENSITIVE = 2.3

Group = list[Edit]


def stray_groups(
    ties: Ties, answers: Mapping[Edit, float], sensitive: Set[Edit], ask_length: int
) -> Iterator[tuple[Group, Group]]:
    """Each stray group, with the anchor: the group that best answers the ask. `ask_length` is in words."""

    def answer(group: Group) -> float:
        return max(answers[edit] for edit in group)

    code = [g for g in ties.groups if any(edit.file.kind is Kind.SOURCE or edit in sensitive for edit in g)]
    anchor = max(ties.groups, key=lambda group: answer(group) * (1 if group in code else _DOCS_DISCOUNT))
    others = [group for group in code if group is not anchor]
    for group in others:
        tie = ties.between(group, anchor)
        score = _ANSWER_GAP * (math.sqrt(answer(anchor)) - math.sqrt(answer(group)))
        score += _ASK_LENGTH * math.log(max(ask_length, 1))
        score -= tie
        score -= _LOOSE_GROUPS * math.log(len(others))
        if anchor not in code:
            score -= _DOCS_ANCHOR
        score += _EDIT_SIZE * math.log1p(max(len(edit.stems) for edit in group))
        if any(edit.file.kind is Kind.TEST for edit in group):
            score += _OWN_TEST
        if answer(group) < _UNRELATED_ANSWER and tie < _UNRELATED_TIE:
            score += _UNRELATED if sensitive.isdisjoint(group) else _UNRELATED_AND_SENSITIVE
        if score > _STRAY_SCORE and answer(group) < _NEAR_SHARE * answer(anchor):
            yield group, anchor
