"""What tells the by-products of working from the work: how the base keeps its files, and what it ignores."""

import codecs
from functools import partial

from scopegate import limits
from scopegate.facts.authorship import author_of
from scopegate.git.diff import decode
from scopegate.git.objects import FOLDER_MODE, Objects
from scopegate.model.change import Change, Commit, Side
from scopegate.model.context import Context
from scopegate.model.facts import Storage
from scopegate.model.kinds import Kind
from scopegate.model.paths import ancestors, join, name_of, parent
from scopegate.model.words import words_of

_PEERS_TRIED = 20
_LAST_CHANGES = 3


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
    from scopegate.model.gitignore import Ignores  # only a change with a new file pays for it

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


def storage_of(objects: Objects, change: Change) -> dict[Side, Storage]:
    """Read how each edited file is stored, before and after, where its sizes hint at a difference."""
    files = [file for file in change.files if file.old and file.new and _may_be_stored_anew(file.old, file.new)]
    sides = [side for file in files for side in (file.old, file.new) if side]
    contents = objects.read([side.id for side in sides]) if sides else ()
    return {side: _storage(content or b"") for side, content in zip(sides, contents, strict=True)}


def _may_be_stored_anew(old: Side, new: Side) -> bool:
    """A text lacks its blob's byte-order mark and carriage returns, so the two sizes tell of those."""
    if old.text is None or new.text is None:
        return None not in (old.searchable_text, new.searchable_text)
    before, after = (side.size - len((side.text or "").encode()) for side in (old, new))
    if before == after:
        return before != 0 and old.text == new.text
    return before - old.text.count("\n") != after - new.text.count("\n") or not (before and after)


def _storage(content: bytes) -> Storage:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding, content = "UTF-16", content.decode("utf-16", "replace").encode()
    elif content.decode(errors="ignore").encode() != content:
        encoding = "a legacy encoding"
    else:
        encoding = "UTF-8"
    crlf = content.count(b"\r\n")
    return Storage(encoding, content.startswith(codecs.BOM_UTF8), crlf, content.count(b"\n") - crlf)


def bot_written(objects: Objects, change: Change) -> dict[str, str]:
    """Find the edited, generated files that a bot made most of the last changes to, each with that bot's name.

    A coding agent is no such bot, and neither is the author of this change.
    """
    paths = [file.path for file in change.files if file.kind is Kind.GENERATED and file.status == "modified"]
    if not paths:
        return {}
    from scopegate.git.authors import recent_authors

    own = {commit.author for commit in change.commits}
    found = {}
    for path, authors in recent_authors(objects.repository, change.base_tip, paths[: limits.GENERATED_FILES]).items():
        last = authors[:_LAST_CHANGES]
        bots = [author for author in last if _is_a_job(author)]
        if 2 * len(bots) > len(last) and own.isdisjoint(bots):
            found[path] = bots[0].partition(" <")[0]
    return found


def _is_a_job(author: str) -> bool:
    """A bot that updates dependencies regenerates files only in passing."""
    words = words_of(author.partition(" <")[0])
    is_bot = "bot" in words or "".join(words) in ("githubactions", "githubaction")
    is_agent = author_of(Context(), [Commit("", author, author, "")]).agent
    return is_bot and not is_agent and words[0] not in ("dependabot", "renovate")
