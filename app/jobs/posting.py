"""Posting checks, and keeping the store true to what GitHub shows."""

from collections.abc import Sequence

from scopegate.codes import digest
from scopegate.gate import failed
from scopegate.github import check_run
from scopegate.github.client import Json
from scopegate.github.review import check_name
from scopegate.github.ways_out import ways_out
from scopegate.model.context import Context

from ..ledger.entry import entry_of
from ..store.records import Known
from .case import Case
from .site import Site

UNREAD = "unread"  # the external id of a check that failed because its pull request could not be read


def publish(site: Site, case: Case, twins: Sequence[Case]) -> None:
    """`twins` are the other open pull requests with this head and check. An unchanged check is not posted again."""
    pull, cases = case.pull, sorted([case, *twins], key=lambda each: each.pull.number)
    shown = _worst(cases)
    links = {each: _enter(site, each) for each in cases}
    preface = check_run.among([each.pull for each in cases], shown.pull, is_group=False)
    run = _run_of(shown, pull.head, preface, buttons=True) | links[shown]
    run["external_id"] = f"{shown.pull.number}:{shown.blockers}:{digest(run)}"
    is_posted = not site.job.force and all(each.known.run == run["external_id"] for each in cases)
    stamp = "" if case.is_unsettled else pull.stamp
    known = Known(pull.number, "open", stamp, case.known.run, case.seen)
    known = known if is_posted else known._replace(stamp="", run="")
    site.store.save(pull, known, case.review.context.pins, case.verdict.facts.context)
    if not is_posted:
        numbers = [each.pull.number for each in cases]
        # This run will also hide that of one which has left the commit unseen, and may come back to it.
        hidden = [
            other.number for other in case.neighbours if (other.seen.head, other.seen.check) == (pull.head, case.check)
        ]
        site.store.update(pull.home.id, {*hidden, *(twin.pull.number for twin in twins)}, run="")
        check_run.post(site.github, pull.home.name, run)
        site.posted.append(shown.verdict.outcome)
        site.store.update(pull.home.id, numbers, run=run["external_id"])
        site.store.update(pull.home.id, [pull.number], stamp=stamp)
    site.is_answered = True


def publish_group(site: Site, cases: Sequence[Case]) -> None:
    shown = _worst(cases)
    links = {case: _enter(site, case, merge_group=True) for case in cases}
    preface = check_run.among([case.pull for case in cases], shown.pull, is_group=True)
    run = _run_of(shown, site.job.head, preface, buttons=False)
    run["output"]["annotations"] = []  # their lines are those of the pull request's own head
    check_run.post(site.github, shown.pull.home.name, run | links[shown])
    site.posted.append(shown.verdict.outcome)


def post_failure(site: Site) -> None:
    """The last resort, with only the event to go by. The sweep replaces it once the pull request can be read."""
    job = site.job
    on_head = [known.number for known in site.store.open_pulls(job.repository) if known.seen.head == job.head]
    site.store.update(job.repository, on_head, stamp="", run="")
    name = check_name(job.branch, job.default or job.branch, site.installed.branches)
    verdict = failed(job.failure, Context(), head=job.head)
    check_run.post(site.github, job.name, check_run.check_run(verdict, name, job.head) | {"external_id": UNREAD})
    site.posted.append(verdict.outcome)
    site.services.ledger.record(job.repository, job.name, entry_of(verdict))


def _worst(cases: Sequence[Case]) -> Case:
    verdict = check_run.worst(case.verdict for case in cases)
    return next(case for case in cases if case.verdict is verdict)


def _enter(site: Site, case: Case, *, merge_group: bool = False) -> Json:
    """Put a verdict in the ledger. Returns the link to its evidence page, if people can sign in to see it."""
    page = site.services.ledger.record(case.pull.home.id, case.pull.home.name, entry_of(case.verdict), merge_group)
    return {"details_url": site.settings.public_url + page} if site.settings.sign_in else {}


def _run_of(case: Case, head: str, preface: str, *, buttons: bool) -> Json:
    ways = ways_out(case.verdict, buttons=buttons, pushes=case.seen.pushes)
    run = check_run.check_run(case.verdict, case.check, head, ways, preface)
    return run | {"actions": check_run.buttons(case.verdict) if buttons else []}
