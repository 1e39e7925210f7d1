"""The entry files of the published packages from which a change may take a name."""

from typing import TYPE_CHECKING

from scopegate.code.changed import ChangedCode
from scopegate.git.diff import decode
from scopegate.git.objects import Objects
from scopegate.languages import language_of
from scopegate.model.change import Change, FileChange, Side
from scopegate.model.kinds import Kind, module_name
from scopegate.model.paths import ancestors, join, name_of, parent

if TYPE_CHECKING:
    from scopegate.languages.publishing import Publishing

_ENTRY_STEMS = ("__init__", "index", "lib")  # of the entries in PUBLISHING
_PRIVATE_FOLDERS = frozenset({"internal", "_internal", "vendor", "node_modules"})


def published_entries(objects: Objects, change: Change, code: ChangedCode) -> dict[str, Side]:
    """Map the path of a changed file to its package's entry file, as the base has it."""
    found = {}
    for file in change.files:
        if file.old and file.kind is Kind.SOURCE and (cues := _cues(file, code)):
            from scopegate.languages.publishing import PUBLISHING  # most changes take no name away

            publishing = PUBLISHING.get(language_of(file.old.path).name)
            entry = publishing and _entry(objects, change.base, file.old, publishing, cues)
            if entry and _PRIVATE_FOLDERS.isdisjoint(entry.path.split("/")):
                found[file.path] = entry
    return found


def _cues(file: FileChange, code: ChangedCode) -> set[str]:
    """Words of which an entry file must have one, if the change to this file can cost its package a name."""
    path = file.paths[-1]
    if name_of(path).partition(".")[0] in _ENTRY_STEMS and (file.removed or file.old_path):
        return {""}
    edits = (each for each in code.definitions_in(file) if each.change in ("removed", "renamed", "signature"))
    names = {each.old.name.partition(".")[0] for each in edits if each.old and each.old.is_public}
    return names and {*names, module_name(path)}


def _entry(objects: Objects, base: str, old: Side, publishing: "Publishing", cues: set[str]) -> Side | None:
    """The outermost entry file above a file, if the nearest manifest publishes it."""
    path = None
    for folder in ancestors(parent(old.path)):
        names = objects.folder(base, folder)
        path = next((join(folder, name) for name in publishing.entries if name in names), path)
        if publishing.manifest in names:
            break
    else:
        return None
    if not publishing.entries and parent(old.path) == folder:
        path = old.path
    if not path or any(objects.entry(base, join(folder, program)) for program in publishing.programs):
        return None
    if publishing.roots and parent(path) not in (join(folder, root) for root in publishing.roots):
        return None
    entry = old if path == old.path else _side(objects, base, path)
    if not any(cue in (entry.text or "") for cue in cues):
        return None
    try:
        return (
            entry
            if publishing.is_published(_side(objects, base, join(folder, publishing.manifest)).text or "")
            else None
        )
    except (ValueError, RecursionError):  # no registry would take such a manifest
        return None


def _side(objects: Objects, base: str, path: str) -> Side:
    entry = objects.folder(base, parent(path))[name_of(path)]
    (content,) = objects.read([entry.id])
    return Side(path, entry.mode, entry.id, decode(content or b""))
