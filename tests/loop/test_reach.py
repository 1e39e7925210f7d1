"""A run's scope does not lapse in silence: neither after the agent's `finish`, nor in a worktree that it makes."""

import os

from tests.loop.shop import CHARGE, FILES, RANK, SEND, at, blocking, hook, ok, on_terminal, start, touch
from tests.repo import POLICY


def denied(repo, path, **payload):
    return bool(hook(repo, "edit", tool_name="Write", tool_input={"file_path": str(path)}, **payload))


def hooked(repo):
    hook(start(repo), "start")
    return repo


def worktree(repo, name="ties"):
    repo.git("worktree", "add", "-q", str(repo.root.parent / name))
    return at(repo, repo.root.parent / name)


def test_an_agents_finish_holds_it_until_it_stops_and_then_the_person_is_told(shop):
    ok(touch(hooked(shop), RANK).run("finish"))
    assert "No run is open" in shop.run("status").stderr
    assert denied(shop, SEND)
    assert "scope no longer applies" in hook(shop, "stop")["systemMessage"]
    assert (denied(shop, SEND), shop.git("for-each-ref", "refs/scopegate")) == (False, "")


def test_drift_after_finish_opens_the_run_again(shop):
    ok(start(shop).run("finish", env={"CLAUDECODE": "1"}))
    hook(touch(shop, SEND), "start", source="compact")
    assert "open again" in hook(shop, "stop")["reason"]
    ok(shop.run("restore"))
    assert (shop.read(SEND), hook(shop, "stop"), shop.run("status").returncode) == (FILES[SEND], {}, 0)


def test_a_finished_run_does_not_hold_the_next_task(shop):
    ok(on_terminal(hooked(shop), "", "finish"))
    assert not denied(shop, SEND)
    ok(hooked(shop).run("finish"))
    assert "Rank ties" not in str(hook(shop, "start", session_id="next"))
    ok(hooked(shop).run("finish"))
    assert touch(start(shop, "--allow", SEND), SEND).run("status").returncode == 0


def test_a_worktree_that_the_agent_enters_inherits_the_run(shop):
    tree = worktree(hooked(shop.change({CHARGE: "CENTS = 1\n"})))
    reason = hook(touch(tree, RANK, SEND).commit(), "stop")["reason"]
    assert (SEND in reason, CHARGE in reason) == (True, False)
    assert f"held in {tree.root}" in shop.run("finish").stdout
    ok(tree.run("restore"))
    assert (tree.read(SEND), "EXTRA" in tree.read(RANK)) == (FILES[SEND], True)
    touch(shop, SEND)
    assert f"In `{shop.root}`" in hook(tree, "stop")["reason"]


def test_an_inherited_run_is_widened_and_closed_as_one(shop):
    tree = worktree(hooked(touch(shop, CHARGE)))
    assert denied(shop, tree.root / SEND)
    touch(tree, SEND)
    assert f"In `{tree.root}`" in hook(shop, "stop")["reason"]
    ok(on_terminal(tree, "y\n", "allow", SEND))
    assert (blocking(tree.json("status")), blocking(shop.json("status"))) == (set(), set())
    ok(on_terminal(tree, "", "finish"))
    assert ("No run is open" in shop.run("status").stderr, shop.git("for-each-ref", "refs/scopegate")) == (True, "")
    start(shop)
    assert "No run is open" in tree.run("status").stderr


def test_drift_in_a_new_worktree_that_no_hook_saw_is_told_to_the_person_once(shop):
    tree = touch(worktree(hooked(shop)), SEND)
    (message,) = hook(shop, "stop").values()
    assert (str(tree.root) in message, SEND in message, hook(shop, "stop")) == (True, True, {})
    assert "No run is open" in tree.run("status").stderr


def test_other_work_is_not_held_to_the_run_and_the_person_is_told(shop):
    older = worktree(shop, "older")
    os.utime(shop.root / ".git/worktrees/older/commondir", (0, 0))
    newer = worktree(hooked(shop), "newer")
    assert "does not apply" in hook(newer, "start", session_id="two")["systemMessage"]
    assert hook(touch(newer, SEND), "stop", session_id="two") == {}
    (message,) = hook(touch(older, SEND), "stop").values()
    assert (f"does not apply in `{older.root}`" in message, "newer" in message) == (True, False)


def test_the_users_hooks_alone_tell_of_a_session_in_a_new_worktree(shop):
    tree = worktree(start(shop.base({POLICY: None})))
    assert "does not apply" in ok(tree.run("claude", "start", "--user", stdin="{}", program="scopegate-hook"))


def test_with_no_run_an_agents_worktree_is_judged_from_its_first_checkout(shop):
    hook(shop.change({CHARGE: "CENTS = 1\n"}), "start")
    tree = worktree(shop)
    assert hook(tree, "stop") == {}
    assert CHARGE in hook(touch(tree, CHARGE).commit(), "stop")["reason"]
