"""The first scope that a description declared, and the first that a linked issue did."""

from collections.abc import Iterator, Sequence

from scopegate.github.issues import LinkedIssue, Links
from scopegate.github.pull import Pull
from scopegate.model.context import Pin
from scopegate.policy.declaration import declared_scope

BODY = "the pull request"
ISSUE = "the linked issue"


def pins_of(pull: Pull, links: Links, held: Sequence[Pin] = (), read_until: str = "") -> tuple[Pin, ...]:
    """`held` are the pins that a store already has, from the edit history up to the time `read_until`."""
    pins = list(held)
    *past, present = pull.revisions
    for revision in [*(revision for revision in past if revision.at >= read_until), present]:
        sources = {pin.source for pin in pins}
        if revision.text is None:
            if not pins and revision.at > read_until:
                pins.append(Pin(source=BODY, url=pull.url, erased=True))
            continue
        if ISSUE not in sources:
            for issue in links.of(revision.text):
                pins += _from_issue(issue, links, revision.at, read_until)
        if BODY not in sources and _declares(revision.text):
            pins.append(Pin(revision.text, BODY, pull.url, revision.editor))
    return tuple(pins)


def joined(*groups: Sequence[Pin]) -> tuple[Pin, ...]:
    """The pins of successive pull requests from one branch. For each source, the earliest stands."""
    pins: list[Pin] = []
    for group in groups:
        pins += [pin for pin in group if pin.source not in {earlier.source for earlier in pins}]
    return tuple(pins)


def _from_issue(issue: LinkedIssue, links: Links, linked_at: str, read_until: str) -> Iterator[Pin]:
    """Edits from before the link are the asker's own drafts, and do not count."""
    in_force = max((n for n, revision in enumerate(issue.revisions) if revision.at <= linked_at), default=0)
    for revision in issue.revisions[in_force:]:
        if revision.text is None and max(revision.at, linked_at) > read_until:
            yield Pin(source=ISSUE, url=issue.url, erased=True)
            return
        if revision.text and _declares(revision.text):
            yield Pin(revision.text, ISSUE, issue.url, revision.editor, links.is_by_person(issue, revision))
            return


def _declares(text: str) -> bool:
    """A declaration that cannot be read blocks by itself, and must stay open to correction."""
    scope = declared_scope(text, "")
    return scope is not None and not scope.problems
