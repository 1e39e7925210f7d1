"""Whether the hooks really run. Agents skip hooks in silence, so only the journal of their calls is proof."""

import os
import shutil
import sys
import time

from scopegate.git.location import Location
from scopegate.git.repository import Repository
from scopegate.hooks import installs, journal
from scopegate.hooks.journal import Entry
from scopegate.hooks.vendors import EVENTS, VENDORS
from scopegate.run.state import Run

NOT_ON_PATH = "scopegate-hook is not on PATH, so agents will not find it. Install scopegate with `uv tool` or pipx."
_ALWAYS = {"codex": "Codex skips them until you trust them in /hooks."}
_SKIPS_THE_PROJECTS = {
    "claude": "Claude Code skips them if it is started in a subfolder, or in a folder that you have not trusted.",
    "codex": "Codex skips them in a project that you have not trusted.",
    "cursor": "Cursor skips them in a workspace that you have not trusted.",
    "gemini": "Gemini CLI skips them if it is started in a subfolder, or in a folder that you have not trusted.",
    "copilot": "Copilot skips them in a folder that you have not trusted.",
}


def conditions(agent: str, is_users: bool) -> list[str]:
    """Say what it takes for an agent to run the hooks in the project's settings, or in the user's."""
    found = ["An agent loads them when a session starts.", _ALWAYS.get(agent, "")]
    if is_users:
        found.append("They do nothing in a project that has no policy, run or hooks of scopegate's.")
    else:
        found.append(f"{_SKIPS_THE_PROJECTS[agent]} `scopegate hooks install --user {agent}` covers that.")
        if agent == "copilot":
            found.append("The cloud agent also needs scopegate installed by copilot-setup-steps.yml.")
    return list(filter(None, found))


def report(here: Location, only: str | None) -> tuple[list[str], bool]:
    """Describe each agent's hooks, and tell whether some agent has run those that are installed now."""
    entries, lines, is_proven = journal.entries(here.git_dir), [], False
    for agent in [only] if only else VENDORS:
        if not (files := installs.installed_in(agent, here.work_tree)):
            continue
        users = installs.settings_file(agent, None)
        levels = {file == users for file in files}
        calls = [entry for entry in entries if entry.hook.agent == agent and entry.hook.is_users in levels]
        lines.append(f"{agent}: {', '.join(file.removeprefix(here.work_tree + os.sep) for file in files)}")
        lines += [f"  {event:6} {_last_call(calls, event)}" for event in EVENTS]
        if not calls:
            lines += [f"  {condition}" for condition in conditions(agent, users in files)]
        elif users not in files:
            lines.append(f"  {_SKIPS_THE_PROJECTS[agent]}")
        is_proven = is_proven or bool(calls)
    if not lines:
        return [f"No hooks are installed. Add them with `scopegate hooks install {only or 'AGENT'}`."], False
    if not shutil.which("scopegate-hook"):
        return [*lines, NOT_ON_PATH], False
    if not is_proven:
        lines.append("No hook has run in this work tree yet. Start the agent as you usually do, then look again.")
    return lines, is_proven


def warn_if_unhooked(repository: Repository, run: Run) -> None:
    """Warn if hooks are installed, and yet none has run since the run began."""
    if run.agent or run.origin or not any(installs.installed_in(agent, repository.path) for agent in VENDORS):
        return
    if not any(entry.time >= run.started for entry in journal.entries(repository.git_dir)):
        print("No agent has run scopegate's hooks during this run. See `scopegate hooks status`.", file=sys.stderr)


def _last_call(calls: list[Entry], event: str) -> str:
    last = next((entry for entry in reversed(calls) if entry.hook.event == event), None)
    if not last:
        return "has not run"
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(last.time))
    return f"last ran {when}" if last.agent == last.hook.agent else f"last ran {when}, for {last.agent}"
