"""check-weakened, for a workflow that still holds its checks but starts less often."""

from collections.abc import Iterator
from typing import Any

from scopegate.checks.ci.documents import items, mapping
from scopegate.checks.ci.revision import Revision
from scopegate.checks.ci.steps import GATING_EVENTS, workflow_steps
from scopegate.checks.losses import Loss


def events_of(workflow: Any) -> set[str]:
    return set(map(str, items(mapping(workflow).get("on"))))


def losses(revision: Revision) -> Iterator[Loss]:
    old, new = revision.old, revision.new
    if not old or not new or mapping(old).get("on") == mapping(new).get("on"):
        return
    if not any(step.commands for step in workflow_steps(old, "")):
        return
    before, after = events_of(old) & GATING_EVENTS, events_of(new) & GATING_EVENTS
    if (before and not after) or ("pull_request" in before and after <= {"push"}):
        for event in sorted(before - after):
            yield revision.loss("pull_request" in before and not after, "Its checks no longer run on {}.", event)
    elif "pull_request" in before & after:
        was, now = (mapping(mapping(side["on"]).get("pull_request")) for side in (old, new))
        if "paths" in now.keys() - was.keys() or len(items(now.get("paths-ignore"))) > len(
            items(was.get("paths-ignore"))
        ):
            yield revision.loss(False, "Its checks now run for fewer changes on {}.", "pull_request", "paths")
        elif "branches" in now and set(map(str, items(now["branches"]))) < set(map(str, items(was.get("branches")))):
            yield revision.loss(False, "Its checks now run for fewer branches on {}.", "pull_request", "branches")
