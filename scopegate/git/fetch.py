"""A bare copy of a remote repository: all of the history, and only the blobs that the gate reads.

A shallow copy would be smaller, but git can find a wrong merge base in one.
"""

import base64
import os
from collections.abc import Mapping

from scopegate.git import process
from scopegate.git.repository import Repository
from scopegate.model.hashing import blake2b


def open_mirror(folder: str, url: str, token: str, *, offline: bool = False) -> Repository:
    """The copy in a folder, made if need be. The address and the token are passed to each git, and never written."""
    if not os.path.exists(os.path.join(folder, "objects", "pack")):  # the last thing that `init` makes
        os.makedirs(folder, mode=0o700, exist_ok=True)
        env = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
        process.run(["init", "--quiet", "--bare", "--template=", "."], folder, env)
    credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    settings = {
        "remote.origin.url": url,
        "remote.origin.promisor": "true",
        "remote.origin.partialCloneFilter": "blob:none",
        f"http.{url}.extraHeader": f"Authorization: Basic {credentials}",
        "credential.helper": "",
        "http.lowSpeedLimit": "1000",
        "http.lowSpeedTime": "60",
        "maintenance.auto": "false",
        "protocol.version": "2",
        "safe.bareRepository": "all",
    }
    return Repository(folder, settings | ({"protocol.allow": "never"} if offline else {}))


def fetch_commits(repository: Repository, commits: Mapping[str, str]) -> None:
    """Fetch by id, so that no push can change what arrives. Each name holds its commit until it is given another."""
    asked = "".join(f"{commit}\n" for commit in commits.values()).encode()
    answers = repository.plumbing("cat-file", "--batch-check", stdin=asked).splitlines()
    missing = [item for item, answer in zip(commits.items(), answers, strict=True) if answer.endswith(b" missing")]
    if missing:
        options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none"]
        repository.git("fetch", *options, "origin", *(f"+{commit}:{_ref(name)}" for name, commit in missing))


def is_fetch_failure(message: str) -> bool:
    """Whether an error came from the network or the server, and may pass."""
    return message.startswith("git fetch failed")


def tidy(repository: Repository) -> None:
    """Every fetch adds a pack. Join them once there are many."""
    eager = {"GIT_CONFIG_PARAMETERS": "'gc.autoPackLimit=100' 'gc.autoDetach=false'"}
    repository.git("gc", "--auto", "--quiet", env=eager)


def _ref(name: str) -> str:
    return f"refs/held/{blake2b(name.encode(errors='replace'), digest_size=8).hexdigest()}"
