"""Each agent's hook contract: where hooks are set, what its events are called, and how it is answered."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

EVENTS = ("start", "edit", "stop")
Json = dict[str, Any]
Reply = Callable[[str], Json]


class Vendor(NamedTuple):
    """One agent's contract.

    `names` and `replies` go with EVENTS. No reply grants a permission: that would skip the person's own prompt.
    """

    settings: str
    names: tuple[str, str, str]
    edit_tools: str
    replies: tuple[Reply, Reply, Reply]
    shows_messages: bool
    silence: str

    def reply(self, event: str, to_agent: str, to_person: str) -> str:
        reply = self.replies[EVENTS.index(event)](to_agent) if to_agent else {}
        if to_person and self.shows_messages:
            reply["systemMessage"] = to_person
        return json.dumps(reply) if reply else self.silence


def _context(text: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": text}}


def _denial(text: str) -> Json:
    return {"permissionDecision": "deny", "permissionDecisionReason": text}


def _nested_denial(text: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **_denial(text)}}


def _block(text: str) -> Json:
    return {"decision": "block", "reason": text}


def _deny(text: str) -> Json:
    return {"decision": "deny", "reason": text}


_CLAUDE = Vendor(
    ".claude/settings.json",
    ("SessionStart", "PreToolUse", "Stop"),
    "Edit|MultiEdit|NotebookEdit|Write",
    (_context, _nested_denial, _block),
    shows_messages=True,
    silence="",
)
VENDORS = {
    "claude": _CLAUDE,
    "codex": _CLAUDE._replace(settings=".codex/hooks.json", edit_tools="apply_patch"),
    "cursor": Vendor(
        ".cursor/hooks.json",
        ("sessionStart", "preToolUse", "stop"),
        "Write|Delete",
        (
            lambda text: {"additional_context": text},
            lambda text: {"permission": "deny", "user_message": text, "agent_message": text},
            lambda text: {"followup_message": text},
        ),
        shows_messages=False,
        silence="{}",
    ),
    "gemini": Vendor(
        ".gemini/settings.json",
        ("SessionStart", "BeforeTool", "AfterAgent"),
        "write_file|replace",
        (_context, _deny, _deny),
        shows_messages=True,
        silence="{}",
    ),
    "copilot": Vendor(
        ".github/hooks/scopegate.json",
        ("sessionStart", "preToolUse", "agentStop"),
        "create|edit|apply_patch",
        (lambda text: {"additionalContext": text}, _denial, _block),
        shows_messages=False,
        silence="",
    ),
}
