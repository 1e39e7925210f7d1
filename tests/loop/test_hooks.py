import json
import os
import shutil
import subprocess

import pytest

from tests.loop.shop import CHARGE, RANK, SEND, TEXT, blocking, hook, ok, on_terminal, start, touch
from tests.repo import POLICY

PATCH = "*** Begin Patch\n*** Update File: {}\n@@\n-A = 1\n+A = 2\n*** End Patch\n"


def session(agent, root):
    return {
        "cursor": {"conversation_id": "c1", "cursor_version": "3.11.25", "workspace_roots": [str(root)]},
        "copilot": {"sessionId": "s1", "cwd": str(root)},
    }.get(agent, {"session_id": "s1", "cwd": str(root)})


def send(repo, agent, event, payload, installed_for=None):
    stdin = "\ufeff" * (agent == "cursor") + json.dumps(session(agent, repo.root) | payload)
    return json.loads(ok(repo.run(installed_for or agent, event, stdin=stdin, program="scopegate-hook")) or "{}")


def shape(answer, expected):
    """The answer, with any text that holds `expected` replaced by an ellipsis."""
    if isinstance(answer, dict):
        return {key: shape(value, expected) for key, value in answer.items()}
    return ... if expected in answer else answer


def denied(repo, path, agent="claude"):
    answer = hook(repo, "edit", agent, tool_name="Write", tool_input={"file_path": str(repo.root / path)})
    assert "systemMessage" not in answer
    return bool(answer)


DENIAL = {"permissionDecision": "deny", "permissionDecisionReason": ...}
NESTED = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **DENIAL}}
CURSOR = {"permission": "deny", "user_message": ..., "agent_message": ...}
GEMINI = {"decision": "deny", "reason": ...}
BLOCK = {"decision": "block", "reason": ...}
CONTEXT = {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": ...}}


@pytest.mark.parametrize(
    ("agent", "call", "expected"),
    [
        ("claude", lambda path: {"tool_name": "Edit", "tool_input": {"file_path": path, "old_string": "a"}}, NESTED),
        ("claude", lambda path: {"tool_name": "NotebookEdit", "tool_input": {"notebook_path": path}}, NESTED),
        ("codex", lambda path: {"tool_name": "apply_patch", "tool_input": {"command": PATCH.format(path)}}, NESTED),
        ("cursor", lambda path: {"tool_name": "Write", "tool_input": {"file_path": path}}, CURSOR),
        ("cursor", lambda path: {"tool_name": "Delete", "tool_input": {"file_path": path}}, CURSOR),
        ("gemini", lambda path: {"tool_name": "write_file", "tool_input": {"file_path": path}}, GEMINI),
        ("gemini", lambda path: {"tool_name": "replace", "tool_input": {"file_path": path}}, GEMINI),
        ("copilot", lambda path: {"toolName": "create", "toolArgs": {"path": path}}, DENIAL),
        ("copilot", lambda path: {"toolName": "edit", "toolArgs": json.dumps({"path": path})}, DENIAL),
        ("copilot", lambda path: {"toolName": "apply_patch", "toolArgs": PATCH.format(path)}, DENIAL),
    ],
)
def test_each_vendors_edit_is_denied_or_met_with_silence(shop, agent, call, expected):
    start(shop)
    assert shape(send(shop, agent, "edit", call(str(shop.root / CHARGE))), CHARGE) == expected
    assert shape(send(shop, agent, "edit", call(SEND)), SEND) == expected
    assert send(shop, agent, "edit", call(RANK)) == {}


@pytest.mark.parametrize(
    ("agent", "briefed", "sent_back"),
    [
        ("claude", CONTEXT, BLOCK),
        ("codex", CONTEXT, BLOCK),
        ("cursor", {"additional_context": ...}, {"followup_message": ...}),
        ("gemini", CONTEXT, GEMINI),
        ("copilot", {"additionalContext": ...}, BLOCK),
    ],
)
def test_each_vendor_is_briefed_and_sent_back(shop, agent, briefed, sent_back):
    ending = {"status": "completed", "loop_count": 0} if agent == "cursor" else {"stop_hook_active": False}
    assert shape(send(start(shop), agent, "start", {"source": "startup"}), "Rank ties by name") == briefed
    assert send(touch(shop, RANK), agent, "stop", ending) == {}
    assert shape(send(touch(shop, SEND), agent, "stop", ending), SEND) == sent_back


def test_every_file_of_a_patch_counts_but_not_its_content(shop):
    def patched(text):
        return hook(shop, "edit", "codex", tool_name="apply_patch", tool_input={"command": text})

    start(shop)
    for header in ("Add File", "Delete File", "Move to"):
        assert patched(f"*** Update File: {RANK}\r\n*** {header}: {CHARGE}\r\n")
    assert not patched(f"*** Update File: {RANK}\n+*** Add File: {CHARGE}\n")
    assert not hook(shop, "edit", tool_name="Read", tool_input={"file_path": CHARGE})


POLICIES = [
    "forbidden: ['shop/billing/**']",
    "forbidden: ['shop/billing/**']\nmode: advise",
    "forbidden: ['shop/billing/**']\nlevels: {forbidden-path: warn, out-of-scope: note}",
    "agents: {forbidden: ['shop/search/**', 'tests/**']}",
    "levels: {out-of-scope: warn}\nagents: {levels: {out-of-scope: review}}",
    "lanes: [{who: ['agent:claude'], allow: ['shop/**']}, {who: ['agent:devin'], allow: ['docs/**']}]",
]


@pytest.mark.parametrize("policy", POLICIES)
def test_edit_denies_exactly_what_the_gate_would_block(shop, policy):
    paths = [RANK, SEND, CHARGE, "tests/test_rank.py", "tests/old/test_rank.py", "CHANGELOG.md", "shop/billing/x.log"]
    start(shop.base({POLICY: policy}), "--allow", "shop/search/**", "!tests/old/**")
    refused = {path for path in paths if denied(shop, path)}
    hook(shop.write(dict.fromkeys(paths, "A = 1\n")), "stop")
    report = shop.json("status")
    assert refused == ({path for _, path in blocking(report)} if report["verdict"] == "blocked" else set())


def test_edit_follows_links_and_widenings_and_guards_the_runs_state(shop, tmp_path):
    (start(shop).root / "shop/search/link").symlink_to("../billing")
    for path in ("shop/search/link/charge.py", "shop/search/../mail/send.py", ".git/scopegate/run/run.json"):
        assert denied(shop, path)
    assert not denied(shop, tmp_path / "elsewhere.txt")
    assert not denied(shop, ".git/info/exclude")
    ok(on_terminal(shop, "y\n", "allow", "shop/mail/**"))
    assert not denied(shop, SEND)


def test_a_denial_loads_neither_the_model_of_code_nor_a_validator(shop):
    stdin = json.dumps({"tool_name": "Write", "tool_input": {"file_path": SEND}})
    done = start(shop).run(
        "claude", "edit", stdin=stdin, program="scopegate-hook", env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert ("deny" in ok(done), "scopegate.model.facts" in loaded) == (True, True)
    assert loaded.isdisjoint({"scopegate.code", "scopegate.model.verdict", "pydantic", "tempfile"})


def test_a_tracked_file_is_denied_though_an_ignore_rule_matches_it(shop):
    shop.write({"kept.log": ""}).git("add", "--force", "kept.log")
    assert (denied(start(shop), "kept.log"), denied(shop, "other.log")) == (True, False)


def test_an_agent_that_was_sent_back_may_undo_its_edit(shop):
    before = start(shop).read(CHARGE)
    assert hook(touch(shop, CHARGE), "stop")["decision"] == "block"
    assert (denied(shop, CHARGE), denied(shop, SEND)) == (False, True)
    assert hook(shop.write({CHARGE: before}), "stop") == {}
    assert denied(shop, CHARGE)


def sent_back(repo, times):
    return [hook(repo, "stop", stop_hook_active=True).get("decision") == "block" for _ in range(times)]


def test_stop_lets_go_after_three_rounds_until_the_findings_change(shop):
    before = start(shop).read(TEXT)
    assert sent_back(touch(shop, SEND, TEXT), 2) == [True, True]
    assert sent_back(shop.write({TEXT: before}), 5) == [True, True, True, False, False]
    assert SEND in hook(touch(shop, RANK), "stop")["systemMessage"]
    assert sent_back(touch(shop, SEND), 4) == [True, True, True, False]


def test_drifting_further_is_no_progress(shop):
    start(shop)
    rounds = [sent_back(shop.write({f"docs/{n}.md": f"{n}\n"}), 1)[0] for n in range(4)]
    assert rounds == [True, True, True, False]


def test_with_no_run_the_policy_applies_to_what_the_agent_changed(shop):
    assert (denied(shop, CHARGE), denied(shop, SEND)) == (True, False)
    assert "shop/billing/**" in str(hook(touch(shop, CHARGE), "start"))
    assert hook(touch(shop, SEND), "stop") == {}
    hook(shop.change({"shop/billing/refund.py": "A = 1\n"}), "start", source="compact")
    reason = hook(shop, "stop")["reason"]
    assert "refund.py" in reason
    assert CHARGE not in reason
    assert "scopegate restore" not in reason  # it would go back to the merge base, past the person's work
    assert CHARGE in hook(shop, "stop", session_id="never started")["reason"]


def test_leaving_a_branch_is_not_a_change(shop):
    hook(touch(shop, CHARGE).commit(), "start")
    shop.git("switch", "-qc", "next", "main")
    assert hook(shop, "stop") == {}


def test_restore_knows_what_is_forbidden_to_the_runs_agent(shop):
    start(shop.base({POLICY: f"agents: {{forbidden: ['{RANK}']}}"}))
    assert "scopegate restore" in hook(touch(shop, RANK), "stop")["reason"]
    ok(shop.run("restore"))
    assert hook(shop, "stop") == {}


def test_advise_mode_tells_the_person_only(shop):
    start(shop.base({POLICY: "mode: advise"}))
    assert list(hook(touch(shop, SEND), "stop")) == ["systemMessage"]


def test_cursor_running_claudes_hooks_is_answered_once_in_its_own_words(shop):
    touch(start(shop), SEND)
    assert list(send(shop, "cursor", "stop", {}, installed_for="claude")) == ["followup_message"]
    assert send(shop, "cursor", "stop", {"status": "aborted"}) == {}
    ok(shop.run("hooks", "install", "cursor"))
    assert send(shop, "cursor", "stop", {}, installed_for="claude") == {}


@pytest.mark.parametrize("event", ["start", "edit", "stop"])
def test_a_fault_is_reported_and_never_holds_the_agent(shop, event):
    edit = json.dumps({"tool_name": "Edit", "tool_input": {"file_path": CHARGE}})
    shop.base({POLICY: "forbiden: ["})
    for stdin in ("", "[1]", '{"workspace_roots": 7, "tool_name": "Edit"}', edit):
        answer = json.loads(ok(shop.run("claude", event, stdin=stdin, program="scopegate-hook")))
        assert "scopegate" in answer["systemMessage"]
        assert "deny" not in str(answer)
        assert "decision" not in answer
    done = shop.run("copilot", event, stdin="{", program="scopegate-hook")
    assert json.loads(ok(done)) == {"type": "progress", "message": done.stderr.strip()}
    assert "not a JSON object" in done.stderr


SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "cursor": ".cursor/hooks.json",
    "gemini": ".gemini/settings.json",
    "copilot": ".github/hooks/scopegate.json",
}


@pytest.mark.parametrize(
    ("agent", "events"),
    [
        ("claude", ["SessionStart", "PreToolUse", "Stop"]),
        ("codex", ["SessionStart", "PreToolUse", "Stop"]),
        ("cursor", ["sessionStart", "preToolUse", "stop"]),
        ("gemini", ["SessionStart", "BeforeTool", "AfterAgent"]),
        ("copilot", ["sessionStart", "preToolUse", "agentStop"]),
    ],
)
def test_installed_commands_work_and_survive_a_missing_install(shop, agent, events):
    ok(shop.run("hooks", "install", agent))
    settings = json.loads(shop.read(SETTINGS[agent]))
    assert list(settings["hooks"]) == events
    assert settings.get("version") == (1 if agent in ("cursor", "copilot") else None)
    (entry,) = settings["hooks"][events[1]]
    handler = entry.get("hooks", [entry])[0]
    assert handler.get("timeout", handler.get("timeoutSec")) == (10_000 if agent == "gemini" else 10)
    command = [shutil.which("sh"), "-c", handler.get("command") or handler["bash"]]
    stdin = json.dumps({"tool_name": "Write", "tool_input": {"file_path": CHARGE}})
    for path, is_there in ((os.environ["PATH"], True), ("/nowhere", False)):
        env = {**os.environ, "PATH": path}
        done = subprocess.run(command, cwd=shop.root, input=stdin, capture_output=True, text=True, env=env)
        assert ("deny" in str(json.loads(ok(done)))) == is_there
        assert ("scopegate-hook" in done.stderr) != is_there
    ok(shop.run("hooks", "uninstall", agent))
    assert shop.git("status", "--porcelain") == ""


def test_stop_finds_the_project_after_the_agents_shell_has_left_it(shop, tmp_path):
    touch(start(shop), SEND).git("clone", "-q", ".", "other.log")
    for cwd in (tmp_path, shop.root / "other.log"):
        stdin, env = json.dumps({"cwd": str(cwd)}), {"CLAUDE_PROJECT_DIR": str(shop.root)}
        assert SEND in ok(shop.run("claude", "stop", stdin=stdin, env=env, program="scopegate-hook"))


def test_stop_finds_the_project_after_the_agent_has_removed_its_folder(shop, tmp_path):
    gone = tmp_path / "gone"
    gone.mkdir()
    touch(start(shop), SEND)
    stdin, env = json.dumps({"cwd": str(gone)}), {**os.environ, "CLAUDE_PROJECT_DIR": str(shop.root)}
    command = 'rmdir "$PWD" && scopegate-hook claude stop'
    assert SEND in ok(
        subprocess.run(command, shell=True, cwd=gone, input=stdin, env=env, capture_output=True, text=True)
    )


def test_a_file_in_a_submodule_is_held_to_the_projects_scope(shop):
    for path in ("vendor/lib", "shop/search/lib"):
        shop.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(shop.root), path)
    start(shop)
    paths = ["vendor/lib/a.py", "vendor/lib/a.log", "shop/search/lib/a.py"]
    assert [denied(shop, path) for path in paths] == [True, False, False]
