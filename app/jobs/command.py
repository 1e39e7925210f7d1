"""Carry out the commands in a comment, a review or a click: record them, post the new check, and answer."""

from scopegate.github.commands import CommandMessage
from scopegate.github.decisions import Decision, decide, placed_as_a_click
from scopegate.github.pull import PullRequest
from scopegate.github.replies import MOST_REPLIES, answer

from .. import logs
from ..job import CommandJob
from ..store.records import StoredDecision
from .context import RepositoryContext
from .evaluation import PullEvaluation, read_own_pull
from .review import settle


def run_command(ctx: RepositoryContext, job: CommandJob) -> None:
    """Carry out a job's commands. A repeated job finds its decision stored, and only posts and answers."""
    message = job.message
    pull = read_own_pull(ctx, job.number)
    evaluation = PullEvaluation(ctx, pull) if pull.state == "open" else None
    earlier = {each.key: each for each in ctx.store.decisions(job.repository, job.number)}
    stored = earlier.pop(message.key, None)
    if not stored:
        decision = _decide(job, evaluation) if evaluation else _decide_while_closed(ctx, pull, message)
        if not message.commands and (decision.is_empty or not evaluation):
            return  # an approving review that the check was not waiting for
        if message.kind == "button":
            decision = placed_as_a_click(decision, pull, [each.decision for each in earlier.values()])
        if evaluation:
            decision = _with_seen_head(decision, message, evaluation)
        stored = StoredDecision(message.key, message.by, pull.trunk.name, decision)
        ctx.store.record(job.repository, job.number, stored)
        _log(job, stored)
        if evaluation:
            evaluation.judge()
    if evaluation:
        settle(ctx, evaluation)
        if evaluation.has_transient_failure:
            ctx.refresh([job.number])
    elif not ctx.store.pull(job.repository, job.number).state:
        ctx.refresh([job.number])  # a decision is pruned with its pull request, so that must be on record
    refused = [each for each in earlier.values() if each.login == message.by and each.decision.refusals]
    answer(ctx.github, pull, message, stored.decision, briefly=len(refused) >= MOST_REPLIES)


def _decide(job: CommandJob, evaluation: PullEvaluation) -> Decision:
    """Decide on an open pull request. A revoke needs no findings, and a pass must not outlast it, so it never waits."""
    message, failure = job.message, evaluation.verdict.failure
    if message.only("revoke"):
        return _carry_out(message, evaluation)
    if failure and message.kind != "button" and failure.code not in message.text:
        evaluation.raise_if_transient()  # the message is about findings, so it waits until they can be seen again
    # The person must have seen these very findings. The run's id cannot tell: a request that is repeated makes two.
    if message.kind == "button" and not job.pressed_run.startswith(f"{evaluation.pull.number}:{evaluation.blockers}:"):
        return Decision(message.at, refusals=("That check is out of date. Read the newest one, and press its button.",))
    return _carry_out(message, evaluation)


def _with_seen_head(decision: Decision, message: CommandMessage, evaluation: PullEvaluation) -> Decision:
    """Record the head whose check the person had before them. A push may have come between them and this job."""
    pull, judged = evaluation.pull, evaluation.known.seen
    if message.kind == "button":  # that of any other head is refused
        return decision._replace(seen_head=pull.head, seen_at=pull.updated_at)
    if judged.head_since < message.at:
        return decision._replace(seen_head=judged.head, seen_at=message.at)
    return decision


def _decide_while_closed(ctx: RepositoryContext, pull: PullRequest, message: CommandMessage) -> Decision:
    """Carry out only the revokes, since reopening would bring back what was granted."""
    revokes = message.only("revoke")
    if not revokes or pull.state == "merged":
        return Decision(message.at, refusals=("This pull request is closed.",))
    decision = _carry_out(revokes, PullEvaluation(ctx, pull))
    if revokes.commands == message.commands:
        return decision
    return decision._replace(refusals=(*decision.refusals, "This pull request is closed, so only `revoke` counts."))


def _carry_out(message: CommandMessage, evaluation: PullEvaluation) -> Decision:
    verdict, assessment = evaluation.verdict, evaluation.assessment
    return decide(message, verdict, assessment.authority(verdict, buttons=True), assessment.commits)


def _log(job: CommandJob, stored: StoredDecision) -> None:
    decision = stored.decision
    logs.info(
        "decision",
        repository=job.name,
        number=job.number,
        by=stored.login,
        approved=[approval.code for approval in decision.approvals if not approval.override],
        overridden=[approval.code for approval in decision.approvals if approval.override],
        allowed=len(decision.allowances),
        pinned=decision.pin and decision.pin.head,
        withdrew=bool(decision.withdrawn),
        refused=bool(decision.refusals),
    )
