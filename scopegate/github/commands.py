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
    `commit` is the one that a review was written on.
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

    @property
    def key(self) -> str:
        """What tells it from every other, in the store and in the gate's replies."""
        return f"{self.kind}:{self.id}:edited" if self.edited else f"{self.kind}:{self.id}"

    @property
    def commands(self) -> list[SlashCommand]:
        words = (line.partition(" ") for line in self.text.split("\n"))
        return [SlashCommand(verb.lower(), rest) for verb, _, rest in words]

    def only_revokes(self) -> "CommandMessage | None":
        """The message with nothing but its `revoke` commands, or None if it has none."""
        lines = [" ".join(command) for command in self.commands if command.verb == "revoke"]
        return self._replace(text="\n".join(lines)) if lines else None


def command_lines(body: str | None) -> list[str]:
    """The commands in a text. Each starts its line: one in a quotation or a code block is only talked about."""
    if not body or "/scopegate" not in body.lower():
        return []
    text = re.sub(_QUOTED, "", re.sub("[\u200b\ufeff\u2060]", "", body).replace("\xa0", " ").replace("\r", "\n"))
    lines = (" ".join(line.split()) for line in re.findall(_COMMAND, text))
    return [line.removesuffix("`") if line.count("`") % 2 else line for line in lines]


def message_of(kind: str, item: Json, *, edited: bool = False) -> CommandMessage | None:
    """Read a comment or a review, as REST and webhooks give them. None if it holds no command."""
    if not (lines := command_lines(item["body"])) or not (user := item["user"]):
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
    return CommandMessage(
        kind, item["id"], user["login"], text, at, item["html_url"], item["node_id"], unfit, edited, review, commit
    )
