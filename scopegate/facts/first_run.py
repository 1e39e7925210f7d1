"""A first run has two slow steps, validating the policy and building the graph. Take them side by side."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from scopegate import cache
from scopegate.errors import GateError
from scopegate.git.objects import Objects
from scopegate.graph.graph import Graph
from scopegate.model.change import Change
from scopegate.model.policy import PolicySource
from scopegate.policy.load import is_validated, load_policy
from scopegate.policy.rules import built_in_rules


def warm_up(objects: Objects, change: Callable[[], Change], source: PolicySource) -> None:
    """Fill the cache with both at once, if the policy is not in it yet. A warm check does nothing here."""
    if not is_validated(source) and cache.is_writable():
        with suppress(GateError):  # it fails again in its turn, when the policy can say how to report it
            base = change().base
            with _aside(lambda: (load_policy(source), built_in_rules())):
                Graph.at(objects, base)


@contextmanager
def _aside(task: Callable[[], object]) -> Iterator[None]:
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
