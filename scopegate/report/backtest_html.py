"""A backtest as one self-contained page, with the dashboard's charts."""

from collections import Counter, defaultdict
from datetime import UTC, datetime

from scopegate.model.backtest import NO_AGENT, Backtest, Replay
from scopegate.model.level import Level
from scopegate.record.figures import Share, figures_of
from scopegate.record.pull import WEEK, Counts, week_of
from scopegate.report.backtest_text import advice
from scopegate.report.html.pages import page
from scopegate.report.summary import printable

_MOST_WEEKS = 52


def render(backtest: Backtest) -> str:
    by_week = defaultdict[int, Counts](Counter)
    for pull in backtest.pulls:
        by_week[week_of(datetime.fromisoformat(pull.date).replace(tzinfo=UTC).timestamp())] += _tally(pull)
    weeks = range(min(by_week), max(by_week) + 1, WEEK)[-_MOST_WEEKS:]
    figures = figures_of(sum(by_week.values(), Counter()), {week: by_week[week] for week in weeks})
    noisy = {(tally.name, tally.stops_often) for tally in backtest.noisy}
    return page(
        "backtest.html",
        backtest=backtest,
        figures=figures,
        shares={
            outcome: Share(len(backtest.having(outcome)), len(backtest.pulls))
            for outcome in ("pass", "warn", "blocked", "error")
        },
        noisy=[row for row in figures.rules if (row.rule, row.level >= Level.REVIEW) in noisy],
        advice=list(advice(backtest)),
    )


def _tally(pull: Replay) -> Counts:
    """Count a replay as the dashboard would count a pull request that was pushed once and merged."""
    row = ("task", printable(f"agent:{pull.agent}") if pull.agent else NO_AGENT, pull.task)
    measures = ("pulls", "first", "three") if pull.outcome in ("pass", "warn") else ("pulls",)
    worst = {finding.rule: finding.level for finding in reversed(pull.findings)}
    return Counter(
        [(*row, measure) for measure in measures]
        + [("rule", rule, str(level), "unchanged") for rule, level in worst.items()]
        + [("hub", printable(f.path), "pulls") for f in pull.findings if f.rule == "hub-change" and f.path]
    )
