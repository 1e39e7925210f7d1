"""Swift, with XCTest and Swift Testing."""

from scopegate.languages.language import Declaration, Grammar, Language

_CALLED_FOR_US = ("deinit", "subscript", "body", "description", "hash", "encode", "callAsFunction", "CodingKeys")
_CALLED_FROM_OUTSIDE = ("override", "objc", "IBAction", "IBOutlet", "main")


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


_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_swift",
    strings=("line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal"),
    groupings=("tuple_expression",),
    chains=("call_expression", "navigation_expression"),
)

LANGUAGES = (
    Language(
        "Swift",
        "swift",
        syntax=_GRAMMAR,
        collected=r"(?:Tests?|Spec|TestCase)\.swift$|(?:^|/)\w*Tests/.*\.swift$",
        is_public=_is_public,
        is_implicit=_is_implicit,
        shares_folder=True,
    ),
)
