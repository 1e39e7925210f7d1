"""Rust, with cargo test and rstest."""

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, PackageFile, from_toml, sources_in_toml


def _implements_trait(declaration: Declaration | None) -> bool:
    return bool(declaration and declaration.kind == "extension" and "for" in declaration.modifiers)


def _is_public(declaration: Declaration) -> bool:
    """Whether other crates may see it. The parts of a trait or an enum are as public as the whole."""
    parent, modifiers = declaration.parent, declaration.modifiers
    if parent and parent.kind in ("interface", "enum", "member"):
        return _is_public(parent)
    if declaration.kind == "extension" or _implements_trait(parent) or "macro_export" in modifiers:
        return True
    return "pub" in modifiers and modifiers.isdisjoint(("crate", "super", "self", "in"))


def _is_implicit(declaration: Declaration) -> bool:
    return _implements_trait(declaration.parent) or (declaration.kind, declaration.own_name) == ("function", "main")


_PACKAGE_FILES = (
    PackageFile("cargo.toml", sources_in_toml("git")),
    PackageFile("cargo.lock", sources_in_toml("source"), names_default=True),
    PackageFile("config.toml", sources_in_toml("source", "registries"), fits=lambda path: ".cargo/" in path),
)

_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_rust",
    strings=("string_literal", "raw_string_literal"),
    groupings=("parenthesized_expression",),
    bodies=("closure_expression", "match_arm"),
    chains=("call_expression", "field_expression"),
)

LANGUAGES = (
    Language(
        "Rust",
        "rs",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=r"\.rs$",
        is_public=_is_public,
        is_private=lambda declaration: "pub" not in declaration.modifiers and not _is_public(declaration),
        is_implicit=_is_implicit,
        manifests=(Manifest("cargo.toml", from_toml(), ("Cargo.lock",)),),
        package_files=_PACKAGE_FILES,
        inline_tests_cue="test",
        entry_stems=("mod", "main"),
    ),
)
