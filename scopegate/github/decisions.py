"""From an order to what it grants or withdraws, and from all such decisions to what is in force."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.github.authority import Authority
from scopegate.github.commands import Command, Order
from scopegate.model.context import Allowance, Approval, Context
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.policy.declaration import given_scope

EVERYTHING = ""
USAGE = "The commands are `approve CODE...`, `allow PATTERN...`, `override CODE REASON` and `revoke [CODE or PATTERN]`."
_CODE = r"(?i)[0-9a-f]{16}"


class Withdrawal(NamedTuple):
    target: str


class Refusal(NamedTuple):
    reason: str


Effect = Approval | Allowance | Withdrawal | Refusal


class Decision(NamedTuple):
    """`withdrawn` holds codes and patterns, or EVERYTHING. `refusals` say what was not done, and why."""

    at: str
    approvals: tuple[Approval, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    withdrawn: tuple[str, ...] = ()
    refusals: tuple[str, ...] = ()


def decide(order: Order, verdict: Verdict, authority: Authority) -> Decision:
    """`verdict` is the present one. A code names one change exactly, so a push that races the order gains nothing."""
    if reason := authority.to_speak(order):
        return Decision(order.at, refusals=(reason,))
    effects = [effect for command in order.commands for effect in _effects(command, order, verdict, authority)]
    return Decision(
        order.at,
        tuple(effect for effect in effects if isinstance(effect, Approval)),
        tuple(effect for effect in effects if isinstance(effect, Allowance)),
        tuple(effect.target for effect in effects if isinstance(effect, Withdrawal)),
        tuple(dict.fromkeys(effect.reason for effect in effects if isinstance(effect, Refusal))),
    )


def with_decisions(context: Context, decisions: Iterable[Decision]) -> Context:
    """Decisions count in the order in which they were given, whatever the order in which they arrived."""
    approvals: list[Approval] = []
    allowances: list[Allowance] = []
    for decision in sorted(decisions, key=lambda decision: decision.at):
        gone = set(decision.withdrawn)
        approvals = [kept for kept in approvals if gone.isdisjoint((EVERYTHING, kept.code))]
        allowances = [kept for kept in allowances if gone.isdisjoint((EVERYTHING, kept.pattern))]
        approvals += decision.approvals
        allowances += decision.allowances
    return context._replace(approvals=tuple(approvals), allowances=tuple(allowances))


def _effects(command: Command, order: Order, verdict: Verdict, authority: Authority) -> Iterable[Effect]:
    words = _words(command.rest)
    if command.verb == "revoke":
        return _revoke(words, verdict)
    if command.verb not in ("approve", "override", "allow"):
        return [Refusal(USAGE)]
    if reason := authority.to_grant(order):
        return [Refusal(reason)]
    if command.verb == "allow":
        return _allow(words, order, authority)
    codes, remark = _codes_and_remark(command.rest)
    if order.kind == "button":
        codes, remark = _codes_of_button(command.verb, verdict), "with the button"
    elif not codes:
        return [Refusal(f"Name each finding by its code, as the check shows it: `/scopegate {command.verb} CODE`.")]
    if command.verb == "override" and remark in ("", "REASON"):
        return [Refusal("An override goes on the record with its reason: `/scopegate override CODE REASON`.")]
    findings = {finding.code: finding for finding in verdict.findings}
    grant = Approval("", order.by, command.verb == "override", remark * (command.verb == "override"), order.url)
    return [_consent(grant._replace(code=code), findings.get(code), verdict, authority) for code in codes]


def _consent(grant: Approval, finding: Finding | None, verdict: Verdict, authority: Authority) -> Effect:
    is_error = verdict.failure is not None and verdict.failure.code == grant.code
    if not (finding or is_error):
        return Refusal(f"No finding has the code `{grant.code}` now. Its file may have changed: see the newest check.")
    if finding and finding.level < Level.REVIEW:
        return Refusal(f"`{grant.code}` does not block, so it needs no approval.")
    if grant.override:
        reason = authority.to_override(grant.by, finding)
    elif finding and finding.level is Level.REVIEW:
        reason = authority.to_approve(grant.by, finding)
    else:
        reason = f"`{grant.code}` cannot be approved. It needs an override: `/scopegate override {grant.code} REASON`."
    if reason:
        return Refusal(reason)
    return grant._replace(rule=finding.rule, figures=tuple(finding.figures)) if finding else grant


def _codes_of_button(verb: str, verdict: Verdict) -> list[str]:
    if verdict.failure:
        return [verdict.failure.code]
    return [finding.code for finding in verdict.blocking if verb == "override" or finding.level is Level.REVIEW]


def _allow(patterns: Sequence[str], order: Order, authority: Authority) -> Iterable[Effect]:
    if reason := authority.to_widen(order.by):
        return [Refusal(reason)]
    if not patterns or any(pattern.startswith("!") for pattern in patterns):
        return [Refusal("Name the paths to add to the scope, as in `/scopegate allow docs/**`.")]
    if any(not re.search(r"[/*?]|\w\.\w|^\.\w", pattern) for pattern in patterns):
        return [Refusal("Give only paths after `allow`. Write a name at the root as `docs/` or `/Makefile`.")]
    try:
        given_scope(patterns, "")
    except GateError as error:
        return [Refusal(str(error))]
    return [Allowance(pattern, order.by, order.url) for pattern in patterns]


def _revoke(targets: Sequence[str], verdict: Verdict) -> Iterator[Effect]:
    """A code is withdrawn even if nothing holds it yet: its approval may still be on the way."""
    approved_as = {finding.code: finding.approval.code for finding in verdict.findings if finding.approval}
    context = verdict.facts.context
    known = {*approved_as, *(item.code for item in context.approvals), *(item.pattern for item in context.allowances)}
    for target in targets or [EVERYTHING]:
        target = target.lower() if re.fullmatch(_CODE, target) else target
        yield from (Withdrawal(target), Withdrawal(approved_as.get(target, target)))
        if target and target not in known:
            yield Refusal(f"Nothing is approved or allowed as `{target[:80]}`. `revoke` alone withdraws everything.")


def _words(text: str) -> list[str]:
    found = re.findall(r"`([^`]+)`|[\"'\u2018\u201c]([^\"'\u2019\u201d]+)[\"'\u2019\u201d]|(\S+)", text)
    return [word for *quoted, bare in found if (word := "".join(quoted) or bare.rstrip(",;"))]


def _codes_and_remark(text: str) -> tuple[list[str], str]:
    words = text.replace(",", ", ").split()
    bare = [word.strip("`'\",;.:").lower() for word in words]
    count = next((n for n, word in enumerate(bare) if word != "and" and not re.fullmatch(_CODE, word)), len(words))
    return [word for word in bare[:count] if word != "and"], " ".join(words[count:])[:500]
