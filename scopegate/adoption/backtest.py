"""Replay merged pull requests under a policy."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.facts.authorship import account_in
from scopegate.facts.change import Endpoints, read_change
from scopegate.facts.gather import gather
from scopegate.git import history
from scopegate.git.objects import Objects, list_tree
from scopegate.git.pulls import MergedPull
from scopegate.git.repository import Repository
from scopegate.judge import judge
from scopegate.model.backtest import Backtest, Replay
from scopegate.model.change import Commit
from scopegate.model.context import Context
from scopegate.model.level import Level
from scopegate.model.patterns import Pattern
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.policy.load import load_policy
from scopegate.record.tasks import task_of

_BATCH = 20
_MOST_WORKERS = 4  # the graph starts from the nearest of its last four snapshots


class _Replayed(NamedTuple):
    """A replay, with the paths that it changed and the rules that fired at any level."""

    replay: Replay
    paths: set[str]
    rules: set[str]


def backtest(
    repository: Repository,
    branch: str,
    pulls: Sequence[MergedPull],
    source: PolicySource,
    advance: Callable[[int], object],
) -> Backtest:
    """Judge each pull request under a policy. `advance` hears how many more pull requests are done."""
    policy = load_policy(source)
    replays: list[Replay] = []
    paths, fired = set(list_tree(repository, history.resolve(repository, branch))), set[str]()
    for results in _in_batches(partial(_replay_all, repository.path, source, branch), pulls):
        for replay, changed, rules in results:
            replays.append(replay)
            paths |= changed
            fired |= rules
        advance(len(results))
    in_use = (rule.id for layer in policy.all for rule in layer.rules if layer.levels.get(rule.id, rule.level))
    silent = tuple(dict.fromkeys(id for id in in_use if id not in fired))
    unmatched = tuple(entry for layer in policy.all for entry in _unmatched(layer, paths))
    name = source.path if source.content else None
    return Backtest(branch, name, tuple(replays), unmatched, silent)


def _in_batches(
    work: Callable[[Sequence[MergedPull]], list[_Replayed]], pulls: Sequence[MergedPull]
) -> Iterator[list[_Replayed]]:
    """Share the work among processes. Neighbours go together: one's import graph is a short step from the next."""
    batches = [pulls[start : start + _BATCH] for start in range(0, len(pulls), _BATCH)]
    workers = min(os.cpu_count() or 1, len(batches) // 2, _MOST_WORKERS)
    if workers < 2:
        yield from map(work, batches)
        return
    leave_interrupts_to_us = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, get_context("spawn"), leave_interrupts_to_us) as pool:
        yield from pool.map(work, batches)


def _replay_all(path: str, source: PolicySource, branch: str, pulls: Sequence[MergedPull]) -> list[_Replayed]:
    policy = load_policy(source)
    with Repository(path) as repository:
        context = Context(repository.web_url, base_branch=branch.removeprefix("origin/").removeprefix("upstream/"))
        return [_replay(repository, policy, context, pull) for pull in pulls]


def _replay(repository: Repository, policy: Policy, context: Context, pull: MergedPull) -> _Replayed:
    site = context.repository_url
    url = site and (f"{site}/pull/{pull.number}" if pull.number else f"{site}/commit/{pull.commit}")
    replay = Replay(pull.commit, pull.number, pull.title, pull.date, url, None)
    try:
        verdict = _verdict(repository, policy, context, pull)
    except GateError as error:
        return _Replayed(replay._replace(error=str(error)), set(), set())
    change, agent, found = verdict.facts.change, verdict.facts.author.agent, verdict.findings
    shown = [finding for finding in found if finding.level >= Level.WARN]
    title = pull.title or _oldest(change.commits).message.partition("\n")[0]
    task = task_of(verdict.facts.context._replace(title=title))
    replay = replay._replace(title=title, agent=agent and agent.name, findings=tuple(shown), task=task)
    paths = {path for file in change.files for path in file.paths}
    return _Replayed(replay, paths, {finding.rule for finding in found})


def _verdict(repository: Repository, policy: Policy, context: Context, pull: MergedPull) -> Verdict:
    with Objects(repository) as objects:
        change = read_change(objects, Endpoints(pull.before, (pull.before,), pull.commit, (pull.tip,)))
        change = change._replace(head_commit=pull.commit)
        # History does not record who opened a pull request. Whoever wrote its first commit is the best guess.
        author = account_in(_oldest(change.commits).author)
        context = context._replace(
            number=pull.number, title=pull.title, body=pull.body, author=author, branch=pull.branch
        )
        return judge(gather(objects, Request(context=context), change, policy))


def _oldest(commits: Sequence[Commit]) -> Commit:
    return commits[-1] if commits else Commit("", "", "", "")


def _unmatched(policy: Policy, paths: set[str]) -> Iterator[tuple[str, Pattern]]:
    lists = [
        ("forbidden", policy.forbidden),
        ("protected", policy.protected),
        ("generated", policy.generated),
        ("hubs.paths", policy.hubs.paths),
        *(("lanes", lane.allow) for lane in policy.lanes),
        *(("trust", trust.paths) for trust in policy.trust),
        *(
            (f"rules: {rule.id}", patterns)
            for rule in policy.rules
            for patterns in (rule.paths, rule.imports, rule.requires)
        ),
    ]
    file = "" if policy.role == "own" else f"{policy.source.path}: "
    section = f"{file}{'floor.' * (policy.role == 'floor')}{'agents.' * policy.for_agents}"
    for name, patterns in lists:
        if name.partition(":")[0] in policy.lines:  # a layer takes `generated` from the policy around it
            yield from ((section + name, entry) for entry in patterns.unmatched(paths))
