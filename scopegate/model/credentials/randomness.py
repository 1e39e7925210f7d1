"""Tell a value that was drawn by chance from one that a person wrote. People write what can be pronounced."""

import re

_SHORTEST = 12


def is_random(value: bytes) -> bool:
    """Whether a value looks drawn by chance, and not like a name, a path, a number or a pattern."""
    kinds = sum(bool(re.search(kind, value)) for kind in (rb"[a-z]", rb"[A-Z]", rb"\d"))
    if len(value) < _SHORTEST or kinds < 2 or len(set(value)) < min(len(value) // 2, 10):
        return False
    has_scattered_digits = len(re.findall(rb"[A-Za-z]\d+(?=[A-Za-z])", value)) >= 2
    if has_scattered_digits:
        return _share_of_words(value) < 0.85
    if len(value) < 16 and kinds < 3:  # so short a value needs more to tell it from a name
        return False
    return _share_of_words(value) < 0.6


def is_name(value: bytes) -> bool:
    """Whether a value is so plainly made of words that a token's prefix before it is a coincidence."""
    has_parts = len(re.findall(rb"[._-]", value)) >= 2
    if has_parts and value.islower():
        return _share_of_words(value) > 0.5
    return (has_parts or len(value) >= 32) and _share_of_words(value) > 0.9  # a short token can be a word by chance


def _share_of_words(value: bytes) -> float:
    """How much of a value's letters and digits lie in runs that could be words."""
    runs = re.findall(rb"[A-Z][a-z]{2,}|[a-z]{3,}|(?<![A-Za-z0-9])[A-Z]{3,12}(?![A-Za-z])", value)
    return sum(len(run) for run in runs if _is_word(run)) / max(len(re.findall(rb"[A-Za-z0-9]", value)), 1)


def _is_word(letters: bytes) -> bool:
    consonants_in_a_row = max(map(len, re.split(rb"(?i)[aeiouy]", letters)))
    most = 3 if len(letters) < 9 else 4
    return len(letters) <= 24 and consonants_in_a_row <= min(most, len(letters) - 1)
