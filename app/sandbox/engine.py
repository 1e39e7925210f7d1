"""What runs in the sandbox: the engine, on a repository whose missing blobs the worker fetches."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from scopegate.errors import FetchError
from scopegate.git.fetch import Mirror
from scopegate.github.redaction import evaluate_redacted
from scopegate.model.context import Issue
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict

from .forkserver import Ask


class _BorrowedMirror(Mirror):
    """A mirror with no address and no token. It asks for objects by id, and is told what went wrong, if anything."""

    def __init__(self, folder: str, ask: Ask) -> None:
        self._ask, self._is_optional = ask, False
        super().__init__(folder, os.devnull, "", ())

    def git(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        if arguments[0] != "fetch":
            return super().git(*arguments, stdin=stdin, env=env)
        if problem := self._ask((stdin.decode().split(), self._is_optional)):
            raise FetchError(problem)
        return b""

    @contextmanager
    def without_retries(self) -> Iterator[None]:
        was_optional, self._is_optional = self._is_optional, True
        try:
            yield
        finally:
            self._is_optional = was_optional


def evaluate(
    git_dir: str, cache: Path, scratch: Path, request: Request, confidential: Sequence[Issue], ask: Ask
) -> Verdict:
    os.environ["XDG_CACHE_HOME"] = str(cache)
    os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
    with _BorrowedMirror(git_dir, ask) as mirror:
        return evaluate_redacted(mirror, request, confidential).for_reports()
