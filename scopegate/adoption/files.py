"""The files of a work tree that `init` reads and writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scopegate.errors import GateError
from scopegate.model.change import FILE_MODE, LINK_MODE
from scopegate.model.policy import PolicySource, is_policy_path
from scopegate.policy.source import layout_problem


def first_present(root: str, paths: Iterable[str]) -> str | None:
    return next((path for path in paths if Path(root, path).exists() or Path(root, path).is_symlink()), None)


def policy_on_disk(root: str) -> PolicySource | None:
    """Read a work tree's policy, and refuse what the gate would refuse once it is committed."""
    modes = {}
    for folder in Path(root).iterdir():
        if not is_policy_path(folder.name):
            continue
        for file in [folder] if folder.is_symlink() else folder.glob("*"):
            if is_policy_path(path := file.relative_to(root).as_posix()):
                modes[path] = LINK_MODE if file.is_symlink() else FILE_MODE
    if not modes:
        return None
    if problem := layout_problem(modes):
        raise GateError(problem)
    (path,) = modes
    return PolicySource(read(root, path), path)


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
