"""One finding of a verdict: its evidence, why it has its level, and the ways out."""

from collections.abc import Iterator

from scopegate.errors import GateError
from scopegate.explain import lines
from scopegate.explain.layout import laid_out, remark, with_meaning
from scopegate.explain.rule import rules_of
from scopegate.judge import CHECKS
from scopegate.layers import merged, place_of
from scopegate.levels import Levels, is_promoted
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.policy import Policy
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named
from scopegate.quorum import Requirements
from scopegate.report import summary


def explain_code(code: str, verdict: Verdict) -> str | None:
    """Explain the finding or the failure whose code starts so. None if there is none."""
    if (failure := verdict.failure) and failure.code.startswith(code):
        opening = [f"{failure.code}: the change could not be evaluated", "", *failure.message.split("\n")]
        return laid_out(opening, {"Ways out": [remark(summary.next_step(verdict)), *_commands(verdict)]})
    found = [finding for finding in verdict.all_findings if finding.code.startswith(code)]
    if len(codes := list(dict.fromkeys(finding.code for finding in found))) > 1:
        raise GateError(f"`{code}` could be {named(codes)}. Give the whole code.")
    return "\n\n".join(_explained(finding, verdict) for finding in found) or None


def _explained(finding: Finding, verdict: Verdict) -> str:
    facts = verdict.facts
    info = rules_of(facts.policy)[finding.rule]
    where = "::".join(filter(None, [finding.path, finding.symbol])) or "the whole change"
    opening = [f"{finding.code}: `{finding.rule}` in {where}", "", *dict.fromkeys([finding.message, info.reason])]
    layers = [layer for layer in facts.policy.all if Levels(facts).holds(layer, finding)]
    sections = {
        "Evidence": finding.evidence,
        f"Its level is {with_meaning(finding.level)}": _reasons(finding, verdict, layers, info.level),
        "Approvals": _approvals(finding, verdict, layers),
        "Ways out": _ways_out(finding, verdict),
    }
    return laid_out(opening, sections)


def _reasons(finding: Finding, verdict: Verdict, layers: list[Policy], usual: Level) -> Iterator[Evidence]:
    """Follow the level from the rule's own, through this case's, to each line that changes it."""
    facts, rule = verdict.facts, finding.rule
    yield remark(f"the rule's own level is {usual}")
    found = merged(each for check in CHECKS for each in check(facts))  # a verdict keeps only the level that stands
    as_found = next((each for each in found if place_of(each) == place_of(finding)), None)
    if as_found and as_found.level != usual:
        case = "a milder case" if as_found.level < usual else "a graver case"
        case = "not certain" if as_found.level < usual and as_found.confidence is Confidence.LIKELY else case
        yield remark(f"this is {case}, so the rule gives it {as_found.level}")
    if finding.is_routine:
        yield remark("it is routine for this change, so it is a note unless the policy sets the rule's level")
    yield from lines.levels(layers, rule)
    for layer in layers:
        for trust in Levels(facts).trusting(layer, finding):
            yield from lines.trusted(layer, trust, rule)
        if is_promoted(facts, layer):
            yield from lines.setting(layer, "promotions", "this promotes gated work, so every finding is a note")
    for each in Requirements(facts).on_finding(finding):
        if each.requirement.rules and finding.level >= each.level:
            yield lines.cite(each.by, each.requirement.evidence.line, "requires an approval, so it is at least review")
    if (agent := facts.author.agent) and any(layer.for_agents for layer in layers):
        yield remark(f"the lines for agents hold, because {agent.name} is recognised by {agent.signal}")
    if any(rule in layer.levels for layer in layers[1:]):
        yield remark("the highest level that the policy or a layer gives it stands")
    if finding.level >= Level.WARN:
        yield from lines.modes(layers)
    if finding in verdict.covered:
        yield remark("reports leave it out, because a more specific finding says the same")


def _approvals(finding: Finding, verdict: Verdict, layers: list[Policy]) -> Iterator[Evidence]:
    for each in Requirements(verdict.facts).on_finding(finding):
        yield lines.required(each.by, each.requirement)
    if finding.level >= Level.REVIEW:
        yield from lines.approvers(layers)
    if finding.approval:
        yield remark(summary.consent(finding))
    elif finding.approvers:
        yield remark(f"approved so far by {named(finding.approvers, 12)}")


def _ways_out(finding: Finding, verdict: Verdict) -> Iterator[Evidence]:
    if finding.approval:
        return
    if not finding.blocks:
        yield remark("It does not block, so you may leave it.")
    yield remark(finding.remedy)
    if command := summary.undo_command(finding):
        yield remark(f"To undo it: {command}")
    yield from _commands(verdict._replace(findings=(finding,)))


def _commands(verdict: Verdict) -> Iterator[Evidence]:
    for command in summary.commands(verdict):
        yield remark(f"{command.lead} {command.text}")
