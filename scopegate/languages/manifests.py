"""Ways to read a manifest: the packages that it asks for, each with all that is said of it, and where they are from.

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
SourceReader = Callable[[str], Iterable[str]]

# What stands under these keys is a link for people to follow, and nothing is fetched from it.
_LINKS = frozenset({"urls", "publish-url", "homepage", "funding", "support", "deprecated", "description", "summary"})


class Manifest(NamedTuple):
    """`names` are file names in lower case, or suffixes such as `.csproj`. `fits` can tell from the whole path."""

    names: str
    read: Reader | None = None
    lockfiles: tuple[str, ...] = ()
    fits: Callable[[str], bool] = lambda path: True


class PackageFile(NamedTuple):
    """A manifest, a lockfile or a settings file that tells a package manager what to fetch or to run.

    `names` and `fits` are as in a Manifest. `sources` gives the text that may hold an address to fetch from. A format
    that `names_default` writes out the address of the usual registry too. `scripts` gives what runs on installing: a
    phrase that names each, and its command. It is read only if an added line holds `script_cue`.
    """

    names: str
    sources: SourceReader
    names_default: bool = False
    scripts: Reader | None = None
    script_cue: str = ""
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

        file = ParsedFile(language_of(suffix), text)
        if file.failure:
            raise ValueError(file.failure)
        references = file.module.references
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


def sources_in_json(*keys: str) -> SourceReader:
    """Read the strings under these keys and in the tables of dependencies, at any depth."""
    return lambda text: _under(json_leaves(text), keys)


def sources_in_toml(*keys: str) -> SourceReader:
    def read(text: str) -> Iterable[str]:
        import tomli

        return _under(_leaves(tomli.loads(text)), keys)

    return read


def sources_in_xml(*paths: str) -> SourceReader:
    """Read the text and the attributes of the elements at these paths, such as `mirror/url`."""

    def within(element: "Element") -> Packages:
        found = (each for path in paths for each in element.findall(path))
        return (("", value) for each in found for value in (each.text or "", *each.attrib.values()))

    return lambda text: (value for _, value in from_xml(within)(text))


def sources_in_lines(text: str) -> Iterator[str]:
    """Read a format in which every address is one to fetch from, but for those in comments and remarks."""
    for line in map(str.strip, text.split("\n")):
        is_comment = line.startswith(("#", ";", "//", "/*", "*"))
        if not is_comment and line.partition(":")[0].strip('"') not in _LINKS:
            yield line.partition(" #")[0].partition(" //")[0]


def json_leaves(text: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each plain value of a JSON document, after the keys that lead to it."""
    import json

    return _leaves(json.loads(text or "{}"))


def _leaves(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*keys, key))
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, keys)
    else:
        yield keys, value


def _under(leaves: Iterable[tuple[tuple[str, ...], Any]], wanted: tuple[str, ...]) -> Iterator[str]:
    for keys, value in leaves:
        is_wanted = any(key in wanted or key.lower().endswith("dependencies") for key in keys)
        if is_wanted and isinstance(value, str) and _LINKS.isdisjoint(keys):
            yield value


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
