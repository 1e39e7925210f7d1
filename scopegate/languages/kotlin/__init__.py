"""Kotlin, with kotlin.test, Kotest and Java's test frameworks."""

from scopegate.languages.java import COLLECTED
from scopegate.languages.kotlin.respelling import respelled
from scopegate.languages.language import Declaration, Grammar, Language


def _is_implicit(declaration: Declaration) -> bool:
    return declaration.own_name == "main" or not declaration.modifiers.isdisjoint(("override", "operator", "actual"))


_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_kotlin",
    strings=("string_literal", "multiline_string_literal", "character_literal"),
    groupings=("parenthesized_expression",),
    chains=("call_expression", "navigation_expression", "infix_expression", "unary_expression"),
    prepare=respelled,
)

LANGUAGES = (
    Language(
        "Kotlin",
        "kt kts",
        syntax=_GRAMMAR,
        resolver="scopegate.languages.java.imports",
        collected=rf"{COLLECTED}|(?:^|/)src/(?:test|\w+Test)/",  # a class need not have the name of its file
        is_public=lambda declaration: declaration.modifiers.isdisjoint(("private", "internal")),
        is_implicit=_is_implicit,
        is_private=lambda declaration: "private" in declaration.modifiers,
        shares_folder=True,
    ),
)
