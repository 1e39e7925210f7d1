"""The Action fetches few of a history's trees, and finds what a full clone does."""

import subprocess

import pytest

from scopegate import limits
from scopegate.git import authors
from scopegate_action import step as steps
from tests.action.runner import Step
from tests.app.running import INSIDE
from tests.github.clone import Clone
from tests.rules.test_change_undone import FIX, FIXED, OLD, PATH, STALE, TITLE
from tests.rules.test_churn import API, BANNER
from tests.rules.test_secrets_in_history import TOKEN

LONG = limits.RECENT_COMMITS + 3


def work_on(repo, branch, count=LONG):
    """Add more commits than are recent, each with a tree of its own. Returns their ids."""
    commits = [repo.branches.get(branch) or repo.branches["main"]]
    for number in range(count):
        commits.append(repo.commit({f"notes/{branch}.txt": f"{commits[-1]} {number}\n"}, commits[-1]))
    repo.set_branch(branch, commits[-1])
    return commits[1:]


def old_fork_point(repo):
    work_on(repo, "work")
    work_on(repo, "main")
    return repo.open_pull({"search/key.py": f"KEY = '{TOKEN}'\n"}, branch="work")


def secret_in_an_early_commit(repo):
    work_on(repo, "work", 2)
    repo.push({"search/key.py": f"KEY = '{TOKEN}'\n"}, "work")
    repo.push({"search/key.py": None}, "work")
    work_on(repo, "work")
    return repo.open_pull(INSIDE, branch="work")


def file_that_a_job_wrote_long_ago(repo):
    repo.push({API: BANNER}, by="github-actions[bot]")
    work_on(repo, "main")
    return repo.open_pull(INSIDE | {API: BANNER + "LIMIT = 20\n"})


def last_recent_commit_undone(repo):
    repo.push({PATH: OLD})
    repo.push({PATH: FIXED}, message=FIX)
    work_on(repo, "main", limits.RECENT_COMMITS - 1)
    return repo.open_pull({PATH: STALE}, title=TITLE)


def old_criss_cross_merge(repo):
    ours, theirs = work_on(repo, "work", 2)[-1], work_on(repo, "main", 2)[-1]
    repo.set_branch("work", repo.git.merge(ours, theirs, "Merge main"))
    repo.set_branch("main", repo.git.merge(theirs, ours, "Merge work"))
    work_on(repo, "work")
    work_on(repo, "main")
    return repo.open_pull({"search/key.py": f"KEY = '{TOKEN}'\n"}, branch="work")


@pytest.mark.parametrize(
    ("story", "rule"),
    [
        (old_fork_point, "secret"),
        (secret_in_an_early_commit, "secret"),
        (file_that_a_job_wrote_long_ago, "churn"),
        (last_recent_commit_undone, "change-undone"),
        (old_criss_cross_merge, "secret"),
    ],
)
def test_what_lies_far_back_is_found(shop, action, story, rule, tmp_path):
    pull = story(shop)
    report = action(shop).report
    assert rule in {finding["rule"] for finding in report["findings"]}
    assert report == Clone(shop, tmp_path).report(pull)


def test_the_trees_of_older_commits_stay_on_the_server(shop, tmp_path, monkeypatch, capsys):
    oldest, *_, newest = work_on(shop, "main")
    shop.open_pull(INSIDE)
    for name, value in (Step(shop).env | {"no_proxy": "127.0.0.1", "XDG_CACHE_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    assert steps.run_step(str(tmp_path)) == 0
    listing = ["git", "--git-dir", tmp_path / "mirror", "cat-file", "--batch-all-objects", "--batch-check"]
    held = subprocess.check_output(listing, text=True)
    assert f"{oldest} commit" in held
    assert shop.git.text("rev-parse", f"{newest}^{{tree}}") in held
    assert shop.git.text("rev-parse", f"{oldest}^{{tree}}") not in held


def test_trees_that_cannot_be_fetched_are_an_error(shop, action, monkeypatch):
    file_that_a_job_wrote_long_ago(shop)
    monkeypatch.setattr("scopegate.git.fetch.time.sleep", lambda _: None)

    def with_git_down(*arguments, read=authors.recent_authors):
        shop.github.faults.fail("git-upload-pack", 502, times=3)
        return read(*arguments)

    monkeypatch.setattr(authors, "recent_authors", with_git_down)
    step = action(shop)
    assert (step.outputs["verdict"], "git fetch failed" in step.errors) == ("error", True)
