"""Java, with JUnit, TestNG, AssertJ and Mockito."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import (
    Manifest,
    PackageFile,
    Packages,
    from_lines,
    from_toml,
    from_xml,
    sources_in_lines,
    sources_in_xml,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_IN_GRADLE = r"^[ \t]*\w+[ (]{1,2}(?:platform\()?['\"]([\w.-]+:[\w.-]+)(.*)"
# What Maven's Surefire and Failsafe pick up, and the names that Kotest and Gradle builds add by custom.
COLLECTED = r"(?:Tests?|IT|Spec|TestCase|_(?:unit)?test)\.\w+$|(?:^|/)(?:[tT]est|IT[A-Z])[^/]*\.\w+$"
_CALLED_FOR_US = ("main", "toString", "equals", "hashCode", "compareTo", "close", "iterator", "finalize")
_SERIALIZATION = ("serialVersionUID", "readObject", "readResolve", "writeObject", "writeReplace")


def _is_public(declaration: Declaration) -> bool:
    modifiers, parent = declaration.modifiers, declaration.parent
    if parent and parent.kind == "interface":
        return "private" not in modifiers
    if parent and "record" in parent.modifiers and declaration.kind == "field" and "static" not in modifiers:
        return True  # a record's component
    return declaration.kind == "member" or not modifiers.isdisjoint(("public", "protected"))


def _is_implicit(declaration: Declaration) -> bool:
    return declaration.own_name in (*_CALLED_FOR_US, *_SERIALIZATION) or "Override" in declaration.modifiers


def _spellings(name: str) -> tuple[str, ...]:
    """Kotlin writes `getTotal()` and `setTotal()` as `total`."""
    is_accessor = name.startswith(("get", "set")) and name[3:4].isupper()
    return (name, name[3].lower() + name[4:]) if is_accessor else (name,)


def _in_pom(element: "Element") -> Packages:
    """Dependencies, plugins and the parent are artifacts. The project's own name and version do not count."""
    if element.tag != "project" and (name := element.findtext("artifactId")):
        yield name.strip(), " ".join(element.findtext(part, "").strip() for part in ("groupId", "version"))


def _in_gradle_repositories(script: str) -> Iterator[str]:
    """The lines of the `repositories` blocks, but for those that say where the project itself is published."""
    blocks: list[str] = []
    for line in sources_in_lines(script):
        if ("repositories" in line or "repositories" in blocks[-4:]) and "publishing" not in blocks[-8:]:
            yield line
        for opening in line.split("{")[:-1]:
            blocks.append("".join(opening.split()[-1:]))
        del blocks[max(len(blocks) - line.count("}"), 0) :]


_MANIFESTS = (
    Manifest("pom.xml", from_xml(_in_pom)),
    Manifest("build.gradle build.gradle.kts", from_lines(_IN_GRADLE), ("gradle.lockfile",)),
    Manifest(".gradle", from_lines(_IN_GRADLE)),
    Manifest("libs.versions.toml", from_toml("libraries")),
)

_PACKAGE_FILES = (
    PackageFile(
        "pom.xml settings.xml",
        sources_in_xml("repositories/repository/url", "pluginRepositories/pluginRepository/url", "mirror/url"),
    ),
    PackageFile(".gradle build.gradle.kts settings.gradle.kts", _in_gradle_repositories),
    PackageFile("gradle-wrapper.properties", lambda text: sources_in_lines(text.replace("\\:", ":"))),
)

_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_java",
    strings=("string_literal", "character_literal"),
    groupings=("parenthesized_expression", "inferred_parameters"),
    chains=("method_invocation", "field_access"),
)

LANGUAGES = (
    Language(
        "Java",
        "java",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=COLLECTED,
        is_public=_is_public,
        is_private=lambda declaration: "private" in declaration.modifiers,
        spellings=_spellings,
        manifests=_MANIFESTS,
        package_files=_PACKAGE_FILES,
        is_implicit=_is_implicit,
        shares_folder=True,
    ),
)
