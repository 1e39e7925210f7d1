"""Carry out an order: record the decision, post the check that follows from it, and answer."""

from scopegate.github.commands import Order
from scopegate.github.decisions import Decision, decide
from scopegate.github.replies import MOST_REPLIES, answer

from .. import logs
from ..store.records import Given
from .case import Case, read
from .review import settle
from .site import Site


def obey(site: Site) -> None:
    job, order = site.job, site.job.order
    assert order
    pull = read(site, job.number)
    case = Case(site, pull) if pull.state == "open" else None
    earlier = site.store.decisions(job.repository, job.number)
    if not (given := next((given for given in earlier if given.key == order.key), None)):
        # A click has no time of its own. It answers the newest check, so it comes after all that the check reflects.
        order = order._replace(at=order.at or max([pull.updated_at, *(given.decision.at for given in earlier)]))
        given = Given(order.key, order.by, pull.trunk.name, _decide(site, case, order))
        site.store.record(job.repository, job.number, given)
        _log(site, given)
        if case:
            case.judge()
    if case:
        settle(site, case)
    elif not site.store.pull(job.repository, job.number).state:
        site.refresh([job.number])  # a decision is pruned with its pull request, so that must be on record
    refused = [other for other in earlier if other.login == order.by and other.decision.refusals and other != given]
    answer(site.github, pull, order, given.decision, briefly=len(refused) >= MOST_REPLIES)


def _decide(site: Site, case: Case | None, order: Order) -> Decision:
    if not case:
        return Decision(order.at, refusals=("This pull request is closed.",))
    if case.verdict.failure and order.kind != "button" and case.verdict.failure.code not in order.text:
        case.raise_if_unsettled()  # the order is about findings, so it waits until they can be seen again
    # The person must have seen these very findings. The run's id cannot tell: a request that is repeated makes two.
    if order.kind == "button" and not site.job.subject.startswith(f"{case.pull.number}:{case.blockers}:"):
        return Decision(order.at, refusals=("That check is out of date. Read the newest one, and press its button.",))
    return decide(order, case.verdict, case.review.authority(case.verdict, buttons=True))


def _log(site: Site, given: Given) -> None:
    decision = given.decision
    logs.info(
        "decision",
        repository=site.job.name,
        number=site.job.number,
        by=given.login,
        approved=[approval.code for approval in decision.approvals if not approval.override],
        overridden=[approval.code for approval in decision.approvals if approval.override],
        allowed=len(decision.allowances),
        withdrew=bool(decision.withdrawn),
        refused=bool(decision.refusals),
    )
