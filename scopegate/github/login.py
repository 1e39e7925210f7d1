"""The GitHub that a clone comes from, and the user's token for it. A token goes only to the host that it is for."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from scopegate.errors import GateError
from scopegate.git.remotes import Remote, read_remote
from scopegate.git.repository import Repository
from scopegate.github.client import ADDRESS, Hosts, is_cloud

_TOKENS = ("GH_TOKEN", "GITHUB_TOKEN")
_ENTERPRISE_TOKENS = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
_GH_SECONDS = 60  # a key ring may ask for its password


class Login(NamedTuple):
    """A repository on GitHub, and a token for that GitHub. `source` says where the token came from."""

    repository: str
    hosts: Hosts
    token: str
    source: str


def remotes_of(repository: Repository) -> Iterator[Remote]:
    """List a clone's remotes, with the likeliest home of its pull requests first: gh's default, upstream, origin."""
    settings = repository.remotes
    names = [name.removesuffix(".url") for name in settings if name.endswith(".url")]
    names.sort(key=lambda name: (settings.get(f"{name}.gh-resolved") != "base", name != "upstream", name != "origin"))
    for name in names:
        rewritten = repository.text("remote", "get-url", "--", name)  # by `insteadOf`
        yield from filter(None, map(read_remote, (settings[f"{name}.url"], rewritten)))


def log_in(remotes: Iterable[Remote]) -> Login:
    """Pick the first of the remotes for whose host the user has a token."""
    remotes = list(dict.fromkeys(remotes))
    if not remotes:
        raise GateError("This clone has no remote on GitHub. Add one, or give the pull request's address.")
    for remote in remotes:
        hosts = _hosts(remote.host)
        if found := _from_environment(remote.host) or _from_gh(remote.host):
            source, token = found
            if not re.fullmatch("[!-~]+", token):
                raise GateError(f"{source} is not a token.")
            return Login(remote.name, hosts, token, source)
    raise GateError(_no_token(remotes[0].host))


def _named_hosts() -> Hosts | None:
    """The GitHub that the variables of a workflow name."""
    names = [f"GITHUB_{name}_URL" for name in ("SERVER", "API", "GRAPHQL")]
    addresses = [os.environ.get(name, "").strip() for name in names]
    for name, address in zip(names, addresses, strict=True):
        if not re.fullmatch(ADDRESS, address, re.ASCII):
            raise GateError(f"{name} is not an http or https address.")
    return Hosts.of(*addresses) if any(addresses) else None


def _hosts(host: str) -> Hosts:
    named = _named_hosts()
    return named if named and _host_of(named.web) == host else Hosts.of(f"https://{host}")


def _from_environment(host: str) -> tuple[str, str] | None:
    """Find a variable's token. As for gh, GH_TOKEN is for GitHub's cloud, unless a workflow names its own server."""
    server = _host_of(named.web) if (named := _named_hosts()) else ""
    names: list[str] = []
    if not is_cloud(host) and host in (server, _host_of(os.environ.get("GH_HOST", ""))):
        names += _ENTERPRISE_TOKENS
    if host == server or (is_cloud(host) and not server):
        names += _TOKENS
    return next(((name, token) for name in names if (token := os.environ.get(name, "").strip())), None)


def _from_gh(host: str) -> tuple[str, str] | None:
    """Find the token that gh has stored. It is not shown the variables, since it gives one for any host at all."""
    if not (gh := shutil.which("gh")):
        return None
    env = {name: value for name, value in os.environ.items() if name not in _TOKENS + _ENTERPRISE_TOKENS}
    command = [gh, "auth", "token", f"--hostname={host}"]
    try:
        done = subprocess.run(command, env=env, input="", capture_output=True, text=True, timeout=_GH_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        raise GateError("`gh auth token` did not answer. Run it to see why.") from None
    return ("The login of gh", done.stdout.strip()) if not done.returncode and done.stdout.strip() else None


def _host_of(address: str) -> str:
    return urlsplit(address if "://" in address else f"//{address.strip()}").hostname or ""


def _no_token(host: str) -> str:
    variables = "GH_TOKEN" if is_cloud(host) else f"GH_HOST={host} and GH_ENTERPRISE_TOKEN"
    advice = f"There is no token for {host}. Run `gh auth login --hostname {host}`, or set {variables}."
    if (named := _named_hosts()) and _host_of(named.web) != host:
        return f"{advice} GH_TOKEN counts only for {_host_of(named.web)} while a GITHUB_*_URL variable names that."
    return advice
