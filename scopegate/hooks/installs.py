"""Where the hooks are installed, and whether a call is one for them to answer."""

import os
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.git.location import Location, locate
from scopegate.hooks import journal
from scopegate.hooks.call import Call
from scopegate.hooks.vendors import VENDORS
from scopegate.run import records

_POLICIES = ("scopegate.yml", "scopegate.yaml")


def settings_file(agent: str, work_tree: str | None) -> str:
    """Name the file that holds an agent's hooks for a project or, with None, for all of the user's projects."""
    vendor = VENDORS[agent]
    if work_tree:
        return os.path.join(work_tree, vendor.settings)
    variable, name = vendor.moved_settings
    if folder := os.environ.get(variable):
        return os.path.join(folder, name)
    return os.path.join(os.path.expanduser("~"), vendor.user_settings)


def installed_in(agent: str, work_tree: str) -> list[str]:
    """List the settings files, the project's and the user's, that hold the hooks."""
    return [file for file in (settings_file(agent, work_tree), settings_file(agent, None)) if _has_hooks(file)]


def is_to_answer(call: Call) -> bool:
    """Tell whether this hook answers. An agent may run several of ours for one event, and must hear one answer."""
    here, hook = call.location, call.hook
    if hook.is_users and not any(_is_in_use(call, work_tree) for work_tree in _work_trees_at_stake(call)):
        return False
    if not here:
        return True
    # The agent words this call differently for its own hook, so the journal could not match the two.
    is_borrowed = call.agent != hook.agent and call.vendor is VENDORS[call.agent]
    if is_borrowed and installed_in(call.agent, here.work_tree):
        return False
    return journal.enter(here.git_dir, call)


def _is_in_use(call: Call, here: Location) -> bool:
    """Tell, without git, whether a work tree has a run, a policy or some agent's hooks, or did as the session began."""
    kept = (call.folder_in(here), records.home(here.git_dir, "run"), records.home(here.git_dir, "inherited.json"))
    if any(map(os.path.exists, kept)):
        return True
    with suppress(OSError):
        if any(name.lower() in _POLICIES for name in os.listdir(os.path.join(here.work_tree, ".github"))):
            return True
    return any(_has_hooks(settings_file(agent, here.work_tree)) for agent in VENDORS)


def _work_trees_at_stake(call: Call) -> list[Location]:
    """List where the agent works, and what it edits. From a worktree, the project's run may apply."""
    found = [call.location, call.project]
    with suppress(GateError):  # the edit hook reports it, if this project wants to know
        found += [locate(os.path.dirname(path)) for path in call.edited]
    return [location for location in found if location]


def _has_hooks(settings: str) -> bool:
    with suppress(OSError), open(settings, "rb") as file:
        return b"scopegate-hook" in file.read()
    return False
