"""From a message to what it grants or withdraws, and from all such decisions to what is in force."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.approvals import Approvals
from scopegate.errors import GateError
from scopegate.github.authority import Authority, Refused
from scopegate.github.commands import CommandMessage, SlashCommand
from scopegate.github.pinning import SeenCommits, pin_of
from scopegate.github.pull import Objection, PullRequest
from scopegate.model.context import Allowance, Approval, Context, PinnedFiles
from scopegate.model.credentials.masking import mask
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.policy.declaration import given_scope

EVERYTHING = ""
USAGE = (
    "The commands are `approve CODE...`, `allow PATTERN...`, `pin [COMMIT]`, `override CODE REASON` and "
    "`revoke [CODE or PATTERN]`."
)
LONGEST_REASON = 500
_CODE = r"(?i)[0-9a-f]{16}"
_WITHDRAWAL_RANK = 1


class Withdrawal(NamedTuple):
    """The end of what was granted under a code or a pattern, or of EVERYTHING."""

    target: str


Effect = Approval | Allowance | PinnedFiles | Withdrawal | Refused


class Decision(NamedTuple):
    """What a message did. `withdrawn` holds codes and patterns, or EVERYTHING. `refusals` say what it did not, and why.

    GitHub's times are whole seconds, so `rank` orders the decisions of one second: a withdrawal comes after a grant.
    `review` is the id of the review that the message was part of, if it was a comment on a line.
    """

    at: str
    approvals: tuple[Approval, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    withdrawn: tuple[str, ...] = ()
    refusals: tuple[str, ...] = ()
    rank: int = 0
    review: int | None = None
    seen_head: str = ""  # the head that its giver was looking at, where that is known
    seen_at: str = ""
    pin: PinnedFiles | None = None

    @property
    def moment(self) -> tuple[str, int]:
        return self.at, self.rank

    @property
    def is_empty(self) -> bool:
        return not (self.has_effect or self.refusals)

    @property
    def has_effect(self) -> bool:
        return bool(self.approvals or self.allowances or self.pin or self.withdrawn)

    def without(self, withdrawn: Iterable[str]) -> "Decision":
        """The decision, less the grants that a withdrawal names. A pin goes on restricting: an agent may revoke too."""
        gone = set(withdrawn)
        return self._replace(
            approvals=tuple(each for each in self.approvals if gone.isdisjoint((EVERYTHING, each.code))),
            allowances=tuple(each for each in self.allowances if gone.isdisjoint((EVERYTHING, each.pattern))),
            pin=self.pin._replace(revoked=True) if self.pin and EVERYTHING in gone else self.pin,
        )


def decide(message: CommandMessage, verdict: Verdict, authority: Authority, commits: SeenCommits) -> Decision:
    """Carry out a message under the present verdict. A code names one change, so a push that races it gains nothing."""
    try:
        authority.check_may_command(message)
    except Refused as refusal:
        return Decision(message.at, refusals=(str(refusal),) if message.commands else ())
    decision = Decision(message.at, review=message.review)
    for command in message.commands:
        try:
            effects = list(_effects(command, message, verdict, authority, commits))
        except Refused as refusal:
            effects = [refusal]
        decision = _followed_by(decision, effects)
    if message.approves:
        decision = _followed_by(decision, _approve_by_review(message, verdict, authority, commits))
    return decision


def placed_as_a_click(decision: Decision, pull: PullRequest, earlier: Iterable[Decision]) -> Decision:
    """Give a button's decision its moment, since a click has no time of its own.

    A grant comes just after the withdrawals that its check reflected, so that one still on its way wins.
    A pin also comes after the grants that it replaces. A withdrawal comes after all that is known.
    """
    moments = [(objection.at, _WITHDRAWAL_RANK) for objection in pull.objections]
    if decision.withdrawn:
        moments += [(pull.updated_at, _WITHDRAWAL_RANK), *(each.moment for each in earlier)]
    else:
        moments += [each.moment for each in earlier if each.withdrawn or decision.pin]
    at, rank = max(moments, default=("", 0))
    return decision._replace(at=at, rank=rank + 1)


def with_decisions(context: Context, decisions: Iterable[Decision], objections: Sequence[Objection]) -> Context:
    """The context with the grants that are in force. Decisions count in the order given, however they arrived."""
    standing: list[Decision] = []
    for decision in sorted(decisions, key=lambda decision: decision.moment):
        if decision.withdrawn:
            standing = [earlier.without(decision.withdrawn) for earlier in standing]
        standing.append(_after_objections(decision, objections))
    # A pin replaces all that people said of the scope before it, unless it has been revoked.
    since = max((n for n, decision in enumerate(standing) if decision.pin and not decision.pin.revoked), default=0)
    return context._replace(
        approvals=tuple(approval for decision in standing for approval in decision.approvals),
        allowances=tuple(allowance for decision in standing[since:] for allowance in decision.allowances),
        pinned_files=tuple(decision.pin for decision in standing[since:] if decision.pin),
    )


def _after_objections(decision: Decision, objections: Iterable[Objection]) -> Decision:
    """The decision, less what its giver's reviews have taken back.

    A request for changes ends its author's earlier approvals. So does a dismissed review, which may have been one,
    since GitHub then shows only that it was dismissed. What a dismissed review itself granted is gone too, whether in
    its text or in its comments on lines.
    """
    grants: list[Approval | Allowance | PinnedFiles] = [*decision.approvals, *decision.allowances]
    if decision.pin:
        grants.append(decision.pin)
    for objection in objections:
        if not grants or objection.by.lower() != grants[0].by.lower():
            continue
        if _anchor(objection.url) in (_anchor(grants[0].url), f"pullrequestreview-{decision.review}"):
            if objection.is_dismissed:
                return decision.without([EVERYTHING])
        elif decision.moment <= (objection.at, _WITHDRAWAL_RANK):
            decision = decision._replace(approvals=())
    return decision


def _anchor(url: str | None) -> str:
    """The part of a review's address that outlasts a renamed repository."""
    return (url or "").partition("#")[2]


def _followed_by(decision: Decision, effects: Sequence[Effect]) -> Decision:
    """The decision with one more command's effects."""
    if withdrawn := tuple(effect.target for effect in effects if isinstance(effect, Withdrawal)):
        decision = decision.without(withdrawn)._replace(withdrawn=decision.withdrawn + withdrawn, rank=_WITHDRAWAL_RANK)
    refusals = [*decision.refusals, *(str(effect) for effect in effects if isinstance(effect, Refused))]
    return decision._replace(
        approvals=(*decision.approvals, *(effect for effect in effects if isinstance(effect, Approval))),
        allowances=(*decision.allowances, *(effect for effect in effects if isinstance(effect, Allowance))),
        refusals=tuple(dict.fromkeys(refusals)),
        pin=next((effect for effect in effects if isinstance(effect, PinnedFiles)), decision.pin),
    )


def _effects(
    command: SlashCommand, message: CommandMessage, verdict: Verdict, authority: Authority, commits: SeenCommits
) -> Iterable[Effect]:
    """What one command does. A refusal of it all is raised, and that of a part is among the effects."""
    if command.verb == "revoke":
        return _revoke(_words(command.rest), verdict)
    if command.verb not in ("approve", "override", "allow", "pin"):
        raise Refused(USAGE)
    authority.check_may_grant(message, command.verb)
    if command.verb == "allow":
        return _allow(_words(command.rest), message, authority)
    if command.verb == "pin":
        return pin_of(command.rest, message, authority, commits)
    return _approve(command, message, verdict, authority)


def _approve(
    command: SlashCommand, message: CommandMessage, verdict: Verdict, authority: Authority
) -> Iterator[Effect]:
    """Approve or override each finding that a command names."""
    codes, reason = _codes_and_reason(command.rest)
    if message.kind == "button":
        codes, reason = _codes_of_button(command.verb, verdict), "with the button"
    elif not codes:
        raise Refused(f"Name each finding by its code, as the check shows it: `/scopegate {command.verb} CODE`.")
    grant = Approval("", message.by, url=message.url)
    if command.verb == "override":
        if reason in ("", "REASON"):
            raise Refused("An override goes on the record with its reason: `/scopegate override CODE REASON`.")
        grant = grant._replace(override=True, reason=reason)
    findings = {finding.code: finding for finding in verdict.findings}
    granted, refused = [], []
    for code in codes:
        try:
            granted.append(_checked(grant._replace(code=code), findings.get(code), verdict, authority))
        except Refused as refusal:
            refused.append(refusal)
    yield from granted
    # Where several teams share one button, a click is for the findings that are the person's own.
    if not (granted and message.kind == "button" and any(finding.quorums for finding in verdict.blocking)):
        yield from refused


def _approve_by_review(
    message: CommandMessage, verdict: Verdict, authority: Authority, commits: SeenCommits
) -> list[Effect]:
    """Approve what `approvals.require` asks a reviewer for. Most reviews are not about that, and get no answer."""
    theirs = [each for each in verdict.findings if each.is_required and authority.may_approve(message.by, each)]
    if not theirs:
        return []
    try:
        authority.check_may_grant(message, "approve")
    except Refused as refusal:
        return [refusal]
    if not commits.is_current(message):
        return [Refused("The pull request has changed since that review. Review it again, or comment the command.")]
    return [_checked(Approval(each.code, message.by, url=message.url), each, verdict, authority) for each in theirs]


def _checked(grant: Approval, finding: Finding | None, verdict: Verdict, authority: Authority) -> Approval:
    """The approval of one finding, or of an error, if its giver may grant it."""
    is_error = verdict.failure is not None and verdict.failure.code == grant.code
    if not (finding or is_error):
        raise Refused(f"No finding has the code `{grant.code}` now. Its file may have changed: see the newest check.")
    if finding and finding.level < Level.REVIEW:
        raise Refused(f"`{grant.code}` does not block, so it needs no approval.")
    if grant.override:
        authority.check_may_override(grant.by, finding)
    elif finding and finding.level is Level.REVIEW:
        authority.check_may_approve(grant.by, finding)
    else:
        raise Refused(
            f"`{grant.code}` cannot be approved. It needs an override: `/scopegate override {grant.code} REASON`."
        )
    return grant._replace(rule=finding.rule, figures=tuple(finding.figures)) if finding else grant


def _codes_of_button(verb: str, verdict: Verdict) -> list[str]:
    if verdict.failure:
        return [verdict.failure.code]
    return [finding.code for finding in verdict.blocking if verb == "override" or finding.level is Level.REVIEW]


def _allow(patterns: Sequence[str], message: CommandMessage, authority: Authority) -> list[Allowance]:
    authority.check_may_allow(message.by)
    if not patterns or any(pattern.startswith("!") for pattern in patterns):
        raise Refused("Name the paths to add to the scope, as in `/scopegate allow docs/**`.")
    if any(not re.search(r"[/*?]|\w\.\w|^\.\w", pattern) for pattern in patterns):
        raise Refused("Give only paths after `allow`. Write a name at the root as `docs/` or `/Makefile`.")
    try:
        scope = given_scope(patterns, "")
    except GateError as error:
        raise Refused(str(error)) from None
    return [Allowance(pattern, message.by, message.url) for pattern in scope.patterns.texts]


def _revoke(targets: Sequence[str], verdict: Verdict) -> Iterator[Effect]:
    """Withdraw each target, even one that nothing holds yet: its approval may still be on the way."""
    context, approvals = verdict.facts.context, Approvals(verdict.facts)
    approved_as = {finding.code: approvals.given_for(finding) for finding in verdict.findings if finding.approvers}
    known = {*approved_as, *(item.code for item in context.approvals), *(item.pattern for item in context.allowances)}
    for target in targets or [EVERYTHING]:
        target = target.lower() if re.fullmatch(_CODE, target) else target
        yield from map(Withdrawal, (target, *(approval.code for approval in approved_as.get(target, ()))))
        if target and target not in known:
            yield Refused(f"Nothing is approved or allowed as `{target[:80]}`. `revoke` alone withdraws everything.")


def _words(text: str) -> list[str]:
    """The words of a command, where backticks or quotes keep one together."""
    found = re.findall(r"`([^`]+)`|[\"'\u2018\u201c]([^\"'\u2019\u201d]+)[\"'\u2019\u201d]|(\S+)", text)
    return [word for *quoted, bare in found if (word := "".join(quoted) or bare.rstrip(",;"))]


def _codes_and_reason(text: str) -> tuple[list[str], str]:
    """The codes that a command starts with, and what follows them."""
    words = text.replace(",", ", ").split()
    bare = [word.strip("`'\",;.:").lower() for word in words]
    count = next((n for n, word in enumerate(bare) if word != "and" and not re.fullmatch(_CODE, word)), len(words))
    reason = mask(" ".join(words[count:]))  # before the cut, which could leave a secret unrecognisable
    if len(reason) > LONGEST_REASON:
        reason = f"{reason[:LONGEST_REASON]}\u2026"
    return [word for word in bare[:count] if word != "and"], reason
