"""The blast score, and blast-score. The score is review load, not a probability."""

import math
from collections.abc import Iterator, Sequence

from scopegate.checks.reading import Reading, readings_of
from scopegate.checks.size import largest_files
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.paths import parent
from scopegate.model.verdict import Score, ScoreTerm
from scopegate.model.wording import counted, listed, named

_AREA_RULES = {
    "forbidden-path": "forbidden paths",
    "protected-path": "protected paths",
    "agent-config": "agent settings",
    "gate-config": "the gate's settings",
}


def blast_score(facts: Facts, findings: Sequence[Finding]) -> Score:
    readings = readings_of(facts)
    hubs, hub = _hubs(facts)
    terms = (_size(readings), _spread(readings), hubs, _sensitive(findings), _scope(facts, findings))
    return Score(terms, hub, {each.file.path: each.lines for each in readings if each.added or each.taken})


def check_bounds(facts: Facts, score: Score) -> Iterator[Finding]:
    bounds = facts.policy.score
    for level, bound in ((Level.REVIEW, bounds.review), (Level.WARN, bounds.warn)):
        if bound is not None and score.value >= bound and facts.change.files:
            largest = max(score.terms, key=lambda term: term.points)
            message = f"The score is {score.value}, and the bound is {bound}. The largest term: {largest.why}."
            evidence = (
                *largest_files(facts.change, readings_of(facts)),
                *facts.policy.evidence(f"score.{level}", f"sets the bound of {bound}"),
            )
            yield Finding.of("blast-score", None, message, *evidence, level=level)._replace(figures=(score.value,))
            return


def _size(readings: Sequence[Reading]) -> ScoreTerm:
    """Lines that go with nothing in their place fill up to half of what the added lines leave."""
    sources = [each for each in readings if each.file.kind is Kind.SOURCE]
    added, taken = round(sum(each.added for each in sources)), round(sum(each.taken for each in sources))
    share = _saturating(added, 1500)
    share += (1 - share) * _saturating(taken, 1500) / 2
    all_added = sum(each.file.added for each in sources)
    all_taken = sum(max(len(hunk.removed) - len(hunk.added), 0) for each in sources for hunk in each.file.hunks)
    why = f"{counted(all_added, 'source line')} added"
    if all_taken:
        why += f" and {all_taken:,} taken away"
    if (added, taken) != (all_added, all_taken):
        why += f", which count as {added:,} and {taken:,}" if all_taken else f", which count as {added:,}"
    return _term("size", 40, share, why)


def _spread(readings: Sequence[Reading]) -> ScoreTerm:
    folders = len({parent(each.file.path) for each in readings if each.added or each.taken})
    changed = len({parent(each.file.path) for each in readings})
    why = f"{counted(changed, 'folder')} changed"
    if 0 < folders < changed:
        why += f", {folders:,} with something to read"
    return _term("spread", 15, _saturating(max(folders - 1, 0), 19), why)


def _hubs(facts: Facts) -> tuple[ScoreTerm, str | None]:
    """Give the term, and the file that it is about."""
    impact = facts.impact
    if impact.reach[1] < max(facts.policy.hubs.min_importers, 1):
        return _term("hubs", 15, 0, "no widely imported file changed"), None
    # A hub's users include those that a change reaches through the definitions that call it.
    counts = [(len(hub.affected), f"what changed in {named([hub.path])}", hub.path) for hub in impact.hubs]
    for each in facts.code.definitions:
        if each.old and (affected := impact.affected_by(each)):
            counts.append((len(affected), named([each.old.name]), each.file.path))
    users, what, path = max(counts, key=lambda count: count[0], default=(0, "", ""))
    why = f"{counted(users, 'file uses', 'files use')} {what}" if users else "no other file uses what changed"
    return _term("hubs", 15, _saturating(users, 200), why), path if users else None


def _sensitive(findings: Sequence[Finding]) -> ScoreTerm:
    areas = {finding.subject for finding in findings if finding.rule == "sensitive-area" and finding.subject}
    areas |= {_AREA_RULES[finding.rule] for finding in findings if finding.rule in _AREA_RULES}
    if any(finding.rule == "guard-removed" for finding in findings):
        return _term("sensitive", 10, 1, "an access check is removed or loosened")
    why = f"touches {listed(sorted(areas))}" if areas else "no sensitive area changed"
    return _term("sensitive", 10, len(areas) / 3, why)


def _scope(facts: Facts, findings: Sequence[Finding]) -> ScoreTerm:
    files = facts.change.files
    refused = {finding.path for finding in findings if finding.rule in ("out-of-scope", "scope-widened")}
    outside = sum(not refused.isdisjoint(file.paths) for file in files)
    if outside:
        why = f"{outside:,} of {counted(len(files), 'file')} out of scope"
    else:
        why = "every file is in scope" if facts.scopes.limiting else "no scope is declared"
    return _term("scope", 20, outside / max(len(files), 1), why)


def _term(name: str, most: int, share: float, why: str) -> ScoreTerm:
    return ScoreTerm(name, round(most * min(share, 1)), most, why)


def _saturating(figure: int, full: int) -> float:
    """Put a figure on a log scale that is 1 at `full`, about the 99th percentile of agents' pull requests."""
    return min(math.log1p(figure) / math.log1p(full), 1)
