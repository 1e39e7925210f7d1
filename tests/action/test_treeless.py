"""The Action fetches few of a history's trees, and finds what a full clone does."""

import random
import subprocess

import pytest

from scopegate import limits
from scopegate.git import authors
from scopegate.git.fetch import TreelessMirror, fetch_commits, open_mirror
from scopegate.git.merge import merge
from scopegate.git.repository import Repository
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


def three_merge_bases(repo):
    """Each pair of them has another merge base, and those share only an older commit, which git reads too."""
    files = {name: {f"billing/{name}.py": f"{name.upper()} = 1\n"} for name in "xyz"}
    root = repo.push(files["x"] | files["y"] | files["z"])
    sides = {}
    for name, own in files.items():
        sides[name] = repo.commit(dict.fromkeys(own), root)
        for number in range(2):
            sides[name] = repo.commit({f"notes/{name}.txt": f"{number}\n"}, sides[name])
    bases = [repo.commit(files[a], repo.git.merge(sides[a], sides[b], "Merge")) for a, b in ("xy", "zx", "yz")]
    merged = files["x"] | files["y"] | files["z"] | {f"notes/{name}.txt": "1\n" for name in files}
    for branch, parents in {"work": bases, "main": bases[::-1]}.items():
        repo.set_branch(branch, repo.git.commit(parents, merged, "Merge all", repo.github.account("lead")))
        work_on(repo, branch)
    return repo.open_pull(dict.fromkeys(files["x"] | files["y"]), branch="work")


@pytest.mark.parametrize(
    ("story", "rule"),
    [
        (old_fork_point, "secret"),
        (secret_in_an_early_commit, "secret"),
        (file_that_a_job_wrote_long_ago, "churn"),
        (last_recent_commit_undone, "change-undone"),
        (old_criss_cross_merge, "secret"),
        (three_merge_bases, "forbidden-path"),
    ],
)
def test_what_lies_far_back_is_found(shop, action, story, rule, tmp_path):
    pull = story(shop)
    report = action(shop).report
    assert rule in {finding["rule"] for finding in report["findings"]}
    assert report == Clone(shop, tmp_path).report(pull)


@pytest.mark.parametrize("seed", [2, 4, 14, 20, 21, 52])  # histories whose merge bases nest
def test_a_merge_of_a_tangled_history_is_that_of_a_full_clone(shop, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(limits, "RECENT_COMMITS", 0)
    chance, author = random.Random(seed), shop.github.account("lead")

    def commit(parents):
        files = {f"{name}.txt": chance.choice([None, *(f"{n}\n{name}\n" for n in range(9))]) for name in "abcdef"}
        merged = shop.git.commit(parents, files, f"Merge {chance.random()}", author)
        for _ in range(2):  # so that no tree arrives as a parent's
            merged = shop.commit({"note.txt": f"{merged}\n"}, merged)
        return merged

    row = [shop.branches["main"]]
    for _ in range(4):
        row = [commit(chance.sample(row, min(len(row), 2))) for _ in range(4)]
    ours, theirs = shop.set_branch("main", commit(row[:3])), shop.set_branch("work", commit(row))
    with (
        Repository(str(shop.git.path)) as full,
        open_mirror(str(tmp_path / "mirror"), shop.clone_url, shop.token(), kind=TreelessMirror) as mirror,
    ):
        fetch_commits(mirror, {"ours": ours, "theirs": theirs})
        assert merge(mirror, ours, theirs) == merge(full, ours, theirs)


@pytest.fixture
def run_in_folder(shop, tmp_path, monkeypatch, capsys):
    """Runs the step with its mirror in `tmp_path`, where the mirror stays."""

    def run():
        step = Step(shop)
        for name, value in (step.env | {"no_proxy": "127.0.0.1", "XDG_CACHE_HOME": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)
        steps.run_step(str(tmp_path))
        return step.report

    return run


def test_a_base_that_arrived_behind_a_long_branch_gets_its_recent_trees(shop, run_in_folder, tmp_path):
    pull = last_recent_commit_undone(shop)
    with open_mirror(str(tmp_path / "mirror"), shop.clone_url, shop.token(), kind=TreelessMirror) as mirror:
        fetch_commits(mirror, {"ahead": work_on(shop, "ahead")[-1]})
    assert run_in_folder() == Clone(shop, tmp_path).report(pull)


def test_a_pin_of_an_earlier_head_costs_no_request_for_trees(shop, tmp_path):
    *_, pinned, _, head = work_on(shop, "main")
    with open_mirror(str(tmp_path / "mirror"), shop.clone_url, shop.token(), kind=TreelessMirror) as mirror:
        fetch_commits(mirror, {"head": head})
        before = len(shop.github.requests)
        fetch_commits(mirror, {"pinned": pinned})
    assert len(shop.github.requests) == before


def test_the_trees_of_older_commits_stay_on_the_server(shop, run_in_folder, tmp_path):
    oldest, *_, newest = work_on(shop, "main")
    shop.open_pull(INSIDE)
    assert run_in_folder()["verdict"] == "pass"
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
