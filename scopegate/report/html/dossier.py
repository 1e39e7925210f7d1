"""All that the evidence page shows, as plain values. The App stores these, so a new field needs a default."""

from typing import NamedTuple

from scopegate.model.verdict import Term
from scopegate.report.html.excerpt import Line
from scopegate.report.html.places import Place


class Link(NamedTuple):
    text: str
    url: str | None = None
    note: str = ""


class Hub(NamedTuple):
    path: str
    importers: tuple[str, ...]
    affected: tuple[str, ...]


class Case(NamedTuple):
    """A finding, with the lines behind it."""

    code: str
    place: Link | None
    message: str
    remedy: str
    consent: Link | None
    evidence: tuple[Link, ...]
    excerpt: tuple[Line, ...]


class Section(NamedTuple):
    """One rule's findings. `total` counts those that are not listed too."""

    rule: str
    title: str
    mark: str
    label: str
    reason: str
    remedy: str
    total: int
    cases: tuple[Case, ...]


class Step(NamedTuple):
    """One event in the history of the ask."""

    event: Link
    by: str
    goal: str
    entries: tuple[str, ...]


class Dossier(NamedTuple):
    mark: str
    headline: str
    next_step: str
    error: str
    pull: Link | None
    ask: str
    author: str
    base: str
    head: str
    policy: Link | None
    allowed: tuple[str, ...]
    forbidden: tuple[str, ...]
    history: tuple[Step, ...]
    consents: tuple[Link, ...]
    terms: tuple[Term, ...]
    files: int
    places: tuple[Place, ...]
    hubs: tuple[Hub, ...]
    sections: tuple[Section, ...]
    remarks: tuple[str, ...]
    suggested_scope: str
