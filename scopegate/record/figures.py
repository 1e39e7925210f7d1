"""From tallies to the figures that the pages show."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scopegate.model.level import Level
from scopegate.record.pull import Counts
from scopegate.record.tasks import TASKS

_Z = 1.96  # standard deviations, for 95% confidence
NOISY_SAMPLE = 10
_MOST_HUBS = 10
_ALL_TASKS = "all tasks"


class Share(NamedTuple):
    part: int
    whole: int

    def __str__(self) -> str:
        return f"{self.part / self.whole:.0%}" if self.whole else "\N{EN DASH}"

    @property
    def at_least(self) -> float:
        """The lower end of the 95% Wilson interval."""
        if not self.whole:
            return 0
        spread = _Z * math.sqrt(self.part * (self.whole - self.part) / self.whole + _Z**2 / 4)
        return (self.part + _Z**2 / 2 - spread) / (self.whole + _Z**2)


class Passes(NamedTuple):
    """Of some pull requests, those that passed on the `first` push or within `three`, and those `approved`."""

    pulls: int
    first: Share
    three: Share
    approved: Share

    @classmethod
    def of(cls, counts: Counter[str]) -> "Passes":
        return cls(counts["pulls"], *(Share(counts[name], counts["pulls"]) for name in cls._fields[1:]))


class Series(NamedTuple):
    """Figures in all, and for each week."""

    who: str
    task: str
    total: Passes
    weekly: list[Passes]

    @property
    def swing(self) -> str:
        """The range of first-push passes, over the weeks that have enough pull requests to say."""
        shares = sorted((week.first for week in self.weekly if week.pulls >= 3), key=lambda s: s.part / s.whole)
        if len(shares) < 2:
            return ""
        return "steady" if str(shares[0]) == str(shares[-1]) else f"{shares[0]} to {shares[-1]}"


class RuleFigures(NamedTuple):
    """How often a rule fired, and what followed. The shares are of the pull requests that have closed."""

    rule: str
    level: Level
    fired: int
    unchanged: Share
    heeded: Share

    @property
    def noisy(self) -> bool:
        return self.level >= Level.REVIEW and self.unchanged.whole >= NOISY_SAMPLE and self.unchanged.at_least > 0.5

    @classmethod
    def of(cls, rule: str, level: str, fates: Counter[str]) -> "RuleFigures":
        closed = fates.total() - fates["open"]
        shares = Share(fates["unchanged"], closed), Share(fates["heeded"], closed)
        return cls(rule, Level.named(level), fates.total(), *shares)


class Figures(NamedTuple):
    weeks: Sequence[int]
    overall: Series
    series: list[Series]
    rules: list[RuleFigures]
    hubs: list[tuple[str, int]]
    other_hubs: int


def figures_of(total: Counts, weekly: Mapping[int, Counts]) -> Figures:
    """Work out the figures. `weekly` has every week to show, in order, and needs only the topic "task"."""
    weeks = [about(tally, "task") for tally in weekly.values()]
    tasks = about(total, "task")
    by_author = Counter[str]()
    for (who, _), counts in tasks.items():
        by_author[who] += counts["pulls"]
    series = [
        Series(who, task, Passes.of(counts), [Passes.of(week[who, task]) for week in weeks])
        for (who, task), counts in tasks.items()
    ]
    for who in (who for who, count in Counter(who for who, _ in tasks).items() if count > 1):
        own, *own_weekly = [Passes.of(_sum_of(who, tally)) for tally in (tasks, *weeks)]
        series.append(Series(who, _ALL_TASKS, own, own_weekly))
    overall, *overall_weekly = [Passes.of(sum(tally.values(), Counter())) for tally in (tasks, *weeks)]
    rules = [RuleFigures.of(rule, level, fates) for (rule, level), fates in about(total, "rule").items()]
    hubs = [(path, counts["pulls"]) for (path,), counts in about(total, "hub").items()]
    return Figures(
        list(weekly),
        Series("", "", overall, overall_weekly),
        sorted(series, key=lambda row: (-by_author[row.who], row.who, (_ALL_TASKS, *TASKS).index(row.task))),
        sorted(rules, key=lambda row: (row.level < Level.REVIEW, -row.fired, row.rule)),
        sorted(hubs, key=lambda hub: (-hub[1], hub[0]))[:_MOST_HUBS],
        len(hubs[_MOST_HUBS:]),
    )


def _sum_of(who: str, tasks: Mapping[tuple[str, ...], Counter[str]]) -> Counter[str]:
    return sum((counts for (author, _), counts in tasks.items() if author == who), Counter())


def about(tally: Counts, topic: str) -> defaultdict[tuple[str, ...], Counter[str]]:
    """Pick out one topic's measures, for each subject."""
    found = defaultdict[tuple[str, ...], Counter[str]](Counter)
    for key, count in tally.items():
        if key[0] == topic and count:
            found[key[1:-1]][key[-1]] = count
    return found
