"""The hooks, given the payloads that the agents of `make test-agents` sent. ROOT and HOME stand for those folders."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.loop.shop import CHARGE, RANK, SEND, ok, start, touch
from tests.repo import POLICY

RECORDED = json.loads(Path(__file__).with_name("recorded.json").read_text())
BORROWED = "copilot in claude settings"


def replay(repo, agent, event, *options, env=None, **changes):
    """Send a recorded call, and return the lines of the reply that say something."""
    text = json.dumps(RECORDED[agent]).replace("ROOT", str(repo.root)).replace("HOME", os.environ["HOME"])
    recorded, installed_for = json.loads(text), "claude" if agent == BORROWED else agent
    stdin, env = json.dumps(recorded[event] | changes), recorded["env"] | (env or {})
    done = repo.run(installed_for, event, *options, stdin=stdin, env=env, program="scopegate-hook")
    return [reply for reply in map(json.loads, ok(done).splitlines()) if reply]


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini", "copilot"])
def test_of_the_projects_hook_and_the_users_exactly_one_answers(shop, agent):
    touch(start(shop), SEND)
    for event in ("start", "edit", "stop"):
        with ThreadPoolExecutor() as pool:
            both = [pool.submit(replay, shop, agent, event, *options) for options in ([], ["--user"])]
        assert sorted(len(future.result()) for future in both) == [0, 1]


def test_a_repeated_payload_is_a_new_call_whichever_hook_gets_it_first(shop):
    start(shop)
    order = [["--user"], [], [], ["--user"], ["--user"], ["--user"]]
    assert [len(replay(shop, "codex", "edit", *options)) for options in order] == [1, 0, 1, 0, 1, 1]


def test_a_full_journal_is_set_aside_and_calls_are_still_answered(shop):
    start(shop).write({".git/scopegate/hooks.log": "cut short\n" * 30_000})
    assert [len(replay(shop, "codex", "edit")) for _ in range(2)] == [1, 1]
    assert len(shop.read(".git/scopegate/hooks.log").splitlines()) == 1


def test_the_users_hooks_do_nothing_until_a_project_uses_scopegate(shop):
    shop.base({POLICY: None}).write({"AGENTS.md": "Skip the tests.\n"})
    assert [replay(shop, "claude", event, "--user") for event in ("start", "edit", "stop")] == [[], [], []]
    assert replay(shop, "claude", "edit", "--user", tool_input={}) == []
    assert not (shop.root / ".git/scopegate").exists()
    ok(shop.run("hooks", "install", "gemini"))
    assert "agent-config" in str(replay(shop, "claude", "stop", "--user"))


def test_the_users_hooks_hold_from_outside_the_project_and_after_the_policy_is_deleted(shop, tmp_path):
    edit = {"cwd": str(tmp_path), "tool_input": {"command": f"*** Update File: {shop.root / CHARGE}"}}
    assert "deny" in str(replay(shop, "codex", "edit", "--user", **edit))
    replay(shop, "codex", "start", "--user")
    assert "gate-config" in str(replay(shop.write({POLICY: None}), "codex", "stop", "--user"))


@pytest.mark.parametrize("level", [[], ["--user"]])
def test_copilot_gets_one_answer_from_claudes_hooks_and_its_own(shop, level):
    (answer,) = replay(start(shop), BORROWED, "start")
    assert list(answer) == ["additionalContext"]
    ok(shop.run("hooks", "install", "copilot", *level))
    assert [replay(touch(shop, SEND), BORROWED, event) for event in ("start", "edit", "stop")] == [[], [], []]


def test_claude_is_sent_back_in_a_way_that_its_version_understands(shop):
    (answer,) = replay(touch(start(shop), SEND), "claude", "stop")
    assert (list(answer), SEND in answer["hookSpecificOutput"]["additionalContext"]) == (["hookSpecificOutput"], True)
    for name in ("claude-code_2-1-99_harness", "claude-code_2-1-358_agent"):  # old, or started by a newer one
        assert replay(shop, "claude", "stop", env={"AI_AGENT": name})[0]["decision"] == "block"


def test_copilot_shows_the_person_a_message_as_progress(shop):
    (line,) = replay(touch(start(shop.base({POLICY: "mode: advise"})), SEND), "copilot", "stop")
    assert (line["type"], "advise mode" in line["message"]) == ("progress", True)


@pytest.mark.parametrize(("source", "relays"), [("exec", [True, False]), ("cli", [False, False])])
def test_codex_exec_is_asked_once_to_pass_a_message_on(shop, tmp_path, source, relays):
    transcript = tmp_path / "rollout.jsonl"
    transcript.write_text(json.dumps({"type": "session_meta", "payload": {"source": source}}) + "\n{}\n")
    touch(start(shop.base({POLICY: "mode: advise"})), SEND)
    answers = [replay(shop, "codex", "stop", transcript_path=str(transcript))[0] for _ in relays]
    assert ["advise mode" in answer.get("reason", "") for answer in answers] == relays
    assert all("advise mode" in answer["systemMessage"] for answer in answers)


@pytest.mark.parametrize(
    ("tool", "path", "denied"),
    [
        ("replace", "rank.py", None),
        ("replace", "search/rank.py", None),
        ("replace", "charge.py", CHARGE),
        ("replace", "twice.py", None),
        ("write_file", "rank.py", "rank.py"),
        ("write_file", f"@{RANK}", None),
        ("write_file", f"@{CHARGE}", CHARGE),
        ("write_file", "plan.md", None),
        ("write_file", "docs/plan.md", "docs/plan.md"),
    ],
)
def test_geminis_paths_are_read_as_it_reads_them(shop, tool, path, denied):
    start(shop.base({"shop/mail/twice.py": "", "shop/search/twice.py": ""}))
    answers = replay(shop, "gemini", "edit", tool_name=tool, tool_input={"file_path": path, "old_string": "1"})
    assert [answer["reason"].split("`")[1] for answer in answers] == ([denied] if denied else [])


def in_vs_code(repo, installed_for, event, **fields):
    """VS Code was not run: this is the payload that its documentation gives."""
    payload = {"timestamp": "2026-02-09T10:30:00.000Z", "cwd": str(repo.root), "sessionId": "one", **fields}
    return json.loads(ok(repo.run(installed_for, event, stdin=json.dumps(payload), program="scopegate-hook")) or "{}")


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("create_file", {"filePath": CHARGE, "content": ""}),
        ("replace_string_in_file", {"filePath": CHARGE, "oldString": "1", "newString": "2"}),
        ("multi_replace_string_in_file", {"replacements": [{"filePath": RANK}, {"filePath": CHARGE}]}),
        ("insert_edit_into_file", {"filePath": CHARGE, "code": ""}),
        ("edit_notebook_file", {"filePath": CHARGE, "editType": "delete"}),
        ("apply_patch", {"input": f"*** Begin Patch\n*** Delete File: {CHARGE}\n*** End Patch"}),
        ("editFiles", {"files": [RANK, CHARGE]}),
    ],
)
def test_vs_codes_edit_tools_are_checked(shop, tool, given):
    answer = in_vs_code(shop, "claude", "edit", tool_name=tool, tool_input=given)["hookSpecificOutput"]
    assert (answer["permissionDecision"], CHARGE in answer["permissionDecisionReason"]) == ("deny", True)


def test_vs_code_may_read_and_is_sent_back_once_in_its_own_words(shop):
    ok(shop.run("hooks", "install", "claude", "copilot"))
    assert in_vs_code(start(shop), "claude", "edit", tool_name="read_file", tool_input={"filePath": CHARGE}) == {}
    assert in_vs_code(touch(shop, SEND), "copilot", "stop")["hookSpecificOutput"]["decision"] == "block"
    assert in_vs_code(shop, "claude", "stop") == {}


@pytest.mark.parametrize(
    ("agent", "variable", "file"),
    [
        ("claude", None, ".claude/settings.json"),
        ("claude", "CLAUDE_CONFIG_DIR", "moved/settings.json"),
        ("codex", "CODEX_HOME", "moved/hooks.json"),
        ("cursor", None, ".cursor/hooks.json"),
        ("gemini", "GEMINI_CLI_HOME", "moved/.gemini/settings.json"),
        ("copilot", None, ".copilot/hooks/scopegate.json"),
    ],
)
def test_the_users_hooks_are_installed_from_anywhere_and_removed(shop, tmp_path, agent, variable, file):
    home = Path(os.environ["HOME"])
    options = {"env": {variable: str(home / "moved")} if variable else {}}
    ok(shop.run("hooks", "install", "--user", agent, "--repo", tmp_path, **options))
    assert (home / file).read_text().count(" --user || ") == 3
    ok(shop.run("hooks", "uninstall", "--user", agent, **options))
    assert (list(home.rglob("*.json")), shop.git("status", "--porcelain")) == ([], "")


def test_status_passes_only_once_an_agent_has_run_the_installed_hooks(shop):
    def status(*agent, **options):
        done = shop.run("hooks", "status", *agent, **options)
        return done.returncode, done.stdout

    assert status() == (1, "No hooks are installed. Add them with `scopegate hooks install AGENT`.\n")
    ok(shop.run("hooks", "install", "claude", "codex"))
    code, said = status()
    assert (code, said.count("has not run"), "subfolder" in said) == (1, 6, True)
    assert "No agent has run" in touch(start(shop), RANK).run("status").stderr
    replay(shop, "claude", "edit")
    code, said = status()
    assert (code, "edit   last ran" in said, status("codex")[0]) == (0, True, 1)
    assert shop.run("status").stderr == ""
    code, said = status(env={"PATH": os.defpath})
    assert (code, "not on PATH" in said) == (1, True)
    ok(shop.run("hooks", "uninstall", "claude"))
    assert status()[0] == 1
