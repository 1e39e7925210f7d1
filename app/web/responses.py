"""The responses of the pages, each with the headers that lock it down."""

from collections.abc import Callable
from typing import Any

from aiohttp import web

from scopegate.report.html.pages import content_policy, page

PageHandler = Callable[[web.Request], web.Response]
_HEADERS = {
    "Cache-Control": "no-store",  # a page must not outlive its reader's access
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def respond(text: str, content_type: str, status: int = 200, **headers: str) -> web.Response:
    policy = {"Content-Security-Policy": f"{content_policy()}; frame-ancestors 'none'"}
    return web.Response(text=text, content_type=content_type, status=status, headers=_HEADERS | policy | headers)


def html(template: str, status: int = 200, **values: Any) -> web.Response:
    return respond(page(template, __package__, **values), "text/html", status)


def redirect(location: str) -> web.Response:
    return respond("", "text/plain", 303, Location=location)


def message(status: int, heading: str, text: str, action: str, href: str, login: str = "") -> web.Response:
    return html("message.html", status, heading=heading, text=text, action=action, href=href, login=login)


def not_found(login: str) -> web.Response:
    """Answer 404, in the same words whether the page is missing or closed to this reader."""
    text = "It does not exist, your GitHub account cannot read its repository, or the App is not installed there."
    return message(404, "No such page", text, "Your inbox", "/", login)
