"""A changed definition as reports show it. It holds no syntax tree, so whoever renders a verdict parses nothing."""

from typing import NamedTuple

from scopegate.code.pairing import DefinitionChange
from scopegate.model.impact import Impact


class ChangedDefinition(NamedTuple):
    """`path` is the file that it is in, or was in, and `old_path` is the present path of the file that it came from.

    `users` counts the files that use it, and is None if that is not known. The `affected` ones can notice the change.
    """

    path: str
    old_path: str
    name: str
    old_name: str
    kind: str
    change: str
    line: int
    is_module: bool
    is_gone: bool
    users: int | None
    affected: frozenset[str]

    @classmethod
    def of(cls, each: DefinitionChange, impact: Impact) -> "ChangedDefinition":
        users = impact.users.get(each.old) if each.old else frozenset()
        if users and each.old and each.new and not each.old.parent and each.old.has_statements_of(each.new):
            users = frozenset()  # only its imports change
        return cls(
            path=each.file.path,
            old_path=each.old_file.path,
            name=each.definition.name,
            old_name=each.old.name if each.old else "",
            kind=each.definition.kind,
            change=each.change,
            line=each.line,
            is_module=not each.definition.parent,
            is_gone=not each.new,
            users=None if users is None else len(users),
            affected=impact.affected_by(each),
        )
