"""Commands: what a person tells the gate, in a comment, in a review or with a button."""

import re
from typing import NamedTuple

from scopegate.github.client import Json

_QUOTED = r"(?ms)<!--.*?(?:-->|\Z)|^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)"
_COMMAND = r"(?im)^ {0,3}`?/scopegate\b(?![-/.]):?(.*)"


class SlashCommand(NamedTuple):
    """One line that starts with `/scopegate`."""

    verb: str
    rest: str


class CommandMessage(NamedTuple):
    """A comment, a review or a click that holds commands. Queued jobs store it, so its fields keep their names.

    `kind` is comment, review, review-comment or button. `text` holds only the commands, one a line. `unfit` says why
    they cannot count, whoever gave them. `review` is the id of the review that a comment on a line is part of.
    `commit` is the one that a review was written on. An approving review `approves` what waits for its giver by name,
    unless it has a command that says which findings it means. It needs no text.
    """

    kind: str
    id: int | str
    by: str
    text: str
    at: str
    url: str | None = None
    node: str = ""
    unfit: str = ""
    edited: bool = False
    review: int | None = None
    commit: str = ""
    approves: bool = False

    @property
    def key(self) -> str:
        """What tells it from every other, in the store and in the gate's replies."""
        return f"{self.kind}:{self.id}:edited" if self.edited else f"{self.kind}:{self.id}"

    @property
    def commands(self) -> list[SlashCommand]:
        if self.approves and not self.text:
            return []
        words = (line.partition(" ") for line in self.text.split("\n"))
        return [SlashCommand(verb.lower(), rest) for verb, _, rest in words]

    def only(self, verb: str) -> "CommandMessage | None":
        """The message with nothing but its commands of one verb, or None if it has none."""
        lines = [" ".join(command) for command in self.commands if command.verb == verb]
        return self._replace(text="\n".join(lines), approves=False) if lines else None


def command_lines(body: str | None) -> list[str]:
    """The commands in a text. Each starts its line: one in a quotation or a code block is only talked about."""
    if not body or "/scopegate" not in body.lower():
        return []
    text = re.sub(_QUOTED, "", re.sub("[\u200b\ufeff\u2060]", "", body).replace("\xa0", " ").replace("\r", "\n"))
    lines = (" ".join(line.split()) for line in re.findall(_COMMAND, text))
    return [line.removesuffix("`") if line.count("`") % 2 else line for line in lines]


def message_of(kind: str, item: Json, *, edited: bool = False) -> CommandMessage | None:
    """Read a comment or a review, as REST and webhooks give them. None if it asks nothing of the gate."""
    if not (user := item["user"]):
        return None
    lines = command_lines(item["body"])
    is_approving = kind == "review" and item.get("state", "").lower() == "approved"
    names_findings = any(line.partition(" ")[0].lower() in ("approve", "override", "revoke") for line in lines)
    approves = is_approving and user["type"] == "User" and not (edited or names_findings)
    if not (lines or approves):
        return None
    unfit = ""
    if user["type"] != "User":
        unfit = "Only a person can give this command, and this account is a bot."
    elif item.get("performed_via_github_app"):
        unfit = "This comment was made through an App, which an agent can do. Type it on GitHub yourself."
    elif edited:
        unfit = "An edited comment does not count, because anyone with write access can edit it. Write a new one."
    at = item.get("submitted_at") or item.get("created_at", "")
    text, review = "\n".join(lines), item.get("pull_request_review_id")
    commit = item.get("commit_id" if kind == "review" else "original_commit_id") or ""
    message = CommandMessage(kind, item["id"], user["login"], text, at, item["html_url"], item["node_id"])
    return message._replace(unfit=unfit, edited=edited, review=review, commit=commit, approves=approves)
