"""Ask the gate about a work tree."""

from collections.abc import Sequence

from scopegate.gate import evaluate
from scopegate.git import forks, history, trees
from scopegate.git.repository import Repository
from scopegate.model.context import Context
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.policy.declaration import given_scope
from scopegate.run.state import Run, StartPoint, author_for


def so_far(repository: Repository, run: Run | None, agent: str | None = None) -> Verdict:
    """Judge what changed since the run began; with none, since the merge base, or HEAD where there is no trunk."""
    if run:
        return since_start(repository, run)
    return since_fork(repository, forks.trunk_of(repository) or "HEAD", agent).without_sign_offs()


def since_start(repository: Repository, run: Run) -> Verdict:
    """The verdict on what changed since the run began, committed or not."""
    verdict = with_safe_commands(evaluate(repository, request_for(repository, run)).without_sign_offs(), run)
    if not (run.ask and verdict.findings):  # `restore` knows nothing of an agent's session
        return verdict
    from scopegate.report.restoring import with_restore_commands

    return with_restore_commands(verdict, in_a_run=True)


def with_safe_commands(verdict: Verdict, run: Run) -> Verdict:
    """Drop the commands that undo findings, unless the run began at a commit. Git knows no uncommitted start."""
    if verdict.facts.change.base == run.point.commit:
        return verdict
    return verdict.without_commands()


def request_for(repository: Repository, run: Run) -> Request:
    fork = _later_fork(repository, run.point)
    return Request(
        base=_start_tree(repository, run, fork),
        exact=True,
        history=fork or run.point.fork,
        context=run.context,
        policy=run.policy,
        scopes=run.scopes,
        author=author_for(run.agent),
    )


def since_fork(
    repository: Repository, base: str | None = None, agent: str | None = None, body: str = "", allow: Sequence[str] = ()
) -> Verdict:
    """The verdict that a pull request of the work tree would get."""
    context = Context(body=body, branch=history.current_branch(repository))
    scopes = (given_scope(allow),) if allow else ()
    return evaluate(repository, Request(base=base, context=context, scopes=scopes, author=author_for(agent)))


def start_tree(repository: Repository, run: Run) -> str:
    """The start point, plus whatever has been merged in from the trunk since: that is not the agent's doing."""
    return _start_tree(repository, run, _later_fork(repository, run.point))


def _start_tree(repository: Repository, run: Run, fork: str | None) -> str:
    point = run.point
    trees.borrow(repository, run.objects)
    if point.fork and fork:
        return fork if point.tree == point.fork else trees.carried_over(repository, point.tree, point.fork, fork)
    return point.tree


def _later_fork(repository: Repository, point: StartPoint) -> str | None:
    """Find the later commit of the trunk that the work has since been merged with or rebased on."""
    head = forks.commit_of(repository, "HEAD")
    if not (point.trunk and point.fork and head) or (head == point.commit and not history.incoming(repository)):
        return None
    fork = forks.fork_point(repository, point.trunk, head)
    if not fork or fork == point.fork or not forks.is_ancestor(repository, point.fork, fork):
        return None
    return None if forks.moved_from_here(repository, point.trunk, point.fork, fork) else fork
