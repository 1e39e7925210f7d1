"""A rule written as data, in a policy or a built-in pack."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from scopegate.model.level import Level
from scopegate.model.patterns import Patterns


class Example(NamedTuple):
    """A change to one file, which a rule must or must not match. The files in `also` change with it."""

    must_match: bool
    path: str
    added: str = ""
    removed: str = ""
    imports: str = ""
    before: str = ""
    after: str = ""
    also: Sequence[str] = ()


class Rule(NamedTuple):
    """What a rule looks for, and what it then says.

    `paths`, `words`, `kinds`, `status` and `contains` choose files; each that is set must hold.
    `definitions` and `changes` choose among the changed definitions of those files; each name is kept as `**::NAME`.
    `added`, `removed` and `imports` say what to look for in those files. With none of them, any change fires.
    A change to what the rule `requires` answers it.
    Every path that matches `paths` holds one of the `clues`, which spares most checks compiling the patterns.
    """

    id: str
    level: Level
    message: str
    remedy: str
    subject: str = ""
    paths: Patterns = Patterns()
    words: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    status: frozenset[str] = frozenset()
    contains: str = ""
    added: str = ""
    removed: str = ""
    unless: str = ""
    net: bool = False
    imports: Patterns = Patterns()
    examples: tuple[Example, ...] = ()
    line: int | None = None
    clues: tuple[str, ...] = ()
    definitions: Patterns = Patterns()
    changes: frozenset[str] = frozenset()
    requires: Patterns = Patterns()

    @property
    def chooses_definitions(self) -> bool:
        return bool(self.definitions or self.changes)

    @property
    def is_about_whole_change(self) -> bool:
        """Whether it only `requires` something, of every change."""
        choosers = (self.paths, self.words, self.kinds, self.status, self.contains, self.chooses_definitions)
        return not any((*choosers, self.added, self.removed, self.imports))


def in_any_file(name: str) -> str:
    """Turn an entry of `definitions` into a pattern."""
    return f"!**::{name[1:]}" if name.startswith("!") else f"**::{name}"


@lru_cache(maxsize=1024)
def compiled(regex: str, *, across_lines: bool = False) -> Any:
    """Compile a rule's regular expression, for bytes. RE2 takes linear time on any input. Raises re2.error."""
    import re2

    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    options.never_nl = not across_lines
    return re2.compile(f"(?m){regex}".encode(errors="replace"), options)
