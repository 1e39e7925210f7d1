"""Names cut into words, and words cut to their stems."""

import re
from functools import lru_cache
from itertools import pairwise

_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+"
_SHORTEST_STEM = 3
_ENDINGS = ("ies", "ied", "ings", "ing", "ions", "ion", "ed", "es", "s", "e")
_FILLERS = (
    "the and for with from that this when not use add fix update remove support src test into are was can all any new "
    "via only also should instead more make allow its has have been than then but per out now don does you your will "
    "feat chore refactor improve"
)


def words_of(text: str) -> list[str]:
    """The words of a text in lower case, cut at punctuation, digits and changes of case."""
    return " ".join(re.findall(_WORD, text)).lower().split()


@lru_cache(maxsize=4096)
def path_words(path: str) -> frozenset[str]:
    """A path's words, and each two neighbours as one, so that `signin` is found in sign_in.py and SignIn.tsx."""
    found = set(re.split(r"[\W_]", path.lower()))
    for name in path.replace(".", "/").split("/"):
        words = words_of(name)
        found.update(words, filter(str.isalpha, map("".join, pairwise(words))))
    return frozenset(found)


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """Cut off an English ending and a doubled last letter, so that `stopped` and `stops` are both `stop`."""
    if word.endswith(_ENDINGS) and not word.endswith("ss"):
        for ending in _ENDINGS:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
                word = word.removesuffix(ending)
                if ending in ("ies", "ied"):
                    word += "y"
                break
    return word[:-1] if len(word) > _SHORTEST_STEM and word[-1] == word[-2] else word


def listed_stems(words: str) -> frozenset[str]:
    """The stem of every word in one of our own lists."""
    return frozenset(map(stem, words.split()))


_FILLER_STEMS = listed_stems(_FILLERS)


def stems_of(text: str) -> set[str]:
    """The stems of the words in a text that say something of its subject."""
    words = {word for word in words_of(text) if (len(word) > 2 or word in ("ui", "ux")) and not word.isdigit()}
    return set(map(stem, words)) - _FILLER_STEMS
