"""check-weakened, for a pipeline that keeps its checks but proves less: it starts less often, or waits for less."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

from scopegate.checks.ci.commands import BUILD
from scopegate.checks.ci.documents import items, leaves, mapping, names_in, text_of
from scopegate.checks.ci.files import ToolingFile, Version
from scopegate.checks.ci.pipelines import GATING_EVENTS, jobs_of, triggers_of
from scopegate.checks.losses import Loss
from scopegate.model.finding import Confidence

_NEW_COMMITS = "synchronize"  # the type of pull_request event that a push to its branch sends


def losses(files: Sequence[ToolingFile]) -> Iterator[Loss]:
    arrived = {build for file in files for build in set(_builds(file.new)) - set(_builds(file.old))}
    for file in files:
        before = _gating_triggers(file.old)
        if "pull_request" in before and len(_builds(file.new)) < len(_builds(file.old)):
            for build in sorted(set(_builds(file.old)) - set(_builds(file.new)) - arrived):
                yield file.loss(Confidence.LIKELY, "No longer runs: {}.", build)
        if before and file.new.is_pipeline and any(step.checks for step in file.old.steps):
            yield from _triggers(file, before, _gating_triggers(file.new))
            yield from _jobs(file)


def _gating_triggers(version: Version) -> dict[str, dict[str, Any]]:
    triggers = triggers_of(version.system, version.data) if version.data else {}
    return {event: filters for event, filters in triggers.items() if event in GATING_EVENTS}


def _triggers(file: ToolingFile, before: dict[str, dict[str, Any]], after: dict[str, dict[str, Any]]) -> Iterator[Loss]:
    if not after or ("pull_request" in before and after.keys() <= {"push"}):
        for event in sorted(before.keys() - after.keys()):
            confidence = Confidence.certain_if("pull_request" in before and not after)
            yield file.loss(confidence, "Its checks no longer run on {}.", event, "none")
    elif "pull_request" in before and "pull_request" in after:
        yield from _filters(file, before["pull_request"], after["pull_request"])


def _filters(file: ToolingFile, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Loss]:
    for key, subject in (("paths", "changes"), ("branches", "branches")):
        was, now = (names_in(filters.get(key)) - {"*", "**"} for filters in (old, new))
        is_narrower = bool(now) and (not was or (now < was and not any(name[:1] == "!" for name in was - now)))
        if is_narrower or len(items(new.get(f"{key}-ignore"))) > len(items(old.get(f"{key}-ignore"))):
            yield file.loss(Confidence.LIKELY, f"Its checks now run for fewer {subject} on {{}}.", "pull_request", key)
    was, now = (names_in(filters.get("types", _NEW_COMMITS)) for filters in (old, new))
    if _NEW_COMMITS in was - now:
        confidence = Confidence.certain_if("opened" not in now)
        yield file.loss(confidence, "Its checks no longer run for new commits on {}.", "pull_request", "types")


def _jobs(file: ToolingFile) -> Iterator[Loss]:
    before, after = jobs_of(file.old.data), jobs_of(file.new.data)
    checking = {step.job for step in file.old.steps if step.checks}
    for name in sorted(before.keys() & after.keys()):
        was, now = before[name], after[name]
        if name in checking and after.keys() <= before.keys() and 0 < _matrix_size(now) < _matrix_size(was):
            clue = min(_matrix_values(was) ^ _matrix_values(now), default="")
            yield file.loss(Confidence.LIKELY, "The matrix of {} is smaller.", name, clue)
        if "always()" in text_of(now.get("if")):
            dropped = names_in(was.get("needs")) - names_in(now.get("needs"))
            for job in sorted(dropped & checking & after.keys()):
                yield file.loss(Confidence.LIKELY, "The closing job no longer waits for {}.", job, "needs")


def _builds(version: Version) -> list[str]:
    commands = (command for step in version.steps for command in step.commands)
    return [" ".join(command.words) for command in commands if command.purpose == BUILD]


def _matrix_size(job: dict[str, Any]) -> int:
    """Estimate how many times a job runs. A matrix that is computed gives 0."""
    matrix = mapping(job.get("strategy")).get("matrix", {})
    if not isinstance(matrix, dict) or any(isinstance(value, str) for value in matrix.values()):
        return 0
    axes = [len(items(value)) for key, value in matrix.items() if key not in ("include", "exclude")]
    combinations = prod(axes) if axes else 0
    return max(combinations + len(items(matrix.get("include"))) - len(items(matrix.get("exclude"))), 1)


def _matrix_values(job: dict[str, Any]) -> set[str]:
    return {value for _, value in leaves(job.get("strategy"))}
