"""Where the hooks are installed, and whether a call is one for them to answer."""

import os
import re
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.git.location import Location, locate, work_trees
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


def is_users_file(agent: str, file: str) -> bool:
    """Tell whether a project's file is the user's own, as it is in a repository of dotfiles."""
    return os.path.realpath(file) == os.path.realpath(settings_file(agent, None))


def installed_in(agent: str, work_tree: str) -> list[str]:
    """List the settings files, the project's and the user's, that hold the hooks."""
    users = settings_file(agent, None)
    found = [settings_file(agent, work_tree)] if _has_projects_hooks(agent, work_tree) else []
    return [*found, users] if _has_hooks(users) else found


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
    """Tell, without git, whether a work tree has a policy or some agent's hooks, or did as the session began.

    A run counts too, in any work tree of the repository: the person must hear where its scope does not apply.
    """
    runs = [records.home(each.git_dir, "run") for each in (here, *work_trees(here))]
    if any(map(os.path.exists, (call.folder_in(here), *runs))):
        return True
    with suppress(OSError):
        if any(name.lower() in _POLICIES for name in os.listdir(os.path.join(here.work_tree, ".github"))):
            return True
    return any(_has_projects_hooks(agent, here.work_tree) for agent in VENDORS)


def _work_trees_at_stake(call: Call) -> list[Location]:
    """List where the agent works, and what it edits. From a worktree, the project's run may apply."""
    found = [call.location, call.project]
    with suppress(GateError):  # the edit hook reports it, if this project wants to know
        found += [locate(os.path.dirname(path)) for path in call.edited]
    return [location for location in found if location]


def _has_projects_hooks(agent: str, work_tree: str) -> bool:
    file = settings_file(agent, work_tree)
    return _has_hooks(file) and not is_users_file(agent, file)


def _has_hooks(settings: str) -> bool:
    with suppress(OSError), open(settings, "rb") as file:
        return bool(re.search(rb"scopegate-hook \w+ (start|edit|stop)\b", file.read()))
    return False
