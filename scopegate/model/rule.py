"""A rule written as data, in a policy or a built-in pack."""

from functools import lru_cache
from typing import Any, NamedTuple

from scopegate.model.level import Level
from scopegate.model.patterns import Patterns


class Example(NamedTuple):
    """A change to one file, which a rule must or must not match."""

    must_match: bool
    path: str
    added: str = ""
    removed: str = ""
    imports: str = ""


class Rule(NamedTuple):
    """What a rule looks for, and what it then says.

    `paths`, `words`, `kinds`, `status` and `contains` choose files; each that is set must hold.
    `added`, `removed` and `imports` say what to look for in those files. With none of them, any change fires.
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


@lru_cache(maxsize=1024)
def compiled(regex: str, *, across_lines: bool = False) -> Any:
    """Compile a rule's regular expression, for bytes. RE2 takes linear time on any input. Raises re2.error."""
    import re2

    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    options.never_nl = not across_lines
    return re2.compile(f"(?m){regex}".encode(errors="replace"), options)
