"""Which changed files cannot be merged before which. Files that need each other stay together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import product

from scopegate.checks.companions import Companions
from scopegate.code.changed import ChangedCode
from scopegate.graph.graph import Graph
from scopegate.languages import language_of, lockfiles_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind
from scopegate.model.paths import ancestors, join, name_of, parent
from scopegate.split.cycles import Need, Needs, cycles
from scopegate.split.references import BREAKING, needs_by_name


def needs_of(facts: Facts, before: Graph, drift: Set[str]) -> Needs:
    """For each changed file, the others that must be merged before it or with it."""
    files = facts.change.files
    found = [*_on_imports(facts, before), *needs_by_name(files, facts.code), *_on_folder_files(files)]
    for one, other in [*_inseparable(files), *_tests_with_sources(files, _by_path(files, found), drift)]:
        found += [Need(one, other), Need(other, one)]
    cycle = cycles(_by_path(files, found))
    return _by_path(files, [need for need in found if need.is_firm or cycle[need.path] != cycle[need.needed]])


def _by_path(files: Sequence[FileChange], found: Sequence[Need]) -> Needs:
    needs: dict[str, set[str]] = {file.path: set() for file in files}
    for need in found:
        needs[need.path].add(need.needed)
    return needs


def _on_imports(facts: Facts, before: Graph) -> Iterator[Need]:
    """The needs that imports make.

    A file comes after what it imports, and a name goes or changes shape only once its importers are ready.
    """
    files = facts.change.files
    after, changed = before.after(files), {path: file for file in files for path in file.paths}
    fresh = {(new.path, new.target) for new in facts.impact.new_imports}
    touched = {path: _touched(file, facts.code) for path, file in changed.items()}
    for file, follow in product(files, (False, True)):
        new_imports = after.imports(file.path, follow) if file.new else []
        old_imports = before.imports(file.old.path, follow) if file.old else []
        for _, target, names in new_imports:
            if target in changed:
                changes = touched[target]
                is_untouched = changes is not None and names and changes.keys().isdisjoint(names)
                is_firm = not is_untouched or (file.path, target) in fresh or file.kind is Kind.TEST
                yield Need(file.path, changed[target].path, is_firm)
        for _, target, names in old_imports:
            if target in changed:
                changes = touched[target] or {}
                breaks = any(changes.get(name) in BREAKING for name in names or changes)
                if breaks or changed[target].status != "modified":
                    yield Need(changed[target].path, file.path)


def _touched(file: FileChange, code: ChangedCode) -> Mapping[str, str] | None:
    """How each of the names that others can import from a file changed. None stands for all of them."""
    if file.status != "modified" or not code.is_read(file):
        return None
    changes: dict[str, str] = {}
    for each in code.definitions_in(file):
        how = "body" if each.only_adds_parameters else each.change
        if how == "cosmetic":
            continue
        for side in filter(None, (each.old, each.new)):
            names = [side.name.partition(".")[0], *side.modifiers & {"default"}]
            changes |= {name: how for name in names if changes.get(name) not in BREAKING}
    return changes


def _on_folder_files(files: Sequence[FileChange]) -> Iterator[Need]:
    """The needs of code for the manifests, new packages and test fixtures above it."""
    serving = defaultdict(list)
    for file in files:
        name = name_of(file.path)
        # A source file such as __init__.py matters to its folder only by being there.
        is_needed = name in language_of(name).folder_files and (file.kind is Kind.TEST or file.status != "modified")
        if file.new and (is_needed or lockfiles_of(name)):
            serving[parent(file.path)].append(file)
    for file in files:
        if file.kind in (Kind.SOURCE, Kind.TEST):
            for above in (other for folder in ancestors(file.path) for other in serving.get(folder, ())):
                if above.kind is not Kind.TEST or file.kind is Kind.TEST:
                    yield Need(file.path, above.path)


def _inseparable(files: Sequence[FileChange]) -> Iterator[tuple[str, str]]:
    """Pair a file with the folder that takes its name, files of one package, and a manifest with its lockfile.

    A schema goes with the migrations beside it.
    """
    changed = {path: file.path for file in files for path in file.paths}
    packages: dict[tuple[str, str], str] = {}
    for path, own in changed.items():
        folders, language = list(ancestors(parent(path))), language_of(path)
        locks = [join(folder, lock) for lock in lockfiles_of(path) for folder in folders]
        yield from ((own, changed[other]) for other in folders + locks if other in changed)
        if language.is_schema:
            migrations = join(parent(path), "migrations") + "/"
            yield from ((own, changed[other]) for other in changed if other.startswith(migrations))
        if language.shares_folder:
            yield own, packages.setdefault((parent(path), language.name), own)


def _tests_with_sources(files: Sequence[FileChange], needs: Needs, drift: Set[str]) -> Iterator[tuple[str, str]]:
    """Pair each test, other than a shared helper, with the source that it is named for, or else one that it imports."""
    sources = {file.path for file in files if file.kind is Kind.SOURCE}
    helpers = {needed for path, own in needs.items() if path not in sources for needed in own if needed != path}
    named_for = {source: Companions({source}, lambda _: False, {}) for source in sorted(sources)}
    for test in (file.path for file in files if file.kind is Kind.TEST and file.path not in helpers):
        imported = sorted(path for path in needs[test] & sources if (path in drift) == (test in drift))
        candidates = imported or [path for path in named_for if (path in drift) == (test in drift)]
        by_name = sorted(candidates, key=lambda path: name_of(path).partition(".")[0] not in name_of(test))
        subject = next((path for path in by_name if test in named_for[path]), imported[-1] if imported else None)
        if subject:
            yield test, subject
