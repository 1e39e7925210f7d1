"""Go, with go test, testify, gotest.tools and Ginkgo."""

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, from_lines

_REQUIRED = r"^(?:require |replace |\t)([\w-]+\.[\w./~-]+) ((?:v\d|=>).*?)(?: // indirect)?$"
# The methods of the standard library's interfaces. Nothing in a type says which interfaces it satisfies.
_CALLED_FOR_US = (
    "String GoString Format Error Unwrap Is As Read Write Close ServeHTTP RoundTrip Len Less Swap Scan Value LogValue"
)


def _is_implicit(declaration: Declaration) -> bool:
    name = declaration.own_name
    if declaration.kind == "method":
        return name in _CALLED_FOR_US.split() or name.startswith(("Marshal", "Unmarshal"))
    return declaration.kind == "function" and name in ("init", "main", "TestMain")


_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_go",
    strings=("interpreted_string_literal", "raw_string_literal"),
    groupings=(
        "parenthesized_expression",
        "const_declaration",
        "type_declaration",
        "var_spec_list",
        "import_spec_list",
    ),
    chains=("call_expression", "selector_expression"),
)

LANGUAGES = (
    Language(
        "Go",
        "go",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=r"(?:^|/)[^_./][^/]*_test\.go$",
        is_public=lambda declaration: declaration.own_name[:1].isupper(),
        is_private=lambda declaration: False,  # its whole folder sees it
        is_implicit=_is_implicit,
        manifests=(Manifest("go.mod", from_lines(_REQUIRED), ("go.sum", "go.work.sum")),),
        shares_folder=True,
        has_zero_values=True,
        entry_stems=("main",),
    ),
)
