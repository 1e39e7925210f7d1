"""The blast map: changed files by folder, on either side of the scope's boundary. `map.html` lays it out."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple
from urllib.parse import quote

from scopegate.report.html.folders import Folder, folders_of
from scopegate.report.html.views import MARKS, OUTSIDE_RULES, EvidencePage, FileView

_MOST_FOLDERS = 9  # of one zone
_FEW, _MOST_NAMED = 5, 10  # files of one folder


class Card(NamedTuple):
    """One folder of a zone. Its `named` files are in view, and the rest are `folded` below them."""

    folder: Folder
    named: list[FileView]
    folded: list[FileView]


class Zone(NamedTuple):
    """One side of a boundary. `bounds` says where it lies, and `files` are the changed ones in it, by path."""

    css: str
    title: str
    bounds: str
    files: dict[str, FileView]


def zones_of(evidence: EvidencePage) -> Iterator[Zone]:
    def files(zone: str) -> dict[str, FileView]:
        return {file.path: file for file in evidence.places if file.zone == zone}

    inside, outside, forbidden = files("inside"), files("outside"), files("forbidden")
    if evidence.allowed:
        yield Zone("inside", "In scope", ", ".join(evidence.allowed), inside)
    elif inside:
        yield Zone("open", "Changed", "no scope is declared", inside)
    if outside and all(OUTSIDE_RULES.intersection(file.rules) == {"stray-file"} for file in outside.values()):
        yield Zone("outside", "No tie to the task", "unrelated to the rest", outside)
    elif outside:
        yield Zone("outside", "Outside the scope", "not asked for", outside)
    if forbidden:
        yield Zone("forbidden", "Forbidden", ", ".join(evidence.forbidden), forbidden)


def cards_of(evidence: EvidencePage, zone: Zone) -> list[Card]:
    """Sort a zone's files into folders: first those with the worst finding, then those with a hub or much to read."""
    key_paths = {hub.path for hub in evidence.hubs}
    key_paths |= {item.path for answer in evidence.answers for item in answer.items}

    def rank(file: FileView) -> tuple[int, bool, int]:
        return MARKS.index(file.mark), file.path not in key_paths, -file.added - file.removed

    cards = [
        _card(folder, sorted((zone.files[path] for path in folder.paths), key=rank), key_paths)
        for folder in folders_of(zone.files, _MOST_FOLDERS)
    ]
    return sorted(cards, key=lambda card: rank(card.named[0]))


def strayed_to(evidence: EvidencePage) -> list[tuple[str, str]]:
    """Name where the change left its bounds, by zone. A lone file is named if its folder would mislead."""

    def name(folder: Folder) -> str:
        is_shared = sum(file.path.startswith(folder.prefix) for file in evidence.places) > len(folder.paths)
        return folder.paths[0] if len(folder.paths) == 1 and (is_shared or not folder.prefix) else folder.name

    return [
        (zone.css, name(folder))
        for zone in reversed(list(zones_of(evidence)))
        if zone.css in ("forbidden", "outside")
        for folder in folders_of(zone.files, 3)
    ]


def address_of(evidence: EvidencePage, file: FileView) -> str:
    """Say where a file's mark leads: to its finding, or else to the file, or else to the list of files."""
    if file.code:
        return f"#f-{file.code}"
    tree = evidence.base_url if file.status in ("deleted", "moved away") else evidence.head_url
    return f"{tree}/{quote(file.path)}" if tree else "#files"


def _card(folder: Folder, files: list[FileView], key_paths: Container[str]) -> Card:
    """Keep a few files in view. Of many, keep those that matter: a hub, one to read first, one with a rare finding."""
    if len(files) <= _FEW:
        return Card(folder, files, [])
    alike = Counter(file.rules for file in files)
    telling = [file for file in files if file.path in key_paths or (file.rules and alike[file.rules] <= _FEW)]
    shown = {file.path for file in files[:2] + telling[:_MOST_NAMED]}
    return Card(
        folder, [each for each in files if each.path in shown], [each for each in files if each.path not in shown]
    )
