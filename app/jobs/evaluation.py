"""One pull request, judged with all that the App remembers of it and of its neighbours."""

import posixpath
from functools import partial

from scopegate.checks.collision import clashes, touches_of
from scopegate.codes import digest
from scopegate.errors import GateError
from scopegate.github.assessment import Assessment, check_name
from scopegate.github.client import GitHubError
from scopegate.github.decisions import with_decisions
from scopegate.github.pull import PullRequest, last_review, read_pull, requiring_floor
from scopegate.model.context import OtherPull, Review
from scopegate.model.verdict import Verdict

from ..store.records import JudgedState, StoredPull
from . import contained
from .context import RepositoryContext
from .review_requests import request_reviews

MOST_COLLISIONS = 5


def read_own_pull(ctx: RepositoryContext, number: int) -> PullRequest:
    """Read a pull request of the job's repository, and record where that repository now is."""
    job, stored = ctx.job, ctx.stored
    pull = read_pull(ctx.github, job.name, number)
    if pull.home.id != job.repository:
        raise GitHubError(f"{job.name} is now another repository.", 410)
    has_left = stored.removed_at is not None or stored.installation not in (0, job.installation)
    if has_left:
        # Any installation can read a public repository, so a late job must show that this one has it.
        ctx.tokens.discard(job.installation)
        ctx.tokens.for_git(job.installation, job.repository)
    if has_left or (stored.installation, stored.name) != (job.installation, pull.home.name):
        ctx.store.install(job.repository, job.installation, pull.home.name)
    return requiring_floor(pull, "Install the App on that repository too") if ctx.settings.require_floor else pull


class PullEvaluation:
    """A pull request and its verdict.

    `colliding` holds every open pull request that this one collides with; the verdict names the first few.
    """

    def __init__(self, ctx: RepositoryContext, pull: PullRequest) -> None:
        self._ctx, self.pull = ctx, pull
        self.known = ctx.store.pull(pull.home.id, pull.number)
        self.neighbours = [other for other in ctx.store.open_pulls(pull.home.id) if other.number != pull.number]
        pins, read_until = ctx.store.pins(pull), self.known.seen.read_until
        self.assessment = Assessment(ctx.github, ctx.mirror(pull.home.name), pull, pins, read_until, self._stopped)
        self.check = check_name(pull.trunk.name, pull.home.default.name, self._branches())
        self.asked, self.unasked = self.known.seen.asked, self.known.seen.unasked
        self.judge()

    def judge(self) -> None:
        """Reach the verdict, with the decisions that the store holds by now."""
        ctx, pull = self._ctx, self.pull
        given = ctx.store.decisions(pull.home.id, pull.number)
        self._decided = [item.key for item in given if item.has_effect]
        decisions = [item.bound_for(pull.trunk.name) for item in given]
        context = with_decisions(self.assessment.context, decisions, pull.objections)
        context = context._replace(pins=tuple(dict.fromkeys(ctx.store.inherited_pins(pull) + context.pins)))
        approved = [
            Review(item.decision.seen_head, item.login, item.decision.seen_at)
            for item in given
            if item.decision.approvals and item.decision.seen_head
        ]
        context = context._replace(reviewed=last_review(pull, approved))
        engine = partial(contained.evaluate, ctx)
        self.verdict: Verdict = self.assessment.verdict(context, engine)
        if not ctx.is_overdue:
            self.raise_if_transient()
        self.touches = touches_of(self.verdict.facts)
        self.colliding = [other for other in self.neighbours if self._collides_with(other.seen)]
        if self.colliding:
            self.verdict = self.assessment.verdict(
                context._replace(others=tuple(map(self._shown, self._first_colliding))), engine
            )

    def request_reviews(self) -> None:
        """Ask the people whom the verdict waits for."""
        authority = self.assessment.authority(self.verdict, buttons=True)
        self.asked, self.unasked = request_reviews(self._ctx.github, self.pull, self.verdict, authority, self.asked)

    @property
    def has_transient_failure(self) -> bool:
        """Whether the verdict is an error that another try may mend."""
        return bool(self.verdict.failure and self.verdict.failure.cause.is_transient)

    def raise_if_transient(self) -> None:
        """Have the job tried again, if that may mend the verdict."""
        if self.verdict.failure and self.has_transient_failure:
            error = GateError(self.verdict.failure.message)
            error.cause = self.verdict.failure.cause
            raise error

    @property
    def blockers(self) -> str:
        """A digest of exactly what a button would let through, and of all that would put it out of date."""
        pull, failure = self.pull, self.verdict.failure
        findings = [(finding.code, finding.level) for finding in self.verdict.blocking]
        return digest(pull.head, pull.trunk.name, self._decided, failure and failure.code, findings, *pull.objections)

    @property
    def seen(self) -> JudgedState:
        """What to remember of this evaluation."""
        pull, before = self.pull, self.known.seen
        findings = digest(sorted((finding.rule, finding.path or "") for finding in self.verdict.blocking))
        pushes = 0
        if self.verdict.blocking and findings == before.findings:
            pushes = before.pushes if pull.head == before.head else before.pushes + 1
        return JudgedState(
            head=pull.head,
            base=pull.base.name,
            base_tip=pull.base.tip,
            trunk=pull.trunk.name,
            title=pull.title,
            check=self.check,
            updated_at=pull.updated_at,
            read_until=pull.revisions[-1].at if self.assessment.is_pinned else before.read_until,
            findings=findings,
            pushes=pushes,
            folders=tuple(sorted({posixpath.dirname(path) for file in self.verdict.files for path in file.paths})),
            touches=self.touches,
            collides=tuple(other.number for other in self._first_colliding),
            head_since=before.head_since if pull.head == before.head else pull.updated_at,
            stopped=self._stopped,
            included=self.assessment.included,
            included_at=pull.home.default.tip,
            asked=self.asked,
            unasked=self.unasked,
        )

    @property
    def _stopped(self) -> str:
        """Why the engine is not to be run, if so.

        A change that ran past a limit would hold up its repository again at every comment. Re-run tries anew.
        """
        ctx, seen = self._ctx, self.known.seen
        if ctx.attempt.failure:
            return ctx.attempt.failure
        is_same_change = (seen.head, seen.base) == (self.pull.head, self.pull.base.name)
        return seen.stopped if is_same_change and not ctx.job.force else ""

    @property
    def _first_colliding(self) -> list[StoredPull]:
        return self.colliding[:MOST_COLLISIONS]

    def _collides_with(self, other: JudgedState) -> bool:
        is_rival = other.base == self.pull.base.name and other.head != self.pull.head
        return is_rival and any(clashes(self.touches, other.touches))

    def _shown(self, other: StoredPull) -> OtherPull:
        touches = tuple(touch for touch in other.seen.touches if any(clashes(self.touches, [touch])))
        return OtherPull(other.number, other.seen.title, f"{self.pull.home.url}/pull/{other.number}", touches)

    def _branches(self) -> tuple[str, ...]:
        """The policy's `branches`, as last read. A check that changed its name would leave the required one waiting."""
        ctx, home, branches = self._ctx, self.pull.home, self.assessment.branches
        if branches is None:
            return ctx.stored.branches
        if branches != ctx.stored.branches:
            ctx.store.save_branches(home.id, branches)
        return branches
