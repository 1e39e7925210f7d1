"""What a use of a name means, as far as imports, declarations, assignments and inheritance show its receiver."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scopegate.code.definition import TYPES, VALUES, Definition
from scopegate.code.references import Reference
from scopegate.code.spans import Span
from scopegate.code.types import HOLDERS, Typed, holder_of, name_span
from scopegate.graph.callers.scopes import OPAQUE, Meaning, Scopes, union, words_in
from scopegate.graph.callers.sources import Source, Sources
from scopegate.graph.callers.suspects import Suspect
from scopegate.model.memo import Memo

_DEEPEST = 25  # steps from a receiver to its type, or from a type to a base
_MOST_PARTS = 60  # files that add to one type
_MOST_BINDINGS = 20  # of one variable
_PATH = r"[\w$]+(?:(?:\.|::|\\)[\w$]+)*"


class Referent(NamedTuple):
    """What an expression gives: an object of one of some `types`, such a type itself, or a module.

    With none of these, it comes from outside the repository. None stands for a value that is not known.
    """

    types: tuple[Definition, ...] = ()
    modules: tuple[str, ...] = ()
    is_type: bool = False
    is_sure: bool = True


class Lookup:
    def __init__(self, sources: Sources, suspects: Sequence[Suspect] = ()) -> None:
        self._sources, self._scopes = sources, Scopes(sources, suspects)
        self._values: dict[tuple[Source, Span], Referent | None] = {}
        self._bases: dict[Definition, list[tuple[Meaning, bool]]] = {}
        self._members: dict[tuple[Definition, str], Meaning] = {}
        self._parts: Memo[Definition, list[Definition]] = Memo(self._parts_of)
        self._depth = 0

    def meaning(self, source: Source, reference: Reference) -> Meaning | None:
        """None if the receiver is not known."""
        if not reference.receiver_span:
            return self._bare(source, reference.name, reference.span.start, self._qualifier(source, reference))
        value = self.value(source, reference.receiver_span)
        found = self.member(value, reference.name) if value else None
        is_path = (not value or value.is_type) and re.fullmatch(f":*{_PATH}", reference.receiver)
        if is_path and not (found and (found.current or found.former)):
            return self._by_path(source, reference) or found
        return found

    def is_module(self, source: Source, reference: Reference) -> bool:
        return bool(self._scopes.module_named(source, reference.name, reference.line).modules)

    def member(self, value: Referent, name: str) -> Meaning:
        if not (value.types or value.modules):
            return OPAQUE
        found = [self._member(each, name) for each in value.types]
        found += [self._scopes.in_module(path, name) for path in value.modules]
        return union([*found, Meaning(is_sure=value.is_sure)])

    def inherited(self, holder: Definition, name: str) -> Meaning:
        """The members of a name that a type gets from its bases."""
        found = Meaning()
        for base, supplies in self._bases_of(holder):
            types = [each for each in base.current if each.kind in HOLDERS]
            doubt = Meaning(is_sure=base.is_sure, is_complete=bool(types) or not supplies)
            members = union(self._member(each, name) for each in types)
            if members.current and not found.current and not found.is_complete:  # an earlier base may hide them
                members = members._replace(is_sure=False)
            found = union([found, doubt, members])
        return found

    def constructors(self, holder: Definition, depth: int = _DEEPEST) -> Meaning:
        """What takes the arguments when a type is called. It may be the type itself."""
        source = self._sources.of(holder)
        names = {source.calls.constructor, holder.own_name, *self._constructor_names(holder)} - {""}
        found = union(self._own(part, name) for part in self._parts[holder] for name in sorted(names))
        if "parameters" in holder.captures:
            found = found.joined(Meaning((holder,)))
        if found.current or source.calls.has_overloads or holder.decorator_nodes or not depth:
            return found._replace(is_complete=holder not in source.types.open and not source.calls.makes_constructors)
        found = found._replace(is_sure=found.is_sure and holder not in source.types.open)  # as with a metaclass
        for base, supplies in self._bases_of(holder):
            types = [each for each in base.current if each.kind in TYPES]
            doubt = Meaning(is_sure=base.is_sure and (bool(types) or not supplies))
            found = union([found, doubt, *(self.constructors(each, depth // 2) for each in types)])
        return found

    def types_of(self, member: Definition) -> tuple[Definition, ...]:
        """The types to which a member belongs. An extension of a type from outside has none."""
        source, holder = self._sources.of(member), member.parent and holder_of(member.parent)
        if member.owner:
            return _types_in(self._bare(source, member.owner, member.span.start, is_type=True))
        return self._extended(holder) if holder else ()

    def descends(self, holder: Definition, ancestors: Sequence[Definition]) -> bool:
        return not set(self._lineage(holder)).isdisjoint(ancestors)

    def has_unknown_base(self, holder: Definition) -> bool:
        return not all(_types_in(base) for each in self._lineage(holder) for base, _ in self._bases_of(each))

    def _lineage(self, holder: Definition) -> list[Definition]:
        queue = [holder]
        for each in queue:
            queue += [base for found, _ in self._bases_of(each) for base in _types_in(found) if base not in queue]
        return queue

    def value(self, source: Source, span: Span) -> Referent | None:
        key = (source, span)
        if key not in self._values and self._depth < _DEEPEST:
            self._values[key] = None  # while it is sought, in case it depends on itself
            self._depth += 1
            self._values[key] = self._value(source, span)
            self._depth -= 1
        return self._values.get(key)

    def _by_path(self, source: Source, reference: Reference) -> Meaning | None:
        """A name whose receiver may be no value, but a package, a namespace or a crate."""
        if source.calls.scope in ("file", "folder"):
            is_scoped = source.file.source.endswith(b"::", 0, reference.span.start)
            found = self._scopes.taken_on(source, reference.name, reference.line) if is_scoped else Meaning()
            return found if found.current or found.former else None
        if not reference.name[:1].isupper():
            return None
        found = self._scopes.in_program(source, reference.name, ".".join(words_in(reference.receiver)))
        return found if any(each.kind in HOLDERS for each in found.current + found.former) else None

    def _value(self, source: Source, span: Span) -> Referent | None:
        file, calls = source.file, source.calls
        text = file.text_in(span)
        if text in f"{calls.selves} {calls.own_types} {calls.supers}".split():
            return self._own_value(source, text, span.start)
        if typed := source.types.expressions.get(span):
            return self._typed(source, typed)
        if variables := self._variables(source, text, span.start):
            return self._agreed(source, variables, span.start)
        if fields := source.types.fields.get((holder_of(file.definition_at(span.start)), text)):
            return self._agreed(source, fields, span.start) if text[0] == "@" else self._result(source, span)
        return self._result(source, span)

    def _result(self, source: Source, span: Span) -> Referent | None:
        """The value of a name, a member or a call."""
        reference, calls = source.reference_at(span), source.calls
        if not reference:
            text = source.file.text_in(span)
            return self._type_named(source, span) if re.fullmatch(rf"\\?{_PATH}|\w+::<.*>", text) else None
        is_call = reference.positional is not None and span == reference.extent
        receiver = self.value(source, reference.receiver_span) if reference.receiver_span else None
        if receiver and reference.name in (*calls.unwrappers.split(), calls.instantiator):
            return receiver._replace(is_type=False)
        found = self.meaning(source, reference)
        if calls.scope == "file" and reference.receiver_span and not (found and (found.current or found.modules)):
            is_path = re.fullmatch(_PATH, reference.receiver) and not (receiver and receiver.types)
            root = words_in(reference.receiver)[:1]
            if is_path and root[0] not in calls.selves and not self._variables(source, root[0], span.start):
                module = self._scopes.module_named(source, reference.name, reference.line)
                found = module if module.modules else found
        if found and found.modules:
            return None if is_call else Referent(modules=found.modules, is_sure=found.is_sure)
        if found and (types := _types_in(found)):
            return Referent(types, is_type=not is_call, is_sure=found.is_sure)
        if found and found.current:
            values = {self._given_by(each, is_call) for each in found.current}
            value = values.pop() if len(values) == 1 else None
            return value and value._replace(is_sure=value.is_sure and found.is_sure)
        if not is_call and (holders := receiver.types if receiver else self._implicit_self(source, reference)):
            return self._assigned(holders, reference.name)
        is_foreign = found and found.is_opaque and not receiver and self._is_imported(source, reference.name)
        return Referent() if is_foreign and not is_call else None

    def _given_by(self, definition: Definition, is_call: bool) -> Referent | None:
        """What a variable holds, or a function returns."""
        source = self._sources.of(definition)
        typed = source.types.names.get(name_span(definition))
        is_read = definition.kind in VALUES or any("property" in each for each in definition.decorators)
        if source.calls.instantiator and not typed:  # in Ruby, an attribute reads the field of its name
            return self._assigned(self.types_of(definition), f"@{definition.own_name}")
        return self._typed(source, typed) if typed and is_read != is_call else None

    def _assigned(self, holders: Sequence[Definition], name: str) -> Referent | None:
        """The value of a field that only assignments define."""
        for holder in holders:
            source = self._sources.of(holder)
            if fields := source.types.fields.get((holder, name)):
                return self._agreed(source, fields, -1)
        return None

    def _implicit_self(self, source: Source, reference: Reference) -> tuple[Definition, ...]:
        holder = holder_of(source.file.definition_at(reference.span.start))
        return (holder,) if holder and source.calls.has_implicit_self and not reference.receiver else ()

    def _is_imported(self, source: Source, name: str) -> bool:
        return any(binding.name == name for binding in source.file.bindings.imports)

    def _own_value(self, source: Source, word: str, at: int) -> Referent | None:
        definition = source.file.definition_at(at)
        holder = holder_of(definition)
        types = self.types_of(definition) if definition.owner else self._extended(holder) if holder else ()
        if not types or self._is_foreign(source, at):
            return None
        if word in source.calls.supers.split():
            bases = [base for each in types for base, supplies in self._bases_of(each) if supplies]
            is_known = bases and all(map(_types_in, bases))
            return Referent(_types_in(union(bases)), is_sure=len(bases) == 1) if is_known else None
        return Referent(types, is_type=word in source.calls.own_types.split())

    def _is_foreign(self, source: Source, at: int) -> bool:
        """Whether code lies in something that has a receiver of its own, such as an anonymous class."""
        definition, foreign = source.file.definition_at(at), source.types.foreign.around(at)
        return bool(foreign and definition.kind not in HOLDERS and foreign.start > definition.node.start_byte)

    def _variables(self, source: Source, name: str, at: int) -> list[Typed]:
        """Wherever the code around a place binds a name, other than by a definition."""
        definition = source.file.definition_at(at)
        for each in (definition, *definition.ancestors, source.file.module):
            if variables := source.types.locals.get((each, name)):
                return variables
        return []

    def _agreed(self, source: Source, variables: Sequence[Typed], at: int) -> Referent | None:
        """The value of a name that may be bound several times. If these differ, the last before the use is a guess."""
        others = [each for each in variables if not (each.value and each.value.start <= at < each.value.end)]
        if is_crowded := len(others) > _MOST_BINDINGS:
            others = [each for each in others if each.span.start < at][-1:]
        values = [self._typed(source, each) for each in others]
        if len(set(values)) == 1 and not is_crowded:
            return values[0]
        earlier = [value for each, value in zip(others, values, strict=True) if each.span.start < at]
        return earlier[-1]._replace(is_sure=False) if earlier and earlier[-1] else None

    def _typed(self, source: Source, typed: Typed) -> Referent | None:
        if typed.type:
            value = self._type_named(source, typed.type)
            return value and value._replace(is_type=False)
        return self.value(source, typed.value) if typed.value else None

    def _type_named(self, source: Source, span: Span) -> Referent | None:
        """The type that an annotation names. A collection, a tuple or a union of several is not followed."""
        text = re.sub(r"(?<=[&<])'\w+\b(?!['.])", "", source.file.code_in(span))  # Rust's lifetimes
        paths = [path for path in re.findall(_PATH, text) if words_in(path)[-1] not in source.calls.transparent.split()]
        is_compound = re.search(r"\[\d*\]|^\W*[({\[]|=>|->|.&.", text) or ("|" in text and len(paths) > 1)
        if not paths or is_compound:
            return None
        if paths[0] in source.calls.own_types.split():
            return self._own_value(source, paths[0], span.start)
        found = self._path(source, words_in(paths[0]), span.start)
        if types := _types_in(found):
            return Referent(types, is_type=True, is_sure=found.is_sure)
        is_vague = found.current or paths[0].lower() in ("any", "object", "dynamic", "mixed", "auto")
        return (
            None if is_vague or len(paths[0]) < 2 or (found.is_opaque and source.calls.scope == "file") else Referent()
        )

    def _path(self, source: Source, words: Sequence[str], at: int) -> Meaning:
        """What a dotted name of a type means."""
        if len(words) == 1:
            return self._bare(source, words[0], at, is_type=True)
        outer = self._path(source, words[:-1], at) if len(words) < _DEEPEST else Meaning()
        if source.calls.scope == "file" and not (outer.current or outer.modules):
            outer = self._scopes.module_named(source, words[-2], source.file.line_at(at))
        found = self.member(Referent(_types_in(outer), outer.modules, is_sure=outer.is_sure), words[-1])
        if found.current or source.calls.scope == "folder":
            return found
        if source.calls.scope == "file":
            return found.joined(self._scopes.taken_on(source, words[-1], source.file.line_at(at)))
        return self._scopes.in_program(source, words[-1], ".".join(words[:-1]))

    def _qualifier(self, source: Source, reference: Reference) -> str:
        """The namespace that is written as part of a name, as in PHP's `Shop\\Cart`."""
        before = source.file.source[max(reference.span.start - 200, 0) : reference.span.start]
        written = re.match(rb"\\[\w\\]*", before[::-1])
        return ".".join(words_in(written[0][::-1].decode())) or "." if written else ""

    def _bare(self, source: Source, name: str, at: int, qualifier: str = "", is_type: bool = False) -> Meaning:
        """Search outwards from a place, and stop at the first scope that has the name now."""
        if qualifier:
            return self._scopes.in_program(source, name, qualifier)
        if not is_type and self._variables(source, name, at):
            return OPAQUE
        inner, found = source.file.definition_at(at), Meaning(is_complete=not self._is_foreign(source, at))
        hidden = ("constructor", "method", *VALUES) if is_type else ("constructor",)
        for scope in (inner, *inner.ancestors):
            if scope.kind in HOLDERS and source.calls.has_implicit_self and scope.body and scope.body.start <= at:
                members = union(self._member(each, name) for each in self._extended(scope))
                found = found.joined(_without(members, hidden))
            elif scope.owner and source.calls.has_implicit_self and not is_type:
                owners = self.types_of(scope)
                found = union(
                    [found, Meaning(is_complete=bool(owners)), *(self._member(each, name) for each in owners)]
                )
            elif scope.kind in ("namespace", "suite") or (scope is inner and scope.kind in TYPES):
                found = found.joined(_without(self._own(scope, name), hidden))
            if found.is_found and not (is_type and not found.current):
                return found
        found = found._replace(is_opaque=False).joined(self._scopes.in_file(source.path, name))
        is_overloaded = source.calls.has_overloads and not _types_in(found)
        is_imported = any(each.name == name and each.source for each, _ in source.file.bindings.places)
        if found.current and not is_overloaded and not is_imported:
            return found
        if is_imported and source.calls.scope != "file":
            found = found._replace(former=())  # the import takes its place
        if name in source.file.bindings.others:
            return OPAQUE
        is_made = "names" in source.file.bindings.signs
        return union([found, self._scopes.beyond_file(source, name, at), Meaning(is_complete=not is_made)])

    def _member(self, holder: Definition, name: str) -> Meaning:
        key = (holder, name)
        if key not in self._members:
            self._members[key] = Meaning()  # while it is sought, in case a type is its own base
            self._members[key] = self._sought(holder, name)
        return self._members[key]

    def _sought(self, holder: Definition, name: str) -> Meaning:
        source, parts = self._sources.of(holder), self._parts[holder]
        found = union([*(self._own(part, name) for part in parts), self._by_owner(holder, name)])
        if found.current and not source.calls.has_overloads:
            is_method = all(each.kind == "method" for each in found.current)
            is_replaced = is_method and source.calls.scope == "file" and (holder, name) in source.types.fields
            return found._replace(is_complete=True, is_sure=found.is_sure and not is_replaced)
        for part in parts:
            types = self._sources.of(part).types
            if (part, name) in types.fields or (part, name) in types.locals:
                return found.joined(OPAQUE)
            if part in types.open or part.kind == "type" or source.calls.has_open_types:
                found = found._replace(is_complete=False)
        if holder.kind == "namespace" and source.calls.scope == "file":  # it may import the name
            return found.joined(self._scopes.beyond_file(source, name, holder.span.end - 1))
        return found.joined(self.inherited(holder, name))

    def _own(self, holder: Definition, name: str) -> Meaning:
        """What one block defines."""
        path = self._sources.of(holder).path
        found = self._scopes.in_file(path, f"{holder.name}.{name}")
        if holder.kind == "namespace":  # its name does not go before those of its types
            inner = self._scopes.in_file(path, name)
            current = tuple(each for each in inner.current if each.parent is holder)
            former = tuple(each for each in inner.former if each.parent and each.parent.name == holder.name)
            found = found.joined(Meaning(current, former))
        return found._replace(is_complete=not holder.has_errors)

    def _by_owner(self, holder: Definition, name: str) -> Meaning:
        """The members that other files define, or did, under the name of a type."""
        source = self._sources.of(holder)
        if not source.calls.adds_from_outside:
            return Meaning()
        if source.calls.scope == "folder":
            paths = set(self._scopes.files_beside(source.path, name))
        else:
            paths = set(self._sources.defining[holder.own_name]).intersection(self._sources.defining[name])
            paths |= self._scopes.files_of_former(name)
        paths.discard(source.path)
        found = union(self._scopes.in_file(path, f"{holder.own_name}.{name}") for path in sorted(paths)[:_MOST_PARTS])
        current = tuple(each for each in found.current if _is_added(each) and self.types_of(each) in ((), (holder,)))
        former = tuple(each for each in found.former if _is_added(each) and self._was_of(each, holder))
        return Meaning(current, former, is_complete=len(paths) <= _MOST_PARTS)

    def _was_of(self, former: Definition, holder: Definition) -> bool:
        source = self._sources.of(former)
        if source.calls.scope == "folder":
            return True
        now = self._sources.at(source.path)
        return bool(now and holder in self._bare(now, holder.own_name, 0, is_type=True).current)

    def _parts_of(self, holder: Definition) -> list[Definition]:
        """A type with the blocks that extend it, or that define more of it."""
        source = self._sources.of(holder)
        paths = [source.path]
        if source.calls.reopens_types or (source.calls.adds_from_outside and source.calls.scope != "folder"):
            paths += self._sources.defining[holder.own_name][:_MOST_PARTS]
        files = [other.file for path in dict.fromkeys(paths) if (other := self._sources.at(path))]
        blocks = [each for file in files for each in file.named(holder.own_name) if each.kind == "extension"]
        parts = [holder, *(each for each in blocks if holder in self._extended(each))]
        if holder in source.types.open and source.calls.scope == "package":  # it may be partial
            parts += _types_in(self._scopes.in_program(source, holder.own_name, source.types.package))
        if source.calls.reopens_types:
            namesakes = (each for file in files for each in file.named(holder.own_name) if each.kind in HOLDERS)
            parts += [each for each in namesakes if _qualifiers(each) == _qualifiers(holder)]
        return list(dict.fromkeys(parts))

    def _extended(self, holder: Definition) -> tuple[Definition, ...]:
        if holder.kind != "extension":
            return (holder,)
        return _types_in(self._bare(self._sources.of(holder), holder.own_name, holder.span.start, is_type=True))

    def _bases_of(self, holder: Definition) -> list[tuple[Meaning, bool]]:
        """What each base means, and whether it may supply members unseen if it comes from outside."""
        if holder not in self._bases:
            self._bases[holder] = []  # while they are sought, since their names may be looked up in the type
            found = []
            for part in self._parts[holder] if holder.kind != "extension" else [holder]:
                source = self._sources.of(part)
                for span, supplies in source.types.bases.get(part, ()):
                    path = re.search(_PATH, source.file.code_in(span))
                    words = words_in(path[0]) if path else []
                    if words and words[-1] not in source.calls.empty_bases.split():
                        at = span.start if source.calls.instantiator else part.span.start
                        found.append((self._path(source, words, at), supplies))
            self._bases[holder] = found
            self._members = {key: each for key, each in self._members.items() if key[0] is not holder}
        return self._bases[holder]

    def _constructor_names(self, holder: Definition) -> set[str]:
        return {each.own_name for part in self._parts[holder] for each in part.children if each.kind == "constructor"}


def _types_in(meaning: Meaning) -> tuple[Definition, ...]:
    return tuple(each for each in meaning.current if each.kind in HOLDERS)


def _without(meaning: Meaning, kinds: Sequence[str]) -> Meaning:
    current, former = (tuple(each for each in side if each.kind not in kinds) for side in meaning[:2])
    return meaning._replace(current=current, former=former)


def _qualifiers(holder: Definition) -> set[str]:
    """The namespaces of a type, whether they stand around it or before its name."""
    written = {word for each in (holder, *holder.ancestors) for word in (each.own_name, *each.modifiers)}
    return {word for word in written if word[:1].isupper()}


def _is_added(member: Definition) -> bool:
    """Whether it is defined apart from its type."""
    return bool(member.owner or (member.parent and member.parent.kind == "extension"))
