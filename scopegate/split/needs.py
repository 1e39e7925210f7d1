"""Which changed files cannot be merged before which. Files that need each other stay together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from scopegate.checks.companions import Companions
from scopegate.graph.graph import Graph
from scopegate.model.change import FileChange
from scopegate.model.kinds import LOCKFILES, Kind, suffix_of
from scopegate.model.verdict import Verdict
from scopegate.run.restore.files import parents

Needs = Mapping[str, Set[str]]
Edge = tuple[str, str]

_ONE_PACKAGE_A_FOLDER = ("go", "java", "kt", "scala", "cs", "swift")  # files use their neighbours without importing
_SERVE_THEIR_FOLDER = ("__init__.py", "conftest.py", *LOCKFILES)


def needs_of(verdict: Verdict, before: Graph, drift: Set[str]) -> Needs:
    files = verdict.files
    needs: dict[str, set[str]] = {file.path: set() for file in files}
    for path, needed in (*_imports(verdict, before), *_surroundings(files)):
        needs[path].add(needed)
    for one, other in [*_inseparable(files), *_tests(files, needs, drift)]:
        needs[one].add(other)
        needs[other].add(one)
    return needs


def _imports(verdict: Verdict, before: Graph) -> Iterator[Edge]:
    """A file comes after what it imports, and a file or name goes only once its importers have let go of it."""
    after, removed = before.after(verdict.files), defaultdict(set)
    for path, name in verdict.facts.impact.removed_names:
        removed[path].add(name)
    changed = {path: file for file in verdict.files for path in file.paths}
    for file in verdict.files:
        for follow in (False, True):
            for found in after.imports(file.path, follow) if file.new else ():
                if found.target in changed:
                    yield file.path, changed[found.target].path
            for found in before.imports(file.old.path, follow) if file.old else ():
                if target := changed.get(found.target):
                    names = removed[found.target]
                    if target.status != "modified" or (names & set(found.names) if found.names else names):
                        yield target.path, file.path


def _surroundings(files: Sequence[FileChange]) -> Iterator[Edge]:
    """Code comes after the manifests, new packages and test fixtures above it."""
    serving = defaultdict(list)
    for file in files:
        folder, _, name = file.path.rpartition("/")
        if name in _SERVE_THEIR_FOLDER and file.new and (name != "__init__.py" or file.status != "modified"):
            serving[folder].append(file)
    for file in files:
        if file.kind in (Kind.SOURCE, Kind.TEST):
            for above in (other for folder in (*parents(file.path), "") for other in serving.get(folder, ())):
                if above.kind is not Kind.TEST or file.kind is Kind.TEST:
                    yield file.path, above.path


def _inseparable(files: Sequence[FileChange]) -> Iterator[Edge]:
    changed = {path: file.path for file in files for path in file.paths}
    packages: dict[tuple[str, str], str] = {}
    for path, own in changed.items():
        folder, _, name = path.rpartition("/")
        yield from ((own, changed[parent]) for parent in parents(path) if parent in changed)  # a file becomes a folder
        if suffix_of(path) in _ONE_PACKAGE_A_FOLDER:
            yield own, packages.setdefault((folder, suffix_of(path)), own)
        locks = (f"{above}/{lock}".lstrip("/") for lock in LOCKFILES.get(name, ()) for above in (*parents(path), ""))
        yield from ((own, changed[lock]) for lock in locks if lock in changed)


def _tests(files: Sequence[FileChange], needs: Needs, drift: Set[str]) -> Iterator[Edge]:
    """A test goes with the source that it is named for, or else with one that it imports. Shared helpers do not."""
    sources = {file.path for file in files if file.kind is Kind.SOURCE}
    helpers = {needed for path, own in needs.items() if path not in sources for needed in own if needed != path}
    named_for = {source: Companions({source}, lambda _: False, {}) for source in sorted(sources)}
    for test in (file.path for file in files if file.kind is Kind.TEST and file.path not in helpers):
        imported = sorted(path for path in needs[test] & sources if (path in drift) == (test in drift))
        candidates = imported or [path for path in named_for if (path in drift) == (test in drift)]
        name = test.rpartition("/")[2]
        by_name = sorted(candidates, key=lambda path: path.rpartition("/")[2].partition(".")[0] not in name)
        subject = next((path for path in by_name if test in named_for[path]), imported[-1] if imported else None)
        if subject:
            yield test, subject
