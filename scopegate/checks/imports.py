"""broken-import: an import no longer resolves. graph/broken.py finds them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.impact import MOST_BROKEN, BrokenImport
from scopegate.model.wording import counted, named


def check(facts: Facts) -> Iterator[Finding]:
    change = facts.change
    files = {path: file for file in change.files for path in file.paths} if facts.impact.broken else {}
    for culprit, group in groupby(facts.impact.broken, lambda broken: broken.culprit):
        imports, file = list(group), files[culprit]
        lines = [Evidence.after(change, broken.path, broken.line, _note(broken)) for broken in imports]
        if others := [broken for broken in imports if broken.path != culprit]:
            evidence = (Evidence.first_change(change, file, culprit), *lines)
            yield Finding.of("broken-import", culprit, _taken_away(file, culprit, others), *evidence)
        else:
            finding = Finding.of("broken-import", culprit, _never_there(imports[0], file), *lines)
            yield finding._replace(remedy="Correct the import, or add what it asks for.")


def _note(broken: BrokenImport) -> str:
    return f"imports {named(broken.names)}" if broken.names else "imports a module that is not there"


def _taken_away(file: FileChange, path: str, imports: Sequence[BrokenImport]) -> str:
    """The message for a file that takes away what others import."""
    count = len({broken.path for broken in imports})
    who = counted(count, "file still imports", "files still import")
    if count >= MOST_BROKEN:
        who = f"at least {who}"
    if not file.new:
        return f"It is deleted, and {who} it."
    if file.path != path:
        return f"It moved to `{file.path}`, and {who} it from here."
    names = sorted({name for broken in imports for name in broken.names})
    return f"It no longer has {named(names)}, which {who}."


def _never_there(broken: BrokenImport, file: FileChange) -> str:
    """The message for a file whose own new import does not resolve."""
    if broken.names:
        return f"It imports {named(broken.names)} from `{broken.target}`, which has no such name."
    since = " Since the file moved, its relative imports start from another folder." if file.old_path else ""
    return f"Line {broken.line} imports a module that is not in the repository.{since}"
