"""What a reviewer asks once the verdict is known: what to read, what is new, and what the gate did not read.

Each answer is worked out here, as values. Renderers only lay them out. In their prose, backticks mark names.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from scopegate.checks.ask import sentences_of
from scopegate.levels import Levels
from scopegate.model.catalog import CATALOG
from scopegate.model.change import Change, FileChange
from scopegate.model.definitions import ChangedDefinition
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.report import summary
from scopegate.report.reading_order import ReadingOrder, Stop

if TYPE_CHECKING:
    from scopegate.model.since import NewEdit

_MOST_STOPS, _MOST_NEW_EDITS = 7, 10
_CHANGES = {"signature": "signature changed", "body": "body changed", "added": "new"}


class Item(NamedTuple):
    """A place to read, the definitions there, and why. The place has no link yet."""

    place: Evidence
    names: Sequence[str]
    why: str

    @property
    def subject(self) -> str:
        return named(self.names, 1)

    @property
    def text(self) -> str:
        return f"{self.subject}: {self.why}" if self.names else self.why


class Answer(NamedTuple):
    """One section of a report: its items in order, and then its notes."""

    id: str
    title: str
    items: Sequence[Item]
    notes: Sequence[str]


def answers_of(verdict: Verdict) -> list[Answer]:
    """Give the answers, in the order in which every report shows them."""
    if verdict.failure:
        return []
    order = ReadingOrder(verdict)
    if not verdict.files:
        return list(_new_since(verdict, order))
    unread = Answer("not-read", "What the gate did not read", (), list(not_read(verdict)))
    return [_to_read(verdict, order), *_new_since(verdict, order), unread]


def describe_change(change: ChangedDefinition) -> str:
    """Say in a few words what happened to a definition."""
    if change.change == "renamed":
        return f"renamed from {named([change.old_name])}"
    return _CHANGES.get(change.change, change.change)


def not_read(verdict: Verdict) -> Iterator[str]:
    """Say what a pass does not vouch for. With no changed file, there was nothing to read."""
    if not verdict.files:
        return
    facts = verdict.facts
    yield from summary.gaps(verdict)
    if generated := [file.path for file in verdict.files if not file.is_handwritten]:
        yield f"Generated files and lockfiles are not read as code: {named(generated, 2)}."
    if not (facts.scopes.all or sentences_of(facts)):
        yield "There is no title and no scope, so nothing was compared with a task."
    if facts.context.owner_hidden:
        yield "No floor was applied: the owner has no `.github` repository, or the gate's token cannot see it."
    levels = Levels(facts)
    set_by_policy = dict.fromkeys(chain(facts.policy.levels, *(trust.levels for trust in facts.policy.trust)))
    in_use = [rule for rule in set_by_policy if rule in CATALOG and CATALOG[rule].level]
    if switched_off := [rule for rule in in_use if not levels.of(Finding.of(rule, None, ""))]:
        yield f"The policy switches off {named(switched_off, 6)}."
    yield "The gate runs nothing, so it cannot say whether the code is right."


def _to_read(verdict: Verdict, order: ReadingOrder) -> Answer:
    """Show the first stops. The hub that the score counts and the largest edit are shown wherever they rank."""
    score = verdict.score
    in_hub = [stop for stop in order.stops if score.hub in stop.file.paths]
    hub = max(in_hub, key=lambda stop: max(stop.users, stop.reach), default=None)
    largest = max(order.stops, key=lambda stop: score.lines_to_read.get(stop.file.path, 0), default=None)
    shown: list[Stop] = []
    rest: list[Stop] = []
    for rank, stop in enumerate(order.stops):
        (shown if rank < _MOST_STOPS or stop is hub or stop is largest else rest).append(stop)
    notes = []
    if rest:
        files = counted(len({stop.file.path for stop in rest}), "file")
        notes.append(f"Then {counted(len(rest), 'more place')}, in {files}.")
    if order.folded:
        kinds = "; ".join(f"{kind} ({count:,})" for kind, count in order.folded.most_common())
        notes.append(f"Mechanical or generated, in {counted(order.folded.total(), 'file')}: {kinds}.")
    items = [_item(verdict.facts.change, stop) for stop in shown]
    return Answer("to-read", "What to read, in order", items, notes)


def _item(change: Change, stop: Stop) -> Item:
    file, definitions = stop.file, [each for each in stop.definitions if not each.is_module]
    names = list(dict.fromkeys(each.name for each in definitions))
    if file.kind is Kind.TEST and not stop.users:  # the titles of tests are long, and say little of why to read them
        symbols = {finding.symbol for finding in stop.findings}
        names = [name for name in names if name in symbols]
    reasons = [_fault(finding) for finding in stop.findings if finding.rule != "hub-change"]
    if file.status != "modified" or (len(names) != 1 and not stop.users):
        reasons.append(_extent(file))
    elif not stop.users:
        reasons.append(describe_change(definitions[0]))
    if stop.users:
        reasons.append(f"{describe_change(definitions[0])}, used by {counted(stop.users, 'file')}")
    if stop.reach > stop.users:
        reasons.append(f"the change to this hub reaches {counted(stop.reach, 'file')}")
    elif not stop.users and any(finding.rule == "hub-change" for finding in stop.findings):
        reasons.append("a hub")
    if stop.users and names[1:]:
        reasons.append(f"{counted(len(names) - 1, 'more definition')} changed here")
        names = names[:1]
    return Item(_place(change, stop), names, "; ".join(dict.fromkeys(reasons)))


def _fault(finding: Finding) -> str:
    if finding.rule == "sensitive-area" and finding.subject:
        return f"touches {finding.subject}"
    title = summary.title_of(finding.rule)
    return title[:1].lower() + title[1:]


def _extent(file: FileChange) -> str:
    """Say what happened to a whole file."""
    if not file.new:
        return "deleted"
    if not file.old:
        return f"new file of {counted(file.added, 'line')}" if file.added else "new file"
    if file.old_path:
        return f"moved from {named([file.old_path])}"
    if not file.hunks:
        return "changed, with no lines to show"
    return f"+{file.added:,} -{file.removed:,} in the file"


def _place(change: Change, stop: Stop) -> Evidence:
    """Point at a stop's first definition. If that was read from a merge, its line is in no commit."""
    first = stop.definitions[0] if stop.definitions else None
    if not first or stop.file.as_written or not (stop.file.old and stop.file.new):
        return Evidence.first_change(change, stop.file.as_written or stop.file)
    if not first.is_gone:
        return Evidence.after(change, stop.file.path, first.line, "")
    return Evidence.before(change, stop.file.paths[-1], first.line, "")


def _new_since(verdict: Verdict, order: ReadingOrder) -> Iterator[Answer]:
    review, since = verdict.facts.context.reviewed, verdict.facts.since
    if not (review and since):
        return
    who = named([review.by]) if review.by else "a person"
    ranks = {stop.file.path: rank for rank, stop in reversed(list(enumerate(order.stops)))}
    edits = sorted(since.edits, key=lambda edit: (not edit.file.is_handwritten, ranks.get(edit.file.path, len(ranks))))
    paths = {path for file in verdict.files for path in file.paths}
    paths |= {file.as_written.path for file in verdict.files if file.as_written}  # the base has moved these
    items = [_new_item(verdict.facts.change, edit, edit.file.path in paths) for edit in edits[:_MOST_NEW_EDITS]]
    notes = []
    if since.problem:
        notes.append(f"{summary.shortened(since.problem, 500)} Read the whole change.")
    elif not edits:
        notes.append("Nothing. It is the same change, apart from anything that its base brought.")
    elif rest := edits[_MOST_NEW_EDITS:]:
        notes.append(f"And {counted(len(rest), 'more file')}. `scopegate check --format json` lists them all.")
    yield Answer("new-since", f"New since {who} reviewed `{review.head[:7]}`", items, notes)


def _new_item(change: Change, edit: "NewEdit", is_in_change: bool) -> Item:
    file = edit.file
    if not is_in_change:
        return Item(Evidence(file.path, None, None, ""), (), "no longer part of the change")
    if not file.new:
        return Item(Evidence.before(change, file.path, None, ""), (), "deleted")
    line = max(file.hunks[0].new_start, 1) if file.hunks else None
    why = "a conflict with the base was resolved" if edit.had_conflict else _extent(file)
    return Item(Evidence.after(change, file.path, line, ""), edit.names, why)
