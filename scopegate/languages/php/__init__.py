"""PHP, with PHPUnit and Pest."""

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, from_json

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
        interpreters=("php",),
    ),
)
