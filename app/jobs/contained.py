"""Evaluate a change in the sandbox, and fetch for it what it lacks."""

import re
import shutil
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from scopegate.errors import FetchError
from scopegate.git.objects import fetch_missing
from scopegate.git.repository import Repository
from scopegate.model.context import Issue
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict

from ..sandbox import engine
from .context import RepositoryContext

_OBJECT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


def evaluate(ctx: RepositoryContext, mirror: Repository, request: Request, confidential: Sequence[Issue]) -> Verdict:
    """The sandbox may read the repository, and write only where the worker never reads."""
    cache, scratch = ctx.folder / "engine", ctx.folder / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)  # a process that was killed leaves its files
    for folder in (cache, scratch):
        if not folder.is_dir():
            folder.unlink(missing_ok=True)
            folder.mkdir()
    task = partial(engine.evaluate, mirror.git_dir, cache, scratch, request, confidential)
    verdict: Verdict = ctx.services.sandbox.run(task, [Path(mirror.git_dir)], [cache, scratch], partial(_fetch, mirror))
    # Who approved what, and on which pull request, is not for the sandbox to say.
    redacted = verdict.facts.context
    context = request.context._replace(issues=redacted.issues, pins=redacted.pins)
    return verdict._replace(facts=verdict.facts._replace(context=context))


def _fetch(mirror: Repository, wanted: tuple[Sequence[str], bool]) -> str:
    """Fetch objects by id. Returns what went wrong, if anything did."""
    ids, is_optional = wanted
    if not all(map(_OBJECT_ID.fullmatch, ids)):
        raise ValueError("The sandbox asked for something other than objects.")
    try:
        with mirror.without_retries() if is_optional else nullcontext():
            fetch_missing(mirror, ids)
    except FetchError as error:
        return str(error)
    return ""
