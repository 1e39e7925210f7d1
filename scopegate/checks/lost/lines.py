"""The lines that hunks take away, and whether they arrive somewhere else."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from scopegate.checks.ask import is_named_by_person
from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.similarity import squeezed, worded_lines
from scopegate.model.undo import restore_command


def net_lines(hunks: Sequence[Hunk]) -> tuple[list[str], list[str]]:
    """The lines with words that the hunks only remove, and those that they only add. Indentation does not count."""
    removed = Counter(line.strip() for hunk in hunks for line in worded_lines(hunk.removed))
    added = Counter(line.strip() for hunk in hunks for line in worded_lines(hunk.added))
    return list((removed - added).elements()), list((added - removed).elements())


class Arrivals:
    """The lines that a change adds, in any file. `besides` holds the paths and hunks to leave out."""

    def __init__(self, files: Sequence[FileChange], besides: Container[tuple[str, Hunk]] = ()) -> None:
        self._files, self._besides = files, besides

    def hold_most_of(self, lines: Sequence[str]) -> bool:
        """Whether some removed lines have moved, and are not lost."""
        return 2 * sum(squeezed(line) in self._lines for line in lines) >= len(lines)

    @cached_property
    def _lines(self) -> set[str]:
        hunks = (hunk for file in self._files for hunk in file.hunks if (file.path, hunk) not in self._besides)
        return {squeezed(line) for hunk in hunks for line in hunk.added}


def symbol_of(facts: Facts, file: FileChange, hunks: Iterable[Hunk]) -> str | None:
    """Name the definition that the hunks lie in, if there is just one."""
    holders = _holders(facts, file, hunks)
    names = {each.name for each in holders}
    return names.pop() if len(names) == 1 and all(each.parent for each in holders) else None


def is_answered(facts: Facts, file: FileChange, hunks: Iterable[Hunk]) -> bool:
    """Whether a person's scope names the file, or every definition that the hunks lie in."""
    if is_named_by_person(facts, file.path):
        return True
    holders = _holders(facts, file, hunks)
    return bool(holders) and all(each.parent and is_named_by_person(facts, file.path, each.name) for each in holders)


def _holders(facts: Facts, file: FileChange, hunks: Iterable[Hunk]) -> set[Definition]:
    """The innermost definitions around the changed lines of code."""
    if not facts.code.is_read(file):
        return set()
    old, new = facts.code.parse(file.old), facts.code.parse(file.new)
    found: set[Definition] = set()
    for hunk in hunks:
        for side, lines in ((old, hunk.old_lines), (new, hunk.new_lines)):
            if side:
                found.update(map(side.definition_on, filter(side.is_code, lines)))
    return found


def passages_of(file: FileChange) -> list[list[Hunk]]:
    """Group the hunks that only brackets and blank lines keep apart. A diff matches those by chance."""
    lines = file.before.split("\n")
    passages: list[list[Hunk]] = []
    end = 0
    for hunk in file.hunks:
        start = hunk.old_start - 1 if hunk.removed else hunk.old_start
        if not passages or worded_lines(lines[end:start]):
            passages.append([])
        passages[-1].append(hunk)
        end = start + len(hunk.removed)
    return passages


def removed_code(old: ParsedFile, hunks: Sequence[Hunk]) -> list[str]:
    """The lines that the hunks only remove, without comments."""
    numbered = (each for hunk in hunks for each in enumerate(hunk.removed, hunk.old_start))
    code = {text.strip() for line, text in numbered if old.is_code(line)}
    return [text for text in net_lines(hunks)[0] if text in code]


def with_way_back(finding: Finding, facts: Facts, file: FileChange, hunks: Sequence[Hunk], own: int = 0) -> Finding:
    """Offer to restore a file that holds no other work. For any other, say where to find the lost lines.

    `own` counts the added lines that are part of the fault.
    """
    if _holds_nothing_else(file, hunks, own):
        return finding._replace(undo=restore_command(facts.change, file))
    return with_lost_lines(finding, file, hunks)


def with_lost_lines(finding: Finding, file: FileChange, hunks: Sequence[Hunk]) -> Finding:
    """Put a command that prints the lost lines in the remedy."""
    cuts = [hunk for hunk in hunks if hunk.removed]
    if not (file.old and cuts):
        return finding
    lines = f"{cuts[0].old_start},{cuts[-1].old_lines[-1]}"
    shows = f"git show {file.old.id[:12]} | sed -n {lines}p"
    return finding._replace(
        remedy=f"Put back what was lost, and keep your other edits. `{shows}` prints the old lines."
    )


def _holds_nothing_else(file: FileChange, hunks: Sequence[Hunk], own: int) -> bool:
    """Whether a file's change is these hunks and blank lines. A new name, mode, order or indentation is work too."""
    if file.old_path or (file.old and file.new and file.old.mode != file.new.mode):
        return False
    if any(line.strip() for hunk in set(file.hunks).difference(hunks) for line in hunk.removed):
        return False
    return sum(bool(line.strip()) for _, line in file.added_lines()) <= own
