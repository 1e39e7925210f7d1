"""Code as a bag of words, to recognise it after a move, a rename or a new layout."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from typing import Generic, TypeVar

T = TypeVar("T")
_WORDS_LOOKED_UP = 8
_ITEMS_PER_WORD = 40
_FRAMEWORK_WORD = r"assert|expect|require|to[A-Z]|Equal|(?:self|def|it|t|d|got|want|Errorf?|Fatalf?)$"


def identifiers_in(code: str) -> frozenset[str]:
    """The whole names, keywords and numbers in some code, as written. model/words.py cuts them further."""
    return frozenset(re.findall(r"\w+", code))


def topic_of(words: Iterable[str]) -> set[str]:
    """What a test is about: its words, less those that a test framework brings."""
    return {word for word in words if not re.match(_FRAMEWORK_WORD, word)}


def word_prefixes(words: Iterable[str]) -> set[str]:
    """The parts of snake_case and camelCase names, cut short so that `removes` meets `removed`."""
    return {part.lower()[:5] for part in re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])", " ".join(words))}


def squeezed(code: str) -> str:
    """The code without what a formatter may change, or the marks that would comment it out."""
    return re.sub(r"[\s,;()'\"`#/*]+", "", code)


def worded_lines(lines: Iterable[str]) -> list[str]:
    """The lines that say something, which a blank line or a bracket alone does not."""
    return list(filter(re.compile(r"[^\W_]").search, lines))


def likeness(one: Set[str], other: Set[str]) -> float:
    """The Jaccard index of two sets: 0 if they share nothing, and 1 if they are the same."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared or 1)


def share_within(part: Set[str], whole: Set[str]) -> float:
    """The share of `part` that is in `whole`."""
    return len(part & whole) / len(part) if part else 0


class InvertedIndex(Generic[T]):
    """Finds the items that may resemble some words, in a time that does not grow with their number."""

    def __init__(self, items: Iterable[tuple[T, Set[str]]]) -> None:
        self._items_with: dict[str, list[T]] = defaultdict(list)
        for item, words in items:
            for word in words:
                self._items_with[word].append(item)

    def near(self, words: Set[str]) -> list[T]:
        """The items that hold one of the rarest of these words."""
        rarest = sorted((len(self._items_with[word]), word) for word in words if word in self._items_with)[
            :_WORDS_LOOKED_UP
        ]
        return list(dict.fromkeys(item for _, word in rarest for item in self._items_with[word][:_ITEMS_PER_WORD]))
