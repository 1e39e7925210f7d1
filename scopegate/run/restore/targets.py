"""Read the paths and definitions that a restore is given."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from scopegate.code.definition import FUNCTIONS, MODULE, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.errors import GateError
from scopegate.model.patterns import Pattern
from scopegate.model.wording import named


class Target(NamedTuple):
    """A file or a folder, from the root, or with a `name` some definitions of one file. The root itself is ""."""

    path: str
    name: str = ""


def definitions_named(target: Target, sides: Sequence[ParsedFile]) -> list[Definition]:
    """Find a target's definitions on each side of its file, with all that is nested in them.

    A name may leave out the types around it, where that means one thing.
    """
    if target.name == MODULE:
        raise GateError(f"The code outside the definitions of `{target.path}` goes back only with the whole file.")
    definitions = [each for side in sides for each in side.definitions]
    names = list(dict.fromkeys(each.name for each in definitions))
    pattern = Pattern(f"x::{target.name}")
    found = [target.name] if target.name in names else [name for name in names if pattern.covers(name)]
    if not found:
        found = [name for name in names if any(map(pattern.covers, _tails(name)))]
        found = [name for name in found if not any(name.startswith(f"{other}.") for other in found)]
        if len(found) > 1:
            raise GateError(f"In `{target.path}`, `{target.name}` could be {named(found, 6)}. Give the whole name.")
    if not found:
        outer_name = target.name.rpartition(".")[0]
        if any(each.name == outer_name and each.kind in FUNCTIONS for each in definitions):
            raise GateError(f"What is inside the function `{outer_name}` goes back only with it. Name `{outer_name}`.")
        close = difflib.get_close_matches(target.name, names, n=1)
        hint = f"Did you mean `{close[0]}`?" if close else "`scopegate check --format json` lists those that changed."
        raise GateError(f"`{target.path}` has no definition `{target.name}`, and had none. {hint}")
    exact, owners = set(found), tuple(f"{name}." for name in found)
    outer = [each for each in definitions if each.name in exact or (each.owner and each.name.startswith(owners))]
    return [inner for each in outer for inner in each.walk()]


def _tails(name: str) -> list[str]:
    """A dotted name, less one or more of its first parts."""
    return [name[at + 1 :] for at, character in enumerate(name) if character == "."]
