"""`scopegate-app setup`: register an App through GitHub's manifest flow, and save its credentials privately."""

import asyncio
import json
import os
import re
import secrets
from html import escape
from pathlib import Path

from aiohttp import web

from scopegate.errors import GateError
from scopegate.github.client import Client, Json, connect, path

from .manifest import manifest
from .settings import CREDENTIALS, PRIVATE_KEY, Settings, is_address

_WITHIN = 3600  # GitHub's own limit on the flow


def register(settings: Settings, url: str | None, organisation: str | None, name: str | None) -> None:
    public_url = (url or settings.public_url).strip().rstrip("/").removesuffix("/webhook")
    if not is_address(public_url):
        raise GateError("Say where GitHub can reach this server, as in `--url https://gate.example.com`.")
    if organisation and not re.fullmatch(r"[\w-]+", organisation):
        raise GateError("--org takes the organisation's login, as in `--org acme`.")
    for file in (settings.data_dir / CREDENTIALS, settings.data_dir / PRIVATE_KEY):
        if os.path.exists(file):
            raise GateError(f"{file} holds another App's credentials. Move it, or set SCOPEGATE_DATA_DIR.")
    try:  # GitHub shows the key only once, so find out now whether it can be saved
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        (settings.data_dir / "server.lock").touch(0o600)
    except OSError as error:
        raise GateError(f"Cannot write to {settings.data_dir}: {error.strerror}. Set SCOPEGATE_DATA_DIR.") from None
    name = name or f"scopegate-{organisation or secrets.token_hex(3)}"[:34]
    app = asyncio.run(_Registration(settings, public_url, organisation, name).run())
    print(f"Registered {app['name']}. Its credentials are in {settings.data_dir}.")
    print("1. Start the server: scopegate-app serve")
    print(f"2. Install the App: {app['html_url']}/installations/new")
    print("3. Once it has judged a pull request, require the check `scopegate` from this App in a ruleset.")
    print("4. Confirm it all: scopegate-app doctor")


class _Registration:
    """Serves two pages. The first sends the manifest to GitHub, which returns the browser to the second with a code."""

    def __init__(self, settings: Settings, public_url: str, organisation: str | None, name: str) -> None:
        self._settings, self._public_url, self._name = settings, public_url, name
        self._form = settings.hosts.web + (path("organizations", organisation) if organisation else "")
        self._state = secrets.token_urlsafe(24)
        self._here = f"http://127.0.0.1:{settings.port}"

    async def run(self) -> Json:
        self._done: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        application = web.Application()
        application.add_routes([web.get("/", self._begin), web.get("/registered", self._finish)])
        runner = web.AppRunner(application, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, self._settings.host, self._settings.port).start()
            print(f"Open this in a browser that is signed in to GitHub:\n{self._here}/?state={self._state}", flush=True)
            return await asyncio.wait_for(self._done, _WITHIN)
        except TimeoutError:
            raise GateError("Nobody finished the registration within an hour. Run `setup` again.") from None
        except (OSError, UnicodeError) as error:
            cure = "If the server is running, stop it. Otherwise check SCOPEGATE_HOST and PORT."
            raise GateError(f"Cannot go on: {error}. {cure}") from None
        finally:
            await runner.cleanup()

    async def _begin(self, request: web.Request) -> web.Response:
        self._check_state(request)
        fields = json.dumps(manifest(self._name, self._public_url, f"{self._here}/registered"))
        return _page(
            f'<form method="post" action="{escape(self._form)}/settings/apps/new?state={self._state}">'
            f'<input type="hidden" name="manifest" value="{escape(fields)}">'
            "<p>GitHub will show the App's name for you to confirm. It asks for no write access to code.</p>"
            "<button>Register on GitHub</button></form>"
        )

    async def _finish(self, request: web.Request) -> web.Response:
        self._check_state(request)
        try:
            with connect() as http:
                github = Client(http, self._settings.hosts, lambda _: "")
                app = github.send("POST", path("app-manifests", request.query.get("code", ""), "conversions"))
        except GateError as error:
            return _page(f"<p>{escape(str(error))}</p><p>Reload this page to try again.</p>", 502)
        self._save(app)
        self._done.set_result(app)
        return _page(f'<p>Registered. Next, <a href="{escape(app["html_url"])}/installations/new">install it</a>.</p>')

    def _check_state(self, request: web.Request) -> None:
        if not secrets.compare_digest(request.query.get("state", "").encode(errors="replace"), self._state.encode()):
            raise web.HTTPForbidden(text="Open the whole address that `scopegate-app setup` printed.\n")

    def _save(self, app: Json) -> None:
        hosts, folder = self._settings.hosts, self._settings.data_dir
        values = {
            "APP_ID": app["id"],
            "WEBHOOK_SECRET": app["webhook_secret"] or "",
            "CLIENT_ID": app["client_id"],
            "CLIENT_SECRET": app["client_secret"],
            "PUBLIC_URL": self._public_url,
            "GITHUB_URL": hosts.web,
            "GITHUB_API_URL": hosts.api,
            "GITHUB_GRAPHQL_URL": hosts.graphql,
        }
        _write_privately(folder / PRIVATE_KEY, app["pem"])
        _write_privately(folder / CREDENTIALS, "".join(f"SCOPEGATE_{key}={value}\n" for key, value in values.items()))
        if not app["webhook_secret"]:
            print("GitHub made no webhook secret. Set one on the App's page, and in SCOPEGATE_WEBHOOK_SECRET.")


def _page(body: str, status: int = 200) -> web.Response:
    head = '<!doctype html><meta name="color-scheme" content="light dark"><title>Set up scopegate</title>'
    frame = '<body style="font: 1.1rem/1.5 system-ui; max-width: 36rem; margin: 4rem auto"><h1>Set up scopegate</h1>'
    return web.Response(status=status, text=head + frame + body, content_type="text/html")


def _write_privately(file: Path, text: str) -> None:
    with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as out:
        out.write(text)
