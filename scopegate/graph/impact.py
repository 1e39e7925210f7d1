"""What a change does to the import graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from scopegate import limits
from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.reach import Effect, reached_by
from scopegate.git.objects import Objects
from scopegate.graph.broken import Breakage
from scopegate.graph.callers.suspects import suspects_in
from scopegate.graph.dependencies import dependencies_of
from scopegate.graph.graph import Graph, Import
from scopegate.graph.hubs import narrowed
from scopegate.graph.literals import search_tests
from scopegate.graph.names import Names, lost_names
from scopegate.graph.users import Users
from scopegate.languages import language_of
from scopegate.languages.imports import Link
from scopegate.model.change import Change, FileChange
from scopegate.model.impact import (
    BrokenImport,
    Dependency,
    HubChange,
    Impact,
    NewImport,
    StaleDefinition,
    Support,
    UndeclaredImport,
)
from scopegate.model.kinds import Kind, kind_of, suffix_of
from scopegate.model.policy import Policy
from scopegate.model.wording import counted, named


def impact_of(objects: Objects, change: Change, policy: Policy, code: ChangedCode) -> Impact:
    if not change.files:
        return Impact()
    graph = Graph.at(objects, change.base)
    base, head = Names(graph), Names(graph.after(change.files))
    graph.tree.learn((file.old for file in change.files), code)
    head.graph.tree.learn((file.new for file in change.files), code)
    scanned = [file for file in change.files if file.new and language_of(file.path).resolver]
    head.graph.tree.scans([file.path for file in scanned])
    new_imports = tuple(new for file in scanned for new in _new_imports(graph, head.graph, file))
    existing = {file.old.path: file for file in change.files if file.old}
    policies = [each for each in policy.all if each is policy or each.has_hubs]
    hub_paths = {(each.folder, each.hubs): graph.hubs_among(existing, each) for each in policies}
    hubs = {path: HubChange(path, graph.importers(path)) for paths in hub_paths.values() for path in paths}
    # All that follows needs the parsed files, so their thread has had until here to finish.
    lost = {path: names for path, file in existing.items() if (names := lost_names(base, head, file, code))}
    users = {path: Users(graph, path, old) for path, file in existing.items() if (old := code.parse(file.old))}
    reach = max(((path, graph.fan_in(path)) for path in existing), key=lambda pair: pair[1], default=("", 0))
    broken = Breakage(base, head, change.files, lost, policy.generated).imports()
    stale = _stale(graph, head.graph, change, code, broken)
    search = search_tests(graph, change.files, code)
    support = _support(graph, head.graph, change.files, code)
    for path, hub in hubs.items():
        hubs[path] = narrowed(hub, graph, head.graph, users.get(path), existing[path], code, lost.get(path, []))
    hubs_by_bounds = {bounds: tuple(hubs[path] for path in paths) for bounds, paths in hub_paths.items()}
    return Impact(
        hubs=hubs_by_bounds[policy.folder, policy.hubs],
        layers_hubs=hubs_by_bounds,
        reach=reach if reach[1] else ("", 0),
        broken=broken,
        stale=stale,
        new_imports=new_imports,
        undeclared=_undeclared(graph, head.graph, scanned),
        removed_names=tuple((path, name) for path, names in lost.items() for name in names),
        test_imports=_test_imports(head.graph, change.files),
        dependencies=_dependencies(graph, users, existing, code, support),
        support=support,
        users=_users_by_definition(graph, users, code),
        tests_with_new_literals=search.tests,
        vocabulary=graph.summary.vocabulary if graph.summary else "",
        remarks=(*_remarks(graph, head.graph, change.files, code), *_unread_users(stale), *search.remarks),
    )


def _stale(
    base: Graph, head: Graph, change: Change, code: ChangedCode, broken: Sequence[BrokenImport]
) -> tuple[StaleDefinition, ...]:
    if not (suspects := list(suspects_in(code))):
        return ()
    from scopegate.graph.callers.stale import stale_definitions  # most changes take nothing from a caller

    return tuple(stale_definitions(base, head, suspects, {file.path for file in change.files}, broken))


def _unread_users(stale: Sequence[StaleDefinition]) -> Iterator[str]:
    if names := sorted({each.change.definition.name for each in stale if each.unread and not each.uses}):
        yield f"Too many files mention {named(names)} to read them all, so a stale caller may be among the rest."


def _support(base: Graph, head: Graph, files: Sequence[FileChange], code: ChangedCode) -> Support:
    if not any(file.kind is Kind.TEST or "test" in file.path.lower() for file in files):
        return Support()
    from scopegate.graph.support import support_of  # a change with no tests need not load it

    return support_of(base, head, files, code)


def _dependencies(
    graph: Graph, users: Mapping[str, Users], existing: Mapping[str, FileChange], code: ChangedCode, support: Support
) -> dict[str, tuple[Dependency, ...]]:
    scanned = {path: file for path, file in existing.items() if language_of(path).resolver}
    tests = [path for path, file in scanned.items() if code.edits_tests(file) or path in support.imports]
    tests += support.users
    if not tests:
        return {}
    changed = {}
    for path, file in scanned.items():
        effect, old = code.effect_in(file), code.parse(file.old)
        importers = [each.path for each in graph.importers(path, everywhere=True)]
        if not (effect and old) or effect.changes_statements or file.old_path:
            changed[path] = importers
        elif effect != Effect():  # only users in source are told apart
            using = users[path].of(reached_by(effect, old))
            changed[path] = [each for each in importers if each in using or kind_of(each) is not Kind.SOURCE]
    return dependencies_of(graph, tests, changed)


def _users_by_definition(
    graph: Graph, users: Mapping[str, Users], code: ChangedCode
) -> dict[Definition, frozenset[str]]:
    found: dict[Definition, frozenset[str]] = {}
    for each in code.definitions:
        path = each.old_file.paths[-1]
        if not (each.old and language_of(path).resolver):
            continue
        if not graph.fan_in(path):
            found[each.old] = frozenset()
        elif each.old.parent:
            found[each.old] = users[path].of([each.old])
        else:
            found[each.old] = graph.index.importing_files(path, None)
    return found


def _new_imports(base: Graph, head: Graph, file: FileChange) -> Iterator[NewImport]:
    """Both the file that an import names and, behind a re-export, the one that defines what it takes."""
    old_path = file.old.path if file.old else None
    if old_path == file.path and set(head.tree.scan(file.path).statements) <= set(base.tree.scan(old_path).statements):
        return
    written = base.imports(old_path) if old_path else []
    known = _taken(written)
    new = [found for found in head.imports(file.path) if not _taken([found]) <= known]
    if any(found.names for found in new):
        known |= _taken(base.imports(old_path, follow=True) if old_path else [])
        new += [Import(line, *origin) for line, *link in new for origin in head.origins.of(Link._make(link))]
    for line, target, names in dict.fromkeys(new):
        fresh = tuple(name for name in names if (target, name) not in known)
        if fresh or (target, "") not in known:
            yield NewImport(file.path, line, target, fresh)


def _undeclared(base: Graph, head: Graph, files: Sequence[FileChange]) -> tuple[UndeclaredImport, ...]:
    found = []
    for file in files:
        scan, resolver = head.tree.scan(file.path), head.tree.resolver(file.path)
        known = set(base.tree.scan(file.paths[-1]).statements)
        for statement, line in zip(scan.statements, scan.lines, strict=True):
            package = statement not in known and resolver.package_of(statement)
            if package and file.is_handwritten and not resolver.resolve(file.path, statement):
                found.append(UndeclaredImport(file.path, line, package))
    if not found:
        return ()
    from scopegate.graph.undeclared import confirmed  # most changes import no package anew

    return confirmed(base.tree, head.tree, found, files)


def _taken(imports: Sequence[Import]) -> set[tuple[str, str]]:
    return {(found.target, name) for found in imports for name in ("", *found.names)}


def _test_imports(head: Graph, files: Sequence[FileChange]) -> dict[str, tuple[str, ...]]:
    changed = {file.path for file in files}
    tests = [file.path for file in files if file.new and file.kind is Kind.TEST and language_of(file.path).resolver]
    targets = {path: {new.target for follow in (False, True) for new in head.imports(path, follow)} for path in tests}
    return {path: tuple(sorted(own & changed)) for path, own in targets.items()}


def unread_suffixes(paths: Iterable[str]) -> list[str]:
    """The suffixes of the source files among these whose imports the graph does not read."""
    unread = (path for path in paths if language_of(path).has_imports and not language_of(path).resolver)
    return sorted({f".{suffix_of(path)}" for path in unread if kind_of(path) is Kind.SOURCE})


def _remarks(base: Graph, head: Graph, files: Sequence[FileChange], code: ChangedCode) -> Iterator[str]:
    if unread := unread_suffixes(file.path for file in files if file.is_handwritten):
        yield f"The import graph does not read {named(unread)} files, so their hubs and imports were not checked."
    programs = [file.path for file in files if file.is_handwritten and language_of(file.path).role == "program"]
    if unparsed := sorted({f".{suffix_of(path)}" for path in programs if not language_of(path).has_definitions}):
        yield f"The gate has no grammar for {named(unparsed)} files, so their definitions and tests were not compared."
    if code.left_out:
        limit, left_out = f"{limits.PARSED_BYTES // limits.MIB} MiB", counted(len(code.left_out), "file")
        yield f"The change is over the limit of {limit} of source, so the definitions of {left_out} were not read."
    if misread := [file.path for file in files if code.misread_lines(file)]:
        yield f"The grammar could not read some changed lines of {named(misread)}, so nothing blocks on them."
    if beyond := sorted(base.tree.unparsed | head.tree.unparsed):
        yield f"The unchanged {named(beyond)} could not be parsed, so uses of what changed were not checked there."
    changed = {path for file in files for path in file.paths}
    if skipped := [path for path in (base.summary.unreadable if base.summary else ()) if path not in changed]:
        yield (
            f"The import graph passed over {counted(len(skipped), 'file')} too large to read, "
            f"or missing from this clone: {named(skipped)}."
        )
