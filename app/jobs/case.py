"""One pull request, judged with all that the App remembers of it and of its neighbours."""

from scopegate.checks.collision import clashes, touches_of
from scopegate.codes import digest
from scopegate.git.fetch import is_fetch_failure
from scopegate.github.client import GitHubError, Unavailable
from scopegate.github.decisions import with_decisions
from scopegate.github.pull import Pull, read_pull
from scopegate.github.review import Review, check_name
from scopegate.model.context import OtherPull
from scopegate.model.verdict import Verdict

from ..store.records import Known, Seen
from .site import Site

MOST_COLLISIONS = 5
_TRIES_BEFORE_ERROR = 4


def read(site: Site, number: int) -> Pull:
    job = site.job
    pull = read_pull(site.github, job.name, number)
    if pull.home.id != job.repository:
        raise GitHubError(f"{job.name} is now another repository.", 410)
    if (site.installed.installation, site.installed.name) != (job.installation, pull.home.name):
        site.store.install(job.repository, job.installation, pull.home.name)
    return pull


class Case:
    """`colliding` holds every open pull request that this one collides with; the verdict names the first few."""

    def __init__(self, site: Site, pull: Pull) -> None:
        self._site, self.pull = site, pull
        self.known = site.store.pull(pull.home.id, pull.number)
        self.neighbours = [other for other in site.store.open_pulls(pull.home.id) if other.number != pull.number]
        pins, read_until = site.store.pins(pull), self.known.seen.read_until
        self.review = Review(site.github, site.mirror(pull.home.name), pull, pins, read_until, self._stopped)
        self.check = check_name(pull.trunk.name, pull.home.default.name, self._branches())
        self.judge()

    def judge(self) -> None:
        site, pull = self._site, self.pull
        given = site.store.decisions(pull.home.id, pull.number)
        self._decided = [item.key for item in given if item.has_effect]
        context = with_decisions(self.review.context, (item.bound_for(pull.trunk.name) for item in given))
        context = context._replace(pins=tuple(dict.fromkeys(site.store.inherited_pins(pull) + context.pins)))
        self.verdict: Verdict = self.review.verdict(context)
        if self.is_unsettled and site.job.tries < _TRIES_BEFORE_ERROR:
            self.raise_if_unsettled()
        self.touches = touches_of(self.verdict.facts)
        self.colliding = [other for other in self.neighbours if self._collides_with(other.seen)]
        if self.colliding:
            self.verdict = self.review.verdict(context._replace(others=tuple(map(self._shown, self._first_colliding))))

    @property
    def is_unsettled(self) -> bool:
        """The fetch failed or the cache is damaged: another try may do better."""
        message = self.verdict.failure.message if self.verdict.failure else ""
        return is_fetch_failure(message) or message.startswith(("git ", "This clone", "There is no commit"))

    def raise_if_unsettled(self) -> None:
        if self.verdict.failure and self.is_unsettled:
            raise Unavailable(self.verdict.failure.message)

    @property
    def blockers(self) -> str:
        """A digest of exactly what a button would let through, and of all that would put it out of date."""
        failure, findings = self.verdict.failure, [(finding.code, finding.level) for finding in self.verdict.blocking]
        return digest(self.pull.head, self.pull.trunk.name, self._decided, failure and failure.code, findings)

    @property
    def seen(self) -> Seen:
        pull, before = self.pull, self.known.seen
        findings = digest(sorted((finding.rule, finding.path or "") for finding in self.verdict.blocking))
        survived = bool(self.verdict.blocking) and findings == before.findings
        return Seen(
            head=pull.head,
            base=pull.base.name,
            trunk=pull.trunk.name,
            title=pull.title,
            check=self.check,
            updated_at=pull.updated_at,
            read_until=pull.revisions[-1].at if self.review.is_pinned else before.read_until,
            findings=findings,
            pushes=before.pushes + (pull.head != before.head) if survived else 0,
            touches=self.touches,
            collides=tuple(other.number for other in self._first_colliding),
            stopped=self._stopped,
        )

    @property
    def _stopped(self) -> str:
        """A change that ran past a limit would hold up its repository again at every comment. Re-run tries anew."""
        job, seen = self._site.job, self.known.seen
        is_same = (seen.head, seen.base) == (self.pull.head, self.pull.base.name)
        return job.failure or (seen.stopped if is_same and not job.force else "")

    @property
    def _first_colliding(self) -> list[Known]:
        return self.colliding[:MOST_COLLISIONS]

    def _collides_with(self, other: Seen) -> bool:
        is_rival = other.base == self.pull.base.name and other.head != self.pull.head
        return is_rival and any(clashes(self.touches, other.touches))

    def _shown(self, other: Known) -> OtherPull:
        touches = tuple(touch for touch in other.seen.touches if any(clashes(self.touches, [touch])))
        return OtherPull(other.number, other.seen.title, f"{self.pull.home.url}/pull/{other.number}", touches)

    def _branches(self) -> tuple[str, ...]:
        """While the policy cannot be read, the check keeps its name. Otherwise the required one would wait."""
        site, home, branches = self._site, self.pull.home, self.review.branches
        if branches is None:
            return site.installed.branches
        if branches != site.installed.branches:
            site.store.install(home.id, site.job.installation, home.name, branches=branches)
        return branches
