"""Add scopegate's hooks to an agent's settings in this project, or remove them. Other settings are kept."""

import argparse
import os
import shutil
from contextlib import suppress

from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.hooks import commit, settings
from scopegate.hooks.vendors import VENDORS

_NEXT = {
    "claude": "Start a new session to load them.",
    "codex": "Codex skips them until you trust them in /hooks.",
    "cursor": "They run once the workspace is trusted.",
    "gemini": "Gemini CLI warns once that the project's hooks have changed.",
    "copilot": "The cloud agent also needs scopegate installed by copilot-setup-steps.yml.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    for name, summary in (("install", "add the hooks"), ("uninstall", "remove them")):
        action = actions.add_parser(name, help=summary)
        action.add_argument("agents", nargs="+", type=str.lower, choices=VENDORS)
        options.add_repo(action)
    options.add_repo(actions.add_parser("pre-commit", help="judge what is staged; the hook for pre-commit runs this"))


def run(arguments: argparse.Namespace) -> int:
    return _pre_commit(arguments.repo) if arguments.action == "pre-commit" else _change_settings(arguments)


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
    with Repository(arguments.repo) as repository:
        if not (root := repository.work_tree):
            raise GateError("This repository has no work tree to hold an agent's settings.")
    installing = arguments.action == "install"
    for agent in arguments.agents:
        name = VENDORS[agent].settings
        path = os.path.join(root, name)
        before = options.read_text(path) if os.path.exists(path) else ""
        after = settings.installed(before, agent) if installing else settings.uninstalled(before, agent)
        if after == before:
            print(f"{name} has the hooks already." if installing else f"{name} has none of scopegate's hooks.")
            continue
        try:
            _replace(path, after)
        except OSError as error:
            raise GateError(f"Cannot write {name}: {error.strerror}.") from None
        print(f"Added the hooks to {name}. {_NEXT[agent]}" if installing else f"Removed the hooks from {name}.")
    if installing and not shutil.which("scopegate-hook"):
        print("scopegate-hook is not on PATH, so agents will not find it. Install scopegate with `uv tool` or pipx.")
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
    with open(draft, "wb") as file:
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        file.write((text or "{}\n").encode(errors="backslashreplace"))
    os.replace(draft, path)
