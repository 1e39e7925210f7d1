"""Count a track record again from the ledger's receipts, for one that an earlier release counted otherwise."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from scopegate.facts.authorship import author_of
from scopegate.model.context import Context
from scopegate.record.pull import PullHistory, week_of
from scopegate.record.result import RecordedVerdict, overridden_error
from scopegate.record.tasks import task_of

from .lines import claim_of

_CONTEXT = TypeAdapter(Context)


def recounted(pull: PullHistory | None, lines: Iterable[dict[str, Any]]) -> PullHistory | None:
    """Take the pushes, the approvals and the task from a pull request's verdicts, oldest first. The rest stays."""
    pushes: dict[str, bool] = {}
    for line in lines:
        claim = claim_of(line)
        if line["merge_group"] or (claim["error"] and not _is_overridden(claim)):
            continue
        if not pushes:
            context = _CONTEXT.validate_python(claim["context"])
            pull = pull or PullHistory(_week_of(line), _first_result(context, line))
            pull = pull._replace(latest=pull.latest._replace(task=task_of(context)))
        is_helped = bool(claim["error"] or claim["context"]["allowances"])
        is_held = any(each["level"] in ("review", "forbid") for each in claim["findings"])
        pushes.setdefault(line["head"], not (is_helped or is_held))
        if pull and claim["error"]:
            pull = pull._replace(approved=True)
    return pull._replace(pushes=tuple(pushes.items())[:3]) if pull and pushes else pull


def with_agent(standing: str | None, pull: PullHistory | None) -> str | None:
    """Name the agent in a stored standing that is older than the inbox, whose filter needs it."""
    if not (standing and pull and pull.latest.who.startswith("agent:")):
        return standing
    return json.dumps({"agent": pull.latest.who.removeprefix("agent:")} | json.loads(standing))


def _is_overridden(claim: dict[str, Any]) -> bool:
    return any(each["override"] and each["code"] == claim["error"]["code"] for each in claim["approvals"])


def _first_result(context: Context, line: dict[str, Any]) -> RecordedVerdict:
    """Stand in for the record of a pull request that had none, since all its verdicts were errors."""
    return overridden_error(line["head"], context, author_of(context, ()))


def _week_of(line: dict[str, Any]) -> int:
    return week_of(datetime.fromisoformat(line["at"]).timestamp())
