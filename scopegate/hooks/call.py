"""What an agent tells a hook, in whichever vendor's words."""

import json
import os
import re
from contextlib import suppress
from typing import Any, NamedTuple

from scopegate.errors import GateError
from scopegate.git.location import Location, locate
from scopegate.hooks.vendors import VENDORS, Json
from scopegate.run import records

_EDIT_TOOL = r"(?:multi|notebook)?edit|write(?:file)?|create|delete|(?:str)?replace|applypatch"
_PATH_KEYS = ("file_path", "notebook_path", "filePath", "path", "target_file")
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")
_PATCHED = r"(?m)^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)"


class Answer(NamedTuple):
    """What a hook says. `to_agent` is the brief, the reason to deny an edit, or the reason not to stop."""

    to_agent: str = ""
    to_person: str = ""


class Call(NamedTuple):
    """One call of a hook.

    Cursor and Copilot also run the hooks in Claude Code's settings, so `agent` need not be `installed_for`.
    """

    agent: str
    installed_for: str
    payload: Json

    @classmethod
    def read(cls, installed_for: str, stdin: bytes) -> "Call":
        try:
            payload = json.loads(stdin.decode("utf-8-sig", "surrogateescape"))
        except (ValueError, RecursionError):
            payload = None
        if not isinstance(payload, dict):
            raise GateError("Its input is not a JSON object.")
        agent = installed_for
        if installed_for == "claude" and "cursor_version" in payload:
            agent = "cursor"
        elif installed_for == "claude" and "sessionId" in payload:
            agent = "copilot"
        return cls(agent, installed_for, payload)

    @property
    def is_echo(self) -> bool:
        """Whether the agent's own hook gets this call too."""
        if self.agent != self.installed_for and (here := self.location):
            with suppress(OSError), open(os.path.join(here.work_tree, VENDORS[self.agent].settings), "rb") as file:
                return b"scopegate-hook" in file.read()
        return False

    @property
    def cwd(self) -> str:
        roots = self.payload.get("workspace_roots")
        root = str(roots[0]) if roots and isinstance(roots, list) else os.getcwd()
        return str(self.payload.get("cwd") or re.sub(r"^/(?=[A-Za-z]:/)", "", root))

    @property
    def location(self) -> Location | None:
        """The work tree in question. The payload's `cwd` follows the agent's shell, even to /tmp or a submodule."""
        here = locate(os.path.realpath(self.cwd))
        project = next(filter(None, map(os.environ.get, _PROJECT_VARIABLES)), None)
        home = locate(os.path.realpath(project)) if project else None
        return home if home and not (here and _is_for_work(here)) else here

    @property
    def session(self) -> str:
        return str(self._first("conversation_id", "session_id", "sessionId") or "")

    @property
    def edited(self) -> list[str]:
        """The real paths that an edit tool is about to change. Any other tool has none."""
        tool = str(self._first("tool_name", "toolName") or "").lower().replace("_", "")
        if not re.fullmatch(_EDIT_TOOL, tool):
            return []
        given = self._first("tool_input", "toolArgs")
        if isinstance(given, str):
            with suppress(ValueError):  # a patch may come as it is
                given = json.loads(given)
        fields = given if isinstance(given, dict) else {"input": given}
        texts = {key: value for key, value in fields.items() if isinstance(value, str)}
        paths = [texts[key] for key in _PATH_KEYS if texts.get(key)][:1]
        paths = paths or [path.strip() for text in texts.values() for path in re.findall(_PATCHED, text)]
        if not paths or any("\0" in path for path in paths):
            raise GateError("The tool's input names no file.")
        return [os.path.realpath(os.path.join(self.cwd, os.path.expanduser(path))) for path in paths]

    def _first(self, *keys: str) -> Any:
        return next((self.payload[key] for key in keys if self.payload.get(key)), None)


def _is_for_work(here: Location) -> bool:
    """Tell whether a work tree has a run or a session of its own, or is a linked worktree."""
    return any(os.path.exists(path) for path in (records.home(here.git_dir), os.path.join(here.git_dir, "commondir")))
