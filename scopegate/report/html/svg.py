"""SVG as markup. Whatever is not already markup is escaped."""

from collections.abc import Iterable

from markupsafe import Markup, escape


def element(tag: str, css: str = "", inside: Iterable[str] | str = "", **attributes: object) -> Markup:
    pairs = {"class": css, **attributes} if css else attributes
    written = "".join(f' {name.replace("_", "-")}="{escape(_rounded(value))}"' for name, value in pairs.items())
    return Markup(f"<{tag}{written}>{Markup().join([inside] if isinstance(inside, str) else inside)}</{tag}>")


def picture(css: str, width: float, height: float, label: str, shapes: Iterable[str]) -> Markup:
    return element("svg", css, shapes, viewBox=f"0 0 {width:g} {height:g}", role="group", aria_label=label)


def box(css: str, x: float, y: float, width: float, height: float, corner: float = 0) -> Markup:
    return element("rect", css, x=x, y=y, width=width, height=height, rx=corner)


def titled(title: str, shapes: Iterable[str]) -> Markup:
    return element("g", "", [element("title", "", title), *shapes])


def _rounded(value: object) -> object:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else value
