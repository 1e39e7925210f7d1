"""Find the pull requests whose checks may be wrong, and have them judged again. When all is well, nothing follows."""

import os
from collections.abc import Sequence

from scopegate.git.fetch import Mirror, fetch_commits, tidy
from scopegate.git.objects import Objects
from scopegate.git.process import GitError
from scopegate.github.assessment import included_digest
from scopegate.github.pull import Branch
from scopegate.model.request import Request
from scopegate.policy.source import policy_for

from ..job import GroupJob, IssueJob, PushJob, ReviewJob, SurveyJob
from ..store.records import StoredPull
from .context import JobContext, RepositoryContext
from .listing import ListedPull, Listing, latest_runs, list_open_work
from .posting import UNREAD


def survey(ctx: RepositoryContext, job: SurveyJob) -> None:
    """Compare what GitHub shows of a repository with what was last judged."""
    stored = {pull.number: pull for pull in ctx.store.open_pulls(job.repository)}
    listing = list_open_work(ctx, {pull.seen.trunk for pull in stored.values()})
    if not listing:
        return
    runs = latest_runs(ctx, list({*(pull.head for pull in listing.pulls), *listing.groups}))
    current = []
    for pull in listing.pulls:
        held = stored.pop(pull.number, StoredPull(pull.number))
        if pull.head == job.rerun_head:
            ctx.jobs.append(_review_of(job, listing, pull, force=True, background=False))
            continue
        is_run_lost = held.run and held.seen.head == pull.head and runs[pull.head].get(held.seen.check) != held.run
        if is_run_lost:
            ctx.store.update(job.repository, [pull.number], stamp="", run="")
        if not (is_run_lost or job.force or held.stamp != pull.stamp):
            current.append(held)
        elif UNREAD in runs[pull.head].values():  # should it fail again, the check already says so
            ctx.jobs.append(job.follow_up(ReviewJob, number=pull.number))
        else:
            ctx.jobs.append(_review_of(job, listing, pull))
    unread = ctx.services.ledger.waiting_on_errors(job.repository) - {pull.number for pull in listing.pulls}
    ctx.jobs += [job.follow_up(ReviewJob, number=number) for number in sorted({*stored, *unread})]  # closed unseen
    for head, branch in listing.groups.items():
        if job.rerun_groups or head == job.rerun_head or all(run is None for run in runs[head].values()):
            ctx.jobs.append(job.follow_up(GroupJob, head=head, branch=branch, default=listing.default.name))
    _follow_default_branch(ctx, listing, _follow_includes(ctx, listing, current))


def _review_of(job: SurveyJob, listing: Listing, pull: ListedPull, **options: bool) -> ReviewJob:
    return job.follow_up(
        ReviewJob, number=pull.number, head=pull.head, branch=pull.base, default=listing.default.name, **options
    )


def _follow_includes(ctx: RepositoryContext, listing: Listing, pulls: Sequence[StoredPull]) -> Sequence[StoredPull]:
    """Have those pull requests judged again that were judged under other included policies. Return the rest.

    A stamp covers the repository's policy and the owner's. Only git can tell which files they include.
    """
    default = listing.default
    if not any(pull.seen.included and pull.seen.included_at != default.tip for pull in pulls):
        return pulls
    mirror = ctx.mirror(listing.name)
    fetch_commits(mirror, {f"branch {default.name}": default.tip})
    with Objects(mirror) as objects:
        included = included_digest(policy_for(objects, Request(owner_policy=listing.owner_policy), default.tip))
    ctx.refresh([pull.number for pull in pulls if pull.seen.included != included])
    current = []
    for pull in pulls:
        if pull.seen.included == included:
            current.append(pull._replace(seen=pull.seen._replace(included_at=default.tip)))
            ctx.store.save_seen(ctx.job.repository, pull.number, current[-1].seen)
    return current


def _follow_default_branch(ctx: RepositoryContext, listing: Listing, pulls: Sequence[StoredPull]) -> None:
    """Have those pull requests judged again whose change is no longer the same on the default branch's new tip.

    That branch moves with every merge, so its tip is no part of a stamp.
    """
    default = listing.default
    behind = [pull for pull in pulls if pull.seen.base == default.name and pull.seen.base_tip != default.tip]
    if not behind:
        return
    mirror = ctx.mirror(listing.name)
    fetch_commits(mirror, {f"branch {default.name}": default.tip})
    removed = {tip: _removed_since(mirror, tip, default) for tip in {pull.seen.base_tip for pull in behind}}
    for pull in behind:
        gone = removed[pull.seen.base_tip]
        if gone is None or _is_affected(pull, gone):
            ctx.refresh([pull.number])
        else:
            ctx.store.save_seen(ctx.job.repository, pull.number, pull.seen._replace(base_tip=default.tip))


def _removed_since(mirror: Mirror, old_tip: str, branch: Branch) -> set[str] | None:
    """The paths that a branch has deleted or moved since it was at `old_tip`. None if it has dropped that commit."""
    try:
        mirror.plumbing("merge-base", "--is-ancestor", old_tip, branch.tip)
    except GitError:  # also for a commit that is not here, since all of the branch's history is
        return None
    options = ("-r", "-z", "--name-only", "--no-renames", "--diff-filter=D")
    return set(os.fsdecode(mirror.plumbing("diff-tree", *options, old_tip, branch.tip)).split("\0")[:-1])


def _is_affected(pull: StoredPull, removed: set[str]) -> bool:
    """Whether merging might now put the change somewhere else. git follows the move of a file, and of its folder."""
    return not {os.path.dirname(path) for path in removed}.isdisjoint(pull.seen.folders)


def after_push(ctx: RepositoryContext, job: PushJob) -> None:
    """Follow a push. The default branch moves with every merge, so there a survey tells what that changed."""
    is_default = job.branch == job.default
    if job.force or not is_default:
        pulls = ctx.store.open_pulls(job.repository)
        ctx.refresh([pull.number for pull in pulls if job.branch in (pull.seen.base, pull.seen.trunk)])
    if is_default:
        survey(ctx, job.follow_up(SurveyJob, force=job.force))
        if (ctx.folder / "git").exists():
            tidy(ctx.mirror(job.name))


def after_issue_edit(ctx: JobContext, job: IssueJob) -> None:
    for home, number in ctx.store.linking(job.installation, job.issue_url):
        ctx.jobs.append(ReviewJob(installation=home.installation, repository=home.id, name=home.name, number=number))
