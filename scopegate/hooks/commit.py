"""The hook for pre-commit: judge a commit or a push as its pull request will be judged."""

import os

from scopegate.gate import evaluate
from scopegate.git import forks, history, trees
from scopegate.git.diff import changed_entries
from scopegate.git.repository import Repository
from scopegate.model.context import Context
from scopegate.model.level import Level
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.policy.source import policy_in_force
from scopegate.run import judging, state


def judge_commit(repository: Repository) -> Verdict:
    """Judge the branch with the index on top. Only findings in this commit's files are kept."""
    if pushed := os.environ.get("PRE_COMMIT_TO_REF"):
        return evaluate(repository, Request(head=pushed))
    # `git commit --all` and `git commit PATH` stage into an index of their own.
    staged = trees.of_index(repository, os.environ.get("GIT_INDEX_FILE") or os.path.join(repository.git_dir, "index"))
    head = forks.commit_of(repository, "HEAD") or trees.empty(repository)
    if run := state.open_run(repository.git_dir):
        request = judging.request_for(repository, run)._replace(head=staged)
    elif (trunk := forks.trunk_of(repository)) and forks.fork_point(repository, trunk, head):
        request = Request(base=trunk, staged=staged, context=Context(branch=history.current_branch(repository)))
    else:
        request = Request(base=head, head=staged, exact=True, policy=policy_in_force(repository))
    verdict = evaluate(repository, request)
    if run:
        verdict = judging.with_safe_commands(verdict, run)
    touched = {side.path for ends in changed_entries(repository, head, staged) for side in ends if side}
    for file in verdict.files:
        if file.as_written and not touched.isdisjoint(file.as_written.paths):
            touched.update(file.paths)
    return verdict._replace(findings=tuple(finding for finding in verdict.findings if finding.path in touched))


def must_stop(verdict: Verdict) -> bool:
    """Tell whether the commit fails. What waits for an approval goes on: only the pull request can approve it."""
    stops = any(finding.level is Level.FORBID or finding.rule == "out-of-scope" for finding in verdict.blocking)
    return bool(verdict.exit_code) and (stops or bool(verdict.failure))
