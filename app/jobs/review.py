"""Bring one pull request's check up to date."""

from scopegate.errors import GateError
from scopegate.github.client import Unavailable
from scopegate.github.issues import IssueReader
from scopegate.github.people import People
from scopegate.github.pins import pins_of
from scopegate.github.pull import PullRequest
from scopegate.model.context import Pin

from ..job import ReviewJob, SurveyJob
from ..store.records import StoredPull
from .context import RepositoryContext
from .evaluation import MOST_COLLISIONS, PullEvaluation, read_own_pull
from .posting import explaining_a_long_wait, publish

_TRIES_WHILE_LAGGING = 4


def review(ctx: RepositoryContext, job: ReviewJob) -> None:
    known = ctx.store.pull(job.repository, job.number)
    if job.updated_at and known.stamp and known.seen.updated_at > job.updated_at:
        return  # a late delivery: what it reports has been seen
    pull = read_own_pull(ctx, job.number)
    if pull.state == "open":
        with explaining_a_long_wait(ctx, pull):
            evaluation = PullEvaluation(ctx, pull)
        settle(ctx, evaluation)
        evaluation.raise_if_transient()
    else:
        _close(ctx, pull, known)
    is_lagging = pull.updated_at < job.updated_at or (pull.updated_at == job.updated_at and pull.head != job.head)
    if is_lagging and ctx.attempt.tries < _TRIES_WHILE_LAGGING:
        ctx.store.update(job.repository, [job.number], stamp="")
        raise Unavailable("GitHub's API does not show this event's change yet.")


def settle(ctx: RepositoryContext, evaluation: PullEvaluation) -> None:
    """Post the check on a pull request's head, and have those others judged again whose checks this changes."""
    before, seen = evaluation.known.seen, evaluation.seen
    affected: set[int] = set()
    if (before.head, before.check) != (seen.head, seen.check):
        affected.update(_sharing(evaluation.neighbours, before.head))
    if (before.touches, before.base, evaluation.known.state) != (seen.touches, seen.base, "open"):
        affected.update(_with_other_collisions(evaluation))
    if not evaluation.known.state:  # they inherit its pins, and were judged before it
        affected.update(ctx.store.successors(evaluation.pull))
    ctx.refresh(sorted(affected))
    if evaluation.verdict.blocking and before.head == seen.head and before.findings != seen.findings:
        # A push would have taken it out of the merge queue. Without one, its group's pass stands.
        ctx.jobs.append(ctx.job.follow_up(SurveyJob, rerun_groups=True, background=False))
    pulls = [read_own_pull(ctx, number) for number in _sharing(evaluation.neighbours, seen.head)]
    twins = [PullEvaluation(ctx, pull) for pull in pulls if pull.state == "open" and pull.head == seen.head]
    publish(ctx, evaluation, [twin for twin in twins if twin.check == evaluation.check])


def _sharing(others: list[StoredPull], head: str) -> list[int]:
    return [other.number for other in others if other.seen.head == head]


def _with_other_collisions(evaluation: PullEvaluation) -> list[int]:
    """The pull requests whose checks show a collision with this one, and those that now should."""
    showing = [other.number for other in evaluation.neighbours if evaluation.pull.number in other.seen.collides]
    return showing + [other.number for other in evaluation.colliding if len(other.seen.collides) < MOST_COLLISIONS]


def _close(ctx: RepositoryContext, pull: PullRequest, known: StoredPull) -> None:
    """Record that a pull request is closed. One that was never judged still leaves its pin on the branch."""
    others = [other for other in ctx.store.open_pulls(pull.home.id) if other.number != pull.number]
    if known.state == "open":
        showing = [other.number for other in others if pull.number in other.seen.collides]
        ctx.refresh(sorted({*showing, *_sharing(others, known.seen.head)}))
    pins = ctx.store.pins(pull)
    if pull.state == "closed" and not ctx.attempt.failure:
        pins = _last_pins(ctx, pull, pins, known.seen.read_until)
    ctx.services.ledger.close(pull.home.id, pull.number, pull.state == "merged")
    seen = known.seen._replace(updated_at=pull.updated_at, touches=(), collides=())
    ctx.store.save(pull, StoredPull(pull.number, pull.state, pull.stamp, seen=seen), pins)
    if not known.state:  # a successor on its branch may have been judged first
        ctx.refresh(ctx.store.successors(pull))


def _last_pins(ctx: RepositoryContext, pull: PullRequest, held: tuple[Pin, ...], read_until: str) -> tuple[Pin, ...]:
    try:
        return pins_of(pull, IssueReader(ctx.github, pull, People(ctx.github, pull.home.name)), held, read_until)
    except Unavailable:
        raise
    except GateError:  # it would fail the same way at every sweep, and the pull request would never close here
        return held
