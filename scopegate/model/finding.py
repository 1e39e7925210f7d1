"""A finding, and the evidence behind it."""

from enum import IntEnum
from typing import NamedTuple

from scopegate.model.catalog import CATALOG
from scopegate.model.change import Change, FileChange
from scopegate.model.context import Approval
from scopegate.model.level import Level

# GitHub renders these, and shows line numbers only in their plain view.
_RENDERED = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".csv", ".tsv", ".ipynb")


class Confidence(IntEnum):
    """How sure a rule is of what it saw. Only what is certain may block."""

    LIKELY = 0
    CERTAIN = 1

    @classmethod
    def certain_if(cls, condition: bool) -> "Confidence":
        return cls.CERTAIN if condition else cls.LIKELY


class Evidence(NamedTuple):
    """A place to look. It has no path if it is not in a file, and no commit if it is not committed."""

    path: str | None
    line: int | None
    commit: str | None
    note: str
    url: str | None = None

    @classmethod
    def before(cls, change: Change, path: str, line: int | None, note: str) -> "Evidence":
        return cls(path, line, change.base, note)

    @classmethod
    def after(cls, change: Change, path: str, line: int | None, note: str) -> "Evidence":
        return cls(path, line, change.head_commit, note)

    @classmethod
    def first_change(cls, change: Change, file: FileChange, path: str | None = None) -> "Evidence":
        """The first changed line of a file. With `path`, that end of a rename."""
        hunk = file.hunks[0] if file.hunks else None
        if file.old_path and path == file.old_path:
            return cls.before(change, path, None, f"moved to {file.path}")
        if not file.new:
            return cls.before(change, file.path, 1 if hunk else None, "deleted")
        if not hunk:
            return cls.after(change, file.path, None, _without_lines(file))
        if hunk.added:
            return cls.after(change, file.path, hunk.new_start, "first changed line" if file.old else "added")
        return cls.before(change, file.old_path or file.path, hunk.old_start, "first removed line")

    def linked(self, repository_url: str | None) -> "Evidence":
        """Add a link to the place on GitHub, if it is in a commit."""
        if self.url or not (repository_url and self.path and self.commit):
            return self
        from urllib.parse import quote

        url = f"{repository_url}/blob/{self.commit}/{quote(self.path, errors='surrogateescape')}"
        if self.line:
            if self.path.lower().endswith(_RENDERED):
                url += "?plain=1"
            url += f"#L{self.line}"
        return self._replace(url=url)


class PolicyLine(Evidence):
    """A line of a policy, as the reason for a finding."""

    __slots__ = ()


def _without_lines(file: FileChange) -> str:
    """Say what happened to a file in which no line changed."""
    if file.old_path:
        return f"moved from {file.old_path}"
    if file.old and file.new and file.old.mode != file.new.mode:
        return f"mode {file.old.mode} became {file.new.mode}"
    return file.status


class Quorum(NamedTuple):
    """How many `people` among `who` must approve a finding, and who has. With no `who`, any writer counts.

    `evidence` is the policy's line. `problem` says why it may never be met.
    """

    who: tuple[str, ...]
    people: int
    evidence: Evidence
    approved: tuple[str, ...] = ()
    problem: str = ""
    is_requested: bool = True  # whether the App asks them for a review: `approvals.who` only permits

    @property
    def missing(self) -> int:
        return max(self.people - len(self.approved), 0)


class Finding(NamedTuple):
    """One rule broken by one path, or by the whole change.

    Messages and remedies are plain text, in which `backticks` mark names. `subject` says what the finding is about,
    such as a sensitive area; `figures` are the measures behind a size or a score. `symbol` names the definition
    that it is about, if there is just one. `undo` is a shell command that mends it.
    A finding that `is_routine` tells a reviewer nothing new, so it is a note unless the policy sets its rule's level.
    The gate sets `code`, `approval` and `held_by`, which names the enforced layers that make it block.
    It sets `approval` only once all the finding's `quorums` are met.
    """

    rule: str
    level: Level
    path: str | None
    message: str
    remedy: str
    evidence: tuple[Evidence, ...]
    subject: str = ""
    figures: tuple[int, ...] = ()
    code: str = ""
    approval: Approval | None = None
    symbol: str | None = None
    confidence: Confidence = Confidence.CERTAIN
    undo: str = ""
    is_routine: bool = False
    held_by: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()  # the definitions that it is about, if there are several and nothing else
    quorums: tuple[Quorum, ...] = ()
    is_sign_off: bool = False  # it only waits for a person, and leaves an agent nothing to mend
    is_failed_command: bool = False  # of the policy's `verify`. No pull request has it, so nobody can approve it

    @property
    def blocks(self) -> bool:
        return self.level >= Level.REVIEW and not self.approval

    @property
    def is_required(self) -> bool:
        """Whether `approvals.require` asks for its approval, so that an approving review counts."""
        return any(quorum.is_requested for quorum in self.quorums)

    @property
    def approvers(self) -> list[str]:
        """Those whose word counts for it so far."""
        if self.approval and (self.approval.override or not self.quorums):
            return [self.approval.by]
        return list(dict.fromkeys(login for quorum in self.quorums for login in quorum.approved))

    @classmethod
    def of(
        cls, rule: str, path: str | None, message: str, *evidence: Evidence, level: Level | None = None
    ) -> "Finding":
        """A finding of a built-in rule, with its usual remedy and, unless told otherwise, its usual level."""
        info = CATALOG[rule]
        return cls(rule, info.level if level is None else level, path, message, info.remedy, evidence)
