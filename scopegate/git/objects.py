"""Trees and blobs, read by id."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import IO, NamedTuple, cast

from scopegate import limits
from scopegate.errors import GateError, RepositoryError
from scopegate.git.process import widen
from scopegate.git.repository import Repository
from scopegate.model.change import SUBMODULE_MODE

FOLDER_MODE = "40000"
_STOPPED = "git cat-file stopped early. scopegate needs git 2.39 or later, and a sound repository: run `git fsck`."


class Entry(NamedTuple):
    """What a tree holds under a name."""

    mode: str
    id: str


def list_tree(repository: Repository, tree: str) -> dict[str, Entry]:
    """Every file of a tree, by path."""
    entries = {}
    for record in os.fsdecode(repository.plumbing("ls-tree", "-r", "-z", tree)).split("\0")[:-1]:
        about, _, path = record.partition("\t")
        entries[path] = Entry(about[:6], about[about.rindex(" ") + 1 :])
    return entries


def fetch_missing(repository: Repository, ids: Sequence[str]) -> None:
    """Complete a partial clone in one request. Left to itself, git makes one for each blob.

    A tree comes with all the trees below it, and with no blob.
    """
    if not ids or not (remote := repository.promisor):
        return
    answers = repository.plumbing("cat-file", "--batch-check", "--buffer", stdin=_lines(ids)).decode().splitlines()
    if missing := {answer.split()[0] for answer in answers if answer.endswith(" missing")}:
        options = [
            "--no-tags",
            "--no-write-fetch-head",
            "--recurse-submodules=no",
            "--no-auto-gc",
            "--filter=blob:none",
        ]
        # Without negotiation, the server cannot assume that we hold the blobs of the commits that we have.
        quietly = {"GIT_CONFIG_PARAMETERS": "'fetch.negotiationAlgorithm=noop'"}
        repository.git("fetch", "--quiet", *options, "--stdin", remote, stdin=_lines(missing), env=quietly)


def fetch_files(repository: Repository, entries: Iterable[Entry]) -> None:
    """Fetch what some entries of a tree hold, in one request. A submodule's commit is in another repository."""
    fetch_missing(repository, [entry.id for entry in entries if entry.mode != SUBMODULE_MODE])


class Objects:
    """One `git cat-file` process that answers many questions. Finish one `read` before starting the next."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._trees: dict[str, dict[str, Entry]] = {}
        self._start()

    def __enter__(self) -> "Objects":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def reopen(self) -> None:
        """Start git again, so that it sees a throw-away object store that was made since."""
        self._stop()
        self._start()

    def sizes(self, ids: Sequence[str]) -> list[int | None]:
        """Return each object's size, or None for one that the repository lacks."""
        sizes = self._sizes(ids)
        if None in sizes and self.repository.promisor:
            fetch_missing(self.repository, [id for id, size in zip(ids, sizes, strict=True) if size is None])
            return self._sizes(ids)
        return sizes

    def read(self, ids: Sequence[str], limit: int = limits.BLOB_BYTES) -> Iterator[bytes | None]:
        """Each object's content, or None if it is missing or larger than the limit."""
        return self.read_sized(ids, [size is not None and size <= limit for size in self.sizes(ids)])

    def read_sized(self, ids: Sequence[str], wanted: Sequence[bool]) -> Iterator[bytes | None]:
        """As `read`, for a caller who has already asked for the sizes and chosen."""
        self._ask("contents", [id for id, want in zip(ids, wanted, strict=True) if want])
        for want in wanted:
            yield self._content() if want else None

    def folder(self, revision: str, path: str = "") -> dict[str, Entry]:
        """The entries of one folder, by name. A folder that does not exist has none."""
        entries = self._tree(f"{revision}^{{tree}}", len(revision) // 2)
        for name in path.split("/") if path else ():
            entry = entries.get(name)
            if not entry or entry.mode != FOLDER_MODE:
                return {}
            entries = self._tree(entry.id, len(revision) // 2)
        return entries

    def entry(self, revision: str, path: str) -> Entry | None:
        folder, _, name = path.rpartition("/")
        return self.folder(revision, folder).get(name)

    def file(self, revision: str, path: str, limit: int = limits.BLOB_BYTES) -> bytes | None:
        """A file's content, or None if there is no such file. One that exists but cannot be read is an error."""
        entry = self.entry(revision, path)
        if not entry or entry.mode in (FOLDER_MODE, SUBMODULE_MODE):
            return None
        (size,) = self.sizes([entry.id])
        if size is None:
            raise RepositoryError(f"Cannot read {path}: it is missing from this clone.")
        if size > limit:
            raise GateError(f"Cannot read {path}: it is over the limit of {limit:,} bytes.")
        (content,) = self.read_sized([entry.id], [True])
        return content

    def _start(self) -> None:
        self._process = self.repository.start_plumbing("cat-file", "--batch-command", "--buffer")
        self._answers = cast(IO[bytes], self._process.stdout)
        widen(self._answers)

    def _stop(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def _tree(self, name: str, id_size: int) -> dict[str, Entry]:
        if name in self._trees:
            return self._trees[name]
        self._ask("contents", [name])
        data = self._content()
        if data is None:
            raise RepositoryError(f"This clone lacks the tree {name}. Fetch it again, with no tree filter.")
        entries, start = {}, 0
        while start < len(data):
            end = data.index(0, start)
            mode, _, file_name = os.fsdecode(data[start:end]).partition(" ")
            start = end + 1 + id_size
            entries[file_name] = Entry(mode, data[end + 1 : start].hex())
        self._trees[name] = entries
        return entries

    def _sizes(self, ids: Sequence[str]) -> list[int | None]:
        self._ask("info", ids)
        return [self._header() for _ in ids]

    def _ask(self, command: str, names: Sequence[str]) -> None:
        # git answers nothing before the flush, so the pipes cannot fill in both directions at once.
        questions = cast(IO[bytes], self._process.stdin)
        try:
            questions.write(_lines([*(f"{command} {name}" for name in names), "flush"]))
            questions.flush()
        except BrokenPipeError:
            raise RepositoryError(_STOPPED) from None

    def _header(self) -> int | None:
        words = self._answers.readline().split()
        if not words:
            raise RepositoryError(_STOPPED)
        return int(words[2]) if len(words) == 3 else None

    def _content(self) -> bytes | None:
        size = self._header()
        if size is None:
            return None
        content = self._answers.read(size)
        if not self._answers.read(1):
            raise RepositoryError(_STOPPED)
        return content


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
