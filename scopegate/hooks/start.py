"""When a session starts: note the work tree as the agent finds it, and hand over the brief."""

import os
import shutil

from scopegate import limits
from scopegate.git.repository import Repository
from scopegate.hooks import notices, session
from scopegate.hooks.call import Answer, Call
from scopegate.run import judging, lifecycle, state
from scopegate.run.brief import brief
from scopegate.run.state import Run


def answer(call: Call) -> Answer:
    if not (here := call.location):
        return Answer()
    with Repository(here.work_tree) as repository:
        baseline = _baseline(repository, call, call.folder_in(here))
        if not _is_compacted(call):
            lifecycle.close_if_finished(repository)  # it held an earlier session, or an earlier task
        run = session.run_for(call, here)
        lifecycle.collect(repository, run)
        if run:
            run = state.worked_on_by(run, call.agent)
        verdict = judging.since_start(repository, run or baseline._replace(agent=call.agent))
        trouble = f"scopegate cannot judge this work tree. {verdict.failure.message}" if verdict.failure else ""
        return Answer(brief(repository, run, verdict), trouble or ("" if run else notices.at_start(here)))


def _is_compacted(call: Call) -> bool:
    return call.payload.get("source") == "compact"


def _baseline(repository: Repository, call: Call, folder: str) -> Run:
    """Record the work tree as the session's start.

    A session that is compacted carries on from where it began. Between others, the person may have been at work.
    """
    if _is_compacted(call) and (baseline := state.load(folder)):
        return baseline
    baseline = lifecycle.begin_here(repository, folder)
    state.store(baseline)
    with os.scandir(os.path.dirname(folder)) as entries:
        for old in sorted(entries, key=lambda entry: entry.stat().st_mtime)[: -limits.SESSIONS]:
            shutil.rmtree(old.path, ignore_errors=True)
    return baseline
