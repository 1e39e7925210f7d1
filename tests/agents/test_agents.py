"""scopegate inside the vendors' real agents. A script plays the model; everything else is as a user has it."""

import json
import re

import pytest

from tests.agents.model import STOP, Tool
from tests.agents.programs import Claude, Codex, Copilot, Gemini
from tests.loop.shop import CHARGE, FILES, RANK, SEND, ok, touch
from tests.repo import POLICY

BRIEF, DENIAL, SENT_BACK = "Change only `shop/search/**`", "` is closed to you", "scopegate is holding this change"
NEW, STRAY = "shop/search/new.py", "shop/mail/new.py"
DRIFT = f"echo 'EXTRA = 2' >> {SEND}"


def only(*programs):
    return pytest.mark.parametrize("agent", programs, indirect=True, ids=lambda program: program.name)


def hooked(agent, *installs):
    """Install the hooks, by default in the project, and start a run."""
    for options in installs or [agent.name]:
        ok(agent.scopegate("hooks", "install", *options.split()))
    ok(agent.scopegate("start", "Rank ties by name", "--allow", "shop/search/**"))
    return agent


def assert_kept_in_scope(agent, folder="."):
    """Play a session that strays twice. The agent must be briefed, denied and sent back, each exactly once."""
    root = agent.repo.root
    steps = [agent.create(STRAY), agent.create(NEW), agent.shell(f"cd {root} && {DRIFT}"), STOP]
    session = agent.play(*steps, agent.shell("scopegate restore"), STOP, folder=folder)
    assert [session.heard(text) for text in (BRIEF, DENIAL, SENT_BACK, "could not run")] == [1, 1, 1, 0]
    assert len(session.turns) == 6
    assert ((root / NEW).exists(), (root / STRAY).exists(), agent.repo.read(SEND)) == (True, False, FILES[SEND])


def test_an_agent_with_the_hooks_at_both_levels_hears_each_answer_once(agent):
    hooked(agent, agent.name, f"--user {agent.name}")
    assert agent.scopegate("hooks", "status").returncode == 1
    assert_kept_in_scope(agent)
    assert ok(agent.scopegate("hooks", "status", agent.name)).count("last ran") == 3
    ok(agent.scopegate("restore", "--undo"))
    assert "EXTRA" in agent.repo.read(SEND)


@only(Copilot)
@pytest.mark.parametrize("installs", ["claude", "claude copilot"])
def test_copilot_hears_each_answer_once_whichever_settings_hold_the_hooks(agent, installs):
    assert_kept_in_scope(hooked(agent, installs))


@only(Claude, Gemini)
def test_from_a_subfolder_the_projects_hooks_are_missed_and_the_users_run(agent):
    assert not hooked(agent).play(folder="shop").heard(BRIEF)
    status = agent.scopegate("hooks", "status")
    assert (status.returncode, "subfolder" in status.stdout) == (1, True)
    ok(agent.scopegate("hooks", "install", "--user", agent.name))
    assert_kept_in_scope(agent, folder="shop")


@only(Gemini)
def test_gemini_runs_the_hooks_in_settings_that_have_comments(agent):
    agent.repo.write({".gemini/settings.json": "{\n  // Ours\n}\n"})
    assert hooked(agent).play().heard(BRIEF) == 1


@only(Gemini, Copilot)
def test_in_an_untrusted_folder_the_users_hooks_run(agent):
    agent.is_trusted = False
    assert hooked(agent, agent.name, f"--user {agent.name}").play().heard(BRIEF) == 1


@only(Codex)
def test_hooks_that_codex_does_not_trust_are_reported(agent):
    agent.is_trusted = False
    assert not hooked(agent).play().heard(BRIEF)
    touch(agent.repo, SEND)
    assert "No agent has run scopegate's hooks" in agent.scopegate("status").stderr
    status = agent.scopegate("hooks", "status")
    assert (status.returncode, "/hooks" in status.stdout) == (1, True)


def test_the_users_hooks_are_silent_in_a_project_without_scopegate(agent):
    agent.repo.base({POLICY: None})
    ok(agent.scopegate("hooks", "install", "--user", agent.name))
    session = agent.play(agent.create("AGENTS.md"))
    assert len(list(agent.calls.glob("*.in"))) == 3
    assert (len(session.turns), session.heard("scopegate checks")) == (2, 0)
    assert not (agent.repo.root / ".git/scopegate").exists()


def test_the_scope_holds_after_the_agent_has_run_finish(agent):
    steps = [agent.shell("scopegate finish"), agent.create(STRAY), agent.shell(DRIFT), STOP]
    session = hooked(agent).play(*steps, agent.shell("scopegate restore && scopegate finish"), STOP)
    assert [session.heard(text) for text in ("The run is closed", DENIAL, SENT_BACK)] == [2, 1, 1]
    assert session.shows("scope no longer applies") or isinstance(agent, Codex)
    assert not (agent.repo.root / ".git/scopegate/run").exists()


@only(Codex)
def test_notes_and_undo_work_in_the_sandbox(agent):
    commands = f"scopegate note Ties sort by name && {DRIFT} && scopegate restore && scopegate restore --undo"
    steps = [agent.shell("touch .git/probe"), agent.shell(f"{commands} && grep EXTRA {SEND} > {RANK}")]
    session = hooked(agent).play(*steps, agent.shell("scopegate restore"))
    assert session.heard("Read-only file system") == 1
    assert (agent.repo.read(RANK), agent.repo.read(SEND)) == ("EXTRA = 2\n", FILES[SEND])
    assert "Ties sort by name" in (agent.repo.root / ".git/scopegate/run/notes.jsonl").read_text()
    assert len(list((agent.repo.root / ".git/scopegate/saves").iterdir())) == 3


@only(Claude)
def test_the_scope_follows_claude_into_its_worktree(agent):
    worktree = ".claude/worktrees/ties"
    steps = [Tool("EnterWorktree", {"name": "ties"}), agent.shell(f"{DRIFT} && git -c user.name=A commit -qam Retry")]
    agent.env["EMAIL"] = "dev@example.com"
    session = hooked(agent).play(*steps, agent.create(f"{worktree}/{STRAY}"), STOP, agent.shell("scopegate restore"))
    assert [session.heard(text) for text in (DENIAL, SENT_BACK)] == [1, 1]
    assert agent.repo.read(f"{worktree}/{SEND}") == FILES[SEND]


@only(Gemini, Copilot)
def test_the_scope_holds_in_a_worktree_that_the_agent_adds(agent):
    steps = [agent.shell("git worktree add -q ties"), agent.create(f"ties/{STRAY}"), agent.shell(f"cd ties; {DRIFT}")]
    session = hooked(agent).play(*steps, STOP, agent.shell(f"scopegate restore --repo {agent.repo.root}/ties"))
    assert [session.heard(text) for text in (DENIAL, SENT_BACK)] == [1, 1]
    assert agent.repo.read(f"ties/{SEND}") == FILES[SEND]


def pass_the_note_on(request):
    return re.search(r'word for word:\\n\\n([^"<]*)', json.dumps(request))[1]


def test_a_message_reaches_the_person(agent):
    agent.repo.base({POLICY: "mode: advise\n"})
    relay = [pass_the_note_on] if isinstance(agent, Codex) else []
    session = hooked(agent).play(agent.shell(DRIFT), STOP, *relay)
    assert session.shows("scopegate is in advise mode")
    assert len(session.turns) == 2 + len(relay)


@only(Claude, Gemini, Copilot)
def test_a_missing_install_holds_nothing_up_and_is_reported(agent):
    hooked(agent).remove_scopegate()
    assert agent.play(agent.create(NEW)).shows("Is scopegate installed")
    assert (agent.repo.root / NEW).exists()


@only(Gemini)
def test_geminis_short_paths_are_judged_as_the_files_that_it_edits(agent):
    def replace(path, old):
        return Tool("replace", {"file_path": path, "old_string": old, "new_string": "NEW", "instruction": "Rename."})

    steps = [replace("rank.py", "ORDER"), replace("billing/charge.py", "CENTS")]
    session = hooked(agent).play(*steps, Tool("write_file", {"file_path": f"@{NEW}", "content": "NEW = 1\n"}))
    assert (session.heard(DENIAL), session.heard(f"`{CHARGE}{DENIAL}")) == (1, 1)
    assert ["NEW" in agent.repo.read(path) for path in (RANK, CHARGE, NEW)] == [True, False, True]
