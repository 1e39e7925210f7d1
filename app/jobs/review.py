"""Bring one pull request's check up to date."""

from scopegate.errors import GateError
from scopegate.github.client import Unavailable
from scopegate.github.issues import Links
from scopegate.github.people import People
from scopegate.github.pins import pins_of
from scopegate.github.pull import Pull
from scopegate.model.context import Pin

from ..store.records import Known
from .case import MOST_COLLISIONS, Case, read
from .posting import publish
from .site import Site

_TRIES_WHILE_LAGGING = 4


def review(site: Site) -> None:
    job = site.job
    known = site.store.pull(job.repository, job.number)
    if job.updated_at and known.stamp and known.seen.updated_at > job.updated_at:
        return  # a late delivery: what it reports has been seen
    pull = read(site, job.number)
    if pull.state == "open":
        case = Case(site, pull)
        settle(site, case)
        case.raise_if_unsettled()
    else:
        _close(site, pull, known)
    is_lagging = pull.updated_at < job.updated_at or (pull.updated_at == job.updated_at and pull.head != job.head)
    if is_lagging and job.tries < _TRIES_WHILE_LAGGING:
        site.store.update(job.repository, [job.number], stamp="")
        raise Unavailable("GitHub's API does not show this event's change yet.")


def settle(site: Site, case: Case) -> None:
    """Post the check on a case's head, and have those pull requests judged again whose checks this changes."""
    before, seen = case.known.seen, case.seen
    left_behind = (
        _sharing(case.neighbours, before.head) if (before.head, before.check) != (seen.head, seen.check) else []
    )
    has_moved = (before.touches, before.base, case.known.state) != (seen.touches, seen.base, "open")
    heirs = [] if case.known.state else site.store.successors(case.pull)
    site.refresh(sorted({*left_behind, *heirs, *(_with_other_collisions(case) if has_moved else ())}))
    pulls = [read(site, number) for number in _sharing(case.neighbours, seen.head)]
    twins = [Case(site, pull) for pull in pulls if pull.state == "open" and pull.head == seen.head]
    publish(site, case, [twin for twin in twins if twin.check == case.check])


def _sharing(others: list[Known], head: str) -> list[int]:
    return [other.number for other in others if other.seen.head == head]


def _with_other_collisions(case: Case) -> list[int]:
    """Those that show this pull request, and those that now should."""
    showing = [other.number for other in case.neighbours if case.pull.number in other.seen.collides]
    return showing + [other.number for other in case.colliding if len(other.seen.collides) < MOST_COLLISIONS]


def _close(site: Site, pull: Pull, known: Known) -> None:
    """One that was closed before it was ever judged still leaves its pin on the branch."""
    others = [other for other in site.store.open_pulls(pull.home.id) if other.number != pull.number]
    if known.state == "open":
        showing = [other.number for other in others if pull.number in other.seen.collides]
        site.refresh(sorted({*showing, *_sharing(others, known.seen.head)}))
    pins = site.store.pins(pull)
    if pull.state == "closed" and not site.job.failure:
        pins = _last_pins(site, pull, pins, known.seen.read_until)
    site.services.ledger.close(pull.home.id, pull.number, pull.state == "merged")
    seen = known.seen._replace(updated_at=pull.updated_at, touches=(), collides=())
    site.store.save(pull, Known(pull.number, pull.state, pull.stamp, seen=seen), pins)
    if not known.state:  # a successor on its branch may have been judged first
        site.refresh(site.store.successors(pull))


def _last_pins(site: Site, pull: Pull, held: tuple[Pin, ...], read_until: str) -> tuple[Pin, ...]:
    try:
        return pins_of(pull, Links(site.github, pull, People(site.github, pull.home.name)), held, read_until)
    except Unavailable:
        raise
    except GateError:  # it would fail the same way at every sweep, and the pull request would never close here
        return held
