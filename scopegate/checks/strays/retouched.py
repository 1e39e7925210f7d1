"""churn: beside the work, other functions change in nothing but their comments or layout."""

from collections.abc import Iterator, Mapping, Sequence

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


def check(
    facts: Facts, passages: Passages, cosmetic: Mapping[FileChange, Sequence[DefinitionChange]]
) -> Iterator[Finding]:
    if says_any(facts, f"{_ASKS['formatting']} {_ASKS['comments']}"):
        return
    if all(map(facts.code.is_cosmetic, facts.change.files)):  # then these are the work
        return
    found = {file: _apart(facts, passages, file, changes) for file, changes in cosmetic.items()}
    if sum(map(len, found.values())) >= _LEAST:
        yield from (_finding(facts, file, lines) for file, lines in found.items() if lines)


def _apart(facts: Facts, passages: Passages, file: FileChange, changes: Sequence[DefinitionChange]) -> dict[str, int]:
    """The first new line of each function whose edit has no tie to the work. A tie to each other is none."""
    edits = {}
    for each in changes:
        if each.old and each.new and not is_named_by_person(facts, file.path, each.new.name):
            removed = [line for line, _ in file.removed_lines() if line in lines_of(each.old)]
            added = [line for line, _ in file.added_lines() if line in lines_of(each.new)]
            if added:
                edits[each.new.name] = Passage(file, removed, added)
    all_removed = [line for edit in edits.values() for line in edit.removed]
    all_added = [line for edit in edits.values() for line in edit.added]
    are_all_apart = passages.stands_apart(Passage(file, all_removed, all_added))
    return {name: edit.added[0] for name, edit in edits.items() if are_all_apart or passages.stands_apart(edit)}


def _finding(facts: Facts, file: FileChange, lines: Mapping[str, int]) -> Finding:
    message = f"Beside the real edit, only the comments or the layout of {named(list(lines))} change."
    evidence = (Evidence.after(facts.change, file.path, line, "changed here") for line in lines.values())
    finding = Finding.of("churn", file.path, message, *evidence)
    return finding._replace(remedy="Put those back as they were, and keep the rest.", confidence=Confidence.LIKELY)
