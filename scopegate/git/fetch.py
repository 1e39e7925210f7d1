"""A bare copy of a remote repository: all of its commits, and only the files that the gate reads.

A shallow copy would be smaller, but git can find a wrong merge base in one.
"""

import base64
import os
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import IO, cast

from scopegate.errors import FetchError, GateError
from scopegate.git import history, process
from scopegate.git.objects import fetch_missing
from scopegate.git.process import GitError
from scopegate.git.repository import Repository
from scopegate.model.hashing import blake2b

# A dead connection is best replaced soon. A server that is silent twice may be preparing a large pack.
TIMEOUTS = (15, 120, 120)


class Mirror(Repository):
    """A repository whose fetches are watched and tried again. No other git command can reach the network.

    `timeouts` has an entry for each try of a fetch: the seconds for which nothing at all may arrive.
    With none, the mirror is offline. `on_fetched` is told how many seconds each successful fetch took.
    """

    _filter = "blob:none"

    def __init__(self, folder: str, url: str, token: str, timeouts: Sequence[float]) -> None:
        credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        settings = {
            "remote.origin.url": url,
            "remote.origin.promisor": "true",
            "remote.origin.partialCloneFilter": self._filter,
            f"http.{url}.extraHeader": f"Authorization: Basic {credentials}",
            "credential.helper": "",
            "maintenance.auto": "false",
            "protocol.allow": "never",
            "protocol.version": "2",
            "safe.bareRepository": "all",
        }
        super().__init__(folder, settings)
        self.on_fetched: Callable[[float], None] = lambda _: None
        self._timeouts = timeouts
        self._offline_because = "" if timeouts else "this copy of the repository is offline."

    def git(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        if arguments[0] != "fetch":
            return super().git(*arguments, stdin=stdin, env=env)
        started = time.monotonic()
        self._fetch(arguments[1:], stdin, {**self.env, **(env or {}), "GIT_ALLOW_PROTOCOL": "https:http:file"})
        self.on_fetched(time.monotonic() - started)
        return b""

    @contextmanager
    def without_retries(self) -> Iterator[None]:
        timeouts, offline_because = self._timeouts, self._offline_because
        self._timeouts = timeouts[:1]
        try:
            yield
        finally:  # one silent try says too little to give up on the server
            self._timeouts, self._offline_because = timeouts, offline_because

    def is_sound(self) -> bool:
        """Whether every pack opens, and every ref leads to a whole history. A fetch fails when either does not."""
        for arguments in (["count-objects", "--verbose"], ["rev-list", "--all", "--quiet"]):
            with process.start(arguments, self.path, self.env) as git:
                _, stderr = git.communicate()
            if git.returncode or b"error: " in stderr:  # git goes on past a pack that it cannot open
                return False
        return True

    def _fetch(self, arguments: Sequence[str], stdin: bytes, env: Mapping[str, str]) -> None:
        if self._offline_because:
            raise FetchError(f"git fetch failed: {self._offline_because}")
        for number, timeout in enumerate(self._timeouts, 1):
            is_last = number == len(self._timeouts)
            try:
                _watched_fetch(arguments, self.path, env, stdin, timeout)
                return
            except GitError as error:
                if is_last:
                    raise FetchError(str(error)) from None
            except TimeoutError:
                if is_last:  # every later fetch would wait as long again
                    self._offline_because = f"the server sent nothing for {timeout:g} seconds."
                    raise FetchError(f"git fetch failed: {self._offline_because}") from None
            time.sleep(3 ** (number - 1))


class TreelessMirror(Mirror):
    """A mirror for one use, which fetches only the trees that are asked for. In a long history, most data is trees.

    Fetched commits and merge bases come with theirs. Before reading the files of any other commit, call `fetch_trees`.
    """

    _filter = "tree:0"

    def fetch_trees(self, commits: Iterable[str]) -> None:
        names = "".join(f"{commit}\n{commit}^@\n" for commit in commits).encode()
        options = ("--no-walk", "--ignore-missing", "--no-commit-header", "--format=%T", "--stdin")
        fetch_missing(self, self.plumbing("rev-list", *options, stdin=names).decode().split())


def open_mirror(
    folder: str, url: str, token: str, timeouts: Sequence[float] = TIMEOUTS, kind: type[Mirror] = Mirror
) -> Mirror:
    """Open the copy in a folder, or replace whatever is there with an empty one.

    The address and the token are passed to each git, and never written.
    """
    if os.path.isdir(os.path.join(folder, "objects", "pack")):  # the last thing that `init` makes
        with suppress(GateError):
            mirror = kind(folder, url, token, timeouts)
            if os.path.samefile(mirror.git_dir, folder):  # git looks past a damaged repository to one around it
                return mirror
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.lexists(folder) and not os.path.isdir(folder):
        os.unlink(folder)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    env = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    process.run(["init", "--quiet", "--bare", "--template=", "."], folder, env)
    return kind(folder, url, token, timeouts)


@contextmanager
def borrowing_mirror(clone: Repository, url: str, token: str) -> Iterator[Mirror]:
    """Open a throw-away copy that reads a clone's objects and fetches only the rest. The clone is never written to."""
    filters = [value for name, value in clone.remotes.items() if name.endswith(".partialclonefilter")]
    is_shallow = clone.text("rev-parse", "--is-shallow-repository") == "true"
    with tempfile.TemporaryDirectory(prefix="scopegate-") as folder, open_mirror(folder, url, token) as mirror:
        if not is_shallow and all(each.startswith("blob:") for each in filters):  # a commit must bring its history
            with open(os.path.join(mirror.objects, "info", "alternates"), "wb") as file:
                file.write(os.fsencode(clone.objects))
        # Many users rewrite GitHub's addresses to ssh. After a redirect, git would send the token to the new host.
        mirror.env = process.settings({f"url.{url}.insteadOf": url, "http.followRedirects": "false"}, mirror.env)
        yield mirror


def fetch_commits(repository: Repository, commits: Mapping[str, str]) -> None:
    """Fetch commits and their trees by id, so that no push can change what arrives.

    Each name holds its commit until it is given another.
    """
    asked = "".join(f"{commit}\n" for commit in commits.values()).encode()
    answers = repository.plumbing("cat-file", "--batch-check", stdin=asked).splitlines()
    missing = [item for item, answer in zip(commits.items(), answers, strict=True) if answer.endswith(b" missing")]
    if missing:
        options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no"]
        repository.git("fetch", *options, "origin", *(f"+{commit}:{_ref(name)}" for name, commit in missing))
    # The recent trees behind a new commit cost little more, and are most often all the others that a check asks for.
    behind = (name for _, commit in missing for name in history.recent_commits(commit))
    repository.fetch_trees(chain(commits.values(), behind))


def tidy(repository: Repository) -> None:
    """Every fetch adds a pack. Join them once there are many."""
    eager = {"GIT_CONFIG_PARAMETERS": "'gc.autoPackLimit=100' 'gc.autoDetach=false'"}
    repository.git("gc", "--auto", "--quiet", env=eager)


def _ref(name: str) -> str:
    return f"refs/held/{blake2b(name.encode(errors='replace'), digest_size=8).hexdigest()}"


def _watched_fetch(arguments: Sequence[str], folder: str, env: Mapping[str, str], stdin: bytes, timeout: float) -> None:
    """Run `git fetch`, and raise TimeoutError once it has shown no sign of life for `timeout` seconds.

    git's own `http.lowSpeedLimit` cannot tell a dead server from one that sends keep-alives while it prepares a pack.
    So git is made to trace all that it receives, and to report the progress of its own work.
    """
    reading, writing = os.pipe()
    with open(reading, "rb", 0) as trace, open(writing, "wb"), tempfile.TemporaryFile() as wanted:
        wanted.write(stdin)
        wanted.seek(0)
        with _process_group() as group:
            git = subprocess.Popen(
                ["git", "fetch", "--progress", *(argument for argument in arguments if argument != "--quiet")],
                cwd=folder,
                env={**env, "GIT_TRACE_PACKET": f"/dev/fd/{writing}", "GIT_TRACE_PACKFILE": f"/dev/fd/{writing}"},
                stdin=wanted,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[writing],
                process_group=group,
            )
            with git:
                try:
                    stderr = _read_while_active(cast(IO[bytes], git.stderr), trace, timeout)
                except BaseException:
                    git.kill()
                    raise
    if git.returncode:
        raise GitError(["fetch"], git.returncode, _without_progress(stderr))


@contextmanager
def _process_group() -> Iterator[int]:
    """A new process group that is killed when the block ends, or when this process does, however it dies.

    Killing git alone would leave its helper waiting on the network.
    """
    with subprocess.Popen("read _; kill -KILL 0", shell=True, stdin=subprocess.PIPE, process_group=0) as leader:
        yield leader.pid


def _read_while_active(stderr: IO[bytes], trace: IO[bytes], timeout: float) -> bytes:
    """All of `stderr`. What arrives on `trace` is dropped, and only counts as activity."""
    said = bytearray()
    while ready := select.select([stderr, trace], [], [], timeout)[0]:
        for stream in ready:
            data = os.read(stream.fileno(), 65536)
            if stream is stderr:
                if not data:
                    return bytes(said)
                said += data
    raise TimeoutError


def _without_progress(stderr: bytes) -> bytes:
    lines = (line.rpartition(b"\r")[2].strip() for line in stderr.split(b"\n"))
    return b"\n".join(line for line in lines if not (line.endswith(b"done.") or line.startswith(b"remote: Total")))
