"""One pull request's history of verdicts, and what it adds to the tally."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.record.result import Flag, RecordedVerdict

WEEK = 7 * 86_400
_FIRST_MONDAY = 4 * 86_400
Counts = Counter[tuple[str, ...]]


def week_of(time: float) -> int:
    """The time at which that week began: Monday, 00:00 UTC."""
    return int(time - (time - _FIRST_MONDAY) % WEEK)


class Raised(NamedTuple):
    """A flag as it was first raised, on which head, and whether that head passed."""

    flag: Flag
    head: str
    passed: bool


class PullHistory(NamedTuple):
    """What became of a pull request.

    `pushes` says for each of the first three heads whether its first verdict passed unaided.
    `merged` is None while it is open.
    """

    week: int
    latest: RecordedVerdict
    pushes: tuple[tuple[str, bool], ...] = ()
    raised: tuple[Raised, ...] = ()
    hubs: tuple[str, ...] = ()
    approved: bool = False
    merged: bool | None = None

    def after(self, result: RecordedVerdict, is_error: bool = False) -> "PullHistory":
        """Add the next verdict. A head's result, the author and the task stay as they were first seen."""
        pushes = dict(self.pushes)
        pushes.setdefault(result.head, result.unaided)
        result = result._replace(who=self.latest.who, verified=self.latest.verified, task=self.latest.task)
        if is_error:  # nothing shows that its flags were mended
            result = result._replace(flags=self.latest.flags)
        known = {(raised.flag.rule, raised.flag.level) for raised in self.raised}
        new = tuple(
            Raised(flag, result.head, result.unaided) for flag in result.flags if (flag.rule, flag.level) not in known
        )
        return self._replace(
            latest=result,
            pushes=tuple(pushes.items())[:3],
            raised=self.raised + new,
            hubs=tuple(sorted({*self.hubs, *result.hubs})),
            approved=self.approved or result.approved,
        )

    def tally(self) -> Counts:
        """Count what this pull request adds to the record. Each key is a topic, what it is about, and a measure."""
        return Counter(self._keys())

    def _keys(self) -> Iterator[tuple[str, ...]]:
        result, passes = self.latest, [passed for _, passed in self.pushes]
        measures = {"pulls": True, "first": passes[0], "three": any(passes), "approved": self.approved}
        yield from (("task", result.who, result.task, measure) for measure, holds in measures.items() if holds)
        yield from (("hub", path, "pulls") for path in self.hubs)
        if self.merged and result.who.startswith(("agent:", "bot:")):
            yield "lane", result.who, "\n".join(result.areas), "merged"
        for raised in self.raised:
            flag, fate = raised.flag, self._fate(raised)
            yield "rule", flag.rule, flag.level, fate
            if raised.passed:  # what follows a block says nothing of the warnings beside it
                yield "warning", flag.rule, flag.level, fate
            if result.verified and flag.level != "warn" and fate != "open":
                yield "trust", result.who, flag.rule, flag.level, flag.area, fate

    def _fate(self, raised: Raised) -> str:
        """Say how a flag ended: merged unchanged, heeded (mended or closed), reworked but still flagged, or open."""
        if self.merged is None:
            return "open"
        if not self.merged:
            return "heeded"
        at_merge = {flag.rule: flag.digest for flag in self.latest.flags}.get(raised.flag.rule)
        if raised.head == self.latest.head or at_merge == raised.flag.digest:
            return "unchanged"
        return "reworked" if at_merge else "heeded"
