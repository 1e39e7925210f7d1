"""Work on several cores, in forked processes that start with all that this one has read."""

import marshal
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from scopegate.git.meanwhile import wait_for_threads

T = TypeVar("T")


def usable_cores() -> int:
    """Count the cores that forks could use. A fork would inherit other threads' locks, so beside those it is one."""
    wait_for_threads()
    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def forked(task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Run a task in a forked process while the block runs. What is yielded gives its result, which is plain data.

    If that process fails or cannot start, asking for the result runs the task here, so errors are raised as usual.
    """
    reading, writing = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = None
    if child == 0:
        try:
            os.close(reading)
            with open(writing, "wb") as results:
                results.write(marshal.dumps(cast(Any, task())))
        finally:
            os._exit(0)
    os.close(writing)

    def result() -> T:
        try:
            return cast(T, marshal.loads(pipe.read()))
        except EOFError:
            return task()

    try:
        with open(reading, "rb") as pipe:
            yield result
    finally:
        if child:
            os.waitpid(child, 0)
