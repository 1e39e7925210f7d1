"""Graduated trust: edits to the policy that the record supports. A person makes them; nothing applies them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import unified_diff
from typing import NamedTuple

from scopegate.model.level import Level
from scopegate.model.policy import Policy
from scopegate.model.wording import counted
from scopegate.policy.editing import with_item, with_setting
from scopegate.record import replay
from scopegate.record.figures import RuleFigures, Share, about
from scopegate.record.pull import Counts, PullHistory
from scopegate.record.result import LANE_WIDTH

LEAST_SAMPLE = 20
LEAST_BOUND = 0.8
# One miss of these costs more than any number of approvals, or they guard the gate itself.
_NEVER_LOOSER = {"secret", "gate-config", "agent-config", "workflow-privilege", "scope-widened", "not-scanned"}


class Proposal(NamedTuple):
    """An edit that was replayed. `text` is the policy after it, and `entry` is the edit in one line."""

    tighter: bool
    title: str
    finding: str  # completes "N of M ..."
    share: Share
    entry: str
    text: str
    replayed: str = ""

    def diff(self, before: str, path: str) -> str:
        """Write the edit as a patch that `git apply` takes."""
        old, new = (text.splitlines(keepends=True) for text in (before, self.text))
        lines = unified_diff(old, new, f"a/{path}" if before else "/dev/null", f"b/{path}", n=2)
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


class Proposer:
    """Edits the policy `text`. `load` gives None for one that is not valid. `history` gives recent pull requests."""

    def __init__(
        self, text: str, load: Callable[[str], Policy | None], history: Callable[[], Sequence[PullHistory]]
    ) -> None:
        self._text, self._load, self._history = text, load, history

    def proposals(self, tally: Counts) -> list[Proposal]:
        """Propose the edits that the record supports and that have an effect, the best supported first."""
        if not (policy := self._load(self._text)):
            return []
        found: list[Proposal] = []
        explained = Counter[tuple[str, str]]()  # for each rule and level, the blocks that trust covers
        for (who, rule, level, area), fates in about(tally, "trust").items():
            figures = RuleFigures.of(rule, level, fates)
            is_set_for_agents = who.startswith("agent:") and rule in policy.agents.levels  # no trust lowers that
            if area and rule not in _NEVER_LOOSER and _is_supported(figures.unchanged) and not is_set_for_agents:
                explained[rule, level] += figures.unchanged.part
                found.append(self._trust(figures, who, area))
        for (rule, level), fates in about(tally, "rule").items():
            found += self._looser(RuleFigures.of(rule, level, fates), explained[rule, level], policy)
        for (rule, level), fates in about(tally, "warning").items():
            found += self._tighter(RuleFigures.of(rule, level, fates), policy)
        replayed = [*self._with_an_effect(found, policy), *self._lanes(tally, policy)]
        return sorted(replayed, key=lambda proposal: (-proposal.share.at_least, proposal.entry))

    def _with_an_effect(self, proposals: Iterable[Proposal], policy: Policy) -> Iterator[Proposal]:
        for proposal in proposals:
            edited, pulls = self._load(proposal.text), self._history()
            if edited and (count := replay.relevelled(pulls, policy, edited)):
                said = f"Of the last {counted(len(pulls), 'pull request')}, it would have changed a level in {count:,}."
                yield proposal._replace(replayed=said)

    def _looser(self, figures: RuleFigures, explained: int, policy: Policy) -> Iterator[Proposal]:
        """Propose to lower a rule for everyone, on the evidence that is left after the narrower proposals."""
        rule, level = figures.rule, figures.level
        rest = Share(figures.unchanged.part - explained, figures.unchanged.whole - explained)
        if level <= Level.WARN or rule in _NEVER_LOOSER or not _is_supported(rest):
            return
        lower, text, entries = Level(level - 1), self._text, []
        if policy.agents.levels.get(rule, lower) > lower:
            text = with_setting(text, ("agents", "levels", rule), str(lower))
            entries.append(f"agents: {{levels: {{{rule}: {lower}}}}}")
        if policy.levels.get(rule, replay.usual_level(rule, policy)) > lower:
            text = with_setting(text, ("levels", rule), str(lower))
            entries.append(f"levels: {{{rule}: {lower}}}")
        finding = "pull requests that it blocked were merged unchanged"
        yield Proposal(False, f"Lower `{rule}` to {lower}", finding, figures.unchanged, "\n".join(entries), text)

    def _tighter(self, figures: RuleFigures, policy: Policy) -> Iterator[Proposal]:
        """Propose that a warning blocks. Not `collision`: it ends by itself when the other pull request closes."""
        rule = figures.rule
        finding = "pull requests that it warned about were mended or closed, though nothing blocked them"
        if rule != "collision" and _is_supported(figures.heeded) and policy.levels.get(rule, Level.WARN) is Level.WARN:
            text = with_setting(self._text, ("levels", rule), "review")
            yield Proposal(True, f"Let `{rule}` block", finding, figures.heeded, f"levels: {{{rule}: review}}", text)

    def _trust(self, figures: RuleFigures, who: str, area: str) -> Proposal:
        """Propose to lower a rule for one author in one area."""
        rule, lower = figures.rule, Level(figures.level - 1)
        item = f"{{who: {_quoted([who])}, paths: {_quoted([area])}, levels: {{{rule}: {lower}}}}}"
        title = f"Trust `{who}` in `{area}`"
        finding = f"pull requests that `{rule}` blocked there were merged unchanged"
        text = with_item(self._text, "trust", item)
        return Proposal(False, title, finding, figures.unchanged, f"trust: [{item}]", text)

    def _lanes(self, tally: Counts, policy: Policy) -> Iterator[Proposal]:
        """Propose a lane for each agent or bot that keeps to a few areas."""
        for who, lane, share in _kept_lanes(tally):
            if not _is_supported(share) or any(who in known.who for known in policy.lanes):
                continue
            item = f"{{who: {_quoted([who])}, allow: {_quoted(sorted(lane))}}}"
            text = with_item(self._text, "lanes", item)
            if edited := self._load(text):
                pulls, title = self._history(), f"Keep `{who}` in a lane"
                held = replay.outside_lanes(pulls, who, edited)
                said = f"Of the last {counted(len(pulls), 'pull request')}, it would have held {held:,}."
                finding = "merged pull requests stayed in these paths"
                yield Proposal(True, title, finding, share, f"lanes: [{item}]", text, said)


def _is_supported(share: Share) -> bool:
    return share.whole >= LEAST_SAMPLE and share.at_least >= LEAST_BOUND


def _kept_lanes(tally: Counts) -> Iterator[tuple[str, set[str], Share]]:
    """For each agent or bot, the few areas that hold most of its merged work, and the share that they hold."""
    merged = defaultdict[str, Counter[frozenset[str]]](Counter)
    for (who, lines), counts in about(tally, "lane").items():
        merged[who][frozenset(lines.split("\n")) - {""}] = counts["merged"]
    for who, spreads in merged.items():
        lane: set[str] = set()
        for areas, _ in sorted(spreads.items(), key=lambda spread: (-spread[1], sorted(spread[0]))):
            if len(lane | areas) <= LANE_WIDTH:
                lane |= areas
        within = sum(count for areas, count in spreads.items() if areas and areas <= lane)
        yield who, lane, Share(within, spreads.total())


def _quoted(texts: Iterable[str]) -> str:
    return "[" + ", ".join("'" + text.replace("'", "''") + "'" for text in texts) + "]"
