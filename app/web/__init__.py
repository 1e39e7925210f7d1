"""The App's pages. They change nothing, and show a repository only to someone whom GitHub lets read it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web
from sqlalchemy.exc import InterfaceError, OperationalError

from scopegate.report.html.pages import compile_pages

from ..ledger.writer import Ledger
from ..settings import Settings
from ..store import Store
from .access import Access
from .inbox import Inbox
from .responses import PageHandler, message
from .views import Health, Views

_REPOSITORY = r"/repos/{owner:[\w-][\w.-]*}/{name:\.*[\w-][\w.-]*}"
_VERDICT = _REPOSITORY + "/verdicts/{id:[0-9a-f]+}"


def mount(application: web.Application, settings: Settings, ledger: Ledger, health: Health) -> None:
    threads = ThreadPoolExecutor(8, "pages")  # their own, so that slow pages never hold up a webhook

    def route(method: str, path: str, page: PageHandler) -> None:
        async def handle(request: web.Request) -> web.Response:
            try:
                return await asyncio.get_running_loop().run_in_executor(threads, page, request)
            except (OperationalError, InterfaceError):
                again = request.path if method == "GET" else "/"
                return message(503, "The database did not answer", "Nothing is lost or changed.", "Try again", again)

        application.router.add_route(method, path, handle)

    views = Views(ledger.engine, health)
    route("GET", "/keys.pem", views.keys)
    if settings.has_sign_in:
        threads.submit(compile_pages, __package__)
        access = Access(settings, Store(ledger.engine))
        route("GET", "/login", access.begin)
        route("GET", "/login/callback", access.finish)
        route("POST", "/logout", access.end)
        inbox = Inbox(ledger.engine, settings.public_url)
        route("GET", "/", access.signed_in(inbox.page))
        route("GET", "/inbox.json", access.signed_in(inbox.json))
        route("GET", "/repos", access.signed_in(inbox.repositories))
        route("GET", _REPOSITORY, access.with_repository(views.dashboard))
        route("GET", _VERDICT, access.with_repository(views.verdict))
        route("GET", f"{_VERDICT}/receipt", access.with_repository(views.receipt))
        route("GET", "/{elsewhere:.*}", access.elsewhere)
