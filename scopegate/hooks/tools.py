"""Find the files that an agent's edit tool is about to change."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from scopegate.errors import GateError
from scopegate.git.location import locate, real_path

_EDIT_TOOLS = {
    *("applypatch", "create", "delete", "edit", "multiedit", "notebookedit", "replace", "strreplace"),
    *("write", "writefile"),
    # VS Code
    *("createfile", "editfiles", "editnotebookfile", "inserteditintofile"),
    *("multireplacestringinfile", "replacestringinfile"),
}
_PATH_KEYS = ("file_path", "notebook_path", "filePath", "path", "target_file")
_LIST_KEYS = ("files", "replacements")
_PATCHED = r"(?m)^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)"


def edited_by(agent: str, tool: str, given: Any, cwd: str) -> list[str]:
    """List the real paths that a tool's input names. A tool that does not edit has none."""
    if tool.lower().replace("_", "") not in _EDIT_TOOLS:
        return []
    if isinstance(given, str):
        with suppress(ValueError, RecursionError):  # a patch may come as it is
            given = json.loads(given)
    fields = given if isinstance(given, dict) else {"input": given}
    paths = _named_in(fields)
    if not paths or any("\0" in path for path in paths):
        raise GateError("The tool's input names no file.")
    if agent == "gemini" and not os.path.lexists(os.path.join(cwd, paths[0])):
        paths = _as_gemini_reads(paths[0], cwd, searches=tool == "replace" and bool(fields.get("old_string")))
    return [real_path(os.path.join(cwd, os.path.expanduser(path))) for path in paths]


def _named_in(fields: dict[str, Any]) -> list[str]:
    texts = {key: value for key, value in fields.items() if isinstance(value, str)}
    if paths := [texts[key] for key in _PATH_KEYS if texts.get(key)]:
        return paths[:1]
    if items := [item for key in _LIST_KEYS if isinstance(fields.get(key), list) for item in fields[key]]:
        return [path for item in items for path in _named_in(item if isinstance(item, dict) else {"path": item})]
    return [path.strip() for text in texts.values() for path in re.findall(_PATCHED, text)]


def _as_gemini_reads(path: str, cwd: str, searches: bool) -> list[str]:
    """Read a path at which nothing lies. Gemini CLI drops a leading `@`, and `replace` looks for a file that ends so.

    What is unsure is left to the stop hook: several files may end so, and in plan mode a bare `NAME.md` is a plan.
    """
    if path.endswith(".md") and path == os.path.basename(path):
        return []
    if path.startswith("@") and not os.path.lexists(os.path.join(cwd, path.split("/")[0])):
        path = path[1:].lstrip("/")
    if not searches or os.path.isabs(path) or os.path.lexists(os.path.join(cwd, path)):
        return [path]
    files = [file for file in _files_under(cwd) if os.path.basename(file) == os.path.basename(path)]
    found = [file for file in files if file.replace(os.sep, "/").endswith(path)]
    return found if len(found) == 1 else []


def _files_under(folder: str) -> list[str]:
    from scopegate.git import worktree  # most edits do without git
    from scopegate.git.repository import Repository

    folder = real_path(folder)
    if not (here := locate(folder)):
        return []
    with Repository(here.work_tree) as repository:
        files = [os.path.join(here.work_tree, path) for path in worktree.all_paths(repository)]
    return [file for file in files if file.startswith(os.path.join(folder, ""))]
