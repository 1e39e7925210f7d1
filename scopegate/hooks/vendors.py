"""Each agent's hook contract: where hooks are set, what its events are called, and how it is answered."""

import json
import os
from collections.abc import Callable
from typing import Any, NamedTuple

EVENTS = ("start", "edit", "stop")
Json = dict[str, Any]
Reply = Callable[[str], Json]
_FEEDBACK_SINCE = (2, 1, 163)  # an older Claude Code would drop the stop hook's feedback, and stop


class Vendor(NamedTuple):
    """One agent's contract.

    `names` and `replies` go with EVENTS. No reply grants a permission: that would skip the person's own prompt.
    `user_settings` lies in the home folder, unless the variable in `moved_settings` names a folder for that file.
    """

    settings: str
    user_settings: str
    moved_settings: tuple[str, str]
    names: tuple[str, str, str]
    edit_tools: str
    replies: tuple[Reply, Reply, Reply]
    tells_by: str
    silence: str

    def reply(self, event: str, to_agent: str, to_person: str) -> str:
        reply = self.replies[EVENTS.index(event)](to_agent) if to_agent else {}
        if to_person and self.tells_by == "message":
            reply["systemMessage"] = to_person
        lines = [json.dumps(reply) if reply else self.silence]
        if to_person and self.tells_by == "progress":
            lines.insert(0, json.dumps({"type": "progress", "message": to_person}))
        return "\n".join(filter(None, lines))


def _context(text: str, event: str = "SessionStart") -> Json:
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def _denial(text: str) -> Json:
    return {"permissionDecision": "deny", "permissionDecisionReason": text}


def _nested_denial(text: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **_denial(text)}}


def _block(text: str) -> Json:
    return {"decision": "block", "reason": text}


def _nested_block(text: str) -> Json:
    return {**_block(text), "hookSpecificOutput": {"hookEventName": "Stop", **_block(text)}}


def _deny(text: str) -> Json:
    return {"decision": "deny", "reason": text}


_CLAUDE = Vendor(
    ".claude/settings.json",
    ".claude/settings.json",
    ("CLAUDE_CONFIG_DIR", "settings.json"),
    ("SessionStart", "PreToolUse", "Stop"),
    "Edit|MultiEdit|NotebookEdit|Write",
    (_context, _nested_denial, _block),
    tells_by="message",
    silence="",
)
VENDORS = {
    "claude": _CLAUDE,
    "codex": _CLAUDE._replace(
        settings=".codex/hooks.json",
        user_settings=".codex/hooks.json",
        moved_settings=("CODEX_HOME", "hooks.json"),
        edit_tools="apply_patch",
    ),
    "cursor": Vendor(
        ".cursor/hooks.json",
        ".cursor/hooks.json",
        ("", ""),
        ("sessionStart", "preToolUse", "stop"),
        "Write|Delete",
        (
            lambda text: {"additional_context": text},
            lambda text: {"permission": "deny", "user_message": text, "agent_message": text},
            lambda text: {"followup_message": text},
        ),
        tells_by="standard error",
        silence="{}",
    ),
    "gemini": Vendor(
        ".gemini/settings.json",
        ".gemini/settings.json",
        ("GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("SessionStart", "BeforeTool", "AfterAgent"),
        "write_file|replace",
        (_context, _deny, _deny),
        tells_by="message",
        silence="{}",
    ),
    "copilot": Vendor(
        ".github/hooks/scopegate.json",
        ".copilot/hooks/scopegate.json",
        ("COPILOT_HOME", "hooks/scopegate.json"),
        ("sessionStart", "preToolUse", "agentStop"),
        "create|edit|apply_patch",
        (lambda text: {"additionalContext": text}, _denial, _block),
        tells_by="progress",
        silence="",
    ),
}
# Claude Code gives the model a block's reason twice, once as an error beside the hook's command. Feedback comes once.
_CLAUDE_WITH_FEEDBACK = _CLAUDE._replace(replies=(_context, _nested_denial, lambda text: _context(text, "Stop")))
_VS_CODE = _CLAUDE._replace(replies=(_context, _nested_denial, _nested_block))


def caller(installed_for: str, payload: Json) -> tuple[str, Vendor]:
    """Name the agent that is calling, and the contract to answer by.

    Cursor, Copilot CLI and VS Code also run the hooks in Claude Code's settings, and VS Code runs Copilot's.
    """
    is_dated = isinstance(payload.get("timestamp"), str)  # Claude Code sends no time, and Copilot's own is a number
    if installed_for in ("claude", "copilot") and is_dated and "COPILOT_PROJECT_DIR" not in os.environ:
        return "copilot", _VS_CODE
    if installed_for != "claude":
        return installed_for, VENDORS[installed_for]
    if "cursor_version" in payload:
        return "cursor", VENDORS["cursor"]
    if is_dated or "sessionId" in payload:
        return "copilot", VENDORS["copilot"]
    return "claude", _CLAUDE_WITH_FEEDBACK if _claude_version() >= _FEEDBACK_SINCE else _CLAUDE


def _claude_version() -> tuple[int, ...]:
    """Read the version that Claude Code gives its hooks, as in `claude-code_2-1-358_harness`."""
    words = os.environ.get("AI_AGENT", "").split("_")
    if len(words) != 3 or (words[0], words[2]) != ("claude-code", "harness"):
        return ()
    return tuple(int(part) for part in words[1].split("-") if part.isdecimal())
