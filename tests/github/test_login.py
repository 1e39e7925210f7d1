"""Which repository and which token `check --pr` picks. No request is made."""

import os

import pytest

from scopegate.errors import GateError
from scopegate.git.remotes import Remote, read_remote
from scopegate.git.repository import Repository
from scopegate.github.login import log_in, remotes_of

# Like gh, it gives a variable's token for any host, and a stored one only for a host that it has logged in to.
GH = """#!/bin/sh
[ "$1 $2" = "auth token" ] || exit 2
echo "$GH_TOKEN$GITHUB_TOKEN$GH_ENTERPRISE_TOKEN" | grep . && exit
[ "$3" = "--hostname=$LOGGED_IN_TO" ] && echo stored
"""
SERVER = "git.example.com"


@pytest.fixture(autouse=True)
def gh(tmp_path, monkeypatch):
    (tmp_path / "gh").write_text(GH)
    (tmp_path / "gh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://github.com/acme/shop.js", "github.com"),
        ("https://me:secret@GitHub.com/acme/shop.js.git/", "github.com"),
        ("git@github.com:acme/shop.js.git", "github.com"),
        ("git@github.com:/acme/shop.js.git", "github.com"),
        ("ssh://git@ssh.github.com:443/acme/shop.js.git", "github.com"),
        ("git+ssh://git@github.com/acme/shop.js", "github.com"),
        ("github.com-work:acme/shop.js", "github.com"),
        ("acme@acme.ghe.com:acme/shop.js.git", "acme.ghe.com"),
        (f"https://{SERVER}:8443/acme/shop.js.git", SERVER),
        (f"ssh://git@{SERVER}:2222/acme/shop.js.git", SERVER),
        ("https://github.com@elsewhere.example/acme/shop.js", "elsewhere.example"),
    ],
)
def test_a_remote_is_read_in_every_form(url, host):
    assert read_remote(url) == Remote(host, "acme/shop.js")


@pytest.mark.parametrize(
    ("host", "env", "token", "api"),
    [
        ("github.com", {"GH_TOKEN": "a\n", "GITHUB_TOKEN": "b"}, "a", "https://api.github.com"),
        ("github.com", {"GH_TOKEN": "", "GITHUB_TOKEN": "b"}, "b", "https://api.github.com"),
        ("github.com", {"GH_TOKEN": "a", "LOGGED_IN_TO": "github.com"}, "a", "https://api.github.com"),
        ("github.com", {"LOGGED_IN_TO": "github.com"}, "stored", "https://api.github.com"),
        ("acme.ghe.com", {"GH_TOKEN": "a"}, "a", "https://api.acme.ghe.com"),
        (SERVER, {"GH_TOKEN": "a", "GH_HOST": SERVER, "LOGGED_IN_TO": SERVER}, "stored", f"https://{SERVER}/api/v3"),
        (SERVER, {"GH_TOKEN": "a", "GH_ENTERPRISE_TOKEN": "b", "GH_HOST": SERVER}, "b", f"https://{SERVER}/api/v3"),
        (
            SERVER,
            {"GH_TOKEN": "a", "GITHUB_SERVER_URL": f"https://{SERVER}:8443"},
            "a",
            f"https://{SERVER}:8443/api/v3",
        ),
    ],
)
def test_the_token_and_the_api_fit_the_host(monkeypatch, host, env, token, api):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    login = log_in([Remote(host, "acme/shop")])
    assert (login.token, login.hosts.api) == (token, api)


@pytest.mark.parametrize(
    ("host", "env"),
    [
        ("github.com", {}),
        ("github.com.example.net", {"GH_TOKEN": "secret"}),
        (SERVER, {"GH_TOKEN": "secret", "GITHUB_TOKEN": "secret", "LOGGED_IN_TO": "github.com"}),
        (SERVER, {"GH_ENTERPRISE_TOKEN": "secret"}),
        (SERVER, {"GH_ENTERPRISE_TOKEN": "secret", "GH_HOST": "other.example.com"}),
        ("github.com", {"GH_ENTERPRISE_TOKEN": "secret", "GH_HOST": SERVER}),
        ("github.com", {"GITHUB_TOKEN": "secret", "GITHUB_SERVER_URL": f"https://{SERVER}"}),
    ],
)
def test_no_token_is_picked_for_another_host(monkeypatch, host, env):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(GateError, match=f"no token for {host}"):
        log_in([Remote(host, "acme/shop")])


@pytest.mark.parametrize("name", ["GH_TOKEN", "GITHUB_SERVER_URL"])
def test_a_bad_variable_is_named_and_not_repeated(monkeypatch, name):
    monkeypatch.setenv(name, "se cret")
    with pytest.raises(GateError, match=f"^{name} is not [^:]*$") as raised:
        log_in([Remote("github.com", "acme/shop")])
    assert "cret" not in str(raised.value)


def test_pull_requests_are_looked_for_where_gh_would_look(repo, monkeypatch):
    def picked():
        with Repository(str(repo.root)) as repository:
            return log_in(remotes_of(repository)).repository

    monkeypatch.setenv("GH_TOKEN", "a")
    repo.git("remote", "add", "a-friend", "hub:friend/shop")
    repo.git("config", "url.git@github.com:.insteadOf", "hub:")
    repo.git("remote", "add", "upstream", f"https://{SERVER}/mirror/shop")
    assert picked() == "example/shop"
    repo.git("remote", "set-url", "upstream", "git@github.com:acme/shop.git")
    assert picked() == "acme/shop"
    repo.git("config", "remote.a-friend.gh-resolved", "base")
    assert picked() == "friend/shop"
