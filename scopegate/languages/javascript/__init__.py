"""JavaScript and TypeScript, also in Vue, Svelte and Astro components."""

import re

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, from_json, from_yaml

_SCRIPT = rb"""<!--(?:[^-]+|-(?!->))*|<script\b(?:[^>"]+|"[^"]*"?)*>?([^<]*(?:<(?!/script>)[^<]*)*)"""
_FRONT_MATTER = rb"\A\s*---((?:.+|\n(?!---))*)"
_CALLED_FOR_US = ("constructor", "toString", "toJSON", "valueOf", "then", "render")


def scripts_of(component: bytes) -> list[tuple[int, int]]:
    """Where a component's script blocks, and Astro's front matter, start and end."""
    blocks = re.finditer(_SCRIPT + b"|" + _FRONT_MATTER, component)
    return [block.span(block.lastindex) for block in blocks if block.lastindex]


def _respelled(source: bytes) -> bytes:
    from scopegate.languages.javascript.respelling import respelled  # every run loads this module

    return respelled(source)


def _is_public(declaration: Declaration) -> bool:
    if declaration.parent and declaration.parent.kind == "module":
        return not declaration.modifiers.isdisjoint(("export", "exports"))
    return "private" not in declaration.modifiers and not declaration.own_name.startswith("#")


def _is_implicit(declaration: Declaration) -> bool:
    name = declaration.own_name
    return name in _CALLED_FOR_US or name.startswith("[") or "override" in declaration.modifiers


_MANIFESTS = (
    Manifest(
        "package.json",
        from_json("overrides", "resolutions", "catalog"),
        (
            "package-lock.json",
            "npm-shrinkwrap.json",
            "yarn.lock",
            "pnpm-lock.yaml",
            "bun.lock",
            "bun.lockb",
            "deno.lock",
        ),
    ),
    Manifest("pnpm-workspace.yaml", from_yaml("catalog", "catalogs", "overrides")),
)

_JS = Grammar(
    __name__,
    "tree_sitter_javascript",
    dialect="javascript",
    strings=("string", "template_string", "regex"),
    groupings=("parenthesized_expression", "formal_parameters"),
    chains=("call_expression", "member_expression", "non_null_expression"),
)
_TS = _JS._replace(
    wheel="tree_sitter_typescript", function="language_typescript", dialect="typescript", prepare=_respelled
)

_JAVASCRIPT = Language(
    "JavaScript",
    "js mjs cjs",
    syntax=_JS,
    resolver=f"{__name__}.imports",
    collected=r"(?:[._-](?:test|spec|cy|e2e)(?:-d)?|(?:^|/)(?:test(?:-[^/]*)?|(?:__tests__|test)/[^_].*))\.[cm]?[jt]sx?$",
    is_public=_is_public,
    is_implicit=_is_implicit,
    has_overloads=False,
    entry_stems=("index",),
    manifests=_MANIFESTS,
)
_TYPESCRIPT = _JAVASCRIPT._replace(name="TypeScript", suffixes="ts mts cts", syntax=_TS)

LANGUAGES = (
    _JAVASCRIPT,
    _JAVASCRIPT._replace(suffixes="jsx", has_screens=True),
    _TYPESCRIPT,
    _TYPESCRIPT._replace(suffixes="tsx", syntax=_TS._replace(function="language_tsx"), has_screens=True),
    _TYPESCRIPT._replace(
        name="components",
        suffixes="vue svelte astro",
        syntax=_TS._replace(scripts=scripts_of),
        resolver=f"{__name__}.components",
        has_screens=True,
    ),
)
