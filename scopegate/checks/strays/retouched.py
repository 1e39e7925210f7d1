"""churn: in a file that the task needs, other functions change in nothing but their comments or layout."""

from collections.abc import Iterator, Sequence

from scopegate.checks.ask import is_named_by_person, says_any
from scopegate.checks.strays.parts import lines_of
from scopegate.checks.strays.passages import Passage, Passages
from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.wording import named
from scopegate.tables import load_table

_LEAST = 2  # functions. To mend one comment in passing is good manners
_ASKS = load_table("scopegate.checks.byproducts", "known.toml")["asks"]


def check(facts: Facts, passages: Passages, file: FileChange, changes: Sequence[DefinitionChange]) -> Iterator[Finding]:
    if says_any(facts, f"{_ASKS['formatting']} {_ASKS['comments']}"):
        return
    lines = {}
    for each in changes:
        if each.old and each.new and not is_named_by_person(facts, file.path, each.new.name):
            removed = [line for line, _ in file.removed_lines() if line in lines_of(each.old)]
            added = [line for line, _ in file.added_lines() if line in lines_of(each.new)]
            if added and passages.stands_apart(Passage(file, removed, added)):
                lines[each.new.name] = added[0]
    if len(lines) >= _LEAST:
        message = f"Beside the real edit, only the comments or the layout of {named(list(lines))} change."
        evidence = (Evidence.after(facts.change, file.path, line, "changed here") for line in lines.values())
        finding = Finding.of("churn", file.path, message, *evidence)
        yield finding._replace(remedy="Put those back as they were, and keep the rest.", confidence=Confidence.LIKELY)
