"""Small charts. They stretch by percentages, so that their text keeps its size on any screen."""

from collections.abc import Sequence
from datetime import UTC, datetime
from math import ceil

from markupsafe import Markup

from scopegate.model.wording import counted
from scopegate.record.figures import Passes
from scopegate.report.html import svg

_TOP, _FLOOR = 20, 150


def meter(part: float, whole: float, css: str = "") -> Markup:
    share = f"{100 * part / whole if whole else 0:.1f}%"
    bars = [svg.element("rect", "track", width="100%"), svg.element("rect", f"fill {css}", width=share)]
    return svg.element("svg", "meter", bars, aria_hidden="true")


def columns(weeks: Sequence[int], weekly: Sequence[Passes]) -> Markup:
    """Pull requests in each week, stacked by how soon they passed."""
    step, most = 100 / len(weeks), max(1, *(passes.pulls for passes in weekly))
    width, weeks_per_label = min(step * 0.6, 7), ceil(len(weeks) / 4)
    shapes = [svg.element("line", "axis", x2="100%", y1=_FLOOR, y2=_FLOOR)]
    for n, (week, passes) in enumerate(zip(weeks, weekly, strict=True)):
        left, middle, y = f"{step * (n + 0.5) - width / 2:.2f}%", f"{step * (n + 0.5):.2f}%", float(_FLOOR)
        parts = []
        first, three = passes.first.part, passes.three.part
        for css, count in (("first", first), ("three", three - first), ("held", passes.pulls - three)):
            if height := (_FLOOR - _TOP) * count / most:
                y -= height
                parts.append(svg.element("rect", css, x=left, y=y, width=f"{width:.2f}%", height=height))
        if passes.pulls and len(weeks) <= 26:
            parts.append(svg.element("text", "middle total", f"{passes.pulls:,}", x=middle, y=y - 6))
        shapes.append(svg.titled(_summary(week, passes), parts))
        if n % weeks_per_label == weeks_per_label // 2:
            shapes.append(svg.element("text", "middle", _day(week), x=middle, y=_FLOOR + 18))
    return svg.element("svg", "columns", shapes, height=_FLOOR + 24, role="group", aria_label="Pull requests by week")


def spark(weeks: Sequence[int], weekly: Sequence[Passes]) -> Markup:
    """The share that passed on the first push, in each week."""
    step, shapes = min(108 / len(weeks), 9), []
    for n, (week, passes) in enumerate(zip(weeks, weekly, strict=True)):
        if passes.pulls:
            height = 20 * passes.first.part / passes.pulls
            bars = [
                svg.box("track", n * step, 0, step * 0.75, 20),
                svg.box("fill", n * step, 20 - height, step * 0.75, height),
            ]
            shapes.append(svg.titled(_summary(week, passes), bars))
        else:
            shapes.append(svg.box("track", n * step, 19, step * 0.75, 1))
    return svg.picture("spark", 108, 20, "First-push passes by week", shapes)


def _day(week: int) -> str:
    day = datetime.fromtimestamp(week, UTC)
    return f"{day.day} {day:%b}"


def _summary(week: int, passes: Passes) -> str:
    return f"Week of {_day(week)}: {counted(passes.pulls, 'pull request')}, {passes.first} passed at once"
