"""When the agent wants to stop: judge the real change, and send it back while that helps."""

from scopegate.errors import GateError
from scopegate.git import forks, history
from scopegate.git.location import Location, is_made_since
from scopegate.git.repository import Repository
from scopegate.hooks import notices, session
from scopegate.hooks.call import Answer, Call
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.run import judging, lifecycle, state, worktrees
from scopegate.run.state import Run

# What an agent leaves behind as it works. Cleaning up costs it next to nothing, so a warning is reason enough.
_LEFTOVERS = ("litter", "leftover-code", "churn", "code-lost", "change-undone", "dependency-risk", "false-claim")
_MOST_FINDINGS = 12
_IN_A_RUN = "`scopegate restore PATH[::NAME]` puts one file or one definition back as it was when the run began."
_OUTSIDE_A_RUN = "Undo only your own edits. Where someone else made the change, leave it and say so."
_REOPENED = "These came after `scopegate finish`, so the run is open again. Finish it again once they are mended."
_CLOSED = "The agent has finished scopegate's run. Its scope no longer applies; `scopegate start` sets the next one."


def answer(call: Call) -> Answer:
    here = call.location
    if not here or call.payload.get("status") in ("aborted", "error"):  # Cursor: the person stopped it
        return Answer()
    own = session.run_for(call, here)
    runs = {here: own} if own else session.runs_elsewhere(call, here)
    if not runs:
        return _judge(call, here, None)
    home, run = next(iter(runs.items()))
    answers = [_judge(call, here, own)]
    for other, its_run in worktrees.under(run, here).items():
        where = f"In `{other.work_tree}`, which is where to run the commands that follow:"
        answers.append(Answer(*(text and f"{where} {text}" for text in _judge(call, other, its_run))))
    to_agent = "\n\n".join(answer.to_agent for answer in answers if answer.to_agent)
    to_person = [answer.to_person for answer in answers]
    if not to_agent:
        to_person += [notices.at_stop(call, here, home, run), _close_if_finished(call, home)]
    return Answer(to_agent, " ".join(filter(None, to_person)))


def _close_if_finished(call: Call, home: Location) -> str:
    with Repository(home.work_tree) as repository:
        is_closed = lifecycle.close_if_finished(repository)
    return _CLOSED if is_closed and not call.hides_messages else ""  # `codex exec` ends here, so no scope lapses


def _judge(call: Call, here: Location, scoped: Run | None) -> Answer:
    """Judge one work tree, under the run that holds there or else under the policy alone."""
    folder = call.folder_in(here)
    with Repository(here.work_tree) as repository:
        lifecycle.collect(repository, scoped)
        run = state.worked_on_by(scoped, call.agent) if scoped else _baseline(call, here)
        if run and (scoped or _still_here(repository, run)):
            verdict = judging.since_start(repository, run._replace(agent=call.agent))
        else:
            verdict = judging.so_far(repository, None, call.agent)
    if verdict.failure:
        raise GateError(verdict.failure.message)
    is_reopened = False
    if scoped and verdict.outcome == "blocked" and state.is_finished(scoped):
        state.reopen(scoped)
        is_reopened = True
    before = session.load_rounds(folder, run.started if run else 0)
    rounds = before.after(verdict) if verdict.outcome == "blocked" else before.cleared()
    is_let_go = verdict.advisory or bool(rounds.released)
    leftovers = [] if is_let_go or rounds.told_of_leftovers else _leftovers(verdict)
    if leftovers:
        rounds = rounds._replace(told_of_leftovers=True)
    if rounds != before:
        session.store_rounds(folder, rounds)  # if this fails the agent goes free, for nothing would end the loop
    if not (verdict.blocking or leftovers):
        return Answer()
    if is_let_go:
        return Answer(to_person=_left_open(verdict, bool(scoped)))
    prompt = _prompt(verdict, leftovers, bool(scoped))
    return Answer(f"{prompt}\n{_REOPENED}" if is_reopened else prompt)


def _baseline(call: Call, here: Location) -> Run | None:
    """Find where the session began. In a worktree that was made since, that is its first checkout."""
    if baseline := state.load(call.folder_in(here)):
        return baseline
    for home in session.visited(call, here):
        baseline = state.load(call.folder_in(home))
        if baseline and is_made_since(here, baseline.started):
            return worktrees.carried(baseline, home, here)
    return None


def _leftovers(verdict: Verdict) -> list[Finding]:
    return [finding for finding in verdict.findings if finding.rule in _LEFTOVERS and finding.level is Level.WARN]


def _prompt(verdict: Verdict, leftovers: list[Finding], in_a_run: bool) -> str:
    from scopegate.report.prompt import send_back, tidy_up  # most stops send nothing back, and need no reports
    from scopegate.report.restoring import with_restore_commands

    parts = []
    if verdict.blocking:
        if in_a_run:  # git's commands know nothing of the run's start, and save nothing
            verdict = with_restore_commands(verdict.without_commands(), in_a_run)
        findings = send_back(verdict, most=_MOST_FINDINGS, commands=in_a_run)
        parts.append(f"{findings}\n{_IN_A_RUN if in_a_run else _OUTSIDE_A_RUN}")
    if leftovers:
        parts.append(tidy_up(leftovers, most=_MOST_FINDINGS))
    return "\n\n".join(parts)


def _still_here(repository: Repository, baseline: Run) -> bool:
    """Tell whether the session's start still applies. It does not after a switch to an unrelated branch."""
    point = baseline.point
    if not point.commit or history.current_branch(repository) == point.branch:
        return True
    head = forks.commit_of(repository, "HEAD")
    return bool(head and forks.is_ancestor(repository, point.commit, head))


def _left_open(verdict: Verdict, in_a_run: bool) -> str:
    what = notices.open_findings(verdict)
    look = f"See `scopegate {'status' if in_a_run else 'check'}`."
    if verdict.advisory:
        return f"scopegate is in advise mode. Otherwise it would hold this change for {what}. {look}"
    return f"scopegate let the agent stop after {session.MOST_ROUNDS} rounds without progress, with {what} open. {look}"
