"""What an agent tells a hook, in whichever vendor's words."""

import json
import os
import re
from contextlib import suppress
from typing import Any, NamedTuple

from scopegate.errors import GateError
from scopegate.git.location import Location, locate, real_path
from scopegate.hooks import tools
from scopegate.hooks.vendors import Json, Vendor, caller
from scopegate.run import records

_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")


class Answer(NamedTuple):
    """What a hook says. `to_agent` is the brief, the reason to deny an edit, or the reason not to stop."""

    to_agent: str = ""
    to_person: str = ""


class Hook(NamedTuple):
    """One entry in an agent's settings: the project's, or with `is_users` the user's own."""

    agent: str
    event: str
    is_users: bool


class Call(NamedTuple):
    """One call of a hook. Some agents also run the hooks in others' settings, so `agent` need not be the hook's."""

    hook: Hook
    agent: str
    vendor: Vendor
    payload: Json

    @classmethod
    def read(cls, hook: Hook, stdin: bytes) -> "Call":
        try:
            payload = json.loads(stdin.decode("utf-8-sig", "surrogateescape"))
        except (ValueError, RecursionError):
            payload = None
        if not isinstance(payload, dict):
            raise GateError("Its input is not a JSON object.")
        return cls(hook, *caller(hook.agent, payload), payload)

    @property
    def cwd(self) -> str:
        if cwd := self.payload.get("cwd"):
            return str(cwd)
        roots = self.payload.get("workspace_roots")
        if roots and isinstance(roots, list):
            return re.sub(r"^/(?=[A-Za-z]:/)", "", str(roots[0]))  # Cursor writes /C:/ on Windows
        return os.getcwd()

    @property
    def project(self) -> Location | None:
        """The work tree in which the agent was started, if it says."""
        folder = next(filter(None, map(os.environ.get, _PROJECT_VARIABLES)), None)
        return locate(os.path.realpath(folder)) if folder else None

    @property
    def location(self) -> Location | None:
        """The work tree in question. The payload's `cwd` follows the agent's shell, even to /tmp or a submodule."""
        here = locate(real_path(self.cwd))
        return here if here and _is_for_work(here) else self.project or here

    @property
    def edited(self) -> list[str]:
        """The real paths that an edit tool is about to change. Any other tool has none."""
        tool = str(self._first("tool_name", "toolName") or "")
        return tools.edited_by(self.agent, tool, self._first("tool_input", "toolArgs"), self.cwd)

    @property
    def hides_messages(self) -> bool:
        """Whether this is `codex exec`, which shows the person nothing that a hook says.

        Only the first line of the transcript tells, and only `codex exec --ephemeral` keeps no transcript.
        """
        if self.agent != "codex":
            return False
        transcript = self.payload.get("transcript_path", "")
        with suppress(OSError, ValueError, LookupError, TypeError), open(str(transcript), "rb") as file:
            return bool(json.loads(file.readline())["payload"]["source"] == "exec")
        return transcript is None

    def folder_in(self, here: Location) -> str:
        """Name the folder in which a work tree keeps what the hooks remember of this session."""
        session = str(self._first("conversation_id", "session_id", "sessionId") or "")
        return records.home(here.git_dir, "sessions", "id-" + re.sub(r"[^A-Za-z0-9-]", "_", session)[-100:])

    def _first(self, *keys: str) -> Any:
        return next((self.payload[key] for key in keys if self.payload.get(key)), None)


def _is_for_work(here: Location) -> bool:
    """Tell whether a work tree has a run or a session of its own, or is a linked worktree."""
    return any(os.path.exists(path) for path in (records.home(here.git_dir), os.path.join(here.git_dir, "commondir")))
