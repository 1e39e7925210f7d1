"""What a change was asked to do, and how much of that each edit answers."""

import math
import re
from collections.abc import Mapping, Set

from scopegate.checks.strays.terms import Edit, stems_of
from scopegate.model.facts import Facts
from scopegate.model.vocabulary import Vocabulary

_MOST_SENTENCES = 30
_MOST_CHARACTERS = 300
_TYPES = ("feat", "feature", "fix", "chore", "refactor", "perf", "test", "ci", "build", "style", "wip")


def sentences_of(facts: Facts) -> list[str]:
    context = facts.context
    stated = [context.title, facts.scopes.goal, *(issue.title for issue in context.issues)]
    subjects = (commit.message.partition("\n")[0] for commit in facts.change.commits)
    sentences = [text for text in stated if text.strip()] or [
        text for text in subjects if not text.startswith("Merge ")
    ]
    return [text[:_MOST_CHARACTERS] for text in dict.fromkeys(sentences)][:_MOST_SENTENCES]


class Ask:
    """Each sentence's words, weighted so that they add up to 1 and the rare ones count most."""

    def __init__(self, sentences: list[str], vocabulary: Vocabulary) -> None:
        weighted = [
            {stem: 0.1 + vocabulary.rarity_of_stem(stem) for stem in sorted(stems_of(_without_type(sentence)))}
            for sentence in sentences
        ]
        self._sentences = [_shares(weights) for weights in weighted if weights]
        self.stems = {stem for weights in weighted for stem in weights}

    def answered_by(self, edit: Edit, implied: Set[str]) -> float:
        """From 0 to 1. `implied` holds words that such a file answers without spelling them out."""
        whole = (edit.file.after or edit.file.before)[:200_000].lower()
        presence = {stem: _presence(stem, edit, whole, implied) for stem in self.stems}
        shares = (sum(share * presence[stem] for stem, share in sentence.items()) for sentence in self._sentences)
        return max(shares, default=0)


def _presence(stem: str, edit: Edit, whole: str, implied: Set[str]) -> float:
    mentions = (edit.text.count(stem) or 1) if stem in edit.stems else 0
    mentions += 3 * (stem in edit.path_stems) + (stem in edit.stems_around) + (stem in implied)
    return min(math.log1p(mentions) / 2.5, 1) or 0.05 * (len(stem) > 3 and stem in whole)


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {stem: weight / total for stem, weight in weights.items()}


def _without_type(sentence: str) -> str:
    """A conventional commit's type says nothing of its subject."""
    found = re.match(r"(\w+)[(!:]", sentence)
    return sentence[found.end(1) :] if found and found[1].lower() in _TYPES else sentence
