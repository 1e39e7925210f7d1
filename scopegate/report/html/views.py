"""All that the evidence page shows, as plain values.

The App stores these as JSON, so a field keeps its name and a new one needs a default.
"""

from typing import NamedTuple

from scopegate.model.verdict import ScoreTerm
from scopegate.report.summary import Command

MARKS = ("forbid", "review", "warn", "approved", "note", "pass")  # how a file or a finding stands, worst first
OUTSIDE_RULES = {"out-of-scope", "scope-widened", "stray-file"}


class Label(NamedTuple):
    """A piece of text that may be a link, and the note that follows it."""

    text: str
    url: str | None = None
    note: str = ""


class DiffLine(NamedTuple):
    """A line of an excerpt. `sign` is "+", "-", a space, or "…" where the change goes on."""

    sign: str
    old: int | None
    new: int | None
    text: str


class FileView(NamedTuple):
    """A changed path on the map. `zone` is inside, outside or forbidden. `code` is that of its worst listed finding."""

    path: str
    status: str
    added: int
    removed: int
    zone: str
    mark: str
    rules: tuple[str, ...]
    code: str


class UsedView(NamedTuple):
    """Changed definitions, named in prose, with what happened to them and the files that use them."""

    what: str
    change: str
    users: tuple[str, ...]


class HubView(NamedTuple):
    """A changed hub, the files that import it, and those of them that import what changed.

    A file that is no hub is drawn too if its changed definitions are used. Its importers are then not listed.
    """

    path: str
    importers: tuple[str, ...]
    affected: tuple[str, ...]
    definitions: tuple[UsedView, ...] = ()


class ItemView(NamedTuple):
    """A place to read, in the file at `path`, and why."""

    path: str
    place: Label
    names: str
    why: str


class AnswerView(NamedTuple):
    """What to read, what is new, or what the gate did not read."""

    id: str
    title: str
    items: tuple[ItemView, ...]
    notes: tuple[str, ...]


class FindingView(NamedTuple):
    """A finding, with the lines behind it."""

    code: str
    place: Label | None
    message: str
    remedy: str
    consent: Label | None
    evidence: tuple[Label, ...]
    excerpt: tuple[DiffLine, ...]
    undo: str = ""


class RuleView(NamedTuple):
    """One rule's findings. `cases` are those that are listed, and `total` counts the rest too."""

    rule: str
    title: str
    mark: str
    label: str
    reason: str
    remedy: str
    total: int
    cases: tuple[FindingView, ...]
    where: str = ""


class ScopeEvent(NamedTuple):
    """A declaration or a widening of the scope."""

    event: Label
    by: str
    goal: str
    entries: tuple[str, ...]


class EvidencePage(NamedTuple):
    """The whole page. `files` counts the changed files, and `places` lists them.

    `base_url` and `head_url` start the address of a file in those commits. Only pages of 0.1.0 have `remarks`, which
    are now among the answers.
    """

    mark: str
    headline: str
    next_step: str
    error: str
    pull: Label | None
    ask: str
    author: str
    base: str
    head: str
    policy: Label | None
    allowed: tuple[str, ...]
    forbidden: tuple[str, ...]
    history: tuple[ScopeEvent, ...]
    consents: tuple[Label, ...]
    terms: tuple[ScoreTerm, ...]
    files: int
    places: tuple[FileView, ...]
    hubs: tuple[HubView, ...]
    sections: tuple[RuleView, ...]
    remarks: tuple[str, ...]
    suggested_scope: str
    commands: tuple[Command, ...] = ()
    answers: tuple[AnswerView, ...] = ()
    base_url: str = ""
    head_url: str = ""
