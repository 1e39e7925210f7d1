"""Names cut into words."""

import re
from functools import lru_cache
from itertools import pairwise

_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+"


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
