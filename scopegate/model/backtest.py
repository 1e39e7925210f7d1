"""What a policy would have done to merged pull requests."""

from collections import defaultdict
from typing import NamedTuple

from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.patterns import Pattern

NO_AGENT = "no agent mark"
# A rule is noisy past these shares of the pull requests, and at least this many of them.
NOISY_STOPS, NOISY_WARNINGS, NOISY_LEAST = 0.05, 0.30, 3


class Replay(NamedTuple):
    """One pull request. `findings` are those from `warn` up, worst first. `error` says why it was not evaluated."""

    commit: str
    number: int | None
    title: str
    date: str
    url: str | None
    agent: str | None
    findings: tuple[Finding, ...] = ()
    error: str | None = None
    task: str = "source"

    @property
    def name(self) -> str:
        return f"#{self.number}" if self.number else self.commit[:10]

    @property
    def outcome(self) -> str:
        """One of pass, warn, blocked and error, as if the mode were enforce."""
        if self.error:
            return "error"
        if any(finding.level >= Level.REVIEW for finding in self.findings):
            return "blocked"
        return "warn" if self.findings else "pass"


class Tally(NamedTuple):
    """The pull requests of one rule or one agent. None is both stopped and warned about."""

    name: str
    total: int
    stopped: tuple[Replay, ...]
    warned: tuple[Replay, ...]

    @property
    def stops_often(self) -> bool:
        return len(self.stopped) >= NOISY_LEAST and len(self.stopped) > NOISY_STOPS * self.total

    @property
    def is_noisy(self) -> bool:
        return self.stops_often or (len(self.warned) >= NOISY_LEAST and len(self.warned) > NOISY_WARNINGS * self.total)


class Backtest(NamedTuple):
    """The replay of a branch's history.

    `policy` is the policy's path, or None for the defaults. `pulls` come newest first.
    `unmatched` holds each pattern that matches no file, with its key. `silent` names the team's rules that never fired.
    """

    branch: str
    policy: str | None
    pulls: tuple[Replay, ...]
    unmatched: tuple[tuple[str, Pattern], ...] = ()
    silent: tuple[str, ...] = ()

    def having(self, outcome: str) -> tuple[Replay, ...]:
        return tuple(pull for pull in self.pulls if pull.outcome == outcome)

    @property
    def by_rule(self) -> list[Tally]:
        stopped: dict[str, list[Replay]] = defaultdict(list)
        warned: dict[str, list[Replay]] = defaultdict(list)
        for pull in self.pulls:
            worst = {finding.rule: finding.level for finding in reversed(pull.findings)}
            for rule, level in worst.items():
                if level >= Level.REVIEW:
                    stopped[rule].append(pull)
                else:
                    warned[rule].append(pull)
        tallies = [Tally(rule, len(self.pulls), tuple(stopped[rule]), tuple(warned[rule])) for rule in stopped | warned]
        return sorted(tallies, key=lambda tally: (-len(tally.stopped), -len(tally.warned), tally.name))

    @property
    def by_agent(self) -> list[Tally]:
        tallies = []
        for agent in {pull.agent for pull in self.pulls}:
            own = self._replace(pulls=tuple(pull for pull in self.pulls if pull.agent == agent))
            tallies.append(Tally(agent or NO_AGENT, len(own.pulls), own.having("blocked"), own.having("warn")))
        return sorted(tallies, key=lambda tally: (tally.name == NO_AGENT, -tally.total, tally.name))

    @property
    def noisy(self) -> list[Tally]:
        return [tally for tally in self.by_rule if tally.is_noisy]
