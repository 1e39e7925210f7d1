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
    changes = [(file, *_described(file, reader)) for file, reader in manifests]
    if not manifests and not any(lockfiles_of(file.path) for file in files):
        changes = [(file, "The lockfile changes, and no manifest does.", "") for file in locks]
    for file, message, package in changes:
        if message:
            line = next((number for number, text in file.added_lines() if package and package in text.lower()), None)
            evidence = (
                Evidence.after(facts.change, file.path, line, "added here")
                if line
                else Evidence.first_change(facts.change, file)
            )
            finding = Finding.of("sensitive-area", file.path, message, evidence)
            yield finding._replace(subject="dependencies", remedy=_REMEDY)


def _described(file: FileChange, reader: Reader) -> tuple[str, str]:
    """What changes, if anything, and the first package that is added or changed."""
    try:
        before, after = set(reader(file.before)), set(reader(file.after))
    except (ValueError, RecursionError):
        return "This manifest cannot be parsed, so its dependencies may have changed.", ""
    had, has = ({name for name, _ in side} for side in (before, after))
    groups = {"adds": has - had, "changes": {name for name, _ in before ^ after} & had & has, "drops": had - has}
    clauses = [f"{verb} {named(sorted(names), 8 if verb == 'adds' else 3)}" for verb, names in groups.items() if names]
    first = min(groups["adds"] or groups["changes"], default="").lower()
    return f"Among the dependencies, this {'; '.join(clauses)}." if clauses else "", first
