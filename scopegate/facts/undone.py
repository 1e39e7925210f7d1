"""Compare a change with the versions that its files had before the base's last commits."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import accumulate

from scopegate import limits
from scopegate.git.diff import decode
from scopegate.git.objects import Objects
from scopegate.git.process import GitError
from scopegate.git.recent import PastEdit
from scopegate.model.change import Change, FileChange, Hunk
from scopegate.model.similarity import worded_lines
from scopegate.model.undoing import Undoing

_CONTEXT = 2  # lines on each side of a hunk that must read as they once did
_NEARLY_ALL = 0.8


def undoings_of(objects: Objects, change: Change, edits: Sequence[PastEdit]) -> tuple[tuple[Undoing, ...], bool]:
    """Find what the change undoes, newest commit first in each file. Also tell whether some version was left unread."""
    by_path = defaultdict(list)
    for edit in edits:
        by_path[edit.path].append(edit)
    found: list[Undoing] = []
    to_compare: list[tuple[int, FileChange, PastEdit]] = []
    for file in (file for file in change.files if file.is_handwritten):
        if restored := _restored(file, by_path[file.path]):
            found += restored
        elif file.hunks and file.after and not file.old_path:
            comparable = [edit for edit in by_path[file.path] if edit.before and (edit.after or not file.old)]
            to_compare += [(age, file, edit) for age, edit in enumerate(comparable[: limits.RECENT_EDITS_OF_A_FILE])]
    to_compare.sort(key=lambda each: each[0])  # so that a limit leaves out the oldest
    versions = _read_versions(objects, [(file, edit) for _, file, edit in to_compare])
    is_partial = False
    for _, file, edit in to_compare:
        if edit.before not in versions or edit.after not in versions:
            is_partial = True
        elif undoing := _compare(file, edit, versions[edit.before], versions[edit.after]):
            found.append(undoing)
    return tuple(found), is_partial


def _restored(file: FileChange, edits: Sequence[PastEdit]) -> list[Undoing]:
    """Find the commits since the file last was what the change makes it. Ids tell, so nothing need be fetched."""
    if edits and edits[0].after != (file.old.id if file.old and not file.old_path else None):
        return []  # the file conflicts with the base, so it is compared with the merge base
    for count, edit in enumerate(edits, 1):
        if edit.before == (file.new and file.new.id):
            return [Undoing(each.commit, each.subject, file.path, file.hunks, True, True) for each in edits[:count]]
    return []


class _Version:
    """One text of a file. Blank lines do not count."""

    def __init__(self, text: str) -> None:
        self.lines = list(filter(None, text.split("\n")))

    def holds(self, passage: Sequence[str]) -> bool:
        """Whether each three neighbouring lines of a passage are neighbours here. "" stands for an end of the file."""
        return all(line in self._counts for line in passage if line) and self._runs.issuperset(_runs_of(passage))

    def count(self, lines: Set[str]) -> Counter[str]:
        return Counter(filter(lines.__contains__, self.lines))

    def distance_from(self, other: "_Version") -> int:
        """Count the lines with words that only one of the two has."""
        differing = {line for line, _ in self._counts.items() ^ other._counts.items()}
        return sum(abs(self._counts[line] - other._counts[line]) for line in worded_lines(differing))

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self.lines)

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        return set(_runs_of([*[""] * _CONTEXT, *self.lines, *[""] * _CONTEXT]))


def _runs_of(lines: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(lines, lines[1:], lines[2:], strict=False)


def _read_versions(objects: Objects, pairs: Sequence[tuple[FileChange, PastEdit]]) -> Mapping[str | None, _Version]:
    """Read both sides of each edit, with one fetch for all that a partial clone lacks.

    A size is not known before the fetch, so that of the file today stands in for it.
    """
    wanted: dict[str, None] = {}
    room = limits.RECENT_BYTES
    for file, edit in pairs[: limits.RECENT_EDITS]:
        ids = [id for id in (edit.before, edit.after) if id and id not in wanted]
        if (size := len(ids) * len(file.before or file.after)) <= room:
            wanted |= dict.fromkeys(ids)
            room -= size
    versions: dict[str | None, _Version] = {None: _Version("")}
    try:
        sizes = objects.sizes(list(wanted))
    except GitError:  # a developer's partial clone may be offline. The App's and the Action's raise FetchError
        return versions
    totals = accumulate(size or 0 for size in sizes)
    chosen = [size is not None and total <= 2 * limits.RECENT_BYTES for size, total in zip(sizes, totals, strict=True)]
    for id, content in zip(wanted, objects.read_sized(list(wanted), chosen), strict=True):
        if content is not None:
            versions[id] = _Version(decode(content) or "")
    return versions


def _compare(file: FileChange, edit: PastEdit, before: _Version, after: _Version) -> Undoing | None:
    """Find the hunks that take out what a commit wrote, and put back what it replaced."""
    changed = {line for hunk in file.hunks for line in hunk.removed + hunk.added}
    once, since = before.count(changed), after.count(changed)
    written, replaced = (set(worded_lines(lines)) for lines in (since - once, once - since))
    suspects = [
        hunk for hunk in file.hunks if not (written.isdisjoint(hunk.removed) and replaced.isdisjoint(hunk.added))
    ]
    if not suspects:
        return None
    lines = file.after.split("\n")
    exact, mixed = [], []
    undone: Counter[str] = Counter()
    for hunk in suspects:
        removed, added = Counter(worded_lines(hunk.removed)), Counter(worded_lines(hunk.added))
        removed, added = removed - added, added - removed
        gone = [line for line in removed.elements() if line in written]
        back = [line for line in added.elements() if line in replaced]
        passage = _with_context(hunk, lines)
        if before.holds(passage) and not after.holds(passage):
            exact.append(hunk)
        elif (gone and back) or 2 * len(gone + back) > removed.total() + added.total():
            mixed.append(hunk)
        else:
            continue
        undone.update(gone + back)
    count = sum(min(times, abs(since[line] - once[line])) for line, times in undone.items())
    is_whole = count > 0 and count >= _NEARLY_ALL * before.distance_from(after)
    if not is_whole or count < 2:
        mixed = []  # most follow-ups change some lines of a recent commit
    if not (exact or mixed):
        return None
    return Undoing(edit.commit, edit.subject, file.path, tuple(sorted(exact + mixed)), not mixed, is_whole)


def _with_context(hunk: Hunk, lines: Sequence[str]) -> list[str]:
    """The added lines of a hunk between their neighbours in the changed file, without blank lines."""
    start = hunk.new_start - 1 if hunk.added else hunk.new_start
    above = _nearest(lines, range(start - 1, -1, -1))
    below = _nearest(lines, range(start + len(hunk.added), len(lines)))
    return [*reversed(above), *filter(None, hunk.added), *below]


def _nearest(lines: Sequence[str], indices: range) -> list[str]:
    found = filter(None, map(lines.__getitem__, indices))
    return [next(found, "") for _ in range(_CONTEXT)]
