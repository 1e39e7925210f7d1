"""Add scopegate's hooks to an agent's settings, or take them out, leaving all else as it is."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scopegate.errors import GateError
from scopegate.hooks import json_text
from scopegate.hooks.vendors import EVENTS, VENDORS, Json

_FLAT = ("cursor", "copilot")  # these list commands directly, in a file with a version
_SECONDS = {"start": 60, "edit": 10, "stop": 60}
_MISSING = "scopegate-hook could not run, so nothing was checked. Is scopegate installed and on PATH?"


def installed(text: str, agent: str, file: str, is_users: bool) -> str:
    """Return a settings file's text with the hooks in it, in place of any earlier ones of scopegate's."""
    text = text if text.strip() else "{}\n"
    wanted = {name: _entry(agent, event, is_users) for event, name in zip(EVENTS, VENDORS[agent].names, strict=True)}
    hooks = _parse(text, agent, file).get("hooks", {})
    if agent != "gemini" and json_text.has_comments(text):
        raise GateError(f"{file} was left as it is: remove its comments, or {agent} may ignore the whole file.")
    is_complete = all(entry in hooks.get(name, []) for name, entry in wanted.items())
    if is_complete and len(list(_ours(hooks))) == len(wanted):
        return text
    text = _without_ours(text)
    if agent in _FLAT and "version" not in json_text.parse(text):
        text = json_text.appended(text, ("version",), 1)
    if "hooks" not in json_text.parse(text):
        text = json_text.appended(text, ("hooks",), {})
    for name, entry in wanted.items():
        if name not in json_text.parse(text)["hooks"]:
            text = json_text.appended(text, ("hooks", name), [])
        text = json_text.appended(text, ("hooks", name, len(json_text.parse(text)["hooks"][name])), entry)
    return text


def uninstalled(text: str, agent: str, file: str) -> str:
    """Return a settings file's text without the hooks. It is empty if they were all that it held."""
    if not text.strip() or not any(_ours(_parse(text, agent, file).get("hooks", {}))):
        return text
    text = _without_ours(text)
    bare = [{}, {"version": 1}] if agent in _FLAT else [{}]
    return "" if json_text.parse(text) in bare and not json_text.has_comments(text) else text


def _entry(agent: str, event: str, is_users: bool) -> Json:
    vendor, seconds = VENDORS[agent], _SECONDS[event]
    # A teammate may not have scopegate, and Copilot and Gemini CLI take a failed hook for a denial.
    fallback = f"echo '{vendor.reply(event, '', _MISSING) or '{}'}'"
    hook = f"scopegate-hook {agent} {event}{' --user' if is_users else ''}"
    command = f"{hook} || {fallback}"
    matcher = {"matcher": vendor.edit_tools} if event == "edit" else {}
    if agent == "cursor":
        return {**matcher, "command": command, "timeout": seconds}
    if agent == "copilot":
        powershell = f"try {{ {hook} }} catch {{ [Console]::Error.WriteLine($_) }}; exit 0"
        return {**matcher, "type": "command", "bash": command, "powershell": powershell, "timeoutSec": seconds}
    timeout = seconds * 1000 if agent == "gemini" else seconds
    return {**matcher, "hooks": [{"type": "command", "command": command, "timeout": timeout}]}


def _without_ours(text: str) -> str:
    """Take out scopegate's commands, and each group, list or mapping that only they filled."""
    while path := next(_ours(json_text.parse(text).get("hooks", {})), None):
        text = json_text.removed(text, path)
        while (path := path[:-1]) and json_text.is_empty(text, path):
            if path[2:] and path[-1] == "hooks":  # a group's matcher means nothing without its commands
                path = path[:-1]
            text = json_text.removed(text, path)
    return text


def _ours(hooks: Json) -> Iterator[json_text.Path]:
    """Find scopegate's commands. An event lists commands, or groups of them."""
    for name, entries in hooks.items():
        for index, entry in enumerate(entries if isinstance(entries, list) else []):
            if _is_ours(entry):
                yield "hooks", name, index
            elif isinstance(entry, dict) and isinstance(group := entry.get("hooks"), list):
                yield from (("hooks", name, index, "hooks", n) for n, each in enumerate(group) if _is_ours(each))


def _is_ours(entry: Any) -> bool:
    command = entry.get("command") or entry.get("bash") if isinstance(entry, dict) else None
    return bool(re.match(r"scopegate-hook \w+ \w+( --user)?($| \|\| echo )", str(command)))


def _parse(text: str, agent: str, file: str) -> Json:
    vendor = VENDORS[agent]
    try:
        settings = json_text.parse(text)
    except json.JSONDecodeError as error:
        raise GateError(f"{file} was left as it is: line {error.lineno} is not valid JSON ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise GateError(f"{file} was left as it is: it is nested too deep, or has too long a number.") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(name, []), list) for name in vendor.names):
        raise GateError(f"{file} was left as it is: it should be an object whose `hooks` maps events to lists.")
    return dict(settings)
