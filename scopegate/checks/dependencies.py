"""sensitive-area, for dependencies. A manifest's other settings, such as its own version, do not count."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.checks.ask import says_any, sentences_of
from scopegate.languages import lockfiles_of, manifest_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, is_test_or_example, kind_of
from scopegate.model.wording import named
from scopegate.model.words import stems_of

_REMEDY = "Check that each package is the one meant, and that the task needs it."
_UPKEEP = "bump upgrade downgrade pin dependency deps dependabot version release lockfile relock cve vulnerability"


class _ManifestEdit(NamedTuple):
    """A manifest's packages, each with what is said of it."""

    file: FileChange
    before: set[tuple[str, str]]
    after: set[tuple[str, str]]


def check(facts: Facts) -> Iterator[Finding]:
    edited = [file for file in facts.change.files if file.hunks]
    locks = [file for file in edited if kind_of(file.path) is Kind.LOCKFILE and not is_test_or_example(file.path)]
    # A package of tests or examples counts where it shares the product's lockfile.
    files = [file for file in edited if locks or not is_test_or_example(file.path)]
    manifests = [(file, found.read) for file in files if (found := manifest_of(file.path)) and found.read]
    edits = []
    for file, reader in manifests:
        try:
            edits.append(_ManifestEdit(file, set(reader(file.before)), set(reader(file.after))))
        except (ValueError, RecursionError):
            yield _finding(facts, file, "This manifest cannot be parsed, so its dependencies may have changed.")
    known = {name for edit in edits for name, _ in edit.before}
    for edit in edits:
        if edit.before != edit.after:
            yield _in_manifest(facts, edit, known)
            known |= {name for name, wanted in edit.after if not _is_inherited(edit.file, wanted)}
    if not manifests and not any(lockfiles_of(file.path) for file in files):
        for file in locks:
            finding = _finding(facts, file, "The lockfile changes, and no manifest does.")
            yield finding._replace(is_routine=True)  # churn warns if it has no cause


def _in_manifest(facts: Facts, edit: _ManifestEdit, known: set[str]) -> Finding:
    """Report the dependencies that a manifest adds, changes or drops. `known` are no news to the reviewer."""
    file, before, after = edit
    had, has = ({name for name, _ in side} for side in (before, after))
    groups = {"adds": has - had, "changes": {name for name, _ in before ^ after} & had & has, "drops": had - has}
    clauses = [f"{verb} {named(sorted(names), 8 if verb == 'adds' else 3)}" for verb, names in groups.items() if names]
    chosen = {name for name, wanted in after - before if not _is_inherited(file, wanted)}
    dropped = set(map(_without_major, had - has))
    upgraded = {name for name in chosen if _without_major(name) in dropped}
    news = _unasked(facts, new=chosen - known - upgraded, changed=chosen & had | upgraded)
    first = min(news - had or news or groups["adds"] or groups["changes"], default=None)
    finding = _finding(facts, file, f"Among the dependencies, this {'; '.join(clauses)}.", first)
    return finding._replace(is_routine=not news)


def _unasked(facts: Facts, new: set[str], changed: set[str]) -> set[str]:
    """Pick the packages that the ask does not account for. It must spell a new one out: a near miss is the risk."""
    ask = " ".join(sentences_of(facts))
    spelled = {word.strip(".").replace("_", "-") for word in re.findall(r"[\w@/.:-]+", ask.lower())}
    unnamed = {name for name in new if name.lower().replace("_", "-") not in spelled}
    if says_any(facts, _UPKEEP) or stems_of(ask) & stems_of(" ".join(changed)):
        return unnamed
    return unnamed | changed


def _without_major(name: str) -> str:
    """Go spells each major version of a module as another name."""
    return re.sub(r"/v\d+$", "", name)


def _is_inherited(file: FileChange, wanted: str) -> bool:
    """Tell whether an entry only refers to one that the workspace declares, where it is reported."""
    if file.path.endswith("proj"):
        return not wanted
    return wanted.startswith("catalog:") or "'workspace': True" in wanted


def _finding(facts: Facts, file: FileChange, message: str, package: str | None = None) -> Finding:
    """A finding that points at the added line which names `package`, or else at the file's first change."""
    evidence = Evidence.first_change(facts.change, file)
    if package and (line := next((at for at, text in file.added_lines() if package.lower() in text.lower()), None)):
        evidence = Evidence.after(facts.change, file.path, line, "added here")
    return Finding.of("sensitive-area", file.path, message, evidence)._replace(subject="dependencies", remedy=_REMEDY)
