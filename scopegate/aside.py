"""Fill the cache on another core."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def aside(task: Callable[[], object]) -> Iterator[None]:
    """Run a task in a forked process while the block runs. If it fails or cannot run, only time is lost."""
    child = None
    if hasattr(os, "fork") and threading.active_count() == 1:  # a fork would inherit other threads' locks
        with suppress(OSError):
            child = os.fork()
    if child == 0:
        try:
            os.nice(10)  # the block is the longer job
            task()
        finally:
            os._exit(0)
    try:
        yield
    finally:
        if child:
            os.waitpid(child, 0)
