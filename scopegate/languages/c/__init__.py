"""C and C++, with GoogleTest, Catch2 and doctest. A header may be either, so it is read as C++."""

from scopegate.languages.language import Declaration, Grammar, Language

# A formatter may put spaces after the `#`.
_DIRECTIVES = ("#include", "#define", "#if", "#ifdef", "#ifndef", "#elif", "#elifdef", "#elifndef", "#else", "#endif")


def _is_public(declaration: Declaration) -> bool:
    """A class's members are private until it says otherwise. Outside a type, `static` hides a name."""
    parent, modifiers = declaration.parent, declaration.modifiers
    if not parent or parent.kind == "module":
        return "static" not in modifiers
    if parent.kind == "class" and "class" in parent.modifiers and "struct" not in parent.modifiers:
        return not modifiers.isdisjoint(("public", "protected"))
    return "private" not in modifiers


def _is_implicit(declaration: Declaration) -> bool:
    """An override, an operator, a destructor, `main`, or a conversion, whose name is the type after `operator`."""
    name = declaration.own_name
    is_operator = name.startswith("operator") and not name.isidentifier()
    if is_operator or name.startswith("~") or name == "main" or "operator" in declaration.modifiers:
        return True
    _, heading = declaration.signature
    return declaration.kind == "method" and (b"override" in heading or b"final" in heading)


def _without_macros(source: bytes) -> bytes:
    from scopegate.languages.c.macros import without_macros  # every check loads the registry, and few read C

    return without_macros(source)


_C = Grammar(
    __name__,
    "tree_sitter_c",
    dialect="c",
    strings=("string_literal", "raw_string_literal", "system_lib_string"),
    groupings=("parenthesized_expression",),
    unparsed=("preproc_arg", "preproc_directive", *_DIRECTIVES),
    prepare=_without_macros,
    chains=("call_expression", "field_expression"),
)

_LANGUAGE = Language(
    "C",
    "c",
    syntax=_C,
    resolver=f"{__name__}.imports",
    collected=r"(?:Tests?|_(?:unit)?tests?)\.\w+$|(?:^|/)[tT]est[^/]*\.\w+$",
    is_public=_is_public,
    is_implicit=_is_implicit,
)

LANGUAGES = (
    _LANGUAGE,
    _LANGUAGE._replace(suffixes="h cc cpp cxx hh hpp hxx", syntax=_C._replace(wheel="tree_sitter_cpp", dialect="cpp")),
)
