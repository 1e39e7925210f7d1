"""What the App keeps in its store, the Action reads from GitHub on every run."""

from scopegate.github.client import Client, Json
from scopegate.github.commands import Order, command_lines, order_of
from scopegate.github.issues import Links
from scopegate.github.people import People
from scopegate.github.pins import joined, pins_of
from scopegate.github.pull import Pull, read_pull, route
from scopegate.model.context import Pin

_MOST_EARLIER = 10
_EDITS = "query Edits($ids: [ID!]!) { nodes(ids: $ids) { ... on Comment { id lastEditedAt } } }"


def read_orders(github: Client, pull: Pull) -> list[Order]:
    """The commands in comments and reviews, oldest first. A review that is still a draft has no time."""
    comments = github.each(route(pull.home.name, "issues", pull.number, "comments"))
    reviews = github.each(route(pull.home.name, "pulls", pull.number, "reviews"))
    items = [("comment", item) for item in comments] + [
        ("review", item) for item in reviews if item.get("submitted_at")
    ]
    items = [(kind, item) for kind, item in items if command_lines(item["body"])]
    intact = _never_edited(github, [item for _, item in items])
    orders = (order_of(kind, item, edited=item["node_id"] not in intact) for kind, item in items)
    return sorted(filter(None, orders), key=lambda order: order.at)


def inherited_pins(github: Client, pull: Pull) -> tuple[Pin, ...]:
    """Those of earlier pull requests from its branch. A merge frees the branch's name for other work."""
    if pull.source.startswith(":"):  # its fork is gone, and GitHub ignores a filter that names no owner
        return ()
    numbers = []
    for other in github.each(route(pull.home.name, "pulls"), head=pull.source, state="all"):  # the newest first
        if other["number"] < pull.number:
            if other["merged_at"]:
                break
            numbers.append(other["number"])
    people = People(github, pull.home.name)
    earlier = (read_pull(github, pull.home.name, number) for number in sorted(numbers)[:_MOST_EARLIER])
    return joined(*(pins_of(other, Links(github, other, people)) for other in earlier))


def _never_edited(github: Client, items: list[Json]) -> set[str]:
    """REST shows no edit of a review, and none of a comment within its first second."""
    ids = [item["node_id"] for item in items]
    pages = (github.query(_EDITS, ids=ids[start : start + 100])["nodes"] for start in range(0, len(ids), 100))
    return {node["id"] for page in pages for node in page if node and not node["lastEditedAt"]}
