"""The names that a package's entry file offers its users, by the language's `exports` query."""

import re

from scopegate.code.definition import FUNCTIONS, TYPES
from scopegate.code.parsed import ParsedFile
from scopegate.model.kinds import module_name


class Exports:
    """`names` gives each one's line. `wholesale` are the modules all of whose names it passes on."""

    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        found: dict[str, dict[str, int]] = {"listed": {}, "name": {}, "all": {}}
        for _, captures in file.syntax.matches("exports"):
            for capture in found.keys() & captures.keys():
                found[capture].update((file.name_in(node), file.line_at(node.start_byte)) for node in captures[capture])
        own = {
            definition.own_name: definition.line
            for definition in file.module.children
            if definition.is_public and (definition.kind in (*TYPES, *FUNCTIONS) or definition.modifiers)
        }
        offered = found["listed"] or found["name"] | own
        self.names = {name: line for name, line in offered.items() if not name.startswith("_")}
        self.wholesale = {_last_word(source) for source in found["all"]}

    def passes_on(self, path: str, name: str) -> bool:
        """Whether it exports the definition of that name in another file."""
        places = {module_name(path), *path.split("/")[:-1]}
        bindings = (each for each in self._file.bindings.imports if each.original == name and each.name in self.names)
        return module_name(path) in self.wholesale or any(places & set(_words(each.source)[-2:]) for each in bindings)


def _words(source: str) -> list[str]:
    return re.findall(r"[\w-]+", re.sub(r"(/index)?\.[cm]?[jt]s$", "", source))


def _last_word(source: str) -> str:
    return "".join(_words(source)[-1:])
