"""Swift, with XCTest and Swift Testing."""

import re
from typing import TYPE_CHECKING

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, PackageFile, Packages, from_calls, sources_in_lines

if TYPE_CHECKING:
    from scopegate.code.references import Reference

_CALLED_FOR_US = ("deinit", "subscript", "body", "description", "hash", "encode", "callAsFunction", "CodingKeys")
_CALLED_FROM_OUTSIDE = ("override", "objc", "IBAction", "IBOutlet", "main")
_OWNERSHIP = rb"(?:(?<=-> )|(?<=: ))sending(?= [\w@(\[])|(?<=switch )consume(?= \w)"


def _readable(source: bytes) -> bytes:
    """Replace what can make the grammar lose a whole class: the keywords of Swift 6, and `#if` among cases.

    A directive becomes a comment that starts with a bell, which the query takes for code.
    """
    source = re.sub(rb"(?m)^([ \t]*)#(?=(?:if|elseif|else|endif)\b)..", rb"\1//\a", source)
    source = source.replace(b"nonisolated(unsafe)", b"@nonisolated_unsafe")
    source = re.sub(rb"\bisolated deinit\b", b"@isolate deinit", source)
    return re.sub(_OWNERSHIP, lambda keyword: b" " * len(keyword[0]), source)


def _is_public(declaration: Declaration) -> bool:
    """Whether other files can use it. `private(set)` only limits writing."""
    parent = declaration.parent
    if parent and parent.kind == "extension" and not _is_public(parent):
        return False
    return "set" in declaration.modifiers or declaration.modifiers.isdisjoint(("private", "fileprivate"))


def _is_implicit(declaration: Declaration) -> bool:
    name = declaration.own_name
    is_operator = not name[:1].isidentifier()
    return is_operator or name in _CALLED_FOR_US or not declaration.modifiers.isdisjoint(_CALLED_FROM_OUTSIDE)


def _in_call(call: "Reference") -> Packages:
    if call.name == "package" and (url := call.keywords.get("url")):
        yield url.strip('"').split("/", 3)[-1], f"{call.positional} {call.keywords}"  # a host may hold a password


_MANIFESTS = (Manifest("package.swift", from_calls(".swift", _in_call), ("Package.resolved",)),)

_PACKAGE_FILES = (PackageFile("package.swift package.resolved", sources_in_lines, names_default=True),)

_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_swift",
    strings=("line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal"),
    groupings=("tuple_expression",),
    chains=("call_expression", "navigation_expression"),
    prepare=_readable,
)

LANGUAGES = (
    Language(
        "Swift",
        "swift",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=r"(?:Tests?|Spec|TestCase)\.swift$|(?:^|/)\w*Tests/.*\.swift$",
        is_public=_is_public,
        is_implicit=_is_implicit,
        manifests=_MANIFESTS,
        package_files=_PACKAGE_FILES,
        shares_folder=True,
    ),
)
