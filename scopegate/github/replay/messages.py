"""The commands on a pull request. With no store they are read on every run, and may have been altered since."""

from collections.abc import Iterator
from typing import NamedTuple

from scopegate.github.client import Client, Json
from scopegate.github.commands import CommandMessage, message_of
from scopegate.github.people import People
from scopegate.github.pull import PullRequest, repository_variables, route
from scopegate.github.queries import HISTORY
from scopegate.github.revisions import BodyRevision, login_of, revisions_of

LOST = "lost"
_EDITS = f"""
query Edits($ids: [ID!]!) {{ nodes(ids: $ids) {{ ... on Comment {{
  id body createdAt lastEditedAt editor {{ __typename login }} {HISTORY}
}} }} }}"""
_DELETIONS = """
query Deletions($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    timelineItems(first: 100, after: $after, itemTypes: [COMMENT_DELETED_EVENT]) {
      pageInfo { hasNextPage endCursor }
      nodes {
        ... on CommentDeletedEvent { id createdAt actor { __typename login } deletedCommentAuthor { __typename login } }
      }
    }
  } }
}"""


class History(NamedTuple):
    """A pull request's `messages`, oldest first, and the remarks that an agent may have `erased`: any may have pinned.

    What a writer said and someone else has edited or deleted counts as a `revoke`, of the kind LOST.
    """

    messages: list[CommandMessage]
    erased: list[CommandMessage]


def read_history(github: Client, pull: PullRequest) -> History:
    remarks = list(_remarks(github, pull))
    edited = _revisions(github, [item["node_id"] for _, item in remarks if item["user"]["type"] == "User"])
    messages: list[CommandMessage] = []
    lost, erased = [], []
    for message, by in _deleted(github, pull):
        lost.append(message)
        if _may_be_an_agent(by, pull):
            erased.append(message)
    for kind, item in remarks:
        if not (revisions := edited.get(item["node_id"])):
            messages += filter(None, [message_of(kind, item)])
            continue
        messages += _as_edited(kind, item, revisions[0].text)
        author, at = item["user"]["login"], item.get("submitted_at") or item["created_at"]
        message = CommandMessage(LOST, item["node_id"], author, "revoke", at, item["html_url"])
        if revisions[-1].editor != author:
            lost.append(message)
        others = {revision.editor for revision in revisions[1:]} - {author}
        if revisions[0].text is None and any(_may_be_an_agent(editor, pull) for editor in others):
            erased.append(message)
    if messages:
        people, first = People(github, pull.home.name), min(message.at for message in messages)
        messages += [message for message in lost if message.at >= first and people.can_write(message.by)]
    return History(sorted(messages, key=lambda message: message.at), erased)


def _may_be_an_agent(login: str | None, pull: PullRequest) -> bool:
    """Tell whether an account is a bot's, or the author's, whose token an agent may hold."""
    return not login or login.endswith("[bot]") or bool(pull.author and pull.author.login == login)


def _as_edited(kind: str, item: Json, first_text: str | None) -> Iterator[CommandMessage]:
    """The messages in an edited remark. An edit must undo neither a pin nor a revoke, and no other command counts."""
    first, present = message_of(kind, item | {"body": first_text}), message_of(kind, item)
    standing = [first and first.only("pin"), present and present.only("revoke")]
    if first and present and first_text is not None and first.approves and present.approves:
        standing.append(first._replace(text=""))  # no edit changes a review's state
    yield from (kept := list(filter(None, standing)))
    refused = message_of(kind, item, edited=True)
    if refused and not {command for message in kept for command in message.commands}.issuperset(refused.commands):
        yield refused


def _remarks(github: Client, pull: PullRequest) -> Iterator[tuple[str, Json]]:
    """Every comment and review, with its kind. A review that is still a draft is left out, with its comments."""
    name, drafts = pull.home.name, set()
    for item in github.each(route(name, "issues", pull.number, "comments")):
        if item["user"]:
            yield "comment", item
    for item in github.each(route(name, "pulls", pull.number, "reviews")):
        if not item.get("submitted_at"):
            drafts.add(item["id"])
        elif item["user"]:
            yield "review", item
    for item in github.each(route(name, "pulls", pull.number, "comments")):
        if item["user"] and item["pull_request_review_id"] not in drafts:
            yield "review-comment", item


def _revisions(github: Client, ids: list[str]) -> dict[str, tuple[BodyRevision, ...]]:
    """The history of each edited remark. REST shows no edit of a review, or of a comment in its first second."""
    edited: dict[str, tuple[BodyRevision, ...]] = dict.fromkeys(ids, (BodyRevision("", None),))
    for start in range(0, len(ids), 100):
        for node in filter(None, github.query(_EDITS, ids=ids[start : start + 100])["nodes"]):
            if node["lastEditedAt"]:
                edited[node["id"]] = revisions_of(node)
            else:
                del edited[node["id"]]
    return edited


def _deleted(github: Client, pull: PullRequest) -> Iterator[tuple[CommandMessage, str | None]]:
    """A `revoke` for each comment that someone other than its author deleted, and who did."""
    keys = ("repository", "pullRequest", "timelineItems")
    for event in filter(
        None, github.nodes(_DELETIONS, keys, **repository_variables(pull.home.name), number=pull.number)
    ):
        author, by = login_of(event["deletedCommentAuthor"]), login_of(event["actor"])
        if author and author != by:
            yield CommandMessage(LOST, event["id"], author, "revoke", event["createdAt"], pull.url), by
