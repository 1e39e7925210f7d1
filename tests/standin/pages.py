"""What a browser visits: a public file, signing in to an App, and registering one from a manifest."""

import base64
import hashlib
import json
import re
import secrets
from html import escape
from urllib.parse import urlencode

from aiohttp import web
from yarl import URL

from .call import GITHUB, Refusal, found

routes = web.RouteTableDef()


def _redirect_with_code(request, target, subject):
    code = secrets.token_hex(10)
    request.app[GITHUB].codes[code] = subject
    state = {"state": request.query["state"]} if "state" in request.query else {}
    return web.Response(status=302, headers={"Location": str(URL(target).update_query(code=code, **state))})


def _challenge(verifier):
    return base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")


def _app(github, client_id):
    return found(next((app for app in github.apps if app.client_id == client_id), None))


def _is_member(github, owner, login):
    has_role = any(repo.owner is owner and login.lower() in repo.roles for repo in github.repositories.values())
    return has_role and login not in owner.outside_collaborators


@routes.get("/{owner}/{repo}/blob/{commit}/{path:.+}")
async def show_file(request):
    place = request.match_info
    repo = found(request.app[GITHUB].repositories.get(f"{place['owner']}/{place['repo']}".lower()))
    _, _, content = found(None if repo.private else repo.git.read(f"{place['commit']}:{place['path']}"))
    return web.Response(body=content, content_type="text/plain")


@routes.get("/login/oauth/authorize")
async def authorize(request):
    """Signs in `github.browser_user`, or asks for a login in a form. A private App takes only its owner's members."""
    github, query = request.app[GITHUB], request.query
    app = _app(github, query.get("client_id"))
    target = found(query.get("redirect_uri") or next(iter(app.callback_urls), None))
    if app.callback_urls and target not in app.callback_urls:
        raise Refusal(400, "The redirect_uri is not associated with this application.")
    if login := query.get("login") or github.browser_user:
        if not (app.public or _is_member(github, app.owner, login)):
            raise Refusal(404, "Not Found")
        return _redirect_with_code(request, target, (app, login, query.get("code_challenge")))
    kept = "".join(f'<input type="hidden" name="{escape(k)}" value="{escape(v)}">' for k, v in query.items())
    form = f'<form>{kept}<label>Username <input name="login" autofocus></label> <button>Sign in</button></form>'
    return web.Response(text=f"<!doctype html><title>Stand-in for GitHub</title>{form}", content_type="text/html")


@routes.post("/login/oauth/access_token")
async def exchange_code(request):
    """A refusal is a 200 with an `error`, and the answer is a form unless JSON is asked for."""
    github = request.app[GITHUB]
    fields = {
        **request.query,
        **await (request.json() if request.content_type == "application/json" else request.post()),
    }
    app = _app(github, fields.get("client_id"))
    granted_to, login, challenge = github.codes.pop(fields.get("code"), (None, None, None))
    if fields.get("client_secret") != app.client_secret:
        answer = {"error": "incorrect_client_credentials"}
    elif granted_to is not app or challenge not in (None, _challenge(fields.get("code_verifier", ""))):
        answer = {"error": "bad_verification_code"}
    else:
        answer = {
            "access_token": github.user_token(login, app),
            "token_type": "bearer",
            "scope": "",
            "expires_in": 3600,
        }
    if "json" in request.headers.get("Accept", ""):
        return web.json_response(answer)
    return web.Response(text=urlencode(answer), content_type="application/x-www-form-urlencoded")


@routes.post("/settings/apps/new")
@routes.post("/organizations/{org}/settings/apps/new")
async def register_app(request):
    manifest = json.loads((await request.post())["manifest"])
    if "url" not in manifest:
        raise Refusal(422, 'Invalid GitHub App configuration: "url" wasn\'t supplied.')
    app = request.app[GITHUB].create_app(
        re.sub(r"\W+", "-", manifest.get("name", "app").lower()),
        request.match_info.get("org", "acme"),
        permissions={"metadata": "read"} | manifest.get("default_permissions", {}),
        events=manifest.get("default_events", []),
        webhook_url=manifest.get("hook_attributes", {}).get("url"),
        public=manifest.get("public", False),
        callback_urls=manifest.get("callback_urls", []),
    )
    return _redirect_with_code(request, manifest["redirect_url"], (app, None, None))
