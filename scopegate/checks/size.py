"""oversized: more files or lines change than the policy's `size` allows."""

import heapq
from collections.abc import Iterator

from scopegate.model.change import Change
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.policy import Size
from scopegate.model.wording import counted


def size_of(change: Change) -> Size:
    """Count a change's handwritten files, and the lines added to or removed from them."""
    files = [file for file in change.files if file.is_handwritten]
    return Size(len(files), sum(file.added + file.removed for file in files))


def check(facts: Facts) -> Iterator[Finding]:
    size, bounds = size_of(facts.change), facts.policy.size
    for level, bound in ((Level.REVIEW, bounds.review), (Level.WARN, bounds.warn)):
        if size.files > bound.files or size.lines > bound.lines:
            limit = counted(bound.files, "file") if size.files > bound.files else counted(bound.lines, "line")
            message = (
                f"{counted(size.files, 'file')} and {counted(size.lines, 'line')} changed, over the bound of {limit}."
            )
            evidence = (
                *largest_files(facts.change),
                *facts.policy.evidence(f"size.{level}", f"sets the bound of {limit}"),
            )
            yield Finding.of("oversized", None, message, *evidence, level=level)._replace(figures=size)
            return


def largest_files(change: Change) -> list[Evidence]:
    files = heapq.nlargest(3, change.files, key=lambda file: (file.is_handwritten, file.added + file.removed))
    return [Evidence.first_change(change, file)._replace(note=f"+{file.added:,} -{file.removed:,}") for file in files]
