"""Which changed files cannot be merged before which. Files that need each other stay together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import product

from scopegate.checks.companions import Companions
from scopegate.graph.graph import Graph
from scopegate.graph.hubs import hub_change
from scopegate.graph.names import Names, lost_names
from scopegate.model.change import FileChange
from scopegate.model.kinds import LOCKFILES, Kind, suffix_of
from scopegate.model.paths import ancestors
from scopegate.model.verdict import Verdict
from scopegate.split.cycles import Needs, cycles

Edge = tuple[str, str]

_BREAKING = ("removed", "signature")
_ONE_PACKAGE_A_FOLDER = ("go", "java", "kt", "scala", "cs", "swift")  # files use their neighbours without importing
_SERVE_THEIR_FOLDER = ("__init__.py", "conftest.py", *LOCKFILES)


def needs_of(verdict: Verdict, before: Graph, drift: Set[str]) -> Needs:
    files = verdict.files
    imports = list(_imports(verdict, before))
    firm = {edge for edge, is_firm in imports if is_firm} | set(_surroundings(files))
    needs: dict[str, set[str]] = {file.path: set() for file in files}
    for path, needed in (*firm, *(edge for edge, _ in imports)):
        needs[path].add(needed)
    for one, other in [*_inseparable(files), *_tests(files, needs, drift)]:
        firm |= {(one, other), (other, one)}
        needs[one].add(other)
        needs[other].add(one)
    # An import of something unchanged sets the order, but does not tie a cycle of files into one pull request.
    cycle = cycles(needs)
    return {
        path: {needed for needed in own if (path, needed) in firm or cycle[path] != cycle[needed]}
        for path, own in needs.items()
    }


def _imports(verdict: Verdict, before: Graph) -> Iterator[tuple[Edge, bool]]:
    """A file comes after what it imports, and a name goes or changes shape only once its importers are ready.

    With each edge comes whether it is firm: whether the change touches what is imported.
    """
    after, changed = before.after(verdict.files), {path: file for file in verdict.files for path in file.paths}
    fresh = {(new.path, new.target) for new in verdict.facts.impact.new_imports}
    base, head = Names(before), Names(after)

    @cache
    def touches(path: str) -> Mapping[str, str] | None:
        """How each of a file's names changed. None stands for all of them."""
        file = changed[path]
        if file.status != "modified" or not (base.outline(path) and head.outline(path)):
            return None
        return {name.name: name.how for name in hub_change(base, head, file, lost_names(base, head, file)).names}

    for file, follow in product(verdict.files, (False, True)):
        for _, target, names in after.imports(file.path, follow) if file.new else ():
            if target in changed:
                hows = touches(target)
                is_untouched = hows is not None and names and hows.keys().isdisjoint(names)
                is_firm = not is_untouched or (file.path, target) in fresh or file.kind is Kind.TEST
                yield (file.path, changed[target].path), is_firm
        for _, target, names in before.imports(file.old.path, follow) if file.old else ():
            if target in changed:
                hows = touches(target) or {}
                if changed[target].status != "modified" or any(hows.get(name) in _BREAKING for name in names or hows):
                    yield (changed[target].path, file.path), True


def _surroundings(files: Sequence[FileChange]) -> Iterator[Edge]:
    """Code comes after the manifests, new packages and test fixtures above it."""
    serving = defaultdict(list)
    for file in files:
        folder, _, name = file.path.rpartition("/")
        if name in _SERVE_THEIR_FOLDER and file.new and (name != "__init__.py" or file.status != "modified"):
            serving[folder].append(file)
    for file in files:
        if file.kind in (Kind.SOURCE, Kind.TEST):
            for above in (other for folder in ancestors(file.path) for other in serving.get(folder, ())):
                if above.kind is not Kind.TEST or file.kind is Kind.TEST:
                    yield file.path, above.path


def _inseparable(files: Sequence[FileChange]) -> Iterator[Edge]:
    changed = {path: file.path for file in files for path in file.paths}
    packages: dict[tuple[str, str], str] = {}
    for path, own in changed.items():
        folder, _, name = path.rpartition("/")
        yield from (
            (own, changed[parent]) for parent in ancestors(folder) if parent in changed
        )  # a file becomes a folder
        if suffix_of(path) in _ONE_PACKAGE_A_FOLDER:
            yield own, packages.setdefault((folder, suffix_of(path)), own)
        locks = (f"{above}/{lock}".lstrip("/") for lock in LOCKFILES.get(name, ()) for above in ancestors(folder))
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
