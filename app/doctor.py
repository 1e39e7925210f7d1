"""`scopegate-app doctor`: does GitHub know this App, reach it, and really require its check?"""

import os
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.github.assessment import CHECK_NAME, check_name
from scopegate.github.client import Client, GitHubError, Json, connect
from scopegate.github.protection import required_checks
from scopegate.model.wording import counted, listed

from .jobs.sweep import failed_deliveries
from .manifest import EVENTS, PERMISSIONS
from .sandbox import landlock
from .sandbox.client import Sandbox, SandboxDied, SandboxFault, secret_paths
from .sandbox.inspection import inspect
from .settings import CREDENTIALS, Settings
from .store import Store
from .store.database import existing
from .tokens import AppTokens

_LEVELS = (None, "read", "write", "admin")


class Diagnosis(NamedTuple):
    is_well: bool
    text: str
    is_note: bool = False  # nothing is broken, but the operator should know


def examine(settings: Settings, only: Sequence[str]) -> int:
    """Print a line for each thing examined. Returns 1 if any needs mending."""
    problems = 0
    with connect() as http:
        for diagnosis in _diagnoses(settings, AppTokens(settings, http), {name.lower() for name in only}):
            mark = "note" if diagnosis.is_note else "ok" if diagnosis.is_well else "FIX"
            print(f"{mark:4} {diagnosis.text}", flush=True)
            if not diagnosis.is_well:
                problems += 1
    print(f"\n{counted(problems, 'thing')} to fix." if problems else "\nAll is well.")
    return 1 if problems else 0


def _diagnoses(settings: Settings, tokens: AppTokens, only: set[str]) -> Iterator[Diagnosis]:
    try:
        app = tokens.app.get("/app")
    except GitHubError as error:
        yield Diagnosis(False, f"{error} Check the App id, the private key and this machine's clock.")
        return
    yield Diagnosis(True, f"The key belongs to the App {app['name']} ({app['id']}).")
    yield _permissions("The App", app["permissions"], "Add them on the App's page.")
    if missing := [event for event in EVENTS if event not in app["events"]]:
        yield Diagnosis(False, f"Subscribe the App to: {', '.join(missing)}.")
    else:
        yield Diagnosis(True, "It gets every event it needs.")
    yield from _webhook(settings, tokens.app)
    branches: dict[int, tuple[str, ...]] = {}
    try:
        with existing(settings.database_url) as engine:
            branches = {home.id: home.branches for home in Store(engine).repositories()}
        yield Diagnosis(True, "The database answers.")
    except GateError as error:
        yield Diagnosis(False, f"{error} If this release's server has never run, start it.")
    yield from _sandbox(settings)
    unseen = set(only)
    installations = [item for item in tokens.app.each("/app/installations") if item["target_type"] != "Enterprise"]
    if not installations:
        yield Diagnosis(False, f"The App is installed nowhere. Install it: {app['html_url']}/installations/new")
    for installation in installations:
        yield _installation(installation)
        if installation["suspended_at"]:
            continue
        github = tokens.client(installation["id"])
        for home in github.each("/installation/repositories", "repositories"):
            if not home["archived"] and (not only or home["full_name"].lower() in only):
                unseen.discard(home["full_name"].lower())
                yield from _requirements(github, home, app["id"], branches.get(home["id"], ()))
    yield from (Diagnosis(False, f"The App is not installed on {name}.") for name in sorted(unseen))


def _sandbox(settings: Settings) -> Iterator[Diagnosis]:
    """Have a real sandbox try to open the App's secrets."""
    hidden = secret_paths(settings)
    files = [*hidden, settings.data_dir / CREDENTIALS, Path(f"/proc/{os.getpid()}/environ")]
    try:
        with Sandbox(hidden) as sandbox:
            version, opened = sandbox.run(partial(inspect, files))
    except (GateError, SandboxDied, SandboxFault) as error:
        yield Diagnosis(False, f"The process that parses does not work, so no change can be judged. {error}")
        return
    if not version:
        yield Diagnosis(True, f"Landlock is not in force. {landlock.ABSENT}", is_note=True)
    elif opened:
        yield Diagnosis(False, f"The process that parses can open {opened[0]}. Move that into the data folder.")
    else:
        text = f"Landlock (version {version}) is in force: the process that parses cannot open the App's secrets."
        yield Diagnosis(True, text)
        if gaps := landlock.gaps(version):
            yield Diagnosis(True, f"This kernel's Landlock cannot deny it {listed(gaps, 4)}.", is_note=True)


def _permissions(holder: str, granted: Json, cure: str, unneeded: Sequence[str] = ()) -> Diagnosis:
    wanted = {name: level for name, level in PERMISSIONS.items() if name not in unneeded}
    short = [
        f"{name}: {level}" for name, level in wanted.items() if _LEVELS.index(granted.get(name)) < _LEVELS.index(level)
    ]
    if short:
        return Diagnosis(False, f"{holder} lacks the permissions {', '.join(short)}. {cure}")
    if granted.get("contents") != "read":
        return Diagnosis(False, f"{holder} can write to contents, which the gate never needs. Lower that to read.")
    return Diagnosis(True, f"{holder} has the permissions it needs.")


def _installation(installation: Json) -> Diagnosis:
    holder = f"The installation on {installation['account']['login']}"
    if installation["suspended_at"]:
        return Diagnosis(False, f"{holder} is suspended.")
    unneeded = ["members"] if installation["target_type"] == "User" else []
    return _permissions(holder, installation["permissions"], "An owner must accept them.", unneeded)


def _webhook(settings: Settings, app: Client) -> Iterator[Diagnosis]:
    hook = app.find("/app/hook/config") or {}
    url, expected = hook.get("url") or "", f"{settings.public_url}/webhook"
    if not url.endswith(expected) or hook.get("content_type") != "json":
        yield Diagnosis(False, f"The webhook goes to {url or 'nowhere'}. It should send JSON to {expected}.")
    elif not app.get("/app/hook/deliveries", per_page=1):
        yield Diagnosis(True, f"The webhook goes to {url}. Nothing has been delivered yet.")
    elif failed := failed_deliveries(app, time.time() - 86_400):
        cause = (
            "Check the webhook secret." if failed[-1]["status_code"] == 401 else f"The last: {failed[-1]['status']}."
        )
        yield Diagnosis(False, f"{counted(len(failed), 'event')} of the last day never reached {url}. {cause}")
    else:
        yield Diagnosis(True, f"Every event of the last day reached {url}.")


def _requirements(github: Client, home: Json, app_id: int, branches: tuple[str, ...]) -> Iterator[Diagnosis]:
    """Examine the required checks of the default branch, and of those that the policy names outright."""
    default = home["default_branch"]
    for branch in dict.fromkeys([default, *(name for name in branches if not set(name) & set("*?["))]):
        name, where = check_name(branch, default, branches), f"{home['full_name']}, {branch}:"
        required = required_checks(github, home["full_name"], branch)
        strays = [other for other, _ in required if other != name and other.lower().startswith(CHECK_NAME)]
        sources = {source for other, source in required if other == name}
        if strays:
            yield Diagnosis(False, f"{where} `{strays[0]}` is required, but the App posts `{name}` there.")
        elif not sources:
            yield Diagnosis(
                False, f"{where} `{name}` is not a required check, so it stops nothing. Add it to a ruleset."
            )
        elif app_id not in sources:
            yield Diagnosis(False, f"{where} `{name}` is not tied to this App. Choose the App as the check's source.")
        else:
            yield Diagnosis(True, f"{where} `{name}` is required, from this App.")
