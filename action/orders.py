"""The commands on a pull request. With no store they are read on every run, and may have been altered since."""

from collections.abc import Iterator

from scopegate.github.client import Client, Json
from scopegate.github.commands import Order, command_lines, order_of
from scopegate.github.people import People
from scopegate.github.pull import Pull, named, route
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


def read_orders(github: Client, pull: Pull) -> list[Order]:
    """Oldest first. What a writer said and someone else has edited or deleted counts as a `revoke` of the kind LOST."""
    remarks = list(_remarks(github, pull))
    if not any(command_lines(item["body"]) for _, item in remarks):
        return []
    editors = _editors(github, [item["node_id"] for _, item in remarks])
    orders, lost = [], list(_deleted(github, pull))
    for kind, item in remarks:
        author = item["user"]["login"]
        if order := order_of(kind, item, edited=item["node_id"] in editors):
            only_revokes = all(command.verb == "revoke" for command in order.commands)
            orders.append(order_of(kind, item) or order if only_revokes else order)  # an edit must not undo it
        if editors.get(item["node_id"], author) != author:
            at = item.get("submitted_at") or item["created_at"]
            lost.append(Order(LOST, item["node_id"], author, "revoke", at, item["html_url"]))
    people, first = People(github, pull.home.name), min(order.at for order in orders)
    lost = [order for order in lost if order.at >= first and people.can_write(order.by)]
    return sorted(orders + lost, key=lambda order: order.at)


def _remarks(github: Client, pull: Pull) -> Iterator[tuple[str, Json]]:
    """A review that is still a draft has no time."""
    comments = github.each(route(pull.home.name, "issues", pull.number, "comments"))
    reviews = github.each(route(pull.home.name, "pulls", pull.number, "reviews"))
    yield from (("comment", item) for item in comments if item["user"])
    yield from (("review", item) for item in reviews if item["user"] and item.get("submitted_at"))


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


def _deleted(github: Client, pull: Pull) -> Iterator[Order]:
    page: Json = {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while page["pageInfo"]["hasNextPage"]:
        home = github.query(
            _DELETIONS, **named(pull.home.name), number=pull.number, after=page["pageInfo"]["endCursor"]
        )
        page = home["repository"]["pullRequest"]["timelineItems"]
        for event in filter(None, page["nodes"]):
            if (author := login_of(event["deletedCommentAuthor"])) and author != login_of(event["actor"]):
                yield Order(LOST, event["id"], author, "revoke", event["createdAt"], pull.url)
