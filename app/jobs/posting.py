"""Posting checks, and keeping the store true to what GitHub shows."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from scopegate.codes import digest
from scopegate.errors import GateError
from scopegate.gate import failed
from scopegate.github import check_run, memory
from scopegate.github.assessment import CHECK_NAME, check_name
from scopegate.github.client import Json
from scopegate.github.pull import PullRequest
from scopegate.github.ways_out import ways_out
from scopegate.model.context import Context
from scopegate.receipt.statement import deciding_context
from scopegate.report import markup

from ..job import FailureJob
from ..ledger.entry import entry_of
from ..store.records import StoredPull
from .context import RepositoryContext
from .evaluation import PullEvaluation

UNREAD = "unread"  # the external id of a check that failed because its pull request could not be read


def publish(ctx: RepositoryContext, evaluation: PullEvaluation, twins: Sequence[PullEvaluation]) -> None:
    """Post a pull request's check, unless GitHub shows it already.

    `twins` are the other open pull requests with this head and check. The worst verdict is the one shown.
    """
    pull = evaluation.pull
    evaluation.request_reviews()
    sharing = sorted([evaluation, *twins], key=lambda each: each.pull.number)
    shown = _worst(sharing)
    held_by = shown.pull.number if shown.verdict.exit_code else None
    links = {each: _enter(ctx, each, held_by=held_by) for each in sharing}
    preface = check_run.among([each.pull for each in sharing], shown.pull, is_group=False)
    run = _run_of(shown, pull.head, preface, buttons=True) | links[shown]
    if text := memory.as_text((deciding_context(each.verdict) for each in sharing), is_private=pull.home.private):
        run["output"]["text"] = text
    run_id = f"{shown.pull.number}:{shown.blockers}:{digest(run)}"
    stamp = "" if evaluation.has_transient_failure else pull.stamp
    stored = StoredPull(pull.number, "open", seen=evaluation.seen)
    pins, context = evaluation.assessment.context.pins, evaluation.verdict.facts.context
    issue_urls = evaluation.assessment.issue_urls
    if not ctx.job.force and all(each.known.run == run_id for each in sharing):
        ctx.store.save(pull, stored._replace(stamp=stamp, run=run_id), pins, context, issue_urls)
    else:
        ctx.store.save(pull, stored, pins, context, issue_urls)
        ctx.store.update(pull.home.id, _hidden_by(evaluation, twins), run="")
        check_run.post(ctx.github, pull.home.name, run | {"external_id": run_id})
        ctx.posted.append(shown.verdict.outcome)
        ctx.store.update(pull.home.id, [each.pull.number for each in sharing], run=run_id)
        ctx.store.update(pull.home.id, [pull.number], stamp=stamp)
    ctx.is_answered = True


def _hidden_by(evaluation: PullEvaluation, twins: Sequence[PullEvaluation]) -> set[int]:
    """The pull requests whose run a new one hides. One may have left the commit unseen, and may come back to it."""
    place = (evaluation.pull.head, evaluation.check)
    last_seen_here = {other.number for other in evaluation.neighbours if (other.seen.head, other.seen.check) == place}
    return last_seen_here | {twin.pull.number for twin in twins}


def publish_group(ctx: RepositoryContext, head: str, members: Sequence[PullEvaluation]) -> None:
    """Post the worst verdict of a merge group's members on its head."""
    shown = _worst(members)
    links = {member: _enter(ctx, member, merge_group=True) for member in members}
    preface = check_run.among([member.pull for member in members], shown.pull, is_group=True)
    run = _run_of(shown, head, preface, buttons=False)
    run["output"]["annotations"] = []  # their lines are those of the pull request's own head
    check_run.post(ctx.github, shown.pull.home.name, run | links[shown])
    ctx.posted.append(shown.verdict.outcome)
    ctx.is_answered = True


def post_failure(ctx: RepositoryContext, job: FailureJob) -> None:
    """Fail a check with only the event to go by. The sweep replaces it once the pull request can be read."""
    on_head = [pull.number for pull in ctx.store.open_pulls(job.repository) if pull.seen.head == job.head]
    ctx.store.update(job.repository, on_head, stamp="", run="")
    name = check_name(job.branch, job.default or job.branch, ctx.stored.branches)
    verdict = failed(job.reason, Context(), head=job.head)
    check_run.post(ctx.github, job.name, check_run.check_run(verdict, name, job.head) | {"external_id": UNREAD})
    ctx.posted.append(verdict.outcome)
    _enter_failure(ctx, job, {*on_head, job.number} if job.number else set(on_head))


def _enter_failure(ctx: RepositoryContext, job: FailureJob, numbers: set[int]) -> None:
    """Put a failure in the ledger, for each of these pull requests that may be open, so that the inbox lists them."""
    ctx.store.update(job.repository, numbers, stamp="")  # one may have left this head, and then the sweep must clear it
    known = [ctx.store.pull(job.repository, number) for number in numbers]
    url = f"{ctx.settings.hosts.web}/{job.name}"
    waiting = [Context(url, pull.number, pull.seen.title) for pull in known if pull.state in ("", "open")]
    for context in waiting or [Context()]:
        ctx.services.ledger.record(job.repository, job.name, entry_of(failed(job.reason, context, head=job.head)))


@contextmanager
def explaining_a_long_wait(ctx: RepositoryContext, pull: PullRequest) -> Iterator[None]:
    """Post a check that says why a commit has none, if the block takes a third of the time limit.

    That check fails, so it never hides a verdict, and comes late enough to spare an ordinary first clone. It is posted
    only under the shared name: any other may turn out wrong once the policy is read, and would never be replaced.
    """
    has_check = ctx.attempt.is_answered or any(
        known.seen.head == pull.head for known in ctx.store.open_pulls(pull.home.id)
    )
    if has_check or check_name(pull.trunk.name, pull.home.default.name, ctx.stored.branches) != CHECK_NAME:
        yield
        return
    timer = threading.Timer(ctx.settings.time_limit_seconds / 3, _post_wait, (ctx, pull))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()  # the verdict must be posted last


def _post_wait(ctx: RepositoryContext, pull: PullRequest) -> None:
    reason = "The gate is still fetching or reading this change. Its verdict will replace this check by itself."
    run = check_run.check_run(failed(reason, Context(), head=pull.head), CHECK_NAME, pull.head)
    with suppress(GateError):  # the verdict follows either way
        check_run.post(ctx.github, pull.home.name, run | {"external_id": UNREAD})


def _worst(evaluations: Sequence[PullEvaluation]) -> PullEvaluation:
    verdict = check_run.worst(evaluation.verdict for evaluation in evaluations)
    return next(evaluation for evaluation in evaluations if evaluation.verdict is verdict)


def _enter(
    ctx: RepositoryContext, evaluation: PullEvaluation, *, merge_group: bool = False, held_by: int | None = None
) -> Json:
    """Put a verdict in the ledger. Returns the link to its evidence page, if people can sign in to see it."""
    home, verdict = evaluation.pull.home, evaluation.verdict
    entry = entry_of(verdict, evaluation.assessment.authority(verdict, buttons=True), held_by)
    page = ctx.services.ledger.record(home.id, home.name, entry, merge_group)
    return {"details_url": ctx.settings.public_url + page} if ctx.settings.has_sign_in else {}


def _run_of(evaluation: PullEvaluation, head: str, preface: str, *, buttons: bool) -> Json:
    ways = ways_out(evaluation.verdict, buttons=buttons, pushes=evaluation.seen.pushes)
    if evaluation.unasked:
        ways += f"\n\n{markup.prose(evaluation.unasked)}"
    run = check_run.check_run(evaluation.verdict, evaluation.check, head, ways, preface)
    return run | {"actions": check_run.buttons(evaluation.verdict) if buttons else []}
