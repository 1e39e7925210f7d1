"""Repositories, their files, refs and rules."""

import base64
from urllib.parse import quote

from aiohttp import web

from .. import payloads
from ..call import Refusal, found
from ..records import timestamp


def get_repository(call):
    shown = payloads.repository_for(call.repo("metadata"), call.token.account.login)
    return shown | {"network_count": 0, "subscribers_count": 0}


def get_file(call):
    repo, path = call.repo("contents"), call.path["path"]
    sha, kind, content = found(repo.git.read(f"{call.query.get('ref', 'HEAD')}:{path}"))
    found(content if kind == "blob" else None)
    if "raw" in call.request.headers.get("Accept", ""):
        return web.Response(body=content, content_type="application/vnd.github.raw")
    url = f"{repo.api_url}/git/blobs/{sha}"
    return {
        "type": "file",
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": sha,
        "size": len(content),
        "encoding": "base64",
        "content": base64.encodebytes(content).decode(),
        **dict.fromkeys(("url", "git_url", "download_url"), url),
        "html_url": f"{repo.html_url}/blob/{call.query.get('ref', repo.default_branch)}/{quote(path)}",
        "_links": dict.fromkeys(("self", "git", "html"), url),
    }


def _ref(call, ref, sha):
    url = str(call.request.url)
    return {"ref": ref, "node_id": ref, "url": url, "object": {"type": "commit", "sha": sha, "url": url}}


def get_ref(call):
    ref = f"refs/{call.path['ref']}"
    return _ref(call, ref, found(call.repo("contents").git.resolve(ref)))


def create_ref(call):
    repo, branch = call.repo("contents", level="write"), call.json["ref"].removeprefix("refs/heads/")
    if branch in repo.branches:
        raise Refusal(422, "Reference already exists")
    return 201, _ref(call, call.json["ref"], repo.set_branch(branch, call.json["sha"], call.token.account.login))


def delete_ref(call):
    repo, branch = call.repo("contents", level="write"), call.path["ref"].removeprefix("heads/")
    if branch not in repo.branches:
        raise Refusal(422, "Reference does not exist")
    repo.set_branch(branch, None, call.token.account.login)
    return web.Response(status=204)


def matching_refs(call):
    """All of them at once: this list has no pages."""
    lines = call.repo("contents").git.text("for-each-ref", "--format=%(refname) %(objectname)").splitlines()
    return [_ref(call, *line.split()) for line in lines if line.startswith(f"refs/{call.path['ref']}")]


def get_branch(call):
    repo, name, url = call.repo("contents"), call.path["branch"], str(call.request.url)
    commit = payloads.commit(repo, repo.git.commits("-1", found(repo.branches.get(name)))[0])
    protection = {"protected": bool(repo.rules.on(name)), "protection": {}, "protection_url": url}
    return {"name": name, "commit": commit, "_links": {"html": url, "self": url}, **protection}


def activity(call):
    """The newest first. Only pushes are told apart from the creation of a branch."""
    shown = [
        {
            "id": number,
            "node_id": f"activity{number}",
            "before": before or "0" * 40,
            "after": after or "0" * 40,
            "ref": f"refs/heads/{branch}",
            "timestamp": timestamp(at),
            "activity_type": "push" if before else "branch_creation",
            "actor": None,
        }
        for number, (branch, before, after, at) in enumerate(call.repo("contents").pushes, 1)
        if call.query.get("ref") in (None, branch, f"refs/heads/{branch}")
    ]
    return call.page(shown[::-1], dict)


ROUTES = {
    "GET /repos/{owner}/{repo}/activity": activity,
    "GET /repos/{owner}/{repo}": get_repository,
    "GET /repos/{owner}/{repo}/contents/{path:.+}": get_file,
    "GET /repos/{owner}/{repo}/git/ref/{ref:.+}": get_ref,
    "GET /repos/{owner}/{repo}/git/matching-refs/{ref:.+}": matching_refs,
    "GET /repos/{owner}/{repo}/branches/{branch:.+}": get_branch,
    "POST /repos/{owner}/{repo}/git/refs": create_ref,
    "DELETE /repos/{owner}/{repo}/git/refs/{ref:.+}": delete_ref,
}
