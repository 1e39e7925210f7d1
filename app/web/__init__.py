"""The App's pages. They change nothing, and show a repository only to someone whom GitHub lets read it."""

from collections.abc import AsyncIterator

from aiohttp import web

from ..ledger.writer import Ledger
from ..settings import Settings
from .access import Access
from .views import Health, Views, public_keys


def mount(application: web.Application, settings: Settings, ledger: Ledger, health: Health) -> None:
    application.router.add_get("/keys.pem", public_keys(ledger.engine))
    if not settings.sign_in:
        return
    access, views = Access(settings), Views(ledger.engine, health)
    repository = "/repos/{owner:[\\w-][\\w.-]*}/{name:[\\w.-]+}"
    verdict = repository + "/verdicts/{id:[0-9a-f]+}"
    application.add_routes(
        [
            web.get("/login", access.begin),
            web.get("/login/callback", access.finish),
            web.post("/logout", access.end),
            web.get("/", access.with_repositories(views.repositories)),
            web.get(repository, access.with_repository(views.dashboard)),
            web.get(verdict, access.with_repository(views.verdict)),
            web.get(f"{verdict}/receipt", access.with_repository(views.receipt)),
        ]
    )

    async def connected(_: web.Application) -> AsyncIterator[None]:
        async with access.github.client:
            yield

    application.cleanup_ctx.append(connected)
