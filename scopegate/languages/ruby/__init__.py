"""Ruby, with Minitest, Rails' tests and RSpec."""

from typing import TYPE_CHECKING

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import Manifest, PackageFile, Packages, from_calls, sources_in_lines

if TYPE_CHECKING:
    from scopegate.code.references import Reference

_ASKS_FOR_A_PACKAGE = ("gem", "pod", "add_dependency", "add_runtime_dependency", "add_development_dependency")
_CALLED_FOR_US = frozenset(
    (
        *("to_s", "to_str", "to_a", "to_ary", "to_h", "to_hash", "to_proc", "inspect", "hash", "eql?", "each", "call"),
        *("method_missing", "respond_to_missing?", "const_missing", "initialize_copy", "coerce"),
        *("included", "extended", "prepended", "inherited", "setup", "teardown", "before", "after", "around"),
    )
)


def _is_public(declaration: Declaration) -> bool:
    """A `private` line does not reach constants, or methods of the class itself."""
    if declaration.own_name[:1].isupper():
        return True
    if "self" in declaration.modifiers:
        return "private_class_method" not in declaration.modifiers
    return "private" not in declaration.modifiers


def _is_implicit(declaration: Declaration) -> bool:
    is_operator = not declaration.own_name[:1].isidentifier()
    return is_operator or declaration.own_name in _CALLED_FOR_US


def _in_call(call: "Reference") -> Packages:
    if call.name in _ASKS_FOR_A_PACKAGE and call.positional:
        name, *versions = (argument.replace("'", '"') for argument in call.positional)
        yield name.strip('"'), f"{versions} {call.keywords}"


_MANIFESTS = (
    Manifest("gemfile", from_calls(".rb", _in_call), ("Gemfile.lock",)),
    Manifest("podfile", from_calls(".rb", _in_call), ("Podfile.lock",)),
    Manifest(".gemspec", from_calls(".rb", _in_call)),
)

_PACKAGE_FILES = (PackageFile("gemfile gemfile.lock podfile podfile.lock", sources_in_lines, names_default=True),)

_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_ruby",
    strings=("string", "heredoc_body", "regex", "subshell", "delimited_symbol", "uninterpreted"),
    escapes="#\\",
    sigils=":",
    groupings=("parenthesized_statements", "argument_list", "method_parameters"),
    tuples=("argument_list", "left_assignment_list", "block_parameters"),  # `super()` is not `super`, nor `|a,|` `|a|`
    chains=("call", "element_reference"),
)

LANGUAGES = (
    Language(
        "Ruby",
        "rb rake",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=r"_(?:spec|test)\.rb$|(?:^|/)(?:test|test/spec)_[^/]*\.rb$",
        is_public=_is_public,
        is_implicit=_is_implicit,
        manifests=_MANIFESTS,
        package_files=_PACKAGE_FILES,
        has_overloads=False,
        interpreters=("ruby",),
    ),
)
