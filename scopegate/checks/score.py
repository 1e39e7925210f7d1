"""The blast score, and blast-score. The score is review load, not a probability."""

import math
from collections.abc import Iterator, Sequence

from scopegate.checks.size import largest_files
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.paths import parent
from scopegate.model.verdict import Score, Term
from scopegate.model.wording import counted, listed, named

_AREA_RULES = {
    "forbidden-path": "forbidden paths",
    "protected-path": "protected paths",
    "agent-config": "agent settings",
    "gate-config": "the gate's settings",
}


def blast_score(facts: Facts, findings: Sequence[Finding]) -> Score:
    files = [file for file in facts.change.files if file.is_handwritten]
    return Score((_size(files), _spread(files), _hubs(facts), _sensitive(findings), _scope(facts, findings)))


def check_bounds(facts: Facts, score: Score) -> Iterator[Finding]:
    bounds = facts.policy.score
    for level, bound in ((Level.REVIEW, bounds.review), (Level.WARN, bounds.warn)):
        if bound is not None and score.value >= bound and facts.change.files:
            largest = max(score.terms, key=lambda term: term.points)
            message = f"The score is {score.value}, and the bound is {bound}. The largest term: {largest.why}."
            evidence = (
                *largest_files(facts.change),
                *facts.policy.evidence(f"score.{level}", f"sets the bound of {bound}"),
            )
            yield Finding.of("blast-score", None, message, *evidence, level=level)._replace(figures=(score.value,))
            return


def _size(files: Sequence[FileChange]) -> Term:
    """Lines that go with nothing in their place fill up to half of what the added lines leave."""
    sources = [file for file in files if file.kind is Kind.SOURCE]
    added = sum(file.added for file in sources)
    taken = sum(max(len(hunk.removed) - len(hunk.added), 0) for file in sources for hunk in file.hunks)
    share = _saturating(added, 1500)
    share += (1 - share) * _saturating(taken, 1500) / 2
    why = f"{counted(added, 'source line')} added"
    return _term("size", 40, share, f"{why} and {taken:,} taken away" if taken else why)


def _spread(files: Sequence[FileChange]) -> Term:
    folders = len({parent(file.path) for file in files})
    return _term("spread", 15, _saturating(max(folders - 1, 0), 19), f"{counted(folders, 'folder')} changed")


def _hubs(facts: Facts) -> Term:
    impact = facts.impact
    if impact.reach[1] < max(facts.policy.hubs.min_importers, 1):
        return _term("hubs", 15, 0, "no widely imported file changed")
    # A hub's users include those that a change reaches through the definitions that call it.
    counts = [(len(hub.affected), f"what changed in {named([hub.path])}") for hub in impact.hubs]
    for each in facts.code.definitions:
        is_addition = each.only_adds_parameters and not each.changes_body
        if each.old and each.old.parent and each.change != "cosmetic" and not is_addition:
            counts.append((impact.users.get(each.old, 0), named([each.old.name])))
    users, what = max(counts, key=lambda pair: pair[0], default=(0, ""))
    why = f"{counted(users, 'file uses', 'files use')} {what}" if users else "no other file uses what changed"
    return _term("hubs", 15, _saturating(users, 200), why)


def _sensitive(findings: Sequence[Finding]) -> Term:
    areas = {finding.subject for finding in findings if finding.rule == "sensitive-area" and finding.subject}
    areas |= {_AREA_RULES[finding.rule] for finding in findings if finding.rule in _AREA_RULES}
    why = f"touches {listed(sorted(areas))}" if areas else "no sensitive area changed"
    return _term("sensitive", 10, len(areas) / 3, why)


def _scope(facts: Facts, findings: Sequence[Finding]) -> Term:
    files = facts.change.files
    refused = {finding.path for finding in findings if finding.rule in ("out-of-scope", "scope-widened")}
    outside = sum(not refused.isdisjoint(file.paths) for file in files)
    if outside:
        why = f"{outside:,} of {counted(len(files), 'file')} out of scope"
    else:
        why = "every file is in scope" if facts.scopes.all else "no scope is declared"
    return _term("scope", 20, outside / max(len(files), 1), why)


def _term(name: str, most: int, share: float, why: str) -> Term:
    return Term(name, round(most * min(share, 1)), most, why)


def _saturating(figure: int, full: int) -> float:
    """Put a figure on a log scale that is 1 at `full`, about the 99th percentile of agents' pull requests."""
    return min(math.log1p(figure) / math.log1p(full), 1)
