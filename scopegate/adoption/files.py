"""The files of a work tree that `init` reads and writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scopegate.errors import GateError


def first_present(root: str, paths: Iterable[str]) -> str | None:
    return next((path for path in paths if Path(root, path).exists() or Path(root, path).is_symlink()), None)


def create(root: str, path: str, text: str) -> None:
    """Write a file that must not exist yet."""
    write(root, path, text.encode(), "xb")


def lines_like(present: bytes, lines: str) -> bytes:
    """Lines with the endings of the file that they join."""
    return lines.replace("\n", "\r\n" if b"\r\n" in present else "\n").encode()


def read(root: str, path: str) -> bytes:
    with _naming(f"read {path}"):
        return Path(root, path).read_bytes() if Path(root, path).exists() else b""


def write(root: str, path: str, content: bytes, mode: str = "wb") -> None:
    with _naming(f"write {path}"):
        Path(root, path).parent.mkdir(parents=True, exist_ok=True)
        with open(Path(root, path), mode) as file:
            file.write(content)


@contextmanager
def _naming(act: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GateError(f"Cannot {act}: {error.strerror}.") from None
