"""check-weakened, for the commands that run checks: one is gone, may fail, or asks for less."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from scopegate.checks.ci.commands import SCRIPT, Command
from scopegate.checks.ci.documents import load
from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.ci.revision import Revision
from scopegate.checks.ci.steps import OPTIONS, Step, steps_in
from scopegate.checks.losses import Loss
from scopegate.model.matching import Matching
from scopegate.model.similarity import words_of

_NARROWS = r"runner\.os|matrix\.|!=|!(?!cancelled)|github\.ref|event_name"


class Run(NamedTuple):
    revision: Revision
    step: Step
    command: Command

    @property
    def counts(self) -> bool:
        return not (self.step.may_fail or self.command.may_fail or self.step.is_off)

    @property
    def is_options(self) -> bool:
        """Options run nothing by themselves, so they can take the place of no command."""
        return self.step.name == OPTIONS

    @property
    def label(self) -> str:
        return self.step.name or self.command.target

    @property
    def words(self) -> frozenset[str]:
        return words_of(" ".join(self.command.words))


def losses(revisions: Sequence[Revision], workflows: Mapping[str, str], exclusions: Exclusions) -> Iterator[Loss]:
    old = {each: steps_in(each.file.paths[-1], each.old, each.file.before) for each in revisions if not each.is_broken}
    new = {each: steps_in(each.file.path, each.new, each.file.after) for each in old}
    before, after = _runs(old), _runs(new)
    matching = _match(before, after)
    newly_run = frozenset().union(*(run.words - words_of(" ".join(run.command.left_out)) for run in matching.fresh))
    for was, now in matching.pairs:
        if was != now and was.counts:
            yield from _switched_off(was, now)
            yield from _eased(was, now, exclusions, newly_run)
    firm = {run.command.words for run in before if run.counts}
    for run in matching.fresh:
        if not run.counts and run.command.words in firm:
            yield run.revision.loss(False, "Now also run in a way that may fail: {}.", run.label, "|| ", "continue-on")
    yield from _narrower_copies(matching.fresh, before, exclusions, newly_run)
    yield from _first_options(matching.fresh, before, exclusions)
    idle = {(each, step.name) for each in new for step in new[each] if step.is_idle and step.name}
    lost = [run for run in matching.lost if run.counts and not run.is_options]
    for run in lost:
        if (run.revision, run.step.name) in idle:
            yield run.revision.loss(True, "No longer checks anything: {}.", run.label, "echo", "true", "exit")
    if lost:
        staying = [step for steps in new.values() for step in steps] + list(_unchanged(workflows))
        fresh = [run for run in matching.fresh if run.counts and not run.is_options]
        is_reworked = bool(fresh) or any(was.command.target != now.command.target for was, now in matching.pairs)
        losses = _gone(lost, fresh, staying, exclusions)
        yield from (loss._replace(confidence=loss.confidence and not is_reworked) for loss in losses)


def _match(before: list[Run], after: list[Run]) -> Matching[Run]:
    matching = Matching(before, after)
    matching.pair_by(lambda run: run)
    matching.pair_by(lambda run: (run.command, run.step._replace(name="", job="")))
    matching.pair_by(lambda run: (run.revision, run.step.job, run.step.name, run.command.words))
    matching.pair_by(lambda run: (run.is_options, run.command.words))
    matching.pair_alike(
        lambda run: run.words | {f"{run.step.job}/{run.step.name}", run.revision.file.path},
        least=0,
        fits=lambda old, new: old.command.tool == new.command.tool and old.is_options == new.is_options,
    )
    return matching


def _narrower_copies(
    fresh: list[Run], before: list[Run], exclusions: Exclusions, newly_run: frozenset[str]
) -> Iterator[Loss]:
    """A job that runs its tests a second way, with some left out, has often been split by system or by branch."""
    known = {entry for run in before for entry in run.command.left_out}
    jobs = {(run.revision, run.step.job, run.command.tool) for run in before if run.step.job}
    for run in fresh:
        if run.command.purpose == "tests" and (run.revision, run.step.job, run.command.tool) in jobs:
            for entry in exclusions.that_matter(run.command.left_out, known):
                if not words_of(entry) <= newly_run:
                    yield run.revision.loss(False, "Now left out of a check: {}.", entry)


def _first_options(fresh: list[Run], before: list[Run], exclusions: Exclusions) -> Iterator[Loss]:
    """pytest runs with no settings at all, so a first `addopts` can leave out tests that ran."""
    known = {entry for run in before for entry in run.command.left_out}
    for run in fresh:
        for entry in exclusions.that_matter(run.command.left_out, known) if run.is_options else ():
            yield run.revision.loss("test" in entry, "Now left out of a check: {}.", entry)


def _switched_off(old: Run, new: Run) -> Iterator[Loss]:
    loss, was, now = new.revision.loss, old.step, new.step
    if now.is_off:
        yield loss(True, "No longer runs: {}.", new.label, "false", "manual", "never")
    elif not new.counts:
        yield loss(True, "May now fail without failing the build: {}.", new.label, "continue-on", "allow_f", "|| ")
    elif not was.is_gate or (old.revision, was.job) != (new.revision, now.job):
        return
    elif re.search(_NARROWS, now.condition) and not re.search(_NARROWS, was.condition):
        yield loss(False, "Now runs only under a condition: {}.", new.label, "if:")
    elif now.systems < was.systems:
        yield loss(False, "Checks no longer run on {}.", min(was.systems - now.systems))


def _eased(old: Run, new: Run, exclusions: Exclusions, newly_run: frozenset[str]) -> Iterator[Loss]:
    was, now, loss = old.command, new.command, new.revision.loss
    bounds, paths_before, paths = now.bounds, was.paths, now.paths
    for flag, bound in was.bounds.items():
        if flag not in bounds and not (bound > 0 and exclusions.has_new_floor(bound)):
            yield loss(True, "The threshold {} is gone.", flag)
        elif bounds.get(flag, bound) < bound:
            yield loss(True, f"{{}} goes from {abs(bound):g} to {abs(bounds[flag]):g}.", flag)
    for flag in sorted(was.strictness - now.strictness):
        yield loss(not words_of(flag) <= newly_run, "A check no longer runs with {}.", flag, now.tool)
    if not all(_covers(paths_before, path) for path in paths or {""}):
        return  # it reaches further than it did, so what it leaves out may never have run
    for entry in exclusions.that_matter(now.left_out - was.left_out, was.left_out):
        if not words_of(entry) <= newly_run:  # else it moved to a step of its own
            yield loss(not exclusions.was_in_settings(entry), "Now left out of a check: {}.", entry)
    is_narrower = not all(_covers(paths, path) for path in exclusions.still_there(paths_before))
    if not newly_run and (is_narrower or now.selection - was.selection):
        yield loss(False, "Now checks only a part of what it did: {}.", new.label, now.tool)


def _gone(lost: list[Run], fresh: list[Run], staying: list[Step], exclusions: Exclusions) -> Iterator[Loss]:
    replaced = {run.command.purpose for run in fresh}
    systems: dict[tuple[str, ...], set[str]] = defaultdict(set)
    paths: dict[str, set[str]] = defaultdict(set)
    for step in staying:
        for command in step.commands if step.is_gate and not (step.may_fail or step.is_off) else ():
            systems[command.words] |= step.systems
            paths[command.target] |= command.paths or {""}
    for revision, step, command in lost:
        subjects = [word for word in command.words if re.search(rf"\w/\w|{SCRIPT}", word)] + step.folder.split()[-1:]
        is_repeat = command.words in systems and step.systems <= systems[command.words]
        is_moot = len(exclusions.still_there(subjects)) < len(subjects) or not (step.is_gate or revision.file.new)
        is_moot |= command.purpose == "coverage" and any(map(exclusions.has_new_floor, command.bounds.values()))
        if not (command.purpose in replaced or is_repeat or is_moot):
            is_covered = command.target in paths and all(_covers(paths[command.target], path) for path in command.paths)
            is_covered |= not command.tool and exclusions.is_now_a_test(step.name)
            label = step.name or command.target
            yield revision.loss(step.is_gate and not is_covered, "No longer runs: {}.", label, command.tool)


def _covers(paths: Set[str], path: str) -> bool:
    """No paths at all mean the whole project."""
    parts = path.split("/", 20)
    return not paths or any("/".join(parts[:depth]) in paths for depth in range(len(parts) + 1))


def _runs(steps: Mapping[Revision, list[Step]]) -> list[Run]:
    return [
        Run(each, step._replace(commands=()), one) for each in steps for step in steps[each] for one in step.commands
    ]


def _unchanged(workflows: Mapping[str, str]) -> Iterator[Step]:
    for path, text in workflows.items():
        with suppress(ValueError):
            yield from steps_in(path, load(path, text), text)
