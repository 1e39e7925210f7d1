"""What the track record keeps of one verdict. The App stores these, so a new field needs a default."""

from collections import defaultdict
from collections.abc import Collection
from os.path import commonprefix
from typing import NamedTuple

from scopegate.codes import digest
from scopegate.model.author import Author
from scopegate.model.backtest import NO_AGENT
from scopegate.model.context import Context
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.patterns import all_below, escape
from scopegate.model.policy import Policy
from scopegate.model.verdict import Verdict
from scopegate.record.tasks import task_of
from scopegate.report.summary import printable

LANE_WIDTH = 4


class Flag(NamedTuple):
    """One rule's findings, at the highest level among them. `area` is a pattern for their paths, if one fits.

    It `is_layered` if a floor or a team's policy holds them all, so that no edit of the repository's can lower it.
    """

    rule: str
    level: str
    digest: str
    area: str
    is_layered: bool = False


class RecordedVerdict(NamedTuple):
    """One verdict, in brief. `who` is spelled as in a policy. `areas` is empty if no lane could hold the change."""

    head: str
    who: str
    verified: bool
    task: str
    unaided: bool  # nothing blocks, and no person had to step in
    approved: bool
    flags: tuple[Flag, ...]
    areas: tuple[str, ...]
    hubs: tuple[str, ...]


def result_of(verdict: Verdict) -> RecordedVerdict:
    facts = verdict.facts
    by_rule = defaultdict(list)
    for finding in verdict.findings:
        if finding.level >= Level.WARN:
            by_rule[finding.rule].append(finding)
    approved = bool(facts.context.allowances) or any(finding.approval for finding in verdict.findings)
    areas = {_area([path], depth=1) or printable(escape(path)) for file in verdict.files for path in file.paths}
    who = _who(facts.author)
    return RecordedVerdict(
        head=facts.change.head,
        who=printable(who),
        verified=facts.author.is_surely([who]),
        task=task_of(facts.context),
        unaided=not (approved or verdict.blocking),
        approved=approved,
        flags=tuple(_flag(findings, facts.policy) for findings in by_rule.values()),
        areas=tuple(sorted(areas)) if len(areas) <= LANE_WIDTH else (),
        hubs=tuple(printable(hub.path) for hub in facts.impact.hubs),
    )


def overridden_error(head: str, context: Context, author: Author) -> RecordedVerdict:
    """Record a change that the gate could not evaluate, and that a person let through."""
    who = _who(author)
    return RecordedVerdict(head, printable(who), author.is_surely([who]), task_of(context), False, True, (), (), ())


def _who(author: Author) -> str:
    if author.agent:
        return f"agent:{author.agent.name}"
    return min((name for name in author.verified if name.startswith("bot:")), default=NO_AGENT)


def _flag(findings: Collection[Finding], policy: Policy) -> Flag:
    level = max(finding.level for finding in findings)
    worst = [finding for finding in findings if finding.level is level]
    paths = [finding.path or "" for finding in worst]
    area = _area(paths, depth=2)
    if not area and len(paths) == 1 and paths[0]:  # a file at the top level
        area = printable(escape(paths[0]))
    is_layered = all(set(finding.held_by) - {policy.name} for finding in worst)
    return Flag(worst[0].rule, str(level), digest(*sorted(finding.code for finding in worst)), area, is_layered)


def _area(paths: Collection[str], depth: int) -> str:
    """A pattern for the folder that holds all these paths, at most so deep. It is empty if they share none."""
    folder = "/".join(commonprefix(list(paths)).split("/")[:-1][:depth])  # noqa: RUF071 - cut back to whole folders
    return printable(all_below(folder)) if folder else ""
