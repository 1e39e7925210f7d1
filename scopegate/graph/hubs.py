"""What a change does to a hub, narrowed to the names that others import."""

import re
from collections.abc import Iterator
from functools import lru_cache

from scopegate.graph.graph import Graph
from scopegate.graph.names import Names
from scopegate.languages.imports import Outline
from scopegate.model.change import FileChange, Hunk, is_code
from scopegate.model.impact import ChangedName, HubChange, Importer

# Files that import a hub whole are read, to see which of its names they use. Past this many, all are taken to.
_MOST_READ = 100
_METHOD = (
    r"(?:[a-z()]{1,12} ){0,3}(?:def|fn|fun) (?:self\.)?(?!__|initialize|method_missing)(\w+)"
    r"|(?:public|protected|private) [\w<>\[\], .?]{1,100} (\w+)\("
)
_AROUND_A_METHOD = r"[)}]|end$|rescue|ensure|@(?!Override)|#\["


def hub_change(base: Names, head: Names, file: FileChange, lost: list[str]) -> HubChange:
    path, graph = file.old_path or file.path, base.graph
    importers = graph.importers(path)
    if path not in head.graph.tree:
        return HubChange(path, importers, importers)
    if file.hunks and all(_adds_methods(hunk, file) for hunk in file.hunks):
        return HubChange(path, importers, only_adds=True)
    before, after = base.outline(path), head.outline(path)
    if not (before and after):
        is_quiet = bool(file.hunks) and all(_only_adds(hunk, file) for hunk in file.hunks)
        return HubChange(path, importers, () if is_quiet else importers, only_adds=is_quiet)
    names = {name.name: name for name in _changed_names(before, after)}
    names |= {name: ChangedName(name, "removed") for name in lost}
    used = graph.imported_names(path).intersection(names)
    whole, used_whole = _whole_importers(
        graph, path, [name for name in names if name in before.names or before.is_open]
    )
    used |= used_whole
    affected = {importer.path: importer for importer in (*whole, *graph.importers_of_names(path, used))}
    changed = (name._replace(imported=name.name in used) for name in names.values())
    return HubChange(path, importers, tuple(affected.values()), tuple(changed), only_adds=not names)


def _changed_names(before: Outline, after: Outline) -> Iterator[ChangedName]:
    for name, old in before.definitions.items():
        if not (new := after.definitions.get(name)):
            yield ChangedName(name, "moved" if name in after.names else "removed")
        elif old.code != new.code and name != "__all__" and old.plain() != new.plain():
            members = sorted({member for member, _ in old.signatures() - new.signatures()})
            yield ChangedName(name, "signature" if members else "body", new.line, members=tuple(filter(None, members)))


def _whole_importers(graph: Graph, path: str, names: list[str]) -> tuple[tuple[Importer, ...], set[str]]:
    """Those that import the file as a whole and mention one of the names, and the names that they mention."""
    importers = graph.importers_of_names(path, [""]) if names else ()
    if len(importers) > _MOST_READ or (importers and "default" in names):
        public = {name for name in names if not name.startswith("_")}
        return importers if public else (), public
    texts, wanted = graph.tree.texts([importer.path for importer in importers]), frozenset(names)
    mentioned = {file: _mentions(text, wanted) for file, text in texts.items()}
    return tuple(importer for importer in importers if mentioned[importer.path]), set().union(*mentioned.values())


def _mentions(text: str, names: frozenset[str]) -> set[str]:
    if len(names) > 20:
        return _identifiers(text) & names
    return {name for name in names if re.search(rf"{re.escape(name)}\b(?<!\w{re.escape(name)})", text)}


@lru_cache(maxsize=1)
def _identifiers(text: str) -> set[str]:
    return set(re.findall(r"[\w$]+", text))


def _only_adds(hunk: Hunk, file: FileChange) -> bool:
    """With no outline to go by: the hunk changes only comments, or adds something new at the top level."""
    is_indented = next(filter(is_code, hunk.added), "")[:1].isspace()
    return not (is_indented or any(map(is_code, hunk.removed))) or _adds_methods(hunk, file)


def _adds_methods(hunk: Hunk, file: FileChange) -> bool:
    """Whole methods and nothing else. One whose name the file already knew may replace another."""
    added = list(filter(is_code, hunk.added))
    if any(map(is_code, hunk.removed)) or not added or not (margin := added[0][: -len(added[0].lstrip())]):
        return False
    outermost = [line.removeprefix(margin) for line in added if not line.removeprefix(margin)[0].isspace()]
    headings = [re.match(_METHOD, line) for line in outermost if not re.match(_AROUND_A_METHOD, line)]
    return (
        all(line.startswith(margin) for line in added)
        and bool(headings)
        and all(found and found[found.lastindex or 0] not in _identifiers(file.before) for found in headings)
    )
