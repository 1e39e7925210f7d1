"""What a name with no receiver stands for outside the types around it: in its file, its imports or its package."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scopegate.code.bindings import Binding
from scopegate.code.definition import Definition
from scopegate.code.spans import Span
from scopegate.graph.callers.sources import Source, Sources
from scopegate.graph.callers.suspects import Suspect
from scopegate.graph.graph import Import
from scopegate.languages import language_of
from scopegate.languages.imports import nearest
from scopegate.model.kinds import is_entry
from scopegate.model.memo import Memo
from scopegate.model.paths import name_of, parent

_MOST_NAMESAKES = 30  # files parsed to find one name
_DEEPEST = 8  # re-exports


class Meaning(NamedTuple):
    """What a name may stand for: `current` definitions or `modules`, and `former` definitions, as the base had them.

    It `is_sure` if no guess led here, and `is_complete` if nothing unseen could supply the name. It `is_opaque` if
    something that is no definition supplies it, such as a variable or another package.
    """

    current: tuple[Definition, ...] = ()
    former: tuple[Definition, ...] = ()
    modules: tuple[str, ...] = ()
    is_sure: bool = True
    is_complete: bool = True
    is_opaque: bool = False

    @property
    def is_found(self) -> bool:
        return bool(self.current or self.modules or self.is_opaque)

    def joined(self, other: "Meaning") -> "Meaning":
        return Meaning(
            tuple(dict.fromkeys(self.current + other.current)),
            tuple(dict.fromkeys(self.former + other.former)),
            tuple(dict.fromkeys(self.modules + other.modules)),
            self.is_sure and other.is_sure,
            self.is_complete and other.is_complete,
            self.is_opaque or other.is_opaque,
        )


OPAQUE = Meaning(is_opaque=True)


def union(meanings: Iterable[Meaning]) -> Meaning:
    whole = Meaning()
    for meaning in meanings:
        whole = whole.joined(meaning)
    return whole


def words_in(path: str) -> list[str]:
    """The parts of a name such as `shop.Cart`, `shop::Cart` or `Shop\\Cart`."""
    return re.findall(r"[\w$]+", path)


class Scopes:
    """Each suspect is found where it stood, beside what stands there now. One search then tells before from after."""

    def __init__(self, sources: Sources, suspects: Sequence[Suspect]) -> None:
        self._sources = sources
        self._imports: Memo[str, list[Import]] = Memo(self._imports_of)
        self._former: dict[tuple[str, str], list[Definition]] = defaultdict(list)
        self._former_paths: dict[str, set[str]] = defaultdict(set)
        for suspect in suspects:
            sources.adopt(suspect.change.old_file.path, suspect.old.file)
            for path, name in suspect.places:
                self._former[path, name].append(suspect.old)
                self._former_paths[suspect.old.own_name].add(path)

    def in_file(self, path: str, name: str) -> Meaning:
        """The definitions of a dotted name."""
        source = self._sources.at(path)
        current = [each for each in source.file.by_name.get(name, ()) if each.kind != "extension"] if source else []
        is_misread = bool(source and source.file.has_errors)
        return Meaning(tuple(current), tuple(self._former.get((path, name), ())), is_complete=not is_misread)

    def files_for(self, name: str) -> list[str]:
        """The files that may define a name, and those that did."""
        return sorted({*self._sources.defining[name], *self.files_of_former(name)})

    def files_beside(self, path: str, name: str) -> list[str]:
        """The same in one folder."""
        former = (each for each in self.files_of_former(name) if parent(each) == parent(path))
        return sorted({*self._sources.defining_among(self._sources.beside(path), name), *former})

    def files_of_former(self, name: str) -> set[str]:
        return self._former_paths.get(name, set())

    def beyond_file(self, source: Source, name: str, at: int) -> Meaning:
        """A name that the file does not define."""
        if source.calls.scope == "file":
            return self._imported(source, name, at, _DEEPEST)
        if source.calls.scope != "folder":
            is_open = (
                source.calls.scope == "package" and not source.calls.has_global_imports and _imports_unseen(source)
            )
            return self.in_program(source, name, "").joined(Meaning(is_complete=not is_open))
        bound = [place for binding, place in source.file.bindings.places if binding.name == name]
        if not bound:
            return self._in_folder(source.path, name).joined(Meaning(is_complete=not _imports_unseen(source)))
        modules = tuple(link.target for link in self._links(source, bound[0]))[:1]
        return Meaning(modules=modules) if modules else OPAQUE

    def in_module(self, path: str, name: str, depth: int = _DEEPEST) -> Meaning:
        source = self._sources.at(path)
        if not source or not depth:
            return OPAQUE
        if source.calls.scope == "folder":
            return self._in_folder(path, name)
        own = self.in_file(path, name)
        if own.current:
            return own
        if name in source.file.bindings.others:
            return OPAQUE
        is_complete = "names" not in source.file.bindings.signs and not source.file.named("__getattr__")
        return union([own, self._imported(source, name, 0, depth - 1), Meaning(is_complete=is_complete)])

    def module_named(self, source: Source, name: str, line: int) -> Meaning:
        """The imported file that the last word of a path such as `shop.search.text` names."""
        links = [link for link in self._imports[source.path] if _module_name(link.target) == name]
        modules = {link.target for link in links if link.line == line} or {link.target for link in links}
        return Meaning(modules=tuple(modules)) if len(modules) == 1 else Meaning()

    def taken_on(self, source: Source, name: str, line: int) -> Meaning:
        """A name that a path takes from a module where it is used, as Rust's `shop::total` does."""
        links = [link for link in self._imports[source.path] if link.line == line and name in link.names]
        return self.in_module(links[0].target, name) if len(links) == 1 else Meaning()

    def in_program(self, source: Source, name: str, qualifier: str) -> Meaning:
        """A name in a language whose files see each other by package, or all alike."""
        bindings = [binding for binding in source.file.bindings.imports if binding.name == name and not qualifier]
        if bindings:
            name = bindings[0].original
            qualifier = ".".join(words_in(bindings[0].source)).removesuffix(name).removesuffix(".")
        paths = self.files_for(name)
        linked = {link.target for link in self._imports[source.path]}
        if is_common := len(paths) > _MOST_NAMESAKES:
            paths = [path for path in paths if path in linked or path in self.files_of_former(name)]
        named = union(self._named(path, name) for path in paths)
        found = self._visible(source, named, qualifier, linked)
        is_complete = found.is_complete and not is_common and not bindings  # an import may now lead to a dependency
        return found._replace(is_complete=is_complete)

    def _named(self, path: str, name: str) -> Meaning:
        """The definitions of one name at any depth of a file."""
        source = self._sources.at(path)
        names = {each.name for each in source.file.named(name)} if source else set()
        names |= {each for place, each in self._former if place == path and each.rpartition(".")[2] == name}
        return union(self.in_file(path, each) for each in sorted(names))

    def _visible(self, source: Source, named: Meaning, qualifier: str, linked: set[str]) -> Meaning:
        def kept(definitions: Iterable[Definition]) -> tuple[Definition, ...]:
            return tuple(each for each in definitions if self._sees(source, each, qualifier))

        found = named._replace(current=kept(named.current), former=kept(named.former))
        if source.calls.has_global_imports and not (found.current or found.former or qualifier):
            current = tuple(each for each in named.current if not each.is_member)
            former = tuple(each for each in named.former if not each.is_member and current)
            return named._replace(current=current, former=former, is_sure=len(set(map(self._home, current))) == 1)
        paths = sorted({self._sources.of(each).path for each in found.current})
        if source.calls.scope != "program" or len(paths) < 2 or source.calls.has_overloads:
            return found
        chosen = [path for path in paths if path in linked] or paths
        current = tuple(each for each in found.current if self._sources.of(each).path in nearest(source.path, chosen))
        return found._replace(current=current, former=(), is_sure=len(chosen) == 1)

    def _sees(self, source: Source, definition: Definition, qualifier: str) -> bool:
        other = self._sources.of(definition)
        if definition.kind == "constructor" or (definition.is_private and other.path != source.path):
            return False
        if source.calls.scope == "program":
            if not qualifier:
                return not definition.is_member and not (source.calls.reopens_types and _is_in_mixin(definition))
            around = [other.path, *(each.own_name for each in definition.ancestors)]
            return _folded(words_in(qualifier)[-1]) in map(_folded, re.split(r"[/.]", "/".join(around)))
        home = self._home(definition)
        if qualifier:
            return f".{home}".endswith(f".{qualifier}")
        opened = {".".join(words_in(each.source)) for each in source.file.bindings.imports if not each.name}
        own = source.types.package
        is_nested = source.calls.has_global_imports and own.startswith(f"{home}.")
        return home in (own, "") or home in opened or is_nested

    def _home(self, definition: Definition) -> str:
        """The package or the type that holds a definition, by its full name."""
        package = self._sources.of(definition).types.package
        return ".".join(filter(None, [package, definition.name.rpartition(".")[0]]))

    def _in_folder(self, path: str, name: str) -> Meaning:
        return union(self.in_file(each, name) for each in self.files_beside(path, name))

    def _imported(self, source: Source, name: str, at: int, depth: int) -> Meaning:
        file = source.file
        around = (inner := file.definition_at(at), *inner.ancestors, file.module)
        places = [each for each in file.bindings.places if file.definition_at(each[1].start) in around]
        if named := [(binding, place) for binding, place in places if binding.name == name]:
            return union(self._bound(source, binding, place, depth) for binding, place in named)
        found = Meaning()
        for place in (place for binding, place in places if not binding.name):
            links = self._links(source, place)
            is_own = source.file.text_in(place) == "super" and file.definition_at(place.start).kind == "namespace"
            behind = (self.in_module(link.target, name, depth // 2) for link in links)
            found = union([found, *behind, Meaning(is_complete=bool(links) or is_own)])
        return found

    def _bound(self, source: Source, binding: Binding, place: Span, depth: int) -> Meaning:
        original = binding.original
        if not binding.source:
            return self.in_file(source.path, original)
        links = self._links(source, place)
        if taking := [link for link in links if original in link.names and _module_name(link.target) != original]:
            return union(self.in_module(link.target, original, depth) for link in taking)
        if not original and len(links) == 1:
            return (
                self._default(links[0].target) if "default" in links[0].names else Meaning(modules=(links[0].target,))
            )
        for link in links:
            if _module_name(link.target) == original:
                is_taken = original in link.names and (own := self.in_module(link.target, original, depth))
                return own if is_taken and (own.is_found or own.former) else Meaning(modules=(link.target,))
        return OPAQUE

    def _default(self, path: str) -> Meaning:
        """JavaScript's default export."""
        source = self._sources.at(path)
        marked = [each for each in source.file.module.children if "default" in each.modifiers] if source else []
        return self.in_file(path, marked[0].name) if marked else OPAQUE

    def _links(self, source: Source, place: Span) -> list[Import]:
        start, end = source.file.bindings.all_statements.around(place.start) or place
        first, last = source.file.line_at(start), source.file.line_at(end - 1)
        return [link for link in self._imports[source.path] if first <= link.line <= last]

    def _imports_of(self, path: str) -> list[Import]:
        return self._sources.graph.imports(path) if language_of(path).resolver else []


def _imports_unseen(source: Source) -> bool:
    """Whether an import brings in names that it does not list."""
    return any(not binding.name for binding in source.file.bindings.imports)


def _module_name(path: str) -> str:
    return name_of(parent(path)) if is_entry(path) else name_of(path).partition(".")[0]


def _is_in_mixin(definition: Definition) -> bool:
    """Whether it is a function of a module, which is called through that module or on whatever includes it."""
    return definition.name != definition.own_name and definition.kind == "function"


def _folded(name: str) -> str:
    return name.replace("_", "").lower()
