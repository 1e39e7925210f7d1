"""Find the pull requests whose checks may be wrong, and have them judged again. When all is well, nothing follows."""

from scopegate.git.fetch import tidy

from ..job import Job
from ..store.records import Known
from .listing import latest_runs, open_work
from .posting import UNREAD
from .site import Site


def survey(site: Site) -> None:
    """`subject` is a commit whose checks a person asked to run again. With `force`, every pull request is judged."""
    job = site.job
    if not (listing := open_work(site)):
        return
    known = {pull.number: pull for pull in site.store.open_pulls(job.repository)}
    runs = latest_runs(site, list({*(pull.head for pull in listing.pulls), *listing.groups}))
    for pull in listing.pulls:
        held = known.pop(pull.number, Known(pull.number))
        review = job.then("review", number=pull.number, head=pull.head, branch=pull.base, default=listing.default)
        if UNREAD in runs[pull.head].values() and pull.head != job.subject:
            review = review._replace(head="")  # should it fail again, the check already says so
        if pull.head == job.subject:
            site.jobs.append(review._replace(force=True, background=False))
        elif held.run and held.seen.head == pull.head and runs[pull.head].get(held.seen.check) != held.run:
            site.store.update(job.repository, [pull.number], stamp="", run="")
            site.jobs.append(review)
        elif job.force or held.stamp != pull.stamp:
            site.jobs.append(review)
    site.jobs += [job.then("review", number=number) for number in known]  # closed unseen
    for head in listing.groups:
        if head == job.subject or all(run is None for run in runs[head].values()):
            site.jobs.append(job.then("group", head=head, branch=listing.default, default=listing.default))


def after_push(site: Site) -> None:
    """The default branch moves with every merge, and the survey tells whether that changed its policy."""
    job = site.job
    bound = [
        pull.number for pull in site.store.open_pulls(job.repository) if job.branch in (pull.seen.base, pull.seen.trunk)
    ]
    if job.branch != job.default or job.force:
        site.refresh(bound)
    if job.branch == job.default:
        survey(site)
        if (site.folder / "git").exists():
            tidy(site.mirror(job.name))


def after_issue_edit(site: Site) -> None:
    for home, number in site.store.linking(site.job.installation, site.job.subject):
        site.jobs.append(Job("review", home.installation, home.id, home.name, number))
