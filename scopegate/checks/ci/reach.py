"""check-weakened, for a workflow that proves less: a smaller matrix, a build gone, a job that nothing waits for."""

import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

from scopegate.checks.ci.documents import items, jobs_of, leaves, mapping, text_of
from scopegate.checks.ci.revision import Revision
from scopegate.checks.ci.steps import GATING_EVENTS, workflow_steps
from scopegate.checks.ci.triggers import events_of
from scopegate.checks.losses import Loss

_BUILDS = r"(?m)^[ \t]*(?:[\w./-]+ ){1,3}(?:build|compile)\b.*|^[ \t]*docker/build-push-action"


def losses(workflows: Sequence[Revision]) -> Iterator[Loss]:
    gates = [each for each in workflows if events_of(each.old) & GATING_EVENTS and not each.is_broken]
    has_fewer_builds = sum(len(_builds(each.new)) - len(_builds(each.old)) for each in workflows) < 0
    for each in gates:
        if has_fewer_builds and "pull_request" in events_of(each.old):
            for name in sorted(set(_builds(each.old)) - set(_builds(each.new))):
                yield each.loss(False, "No longer runs: {}.", name)
        before, after = jobs_of(each.old), jobs_of(each.new)
        checking = {step.job for step in workflow_steps(each.old, "") if step.commands}
        for name in sorted(before.keys() & after.keys()):
            was, now = before[name], after[name]
            if name in checking and after.keys() <= before.keys() and 0 < _variants(now) < _variants(was):
                yield each.loss(False, "The matrix of {} is smaller.", name, *sorted(_values(was) ^ _values(now))[:1])
            if "always()" in text_of(now.get("if")):
                for job in sorted((_needs(was) - _needs(now)) & checking & after.keys()):
                    yield each.loss(False, "The closing job no longer waits for {}.", job, "needs")


def _builds(workflow: Any) -> list[str]:
    steps = (mapping(step) for job in jobs_of(workflow).values() for step in items(job.get("steps")))
    return [
        found.strip() for step in steps for found in re.findall(_BUILDS, text_of([step.get("run"), step.get("uses")]))
    ]


def _variants(job: dict[str, Any]) -> int:
    """About how many times a job runs. 0 if its matrix is computed."""
    matrix = mapping(job.get("strategy")).get("matrix", {})
    if not isinstance(matrix, dict) or any(isinstance(value, str) for value in matrix.values()):
        return 0
    axes = [len(items(value)) for key, value in matrix.items() if key not in ("include", "exclude")]
    return max((prod(axes) if axes else 0) + len(items(matrix.get("include"))) - len(items(matrix.get("exclude"))), 1)


def _values(job: dict[str, Any]) -> set[str]:
    return {value for _, value in leaves(job.get("strategy"))}


def _needs(job: dict[str, Any]) -> set[str]:
    return set(map(str, items(job.get("needs"))))
