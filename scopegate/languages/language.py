"""What is known about one language. Each language's package fills this in."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from scopegate.languages.manifests import Manifest, PackageFile

# Comments and strings, for languages with no grammar. Every closer is optional, so that nothing is read twice.
QUOTED = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
SLASH_COMMENTS = rf"//.*|{BLOCK_COMMENT}"
HASH_COMMENTS = r"(?<![^\s;])#(?!!).*"
TITLE = r"""(?P<name>"(?:\\.|[^"\\\n]){0,300}"|'(?:\\.|[^'\\\n]){0,300}')"""


class Declaration(Protocol):
    """The heading of a definition. `modifiers` are the tokens before its name, those of its decorators too.

    `signature` holds the tokens of its parameters, and those of the rest of its heading.
    """

    @property
    def own_name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def modifiers(self) -> frozenset[str]: ...
    @property
    def decorators(self) -> tuple[str, ...]: ...
    @property
    def signature(self) -> tuple[tuple[bytes, ...], tuple[bytes, ...]]: ...
    @property
    def parent(self) -> "Declaration | None": ...


class Grammar(NamedTuple):
    """A tree-sitter grammar, and what its queries cannot say. docs/languages.md describes the queries.

    They are the `.scm` files in the folder of `package`. With a `dialect`, NAME.DIALECT.scm adds to NAME.scm.
    `function` is the one in the `wheel` that returns the grammar. The tuples of names hold types of node.
    """

    package: str
    wheel: str
    function: str = "language"
    dialect: str = ""
    strings: tuple[str, ...] = ()  # compared as written, spaces included
    escapes: str = ""  # characters that mean more between double quotes than between single ones
    sigils: str = ""  # characters that may start a name and are no part of it, as in Ruby's `:total`
    groupings: tuple[str, ...] = ()  # their parentheses are a formatter's to add or drop
    tuples: tuple[str, ...] = ()  # with one item, their trailing comma matters
    chains: tuple[str, ...] = ()  # they continue an expression, as `.not.toBe(1)` continues `expect(x)`
    bodies: tuple[str, ...] = ()  # a block directly in them may lose its braces, as in Rust's `|x| { x }`
    unparsed: tuple[str, ...] = ()  # code that the grammar leaves in one piece, as it does a C macro's value
    prepare: Callable[[bytes], bytes] | None = None  # rewrites what the grammar misreads, and moves no byte
    scripts: Callable[[bytes], Sequence[tuple[int, int]]] | None = None  # where code lies in a page of markup


class LinePatterns(NamedTuple):
    """What stands in for a grammar: regular expressions, and indentation to say where a match ends.

    `queries` gives each query as pairs of a capture's name and a pattern, whose group `name` is captured too.
    """

    comments: str = "(?!)"
    strings: str = QUOTED
    queries: Mapping[str, Sequence[tuple[str, str]]] = {}


class Language(NamedTuple):
    """One language, or one format of data or prose.

    `role` is "program", "markup" (what a screen shows), "data" or "prose". `resolver` names the module whose class
    `Resolver` finds its imports. `collected` matches the paths that its test runners pick up.
    """

    name: str
    suffixes: str
    role: str = "program"
    syntax: Grammar | LinePatterns = LinePatterns()
    resolver: str = ""
    collected: str = "(?!)"
    is_public: Callable[[Declaration], bool] = lambda declaration: True
    is_private: Callable[[Declaration], bool] | None = None  # to its file; by default, whatever is not public
    is_implicit: Callable[[Declaration], bool] = lambda declaration: False  # it runs though no caller names it
    spellings: Callable[[str], Sequence[str]] = lambda name: (name,)  # the ways in which users write a name
    is_well_formed: Callable[[bytes], bool] = lambda source: True  # as far as the grammar cannot tell
    manifests: tuple[Manifest, ...] = ()
    package_files: tuple[PackageFile, ...] = ()
    is_schema: bool = False  # code is generated from it, and then uses its names
    has_screens: bool = False  # a program that is mostly what a screen shows
    has_imports: bool = True  # without them, the import graph has nothing to miss
    inline_tests_cue: str = ""  # a word without which a source file holds no tests
    has_overloads: bool = True  # without them, a second function of one name replaces the first
    has_zero_values: bool = False  # whoever builds a value may leave out any of its fields
    redefines: bool = False  # a later definition replaces an earlier one of its name
    shares_folder: bool = False  # files use their neighbours without importing them
    folder_files: tuple[str, ...] = ()  # files that serve all the code in their folder and below
    entry_stems: tuple[str, ...] = ()  # files of these names go by the name of their folder
    interpreters: tuple[str, ...] = ()  # as a script with no suffix names them after `#!`

    @property
    def has_definitions(self) -> bool:
        return isinstance(self.syntax, Grammar) or "definitions" in self.syntax.queries
