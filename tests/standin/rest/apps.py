"""Apps, installations, their tokens and their deliveries."""

from .. import payloads
from ..accounts import ACCESS, Token
from ..call import Refusal, found
from ..records import timestamp


def _installations(call):
    app = call.app
    return [installation for installation in call.github.installations if installation.app is app]


def _installation(call):
    return found(next((i for i in _installations(call) if i.id == call.number("installation_id")), None))


def get_app(call):
    return payloads.app(call.app) | {"installations_count": len(_installations(call))}


def repository_installation(call):
    holding = [i for i in _installations(call) if call.named_repo() in i.repositories]
    return payloads.installation(found(next(iter(holding), None)))


def create_token(call):
    installation = _installation(call)
    if installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    permissions = {"metadata": "read"} | (call.json.get("permissions") or installation.permissions)
    if any(ACCESS[level] > ACCESS[installation.permissions.get(name)] for name, level in permissions.items()):
        raise Refusal(422, "The permissions requested are not granted to this installation.")
    asked = {*call.json.get("repository_ids", []), *call.json.get("repositories", [])}
    only = [repo for repo in installation.repositories if asked & {repo.id, repo.name}]
    if len(only) < len(asked):
        raise Refusal(422, "There is at least one repository that does not exist or is not accessible.")
    token = Token(installation.app.bot, installation.app, permissions, installation, only or None)
    answer = {"token": call.github.issue_token(token), "expires_at": timestamp(token.expires_at)}
    return 201, answer | {"permissions": permissions, "repository_selection": "selected"}


def installation_repositories(call):
    token = call.token
    if not token.installation:
        raise Refusal(403, "You must authenticate with an installation access token.")
    return call.page(list(filter(token.reaches, token.installation.repositories)), payloads.repository, "repositories")


def _deliveries(call):
    app = call.app
    return [d for d in reversed(call.github.webhooks.deliveries) if d.app is app and d.status is not None]


def _delivery(delivery):
    payload = delivery.payload
    failure = f"Invalid HTTP Response: {delivery.status}" if delivery.status else "failed to connect to host"
    return {
        "id": delivery.id,
        "guid": delivery.guid,
        "event": delivery.event,
        "action": payload.get("action"),
        "delivered_at": timestamp(delivery.at),
        "redelivery": delivery.redelivery,
        "duration": delivery.seconds,
        "status": "OK" if 200 <= delivery.status < 300 else failure,
        "status_code": delivery.status,
        "installation_id": payload.get("installation", {}).get("id"),
        "repository_id": payload.get("repository", {}).get("id"),
    }


def list_deliveries(call):
    wanted = {"success": [True], "failure": [False]}.get(call.query.get("status"), [True, False])
    deliveries = [d for d in _deliveries(call) if (200 <= d.status < 400) in wanted]
    return call.page(deliveries, _delivery, parameter="cursor")


def redeliver(call):
    delivery = found(next((d for d in _deliveries(call) if d.id == call.number("delivery_id")), None))
    call.github.webhooks.send(delivery.again())
    return 202, {}


def hook_config(call):
    return {"url": call.app.webhook_url or "", "content_type": "json", "secret": "********", "insecure_ssl": "0"}


def convert_manifest(call):
    app, *_ = found(call.github.codes.pop(call.path["code"], None))
    credentials = {"pem": app.private_key, "webhook_secret": app.webhook_secret, "client_secret": app.client_secret}
    return 201, payloads.app(app) | credentials


ROUTES = {
    "GET /app": get_app,
    "GET /app/installations": lambda call: call.page(_installations(call), payloads.installation),
    "GET /app/installations/{installation_id}": lambda call: payloads.installation(_installation(call)),
    "POST /app/installations/{installation_id}/access_tokens": create_token,
    "GET /repos/{owner}/{repo}/installation": repository_installation,
    "GET /installation/repositories": installation_repositories,
    "GET /app/hook/config": hook_config,
    "GET /app/hook/deliveries": list_deliveries,
    "POST /app/hook/deliveries/{delivery_id}/attempts": redeliver,
    "POST /app-manifests/{code}/conversions": convert_manifest,
}
