"""The commands on a pull request. With no store they are read on every run, and may have been altered since."""

from collections.abc import Iterator

from scopegate.github.client import Client, Json
from scopegate.github.commands import CommandMessage, command_lines, message_of
from scopegate.github.people import People
from scopegate.github.pull import PullRequest, repository_variables, route
from scopegate.github.revisions import login_of

LOST = "lost"
_EDITS = """
query Edits($ids: [ID!]!) { nodes(ids: $ids) { ... on Comment { id lastEditedAt editor { __typename login } } } }"""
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


def read_messages(github: Client, pull: PullRequest) -> list[CommandMessage]:
    """A pull request's messages, oldest first.

    What a writer said and someone else has edited or deleted counts as a `revoke`, of the kind LOST.
    """
    remarks = list(_remarks(github, pull))
    if not any(command_lines(item["body"]) for _, item in remarks):
        return []
    editors = _editors(github, [item["node_id"] for _, item in remarks])
    messages: list[CommandMessage] = []
    lost = list(_deleted(github, pull))
    for kind, item in remarks:
        author, is_edited = item["user"]["login"], item["node_id"] in editors
        if is_edited:
            messages += _as_edited(kind, item)
        elif message := message_of(kind, item):
            messages.append(message)
        if is_edited and editors[item["node_id"]] != author:
            at = item.get("submitted_at") or item["created_at"]
            lost.append(CommandMessage(LOST, item["node_id"], author, "revoke", at, item["html_url"]))
    people, first = People(github, pull.home.name), min(message.at for message in messages)
    lost = [message for message in lost if message.at >= first and people.can_write(message.by)]
    return sorted(messages + lost, key=lambda message: message.at)


def _as_edited(kind: str, item: Json) -> Iterator[CommandMessage]:
    """The messages in an edited remark: its revokes, which an edit must not undo, and the rest, which cannot count."""
    if not (message := message_of(kind, item)):
        return
    if revokes := message.only_revokes():
        yield revokes
    if (not revokes or revokes.commands != message.commands) and (refused := message_of(kind, item, edited=True)):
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


def _editors(github: Client, ids: list[str]) -> dict[str, str | None]:
    """The last editor of each edited remark. REST shows no edit of a review, or of a comment in its first second."""
    editors: dict[str, str | None] = dict.fromkeys(ids)
    for start in range(0, len(ids), 100):
        for node in filter(None, github.query(_EDITS, ids=ids[start : start + 100])["nodes"]):
            if node["lastEditedAt"]:
                editors[node["id"]] = login_of(node["editor"])
            else:
                del editors[node["id"]]
    return editors


def _deleted(github: Client, pull: PullRequest) -> Iterator[CommandMessage]:
    """A `revoke` for each comment that someone other than its author deleted."""
    keys = ("repository", "pullRequest", "timelineItems")
    for event in filter(
        None, github.nodes(_DELETIONS, keys, **repository_variables(pull.home.name), number=pull.number)
    ):
        if (author := login_of(event["deletedCommentAuthor"])) and author != login_of(event["actor"]):
            yield CommandMessage(LOST, event["id"], author, "revoke", event["createdAt"], pull.url)
