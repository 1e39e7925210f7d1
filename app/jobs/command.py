"""Carry out the commands in a comment, a review or a click: record them, post the new check, and answer."""

from scopegate.github.commands import CommandMessage
from scopegate.github.decisions import Decision, decide, placed_as_a_click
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
        decision = _decide(job, evaluation, message)
        if message.kind == "button":
            decision = placed_as_a_click(decision, pull, [each.decision for each in earlier.values()])
        stored = StoredDecision(message.key, message.by, pull.trunk.name, decision)
        ctx.store.record(job.repository, job.number, stored)
        _log(job, stored)
        if evaluation:
            evaluation.judge()
    if evaluation:
        settle(ctx, evaluation)
    elif not ctx.store.pull(job.repository, job.number).state:
        ctx.refresh([job.number])  # a decision is pruned with its pull request, so that must be on record
    refused = [each for each in earlier.values() if each.login == message.by and each.decision.refusals]
    answer(ctx.github, pull, message, stored.decision, briefly=len(refused) >= MOST_REPLIES)


def _decide(job: CommandJob, evaluation: PullEvaluation | None, message: CommandMessage) -> Decision:
    if not evaluation:
        return Decision(message.at, refusals=("This pull request is closed.",))
    if evaluation.verdict.failure and message.kind != "button" and evaluation.verdict.failure.code not in message.text:
        evaluation.raise_if_transient()  # the message is about findings, so it waits until they can be seen again
    # The person must have seen these very findings. The run's id cannot tell: a request that is repeated makes two.
    if message.kind == "button" and not job.pressed_run.startswith(f"{evaluation.pull.number}:{evaluation.blockers}:"):
        return Decision(message.at, refusals=("That check is out of date. Read the newest one, and press its button.",))
    return decide(message, evaluation.verdict, evaluation.assessment.authority(evaluation.verdict, buttons=True))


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
        withdrew=bool(decision.withdrawn),
        refused=bool(decision.refusals),
    )
