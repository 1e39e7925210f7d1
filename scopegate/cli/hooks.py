"""Add scopegate's hooks to an agent's settings, remove them, or see whether they run. Other settings are kept."""

import argparse
import os
import shutil
from contextlib import suppress

from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git.location import Location
from scopegate.git.repository import Repository
from scopegate.hooks import commit, installs, settings, status
from scopegate.hooks.vendors import VENDORS
from scopegate.report.summary import printable


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    for name, summary in (("install", "add the hooks"), ("uninstall", "remove them")):
        action = actions.add_parser(name, help=summary)
        action.add_argument("agents", nargs="+", type=str.lower, choices=VENDORS)
        action.add_argument("--user", action="store_true", help="in your own settings, which apply to all projects")
        options.add_repo(action)
    action = actions.add_parser("status", help="show where the hooks are installed, and when each last ran here")
    action.add_argument("agent", nargs="?", type=str.lower, choices=VENDORS, help="exit 1 unless this one's have run")
    options.add_repo(action)
    options.add_repo(actions.add_parser("pre-commit", help="judge what is staged; the hook for pre-commit runs this"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "pre-commit":
        return _pre_commit(arguments.repo)
    if arguments.action == "status":
        lines, is_proven = status.report(_work_tree(arguments.repo), arguments.agent)
        print("\n".join(map(printable, lines)))
        return int(not is_proven)
    return _change_settings(arguments)


def _work_tree(folder: str) -> Location:
    with Repository(folder) as repository:
        if not repository.work_tree:
            raise GateError("This repository has no work tree for an agent to work in.")
        return Location(repository.work_tree, repository.git_dir)


def _pre_commit(folder: str) -> int:
    with Repository(folder) as repository:
        verdict = commit.judge_commit(repository)
    if verdict.failure or verdict.blocking:
        options.show(verdict, "text")
    if verdict.exit_code and not commit.must_stop(verdict):
        print("\nThis goes ahead, and will wait for an approval in the pull request.")
        return 0
    return verdict.exit_code


def _change_settings(arguments: argparse.Namespace) -> int:
    root = None if arguments.user else _work_tree(arguments.repo).work_tree
    installing = arguments.action == "install"
    for agent in arguments.agents:
        path = installs.settings_file(agent, root)
        name = VENDORS[agent].settings if root else path
        if root and installs.is_users_file(agent, path):
            raise GateError(f"{name} is your own settings file, which applies to all projects. Add `--user`.")
        before = options.read_text(path) if os.path.exists(path) else ""  # most agents cannot read a byte order mark
        if installing:
            after = settings.installed(before, agent, name, arguments.user)
        else:
            after = settings.uninstalled(before, agent, name)
        if after == before:
            print(f"{name} has the hooks already." if installing else f"{name} has none of scopegate's hooks.")
            continue
        try:
            _replace(path, after)
        except OSError as error:
            raise GateError(f"Cannot write {name}: {error.strerror}.") from None
        print(f"Added the hooks to {name}." if installing else f"Removed the hooks from {name}.")
        if installing:
            print("\n".join(f"  {condition}" for condition in status.conditions(agent, arguments.user)))
    if installing:
        print("After the agent's next session, `scopegate hooks status` shows whether they ran.")
        if not shutil.which("scopegate-hook"):
            print(status.NOT_ON_PATH)
    return 0


def _replace(path: str, text: str) -> None:
    if not text and not os.path.islink(path):
        os.unlink(path)
        with suppress(OSError):
            os.rmdir(os.path.dirname(path))
        return
    path = os.path.realpath(path)  # settings are often linked in from elsewhere
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}"
    try:
        with open(draft, "wb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)  # before any secret is written
            file.write((text or "{}\n").encode())
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
