"""The templates, and the one policy under which every page is shown."""

import base64
import hashlib
import re
from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from typing import Any
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scopegate import __version__
from scopegate.model.credentials.masking import mask
from scopegate.model.wording import counted
from scopegate.report.html import blast_map, charts, reach
from scopegate.report.html.folders import folders_of
from scopegate.report.summary import is_linkable, printable


def page(template: str, package: str = __package__, **values: Any) -> str:
    """Fill a template. `package` may add templates of its own, which extend these."""
    text = _environment(package).get_template(template).render(values)
    return text.encode("ascii", "xmlcharrefreplace").decode()  # so that no shell's encoding can spoil the file


def compile_pages(package: str) -> None:
    """Compile every template. That takes far longer than filling one, so a server does it before anyone asks."""
    for template in _environment(package).list_templates(["html"]):
        _environment(package).get_template(template)


@cache
def content_policy() -> str:
    """The Content-Security-Policy, which allows the one stylesheet and no script."""
    digest = base64.b64encode(hashlib.sha256(_stylesheet().encode()).digest()).decode()
    return f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; base-uri 'none'; form-action 'self'"


@cache
def _stylesheet() -> str:
    return PackageLoader(__package__).get_source(Environment(), "style.css")[0]


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_masked,
    )
    environment.globals.update(
        stylesheet=Markup(_stylesheet()),
        content_policy=content_policy(),
        version=__version__,
        zones_of=blast_map.zones_of,
        cards_of=blast_map.cards_of,
        strayed_to=blast_map.strayed_to,
        address_of=blast_map.address_of,
        drawn_and_named=reach.drawn_and_named,
        branches_of=reach.branches_of,
        folders_of=folders_of,
        charts=charts,
    )
    environment.filters.update(
        counted=counted, printable=printable, prose=_prose, link=_link, moment=_moment, age=_age, number="{:,}".format
    )
    environment.filters.update(wrapping=_wrapping, wrapping_prose=partial(_prose, show=_wrapping))
    return environment


def _masked(value: object) -> object:
    """Mask each value that a template shows. What an earlier release stored may hold what it did not know to hide."""
    if isinstance(value, Markup):
        return Markup(mask(str(value)))
    return mask(value) if isinstance(value, str) else value


def _prose(text: str, show: Callable[[str], str] = str) -> Markup:
    """Render a message, in which backticks mark names."""
    pieces = re.split(r"(?<!`)`([^`]+)`(?!`)", printable(text))
    return Markup().join(
        Markup("<code>{}</code>").format(show(text)) if n % 2 else text for n, text in enumerate(pieces)
    )


def _wrapping(name: str) -> Markup:
    """Let a name wrap: between its folders or its dotted parts if that is enough, and else between its words."""
    name = mask(name)  # tags would disguise a token
    parts = []
    for part in re.split(r"(?<=/)|( )" if "/" in name else r"(?<=\w\.)(?=\w{5})|( )", name):
        if part == " ":
            parts.append(part)
        elif part:
            words = re.split(r"(?<=[^\W_][_.-])(?=\w{3})|(?<=[a-z])(?=[A-Z])", part)
            parts.append(Markup("<span>{}</span>").format(Markup("<wbr>").join(words)))
    return Markup('<span class="name">{}</span>').format(Markup().join(parts))


def _link(label: str, url: str | None) -> str:
    if not url or not is_linkable(url):
        return label
    return Markup('<a href="{}" rel="noreferrer">{}</a>').format(quote(url, ":/?#=&%@+~", errors="replace"), label)


def _moment(time: str) -> str:
    return f"{datetime.fromisoformat(time):%Y-%m-%d %H:%M} UTC"


def _age(seconds: float) -> str:
    for unit, length, least in (("day", 86_400, 2), ("hour", 3_600, 2), ("minute", 60, 1)):
        if seconds >= least * length:
            return counted(int(seconds // length), unit)
    return "under a minute"
