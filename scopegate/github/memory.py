"""What the App remembers of a pull request, carried unseen in its check run.

A press of a button, a deleted command and an erased scope leave no other trace on GitHub.
Whoever can read the repository can read this text. So it leaves out what a reader's own token can find, and in a public
repository it does not say who is in a team.
"""

import json
import re
from collections.abc import Iterable

from scopegate.errors import GateError
from scopegate.github.check_run import SUMMARY_BYTES
from scopegate.model.context import Context
from scopegate.model.credentials.masking import masked
from scopegate.policy.context import plain, read_context

_ON_GITHUB = (  # always read afresh
    "repository_url",
    "title",
    "body",
    "author",
    "branch",
    "from_fork",
    "issues",
    "unread_issues",
    "requesters",
)
_MARK = "scopegate context 1"


def as_text(contexts: Iterable[Context], *, is_private: bool) -> str:
    """Write contexts as a check run's `text`, one HTML comment each. Empty if they do not fit."""
    lines = []
    for context in contexts:
        if not is_private:
            context = context._replace(approvals=tuple(each._replace(teams=()) for each in context.approvals))
        fields = {name: value for name, value in plain(masked(context)).items() if name not in _ON_GITHUB}
        data = json.dumps(fields, separators=(",", ":")).replace("<", r"\u003c").replace(">", r"\u003e")
        lines.append(f"<!-- {_MARK} {data} -->")
    text = "\n".join(lines)
    return text if len(text) <= SUMMARY_BYTES else ""


def recalled(text: str, present: Context) -> Context | None:
    """Add what a check run's text holds to a pull request's context. None if it holds nothing about this one."""
    for data in re.findall(rf"(?m)^<!-- {_MARK} (.*) -->$", text):
        try:
            context = read_context(data)
        except GateError:  # to leave out what this version does not know could pass what the App holds
            raise GateError("The App's check comes from another version of scopegate. Install that version.") from None
        if (context.number, context.base_branch) == (present.number, present.base_branch):
            return context._replace(**{name: getattr(present, name) for name in _ON_GITHUB})
    return None
