"""Add scopegate's hooks to an agent's settings, or take them out, leaving all else as it is."""

import json
import re
from typing import Any

from scopegate.errors import GateError
from scopegate.hooks.vendors import EVENTS, VENDORS, Json

_FLAT = ("cursor", "copilot")  # these list commands directly, in a file with a version
_SECONDS = {"start": 60, "edit": 10, "stop": 60}
_MISSING = "scopegate-hook could not run, so nothing was checked. Is scopegate installed and on PATH?"


def installed(text: str, agent: str, file: str, is_users: bool) -> str:
    """A settings file's text with the hooks in it."""
    before = _parse(text, agent, file)
    after = _without_ours(before)
    if agent in _FLAT:
        after = {"version": 1, **after}
    hooks = after.setdefault("hooks", {})
    for event, name in zip(EVENTS, VENDORS[agent].names, strict=True):
        entry, present = _entry(agent, event, is_users), before.get("hooks", {}).get(name, [])
        hooks[name] = present if entry in present else [*hooks.get(name, []), entry]
    return text if after == before else _written_like(text, after)


def uninstalled(text: str, agent: str, file: str) -> str:
    """A settings file's text without the hooks. It is empty if they were all that it held."""
    before = _parse(text, agent, file)
    after = _without_ours(before)
    if after == before:
        return text
    return _written_like(text, after) if after.keys() - {"version"} else ""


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


def _without_ours(settings: Json) -> Json:
    """Copy the settings without scopegate's entries, and without any list or mapping that only they filled."""
    hooks = {}
    for name, entries in settings.get("hooks", {}).items():
        if not (isinstance(entries, list) and entries):
            hooks[name] = entries
        elif others := _others(entries):
            hooks[name] = others
    copy = dict(settings)
    if hooks or settings.get("hooks") == {}:
        copy["hooks"] = hooks
    else:
        copy.pop("hooks", None)
    return copy


def _others(entries: list[Any]) -> list[Any]:
    kept = []
    for entry in entries:
        if isinstance(entry, dict) and isinstance(entry.get("hooks"), list) and entry["hooks"]:
            if inner := _others(entry["hooks"]):
                kept.append({**entry, "hooks": inner})
        elif not (isinstance(entry, dict) and _is_ours(str(entry.get("command") or entry.get("bash")))):
            kept.append(entry)
    return kept


def _is_ours(command: str) -> bool:
    return bool(re.match(r"scopegate-hook \w+ \w+( --user)?($| \|\| echo )", command))


def _parse(text: str, agent: str, file: str) -> Json:
    vendor = VENDORS[agent]
    try:
        settings = json.loads(text) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise GateError(
            f"{file} was left as it is: line {error.lineno} is not plain JSON ({error.msg}). "
            "Remove comments and trailing commas, which could not be kept."
        ) from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(name, []), list) for name in vendor.names):
        raise GateError(f"{file} was left as it is: it should be an object whose `hooks` maps events to lists.")
    return dict(settings)


def _written_like(text: str, settings: Json) -> str:
    indent = re.search(r'\n([ \t]+)"', text)
    written = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    return written.replace("\n", "\r\n") if "\r\n" in text else written
