"""Code as a bag of words, to recognise it after a move, a rename or a new layout."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from typing import Generic, TypeVar

T = TypeVar("T")
_RARE_WORDS = 8
_HOLDERS = 40
_OF_FRAMEWORKS = r"assert|expect|require|to[A-Z]|Equal|(?:self|def|it|t|d|got|want|Errorf?|Fatalf?)$"


def words_of(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", code))


def topic_of(words: Iterable[str]) -> set[str]:
    """Without the words that a test framework brings."""
    return {word for word in words if not re.match(_OF_FRAMEWORKS, word)}


def stems_of(words: Iterable[str]) -> set[str]:
    """The parts of snake_case and camelCase names, cut short so that `removes` meets `removed`."""
    return {part.lower()[:5] for part in re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])", " ".join(words))}


def squeezed(code: str) -> str:
    """Without what a formatter may change, or the marks that would comment it out."""
    return re.sub(r"[\s,;()'\"`#/*]+", "", code)


def likeness(one: Set[str], other: Set[str]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared or 1)


def share_within(part: Set[str], whole: Set[str]) -> float:
    return len(part & whole) / len(part) if part else 0


class Index(Generic[T]):
    """Finds the items that may resemble some words, in a time that does not grow with their number."""

    def __init__(self, items: Iterable[tuple[T, Set[str]]]) -> None:
        self._holders: dict[str, list[T]] = defaultdict(list)
        for item, words in items:
            for word in words:
                self._holders[word].append(item)

    def near(self, words: Set[str]) -> list[T]:
        rarest = sorted((len(self._holders[word]), word) for word in words if word in self._holders)[:_RARE_WORDS]
        return list(dict.fromkeys(item for _, word in rarest for item in self._holders[word][:_HOLDERS]))
