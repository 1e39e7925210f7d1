"""C#'s projects: which files each holds, which others it refers to, and the directives that it gives all its files."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from scopegate.languages.csharp import scanner
from scopegate.languages.imports import Tree
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, parent

_Item = tuple[str, dict[str, str]]  # an element's tag and attributes


class Project(NamedTuple):
    """`references` are the folders of other projects. One that `is_open` may also see code that they do not hold."""

    references: list[str]
    directives: list[str]
    packages: list[str]
    is_open: bool


class Projects:
    """A project goes by its folder. None stands for the files that lie in no project."""

    def __init__(self, tree: Tree) -> None:
        files = [path for path in tree.paths if path.endswith(".csproj")]
        shared = tree.named("Directory.Build.props", "Directory.Build.targets")
        self._texts = tree.texts([*files, *shared])
        self._own, self._shared = _by_folder(files), _by_folder(shared)
        self._nearest: Memo[str, str | None] = Memo(
            lambda folder: next((above for above in ancestors(folder) if above in self._own), None)
        )
        self._items: Memo[str, list[_Item]] = Memo(lambda file: list(_items(self._texts[file])))
        self.at = Memo(self._read)
        self.seen_from = Memo(self._referred_to)

    def of(self, path: str) -> str | None:
        return self._nearest[parent(path)]

    def may_leave_out(self, path: str) -> bool:
        """Whether a file may not be compiled: it is in no project, or in one that lists or removes files."""
        if (folder := self.of(path)) is None:
            return True
        for tag, item in self._all_items(folder):
            if (
                tag in ("EnableDefaultCompileItems", "EnableDefaultItems", "DefaultItemExcludes")
                or "ToolsVersion" in item
            ):
                return True
            for pattern in item.get("Remove", "").replace("\\", "/").split(";") if tag == "Compile" else ():
                if pattern and (pattern.startswith("$") or path.startswith(join(folder, pattern.partition("*")[0]))):
                    return True
        return False

    def _all_items(self, folder: str) -> list[_Item]:
        shared = [file for above in ancestors(folder) for file in self._shared.get(above, ())]
        return [item for file in [*self._own[folder], *shared] for item in self._items[file]]

    def _read(self, folder: str | None) -> Project:
        if folder is None:
            return Project([], [], [], is_open=True)
        references, directives, packages, is_open = [], [], [], False
        for tag, item in self._all_items(folder):
            included = item.get("Include", "").replace("\\", "/")
            if tag == "ProjectReference" and included:
                references.append(parent(join(folder, included)))
                is_open = is_open or references[-1] not in self._own
            elif tag == "Using" and included:
                form = scanner.STATIC if item.get("Static", "").lower() == "true" else scanner.USING
                form = f"{scanner.ALIAS} {item['Alias']}" if "Alias" in item else form
                directives.append(f"{form} {included}")
            elif tag in ("PackageReference", "Reference") and included:
                packages.append(included)
            elif tag == "Import" or (tag == "Compile" and included.startswith(("..", "$"))):
                is_open = True
        return Project(references, directives, packages, is_open)

    def _referred_to(self, folder: str | None) -> set[str | None]:
        """A project, and those that it refers to at any remove."""
        queue = [folder]
        for current in queue:
            queue += [each for each in self.at[current].references if each in self._own and each not in queue]
        return set(queue)


def _by_folder(files: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in files:
        found.setdefault(parent(file), []).append(file)
    return found


def _items(text: str) -> Iterator[_Item]:
    """A file that is not XML is taken to import what we cannot see."""
    try:
        root = ElementTree.fromstring(text.lstrip("\ufeff \t\r\n"))
    except (ElementTree.ParseError, ValueError):
        root = ElementTree.Element("Import")
    for element in root.iter():
        yield element.tag.rpartition("}")[2], element.attrib
