"""A repository, and the two ways to run git on it."""

import os
import re
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cached_property
from typing import Self

from scopegate import limits
from scopegate.errors import RepositoryError
from scopegate.git import process
from scopegate.git.process import GitError
from scopegate.git.remotes import read_remote

_EMPTY = os.path.join(os.path.dirname(os.path.abspath(__file__)), "empty")


class Repository:
    """A git repository.

    `git` runs with the user's settings, for refs, remotes and the work tree.
    `plumbing` runs in an empty repository that borrows only the objects, so that no setting, attribute or replace ref
    can change what it reads. It takes full object ids. Use the repository as a context manager.
    """

    def __init__(self, path: str = ".", settings: Mapping[str, str] | None = None) -> None:
        self.resources = ExitStack()
        self.path = os.path.abspath(path)
        env = process.environment()
        self.env = process.settings({"core.useReplaceRefs": "false", **(settings or {})}, env)
        questions = ["--git-dir", "--git-common-dir", "--git-path", "objects", "--show-object-format"]
        try:
            answers = self.text(
                "rev-parse", "--path-format=absolute", *questions, "--is-inside-work-tree", "--show-cdup"
            )
        except GitError as error:
            raise RepositoryError(f"Cannot open a git repository at {self.path}: {error.reason}") from None
        self.git_dir, self.common_dir, self.objects, object_format, inside, *up = answers.split("\n")
        self.work_tree = os.path.normpath(os.path.join(os.path.realpath(self.path), *up)) if inside == "true" else None
        self.path = self.work_tree or self.path
        self._scratch: dict[str, str] = {}
        self._isolated = process.settings(
            {"core.attributesFile": os.devnull, "core.bigFileThreshold": str(limits.BLOB_BYTES)},
            {name: env[name] for name in ("PATH", "SYSTEMROOT", "GIT_ALTERNATE_OBJECT_DIRECTORIES") if name in env},
        ) | {
            "LC_ALL": "C",
            "GIT_DIR": os.path.join(_EMPTY, object_format),
            "GIT_OBJECT_DIRECTORY": self.objects,
            "GIT_SHALLOW_FILE": os.path.join(self.common_dir, "shallow"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_ATTR_NOSYSTEM": "1",
            "GIT_LITERAL_PATHSPECS": "1",
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.resources.close()

    def git(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        return process.run(arguments, self.path, {**self.env, **(env or {})}, stdin)

    def text(self, *arguments: str) -> str:
        return os.fsdecode(self.git(*arguments)).removesuffix("\n")

    def plumbing(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        return process.run(arguments, _EMPTY, {**self._isolated, **self._scratch, **(env or {})}, stdin)

    def start_plumbing(self, *arguments: str, config: Mapping[str, str] | None = None) -> subprocess.Popen[bytes]:
        return process.start(arguments, _EMPTY, process.settings(config or {}, self._isolated | self._scratch))

    def without_retries(self) -> AbstractContextManager[None]:
        """Within this, each fetch gets one try. It is for what a verdict can do without."""
        return nullcontext()

    def fetch_trees(self, commits: Iterable[str]) -> None:
        """Fetch the trees of some commits and of their parents. Only a treeless mirror has anything to do."""

    def use_scratch(self) -> Mapping[str, str]:
        """The environment for a throw-away index and object store. `plumbing` started from now on sees its objects."""
        if not self._scratch:
            import tempfile  # slow to import, and a check of two commits rarely needs it

            folder = self.resources.enter_context(tempfile.TemporaryDirectory(prefix="scopegate-"))
            os.mkdir(os.path.join(folder, "info"))
            with open(os.path.join(folder, "info", "alternates"), "wb") as file:
                file.write(os.fsencode(self.objects))
            self._scratch = {"GIT_OBJECT_DIRECTORY": folder}
        return self._scratch | {"GIT_INDEX_FILE": os.path.join(self._scratch["GIT_OBJECT_DIRECTORY"], "index")}

    @cached_property
    def remotes(self) -> Mapping[str, str]:
        """The `remote.*` settings, such as "origin.url"."""
        entries = (entry.partition("\n") for entry in self.text("config", "-z", "--list").split("\0"))
        return {name.removeprefix("remote."): value for name, _, value in entries if name.startswith("remote.")}

    @property
    def promisor(self) -> str | None:
        """The remote that holds the objects which a partial clone lacks."""
        return next((name.removesuffix(".promisor") for name in self.remotes if name.endswith(".promisor")), None)

    @property
    def github_name(self) -> str:
        """The user's `@login` where their settings give it away, or else their e-mail address, which may be empty."""
        if login := self.text("config", "--default=", "github.user"):
            return f"@{login}"
        email = self.text("config", "--default=", "user.email")
        private = re.fullmatch(r"(?:\d+\+)?([\w-]+)@users\.noreply\.github\.com", email)
        return f"@{private[1]}" if private else email

    @property
    def web_url(self) -> str | None:
        """The repository's page, if its remote is on GitHub. Credentials in the remote's URL are dropped."""
        urls = [
            self.remotes.get("origin.url", ""),
            *(url for name, url in self.remotes.items() if name.endswith(".url")),
        ]
        for remote in filter(None, map(read_remote, urls)):
            if "github" in remote.host or remote.host.endswith(".ghe.com"):
                return f"https://{remote.host}/{remote.name}"
        return None
