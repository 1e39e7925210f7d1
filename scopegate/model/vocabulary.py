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
_RARE = 0.5  # the rarity of a name that about 9 in 100 sampled files have


class Vocabulary:
    """The rarity of names. `counted` is the number of sampled files, then a line of "name count" for each name."""

    def __init__(self, counted: str) -> None:
        size, *fields = counted.split() or ["0"]
        self._text, self._files = counted, int(size)
        self._files_with = dict(zip(fields[::2], fields[1::2], strict=True))

    def rarities(self, names: Iterable[str]) -> dict[str, float]:
        """Rate each name, from 1 if at most one sampled file has it, down to nearly 0 if all have it."""
        return {name: self._rarity(int(self._files_with[name])) if name in self._files_with else 1.0 for name in names}

    def distinctive(self, words: Iterable[str]) -> set[str]:
        """The words that are rare enough to tie two pieces of code together, each in one spelling."""
        terms = {word.lower().replace("_", "") for word in words if len(word) > 3 and not word.isdigit()}
        return {term for term, rarity in self.rarities(terms - KEYWORDS).items() if rarity >= _RARE}

    def rarity_of_stem(self, stem: str) -> float:
        """Rate a stem by all the names that it is part of. A short one counts only at the start of a name."""
        if not stem.isalpha():
            return self._rarity(0)
        sought = stem if len(stem) > 4 else f"\n{stem}"
        lines = (rest[:80].partition(" ")[2] for rest in self._text.split(sought)[1:])  # each starts with a count
        files = sum(int(line.partition("\n")[0] or 0) for line in lines)
        return self._rarity(min(files, self._files))

    def _rarity(self, files: int) -> float:
        return 1 - math.log(files + 1) / math.log(self._files + 2)
