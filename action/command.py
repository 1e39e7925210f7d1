"""Answer a comment or a review. This job's result does not count on the pull request, so it re-runs the gate's job."""

from scopegate.errors import Cause, GateError
from scopegate.github.commands import Order, command_lines
from scopegate.github.decisions import Decision
from scopegate.github.pull import Pull, read_pull
from scopegate.github.replies import MOST_REPLIES, answer

from . import log
from .context import StepContext
from .permissions import has_read_only_runs
from .replay import Replay
from .reruns import run_again
from .stacks import replays_of

# For each event, the kind of order that it can hold, and its key in the payload.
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
    is_objection = state in ("changes_requested", "dismissed")
    if (kind == "comment" and "pull_request" not in subject) or not (has_command or is_objection):
        log.quote("This is no command on a pull request.")
        return
    pull = read_pull(ctx.github, ctx.inputs.repository, subject["number"])
    if pull.state != "open":
        log.quote("This pull request is closed.")
        return
    replays = list(replays_of(ctx, pull))
    order = next((order for order in replays[0].decisions if (order.kind, order.id) == (kind, item["id"])), None)
    if order and has_command:
        replay = max(replays, key=lambda each: order in each.decisions and each.decisions[order].has_effect)
        decision = _decision_on(order, replay)
    else:
        order, replay, decision = None, replays[0], Decision("")
        if has_command and replay.verdict.failure:
            raise GateError(replay.verdict.failure.message)
        log.quote("The command has been deleted." if has_command else "The review holds no new command.")
    may_withdraw = bool(decision.withdrawn) or (is_objection and _may_have_granted(item["user"]["login"], replay))
    try:
        if decision.has_effect or may_withdraw:
            run_again(ctx, pull, even_if_passed=may_withdraw)
        if order:
            _answer(ctx, pull, order, replay)
    except GateError as error:
        if error.cause is not Cause.FORBIDDEN or kind == "comment" or not has_read_only_runs(pull):
            raise
        if may_withdraw:
            raise GateError(
                f"An approval may have ended, and the gate's result does not show it. {_READ_ONLY}"
            ) from None
        log.annotate("notice", _READ_ONLY)


def _decision_on(order: Order, replay: Replay) -> Decision:
    decision, failure = replay.decisions[order], replay.verdict.failure
    if failure and failure.code not in order.text and not decision.withdrawn:
        raise GateError(failure.message)  # the findings that it is about cannot be seen, so a refusal might be wrong
    log.quote("\n".join(decision.refusals) or "The command counts.")
    return decision


def _may_have_granted(login: str, replay: Replay) -> bool:
    """Whether a person has given any command. After an error, nobody can tell which of them would count."""
    return bool(replay.verdict.failure) or any(order.by == login for order in replay.decisions)


def _answer(ctx: StepContext, pull: Pull, order: Order, replay: Replay) -> None:
    refused = [other for other, decision in replay.decisions.items() if other.by == order.by and decision.refusals]
    answer(ctx.github, pull, order, replay.decisions[order], briefly=len(refused) > MOST_REPLIES)
