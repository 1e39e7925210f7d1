"""Answer a comment or a review. This job's result does not count on the pull request, so it re-runs the gate's job."""

from collections.abc import Iterator
from contextlib import contextmanager

from scopegate.errors import Cause, GateError
from scopegate.github.commands import CommandMessage, command_lines
from scopegate.github.decisions import Decision
from scopegate.github.pull import PullRequest, read_pull
from scopegate.github.replay.replayed_pull import ReplayedPull
from scopegate.github.replies import MOST_REPLIES, answer

from . import log
from .context import StepContext
from .permissions import has_read_only_runs
from .reruns import run_again
from .stacks import as_required, replays_of

# For each event, the kind of message that it can hold, and its key in the payload.
_SUBJECTS = {
    "issue_comment": ("comment", "comment"),
    "pull_request_review": ("review", "review"),
    "pull_request_review_comment": ("review-comment", "comment"),
}
_READ_ONLY = "GitHub gave this job a read-only token, as it does for forks and Dependabot. Re-run the gate's job."


def run_command(ctx: StepContext) -> None:
    """Bring the gate's result up to date with the event's command or objection, and answer the command."""
    payload = ctx.inputs.payload
    kind, key = _SUBJECTS[ctx.inputs.event]
    item, subject = payload[key], payload.get("pull_request") or payload["issue"]
    state = item.get("state", "").lower()
    has_command = bool(command_lines(item.get("body"))) and state != "dismissed"
    is_objection, may_grant = state in ("changes_requested", "dismissed"), has_command or state == "approved"
    if (kind == "comment" and "pull_request" not in subject) or not (may_grant or is_objection):
        log.quote("This is no command on a pull request.")
        return
    pull = as_required(ctx, read_pull(ctx.github, ctx.inputs.repository, subject["number"]))
    if pull.state != "open":
        log.quote("This pull request is closed.")
        return
    replays = replays_of(ctx, pull)
    message = _message_with(kind, item["id"], replays[0]) if may_grant else None
    if message and not has_command and all(each.decisions.get(message, Decision("")).is_empty for each in replays):
        log.quote("The check was not waiting for this review.")
        return
    replay, decision = replays[0], Decision("")
    if message:
        replay = max(replays, key=lambda each: each.decisions.get(message, decision).has_effect)
        decision = _decision_on(message, replay)
    elif has_command and replay.verdict.failure:
        raise GateError(replay.verdict.failure.message)
    elif has_command:
        log.quote("The command has been deleted.")
    may_withdraw = bool(decision.withdrawn) or (is_objection and _may_have_granted(item["user"]["login"], replay))
    may_withdraw = may_withdraw or bool(decision.pin)  # it may leave out a file that has passed
    with _allowing_for_a_read_only_token(ctx, pull, may_withdraw=may_withdraw):
        if decision.has_effect or may_withdraw:
            run_again(ctx, pull, even_if_passed=may_withdraw)
        if message:
            _answer(ctx, pull, message, replay)


@contextmanager
def _allowing_for_a_read_only_token(ctx: StepContext, pull: PullRequest, *, may_withdraw: bool) -> Iterator[None]:
    """Explain a refusal that no setting could mend. It fails the job only if a pass may be out of date."""
    try:
        yield
    except GateError as error:
        if error.cause is not Cause.FORBIDDEN or ctx.inputs.event == "issue_comment" or not has_read_only_runs(pull):
            raise
        if may_withdraw:
            raise GateError(f"An approval may have ended, and the gate does not show it. {_READ_ONLY}") from None
        log.annotate("notice", _READ_ONLY)


def _message_with(kind: str, id: int, replay: ReplayedPull) -> CommandMessage | None:
    return next((message for message in replay.decisions if (message.kind, message.id) == (kind, id)), None)


def _decision_on(message: CommandMessage, replay: ReplayedPull) -> Decision:
    decision, failure = replay.decisions[message], replay.verdict.failure
    if failure and failure.code not in message.text and not decision.withdrawn:
        raise GateError(failure.message)  # the findings that it is about cannot be seen, so a refusal might be wrong
    log.quote("\n".join(decision.refusals) or "The command counts.")
    return decision


def _may_have_granted(login: str, replay: ReplayedPull) -> bool:
    """Whether a person has given any command. After an error, nobody can tell which of them would count."""
    return bool(replay.verdict.failure) or any(message.by == login for message in replay.decisions)


def _answer(ctx: StepContext, pull: PullRequest, message: CommandMessage, replay: ReplayedPull) -> None:
    refused = [other for other, decision in replay.decisions.items() if other.by == message.by and decision.refusals]
    answer(ctx.github, pull, message, replay.decisions[message], briefly=len(refused) > MOST_REPLIES)
