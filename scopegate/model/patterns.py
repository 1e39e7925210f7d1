"""Path patterns: .gitignore's wildcards, with braces, literal brackets, and bare names read on the safe side.

After `::`, a pattern names definitions within the files that it matches.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from scopegate import limits
from scopegate.errors import GateError

_BRACES = re.compile(r"(?<!\\)\{([^{}]*,[^{}]*)\}")
_ESCAPABLE = "?[]{}()!#: \\"  # not `*`: in `billing\**` the backslash is Windows' separator
_TOKEN = re.compile(r"\\.|\*+|.", re.DOTALL)
_SEVERAL = r"[*/][\s,;|]|\s[*!]|[,;]\s|[,;|](?:\.|[^,;|]*\*)|\.\w+[,;|]|/[^\s/]*\.[a-z]+\s+\S*/"
_NAME_MARK = r"(?<!\\)::"
_OTHER_MARK = r"\.\w+[:#]\w"  # as in `cart.py:total` and `cart.py#L12`
_PARAMETERS = r"(?<=\w)\((?=[^()]+\)$)"  # the bracket that opens them, as in `add(int)`
_ANY_FOLDERS = "(?:.*/)?"
_TOO_MANY_CHOICES = "its braces expand to too many patterns"
_TOO_INTRICATE = "These path patterns are too intricate to match. Use fewer wildcards."


class PatternError(GateError):
    """A pattern that can match nothing."""


class PatternBudget:
    """Bounds the total size of some patterns once their braces expand, and so the time that they take to compile."""

    def __init__(self) -> None:
        self._left = limits.EXPANDED_CHARACTERS

    @property
    def is_spent(self) -> bool:
        return self._left < 0

    def spend(self, pattern: str) -> None:
        self._left -= sum(len(choice) + 1 for choice in expand(pattern))
        if self.is_spent:
            raise GateError(
                f"The patterns come to over {limits.EXPANDED_CHARACTERS:,} characters once their braces expand. "
                "Name folders instead."
            )


class Pattern(NamedTuple):
    """A pattern as its author wrote it, and the line that it stands on."""

    text: str
    line: int | None = None

    @property
    def negated(self) -> bool:
        return self.text.startswith("!")

    @property
    def name(self) -> str:
        """The part that names definitions, or "" for a pattern of whole files."""
        return split_name(self.text)[1]

    def covers(self, name: str) -> bool:
        """Whether it names this definition, or one around it. A pattern of whole files covers all."""
        return not self.name or bool(_name_matcher(self.name).fullmatch(_normal(name)))


class Patterns:
    """An ordered list of patterns, in which the last match wins.

    A list either allows paths or restricts them, and a `!` entry does the opposite. Whatever restricts is read
    widely: in any letter case, and a bare name at any depth. Whatever allows is read narrowly.
    With a `folder`, the patterns are relative to it and match nothing outside it.
    """

    def __init__(self, entries: Iterable[Pattern | str] = (), *, allows: bool = False, folder: str = "") -> None:
        self.entries = tuple(Pattern(entry) if isinstance(entry, str) else entry for entry in entries)
        self.allows = allows
        self.folder = folder

    def __bool__(self) -> bool:
        return bool(self.entries)

    def __repr__(self) -> str:
        return f"Patterns({self.texts}, allows={self.allows})"

    @cached_property
    def texts(self) -> list[str]:
        return [entry.text for entry in self.entries]

    @cached_property
    def included(self) -> list[str]:
        """The texts that are not `!` entries."""
        return [entry.text for entry in self.entries if not entry.negated]

    @property
    def from_root(self) -> list[str]:
        """The texts as they would be written at the repository's root."""
        return [_from_root(text, self.folder, self.allows) for text in self.texts] if self.folder else self.texts

    def __contains__(self, path: object) -> bool:
        return isinstance(path, str) and self.match(path) is not None

    def match(self, path: str, name: str | None = None) -> Pattern | None:
        """The entry that puts a whole file in the list or, given a name, one definition of it."""
        last = self.last(path, name)
        return None if last is None or last.negated else last

    def last(self, path: str, name: str | None = None) -> Pattern | None:
        """The entry that decides a whole file or, given a name, one definition of it. It may be a `!` entry."""
        fitting = self._fitting(path)
        return next((each for each in fitting if (not each.name if name is None else each.covers(name))), None)

    def naming(self, path: str) -> list[Pattern]:
        """The entries that name definitions of a file, and that no later entry for the whole file overrules."""
        return list(takewhile(lambda entry: entry.name, self._fitting(path))) if self._has_names else []

    @cached_property
    def _has_names(self) -> bool:
        return any(entry.name for entry in self.entries)

    def _fitting(self, path: str) -> Iterator[Pattern]:
        """The entries whose paths fit, last first."""
        hits = sorted(self._hits(path), reverse=True) if self.entries else []
        return (self.entries[hit - 1] for hit in hits if hit)

    def unmatched(self, paths: Iterable[str]) -> list[Pattern]:
        """List the entries that fit none of these paths."""
        if not self.entries:
            return []
        used = {hit for path in paths for hit in self._hits(path)}
        return [entry for number, entry in enumerate(self.entries, 1) if number not in used]

    def _hits(self, path: str) -> list[int]:
        """Number the entries that fit a path, from 1. The answer always holds 0."""
        if self.folder:
            if not is_within(path, self.folder):
                return [0]
            path = path.split("/", self.folder.count("/") + 1)[-1]
        hits: list[int] | None = self._automaton.Match(_normal(path).encode())
        if not hits:
            raise GateError(_TOO_INTRICATE)
        return hits

    @cached_property
    def _automaton(self) -> Any:
        import re2  # slow to import, and a check with no policy or scope has no patterns

        options = re2.Options()
        options.dot_nl, options.log_errors, options.max_mem = True, False, 128 * limits.MIB
        automaton = re2.Set.FullMatchSet(options)
        automaton.Add(b".*")  # RE2 reports running out of memory as no match; this entry tells the two apart
        budget = PatternBudget()
        for entry in self.entries:
            budget.spend(entry.text)
            automaton.Add(translate(entry.text, widely=self.allows == entry.negated).encode())
        try:
            automaton.Compile()
        except re2.error:
            raise GateError(_TOO_INTRICATE) from None
        return automaton


def _normal(text: str) -> str:
    """Spell accents one way. macOS and keyboards differ, and an ASCII locale leaves their bytes undecoded."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.encode(errors="surrogateescape").decode(errors="replace"))


def folded(path: str) -> str:
    """Spell a path so that it equals any other that names the same file on macOS or Windows."""
    return _normal(path).lower()


def is_within(path: str, folder: str) -> bool:
    """Tell whether a path lies in a folder, in any letter case. Every path lies in the root, which is ""."""
    return not folder or folded(path).startswith(f"{folded(folder)}/")


def _from_root(text: str, folder: str, allows: bool) -> str:
    sign, pattern = ("!", text[1:]) if text.startswith("!") else ("", text)
    path = split_name(pattern)[0].removesuffix("/")
    is_at_any_depth = "/" not in path and (allows == bool(sign) or "*" in path) and path not in ("", ".", "**")
    rest = "**" if path in ("", ".") else pattern.removeprefix("./").removeprefix("/")
    return f"{sign}{escape(folder).lstrip('/')}/{'**/' if is_at_any_depth else ''}{rest}"


def escape(path: str) -> str:
    """The pattern that matches this path and what lies below it."""
    literal = re.sub(r"[?{}\\]|:(?=:)|(?<=\w)[:#](?=\w)|^[!# ]| $", r"\\\g<0>", path).replace("*", "?")
    return literal if "/" in path else f"/{literal}"


def escape_name(name: str) -> str:
    """The text after `::` that matches this definition. A test's name may hold any character."""
    return re.sub(rf"[*,{{}}]|{_PARAMETERS}", "?", name)


def all_below(folder: str) -> str:
    """The pattern for everything in a folder, as a person would write it."""
    return f"{escape(folder).lstrip('/')}/**"


def looks_like_several(text: str) -> bool:
    """Spot a list such as `src/**,docs/**` or `src/ docs/`, which as one pattern would silently match nothing."""
    return bool(re.search(_SEVERAL, re.sub(r"\{[^{}]*\}", "x", text.lstrip("! "))))


def check_name_mark(text: str) -> None:
    """Refuse a typed pattern that names a definition or a line without `::`. It would silently match nothing."""
    if re.search(_OTHER_MARK, split_name(text)[0].rpartition("/")[2]):
        raise PatternError("name a definition after `::`, as in `src/cart.py::total`, or write `?` for that mark")


def translate(pattern: str, *, widely: bool) -> str:
    """The regular expression for a pattern's paths. Raises PatternError if it can match nothing."""
    path, name = split_name(pattern)
    if path != pattern:
        _check_name(path, name)
    choices = expand(_normal(path).removeprefix("!").lstrip())
    regex = "|".join(_translate_one(choice, widely) for choice in choices)
    return f"(?i:{regex})" if widely else regex


def split_name(pattern: str) -> tuple[str, str]:
    """Cut a pattern into its path and the name after `::`, which is "" if there is none."""
    if "::" not in pattern:
        return pattern, ""
    path, *name = re.split(_NAME_MARK, pattern, maxsplit=1)
    return (path.rstrip(), name[0].strip()) if name else (pattern, "")


def _check_name(path: str, name: str) -> None:
    if not name or not path.lstrip("! "):
        raise PatternError("write a path before `::` and a name after it, as in `src/cart.py::Cart.total`")
    if path.count("{") != path.count("}"):
        raise PatternError("braces cannot hold `::`; write `src/cart.py::{total,size}`, or one pattern a line")
    for choice in expand(name):
        if re.search(_PARAMETERS, choice):
            raise PatternError("a name takes no parameters, and covers all its overloads; write `?` for a bracket")
        if "," in choice:
            raise PatternError("it lists several names; write `src/cart.py::{total,size}`, or `?` for a comma")


@lru_cache(maxsize=1024)
def _name_matcher(name: str) -> Any:
    """Compile a name. People spell `Cart.total` as their language does: `Cart::total`, `Cart#total`, `total()`."""
    import re2

    choices = []
    for choice in expand(_normal(name)):
        dotted = re.sub(r"(?<=\w)(?:::|#|->)(?=.)", ".", choice.replace("`", ""))
        # The marks may also be part of the name, as in `operator()`.
        for spelling in dict.fromkeys((dotted.removesuffix("()"), dotted, choice)):
            choices.append("".join({"*": "[^.]*", "?": "[^.]"}.get(each) or re2.escape(each) for each in spelling))
    return re2.compile(rf"(?s)(?:{'|'.join(choices)})(?:\..*)?")


def expand(pattern: str) -> list[str]:
    """List the patterns that a pattern's braces stand for."""
    if len(pattern) > limits.PATTERN_LENGTH:
        raise PatternError(f"a pattern is longer than {limits.PATTERN_LENGTH:,} characters")
    most = min(limits.PATTERN_CHOICES, limits.PATTERN_CHOICES_CHARACTERS // (len(pattern) + 1))
    if math.prod(group.count(",") + 1 for group in _BRACES.findall(pattern)) > most:  # nested braces only add more
        raise PatternError(_TOO_MANY_CHOICES)
    done, waiting = [], [pattern]
    while waiting:
        text = waiting.pop()
        if group := _BRACES.search(text):
            waiting += [text[: group.start()] + choice.strip() + text[group.end() :] for choice in group[1].split(",")]
        else:
            done.append(text)
        if len(done) + len(waiting) > most:
            raise PatternError(_TOO_MANY_CHOICES)
    return done


def _translate_one(pattern: str, widely: bool) -> str:
    if pattern in (".", "./", "/"):
        return ".+"
    anchored = pattern.startswith(("/", "./"))
    names = pattern.removeprefix("./" if pattern.startswith("./") else "/").removesuffix("/").split("/")
    if not pattern:
        raise PatternError("it is empty")
    if pattern.startswith("^"):
        raise PatternError("it is a regular expression; write wildcards, as in `src/**`")
    if {"", ".", ".."} & set(names):
        raise PatternError("no path in a repository has `//`, `/./` or `..`; write it from the repository's root")
    regex = "".join(_ANY_FOLDERS if name == "**" else _translate_name(name) + "/" for name in names)
    if not anchored and len(names) == 1 and (widely or "*" in names[0]):
        regex = _ANY_FOLDERS + regex
    if names[-1] == "**" or pattern.endswith("/"):
        return regex + ".*"
    return regex[:-1] + "(?:/.*)?"


def _translate_name(name: str) -> str:
    regex = ""
    for token in _TOKEN.findall(name):
        if token[0] == "\\" and (len(token) == 1 or token[1] not in _ESCAPABLE):
            raise PatternError("it has a backslash; separate folders with `/`")
        character = token[-1]
        if token[0] == "*":
            regex += "[^/]*"
        elif token == "?":
            regex += "[^/]"
        elif character.isalnum() or not character.isascii():
            regex += character
        else:
            regex += f"\\x{ord(character):02x}"
    return regex
