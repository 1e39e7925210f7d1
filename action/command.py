"""A command in a comment. This job's result does not count on the pull request, so it runs the gate's job again."""

from scopegate.errors import GateError
from scopegate.github.commands import command_lines
from scopegate.github.pull import read_pull
from scopegate.github.replies import MOST_REPLIES, answer

from . import log
from .case import Case
from .reruns import run_again
from .site import Site


def obey(site: Site) -> None:
    issue, comment = site.job.payload["issue"], site.job.payload["comment"]
    if "pull_request" not in issue or not command_lines(comment["body"]):
        return log.quote("This comment is no command on a pull request.")
    pull = read_pull(site.github, site.job.repository, issue["number"])
    if pull.state != "open":
        return log.quote("This pull request is closed.")
    case = Case(site, pull)
    order = next((order for order in case.decisions if (order.kind, order.id) == ("comment", comment["id"])), None)
    failure = case.verdict.failure
    if failure and not (order and (failure.code in order.text or case.decisions[order].withdrawn)):
        raise GateError(failure.message)  # the findings that it is about cannot be seen, so a refusal might be wrong
    if not order:
        return log.quote("The command has been deleted.")
    decision = case.decisions[order]
    log.quote("\n".join(decision.refusals) or "The command counts.")
    if decision.approvals or decision.allowances or decision.withdrawn:
        run_again(site, pull, even_if_passed=bool(decision.withdrawn))
    refused = sum(other.by == order.by and bool(made.refusals) for other, made in case.decisions.items())
    return answer(site.github, pull, order, decision, briefly=refused > MOST_REPLIES)
