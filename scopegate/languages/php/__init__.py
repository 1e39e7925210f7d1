"""PHP, with PHPUnit and Pest."""

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, PackageFile, Packages, from_json, json_leaves, sources_in_json

_ON_INSTALL = ("-install-cmd", "-update-cmd", "-autoload-dump", "-package-install", "-package-update")
_CALLED_FOR_US = frozenset(
    (
        *("jsonSerialize", "getIterator", "offsetExists", "offsetGet", "offsetSet", "offsetUnset"),
        *("setUp", "tearDown", "setUpBeforeClass", "tearDownAfterClass"),
        *("beforeEach", "afterEach", "beforeAll", "afterAll"),
    )
)


def _is_implicit(declaration: Declaration) -> bool:
    name = declaration.own_name
    return name.startswith("__") or name in _CALLED_FOR_US or "Override" in declaration.modifiers


def _install_scripts(manifest: str) -> Packages:
    for keys, value in json_leaves(manifest):
        if len(keys) == 2 and keys[0] == "scripts" and keys[1].endswith(_ON_INSTALL):
            yield f"the script `{keys[1]}`", str(value)
        elif len(keys) == 3 and keys[:2] == ("config", "allow-plugins") and value:
            yield f"the plugin `{keys[2]}`", ""


_PACKAGE_FILES = (
    PackageFile("composer.json", sources_in_json("repositories"), scripts=_install_scripts),
    PackageFile("composer.lock", sources_in_json("source", "dist"), names_default=True),
)

_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_php",
    function="language_php",
    strings=("string", "encapsed_string", "heredoc", "nowdoc", "shell_command_expression"),
    escapes="$\\",
    groupings=("parenthesized_expression",),
    chains=("member_call_expression", "member_access_expression", "nullsafe_member_call_expression"),
)

LANGUAGES = (
    Language(
        "PHP",
        "php",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=r"(?:Test|Cest|Spec)\.php$",
        is_public=lambda declaration: "private" not in declaration.modifiers,
        is_implicit=_is_implicit,
        manifests=(Manifest("composer.json", from_json("require", "require-dev"), ("composer.lock",)),),
        package_files=_PACKAGE_FILES,
        interpreters=("php",),
    ),
)
