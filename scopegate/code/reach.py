"""How far a change to some definitions carries within their own file."""

from collections.abc import Iterable
from typing import NamedTuple

from scopegate.code.definition import VALUES, Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.code.parsed import ParsedFile


class Effect(NamedTuple):
    """What a change does to the code that a file already had, in terms of the file as it was.

    `definitions` may now behave differently. `imports` are the names that now come from somewhere else. If it
    `changes_statements`, what runs when the file is loaded is different.
    """

    definitions: tuple[Definition, ...] = ()
    imports: tuple[str, ...] = ()
    changes_statements: bool = False


def effect_of(changes: Iterable[DefinitionChange], old: ParsedFile, new: ParsedFile) -> Effect:
    """Leave out what only adds: a definition, an import, or a parameter that callers need not pass."""
    definitions, is_module_changed = [], False
    for each in changes:
        if each.change == "cosmetic" or (each.old or each.definition).file not in (old, new):
            continue
        if not each.definition.parent:
            is_module_changed = True
        elif not each.old:
            definitions += _displaced_by(each.definition, old)
        elif not each.only_adds_parameters or each.changes_body:
            definitions.append(each.old)
    if not is_module_changed:
        return Effect(tuple(definitions))
    gone, come = old.bindings.imports - new.bindings.imports, new.bindings.imports - old.bindings.imports
    swapped = {binding.name for binding in gone} & {binding.name for binding in come}
    swapped |= {binding.name for binding in come} & {each.own_name for each in old.module.children}
    # An import with no name may bring in anything. Edited definitions would explain why it was exchanged.
    changes_statements = not old.module.has_statements_of(new.module) or ("" in swapped and not definitions)
    return Effect(tuple(definitions), tuple(sorted(swapped - {""})), changes_statements)


def reached_by(effect: Effect, file: ParsedFile) -> list[Definition]:
    """The changed definitions, and those of the same file that use them, at any remove."""
    reached = list(dict.fromkeys([*effect.definitions, *(u for name in effect.imports for u in file.users_of(name))]))
    seen, followed = set(reached), set()
    for definition in reached:
        parent = definition.parent
        users = [parent] if parent and parent not in seen and _speaks_for_parent(definition) else []
        if definition.parent and definition.own_name not in followed:
            followed.add(definition.own_name)
            users += file.users_of(definition.own_name)
        for user in users:
            if user not in seen and user.kind != "extension":
                seen.add(user)
                reached.append(user)
    return reached


def _speaks_for_parent(definition: Definition) -> bool:
    """Whether those who use a type depend on this member without naming it, as on a constructor or a default."""
    if not definition.parent or not definition.parent.parent or not definition.is_member:
        return False
    return definition.is_implicit or (definition.kind == "field" and definition.is_public)


def _displaced_by(added: Definition, old: ParsedFile) -> list[Definition]:
    """What a new definition changes: it may override what the file already called, or run without being called."""
    if namesakes := old.by_name.get(added.name):  # an overload, unless the later one replaces the earlier
        return namesakes if old.language.redefines else []
    is_felt = added.is_member and (_must_be_supplied(added) or (added.kind not in VALUES and added.is_implicit))
    owners = old.by_name.get(added.name.removesuffix(f".{added.own_name}"), []) if is_felt else []
    if added.kind in VALUES and added.is_member:
        return owners
    return owners + [user for user in old.users_of(added.own_name) if _refers_to(user, added.own_name)]


def _must_be_supplied(member: Definition) -> bool:
    """Whether those who build or implement a type have to give this member, which has no value or body of its own."""
    is_needed_field = member.kind == "field" and not member.file.language.has_zero_values
    is_declared = is_needed_field or (member.parent and member.parent.kind == "interface")
    return bool(is_declared) and not member.body and member.is_public and b"?" not in member.signature.rest


def _refers_to(user: Definition, name: str) -> bool:
    return any(
        reference.name == name and reference.receiver in ("", "self", "this", "$this") for reference in user.references
    )
