"""The step from start to end. Whatever goes wrong, it reports an error and never a pass."""

import gc
import os
import sys
import tempfile
import traceback
from contextlib import nullcontext, redirect_stdout, suppress
from io import TextIOWrapper
from typing import TextIO, cast

from scopegate.errors import GateError
from scopegate.gate import failed
from scopegate.git.fetch import TreelessMirror, open_mirror
from scopegate.github.client import Client, connect
from scopegate.model.context import Context
from scopegate.model.credentials.masking import MaskedStream

from . import log
from .command import run_command
from .context import StepContext, StepInputs, read_inputs
from .gating import judge_event
from .permissions import explained
from .results import StepReport, publish

_PATIENCE = 120  # seconds of a rate limit


def run_step(folder: str | None = None) -> int:
    """Run the step, and return its exit status. `folder` holds its mirror and its cache, if those were begun."""
    gc.set_threshold(100_000)  # a run makes many values and almost no cycles
    gc.enable()
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")  # as the runner reads it, whatever the locale
    with redirect_stdout(cast(TextIO, MaskedStream(sys.stdout))):
        return _run_or_report_why_not(folder)


def _run_or_report_why_not(begun: str | None) -> int:
    try:
        temp = os.environ.get("RUNNER_TEMP") or None
        with nullcontext(begun) if begun else tempfile.TemporaryDirectory(prefix="scopegate-", dir=temp) as folder:
            os.environ["XDG_CACHE_HOME"] = folder  # other jobs can write to the runner's own
            return _run(read_inputs(os.environ), os.path.join(folder, "mirror"))
    except (GateError, OSError) as error:
        reason = str(error)
    except Exception as error:  # Python's own exit status of 1 would read as "blocked"
        log.quote(traceback.format_exc())
        reason = f"Internal error: {type(error).__name__}. The log has the details."
    with suppress(OSError):  # the log has the reason by then, even if the runner's files cannot be written
        publish(StepReport(failed(reason, Context())))
    return 2


def _run(inputs: StepInputs, folder: str) -> int:
    url = f"{inputs.hosts.web}/{inputs.repository}.git"
    with connect() as http, open_mirror(folder, url, inputs.token, kind=TreelessMirror) as mirror:
        ctx = StepContext(inputs, Client(http, inputs.hosts, lambda _: inputs.token, _PATIENCE), mirror)
        try:
            if inputs.is_for_commands:
                run_command(ctx)
                return 0
            result = judge_event(ctx)
        except GateError as error:
            raise explained(ctx, error) from None
    publish(result, sarif=inputs.sarif)
    return result.verdict.exit_code
