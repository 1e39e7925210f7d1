"""What a branch's own commits held along the way, and its last state no longer shows."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from scopegate import limits
from scopegate.git.diff import decode, decode_utf16
from scopegate.git.objects import Objects
from scopegate.model.change import SUBMODULE_MODE, Change, Side
from scopegate.model.drafts import Draft, Drafts

MOST_DRAFTS = 2_000
MOST_BYTES = 64 * limits.MIB
_NOTHING = ""


class _Write(NamedTuple):
    """A commit gave a path this blob, in place of those in its parents. A deletion gives it `_NOTHING`."""

    commit: str
    path: str
    blob: str
    replaced: tuple[str, ...]


def drafts_of(objects: Objects, change: Change) -> Drafts:
    """Read each version of a file that a commit of the change wrote and that is not the final one, newest first."""
    commits = [commit.id for commit in change.commits]
    if commits in ([], [change.head_commit]):
        return Drafts()
    final = {(file.path, file.new.id if file.new else _NOTHING) for file in change.files}
    final |= {(file.old_path, _NOTHING) for file in change.files if file.old_path}
    all_writes = list(_writes(objects, commits))
    commits_by_path: dict[str, set[str]] = {}
    for write in all_writes:
        commits_by_path.setdefault(write.path, set()).add(write.commit)
    writes = [write for write in all_writes if (write.path, write.blob) not in final]
    known = {side.id: side for file in change.files for side in (file.old, file.new) if side}
    texts = _texts(objects, writes[:MOST_DRAFTS], known)
    drafts = []
    unread = len(writes[MOST_DRAFTS:])
    for write in writes[:MOST_DRAFTS]:
        if write.blob not in texts:
            unread += 1
        elif (text := texts[write.blob]) is not None:
            before = "\n".join(filter(None, map(texts.get, write.replaced)))
            drafts.append(Draft(write.commit, write.path, before, text))
    return Drafts(tuple(drafts), unread, commits_by_path)


def _writes(objects: Objects, commits: list[str]) -> Iterator[_Write]:
    """List what each commit wrote. This reads no blob. A merge wrote only what differs from all of its parents."""
    options = ("--stdin", "-r", "-z", "--raw", "-c", "--root", "--no-renames")
    objects.repository.fetch_trees(commits)
    raw = objects.repository.plumbing("diff-tree", *options, stdin="".join(f"{id}\n" for id in commits).encode())
    fields = iter(os.fsdecode(raw).split("\0")[:-1])
    commit = ""
    for field in fields:
        if not field.startswith(":"):
            commit = field
            continue
        path = next(fields)
        *words, _status = field.lstrip(":").split()
        modes, ids = words[: len(words) // 2], words[len(words) // 2 :]
        *replaced, blob = (
            _NOTHING if mode in ("000000", SUBMODULE_MODE) else id for mode, id in zip(modes, ids, strict=True)
        )
        yield _Write(commit, path, blob, tuple(replaced))


def _texts(objects: Objects, writes: list[_Write], known: dict[str, Side]) -> dict[str, str | None]:
    """Read the blobs, with one fetch for all that a partial clone lacks.

    A binary has None for its text. A blob that is missing or past a limit has no entry.
    """
    needed = dict.fromkeys(blob for write in writes for blob in (write.blob, *write.replaced) if blob)
    texts = {
        blob: known[blob].searchable_text for blob in needed if blob in known and known[blob].size <= limits.BLOB_BYTES
    }
    texts[_NOTHING] = ""
    others = [blob for blob in needed if blob not in known]
    wanted, room = [], MOST_BYTES
    for blob, size in zip(others, objects.sizes(others), strict=True):
        if size is not None and size <= min(room, limits.BLOB_BYTES):
            wanted.append(blob)
            room -= size
    for blob, content in zip(wanted, objects.read(wanted), strict=True):
        text = decode(content or b"")
        texts[blob] = decode_utf16(content or b"") if text is None else text
    return texts
