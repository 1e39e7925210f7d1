"""What tells the by-products of working from the work: how the base keeps its files, and what it ignores."""

from functools import partial

from scopegate.git.diff import decode
from scopegate.git.objects import FOLDER_MODE, Objects
from scopegate.model.change import Change
from scopegate.model.paths import ancestors, join, name_of, parent

_PEERS_TRIED = 20


def base_folders(objects: Objects, change: Change) -> dict[str, tuple[str, ...]]:
    """List the base's folders above each new file. The name of a folder in one ends in a slash."""
    starts = {parent(file.path) for file in change.files if not file.old}
    listings = {}
    for folder in sorted({folder for start in starts for folder in ancestors(start)}):
        if entries := objects.folder(change.base, folder):
            listings[folder] = tuple(f"{name}/" if each.mode == FOLDER_MODE else name for name, each in entries.items())
    return listings


def ignored_files(objects: Objects, change: Change) -> dict[str, str]:
    """Find the new files that the base ignores, each with its pattern.

    The change may lift the pattern. It does not count either where the base keeps files that it matches.
    """
    paths = [file.path for file in change.files if not file.old]
    if not paths:
        return {}
    from scopegate.facts.ignored import Ignores  # only a change with a new file pays for it

    read = partial(_gitignore, objects, change.base)
    edited = {parent(file.path): file.after for file in change.files if name_of(file.path) == ".gitignore"}
    before, after = Ignores(read), Ignores(lambda folder: edited[folder] if folder in edited else read(folder))
    found = {path: pattern for path in paths if (pattern := before.pattern_for(path)) and after.pattern_for(path)}
    overruled = set()
    for folder in set(map(parent, found)):
        nearest = next((each for each in ancestors(folder) if objects.folder(change.base, each)), "")
        peers = [*objects.folder(change.base, nearest)][:_PEERS_TRIED]
        overruled |= {(folder, before.pattern_for(join(nearest, name))) for name in peers if name[0] != "."}
    return {path: pattern for path, pattern in found.items() if (parent(path), pattern) not in overruled}


def _gitignore(objects: Objects, revision: str, folder: str) -> str:
    entry = objects.folder(revision, folder).get(".gitignore")
    if not entry or not entry.mode.startswith("100"):  # git follows no link here
        return ""
    (content,) = objects.read([entry.id])
    return decode(content or b"") or ""
