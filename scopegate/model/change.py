"""A change, as read from git objects."""

from collections.abc import Iterator
from typing import NamedTuple

from scopegate.model.kinds import Kind

FILE_MODE = "100644"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Side(NamedTuple):
    """A file before or after. `text` has LF line ends, and is None for a binary, a submodule or a huge file.

    Git and most tools take UTF-16 for binary too. Its text is kept apart, to be searched for secrets.
    """

    path: str
    mode: str
    id: str
    text: str | None = None
    size: int = 0
    utf16_text: str | None = None

    @property
    def searchable_text(self) -> str | None:
        return self.utf16_text or self.text


class Hunk(NamedTuple):
    """A run of changed lines. Where one side is empty, its start is the line before the run (0 at the top)."""

    old_start: int
    new_start: int
    removed: tuple[str, ...]
    added: tuple[str, ...]

    @property
    def old_lines(self) -> range:
        return range(self.old_start, self.old_start + len(self.removed))

    @property
    def new_lines(self) -> range:
        return range(self.new_start, self.new_start + len(self.added))


class FileChange(NamedTuple):
    """One changed file. Where the base has changed or moved it too, `as_written` is the branch's own change of it."""

    path: str
    old: Side | None
    new: Side | None
    hunks: tuple[Hunk, ...]
    added: int
    removed: int
    kind: Kind
    as_written: "FileChange | None" = None

    @property
    def written_in_place(self) -> "FileChange":
        """The branch's own change, unless merging puts it at another path. It stays the same as the base moves on."""
        return self.as_written if self.as_written and self.as_written.paths == self.paths else self

    @property
    def old_path(self) -> str | None:
        """Where a renamed file came from."""
        return self.old.path if self.old and self.old.path != self.path else None

    @property
    def paths(self) -> tuple[str, ...]:
        """Both ends of the change."""
        return (self.path, self.old_path) if self.old_path else (self.path,)

    @property
    def status(self) -> str:
        if not self.old:
            return "added"
        if not self.new:
            return "deleted"
        return "renamed" if self.old_path else "modified"

    @property
    def before(self) -> str:
        return (self.old and self.old.text) or ""

    @property
    def after(self) -> str:
        return (self.new and self.new.text) or ""

    @property
    def is_handwritten(self) -> bool:
        return self.kind not in (Kind.LOCKFILE, Kind.GENERATED)

    def as_matched(self, path: str) -> str:
        """One end of the change, for patterns. A submodule is a folder, so that `vendor/lib/**` covers it."""
        side = self.new if self.new and self.new.path == path else self.old
        return f"{path}/" if side and side.mode == SUBMODULE_MODE else path

    def added_lines(self) -> Iterator[tuple[int, str]]:
        for hunk in self.hunks:
            yield from enumerate(hunk.added, hunk.new_start)

    def removed_lines(self) -> Iterator[tuple[int, str]]:
        for hunk in self.hunks:
            yield from enumerate(hunk.removed, hunk.old_start)


class Commit(NamedTuple):
    id: str
    author: str  # "Name <address>"
    committer: str
    message: str


class Change(NamedTuple):
    """The changed files, and the commits that made them.

    The files' old sides are those of `base`, so a check reads unchanged files from there. In a verdict, `base` is the
    merge base, and `base_tip` is the commit that the change was merged into to be judged. `head_commit` is None for
    a work tree or a patch.
    """

    base: str
    head: str
    head_commit: str | None
    files: tuple[FileChange, ...]
    commits: tuple[Commit, ...] = ()
    base_tip: str = ""
