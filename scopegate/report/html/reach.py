"""The lower part of the blast map: each changed hub, sized by its importers, and the folders that they are in."""

import math

from markupsafe import Markup

from scopegate.model.wording import counted
from scopegate.report.html import svg
from scopegate.report.html.folders import Folder, folders_of
from scopegate.report.html.views import EvidencePage, HubView

_MOST_HUBS, _MOST_FOLDERS = 4, 5
_ROW, _DOT = 26, 11  # pixels


def reach(evidence: EvidencePage, width: int, y: float) -> tuple[list[Markup], float]:
    """Draw a card for each of the most used hubs below `y`. Return the shapes, and where they end."""
    hubs = sorted(evidence.hubs, key=lambda hub: (-len(hub.affected), -len(hub.importers), hub.path))
    if not hubs:
        return [], y
    shapes = [svg.text("title", 2, y + 38, "Reach"), svg.text("small dim", 58, y + 38, "who imports the changed hubs")]
    y += 50
    shown = hubs[:_MOST_HUBS]
    most = max(40, *(len(hub.importers) for hub in shown))
    across = 2 if width > svg.WIDE and len(shown) > 1 else 1
    step = (width - 2 + 14) / across
    for start in range(0, len(shown), across):
        row = [(hub, folders_of(hub.importers, _MOST_FOLDERS)) for hub in shown[start : start + across]]
        height = 46 + max(3, *(len(folders) for _, folders in row)) * _ROW
        for n, (hub, folders) in enumerate(row):
            card = _hub(hub, folders, most, step - 14, height)
            shapes.append(svg.element("g", "", card, transform=f"translate({1 + n * step:.1f} {y:.1f})"))
        y += height + 14
    if rest := hubs[_MOST_HUBS:]:
        more = f"And {counted(len(rest), 'more hub')}, in the findings below."
        return [*shapes, svg.text("small dim", 2, y + 6, more)], y + 10
    return shapes, y - 14


def _hub(hub: HubView, folders: list[Folder], most: int, width: float, height: float) -> list[Markup]:
    total, affected = len(hub.importers), set(hub.affected)
    tally = f"{len(affected):,} of {total:,} affected"
    radius = max(34 * math.sqrt(total / most), 13)
    x, middle = 48, 18 + height / 2
    left = max(width * 0.22, 100) + 10
    shapes = [
        svg.box("card", 0, 0, width, height, 10),
        svg.titled(
            hub.path, [svg.text("mono strong", 13, 23, svg.fitted(hub.path, width - 36 - svg.SMALL_GLYPH * len(tally)))]
        ),
        svg.text("small dim end", width - 13, 23, tally),
    ]
    for n, folder in enumerate(folders):
        y = middle + (n - (len(folders) - 1) / 2) * _ROW
        bend = (x + radius + left) / 2
        curve = f"M{x} {middle:.1f}C{bend:.1f} {middle:.1f} {bend:.1f} {y:.1f} {left:.1f} {y:.1f}"
        shapes.append(svg.element("path", "ribbon", d=curve, stroke_width=1.5 + 16 * len(folder.paths) / most))
        shapes += _importers(folder, folders, affected, left + 8, y, width - 13)
    number = svg.text("count", x, middle + 4.5, f"{total:,}")
    return [*shapes, svg.element("circle", "hub", cx=x, cy=middle, r=radius), number]


def _importers(folder: Folder, peers: list[Folder], affected: set[str], x: float, y: float, end: float) -> list[Markup]:
    """Draw a dot for each importer where they fit, or else a bar."""
    most = max(len(peer.paths) for peer in peers)
    longest_name = svg.GLYPH * max(len(peer.name) for peer in peers) + 1
    room_for_name = max(end - x - 130, min(end - x - 38, 150))  # on a narrow card, the dots give way
    label = min(longest_name, room_for_name, 300)
    start = x + label + 48
    room = end - start
    shapes = [
        svg.titled(folder.name, [svg.text("mono", x, y + 4, svg.fitted(folder.name, label))]),
        svg.text("small dim end", start - 10, y + 4, f"{len(folder.paths):,}"),
    ]
    if most * _DOT <= room:
        for n, path in enumerate(sorted(folder.paths, key=lambda path: path not in affected)):
            dot = svg.element("circle", "dot full" if path in affected else "dot", cx=start + n * _DOT + 4, cy=y, r=3.6)
            shapes.append(svg.titled(path, [dot]))
    elif room > 40:
        for css, count in (("dot", len(folder.paths)), ("dot full", len(affected.intersection(folder.paths)))):
            shapes.append(svg.box(css, start, y - 4, room * count / most, 8, 2))
    return shapes
