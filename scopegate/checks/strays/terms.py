"""What the changed lines of a file talk about."""

import re
from collections.abc import Iterable, Iterator

from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import FileChange
from scopegate.model.kinds import module_name
from scopegate.model.vocabulary import KEYWORDS, Vocabulary
from scopegate.model.words import stem, stems_of

_LONGEST_HEADING = 120
_SHORTEST_COMPOUND = 6
_NAME = r"(?a)[A-Za-z][\w-]{2,}"
_KEYWORD_TERMS = frozenset({*KEYWORDS, *map(stem, KEYWORDS)})


def names_in(text: str) -> set[str]:
    """The identifiers in a text, spelled so that fooBar, foo_bar and foo-bar are one."""
    return _one_spelling(re.findall(_NAME, text))


class Terms:
    """A set of terms, each weighted by its rarity."""

    def __init__(self, terms: set[str], vocabulary: Vocabulary) -> None:
        self.rarity = vocabulary.rarities(terms - _KEYWORD_TERMS)
        self._length = (1 + sum(rarity * rarity for rarity in self.rarity.values())) ** 0.5

    def likeness(self, other: "Terms") -> float:
        """The cosine of the two sets, damped where they are small."""
        shared = self.rarity.keys() & other.rarity.keys()
        return float(sum(self.rarity[term] ** 2 for term in shared) / (self._length * other._length))


class Edit:
    """One changed file. `names` are whole identifiers, spelled so that fooBar, foo_bar and foo-bar are one.

    With `most`, only so many characters are read of the added lines, and of the removed ones.
    """

    def __init__(
        self, file: FileChange, changes: Iterable[DefinitionChange], vocabulary: Vocabulary, most: int | None = None
    ) -> None:
        added = "\n".join(line for hunk in file.hunks for line in hunk.added)[:most]
        removed = "\n".join(line for hunk in file.hunks for line in hunk.removed)[:most]
        changed = set(re.findall(_NAME, f"{added}\n{removed}"))
        around = set(re.findall(_NAME, "\n".join(_names_around(changes))))
        self.file = file
        self.text = f"{added}\n{removed}".lower()
        self.stems = stems_of(" ".join(changed))
        self.stems_around = stems_of(" ".join(around))
        self.path_stems = stems_of(" ".join(path.rpartition(".")[0] or path for path in file.paths))
        self.compounds = vocabulary.rarities(
            name for name in _one_spelling(filter(_is_compound, changed | around)) if len(name) >= _SHORTEST_COMPOUND
        )
        self.names = Terms(_one_spelling(changed), vocabulary)
        self.words = Terms(self.stems, vocabulary)
        module = module_name(file.path)
        self.module = "".join(_one_spelling([module]))
        self.module_words = Terms(stems_of(module), vocabulary)


def _one_spelling(names: Iterable[str]) -> set[str]:
    return set(" ".join(names).lower().replace("_", "").replace("-", "").split())


def _is_compound(name: str) -> bool:
    """Whether a name is more than one plain word, as `maxAge`, `max_age` and `sha256` are."""
    return not (name.isalpha() and (name[1:].islower() or name.isupper()))


def _names_around(changes: Iterable[DefinitionChange]) -> Iterator[str]:
    """The headings of the changed definitions, and of those around them."""
    for definition in dict.fromkeys(outer for each in changes if each.old for outer in (each.old, *each.old.ancestors)):
        if definition.parent:
            file = definition.file
            yield file.code_in(file.span_of_line(definition.line))[:_LONGEST_HEADING]
