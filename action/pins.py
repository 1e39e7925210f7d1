"""The App keeps a branch's pins in its store. The Action reads them from GitHub on every run."""

from scopegate.github.client import Client
from scopegate.github.issues import Links
from scopegate.github.people import People
from scopegate.github.pins import joined, pins_of
from scopegate.github.pull import Pull, read_pull, route
from scopegate.model.context import Pin

_MOST_EARLIER = 10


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
