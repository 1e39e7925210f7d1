"""sensitive-area, for dependencies. A manifest's other settings, such as its own version, do not count."""

from collections.abc import Iterator

from scopegate.languages import lockfiles_of, manifest_of
from scopegate.languages.manifests import Reader
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, is_test_or_example, kind_of
from scopegate.model.wording import named

_REMEDY = "Check that each package is the one meant, and that the task needs it."


def check(facts: Facts) -> Iterator[Finding]:
    edited = [file for file in facts.change.files if file.hunks]
    locks = [file for file in edited if kind_of(file.path) is Kind.LOCKFILE and not is_test_or_example(file.path)]
    # A package of tests or examples counts where it shares the product's lockfile.
    files = [file for file in edited if locks or not is_test_or_example(file.path)]
    manifests = [(file, found.read) for file in files if (found := manifest_of(file.path)) and found.read]
    for file, reader in manifests:
        yield from _in_manifest(facts, file, reader)
    if not manifests and not any(lockfiles_of(file.path) for file in files):
        yield from (_finding(facts, file, "The lockfile changes, and no manifest does.") for file in locks)


def _in_manifest(facts: Facts, file: FileChange, reader: Reader) -> Iterator[Finding]:
    """Report the dependencies that a manifest adds, changes or drops, if there are any."""
    try:
        before, after = set(reader(file.before)), set(reader(file.after))
    except (ValueError, RecursionError):
        yield _finding(facts, file, "This manifest cannot be parsed, so its dependencies may have changed.")
        return
    had, has = ({name for name, _ in side} for side in (before, after))
    groups = {"adds": has - had, "changes": {name for name, _ in before ^ after} & had & has, "drops": had - has}
    clauses = [f"{verb} {named(sorted(names), 8 if verb == 'adds' else 3)}" for verb, names in groups.items() if names]
    if clauses:
        first = min(groups["adds"] or groups["changes"], default=None)
        yield _finding(facts, file, f"Among the dependencies, this {'; '.join(clauses)}.", first)


def _finding(facts: Facts, file: FileChange, message: str, package: str | None = None) -> Finding:
    """A finding that points at the added line which names `package`, or else at the file's first change."""
    evidence = Evidence.first_change(facts.change, file)
    if package and (line := next((at for at, text in file.added_lines() if package.lower() in text.lower()), None)):
        evidence = Evidence.after(facts.change, file.path, line, "added here")
    return Finding.of("sensitive-area", file.path, message, evidence)._replace(subject="dependencies", remedy=_REMEDY)
