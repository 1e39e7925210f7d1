"""A work tree's log of hook calls. It shows that the hooks fire, and lets only one of several hooks answer a call."""

import os
import time
from contextlib import suppress
from typing import NamedTuple

from scopegate import cache
from scopegate.hooks.call import Call, Hook
from scopegate.run import records

_MOST_BYTES = 250_000


class Entry(NamedTuple):
    time: float
    agent: str
    hook: Hook


def enter(git_dir: str, call: Call) -> bool:
    """Log a call, and tell whether this hook is the first to get it.

    Agents repeat a payload to the letter, so a hook's nth copy is matched with the other hooks' nth copy.
    Appending is atomic, so hooks that run side by side agree on who came first.
    """
    hook, path = call.hook, _path(git_dir)
    key = f" {cache.key(hook.event, ascii(call.payload))} "
    source = f"{hook.agent} {hook.event} {'user' if hook.is_users else 'project'}"
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        with open(path, "a+b", buffering=0) as file:
            file.write(f"{time.time():.3f} {call.agent}{key}{source}\n".encode())
            size = file.tell()
            file.seek(0)
            log = file.read(size).decode(errors="replace")
        if size > _MOST_BYTES:
            os.replace(path, f"{path}.old")
    except OSError:
        return True  # two answers are better than none
    sources = [after.partition("\n")[0] for after in log.split(key)[1:]]
    return all(sources.count(other) < sources.count(source) for other in set(sources) - {source})


def entries(git_dir: str) -> list[Entry]:
    """List the logged calls, oldest first."""
    found = []
    for path in (f"{_path(git_dir)}.old", _path(git_dir)):
        with suppress(OSError), open(path, encoding="ascii", errors="replace") as file:
            for line in file:
                with suppress(ValueError):  # a line that a crash cut short
                    when, agent, _, installed_for, event, level = line.split()
                    found.append(Entry(float(when), agent, Hook(installed_for, event, level == "user")))
    return found


def _path(git_dir: str) -> str:
    return records.home(git_dir, "hooks.log")
