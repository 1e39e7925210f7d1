"""A first run has two slow steps, validating the policy and building the graph. Take them side by side."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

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
    if is_validated(source) or not cache.is_writable():
        return
    from scopegate.git.cores import forked, usable_cores

    if usable_cores() > 1:
        with suppress(GateError):  # it fails again in its turn, when the policy can say how to report it
            base = change().base
            with forked(partial(_validate, source)):
                Graph.at(objects, base)


def _validate(source: PolicySource) -> None:
    os.nice(10)  # the graph is the longer job
    load_policy(source)
    built_in_rules()
