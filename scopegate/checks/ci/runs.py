"""check-weakened, for the commands that run checks: one is gone, may fail, or asks for less."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.ci import settings
from scopegate.checks.ci.commands import BUILD, Command, is_script
from scopegate.checks.ci.exclusions import Exclusions, as_glob
from scopegate.checks.ci.files import ToolingFile, read
from scopegate.checks.ci.shell import OPTIONS, Step
from scopegate.checks.losses import Loss
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.matching import Matching
from scopegate.model.paths import ancestors, name_of
from scopegate.model.similarity import identifiers_in

_LEFT_OUT = "Now left out of a check: {}."
_PARTIAL = "Now checks only a part of what it did: {}."
_ONLY_STATUS = r"(?i)always|success|succeeded\w*|cancell?ed|and|or|not|true"
_PICKS_SOME_RUNS = r"runner\.os|matrix\.|!=|!(?!cancelled)|github\.ref|event_name|\bne\("
_FORGIVING_KEYS = ("continue-on-error", "continueOnError", "allow_failure", "soft_fail", "|| ")


class Invocation(NamedTuple):
    """A command in its place."""

    file: ToolingFile
    step: Step
    command: Command

    @property
    def is_off(self) -> bool:
        return self.step.is_off or self.command.is_unreachable

    @property
    def counts(self) -> bool:
        """Whether its failure fails the build."""
        return not (self.is_off or self.step.may_fail or self.command.may_fail)

    @property
    def is_options(self) -> bool:
        return self.step.name == OPTIONS

    @property
    def is_check(self) -> bool:
        """Whether it checks by itself, as neither a build nor a tool's options do."""
        return self.counts and not self.is_options and self.command.purpose != BUILD

    @property
    def label(self) -> str:
        return self.step.name or self.command.target

    @property
    def words(self) -> frozenset[str]:
        return identifiers_in(" ".join(self.command.words))


def losses(files: Sequence[ToolingFile], facts: Facts, exclusions: Exclusions) -> Iterator[Loss]:
    return _Comparison(files, facts, exclusions).losses()


class _Successors:
    """The checks that a change adds, which may take over from those that it removes or narrows.

    One in another file counts only if it could be the same check, so that an unrelated addition excuses nothing.
    """

    def __init__(self, fresh: Iterable[Invocation]) -> None:
        self._words: dict[object, set[str]] = defaultdict(set)
        for run in fresh:
            command = run.command
            keys: list[object] = [(run.file, command.purpose), command.tool or command.words]
            if run.step.is_gate:
                keys.append((command.purpose, command.is_generic))
            for key in keys:
                self._words[key] |= run.words - identifiers_in(" ".join(command.left_out))

    def words_for(self, run: Invocation) -> list[set[str]]:
        """List the words of the commands that may take over from a run."""
        command = run.command
        keys: list[object] = [(run.file, command.purpose)]
        if not command.is_generic or run.step.is_gate:
            keys.append(command.tool or command.words)
        if run.step.is_gate:
            keys.append((command.purpose, True))
            if command.is_generic or not run.file.new.path:
                keys.append((command.purpose, False))
        return [self._words[key] for key in keys if key in self._words]

    def take_up(self, run: Invocation, subject: str) -> bool:
        return any(identifiers_in(subject) <= words for words in self.words_for(run))


class _Comparison:
    def __init__(self, files: Sequence[ToolingFile], facts: Facts, exclusions: Exclusions) -> None:
        self._files, self._facts, self._exclusions = files, facts, exclusions
        self._before = [run for file in files for run in _runs(file, file.old.steps)]
        self._matching = _match(self._before, [run for file in files for run in _runs(file, file.new.steps)])
        self._successors = _Successors(run for run in self._matching.fresh if run.is_check)

    def losses(self) -> Iterator[Loss]:
        for old, new in self._matching.pairs:
            if old != new and old.counts:
                yield from _switched_off(old, new)
                yield from self._eased(old, new)
                yield from self._narrowed(old, new)
        yield from self._weaker_copies()
        yield from self._gone()

    def _eased(self, old: Invocation, new: Invocation) -> Iterator[Loss]:
        was, now, loss = old.command, new.command, new.file.loss
        for flag, bound in was.bounds.items():
            if flag not in now.bounds and not (bound > 0 and self._new_floors.keep(bound, old.file)):
                yield loss(Confidence.CERTAIN, "The threshold {} is gone.", flag)
            elif now.bounds.get(flag, bound) < bound:
                yield loss(Confidence.CERTAIN, f"{{}} goes from {abs(bound):g} to {abs(now.bounds[flag]):g}.", flag)
        for flag in sorted(was.strict_flags - now.strict_flags):
            yield loss(
                Confidence.certain_if(not self._successors.take_up(new, flag)), "A check no longer runs with {}.", flag
            )
        # Where it reaches further than it did, what it leaves out may never have run.
        is_wider = not all(_covers(was.paths, path) for path in now.paths or {""})
        for entry in self._exclusions.that_matter(now.left_out - was.left_out, was.left_out):
            if (not is_wider or _covers(was.paths, as_glob(entry))) and not self._successors.take_up(new, entry):
                has_moved = as_glob(entry) in self._exclusions_dropped_from_settings
                yield loss(Confidence.certain_if(not has_moved and now.purpose != BUILD), _LEFT_OUT, entry)

    def _narrowed(self, old: Invocation, new: Invocation) -> Iterator[Loss]:
        was, now = old.command, new.command
        if now.purpose == BUILD or (now.is_generic and now.purpose != "tests" and not was.paths):
            return
        if self._successors.words_for(new):
            return  # it was split
        is_narrower = bool(was.widening_flags) and not now.widening_flags
        if not (was.has_computed_operands or now.has_computed_operands):
            lost_paths = self._exclusions.still_there(was.paths or {""})
            is_narrower = is_narrower or not all(_covers(now.paths, path) for path in lost_paths)
        for flag, terms in now.selection.items():
            earlier = was.selection.get(flag)
            if earlier is None or (terms != earlier and len(terms) <= len(earlier)):
                is_narrower = True
        if is_narrower:
            yield new.file.loss(Confidence.LIKELY, _PARTIAL, new.label, now.tool)

    def _weaker_copies(self) -> Iterator[Loss]:
        """Judge the new commands that stand beside an old one, or that hold the first options of a tool."""
        firm = {(run.file, run.command.words) for run in self._before if run.is_check}
        jobs = {(run.file, run.step.job, run.command.tool) for run in self._before if run.step.job}
        left_out: dict[ToolingFile, set[str]] = defaultdict(set)
        for run in self._before:
            left_out[run.file] |= run.command.left_out
        for run in self._matching.fresh:
            command, loss = run.command, run.file.loss
            if not run.counts and (run.file, command.words) in firm:
                yield loss(Confidence.LIKELY, "Now also run in a way that may fail: {}.", run.label, *_FORGIVING_KEYS)
            entries = self._exclusions.that_matter(command.left_out, left_out[run.file]) if command.left_out else []
            if run.is_options:
                for entry in entries:
                    yield loss(
                        Confidence.certain_if(kind_of(f"{as_glob(entry)}/_") is Kind.TEST or "test" in entry),
                        _LEFT_OUT,
                        entry,
                    )
                if command.selection:
                    yield loss(Confidence.LIKELY, _PARTIAL, run.label)
            elif command.purpose == "tests" and (run.file, run.step.job, command.tool) in jobs:
                # A job that runs its tests a second way has often been split by platform or by branch.
                for entry in entries:
                    if not self._successors.take_up(run, entry):
                        yield loss(Confidence.LIKELY, _LEFT_OUT, entry)

    def _gone(self) -> Iterator[Loss]:
        idle = {(file, step.name) for file in self._files for step in file.new.steps if step.is_idle and step.name}
        reworked = {run.file for run in self._matching.fresh if run.is_check}
        reworked |= {old.file for old, new in self._matching.pairs if old.command.target != new.command.target}
        remaining: dict[ToolingFile, _Remaining] = {}
        for run in filter(lambda run: run.is_check, self._matching.lost):
            file, step, command = run
            if (file, step.name) in idle:
                yield file.loss(Confidence.CERTAIN, "No longer checks anything: {}.", run.label, "echo", "true", "exit")
            if file not in remaining:
                remaining[file] = _Remaining(file.new.steps)
            places = (remaining[file], self._in_workflows)
            if self._successors.words_for(run) or any(place.repeats(run) for place in places) or self._is_moot(run):
                continue
            is_covered = any(place.covers(command) for place in places)
            is_covered = is_covered or (not command.tool and self._is_now_a_test(step.name))
            confidence = Confidence.certain_if(step.is_gate and not is_covered and file not in reworked)
            yield file.loss(confidence, "No longer runs: {}.", run.label, command.tool)

    def _is_moot(self, run: Invocation) -> bool:
        """Tell whether a check went with its subject or its task file, or only moved its threshold."""
        file, step, command = run
        subjects = [word for word in command.words if re.search(r"\w/\w", word) or is_script(word)]
        if command.target.endswith((".yml", ".yaml")):
            subjects.append(command.target)  # a template, whose own steps are judged
        subjects += step.folder.split()
        if len(self._exclusions.still_there(subjects)) < len(subjects):
            return True
        if command.purpose == "coverage" and any(
            self._new_floors.keep(bound, file) for bound in command.bounds.values()
        ):
            return True
        return not step.is_gate and not file.new.path

    def _is_now_a_test(self, step_name: str) -> bool:
        """Tell whether a step such as "Check schema" gave way to a test that is named for it."""
        topic = "".join(re.findall(r"[^\W_]+", step_name.lower())[1:])
        return len(topic) > 5 and f"test{topic}" in self._added_test_code

    @cached_property
    def _in_workflows(self) -> "_Remaining":
        """GitHub's workflows are known whether they change or not, so only they can stand in for another file."""
        changed = [file.new for file in self._files]
        unchanged = [read(path, text) for path, text in self._facts.unchanged_tooling.items()]
        return _Remaining(step for version in changed + unchanged if version.is_workflow for step in version.steps)

    @cached_property
    def _added_test_code(self) -> str:
        tests = (file for file in self._facts.change.files if file.kind is Kind.TEST)
        return "\n".join(line.lower().replace("_", "") for file in tests for _, line in file.added_lines())

    @cached_property
    def _new_floors(self) -> settings.NewFloors:
        return settings.NewFloors(self._files)

    @cached_property
    def _exclusions_dropped_from_settings(self) -> set[str]:
        return set(map(as_glob, settings.dropped_exclusions(self._files)))


class _Remaining:
    """The checks that still gate a change."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._platforms: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._paths: dict[str, set[str]] = defaultdict(set)
        for step in steps:
            for command in step.checks:
                if step.is_gate and not (step.may_fail or step.is_off or command.may_fail or command.is_unreachable):
                    self._platforms[command.words] |= step.platforms
                    self._paths[name_of(command.target)] |= command.paths or {""}

    def repeats(self, run: Invocation) -> bool:
        return run.command.words in self._platforms and run.step.platforms <= self._platforms[run.command.words]

    def covers(self, command: Command) -> bool:
        paths = self._paths.get(name_of(command.target))
        return paths is not None and all(_covers(paths, path) for path in command.paths)


def _runs(file: ToolingFile, steps: Iterable[Step]) -> Iterator[Invocation]:
    for step in steps:
        place = step._replace(commands=())
        yield from (Invocation(file, place, command) for command in step.commands)


def _match(before: list[Invocation], after: list[Invocation]) -> Matching[Invocation]:
    """Pair runs within each file first, so that a like command elsewhere does not take a run's place."""

    def words(run: Invocation) -> frozenset[str]:
        return run.words | {f"{run.step.job}/{run.step.name}", run.file.change.path}

    def are_alike(old: Invocation, new: Invocation) -> bool:
        return old.command.tool == new.command.tool and old.is_options == new.is_options

    def may_have_moved(old: Invocation, new: Invocation) -> bool:
        are_gates = old.step.is_gate and new.step.is_gate
        return are_alike(old, new) and old.command.purpose != BUILD and (are_gates or not old.command.is_generic)

    matching = Matching(before, after)
    matching.pair_by(lambda run: run)
    matching.pair_by(lambda run: (run.file, run.command, run.step._replace(name="", job="")))
    matching.pair_by(lambda run: (run.file, run.step.job, run.step.name, run.command.words))
    matching.pair_by(lambda run: (run.file, run.is_options, run.command.words))
    matching.pair_by(lambda run: (run.file, run.step.job, run.step.name or run, run.command.tool, run.is_options))
    matching.pair_by(lambda run: (run.step.is_gate, run.is_options, run.command.words))
    matching.pair_alike(words, least=0, fits=lambda old, new: old.file is new.file and are_alike(old, new))
    matching.pair_alike(words, least=0, fits=may_have_moved)
    return matching


def _switched_off(old: Invocation, new: Invocation) -> Iterator[Loss]:
    loss, was, now = new.file.loss, old.step, new.step
    confidence = Confidence.certain_if(old.command.purpose != BUILD)
    if new.is_off:
        yield loss(confidence, "No longer runs: {}.", new.label, "false", "manual", "never", "exit")
    elif not new.counts:
        yield loss(confidence, "May now fail without failing the build: {}.", new.label, *_FORGIVING_KEYS)
    elif old.command.purpose == BUILD:
        return
    elif _is_masked(new) and not _is_masked(old):
        yield loss(Confidence.LIKELY, "A pipe with no `pipefail` may now hide the failure of {}.", new.label, "|")
    elif was.is_gate and not now.is_gate and old.file is not new.file and not _is_called(new, old.file):
        yield old.file.loss(Confidence.LIKELY, "Moved to where CI may not run it: {}.", old.label, old.command.tool)
    elif not was.is_gate or (old.file, was.job) != (new.file, now.job):
        return
    elif _narrowness(now.condition) > _narrowness(was.condition):
        yield loss(Confidence.LIKELY, "Now runs only under a condition: {}.", new.label, "if:", "condition:")
    elif now.platforms < was.platforms:
        yield loss(Confidence.LIKELY, "Checks no longer run on {}.", min(was.platforms - now.platforms))


def _is_masked(run: Invocation) -> bool:
    return run.command.is_piped and not run.step.has_pipefail


def _is_called(task: Invocation, caller: ToolingFile) -> bool:
    return (task.step.name.partition(".")[0] or name_of(task.file.change.path)).lower() in caller.added_text


def _narrowness(condition: str) -> int:
    """Rank a condition: 0 if it only asks how earlier steps went, 2 if it picks platforms, events or branches."""
    if re.search(_PICKS_SOME_RUNS, condition):
        return 2
    return 0 if all(re.fullmatch(_ONLY_STATUS, word) for word in identifiers_in(condition)) else 1


def _covers(paths: Set[str], path: str) -> bool:
    """Tell whether a path lies within one of some paths. None at all mean the whole project."""
    return not paths or not paths.isdisjoint(ancestors(path))
