"""Graduated trust: policy entries that the record supports. A person pastes them; nothing applies them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scopegate.model.level import Level
from scopegate.model.policy import Policy
from scopegate.record.figures import RuleFigures, Share, about
from scopegate.record.pull import Counts
from scopegate.record.result import LANE_WIDTH

LEAST_SAMPLE = 20
LEAST_BOUND = 0.8
# One miss of these costs more than any number of approvals, or they guard the gate itself.
_NEVER_LOOSER = {"secret", "gate-config", "agent-config", "workflow-privilege", "scope-widened", "not-scanned"}


class Proposal(NamedTuple):
    tighter: bool
    title: str
    finding: str  # completes "N of M ..."
    share: Share
    entry: str


def proposals(tally: Counts, policy: Policy) -> list[Proposal]:
    """Propose the entries that the record supports and the policy lacks, the best supported first."""
    found: list[Proposal] = []
    explained = Counter[tuple[str, str]]()  # for each rule and level, the blocks that a narrower proposal covers
    for (who, rule, level, area), fates in about(tally, "trust").items():
        figures = RuleFigures.of(rule, level, fates)
        if area and rule not in _NEVER_LOOSER and _is_supported(figures.unchanged):
            explained[rule, level] += figures.unchanged.part
            found += _trust(figures, who, area, policy)
    for (rule, level), fates in about(tally, "rule").items():
        found += _looser(RuleFigures.of(rule, level, fates), explained[rule, level], policy)
    for (rule, level), fates in about(tally, "warning").items():
        found += _tighter(RuleFigures.of(rule, level, fates), policy)
    return sorted([*found, *_lanes(tally, policy)], key=lambda proposal: (-proposal.share.at_least, proposal.entry))


def _is_supported(share: Share) -> bool:
    return share.whole >= LEAST_SAMPLE and share.at_least >= LEAST_BOUND


def _looser(figures: RuleFigures, explained: int, policy: Policy) -> Iterator[Proposal]:
    """Propose to lower a rule for everyone, on the evidence that is left after the narrower proposals."""
    rule, level = figures.rule, figures.level
    rest = Share(figures.unchanged.part - explained, figures.unchanged.whole - explained)
    if (
        level > Level.WARN
        and rule not in _NEVER_LOOSER
        and _is_supported(rest)
        and policy.levels.get(rule, level) >= level
    ):
        lower, finding = Level(level - 1), "pull requests that it blocked were merged unchanged"
        yield Proposal(False, f"Lower `{rule}` to {lower}", finding, figures.unchanged, f"levels:\n  {rule}: {lower}")


def _tighter(figures: RuleFigures, policy: Policy) -> Iterator[Proposal]:
    """Propose that a warning blocks. Not `collision`: it ends by itself when the other pull request closes."""
    rule = figures.rule
    finding = "pull requests that it warned about were mended or closed, though nothing blocked them"
    if rule != "collision" and _is_supported(figures.heeded) and policy.levels.get(rule, Level.WARN) is Level.WARN:
        yield Proposal(True, f"Let `{rule}` block", finding, figures.heeded, f"levels:\n  {rule}: review")


def _trust(figures: RuleFigures, who: str, area: str, policy: Policy) -> Iterator[Proposal]:
    """Propose to lower a rule for one author in one area."""
    rule, lower = figures.rule, Level(figures.level - 1)
    sample = area.replace("**", "file").lstrip("/")
    granted = [
        trust.levels for trust in policy.trust if who in trust.who and (not trust.paths or sample in trust.paths)
    ]
    if all(levels.get(rule, Level.FORBID) > lower for levels in (policy.levels, *granted)):
        entry = f"trust:\n  - who: {_quoted([who])}\n    paths: {_quoted([area])}\n    levels: {{{rule}: {lower}}}"
        finding = f"pull requests that `{rule}` blocked there were merged unchanged"
        yield Proposal(False, f"Trust `{who}` in `{area}`", finding, figures.unchanged, entry)


def _lanes(tally: Counts, policy: Policy) -> Iterator[Proposal]:
    """Propose a lane for each agent or bot that keeps to a few areas."""
    merged = defaultdict[str, Counter[frozenset[str]]](Counter)
    for (who, lines), counts in about(tally, "lane").items():
        merged[who][frozenset(lines.split("\n")) - {""}] = counts["merged"]
    for who, spreads in merged.items():
        lane: set[str] = set()
        for areas, _ in sorted(spreads.items(), key=lambda spread: (-spread[1], sorted(spread[0]))):
            if len(lane | areas) <= LANE_WIDTH:
                lane |= areas
        share = Share(sum(count for areas, count in spreads.items() if areas and areas <= lane), spreads.total())
        if _is_supported(share) and not any(who in known.who for known in policy.lanes):
            entry = f"lanes:\n  - who: {_quoted([who])}\n    allow: {_quoted(sorted(lane))}"
            yield Proposal(True, f"Keep `{who}` in a lane", "merged pull requests stayed in these paths", share, entry)


def _quoted(texts: Iterable[str]) -> str:
    return "[" + ", ".join("'" + text.replace("'", "''") + "'" for text in texts) + "]"
