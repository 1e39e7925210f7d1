"""A process that has loaded the engine, and forks a confined copy of itself for each task.

It reads no repository itself, so a copy finds nothing of an earlier task in its memory, and leaves nothing to a later.
"""

import gc
import os
import pkgutil
import shutil
import signal
import socket
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from scopegate.code.grammar import compiled_query, queries_in_use
from scopegate.code.parsing import SUPERVISION
from scopegate.errors import GateError
from scopegate.languages import LANGUAGES
from scopegate.languages.language import Grammar
from scopegate.languages.queries import query_names
from scopegate.policy.rules import built_in_rules

from . import codec, landlock

Ask = Callable[[object], Any]

_PACKAGES = ("scopegate", "scopegate_rules", "scopegate_app")
_ENGINE = ("checks", "code", "facts", "git", "graph", "languages", "policy")
_SYSTEM = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/local/lib /nix/store"
_SYSTEM += " /etc/ld.so.cache /dev/urandom"
_ENVIRONMENT = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ATTR_NOSYSTEM": "1",
    "XDG_CACHE_HOME": os.devnull,
}

# A task names the queries that it used by their places here, so it can leave nothing else in this process.
QUERIES = [
    (language.syntax, name)
    for language in LANGUAGES
    if isinstance(language.syntax, Grammar)
    for name in query_names(language.syntax)
]


class Order(NamedTuple):
    """A task, which is given a way to ask the worker for something, and the folders that it may use."""

    task: Callable[[Ask], object]
    readable: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    has_trials: bool = False


def main(control: Connection, hidden: Sequence[Path]) -> None:
    """Serve until the worker ends. An empty message comes before a new task's socket; any other lists queries."""
    signal.signal(signal.SIGTERM, lambda *_: None)  # a service manager signals every process; the server ends its own
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps them
    os.environ.update(_ENVIRONMENT)
    _load_engine()
    rules = [rule for path in _programs() for rule in landlock.around(hidden, path, landlock.RUN)]
    os.chdir("/")
    control.send_bytes(b"ready")
    child = 0
    with suppress(EOFError, ConnectionError):
        while True:
            if message := control.recv_bytes():
                child = 0
                _compile(codec.decode(message))
            else:
                child = _fork(control, rules)
    if child:
        _kill_if_running(child)


def _load_engine() -> None:
    gc.disable()  # importing makes many objects and no garbage
    for name in _ENGINE:
        for module in pkgutil.walk_packages(import_module(f"scopegate.{name}").__path__, f"scopegate.{name}."):
            import_module(module.name)
    import_module(f"{__package__}.engine")
    built_in_rules()
    codec.builders()
    gc.freeze()  # or each copy's collector would write to, and so copy, every page
    gc.enable()


def _programs() -> Iterator[Path]:
    """Where Python's modules, git and their libraries are."""
    paths = [*_SYSTEM.split(), *sys.path, sysconfig.get_config_var("LIBDIR")]
    paths += os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    paths += [folder for package in _PACKAGES for folder in import_module(package).__path__]
    if git := shutil.which("git"):
        git = os.path.realpath(git)
        paths += [git, *(os.path.join(git, "..", "..", folder) for folder in ("lib", "libexec"))]
    return (Path(path) for path in dict.fromkeys(map(os.path.realpath, filter(None, paths))))


def _compile(numbers: Sequence[int]) -> None:
    """Compile the queries that a task has used, so that the next has them. Compiling them all would take seconds."""
    for number in numbers:
        compiled_query(*QUERIES[number])


def _fork(control: Connection, rules: Sequence[landlock.Rule]) -> int:
    with socket.socket(fileno=os.dup(control.fileno())) as own:
        _, descriptors, _, _ = socket.recv_fds(own, 1, 1)
    if not descriptors:
        raise EOFError
    with Connection(descriptors[0]) as channel:
        if child := os.fork():
            return child
        try:
            control.close()
            _serve(channel, rules)
        finally:
            os._exit(0)


def _kill_if_running(child: int) -> None:
    with suppress(ChildProcessError, ProcessLookupError):
        os.waitpid(child, os.WNOHANG)  # it raises if the child is gone, and its id may be another's by now
        os.kill(child, signal.SIGKILL)


def _serve(channel: Connection, rules: Sequence[landlock.Rule]) -> None:
    """Confine this process, run one task, and send back what came of it."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.set_inheritable(channel.fileno(), False)  # a git that held it would hide this process's death
    os.dup2(1, 2)  # the App's log is not for it to write
    lock = threading.Lock()

    def ask(question: object) -> Any:
        with lock:
            channel.send_bytes(codec.encode(("ask", question)))
            return channel.recv()

    try:
        order: Order = channel.recv()
        folders = [(path, landlock.READ) for path in order.readable]
        folders += [(path, landlock.WRITE) for path in (*order.writable, Path(os.devnull))]
        landlock.confine([*rules, *folders])
        SUPERVISION.mode = "trials" if order.has_trials else "alarm"
        result = order.task(ask)
        used = set(queries_in_use())
        queries = {number for number, query in enumerate(QUERIES) if query in used}
        reply = codec.encode(("result", (result, queries)))
    except MemoryError:
        reply = b'["tuple", "memory", null]'  # there may be no room to encode it
    except GateError as error:
        reply = codec.encode(("error", (str(error), error.cause)))
    except Exception:
        reply = codec.encode(("fault", traceback.format_exc()))
    channel.send_bytes(reply)


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])), [Path(path) for path in sys.argv[2:]])
