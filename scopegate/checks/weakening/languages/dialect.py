"""What a language's tests look like."""

from enum import IntEnum
from typing import NamedTuple


class Switch(IntEnum):
    """A way to keep a test from counting, mildest first."""

    PERHAPS = 1  # a mark that often skips, such as @requires_docker
    LEAVES = 2  # a bare return or exit; it matters only ahead of assertions
    SOMETIMES = 3
    MAY_FAIL = 4
    ALWAYS = 5  # under a condition, this counts as SOMETIMES
    SHADOWED = 6  # by a later definition of the same name
    FOCUS = 7  # switches off every other test


class Dialect(NamedTuple):
    """Multi-line regexes. Each only says where a construct starts: the layout says whether that is code, and its end.

    A `definition` is a test if `test` matches its decorators and first line, and a helper otherwise. `name` is
    searched from the start of a definition or suite, and its last group is the name.
    """

    collected: str  # the paths that runners pick up
    definition: str
    test: str
    suite: str
    name: str
    assertion: str
    switches: tuple[tuple[Switch, str], ...]
    table: str = "(?!)"  # a match ends at the bracket that opens a table of cases
    hidden_suite: str = "(?!)"  # the heading of a suite that runners pass over
    comment: str = "//"
    prose: str = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|\"{3}(?s:.*?)(?:\"{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
    fails_if: str = ""  # its group is a condition under which the test fails
    has_subtests: bool = False
    is_script: bool = False  # a file that declares no tests is itself one
    has_shadowing: bool = False

    @property
    def any_switch(self) -> str:
        """Its last group tells which switch matched."""
        return "|".join(f"({regex})" for _, regex in self.switches)


TITLE = r"""(?:"((?:\\.|[^"\\\n]){0,300})"|'((?:\\.|[^'\\\n]){0,300})'|`([^`]{0,300})`)"""
