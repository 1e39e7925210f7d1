"""A run's scope from an issue's text or a RunTrim contract."""

import re
from typing import NamedTuple

from scopegate import limits
from scopegate.errors import GateError
from scopegate.model.scope import Scope
from scopegate.policy.declaration import declared_scope, read_entries

# RunTrim writes `## Allowed scope` in .runtrim/contracts/latest.md, and `ALLOWED SCOPE` in the prompt that it copies.
_SECTION = r"(?i)[#*\s]*(allowed|relevant|forbidden)\s+scope\b[*:\s]*(?:[\[(].*)?"
_PATH = r"`([^`]+)`.*|([^\s`/*]*[/*][^\s`]*|\S*\.\w+)(?:\s+(?:only|files?|folder|directory))?(?:\s+[-#(\u2014].*)?"


class Contract(NamedTuple):
    """A scope, and in `prose` the entries that name no path, such as "auth logic", which cannot be enforced."""

    scope: Scope
    prose: tuple[str, ...] = ()


def read_contract(text: str, source: str) -> Contract:
    scope = declared_scope(text, source)
    contract = Contract(scope) if scope else _runtrim(text, source)
    if not contract:
        raise GateError(f"{source} has no `scope` block and no list of allowed or forbidden paths. Use --allow.")
    if problems := contract.scope.problems:
        raise GateError(f"The scope in {source} cannot be read. " + " ".join(problem.message for problem in problems))
    return contract


def _runtrim(text: str, source: str) -> Contract | None:
    allowed, forbidden, prose, section = [], [], [], None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if bullet := re.match(r"(?:[-*+\u2022]|\d+[.)])\s+(.+)", line):
            if section and len(bullet[1]) > limits.PATTERN_LENGTH:
                raise GateError(f"Line {number} of {source} is over {limits.PATTERN_LENGTH:,} characters. Shorten it.")
            if section and (path := re.fullmatch(_PATH, bullet[1])):
                if section == "forbidden":
                    forbidden.append((number, f"!`{path[1] or path[2]}`"))
                else:
                    allowed.append((number, f"`{path[1] or path[2]}`"))
            elif section:
                prose.append(f"{'Forbidden' if section == 'forbidden' else 'Allowed'}: {bullet[1]}")
        elif line:
            heading = re.fullmatch(_SECTION, line)
            section = heading[1].lower() if heading else None
    return Contract(read_entries(allowed + forbidden, source), tuple(prose)) if allowed or forbidden else None
