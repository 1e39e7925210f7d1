"""What the body of an issue or a pull request said over time."""

from typing import NamedTuple

from scopegate.github.client import Json

_KEPT = 100  # GitHub keeps the original and the last 99 edits


class BodyRevision(NamedTuple):
    """A body's text from one time on, or None if that cannot be known. `at` is as GitHub writes it, which sorts."""

    at: str
    text: str | None
    editor: str | None = None


def login_of(actor: Json) -> str | None:
    """An account's login as REST spells it. GraphQL leaves out the suffix that marks a bot."""
    if not actor:
        return None
    login: str = actor["login"]
    return f"{login.removesuffix('[bot]')}[bot]" if actor["__typename"] == "Bot" else login


def revisions_of(node: Json) -> tuple[BodyRevision, ...]:
    """The revisions of an issue or a pull request, oldest first. The last is the present text."""
    if not node["lastEditedAt"]:
        return (BodyRevision(node["createdAt"], node["body"], login_of(node["author"])),)
    present = BodyRevision(node["lastEditedAt"], node["body"], login_of(node["editor"]))
    history = node["userContentEdits"] or {"totalCount": 0, "nodes": []}
    edits = sorted(filter(None, reversed(history["nodes"])), key=lambda edit: edit["editedAt"])
    if not edits or not (edits[-1]["deletedAt"] or _words(edits[-1]["diff"]) == _words(present.text)):
        return BodyRevision(present.at, None), present  # the history is not made of whole texts, so it proves nothing
    past = [
        BodyRevision(edit["editedAt"], None if edit["deletedAt"] else edit["diff"] or "", login_of(edit["editor"]))
        for edit in edits[:-1]
    ]
    if history["totalCount"] >= _KEPT:
        gap = 1 if history["totalCount"] == len(edits) else 0  # after the original, if that is among the edits
        past.insert(gap, BodyRevision(edits[gap]["editedAt"], None))
    return (*past, present)


def _words(text: str | None) -> list[str]:
    return (text or "").split()
