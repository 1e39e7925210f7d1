"""The order in which to read a change, and the edits that need no reading."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scopegate.code.pairing import CHANGES
from scopegate.model.change import FileChange
from scopegate.model.definitions import ChangedDefinition
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict

MANY_USERS = 3
_BREAKING = ("removed", "signature", "renamed", "moved")
_KINDS = (Kind.SOURCE, Kind.CONFIG, Kind.OTHER, Kind.TEST, Kind.EXAMPLE, Kind.DOCS, Kind.LOCKFILE, Kind.GENERATED)


class Stop(NamedTuple):
    """One thing to read: a definition with a finding or with users that it may break, or else the rest of a file.

    `users` counts the files that use its first definition. `reach` counts the importers that a hub's change affects,
    and is given on the hub's first stop.
    """

    file: FileChange
    definitions: Sequence[ChangedDefinition]
    findings: Sequence[Finding]
    users: int = 0
    reach: int = 0

    @property
    def level(self) -> Level:
        """The level of its worst finding. A note counts as none."""
        return max((each.level for each in self.findings if each.level > Level.NOTE), default=Level.OFF)


class ReadingOrder:
    """`stops` are in the order in which to read them. `folded` counts the other files, by their kind of edit."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._definitions: dict[str, list[ChangedDefinition]] = defaultdict(list)  # those in a file, or moved out of it
        for each in verdict.definitions:
            for path in {each.path, each.old_path}:
                self._definitions[path].append(each)
        self._reach = {hub.path: len(hub.affected) for hub in verdict.facts.impact.hubs}
        self._findings: dict[str | None, list[Finding]] = defaultdict(list)
        for finding in verdict.findings:
            if not finding.approval and (finding.level > Level.NOTE or finding.rule == "sensitive-area"):
                self._findings[finding.path].append(finding)
        self.stops: list[Stop] = []
        self.folded: Counter[str] = Counter()
        for file in verdict.files:
            changes = [each for each in self._definitions[file.path] if each.path == file.path]
            stops = self._stops_in(file, [each for each in changes if each.change != "cosmetic"])
            is_notable = any(stop.level or stop.reach or stop.users for stop in stops)
            if not is_notable and (kind := self._mechanical_kind(file)):
                self.folded[kind] += 1
            else:
                self.stops += stops
        self.stops.sort(key=self._rank)

    @property
    def definitions(self) -> list[ChangedDefinition]:
        """Every changed definition: those of the stops, then the mechanical ones, then the cosmetic ones."""
        rest = sorted(self._verdict.definitions, key=lambda each: each.change == "cosmetic")
        first = [each for stop in self.stops for each in stop.definitions]
        return list({id(each): each for each in first + rest}.values())  # two overloads on one line are equal

    def _stops_in(self, file: FileChange, changes: list[ChangedDefinition]) -> list[Stop]:
        findings = [finding for path in file.paths for finding in self._findings.get(path, ())]
        by_symbol = defaultdict(list)
        for finding in findings:
            by_symbol[finding.symbol].append(finding)
        changes.sort(key=lambda each: (each.name not in by_symbol, *self._rank_in_file(each)))
        names = {each.name for each in changes}
        on_the_file = [finding for finding in findings if finding.symbol not in names]
        is_faulted_whole = any(each.level > Level.NOTE and each.rule != "hub-change" for each in on_the_file)
        reach = self._reach.get(file.paths[-1], 0)
        if is_faulted_whole or not (changes and file.old and file.new) or file.kind is not Kind.SOURCE:
            return [Stop(file, changes, findings, len(changes[0].affected) if changes else 0, reach)]
        stops, rest = [], []
        for each in changes:
            own, users = by_symbol.pop(each.name, []), len(each.affected)
            if own or (users and each.change in _BREAKING):
                stops.append(Stop(file, [each], own, users))
            else:
                rest.append(each)
        # Imports serve the other edits, so they make no stop of their own.
        if stops and all(each.is_module for each in rest):
            stops[-1] = stops[-1]._replace(definitions=[*stops[-1].definitions, *rest])
        else:
            stops.append(Stop(file, rest, [], len(rest[0].affected)))
        stops.sort(key=lambda stop: (-stop.level, -stop.users))
        stops[0] = stops[0]._replace(findings=[*stops[0].findings, *on_the_file], reach=reach)
        return stops

    def _mechanical_kind(self, file: FileChange) -> str | None:
        """Say what kind of edit a file has, if nobody would read it line by line."""
        if not file.is_handwritten:
            return "generated files and lockfiles"
        if file.old and file.new and file.old.mode != file.new.mode:
            return None
        if file.old and file.new and file.old.id == file.new.id:
            return "only moved"
        changes = self._definitions[file.path]
        if file.old and file.new and changes and all(each.change == "cosmetic" for each in changes):
            return "only comments or layout"
        if file.hunks and not self._verdict.score.lines_to_read.get(file.path):
            return "repeated edits, reverts, translations and test data"
        return None

    def _rank_in_file(self, change: ChangedDefinition) -> tuple[int, bool, int]:
        return -len(change.affected), change.is_module, CHANGES.index(change.change)

    def _rank(self, stop: Stop) -> tuple[int, int, int, bool, float]:
        users = max(stop.users, stop.reach)
        may_break = stop.users and stop.definitions[0].change in _BREAKING
        return (
            -stop.level,
            -users if may_break or users >= MANY_USERS else 0,
            _KINDS.index(stop.file.kind),
            not stop.findings,
            -self._verdict.score.lines_to_read.get(stop.file.path, 0),
        )
