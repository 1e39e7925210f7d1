"""check-weakened and workflow-privilege: CI files, task runners and the settings of tools, before and after."""

import re
from collections.abc import Iterator

from scopegate.checks.ci import switches
from scopegate.checks.losses import Loss, findings_of
from scopegate.languages import language_of
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, is_test_data, kind_of
from scopegate.model.paths import name_of

_SETTINGS_AS_CODE = r"^\.|\.(?:config|conf|gradle)\."
_SHELLS = ("shell", "PowerShell")


def check(facts: Facts) -> Iterator[Finding]:
    return findings_of(facts, _losses(facts))


def may_be_tooling(path: str) -> bool:
    """Tell by its path whether a file could configure a check. This spares most changes the parsers."""
    if path.startswith(".github/"):
        return True
    if is_test_data(path) or kind_of(path) in (Kind.DOCS, Kind.EXAMPLE, Kind.LOCKFILE):
        return False
    name = name_of(path)
    if kind_of(name) in (Kind.CONFIG, Kind.OTHER) or language_of(name).name in _SHELLS:
        return True
    return bool(re.search(_SETTINGS_AS_CODE, name))


def _losses(facts: Facts) -> Iterator[Loss]:
    candidates = [file for file in facts.change.files if any(map(may_be_tooling, file.paths))]
    yield from switches.in_crates(facts.change)
    yield from switches.in_variables(candidates)
    yield from switches.in_tables(facts.change.files)
    if candidates:
        from scopegate.checks.ci import compare  # it brings the parsers, which outlast a warm check

        yield from compare.losses(facts, candidates)
