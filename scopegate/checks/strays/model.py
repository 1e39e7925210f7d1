"""The fitted model: which files to report, and why. benchmarks/strays.py fits its weights."""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple, TypeVar

from scopegate.checks.strays import weights
from scopegate.checks.strays.signs import Signs

File = TypeVar("File")

_MOST_FILES = 3  # each further one is less often right

# The signs that a finding can give as a reason. Those of one reason add up.
_REASONS = {
    "It says little of what was asked.": ("behind_anchor", "below_average", "unasked_path"),
    "It shares few names with the main edit, in {anchor}.": ("untied", "untied_code", "unrelated"),
    "It forms a change of its own, with its own test.": ("own_test", "lone_code"),
    "The commits that wrote it are about something else.": ("other_subject",),
    "It changes settings or data, with little tie to any changed code.": ("settings",),
    "It comments out code.": ("commented_out",),
}
_SLIGHT = 0.4  # a reason that adds less than this to the score is not worth a sentence


class Model(NamedTuple):
    """A logistic regression. A file whose weighted signs add up to more than `threshold` is a stray."""

    weights: Signs
    threshold: float

    def score(self, signs: Signs) -> float:
        """How far a file is above the threshold."""
        return float(sum(map(mul, self.weights, signs))) - self.threshold

    def strays(self, signs: Mapping[File, Signs]) -> list[File]:
        """The files to report, the most likely first. A plain stray needs no score, so its size does not matter."""
        found = [file for file, own in signs.items() if own.is_plain_stray or self.score(own) > 0]
        return sorted(found, key=lambda file: -self.score(signs[file]))[:_MOST_FILES]

    def reasons(self, signs: Signs, anchor: str) -> list[str]:
        """The one or two reasons that weigh most, as sentences. `anchor` names the main file of the change."""

        def weight(names: Sequence[str]) -> float:
            if not getattr(signs, names[0]):
                return 0  # the sentence is about its first sign, and would be untrue
            return float(sum(getattr(self.weights, name) * getattr(signs, name) for name in names))

        first, second, *_ = sorted(_REASONS, key=lambda reason: -weight(_REASONS[reason]))
        chosen = [first, second] if weight(_REASONS[second]) > _SLIGHT else [first]
        return [reason.format(anchor=anchor) for reason in chosen]


FITTED = Model(Signs(**weights.WEIGHTS), weights.THRESHOLD)
