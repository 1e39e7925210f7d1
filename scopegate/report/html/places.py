"""Where each changed path stands on the map."""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from scopegate.checks.scope import refusals
from scopegate.model.finding import Finding
from scopegate.model.verdict import Verdict
from scopegate.report.summary import printable

MARKS = ("forbid", "review", "warn", "approved", "note", "pass")  # worst first
OUTSIDE = {"out-of-scope", "scope-widened", "stray-file"}


class Place(NamedTuple):
    """A changed path on the map. `zone` is inside, outside or forbidden. `code` is that of its worst listed finding."""

    path: str
    status: str
    added: int
    removed: int
    zone: str
    mark: str
    rules: tuple[str, ...]
    code: str


def mark_of(finding: Finding) -> str:
    return "approved" if finding.approval else str(finding.level)


def places_of(verdict: Verdict, listed_codes: Container[str]) -> Iterator[Place]:
    """A boundary is drawn where it is, even if the policy has switched off the rule that guards it."""
    facts, by_path = verdict.facts, defaultdict(list)
    for finding in sorted(verdict.findings, key=lambda finding: MARKS.index(mark_of(finding))):
        by_path[finding.path].append(finding)
    ends = [(file, path, file.as_matched(path)) for file in verdict.files for path in file.paths]
    refused = refusals(facts.scopes.all, {end[2] for end in ends}, facts.scopes.widened, facts.impact.test_imports)
    for file, path, matched in ends:
        found, is_end = by_path[path], path == file.path
        rules = tuple(finding.rule for finding in found)
        zone = "outside" if matched in refused or OUTSIDE.intersection(rules) else "inside"
        zone = "forbidden" if "forbidden-path" in rules or matched in facts.policy.forbidden else zone
        if is_end or found or zone != "inside":  # where a file came from matters only if leaving it did
            yield Place(
                printable(path),
                file.status if is_end else "moved away",
                file.added * is_end,
                file.removed * is_end,
                zone,
                mark_of(found[0]) if found else "pass",
                rules,
                next((finding.code for finding in found if finding.code in listed_codes), ""),
            )
