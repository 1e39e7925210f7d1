"""check-weakened, for the commands that run checks: one is gone, may fail, or asks for less."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from scopegate.checks.weakening.losses import Loss
from scopegate.checks.weakening.tooling.commands import SCRIPT, Command
from scopegate.checks.weakening.tooling.documents import load
from scopegate.checks.weakening.tooling.exclusions import Exclusions
from scopegate.checks.weakening.tooling.revision import Revision
from scopegate.checks.weakening.tooling.steps import Step, reader_for
from scopegate.checks.weakening.words import Index, likeness, words_of


class Run(NamedTuple):
    revision: Revision
    step: Step
    command: Command

    @property
    def may_fail(self) -> bool:
        return self.step.may_fail or self.command.may_fail

    @property
    def label(self) -> str:
        return self.step.name or self.command.tool

    @property
    def words(self) -> frozenset[str]:
        return words_of(" ".join((*self.command.words, self.command.tool)))

    @property
    def identity(self) -> tuple[object, ...]:
        return self.revision, self.command, self.step.may_fail, self.step.is_off, bool(self.step.condition)


def losses(revisions: Sequence[Revision], workflows: Mapping[str, str], exclusions: Exclusions) -> Iterator[Loss]:
    revisions = [each for each in revisions if not each.is_broken]
    before = [run for each in revisions for run in _runs(each, _steps(each.file.paths[-1], each.old, each.file.before))]
    steps = {each: _steps(each.file.path, each.new, each.file.after) for each in revisions}
    after = [run for each in revisions for run in _runs(each, steps[each])]
    pairs, lost, fresh = _pair(_without(before, after), _without(after, before))
    newly_run = frozenset().union(*(run.words - words_of(" ".join(run.command.left_out)) for run in fresh))
    for old, new in pairs:
        yield from _eased(old, new, exclusions, newly_run)
    firm = {run.command.words for run in before if not run.may_fail}
    for new in fresh:
        if new.may_fail and new.command.words in firm:
            yield new.revision.loss(False, "Now also run in a way that may fail: {}.", new.label, "|| ", "continue-on")
    if lost := [old for old in lost if not old.may_fail and not old.step.is_off]:
        idle = {(each, step.name) for each in revisions for step in steps[each] if step.is_idle and step.name}
        staying = [run.command for run in after if run.step.is_gate] + list(_unchanged(workflows))
        yield from _gone(lost, fresh, staying, idle, exclusions)


def _eased(old: Run, new: Run, exclusions: Exclusions, newly_run: frozenset[str]) -> Iterator[Loss]:
    was, now, loss = old.command, new.command, new.revision.loss
    if old.may_fail or old.step.is_off:
        return
    if new.step.is_off:
        yield loss(True, "No longer runs: {}.", new.label, "false", "manual", "never")
    elif new.may_fail:
        yield loss(
            True, "May now fail without failing the build: {}.", new.label, "continue-on", "allow_f", "|| ", "+e"
        )
    elif re.search(r"!=|!(?!cancelled)", new.step.condition) and not old.step.condition and old.step.is_gate:
        yield loss(False, "Now runs only under a condition: {}.", new.label, "if:")
    if was.tool != now.tool:
        return
    for flag, bound in was.bounds.items():
        if flag not in now.bounds:
            yield loss(True, "The threshold {} is gone.", flag)
        elif now.bounds[flag] < bound:
            yield loss(True, f"{{}} goes from {abs(bound):g} to {abs(now.bounds[flag]):g}.", flag)
    for flag in sorted(was.strictness - now.strictness):
        yield loss(True, "A check no longer runs with {}.", flag, now.tool)
    is_wider = any(not _covers(was.paths, path) for path in now.paths) or (was.paths and not now.paths)
    for entry in [] if is_wider else exclusions.that_matter(now.left_out - was.left_out, was.left_out):
        if not words_of(entry) <= newly_run:  # else it moved to a step of its own
            yield loss(True, "Now left out of a check: {}.", entry)
    dropped = [path for path in exclusions.still_there(was.paths) if not _covers(now.paths, path)]
    if not is_wider and not newly_run and (dropped or now.selection - was.selection):
        yield loss(False, "Now checks only a part of what it did: {}.", new.label, now.tool)


def _gone(
    lost: list[Run], fresh: list[Run], staying: list[Command], idle: set[tuple[Revision, str]], exclusions: Exclusions
) -> Iterator[Loss]:
    replaced = {run.command.purpose for run in fresh}
    same_words, same_tool = {command.words for command in staying}, {command.tool for command in staying}
    for old in lost:
        command, loss = old.command, old.revision.loss
        subjects = [word for word in command.words if re.search(rf"/.*\w$|{SCRIPT}", word)] + old.step.folder.split()[
            -1:
        ]
        if (old.revision, old.step.name) in idle:
            yield loss(True, "No longer checks anything: {}.", old.label, "echo", "true", "exit")
        elif command.purpose in replaced or command.words in same_words or old.step.condition == "addopts":
            continue
        elif len(exclusions.still_there(subjects)) == len(subjects) and (old.step.is_gate or old.revision.file.new):
            is_certain = old.step.is_gate and not fresh and (command.tool not in same_tool or not command.tool)
            yield loss(is_certain, "No longer runs: {}.", old.label, command.tool)


def _covers(paths: set[str], path: str) -> bool:
    return not paths or any(f"{path}/".startswith(f"{each}/") or not each for each in paths)


def _steps(path: str, data: Any, text: str) -> list[Step]:
    reader = reader_for(path)
    return list(reader(data, text)) if reader and text else []


def _runs(revision: Revision, steps: list[Step]) -> Iterator[Run]:
    return (Run(revision, step._replace(commands=()), command) for step in steps for command in step.commands)


def _unchanged(workflows: Mapping[str, str]) -> Iterator[Command]:
    for path, text in workflows.items():
        with suppress(ValueError):
            yield from (each for step in _steps(path, load(path, text), text) if step.is_gate for each in step.commands)


def _without(runs: list[Run], others: list[Run]) -> list[Run]:
    """Those that have no twin. Twins in steps of the same name go first."""
    for key in (lambda run: (run.identity, run.step.name), lambda run: run.identity):
        spare, own = Counter(map(key, others)), Counter(map(key, runs))
        runs, others = _minus(runs, spare, key), _minus(others, own, key)
    return runs


def _minus(runs: list[Run], spare: Counter[Any], key: Any) -> list[Run]:
    seen: dict[Any, int] = defaultdict(int)
    kept = []
    for run in runs:
        seen[key(run)] += 1
        if seen[key(run)] > spare[key(run)]:
            kept.append(run)
    return kept


def _pair(before: list[Run], after: list[Run]) -> tuple[list[tuple[Run, Run]], list[Run], list[Run]]:
    """Each old run with the likeliest new run of the same tool, and the rest of either side."""
    index = Index((at, new.words) for at, new in enumerate(after))
    scored = [
        (likeness(old.words, new.words) + (old.step.name == new.step.name) + (old.revision is new.revision), at, to)
        for at, old in enumerate(before)
        for to in index.near(old.words)
        if (new := after[to]).command.tool == old.command.tool
    ]
    heirs: dict[int, int] = {}
    taken = set()
    for _, at, to in sorted(scored, reverse=True):
        if at not in heirs and to not in taken:
            heirs[at] = to
            taken.add(to)
    lost = [old for at, old in enumerate(before) if at not in heirs]
    return (
        [(before[at], after[to]) for at, to in heirs.items()],
        lost,
        [new for to, new in enumerate(after) if to not in taken],
    )
