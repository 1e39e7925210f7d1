"""Fetching from a server that is slow, dead or failing, into a cache that may be damaged."""

import math
import shutil
import subprocess

import pytest

from scopegate.errors import Cause, FetchError
from scopegate.git.fetch import fetch_commits, open_mirror
from scopegate.git.objects import Objects
from scopegate.git.process import GitError
from tests.app.running import FILES, FORBIDDEN, INSIDE, RunningApp, drifting
from tests.standin.records import wait_until


@pytest.fixture
def remote(github, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return github.repository("acme/remote", FILES)


def fetched_file(remote, folder, timeouts):
    with open_mirror(str(folder), remote.clone_url, remote.token(), timeouts) as mirror, Objects(mirror) as objects:
        fetch_commits(mirror, {"main": remote.branches["main"]})
        return objects.file(remote.branches["main"], "cart/total.py")


def test_a_server_that_sends_keep_alives_is_waited_for(github, remote, tmp_path):
    github.faults.seconds_to_prepare_a_pack = 5
    assert fetched_file(remote, tmp_path / "git", timeouts=[3]) == b"TAX = 1\n"


def test_a_fetch_that_fails_or_hangs_is_tried_again(github, remote, tmp_path):
    github.faults.delay("info/refs", seconds=600, times=1)
    github.faults.fail("git-upload-pack", 500)
    assert fetched_file(remote, tmp_path / "git", timeouts=[1, 30, 30]) == b"TAX = 1\n"


def test_a_silent_server_is_given_up_on_once_and_no_process_is_left(github, remote, tmp_path):
    github.faults.delay("remote.git", seconds=600)
    with open_mirror(str(tmp_path / "git"), remote.clone_url, remote.token(), [2]) as mirror:
        for _ in range(2):
            with pytest.raises(FetchError, match="sent nothing for 2 seconds") as caught:
                fetch_commits(mirror, {"main": remote.branches["main"]})
        with pytest.raises(GitError):  # git would fetch a missing object by itself, unwatched
            mirror.git("cat-file", "-t", remote.branches["main"])
    assert (caught.value.cause, len(github.requests)) == (Cause.FETCH, 1)
    wait_until(lambda: remote.clone_url not in subprocess.check_output(["ps", "-Awwo", "args"], text=True))


def test_a_refusal_is_quoted_without_the_token(remote, tmp_path):
    with open_mirror(str(tmp_path / "git"), remote.clone_url, token := remote.token(), [30]) as mirror:
        remote.installation.repositories.clear()
        with pytest.raises(FetchError, match=r"git fetch failed: .*not found") as caught:
            fetch_commits(mirror, {"main": remote.branches["main"]})
    assert token not in str(caught.value)


def test_a_damaged_copy_inside_another_repository_is_not_mistaken_for_that(remote, repo):
    fetched_file(remote, folder := repo.root / "cache", [30])
    (folder / "HEAD").write_text("")
    assert fetched_file(remote, folder, [30]) == b"TAX = 1\n"
    assert not list(repo.root.glob(".git/refs/held/*"))


def test_while_git_hangs_the_first_try_says_so_and_the_second_waits_longer(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_SWEEP_SECONDS=10**7) as app:
        app.settle()
        github.faults.delay("git-upload-pack", seconds=18, times=2)
        pull = shop.open_pull(INSIDE)
        first = pull.wait_for_check(timeout=60)
        assert (first.conclusion, "sent nothing for 15 seconds" in first.summary) == ("failure", True)
        assert pull.wait_for_check(after=first, timeout=60).conclusion == "success"
        assert [event["tries"] for event in app.events() if event["event"] == "job retry"] == [0]


def test_fetches_that_finish_do_not_use_up_the_time_limit(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_TIME_LIMIT_SECONDS=10) as app:
        github.faults.seconds_to_prepare_a_pack = 3  # a first look takes four packs
        assert app.check(drifting(shop)).conclusion == "action_required"


def test_a_long_fetch_shows_in_a_check_that_the_verdict_replaces(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_TIME_LIMIT_SECONDS=12, SCOPEGATE_SWEEP_SECONDS=10**7) as app:
        app.settle()
        github.faults.seconds_to_prepare_a_pack = 3
        pull = shop.open_pull(INSIDE)
        first = pull.wait_for_check(timeout=60)
        assert (first.conclusion, "still fetching" in first.summary) == ("failure", True)
        verdict = pull.wait_for_check(after=first, timeout=60)
        assert verdict.conclusion == "success"
        shutil.rmtree(app.folder / "data" / "repositories" / str(shop.installation.id))
        verdict.rerequest()  # a commit that has a verdict keeps it meanwhile
        assert pull.wait_for_check(after=verdict, timeout=60).conclusion == "success"


def rewrite(pattern, change):
    def damage(cache):
        files = [file for file in cache.glob(pattern) if file.is_file()]
        assert files
        for file in files:
            content = change(file.read_bytes())
            file.unlink()
            if content is not None:
                file.write_bytes(content)

    return damage


def replace_with_a_file(folder):
    shutil.rmtree(folder)
    folder.write_text("")


DAMAGE = {
    "truncated packs": rewrite("git/objects/pack/*.pack", lambda data: data[: len(data) // 2]),
    "zeroed objects": rewrite("git/objects/pack/*.pack", lambda data: data[:16] + bytes(len(data) - 36) + data[-20:]),
    "missing packs": rewrite("git/objects/pack/*.pack", lambda _: None),
    "truncated indexes": rewrite("git/objects/pack/*.idx", lambda data: data[:100]),
    "garbled refs": rewrite("git/refs/held/*", lambda _: b"\0\0\0"),
    "dangling refs": rewrite("git/refs/held/*", lambda _: b"1" * 40),
    "garbled packed refs": lambda cache: (cache / "git/packed-refs").write_text("what\n"),
    "empty HEAD": rewrite("git/HEAD", lambda _: b""),
    "garbled config": rewrite("git/config", lambda _: b"[[["),
    "every file empty": rewrite("**/*", lambda _: b""),
    "a stale lock": lambda cache: [ref.with_suffix(".lock").touch() for ref in list(cache.glob("git/refs/held/*"))],
    "a file for the copy": lambda cache: replace_with_a_file(cache / "git"),
    "a file for the cache": replace_with_a_file,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_heals_before_any_check_shows_it(app, shop, damage):
    pull = drifting(shop)
    first = app.check(pull)
    cache = app.folder / "data" / "repositories" / str(shop.installation.id) / str(shop.id)
    DAMAGE[damage](cache)
    first.rerequest()
    assert app.check(pull).summary == first.summary
    DAMAGE[damage](cache)
    pull.push(FORBIDDEN)
    assert "billing/charge.py" in app.check(pull).summary
    assert len(shop.checks.runs) == 3


def test_an_outage_of_git_does_not_cost_the_cache(app, shop):
    pull = drifting(shop)
    app.settle()
    packs = set(app.folder.glob(f"data/repositories/*/{shop.id}/git/objects/pack/*.pack"))
    start = len(app.log)
    app.github.faults.fail(f"{shop.full_name}.git", 500, times=math.inf)
    pull.push(FORBIDDEN)
    wait_until(lambda: app.log[start:].count("job retry") >= 2)
    app.github.faults.clear()
    assert "billing/charge.py" in app.check(pull).summary
    assert [pack.exists() for pack in packs] == [True] * len(packs) != []
