"""oversized: there are more files or lines to read than the policy's `size` allows."""

import heapq
import math
from collections.abc import Iterator, Sequence

from scopegate.checks.reading import Reading, readings_of
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.policy import Policy, Size
from scopegate.model.wording import counted


def size_of(change: Change) -> Size:
    """Count a change's handwritten files, and the lines added to or removed from them."""
    files = [file for file in change.files if file.is_handwritten]
    return Size(len(files), sum(file.added + file.removed for file in files))


def check(facts: Facts) -> Iterator[Finding]:
    size, bounds = size_of(facts.change), facts.policy.size
    if not any(_exceeds(size, bound) for bound in bounds):
        return
    readings = readings_of(facts)
    deleted = sum(file.kind is Kind.SOURCE and not file.new for file in facts.change.files)
    for level, bound in ((Level.REVIEW, bounds.review), (Level.WARN, bounds.warn)):
        to_read = _to_read(readings, whole_files=f"size.{level}.files" in facts.policy.lines)
        if deleted > bounds.review.files:  # there is little to read, but a person must see so much code go
            to_read = to_read._replace(files=max(to_read.files, deleted))
        if _exceeds(to_read, bound):
            limit = counted(bound.lines, "line") if to_read.lines > bound.lines else counted(bound.files, "file")
            reading = "" if to_read == size else f", which count as {_in_words(to_read)} to read"
            message = f"{_in_words(size)} changed{reading}, over the bound of {limit}."
            evidence = (
                *largest_files(facts.change, readings),
                *facts.policy.evidence(f"size.{level}", f"sets the bound of {limit}"),
            )
            # The figures are those of the whole change, as in the approvals that are stored.
            finding = Finding.of("oversized", None, message, *evidence, level=level)._replace(figures=size)
            yield finding._replace(is_routine=level is Level.WARN and _is_usual(to_read, facts.policy))
            return


def largest_files(change: Change, readings: Sequence[Reading]) -> list[Evidence]:
    """Point at the files that hold the most to read."""
    files = [each.file for each in heapq.nlargest(3, readings, key=lambda each: each.lines)] or change.files[:3]
    return [Evidence.first_change(change, file)._replace(note=f"+{file.added:,} -{file.removed:,}") for file in files]


def _to_read(readings: Sequence[Reading], whole_files: bool) -> Size:
    """Add up what there is to read. A team that sets a bound of files means files, however small their edits."""
    shares = [each.share_of_a_file for each in readings]
    if whole_files:
        shares = [math.ceil(each.share_of_a_file) for each in readings if each.file.new]
    return Size(round(sum(shares)), round(sum(each.lines for each in readings)))


def _is_usual(size: Size, policy: Policy) -> bool:
    """Tell whether a change is at most twice a bound that nobody chose. Its list of files then says enough."""
    bound = policy.size.warn
    return "size.warn" not in policy.lines and not _exceeds(size, Size(2 * bound.files, 2 * bound.lines))


def _exceeds(size: Size, bound: Size) -> bool:
    return size.files > bound.files or size.lines > bound.lines


def _in_words(size: Size) -> str:
    return f"{counted(size.files, 'file')} and {counted(size.lines, 'line')}"
