"""Try a policy on the track record: which past pull requests would it have treated otherwise?"""

from collections.abc import Iterable
from functools import cache

from scopegate.levels import Levels
from scopegate.model.author import Agent, Author
from scopegate.model.catalog import CATALOG
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.policy import Policy
from scopegate.record.pull import PullHistory
from scopegate.record.result import Flag, RecordedVerdict


def relevelled(pulls: Iterable[PullHistory], before: Policy, after: Policy) -> int:
    """Count the pull requests in which some rule's findings would have had another level."""

    @cache
    def differs(flag: Flag, author: Author) -> bool:
        then, now = (_level(flag, author, before, policy) for policy in (before, after))
        return now > then or (now < then and not flag.is_layered)

    return sum(
        any(differs(each.flag._replace(digest=""), _author(pull.latest)) for each in pull.raised) for pull in pulls
    )


def outside_lanes(pulls: Iterable[PullHistory], who: str, policy: Policy) -> int:
    """Count one author's pull requests that would have left a lane."""
    lanes = [lane.allow for lane in policy.lanes if who in lane.who]
    spreads = (pull.latest.areas for pull in pulls if pull.latest.who == who)
    return sum(not areas or any(_path_in(area) not in lane for area in areas for lane in lanes) for areas in spreads)


def usual_level(rule: str, policy: Policy) -> Level:
    """Give the level of a rule before any `levels` applies. One that no longer exists is off."""
    if rule in CATALOG:
        return CATALOG[rule].level
    return next((own.level for own in policy.rules if own.id == rule), Level.OFF)


def _level(flag: Flag, author: Author, in_force: Policy, policy: Policy) -> Level:
    """Level a recorded flag as the gate would. Where a policy had a say in it, start from the rule's usual level."""
    is_set = flag.rule in in_force.levels or flag.rule in in_force.agents.levels
    usual = usual_level(flag.rule, in_force) if is_set else Level.named(flag.level)
    finding = Finding(flag.rule, usual, _path_in(flag.area) or None, "", "", ())
    return Levels(Facts(Change("", "", None, ()), policy, author=author)).of(finding)


def _author(verdict: RecordedVerdict) -> Author:
    kind, _, name = verdict.who.partition(":")
    names = frozenset([verdict.who, "agent:*"] if kind == "agent" else [verdict.who])
    agent = Agent(name, verdict.verified, "") if kind == "agent" else None
    return Author(agent, names if verdict.verified else frozenset(), names)


def _path_in(area: str) -> str:
    """Make up a path that an area's pattern matches."""
    return area.replace("**", "file").replace("\\", "").lstrip("/")
