"""What a change was asked to do, and how much of that each edit answers."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from itertools import accumulate
from typing import NamedTuple

from scopegate.checks.clauses import BETWEEN_CLAUSES, is_vague, without_clauses
from scopegate.checks.strays.terms import Edit
from scopegate.model.vocabulary import Vocabulary
from scopegate.model.words import stems_of

_MOST_CLAUSES = 4
_COMMIT_TYPES = ("feat", "feature", "fix", "chore", "refactor", "perf", "test", "ci", "build", "style", "wip")

# Tuned values. docs/strays.md describes the commits on which the rule is measured.
_LEAST_WEIGHT = 0.1  # of a word of the ask, however common it is
_ANSWERED = 0.1  # a sentence counts as answered once an edit scores above this
_PATH_MENTIONS = 3  # a word in the file's path counts as this many in its changed lines
_FULL_PRESENCE = 2.5  # log(1 + mentions) at which a word is fully present: about 11 mentions
_FAINT_PRESENCE = 0.05  # of a word that only the file's unchanged lines hold
_SHORTEST_FAINT_STEM = 4  # a shorter one turns up inside other words


class AskReading(NamedTuple):
    """One way to read the ask: a sentence, or a part of one. `answers` says how well each edit answers it, up to 1."""

    shares: Mapping[str, float]
    answers: Mapping[Edit, float]

    def share_in(self, stems: Set[str]) -> float:
        """How much of the reading these words cover."""
        return sum(share for stem, share in self.shares.items() if stem in stems)

    @property
    def is_answered(self) -> bool:
        return max(self.answers.values()) > _ANSWERED


class Ask:
    """The words of the ask, weighted so that the rare ones count most. `opening` holds those of its first clause."""

    def __init__(self, sentences: list[str], vocabulary: Vocabulary) -> None:
        self._sentences = [without_clauses(_without_type(sentence), is_vague) for sentence in sentences]
        self.stems = stems_of(" ".join(self._sentences))
        self.opening = next((stems for text in self._sentences for stems in _readings_of(text)), frozenset[str]())
        self._weights = {stem: _LEAST_WEIGHT + vocabulary.rarity_of_stem(stem) for stem in self.stems}

    def share_in(self, stems: Set[str]) -> float:
        """How much of the whole ask these words cover."""
        return sum(share for stem, share in _shares(self._weights).items() if stem in stems)

    def readings(self, implied: Mapping[Edit, Set[str]]) -> list[AskReading]:
        """Score the edits against each reading of the ask, starting with its first clause.

        A sentence that nothing answers, such as "Fix it", is left out if another is answered. `implied` holds the words
        that each edit answers without spelling them out.
        """
        presence = {edit: self._presence_in(edit, words) for edit, words in implied.items()}
        sentences = [[self._reading(stems, presence) for stems in _readings_of(text)] for text in self._sentences]
        answered = [readings for readings in sentences if any(reading.is_answered for reading in readings)]
        return [reading for readings in answered or sentences for reading in readings]

    def answers(self, implied: Mapping[Edit, Set[str]]) -> dict[Edit, float]:
        """Score how well each edit answers the ask, from 0 to 1, by the clause that it answers best."""
        presence = {edit: self._presence_in(edit, words) for edit, words in implied.items()}
        answers = dict.fromkeys(implied, 0.0)
        clauses = (stems_of(clause) for sentence in self._sentences for clause in _clauses(sentence))
        scores = [self._reading(stems, presence).answers for stems in clauses if stems]
        top = max((max(score.values()) for score in scores), default=0)
        for score in scores:
            best = max(score.values())
            scale = top / best if best > _ANSWERED else 1  # the best answer to any one sentence is as good as another's
            answers = {edit: max(answer, score[edit] * scale) for edit, answer in answers.items()}
        return answers

    def _reading(self, stems: Iterable[str], presence: Mapping[Edit, Mapping[str, float]]) -> AskReading:
        shares = _shares({stem: self._weights[stem] for stem in sorted(stems)})
        answers = {edit: sum(share * own[stem] for stem, share in shares.items()) for edit, own in presence.items()}
        return AskReading(shares, answers)

    def _presence_in(self, edit: Edit, implied: Set[str]) -> dict[str, float]:
        whole = (edit.file.after or edit.file.before).lower()
        return {stem: _presence(stem, edit, whole, implied) for stem in self.stems}


def _presence(stem: str, edit: Edit, whole: str, implied: Set[str]) -> float:
    """Score how much an edit speaks of one word, from 0 to 1. `whole` is the text of its file."""
    mentions = 0
    if stem in edit.stems:
        mentions += max(edit.text.count(stem), 1)  # the stem of "copies" is not in that word
    if stem in edit.path_stems:
        mentions += _PATH_MENTIONS
    if stem in edit.stems_around:
        mentions += 1
    if stem in implied:
        mentions += 1
    if mentions:
        return min(math.log1p(mentions) / _FULL_PRESENCE, 1)
    return _FAINT_PRESENCE if len(stem) >= _SHORTEST_FAINT_STEM and stem in whole else 0


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {stem: weight / total for stem, weight in weights.items()}


def _clauses(sentence: str) -> list[str]:
    """The sentence, and each part of one that asks for several things."""
    parts = [part for part in re.split(BETWEEN_CLAUSES, sentence) if " " in part.strip()]
    return list(dict.fromkeys([sentence, *parts[:_MOST_CLAUSES]]))


def _readings_of(sentence: str) -> list[frozenset[str]]:
    """The stems of a sentence up to the end of each clause, and then of each clause alone.

    So a sentence keeps all of its readings when a clause is added. A lone word is a reading only if it is all there is.
    """
    clauses = [frozenset(stems_of(part)) for part in re.split(BETWEEN_CLAUSES, sentence, maxsplit=_MOST_CLAUSES)]
    beginnings = list(accumulate(clauses, lambda before, clause: before | clause))
    readings = [stems for stems in dict.fromkeys([*beginnings, *clauses]) if len(stems) > 1]
    return readings or [stems for stems in beginnings[-1:] if stems]


def _without_type(sentence: str) -> str:
    """Drop a conventional commit's type, such as `fix:`, which says nothing of its subject."""
    found = re.match(r"(\w+)[(!:]", sentence)
    return sentence[found.end(1) :] if found and found[1].lower() in _COMMIT_TYPES else sentence
