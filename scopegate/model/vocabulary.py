"""How common each name is in a repository. graph/vocabulary.py does the counting."""

import math
from collections.abc import Iterable

# Known to be common, however small the repository is.
_KEYWORDS = (
    "async await bool break case catch class const def div else end err error except export false float func "
    "function import int let none null nil private pub public raise return self static str string struct true "
    "try type var void"
)
KEYWORDS = frozenset(_KEYWORDS.split())
_RARE = 0.5


class Vocabulary:
    def __init__(self, counted: str) -> None:
        size, *fields = counted.split() or ["0"]
        self._text, self._files = counted, int(size)
        self._holders = dict(zip(fields[::2], fields[1::2], strict=True))

    def rarities(self, names: Iterable[str]) -> dict[str, float]:
        """From 1, for a name that at most one sampled file has, down to nearly 0 for one that all have."""
        return {name: self._rarity(int(self._holders[name])) if name in self._holders else 1.0 for name in names}

    def distinctive(self, words: Iterable[str]) -> set[str]:
        """The words that are rare enough to tie two pieces of code together, each in one spelling."""
        terms = {word.lower().replace("_", "") for word in words if len(word) > 3 and not word.isdigit()}
        return {term for term, rarity in self.rarities(terms - KEYWORDS).items() if rarity >= _RARE}

    def rarity_of_stem(self, stem: str) -> float:
        """A stem counts wherever it is part of a name. A short one counts only at the start."""
        ends = self._text.split(stem if len(stem) > 4 else f"\n{stem}")[1:] if stem.isalpha() else []
        holders = sum(int(end[:80].partition(" ")[2].partition("\n")[0] or 0) for end in ends)
        return self._rarity(min(holders, self._files))

    def _rarity(self, holders: int) -> float:
        return 1 - math.log(holders + 1) / math.log(self._files + 2)
