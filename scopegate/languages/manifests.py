"""Ways to read a manifest: the packages that it asks for, each with all that is said of it.

Each language's package lists its own manifests. A reader raises ValueError on text that it cannot parse. Parsers are
imported where they are used, since most changes touch no manifest.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from scopegate.code.references import Reference

Packages = Iterable[tuple[str, str]]
Reader = Callable[[str], Packages]


class Manifest(NamedTuple):
    """`names` are file names in lower case, or suffixes such as `.csproj`. `fits` can tell from the whole path."""

    names: str
    read: Reader | None = None
    lockfiles: tuple[str, ...] = ()
    fits: Callable[[str], bool] = lambda path: True


def from_json(*sections: str) -> Reader:
    """Read the tables whose names end in "dependencies", and some others, at any depth."""

    def read(text: str) -> Packages:
        import json

        return _in_document(json.loads(text or "{}"), sections)

    return read


def from_toml(*sections: str) -> Reader:
    def read(text: str) -> Packages:
        import tomli

        return _in_document(tomli.loads(text), sections)

    return read


def from_yaml(*sections: str) -> Reader:
    def read(text: str) -> Packages:
        import yaml

        try:
            top = yaml.compose(text, yaml.BaseLoader)
        except yaml.YAMLError as error:
            raise ValueError("not valid YAML") from error
        return _in_document(_plain(top, text, depth=3), sections)

    return read


def from_xml(packages: "Callable[[Element], Packages]") -> Reader:
    """`packages` reads one element, whose tag has no namespace."""

    def read(text: str) -> Packages:
        from xml.etree import ElementTree

        try:
            elements = list(ElementTree.fromstring(text.strip() or "<empty/>").iter())
        except ElementTree.ParseError as error:
            raise ValueError("not valid XML") from error
        for element in elements:
            element.tag = element.tag.rpartition("}")[2]
        return [package for element in elements for package in packages(element)]

    return read


def from_calls(suffix: str, packages: "Callable[[Reference], Packages]") -> Reader:
    """For a manifest that is a program in the language of a suffix. `packages` reads one call."""

    def read(text: str) -> Packages:
        from scopegate.code.parsed import ParsedFile
        from scopegate.languages import language_of

        references = ParsedFile(language_of(suffix), text).module.references
        return [package for each in references if each.positional is not None for package in packages(each)]

    return read


def from_lines(pattern: str) -> Reader:
    """For a format with no parser here. The pattern's groups are the name and the rest."""
    return lambda text: re.findall(pattern, text, re.MULTILINE)


def requirements(text: str) -> Iterator[tuple[str, str]]:
    """Read Python's requirements, one to a line."""
    from packaging.requirements import InvalidRequirement, Requirement
    from packaging.utils import canonicalize_name

    for line in text.split("\n"):
        wanted = line.partition(" #")[0].partition(" --")[0].strip(" \t\\").removeprefix("-e ")
        try:
            requirement = Requirement(wanted)
        except InvalidRequirement:
            if "://" in wanted and not wanted.startswith("#"):  # a URL may hold a password, so it is not the name
                yield "a source given by URL", wanted
            elif named := re.match(r"[A-Za-z0-9][\w.-]*(?=\s*[\[<>=!~])", wanted):  # a build may fill in its version
                yield canonicalize_name(named[0]), wanted
        else:
            yield canonicalize_name(requirement.name), str(requirement)


def _in_document(table: Any, sections: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for key, value in table.items() if isinstance(table, dict) else ():
        if key in sections or key.lower().endswith("dependencies"):
            yield from _in_section(value)
        elif key not in ("setuptools", "scripts"):
            yield from _in_document(value, sections)


def _in_section(section: Any) -> Iterator[tuple[str, str]]:
    """A section maps names to versions, lists requirements, or maps groups to such lists."""
    if isinstance(section, list):
        yield from requirements("\n".join(entry for entry in section if isinstance(entry, str)))
    for name, wanted in section.items() if isinstance(section, dict) else ():
        if isinstance(wanted, list) and (not wanted or not all(isinstance(each, dict) for each in wanted)):
            yield from _in_section(wanted)
        elif not _is_local(wanted):
            yield name, str(wanted)


def _is_local(wanted: Any) -> bool:
    if isinstance(wanted, list):  # groups that only include others
        return all("include-group" in each for each in wanted)
    return "path" in wanted if isinstance(wanted, dict) else str(wanted).startswith("workspace:")


def _plain(node: Any, text: str, depth: int) -> Any:
    """A YAML node as mappings down to some depth, and as text below. Aliases then cannot multiply it without end."""
    if node is None or node.id == "scalar":
        return node and node.value
    if node.id == "mapping" and depth:
        return {str(key.value): _plain(value, text, depth - 1) for key, value in node.value}
    return text[node.start_mark.index : node.end_mark.index]
