"""Who someone is and what they may do."""

import base64

from aiohttp import web

from .. import payloads
from ..call import Refusal, found


def permission(call):
    repo, account = call.repo("metadata"), found(call.github.accounts.get(call.path["username"].lower()))
    role = {"role_name": repo.role(account.login)}
    return {"permission": repo.access(account.login), "user": payloads.user(account) | role, **role}


def _team(call):
    """A token that may not read teams is told that there is no such team."""
    token, org = call.token, call.path["org"].lower()
    foreign = token.installation and token.installation.account.login.lower() != org
    team = (
        call.github.teams.get(f"{org}/{call.path['team_slug'].lower()}")
        if token.may("members") and not foreign
        else None
    )
    return found(team)


def membership(call):
    return {"state": found(_team(call).state(call.path["username"])), "role": "member", "url": str(call.request.url)}


def members(call):
    return call.page([call.github.account(login) for login in sorted(_team(call).everyone)], payloads.user)


def _person(call):
    if call.token.account.type != "User":
        raise Refusal(403, "Resource not accessible by integration")
    return call.token.account


def signed_in_user(call):
    return {
        **payloads.user(_person(call)),
        **dict.fromkeys(("name", "bio", "blog", "company", "email", "hireable", "location")),
        **dict.fromkeys(("followers", "following", "public_gists", "public_repos"), 0),
        **dict.fromkeys(("created_at", "updated_at"), payloads.LONG_AGO),
    }


def _granted(call, installation):
    login = _person(call).login.lower()
    return [repo for repo in installation.repositories if repo.roles.get(login)]


def _user_installations(call):
    return [i for i in call.github.installations if i.app is call.token.app and _granted(call, i)]


def user_installations(call):
    """With `hides_behind_single_sign_on`, such an organisation is left out, and only a header tells of it."""
    shown = _user_installations(call)
    if hidden := [
        i for i in shown if i.account.hides_behind_single_sign_on and call.token.needs_single_sign_on(i.account)
    ]:
        call.headers["X-GitHub-SSO"] = f"partial-results; organizations={','.join(str(i.account.id) for i in hidden)}"
    return call.page([i for i in shown if i not in hidden], payloads.installation, "installations")


def user_repositories(call):
    installation = found(next((i for i in _user_installations(call) if i.id == call.number("installation_id")), None))
    call.need_single_sign_on(installation.account)
    login = call.token.account.login
    return call.page(_granted(call, installation), lambda repo: payloads.repository_for(repo, login), "repositories")


def revoke_token(call):
    token = found(call.github.tokens.get(call.json.get("access_token")))
    client = f"{call.path['client_id']}:{found(token.app).client_secret}"
    if call.request.headers.get("Authorization") != f"Basic {base64.b64encode(client.encode()).decode()}":
        raise Refusal(404, "Not Found")
    del call.github.tokens[call.json["access_token"]]
    return web.Response(status=204)


ROUTES = {
    "DELETE /applications/{client_id}/token": revoke_token,
    "GET /repos/{owner}/{repo}/collaborators/{username}/permission": permission,
    "GET /orgs/{org}/teams/{team_slug}/memberships/{username}": membership,
    "GET /orgs/{org}/teams/{team_slug}/members": members,
    "GET /user": signed_in_user,
    "GET /user/installations": user_installations,
    "GET /user/installations/{installation_id}/repositories": user_repositories,
}
