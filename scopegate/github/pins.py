"""The first scope that a description declared, and the first that a linked issue did."""

from collections.abc import Sequence

from scopegate.github.issues import IssueLink, IssueReader
from scopegate.github.pull import PullRequest
from scopegate.model.context import Pin
from scopegate.policy.declaration import declared_scope

BODY = "the pull request"
ISSUE = "the linked issue"


def pins_of(pull: PullRequest, reader: IssueReader, held: Sequence[Pin] = (), read_until: str = "") -> tuple[Pin, ...]:
    """A pull request's pins. `held` are those that a store already has, from its history up to `read_until`."""
    pins = list(held)
    *past, present = pull.revisions
    revisions = [*(revision for revision in past if revision.at >= read_until), present]
    first_linked_at = ""
    if all(pin.source != ISSUE for pin in held):
        first_linked_at, from_issues = _from_issues(reader, revisions[0].at, read_until)
        pins += from_issues
    for revision in revisions:
        if any(pin.source == BODY for pin in pins):
            break
        if revision.text is None:
            is_bound_by_an_issue = bool(pins) and first_linked_at < revision.at
            if revision.at > read_until and not is_bound_by_an_issue:
                pins.append(Pin(source=BODY, url=pull.url, erased=True))
        elif _declares(revision.text):
            pins.append(Pin(revision.text, BODY, pull.url, revision.editor))
    return tuple(pins)


def joined(*groups: Sequence[Pin]) -> tuple[Pin, ...]:
    """The pins of successive pull requests from one branch. For each source, the earliest stands."""
    pins: list[Pin] = []
    for group in groups:
        pins += [pin for pin in group if pin.source not in {earlier.source for earlier in pins}]
    return tuple(pins)


def _from_issues(reader: IssueReader, since: str, read_until: str) -> tuple[str, list[Pin]]:
    """When an issue with a scope was first linked, and the pins: its own, and those of the issues still linked."""
    first_linked_at, pins = "", dict[str, Pin]()
    for link in sorted(reader.history(since), key=lambda link: link.at):
        came_and_went_later = bool(pins) and link.at > first_linked_at and link.until is not None
        if link.issue.id not in pins and not came_and_went_later and (pin := _from_link(link, reader, read_until)):
            first_linked_at = first_linked_at or link.at
            pins[link.issue.id] = pin
    return first_linked_at, list(pins.values())


def _from_link(link: IssueLink, reader: IssueReader, read_until: str) -> Pin | None:
    """The first scope that an issue had while it was linked. Edits from before that are the asker's own drafts."""
    issue = link.issue
    in_force = max((n for n, revision in enumerate(issue.revisions) if revision.at <= link.at), default=0)
    for revision in issue.revisions[in_force:]:
        if link.until and revision.at > link.until:
            break
        if revision.text is None and max(revision.at, link.at) > read_until:
            return Pin(source=ISSUE, url=issue.url, erased=True)
        if revision.text and _declares(revision.text):
            by_person = reader.is_by_person(issue, revision)
            return Pin(revision.text, ISSUE, issue.url, revision.editor, by_person, confidential=issue.is_confidential)
    return None


def _declares(text: str) -> bool:
    """Whether a text holds a scope that can be pinned. An invalid one blocks by itself, and must stay correctable."""
    scope = declared_scope(text, "")
    if scope is None or scope.problems:
        return False
    return not scope.admits_everything or (scope.max_files, scope.max_lines) != (None, None)
