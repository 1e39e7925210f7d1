"""Scala 2 and 3, with ScalaTest, MUnit and JUnit."""

import re

from scopegate.languages.java import COLLECTED
from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, Packages

_CALLED_FOR_US = ("main", "apply", "unapply", "unapplySeq", "update", "map", "flatMap", "withFilter", "foreach")
# "group" %% "artifact" % version % Test. A comment matches too, so that nothing in it does.
_IN_SBT = r'//.*|"([\w.-]+)"\s*%{1,3}\s*"([\w.-]+)"((?:\s*%\s*(?:"[^"\n]*"|[\w.]+))*)'


def _is_implicit(declaration: Declaration) -> bool:
    name = declaration.own_name
    is_operator = not name[-1:].isalnum()
    is_marked = not declaration.modifiers.isdisjoint(("override", "implicit", "given", "main"))
    return name in _CALLED_FOR_US or is_operator or is_marked


def _is_private(declaration: Declaration) -> bool:
    """`private[shop]` opens a name to a package, and so does `private` at the top of a file."""
    modifiers, parent = declaration.modifiers, declaration.parent
    is_member = bool(parent and parent.kind != "module")
    return is_member and "private" in modifiers and ("[" not in modifiers or "this" in modifiers)


def _in_sbt(text: str) -> Packages:
    for group, artifact, rest in re.findall(_IN_SBT, text):
        if artifact:
            yield f"{group}:{artifact}", "".join(rest.split())


_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_scala",
    strings=("string", "interpolated_string", "character_literal"),
    groupings=("parenthesized_expression",),
    chains=("call_expression", "field_expression", "generic_function", "infix_expression", "postfix_expression"),
)

LANGUAGES = (
    Language(
        "Scala",
        "scala",
        syntax=_GRAMMAR,
        collected=rf"{COLLECTED}|Suite\.scala$|(?:^|/)src/(?:test|it)/",  # a class need not have the name of its file
        is_public=lambda declaration: "private" not in declaration.modifiers,
        is_private=_is_private,
        is_implicit=_is_implicit,
        manifests=(Manifest(".sbt", _in_sbt),),
        shares_folder=True,
    ),
)
