"""The new imports of packages that nothing in the repository accounts for."""

from collections.abc import Iterable, Sequence

from scopegate.graph.tree import GitTree
from scopegate.graph.unseen import is_sample_code, looks_built
from scopegate.languages import language_of
from scopegate.model.change import FileChange
from scopegate.model.impact import UndeclaredImport
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import join, parent

_NEIGHBOURS = 30


def confirmed(
    base: GitTree, head: GitTree, imports: Sequence[UndeclaredImport], files: Sequence[FileChange]
) -> tuple[UndeclaredImport, ...]:
    """Keep the imports that must run, of a package that no manifest lists and the base does not use.

    The cheapest questions come first: a package that is in use is usually in use nearby.
    """
    folders = {parent(each.path) for each in imports}
    nearby = [file.old.path for file in files if file.old]
    nearby += (path for folder in folders for path in base.under(folder)[:_NEIGHBOURS])
    suspects = _unused_in(base, nearby, imports)
    suspects = [each for each in suspects if head.resolver(each.path).is_undeclared(each.path, each.package, base)]
    suspects = [each for each in suspects if _must_be_installed(head, each)]
    return tuple(_unused_in(base, base.ids, suspects))


def _unused_in(tree: GitTree, paths: Iterable[str], imports: Sequence[UndeclaredImport]) -> list[UndeclaredImport]:
    """The imports whose package none of these files imports."""
    unused = {(_ecosystem(each.path), each.package) for each in imports}
    for path in paths:
        if not unused:
            break
        if statements := tree.scan(path).statements:
            ecosystem, resolver = _ecosystem(path), tree.resolver(path)
            unused.difference_update((ecosystem, resolver.package_of(statement)) for statement in statements)
    return [each for each in imports if (_ecosystem(each.path), each.package) in unused]


def _ecosystem(path: str) -> str:
    """Name the languages that share their packages, as JavaScript, TypeScript and Vue do."""
    return language_of(path).resolver.rpartition(".")[0]


def _must_be_installed(tree: GitTree, found: UndeclaredImport) -> bool:
    """Whether the import is neither optional, nor in code that is kept to be copied, nor of what a build writes."""
    path, line, package = found
    if kind_of(path) not in (Kind.SOURCE, Kind.TEST) or is_sample_code(path) or looks_built(package):
        return False
    is_ignored = tree.ignores(join(parent(path), f"{package}/_"))
    return not is_ignored and not tree.resolver(path).is_guarded(path, line)
