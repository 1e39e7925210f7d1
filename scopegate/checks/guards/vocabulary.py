"""The words of access control: those of known.toml, and a team's own."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from scopegate.model.policy import Known
from scopegate.model.words import stem, words_of
from scopegate.tables import load_table

Words = tuple[str, ...]
_KEY_ENDINGS = ("id", "ids", "uuid", "pk", "in", "exact")
_LINKS = ("by", "for", "and")


@lru_cache(maxsize=4096)
def stems(text: str) -> Words:
    """The stems of a text, in order. Ruby's question mark counts as a word, and `?.` and `?->` do not."""
    return tuple(map(stem, words_of(re.sub(r"(?<=\w)\?(?![.:?>-])", " predicate ", text))))


@lru_cache(maxsize=16_384)
def plain(name: str) -> str:
    """A name without its receiver, letter case and marks."""
    return "".join(words_of(re.split(r"[.:\\>]", name.strip("\"'`:"))[-1]))


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {stems(phrase) for phrase in phrases}
        self._lengths = {len(phrase) for phrase in self._phrases}

    def are_in(self, words: Words) -> bool:
        return bool(self.found_in(words))

    def found_in(self, words: Words) -> set[Words]:
        runs = (words[start : start + length] for length in self._lengths for start in range(len(words)))
        return self._phrases.intersection(runs)

    def end(self, words: Words) -> bool:
        return any(words[-length:] in self._phrases for length in self._lengths)

    def cover(self, words: Words) -> bool:
        return all((word,) in self._phrases for word in words)


def built_in() -> dict[str, Any]:
    return load_table(__package__, "known.toml")


class GuardWords:
    """`names` and `words` have the keys of known.toml."""

    def __init__(self, known: Known) -> None:
        data = built_in()
        self.names = {key: set(map(plain, names)) for key, names in data["names"].items()}
        self.names["guards"].update(map(plain, known.guards))
        self.names["exemptions"].update(map(plain, known.exemptions))
        self.words = {key: Phrases(phrases) for key, phrases in data["words"].items()}
        self._owner_keys = set(map(plain, known.owner_keys))
        self._ladders = [[set(stems(step)) for step in ladder] for ladder in data["ladders"].values()]
        self._ranks = {word for step in data["ladders"]["roles"][2:] for word in stems(step)}
        self.is_guard = cache(self._is_guard)

    def has(self, key: str, words: Words) -> bool:
        return self.words[key].are_in(words)

    def is_on_topic(self, name: str) -> bool:
        """Whether a name is that of a check, given that it stands where checks do."""
        words = stems(name)
        return self.is_guard(name) or (self.has("topics", words) and not self.words["others"].end(words))

    def _is_guard(self, name: str) -> bool:
        """Whether a name is that of a check, wherever it is called."""
        if plain(name) in self.names["guards"]:
            return True
        words = stems(name)
        if not words or self.words["others"].end(words):
            return False
        if any(words[: len(phrase)] == phrase for phrase in self.words["checks"].found_in(words)):
            return True
        topics = self.words["topics"].found_in(words)
        if words[0] == stem("require"):
            return bool(topics) or self.words["identities"].end(words)
        is_demand = self.has("demands", words[:1]) or words[-1] in stems("required only")
        return is_demand and bool(topics - self.words["vague_topics"].found_in(words))

    def is_sure_demand(self, name: str) -> bool:
        """Whether a name can hardly be anything but a check: `requireAdmin`, `ensure_owner`, `admin_required`."""
        words = stems(name)
        if words[-1:] == stems("required"):
            words = (words[-1], *words[:-1])
        is_on_topic = self.words["topics"].end(words) and not self.words["vague_topics"].end(words)
        return self.has("sure_demands", words[:1]) and is_on_topic

    def asks_for_rights(self, words: Words) -> bool:
        """Whether a condition is about what someone may do or see."""
        return self.has("rights", words) or self.asks_for_visibility(words)

    def asks_for_visibility(self, words: Words) -> bool:
        return self.has("visibility", words) and "user" in words

    def is_denial(self, name: str) -> bool:
        """Whether a name is that of a denial, as `ForbiddenError` is and `forbidden_paths` is not."""
        words = stems(name)
        while words and not self.words["denials"].end(words) and self.words["denial_endings"].end(words):
            words = words[:-1]
        return self.words["denials"].end(words)

    def is_owner_key(self, name: str) -> bool:
        """Whether a column or a field says whom a row belongs to: `user`, `teamId`, `project__owner_id`."""
        words = stems(name)
        while words and words[-1] in _KEY_ENDINGS:
            words = words[:-1]
        return plain(name) in self._owner_keys or self.words["owners"].end(words)

    def is_scope(self, name: str) -> bool:
        """Whether a call keeps a query to one owner: `ownedByTeam`, `for_user`, `findByIdAndOwnerId`."""
        words = stems(name)
        is_by_owner = any(word in _LINKS for word in words[-4:-1]) and self.is_owner_key(name)
        is_finder = words[:1] in (("find",), ("for",), ("by",))
        return plain(name) in self._owner_keys or self.has("scopes", words) or (is_by_owner and is_finder)

    def steps_down(self, old: Sequence[str], new: Sequence[str]) -> bool:
        """Whether the new words bring in a lower step of a ladder than any of the old ones, and no higher one."""
        for ladder in self._ladders:
            before = [rank for rank, step in enumerate(ladder) if not step.isdisjoint(old)]
            added = [rank for rank, step in enumerate(ladder) if not step.isdisjoint(set(new) - set(old))]
            if before and added and max(added) < max(before):
                return True
        return False

    def names_a_rank(self, words: Words) -> bool:
        """Whether some words name a role above that of an ordinary user."""
        return not self._ranks.isdisjoint(words)
