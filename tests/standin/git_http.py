"""Fetching over git's smart HTTP protocol."""

import asyncio
import base64
import subprocess

from aiohttp import web

from .call import GITHUB, Refusal, valid_token
from .storage import GIT_ENV

routes = web.RouteTableDef()
_RESULT = "application/x-git-upload-pack-result"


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


def _start_upload_pack(request, *options):
    settings = ["-c", "uploadpack.keepAlive=1"]
    if seconds := request.app[GITHUB].faults.seconds_to_prepare_a_pack:
        settings += ["-c", f"uploadpack.packObjectsHook=sleep {seconds} &&"]
    command = ["git", *settings, "upload-pack", "--stateless-rpc", *options, _repository(request).git.path]
    env = GIT_ENV | {"GIT_PROTOCOL": request.headers.get("Git-Protocol", "")}
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


async def _upload_pack(request, *options):
    wanted = await request.read()
    output, _ = await asyncio.to_thread(_start_upload_pack(request, *options).communicate, wanted)
    return output


async def _stream_upload_pack(request):
    """Send each piece as git writes it, so that its keep-alives arrive."""
    wanted, response = await request.read(), web.StreamResponse(headers={"Content-Type": _RESULT})
    with _start_upload_pack(request) as git:
        git.stdin.write(wanted)
        git.stdin.close()
        await response.prepare(request)
        while data := await asyncio.to_thread(git.stdout.read1):
            await response.write(data)
    return response


@routes.get("/{owner}/{repo}/info/refs")
async def advertise(request):
    if request.query.get("service") != "git-upload-pack":
        raise Refusal(403, "The stand-in serves fetches only.")
    banner = b"" if "version=2" in request.headers.get("Git-Protocol", "") else b"001e# service=git-upload-pack\n0000"
    refs = await _upload_pack(request, "--advertise-refs")
    return web.Response(body=banner + refs, content_type="application/x-git-upload-pack-advertisement")


@routes.post("/{owner}/{repo}/git-upload-pack")
async def fetch(request):
    if request.app[GITHUB].faults.seconds_to_prepare_a_pack:
        return await _stream_upload_pack(request)
    return web.Response(body=await _upload_pack(request), content_type=_RESULT)
