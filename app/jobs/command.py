"""Carry out an order: record the decision, post the check that follows from it, and answer."""

from scopegate.github.commands import Order
from scopegate.github.decisions import Decision, decide
from scopegate.github.replies import MOST_REPLIES, answer

from .. import logs
from ..job import CommandJob
from ..store.records import StoredDecision
from .context import RepositoryContext
from .evaluation import PullEvaluation, read_own_pull
from .review import settle


def obey(ctx: RepositoryContext, job: CommandJob) -> None:
    order = job.order
    pull = read_own_pull(ctx, job.number)
    evaluation = PullEvaluation(ctx, pull) if pull.state == "open" else None
    earlier = ctx.store.decisions(job.repository, job.number)
    if not (given := next((given for given in earlier if given.key == order.key), None)):
        # A click has no time of its own. It answers the newest check, so it comes after all that the check reflects.
        order = order._replace(at=order.at or max([pull.updated_at, *(given.decision.at for given in earlier)]))
        given = StoredDecision(order.key, order.by, pull.trunk.name, _decide(job, evaluation, order))
        ctx.store.record(job.repository, job.number, given)
        _log(job, given)
        if evaluation:
            evaluation.judge()
    if evaluation:
        settle(ctx, evaluation)
    elif not ctx.store.pull(job.repository, job.number).state:
        ctx.refresh([job.number])  # a decision is pruned with its pull request, so that must be on record
    refused = [other for other in earlier if other.login == order.by and other.decision.refusals and other != given]
    answer(ctx.github, pull, order, given.decision, briefly=len(refused) >= MOST_REPLIES)


def _decide(job: CommandJob, evaluation: PullEvaluation | None, order: Order) -> Decision:
    if not evaluation:
        return Decision(order.at, refusals=("This pull request is closed.",))
    if evaluation.verdict.failure and order.kind != "button" and evaluation.verdict.failure.code not in order.text:
        evaluation.raise_if_transient()  # the order is about findings, so it waits until they can be seen again
    # The person must have seen these very findings. The run's id cannot tell: a request that is repeated makes two.
    if order.kind == "button" and not job.pressed_run.startswith(f"{evaluation.pull.number}:{evaluation.blockers}:"):
        return Decision(order.at, refusals=("That check is out of date. Read the newest one, and press its button.",))
    return decide(order, evaluation.verdict, evaluation.review.authority(evaluation.verdict, buttons=True))


def _log(job: CommandJob, given: StoredDecision) -> None:
    decision = given.decision
    logs.info(
        "decision",
        repository=job.name,
        number=job.number,
        by=given.login,
        approved=[approval.code for approval in decision.approvals if not approval.override],
        overridden=[approval.code for approval in decision.approvals if approval.override],
        allowed=len(decision.allowances),
        withdrew=bool(decision.withdrawn),
        refused=bool(decision.refusals),
    )
