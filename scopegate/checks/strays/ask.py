"""What a change was asked to do, and how much of that each edit answers."""

import math
import re
from collections.abc import Mapping, Set

from scopegate.checks.strays.terms import Edit
from scopegate.model.vocabulary import Vocabulary
from scopegate.model.words import stems_of

_MOST_CLAUSES = 4
_COMMIT_TYPES = ("feat", "feature", "fix", "chore", "refactor", "perf", "test", "ci", "build", "style", "wip")

# Tuned values. docs/accuracy.md describes the commits on which the rule is measured.
_LEAST_WEIGHT = 0.1  # of a word of the ask, however common it is
_ANSWERED = 0.1  # a sentence counts as answered once an edit scores above this
_PATH_MENTIONS = 3  # a word in the file's path counts as this many in its changed lines
_FULL_PRESENCE = 2.5  # log(1 + mentions) at which a word is fully present: about 11 mentions
_FAINT_PRESENCE = 0.05  # of a word that only the file's unchanged lines hold
_SHORTEST_FAINT_STEM = 4  # a shorter one turns up inside other words


class Ask:
    """Each sentence's words, weighted so that they add up to 1 and the rare ones count most."""

    def __init__(self, sentences: list[str], vocabulary: Vocabulary) -> None:
        weighted = [
            {stem: _LEAST_WEIGHT + vocabulary.rarity_of_stem(stem) for stem in sorted(stems_of(clause))}
            for sentence in sentences
            for clause in _clauses(_without_type(sentence))
        ]
        self._sentences = [_shares(weights) for weights in weighted if weights]
        self.stems = {stem for weights in weighted for stem in weights}

    def answers(self, implied: Mapping[Edit, Set[str]]) -> dict[Edit, float]:
        """Score how well each edit answers the ask, from 0 to 1.

        `implied` holds the words that each edit answers without spelling them out.
        """
        presence = {edit: self._presence_in(edit, words) for edit, words in implied.items()}
        answers = dict.fromkeys(implied, 0.0)
        scores = [
            {edit: sum(share * presence[edit][stem] for stem, share in sentence.items()) for edit in implied}
            for sentence in self._sentences
        ]
        top = max((max(score.values()) for score in scores), default=0)
        for score in scores:
            best = max(score.values())
            scale = top / best if best > _ANSWERED else 1  # the best answer to any one sentence is as good as another's
            answers = {edit: max(answer, score[edit] * scale) for edit, answer in answers.items()}
        return answers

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
    parts = [part for part in re.split(r", | and |; ", sentence) if " " in part.strip()]
    return list(dict.fromkeys([sentence, *parts[:_MOST_CLAUSES]]))


def _without_type(sentence: str) -> str:
    """Drop a conventional commit's type, such as `fix:`, which says nothing of its subject."""
    found = re.match(r"(\w+)[(!:]", sentence)
    return sentence[found.end(1) :] if found and found[1].lower() in _COMMIT_TYPES else sentence
