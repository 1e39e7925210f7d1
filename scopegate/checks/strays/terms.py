"""What the changed lines of a file talk about."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from scopegate.model.change import FileChange
from scopegate.model.vocabulary import Vocabulary
from scopegate.model.words import words_of

_MOST_CHARACTERS = 20_000
_MOST_HUNKS = 30
_LINES_ABOVE = 600
_NAME = r"(?a)[A-Za-z][\w-]{2,}"
_ENDINGS = ("ies", "ied", "ings", "ing", "ions", "ion", "ed", "es", "s", "e")
_UNNAMED = ("index", "mod", "main", "__init__")
_FILLERS = (
    "the and for with from that this when not use add fix update remove support src test into are was can all any new "
    "via only also should instead more make allow its has have been than then but per out now don does you your will "
    "feat chore refactor improve"
)
# Known to be common, however small the repository is.
_KEYWORDS = (
    "async await bool break case catch class const def div else end err error except export false float func function "
    "import int let none null nil private pub public raise return self static str string struct true try type var void"
)


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    for ending in _ENDINGS if word.endswith(_ENDINGS) and not word.endswith("ss") else ():
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending) + "y" * (ending in ("ies", "ied"))
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


_FILLER_STEMS = frozenset(map(stem, _FILLERS.split()))
_KEYWORD_TERMS = frozenset({*_KEYWORDS.split(), *map(stem, _KEYWORDS.split())})


def stems_of(text: str) -> set[str]:
    words = {word for word in words_of(text) if (len(word) > 2 or word in ("ui", "ux")) and not word.isdigit()}
    return set(map(stem, words)) - _FILLER_STEMS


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
    """One changed file. `names` are whole identifiers, spelled so that fooBar, foo_bar and foo-bar are one."""

    def __init__(self, file: FileChange, vocabulary: Vocabulary) -> None:
        added = "\n".join(line for hunk in file.hunks for line in hunk.added)[:_MOST_CHARACTERS]
        removed = "\n".join(line for hunk in file.hunks for line in hunk.removed)[:_MOST_CHARACTERS]
        changed = set(re.findall(_NAME, f"{added}\n{removed}"))
        around = set(re.findall(_NAME, "\n".join(_enclosing_lines(file))))
        self.file = file
        self.text = f"{added}\n{removed}".lower()
        self.stems = stems_of(" ".join(changed))
        self.stems_around = stems_of(" ".join(around))
        self.path_stems = stems_of(" ".join(path.rpartition(".")[0] or path for path in file.paths))
        self.compounds = vocabulary.rarities(
            name for name in _one_spelling(filter(_is_compound, changed | around)) if len(name) > 5
        )
        self.names = Terms(_one_spelling(changed), vocabulary)
        self.words = Terms(self.stems, vocabulary)
        module = _module_of(file.path)
        self.module = "".join(_one_spelling([module]))
        self.module_words = Terms(stems_of(module), vocabulary)


def _one_spelling(names: Iterable[str]) -> set[str]:
    return set(" ".join(names).lower().replace("_", "").replace("-", "").split())


def _is_compound(name: str) -> bool:
    return not (name.isalpha() and (name[1:].islower() or name.isupper()))


def _module_of(path: str) -> str:
    """What other code calls this file, or the file that it tests."""
    *folders, name = path.split("/")
    name = name.partition(".")[0].removeprefix("test_").removesuffix("_test").removesuffix("_spec")
    return folders[-1] if folders and name in _UNNAMED else name.removesuffix("Test")


def _enclosing_lines(file: FileChange) -> Iterator[str]:
    """The definitions around each hunk: the nearest lines above it that are indented less."""
    lines = file.before.split("\n")
    for hunk in file.hunks[:_MOST_HUNKS]:
        first = next((line for line in hunk.added + hunk.removed if line.strip()), "")
        depth, end = len(first) - len(first.lstrip()), hunk.old_start - bool(hunk.removed)
        for line in reversed(lines[max(end - _LINES_ABOVE, 0) : end]) if depth else ():
            if (
                not line[:depth].isspace()
                and (content := line.lstrip())
                and (content[0].isalpha() or content[0] in '."')
            ):
                yield line[:120]
                if not (depth := len(line) - len(content)):
                    break
