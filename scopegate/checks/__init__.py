"""One pure function per check: facts in, findings out. Every module here that has a `check` is run."""

import os
from collections.abc import Callable, Iterable
from importlib import import_module

from scopegate.model.facts import Facts
from scopegate.model.finding import Finding

_NAMES = sorted(name.removesuffix(".py") for name in os.listdir(os.path.dirname(__file__)) if name[0] not in "_.")
_MODULES = [import_module(f"{__name__}.{name}") for name in _NAMES]
CHECKS: list[Callable[[Facts], Iterable[Finding]]] = [module.check for module in _MODULES if hasattr(module, "check")]
