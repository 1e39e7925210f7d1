"""A parser that misbehaves on request. Copied to `sitecustomize.py`, it takes the place of tree-sitter's."""

import gc
import json
import os
import re
import resource
import shutil
import signal
import socket
import stat
import time
import traceback
from contextlib import suppress
from pathlib import Path

CRASH = "A = 1  # grammar: crash\n"
HANG = "A = 1  # grammar: hang\n"
EXHAUST = "A = 1  # grammar: exhaust\n"
WAIT_ONCE = "A = 1  # grammar: wait\n"


def look_at(paths):
    return f"A = 1  # grammar: look {json.dumps(list(map(str, paths)))}\n"


def install(folder):
    shutil.copy(__file__, folder / "sitecustomize.py")


class Script:
    """A task for the sandbox, which unpickles it as a call of `run_script` in its own copy of this module."""

    def __init__(self, code):
        self.code = code

    def __reduce__(self):
        return eval, (f"lambda ask: __import__('sitecustomize').run_script({self.code!r}, ask)",)


def run_script(code, ask):
    names = {"os": os, "socket": socket, "stat": stat, "is_open": is_open, "ask": ask}
    exec(code, names)
    return names["result"]


def is_open(descriptor):
    with suppress(OSError):
        return bool(os.fstat(descriptor))
    return False


def _status(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_alive(pid):
    return (_status(pid) or "Z")[0] != "Z"


def ancestry(pid, count):
    return [pid, *ancestry(int(_status(pid)[1]), count - 1)] if count > 1 else [pid]


def children(parent):
    pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
    return [pid for pid in pids if (status := _status(pid)) and int(status[1]) == parent]


def has_a_grammar(pid):
    with suppress(OSError):
        return bool(re.search(r"/tree_sitter_\w+/_binding", Path(f"/proc/{pid}/maps").read_text()))
    return False


def _misbehave(order, argument):
    cache = Path(os.environ.get("XDG_CACHE_HOME", ""))
    if order == b"crash":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.raise_signal(signal.SIGSEGV)
    if order == b"exhaust" and not any(frame.name == "_try_in_fork" for frame in traceback.extract_stack()):
        signal.raise_signal(signal.SIGKILL)  # as the kernel does, and no trial of one file foretells it
    while order == b"hang":
        pass
    if order == b"wait" and not any(cache.glob("waits-*")):
        (cache / f"waits-{os.getpid()}").touch()
        time.sleep(600)
    if order == b"look":
        opened = []
        for path in json.loads(argument):
            with suppress(OSError), open(path, "rb"):
                opened.append(path)
        gc.unfreeze()
        held = gc.get_referents(*gc.get_objects())
        held += gc.get_referents(*held)  # the collector does not list a container that holds only text
        texts = [*{each for each in held if isinstance(each, str)}, *os.environ.values()]
        (cache / "seen.json").write_text(json.dumps({"opened": opened, "texts": texts}))


if __name__ == "sitecustomize":
    import tree_sitter

    from scopegate import limits

    class Parser:
        def __init__(self, language, real=tree_sitter.Parser):
            self.real = real(language)

        def parse(self, source, *earlier):
            if isinstance(source, bytes) and (found := re.search(rb"# grammar: (\w+)(.*)", source)):
                _misbehave(*found.groups())
            return self.real.parse(source, *earlier)

    tree_sitter.Parser, limits.PARSE_SECONDS = Parser, 0.5
