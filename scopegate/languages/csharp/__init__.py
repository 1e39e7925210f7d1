"""C#, with xUnit, NUnit, MSTest, FluentAssertions and Shouldly."""

import re
from typing import TYPE_CHECKING

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, PackageFile, Packages, from_xml, sources_in_xml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# An indexer is named `this`, and a conversion `operator`. The compiler calls the others for `using` and the like.
_CALLED_FOR_US = ("this", "operator", "Main", "Dispose", "DisposeAsync", "GetEnumerator", "GetAwaiter", "Deconstruct")
# Runners go by attributes, so any file of a test project counts.
_COLLECTED = r"(?:Tests?|IT|Specs?|TestCase|_(?:unit)?test)\.cs$|(?:^|/)[tT]est[^/]*\.cs$|(?:Tests?|(?:^|/)tests?)/"
_DEAD = rb"(?m)^([ \t]*#if false[ \t\r]*\n)((?:(?![ \t]*#(?:if|el|endif)).*\n)*(?:[ \t]*#else)?)"


def _without_dead_code(source: bytes) -> bytes:
    """Blank out what `#if false` keeps from the compiler. The grammar always takes the first branch."""
    return re.sub(_DEAD, lambda found: found[1] + re.sub(rb".", b" ", found[2]), source)


def _is_public(declaration: Declaration) -> bool:
    modifiers, parent = declaration.modifiers, declaration.parent
    if "private" in modifiers:
        return False
    if parent and parent.kind in ("interface", "enum"):
        return "internal" not in modifiers
    if parent and "record" in parent.modifiers and declaration.kind == "field":
        return "internal" not in modifiers  # the properties in a record's heading have no modifiers
    return not modifiers.isdisjoint(("public", "protected"))


def _is_implicit(declaration: Declaration) -> bool:
    return declaration.own_name in _CALLED_FOR_US or not declaration.modifiers.isdisjoint(("override", "operator", "~"))


def _in_project(element: "Element") -> Packages:
    if element.tag in ("PackageReference", "PackageVersion") and (
        name := element.get("Include") or element.get("Update")
    ):
        yield name, element.get("Version") or element.get("VersionOverride") or element.findtext("Version", "")


_MANIFESTS = (Manifest(".csproj .fsproj directory.packages.props", from_xml(_in_project), ("packages.lock.json",)),)

_PACKAGE_FILES = (
    PackageFile("nuget.config", sources_in_xml("packageSources/add"), names_default=True),
    PackageFile(".csproj .fsproj .props", sources_in_xml("RestoreSources", "RestoreAdditionalProjectSources")),
)

_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_c_sharp",
    strings=(
        "string_literal",
        "verbatim_string_literal",
        "raw_string_literal",
        "interpolated_string_expression",
        "character_literal",
    ),
    groupings=("parenthesized_expression",),
    chains=("invocation_expression", "member_access_expression", "postfix_unary_expression"),
    unparsed=("preproc_else",),
    prepare=_without_dead_code,
)

LANGUAGES = (
    Language(
        "C#",
        "cs",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=_COLLECTED,
        is_public=_is_public,
        is_private=lambda declaration: "private" in declaration.modifiers,
        manifests=_MANIFESTS,
        package_files=_PACKAGE_FILES,
        is_implicit=_is_implicit,
        shares_folder=True,
    ),
)
