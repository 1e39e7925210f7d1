"""The imports that come back or go with the definitions that a restore puts back."""

from collections import defaultdict
from collections.abc import Container

from scopegate.code.definition import Definition
from scopegate.code.spans import Span, gaps
from scopegate.run.restore.splice import Splice, Version


class _Imports:
    """The names that a version imports at its top level. `on_line` has those on lines that hold nothing else."""

    def __init__(self, version: Version) -> None:
        self._version, parsed = version, version.parsed
        self.on_line: defaultdict[int, set[str]] = defaultdict(set)
        self._statements: dict[int, range] = {}
        self.names: set[str] = set()
        for binding, place in parsed.bindings.places:
            statement = parsed.bindings.statements.around(place.start)
            if binding.source and statement and parsed.definition_at(place.start) is parsed.module:
                self.names.add(binding.name)
                lines = version.lines_in(statement)
                if _shares_its_lines(version, statement):
                    continue
                own = (version.lines_in(span).start for span in _places_of(version, binding.name, lines))
                line = next(own, version.lines_in(place).start)
                self.on_line[line].add(binding.name)
                self._statements[line] = lines

    def lines_holding_only(self, names: set[str], line: int) -> range | None:
        """The whole statement around a line, or else that line, if it imports nothing but these names.

        An import under `if` or `try` has no such lines, since its block would have to come or go with it.
        """
        if self._version.parsed.bindings.is_conditional(line + 1):
            return None
        for lines in (self._statements[line], range(line, line + 1)):
            if all(self.on_line.get(each, set()) <= names for each in lines):
                return lines
        return None

    def lines_using(self, name: str) -> set[int]:
        parsed = self._version.parsed
        uses = (at for at in parsed.mentions(name) if not parsed.bindings.statements.around(at)) if name else ()
        return {parsed.line_at(at) - 1 for at in uses}


def _shares_its_lines(version: Version, statement: Span) -> bool:
    parsed, lines = version.parsed, version.lines_in(statement)
    whole = Span(parsed.span_of_line(lines.start + 1).start, parsed.span_of_line(lines.stop).end)
    return any(parsed.code_in(rest).strip().strip(";") for rest in gaps(whole, [statement]))


def _places_of(version: Version, name: str, lines: range) -> list[Span]:
    mentions = version.parsed.mentions(name) if name and len(lines) > 1 else ()
    return [Span(at, at + 1) for at in mentions if version.parsed.line_at(at) - 1 in lines][-1:]


def mend_imports(splice: Splice, defined: Container[str], restored: list[Definition]) -> None:
    """Bring back the imports that restored code needs, and drop the new ones that only the replaced code used.

    `defined` are the names that the file defines once the definitions are `restored`.
    """
    old, new = _Imports(splice.old), _Imports(splice.new)
    module, gone = splice.old.parsed.module, splice.removed | splice.replaced
    lost = {name for name in old.names - new.names if name not in defined}
    needed = {name for name in lost if old.lines_using(name) & splice.restored}
    taken_over = {each.name for each in restored}
    gained = {name: new.lines_using(name) for name in new.names - old.names}
    spare = {name for name, lines in gained.items() if name in taken_over or (lines and lines <= gone)}
    for old_line, line in splice.aligned(module).items():
        before, now = old.on_line.get(old_line), new.on_line.get(line)
        if before and now and before & now and (before & needed or now & spare) and now - spare <= before <= now | lost:
            splice.replace(range(line, line + 1), range(old_line, old_line + 1), module)
    for line, names in new.on_line.items():
        if names & spare and line not in splice.replaced and (lines := new.lines_holding_only(spare, line)):
            splice.remove(lines)
    for line, names in sorted(old.on_line.items()):
        if names & needed and line not in splice.restored and (lines := old.lines_holding_only(lost, line)):
            splice.insert(lines, module)
