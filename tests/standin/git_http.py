"""Fetching over git's smart HTTP protocol."""

import asyncio
import base64
import subprocess

from aiohttp import web

from .call import GITHUB, Refusal, valid_token
from .storage import GIT_ENV

routes = web.RouteTableDef()


def _repository(request):
    github, path = request.app[GITHUB], request.match_info
    repo = github.repositories.get(f"{path['owner']}/{path['repo'].removesuffix('.git')}".lower())
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    if not credential and repo and not repo.private:
        return repo
    if scheme.lower() != "basic":
        raise Refusal(401, "Authentication required", {"WWW-Authenticate": 'Basic realm="GitHub"'})
    token = valid_token(github, base64.b64decode(credential).decode().partition(":")[2])
    if not repo or (repo.private and not token.reaches(repo)):
        raise Refusal(404, "Repository not found.")
    if repo.private and not token.may("contents"):
        raise Refusal(403, "Write access to repository not granted.")
    return repo


async def _upload_pack(request, *options):
    command = ["git", "upload-pack", "--stateless-rpc", *options, _repository(request).git.path]
    env = GIT_ENV | {"GIT_PROTOCOL": request.headers.get("Git-Protocol", "")}
    done = await asyncio.to_thread(subprocess.run, command, input=await request.read(), env=env, capture_output=True)
    return done.stdout


@routes.get("/{owner}/{repo}/info/refs")
async def advertise(request):
    if request.query.get("service") != "git-upload-pack":
        raise Refusal(403, "The stand-in serves fetches only.")
    banner = b"" if "version=2" in request.headers.get("Git-Protocol", "") else b"001e# service=git-upload-pack\n0000"
    refs = await _upload_pack(request, "--advertise-refs")
    return web.Response(body=banner + refs, content_type="application/x-git-upload-pack-advertisement")


@routes.post("/{owner}/{repo}/git-upload-pack")
async def fetch(request):
    return web.Response(body=await _upload_pack(request), content_type="application/x-git-upload-pack-result")
