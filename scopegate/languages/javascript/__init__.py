"""JavaScript and TypeScript, also in Vue, Svelte and Astro components."""

import re
from collections.abc import Iterator

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import (
    Manifest,
    PackageFile,
    Packages,
    from_json,
    from_yaml,
    json_leaves,
    sources_in_json,
    sources_in_lines,
    sources_in_toml,
)

_SCRIPT = rb"""<!--(?:[^-]+|-(?!->))*|<script\b(?:[^>"]+|"[^"]*"?)*>?([^<]*(?:<(?!/script>)[^<]*)*)"""
_FRONT_MATTER = rb"\A\s*---((?:.+|\n(?!---))*)"
_CALLED_FOR_US = ("constructor", "toString", "toJSON", "valueOf", "then", "render")
_ON_INSTALL = ("preinstall", "install", "postinstall", "preprepare", "prepare", "postprepare", "pnpm:devPreinstall")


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


def _sources(manifest: str) -> Iterator[str]:
    """What a package.json asks for. In place of a version, `owner/name` is short for a repository on GitHub."""
    for wanted in sources_in_json("overrides", "resolutions", "catalog")(manifest):
        yield f"github:{wanted}" if re.fullmatch(r"\w[\w-]*/[\w.-]+(?:#.*)?", wanted) else wanted


def _install_scripts(manifest: str) -> Packages:
    for keys, value in json_leaves(manifest):
        if len(keys) == 2 and keys[0] == "scripts" and keys[1] in _ON_INSTALL:
            yield f"the script `{keys[1]}`", str(value)
        elif keys in (("trustedDependencies",), ("pnpm", "onlyBuiltDependencies")):
            yield f"the install script of `{value}`", ""


def _packages_with_scripts(lockfile: str) -> Packages:
    for keys, value in json_leaves(lockfile):
        if len(keys) == 3 and keys[2] == "hasInstallScript" and value and "node_modules/" in keys[1]:
            yield f"the install script of `{keys[1].rpartition('node_modules/')[2]}`", ""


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

_PACKAGE_FILES = (
    PackageFile("package.json", _sources, scripts=_install_scripts),
    PackageFile(
        "package-lock.json npm-shrinkwrap.json",
        sources_in_json("resolved", "version"),
        names_default=True,
        scripts=_packages_with_scripts,
        script_cue="hasInstallScript",
    ),
    PackageFile("yarn.lock", sources_in_lines, names_default=True),
    PackageFile("pnpm-lock.yaml bun.lock pnpm-workspace.yaml .npmrc .yarnrc .yarnrc.yml", sources_in_lines),
    PackageFile("bunfig.toml", sources_in_toml("install")),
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
    package_files=_PACKAGE_FILES,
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
