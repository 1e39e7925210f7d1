"""The verdict on one use. It is stale if a suspect would have taken it, and nothing takes it now."""

import re
from collections.abc import Collection, Iterator, Sequence

from scopegate.code.definition import FUNCTIONS, TYPES, VALUES, Definition
from scopegate.code.references import Reference, declares_receiver
from scopegate.code.types import holder_of, name_span
from scopegate.graph.callers.fitting import misfit
from scopegate.graph.callers.lookup import Lookup, Referent
from scopegate.graph.callers.scopes import Meaning, union
from scopegate.graph.callers.sources import Source, Sources
from scopegate.graph.callers.suspects import Suspect
from scopegate.languages.calls import Calls
from scopegate.model.impact import StaleUse
from scopegate.model.memo import Memo

COMMON = 30  # a name that more files mention, or define, says little by itself


class Uses:
    def __init__(self, sources: Sources, suspects: Sequence[Suspect]) -> None:
        self._sources, self._lookup = sources, Lookup(sources, suspects)
        self._namesakes: Memo[str, list[Definition] | None] = Memo(self._members_named)

    def stale_in(self, source: Source, suspect: Suspect, names: Collection[str]) -> Iterator[StaleUse]:
        """`names` are those by which users know the suspect."""
        file, old, new = source.file, suspect.old, suspect.change.new
        if source.calls.ignores_case and new and new.name != old.name and new.name.lower() == old.name.lower():
            return
        imported = {*names, ""} if "default" in old.modifiers else names
        written = {*names, *(each.name for each, _ in file.bindings.places if each.original in imported)}
        if is_constructor(old, source.calls):
            written |= {source.calls.instantiator, old.own_name}
        is_unchecked = file.language.name in source.calls.unchecked.split()
        probed = set()  # members that were read without a call, as in `if (cart.total) cart.total()`
        for reference in (each for name in sorted(written - {""}) for each in source.references_to(name)):
            is_named_only = reference.span in source.types.labels or reference.span in source.types.names
            if is_named_only or file.bindings.all_statements.around(reference.span.start):
                continue
            member = (file.definition_at(reference.span.start), reference.receiver, reference.name)
            if reference.receiver and reference.positional is None and is_unchecked:
                probed.add(member)
            if use := self._judged(source, reference, suspect):
                is_certain = use.is_certain and member not in probed and not self._is_shielded(source, reference)
                yield use._replace(is_certain=is_certain)
        for definition in file.named(old.own_name):
            if name_span(definition) in source.types.overrides and (use := self._override(source, definition, old)):
                yield use

    def _judged(self, source: Source, use: Reference, suspect: Suspect) -> StaleUse | None:
        lookup, calls, old = self._lookup, source.calls, suspect.old
        receiver = lookup.value(source, use.receiver_span) if use.receiver_span else None
        is_through_type = bool(receiver and receiver.is_type)
        if (
            receiver
            and receiver.is_type
            and use.name == calls.instantiator
            and not lookup.member(receiver, use.name).current
        ):
            found: Meaning | None = Meaning(receiver.types, is_sure=receiver.is_sure)
        else:
            found = lookup.meaning(source, use)
        if not found or (receiver and not (found.current or found.former) and _is_extension(old)):
            is_own_type = bool(receiver and receiver.types and _is_extension(old))
            return self._guessed(source, use, old) if is_own_type or is_telling(use.name) else None
        types = [each for each in found.current if each.kind in TYPES]
        if types and use.positional is not None:
            made = union(lookup.constructors(each) for each in types)
            if not made.current:
                return None
            others = tuple(each for each in found.current if each.kind not in TYPES)
            found = made.joined(Meaning(others, found.former, is_sure=found.is_sure))
            receiver, is_through_type = None, False
        if old not in found.former or found.is_opaque or found.modules or misfit(old, use, calls, is_through_type):
            return None
        faults = [misfit(each, use, calls, is_through_type) for each in found.current]
        if None in faults or self._is_supplied(source, use, found, receiver):
            return None
        is_certain = found.is_sure and self._is_certain(source, use, found, suspect)
        if old.kind in VALUES and not is_certain and not (found.is_complete and is_telling(use.name)):
            return None  # values are often inherited or generated, and their names are common
        return StaleUse(source.path, use.line, _fault(use, faults), is_certain)

    def _is_supplied(self, source: Source, use: Reference, found: Meaning, receiver: Referent | None) -> bool:
        """Whether something that the search does not reach takes the use: the language, an extension or a subtype."""
        calls, old = source.calls, found.former[0]
        now = self._sources.at(self._sources.of(old).path)
        if (
            not found.current
            and now
            and now.file.has_errors
            and now.path != source.path
            and any(now.file.mentions(use.name))
        ):
            return True  # the grammar may have missed its definition
        if not old.is_member:
            is_given = self._lookup.is_module(source, use) if use.receiver else use.name in calls.builtins.split()
            return not found.current and is_given and not (use.receiver and use.positional is not None)
        if not found.current and use.name in calls.universal.split():
            return True
        if self._sources.of(old).calls is not calls and not found.current:
            return True  # Java sees a Kotlin property as a getter, and so on
        if is_constructor(old, calls) or (found.current and not (calls.narrows or calls.has_overloads)):
            return False
        holder = holder_of(source.file.definition_at(use.span.start))
        types = receiver.types if receiver else (holder,) if holder else ()
        rivals = (each for each in self._namesakes[use.name] or () if each not in found.current)
        for rival in (each for each in rivals if not misfit(each, use, calls)):
            owners = self._lookup.types_of(rival)
            if not owners or _is_extension(rival):
                return True
            if calls.adds_from_outside and rival.body and any(each.kind == "interface" for each in owners):
                return True
            if calls.narrows and not found.current and any(self._lookup.descends(each, types) for each in owners):
                return True
        return False

    def _is_certain(self, source: Source, use: Reference, found: Meaning, suspect: Suspect) -> bool:
        calls = source.calls
        if self._sources.of(suspect.old).calls is not calls:
            return False
        if not found.current:
            return found.is_complete and self._is_surely_gone(source, use, suspect)
        if use.receiver and calls.transparent and use.name in calls.universal.split():
            return False  # it may be the method of a wrapper, such as `Option`
        languages = {each.file.language.name for each in found.current} | {source.file.language.name}
        if not languages.isdisjoint(calls.unchecked.split()) or (calls.has_overloads and not found.is_complete):
            return False
        return all(map(self._takes_what_it_declares, found.current))

    def _is_surely_gone(self, source: Source, use: Reference, suspect: Suspect) -> bool:
        calls, old = source.calls, suspect.old
        if not use.receiver and (not old.is_member or calls.scope == "program"):
            return not re.fullmatch(calls.outside, use.name)
        if not (old.parent and old.is_member):
            return True
        if old.owner and calls.has_overloads:  # a library may have the same extension
            return False
        if use.positional is None and source.file.language.name in calls.unchecked.split():
            return False
        if calls.narrows and self._may_be_attached(source, use):
            return False
        now = self._sources.at(suspect.change.old_file.path)
        holders = [each for each in now.file.by_name.get(old.parent.name, ()) if each.kind in TYPES] if now else []
        return all(set(each.decorators) <= set(old.parent.decorators) for each in holders)  # a new one may generate it

    def _may_be_attached(self, source: Source, use: Reference) -> bool:
        """Whether an object may get the member elsewhere: by an assignment, or from a class mixed in beside its own."""
        paths = self._sources.defining[use.name]
        others = [other for path in paths[:COMMON] if (other := self._sources.at(path))]
        if source.calls.scope == "file":
            labels = (other.file.text_in(span) for other in others for span in other.types.labels)
            if use.name in labels:
                return True
        return use.receiver in source.calls.selves.split() and self._namesakes[use.name] != []

    def _takes_what_it_declares(self, definition: Definition) -> bool:
        """Not if it is misread or conditional, or if a decorator may give it other parameters."""
        source, decorators = self._sources.of(definition), [*definition.decorators]
        if definition.has_errors or source.types.guards.around(name_span(definition).start):
            return False
        if definition.parent and is_constructor(definition, source.calls):
            decorators += definition.parent.decorators
        return all(re.fullmatch(source.calls.harmless_decorators, each, re.DOTALL) for each in decorators)

    def _is_shielded(self, source: Source, use: Reference) -> bool:
        """Whether a use may not run, may be meant to fail, or is misread. A quoted name may be probed or stubbed."""
        file, at = source.file, use.span.start
        around = file.definition_at(at)
        if around.has_errors or source.types.guards.around(at) or file.bindings.is_excused(use.line):
            return True
        name = re.escape(use.name)
        is_quoted = re.search(rf"""(?:["']|(?<![:\w]):){name}["',)]|\.{name}["']""", file.code_in(around.span))
        return bool(is_quoted) and source.calls.narrows

    def _guessed(self, source: Source, use: Reference, old: Definition) -> StaleUse | None:
        """A call on a receiver that is not known, which nothing else of that name in the repository takes."""
        calls = source.calls
        if old.kind not in FUNCTIONS or use.name != old.own_name or use.positional is None or misfit(old, use, calls):
            return None
        if not (old.is_member or calls.reopens_types) or use.name in calls.universal.split():
            return None
        namesakes = self._namesakes[use.name]
        if namesakes is None or None in (faults := [misfit(each, use, calls) for each in namesakes]):
            return None
        return StaleUse(source.path, use.line, _fault(use, faults), is_certain=False)

    def _override(self, source: Source, method: Definition, old: Definition) -> StaleUse | None:
        """A method that says it overrides, where no base has a method of that name and length any more."""
        holder, count = method.parent, len(method.parameters)
        if not holder or method.has_errors or len(old.parameters) != count:
            return None
        found = self._lookup.inherited(holder, method.own_name)
        if old not in found.former or found.is_opaque or any(len(each.parameters) == count for each in found.current):
            return None
        is_certain = found.is_sure and found.is_complete and not self._lookup.has_unknown_base(holder)
        return StaleUse(source.path, method.line, "overrides it as it was", is_certain)

    def _members_named(self, name: str) -> list[Definition] | None:
        """None if they are too many to read."""
        paths = self._sources.defining[name]
        if len(paths) > COMMON:
            return None
        files = [source.file for path in paths if (source := self._sources.at(path))]
        return [each for file in files for each in file.named(name) if each.name != each.own_name]


def is_telling(name: str) -> bool:
    """Whether a name has several words, so that a library is unlikely to have it too."""
    return bool(re.search(r"[a-z\d](?:_[a-z]|[A-Z])", name))


def is_constructor(definition: Definition, calls: Calls) -> bool:
    return definition.kind == "constructor" or definition.own_name == calls.constructor


def _is_extension(definition: Definition) -> bool:
    """Whether it is a static method that is called as if it were one of its first argument's."""
    return "static" in definition.modifiers and declares_receiver(definition)


def _fault(use: Reference, misfits: Sequence[str | None]) -> str:
    return next(filter(None, misfits), f"uses `{use.name}`")
