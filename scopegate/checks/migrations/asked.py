"""Whether the ask calls for destroying something."""

from collections.abc import Iterable

from scopegate.checks.ask import all_sentences_of, sentences_of
from scopegate.model.facts import Facts
from scopegate.model.words import stem, stems_of, words_of

_REMOVING = """
    remove removal drop delete deletion purge prune truncate wipe erase clear clean cleanup retire deprecate sunset
    decommission destroy teardown rid kill eliminate revert replace squash
"""
_VERBS = frozenset(map(stem, _REMOVING.split()))
_NEGATING = frozenset({"not", "never", "without", "don"})


class Removals:
    """The sentences of the ask and of its issues that ask to take something away.

    The commits' subjects count only where there is no other ask: they tell what was done.
    """

    def __init__(self, facts: Facts) -> None:
        issues = [issue.body for issue in facts.context.issues]
        details = (each for each in all_sentences_of(facts) if any(each in body for body in issues))
        asking = [each for each in (*sentences_of(facts), *details) if tells_of_removal(each)]
        self._stems = {each for sentence in asking for each in stems_of(sentence)} - _VERBS
        self._joined = ["".join(words_of(sentence)) for sentence in asking]

    def __bool__(self) -> bool:
        return bool(self._joined)

    def name_any(self, names: Iterable[str]) -> bool:
        """Whether they share a word with one of these names, or spell it otherwise, as `APIKey` does `apikey`."""
        for name in names:
            joined = stem("".join(words_of(name)))
            if stems_of(name) & self._stems or (len(joined) > 4 and any(joined in each for each in self._joined)):
                return True
        return False


def tells_of_removal(text: str) -> bool:
    """Whether a verb of removing comes before any negation."""
    for word in words_of(text):
        if word in _NEGATING:
            return False
        if stem(word) in _VERBS:
            return True
    return False
