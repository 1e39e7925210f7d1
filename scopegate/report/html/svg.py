"""SVG as markup. Whatever is not already markup is escaped."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from markupsafe import Markup, escape

GLYPH = 7.6  # the widest that a character of the maps' 12.5px monospace gets
SMALL_GLYPH = 6.4
WIDE = 900  # past this width, a map has room for two things side by side


def element(tag: str, css: str = "", inside: Iterable[str] | str = "", **attributes: object) -> Markup:
    pairs = {"class": css, **attributes} if css else attributes
    written = "".join(f' {name.replace("_", "-")}="{escape(_rounded(value))}"' for name, value in pairs.items())
    return Markup(f"<{tag}{written}>{Markup().join([inside] if isinstance(inside, str) else inside)}</{tag}>")


def picture(css: str, width: float, height: float, label: str, shapes: Iterable[str]) -> Markup:
    return element("svg", css, shapes, viewBox=f"0 0 {width:g} {height:g}", role="group", aria_label=label)


def box(css: str, x: float, y: float, width: float, height: float, corner: float = 0) -> Markup:
    return element("rect", css, x=x, y=y, width=width, height=height, rx=corner)


def text(css: str, x: float, y: float, words: str) -> Markup:
    return element("text", css, words, x=x, y=y)


def mark(name: str, x: float, y: float, size: float = 12) -> Markup:
    return element("use", name, href=f"#{name}", x=x, y=y, width=size, height=size)


def titled(title: str, shapes: Iterable[str], href: str = "") -> Markup:
    inside = [element("title", "", title), *shapes]
    return element("a", "", inside, href=href) if href else element("g", "", inside)


def fitted(words: str, pixels: float, *, keep_start: bool = False) -> str:
    """Shorten words to fit a width. A path keeps its end, which says the most."""
    room = pixels / GLYPH
    letters = words if keep_start else words[::-1]
    for count, letter in enumerate(letters):
        room -= 2 if east_asian_width(letter) in "WF" else 1
        if room < 0:
            kept = letters[: max(count - 1, 0)] + "…"
            return kept if keep_start else kept[::-1]
    return words


def _rounded(value: object) -> object:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else value
