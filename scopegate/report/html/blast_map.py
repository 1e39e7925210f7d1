"""The blast map: changed files by folder, on either side of the scope's boundary."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from scopegate.model.wording import counted
from scopegate.report.html import svg
from scopegate.report.html.folders import Folder, folders_of
from scopegate.report.html.reach import reach
from scopegate.report.html.views import MARKS, OUTSIDE_RULES, EvidencePage, FileView

_GAP, _PAD, _HEAD, _ROW, _CELL = 14, 12, 58, 22, 13  # pixels
_MOST_NAMES, _MOST_CELLS = 6, 90


class Zone(NamedTuple):
    """One side of a boundary. `bounds` says where it lies, and `files` are the changed ones in it, by path."""

    css: str
    title: str
    bounds: str
    files: dict[str, FileView]


class Drawing(NamedTuple):
    shapes: list[Markup]
    height: float


def blast_map(evidence: EvidencePage, width: int, css: str) -> Markup:
    """Draw the map at one width. Text does not survive scaling, so a page carries several and shows what fits."""
    zones = list(_zones(evidence))
    shapes, y = _side_by_side(zones, width) if width > svg.WIDE else _stacked(zones, width)
    if evidence.forbidden and not any(zone.css == "forbidden" for zone in zones):
        label = svg.fitted(f"Forbidden, and untouched: {', '.join(evidence.forbidden)}", width - 60, keep_start=True)
        shapes += [
            svg.box("fence", 1, y + _GAP, width - 2, 32, 8),
            svg.text("mono dim halo", 14, y + _GAP + 20, label),
        ]
        y += _GAP + 32
    hubs, y = reach(evidence, width, y)
    return svg.picture(f"map {css}", width, y + 2, "Blast map", shapes + hubs)


def strayed_to(evidence: EvidencePage) -> list[tuple[str, str]]:
    """Name where the change left its bounds, by zone. A lone file is named if its folder would mislead."""

    def name(folder: Folder) -> str:
        is_shared = sum(file.path.startswith(folder.prefix) for file in evidence.places) > len(folder.paths)
        return folder.paths[0] if len(folder.paths) == 1 and (is_shared or not folder.prefix) else folder.name

    return [
        (zone.css, name(folder))
        for zone in reversed(list(_zones(evidence)))
        if zone.css in ("forbidden", "outside")
        for folder in folders_of(zone.files, 3)
    ]


def _zones(evidence: EvidencePage) -> Iterator[Zone]:
    def files(zone: str) -> dict[str, FileView]:
        return {file.path: file for file in evidence.places if file.zone == zone}

    inside, outside, forbidden = files("inside"), files("outside"), files("forbidden")
    if evidence.allowed:
        yield Zone("inside", "In scope", ", ".join(evidence.allowed), inside)
    elif inside:
        yield Zone("open", "Changed", "no scope is declared", inside)
    if outside and all(OUTSIDE_RULES.intersection(file.rules) == {"stray-file"} for file in outside.values()):
        yield Zone("outside", "No tie to the ask", "unrelated to the rest", outside)
    elif outside:
        yield Zone("outside", "Outside the scope", "not asked for", outside)
    if forbidden:
        yield Zone("forbidden", "Forbidden", ", ".join(evidence.forbidden), forbidden)


def _side_by_side(zones: Sequence[Zone], width: int) -> Drawing:
    """Share up to four columns among the zones, by how many folders each has."""
    wanted = [max(len(folders_of(zone.files, 12)), 1) for zone in zones]
    columns = [1] * len(zones)
    while sum(columns) < min(4, sum(wanted)) and (len(zones) < 3 or max(wanted) > 2):
        columns[max(range(len(zones)), key=lambda n: wanted[n] / columns[n])] += 1
    step = (width - 2 + _GAP) / sum(columns)
    spans = [(1 + step * sum(columns[:n]), step * count - _GAP) for n, count in enumerate(columns)]
    scale = _scale(zones, columns)
    cards = [_cards(zone, x, 1, wide, n, scale) for zone, (x, wide), n in zip(zones, spans, columns, strict=True)]
    height = max(drawing.height for drawing in cards)
    frames = [shape for zone, (x, wide) in zip(zones, spans, strict=True) for shape in _frame(zone, x, 1, wide, height)]
    return _with_scale(frames + [shape for drawing in cards for shape in drawing.shapes], height + 1, scale)


def _stacked(zones: Sequence[Zone], width: int) -> Drawing:
    shapes: list[Markup] = []
    y, columns = 1.0, width // 300
    scale = _scale(zones, [columns] * len(zones))
    for zone in zones:
        cards = _cards(zone, 1, y, width - 2, columns, scale)
        shapes += _frame(zone, 1, y, width - 2, cards.height) + cards.shapes
        y += cards.height + _GAP
    return _with_scale(shapes, y - _GAP, scale)


def _folders(zone: Zone, columns: int) -> list[Folder]:
    return folders_of(zone.files, 4 * columns)


def _scale(zones: Sequence[Zone], columns: Sequence[int]) -> int:
    """How many files a cell stands for."""
    sizes = (len(folder.paths) for zone, n in zip(zones, columns, strict=True) for folder in _folders(zone, n))
    least = max(sizes, default=0) / _MOST_CELLS
    return next((step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if step >= least), 1000)


def _with_scale(shapes: list[Markup], y: float, scale: int) -> Drawing:
    if scale == 1:
        return Drawing(shapes, y)
    return Drawing([*shapes, svg.text("small dim", 2, y + 18, f"A mark with no name is up to {scale} files.")], y + 22)


def _frame(zone: Zone, x: float, y: float, width: float, height: float) -> list[Markup]:
    shapes = [svg.box(f"zone {zone.css}", x, y, width, height, 14)]
    if zone.css == "forbidden":
        shapes.append(svg.box("hatched", x, y, width, height, 14))
    left, right = x + _PAD + 2, x + width - _PAD - 2
    return [
        *shapes,
        svg.text(f"title halo {zone.css}", left, y + 26, zone.title),
        svg.text(f"small end halo {zone.css}", right, y + 26, counted(len(zone.files), "file")),
        svg.text(f"mono halo {zone.css}", left, y + 45, svg.fitted(zone.bounds, right - left, keep_start=True)),
    ]


def _cards(zone: Zone, x: float, y: float, width: float, columns: int, scale: int) -> Drawing:
    """Draw a card for each folder of a zone, each below the shortest column."""
    folders = _folders(zone, columns)
    if not folders:
        return Drawing([svg.text("small dim", x + _PAD + 2, y + _HEAD + 18, "Nothing here changed.")], _HEAD + 40)
    tops = [y + _HEAD] * min(columns, len(folders))
    step = (width - 2 * _PAD + 10) / len(tops)
    shapes = []
    for folder in folders:
        column = tops.index(min(tops))
        card = _card(folder, [zone.files[path] for path in folder.paths], step - 10, scale)
        position = f"translate({x + _PAD + column * step:.1f} {tops[column]:.1f})"
        shapes.append(svg.element("g", "", card.shapes, transform=position))
        tops[column] += card.height + 10
    return Drawing(shapes, max(tops) - y + 2)


def _card(folder: Folder, files: list[FileView], width: float, scale: int) -> Drawing:
    """Draw one folder. A few files are named. Of many, those with a rare finding are, and the rest are cells."""
    files.sort(key=lambda file: (MARKS.index(file.mark), file.path))
    if len(files) > _MOST_NAMES:
        alike = Counter(file.rules for file in files)
        named = [file for file in files if file.rules and alike[file.rules] <= _MOST_NAMES][:3]
    else:
        named = files
    count = f"{len(files):,}"
    title = svg.fitted(folder.name, width - 32 - svg.GLYPH * len(count))
    shapes = [
        svg.titled(folder.name, [svg.text("mono strong", 11, 21, title)]),
        svg.text("small dim end", width - 11, 21, count if len(files) > 1 else ""),
    ]
    shapes += [_row(file, folder.prefix, width, 31 + n * _ROW) for n, file in enumerate(named)]
    y, across = 31 + len(named) * _ROW, int((width - 20) // _CELL)
    rest = Counter(file.mark for file in files if file not in named)
    cells = [mark for mark, number in rest.items() for _ in range(math.ceil(number / scale))]
    shapes += [svg.mark(m, 11 + n % across * _CELL, y + 3 + n // across * _CELL, 11) for n, m in enumerate(cells)]
    height = y + math.ceil(len(cells) / across) * _CELL + (12 if cells else 5)
    return Drawing([svg.box("card", 0, 0, width, height, 8), *shapes], height)


def _row(file: FileView, prefix: str, width: float, y: float) -> Markup:
    if file.status == "modified":
        change = f"+{file.added:,} \N{MINUS SIGN}{file.removed:,}"
    elif file.status == "added":
        change = f"new +{file.added:,}"
    else:
        change = file.status
    name = svg.fitted(file.path.removeprefix(prefix), width - 46 - svg.SMALL_GLYPH * len(change))
    shapes = [
        svg.box("row", 5, y - 2, width - 10, _ROW, 5),
        svg.mark(file.mark, 11, y + 3),
        svg.text("mono", 30, y + 13.5, name),
        svg.text("small dim end", width - 11, y + 13.5, change),
    ]
    return svg.titled(" · ".join([file.path, *file.rules]), shapes, f"#f-{file.code}" if file.code else "")
