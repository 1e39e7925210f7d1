"""The registry of languages. No table of suffixes exists anywhere else."""

from importlib import import_module

from scopegate.languages.language import BLOCK_COMMENT, HASH_COMMENTS, SLASH_COMMENTS, Language, LinePatterns
from scopegate.languages.manifests import Manifest, PackageFile, from_yaml, sources_in_lines

_SLASHES, _HASHES, _DASHES = LinePatterns(SLASH_COMMENTS), LinePatterns(HASH_COMMENTS), LinePatterns("--.*")
_TAGS = LinePatterns(r"<!--(?s:.*?)(?:-->|\Z)", strings="(?!)")
_PUBSPEC = Manifest("pubspec.yaml", from_yaml("dependency_overrides"), ("pubspec.lock",))
_PUBSPEC_LOCK = PackageFile("pubspec.lock", sources_in_lines, names_default=True)
_OF_TOOLS = (
    Manifest("flake.nix", lockfiles=("flake.lock",)),
    Manifest("mise.toml", lockfiles=("mise.lock",)),
    Manifest("versions.tf", lockfiles=(".terraform.lock.hcl",)),
)

# A name is that of a package here, which lists its `LANGUAGES`. Of the others, only the comments are known.
_REGISTRY: tuple[str | Language, ...] = (
    "c",
    "csharp",
    "elixir",
    "go",
    "groovy",
    "java",
    "javascript",
    "kotlin",
    "php",
    "powershell",
    "python",
    "ruby",
    "rust",
    "scala",
    "shell",
    "swift",
    Language("Batch", "bat", has_imports=False),
    Language("Clojure", "clj", syntax=LinePatterns(";.*")),
    Language("Dart", "dart", syntax=_SLASHES, manifests=(_PUBSPEC,), package_files=(_PUBSPEC_LOCK,)),
    Language("Erlang", "erl", syntax=LinePatterns("%.*")),
    Language("F#", "fs", syntax=_SLASHES),
    Language("Haskell", "hs", syntax=_DASHES),
    Language("Julia", "jl", syntax=_HASHES),
    Language("Lua", "lua", syntax=_DASHES),
    Language("Nim", "nim", syntax=_HASHES),
    Language("Objective-C", "m mm", syntax=_SLASHES),
    Language("OCaml", "ml"),
    Language("Perl", "pl", syntax=_HASHES),
    Language("R", "r", syntax=_HASHES),
    Language("Solidity", "sol", syntax=_SLASHES),
    Language("SQL", "sql", syntax=LinePatterns(f"--.*|{BLOCK_COMMENT}"), has_imports=False),
    Language("Visual Basic", "vb"),
    Language("Zig", "zig", syntax=_SLASHES),
    Language("CSS", "css scss sass less styl", "markup", LinePatterns(BLOCK_COMMENT), has_imports=False),
    Language("HTML", "html htm", "markup", _TAGS, has_imports=False),
    Language("templates", "erb haml slim hbs ejs pug twig jinja j2 liquid cshtml razor jsp heex xaml qml", "markup"),
    Language("drawings", "fxml storyboard xib svg", "", _TAGS, has_screens=True),
    Language("JSON", "json jsonc json5", "data", _SLASHES),
    Language("XML", "xml", "data", _TAGS),
    Language(
        "settings",
        "yml yaml toml ini cfg conf properties env tf tfvars hcl mk cmake nix",
        "data",
        _HASHES,
        manifests=_OF_TOOLS,
    ),
    Language("schemas", "prisma proto graphql gql thrift avsc", "", is_schema=True),
    Language("build scripts", "gradle mod", "data", _SLASHES),
    Language("documents", "md mdx markdown rst adoc", "prose"),
)

LANGUAGES: tuple[Language, ...] = tuple(
    language
    for entry in _REGISTRY
    for language in (import_module(f"{__name__}.{entry}").LANGUAGES if isinstance(entry, str) else [entry])
)
UNKNOWN = Language("", "", role="")
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes.split()}
_MANIFESTS = {name: each for language in LANGUAGES for each in language.manifests for name in each.names.split()}
_PACKAGE_FILES = {
    name: each for language in LANGUAGES for each in language.package_files for name in each.names.split()
}
LOCKFILES = frozenset(name for each in _MANIFESTS.values() for name in each.lockfiles)
_BY_INTERPRETER = {name: language for language in LANGUAGES for name in language.interpreters}


def language_of(path: str) -> Language:
    """The language that a path's suffix names, or else UNKNOWN."""
    _, dot, suffix = path.rpartition(".")
    return _BY_SUFFIX.get(suffix.lower(), UNKNOWN) if dot else UNKNOWN


def language_of_file(path: str, text: str) -> Language:
    """As `language_of`, but a script with no known suffix is in the language of its `#!` line."""
    language = language_of(path)
    if language is not UNKNOWN or not text.startswith("#!"):
        return language
    words = text[:200].partition("\n")[0].replace("/", " ").split()
    return next((_BY_INTERPRETER[word] for word in words if word in _BY_INTERPRETER), UNKNOWN)


def manifest_of(path: str) -> Manifest | None:
    """What is known of a file that lists a project's dependencies. None for any other file."""
    path = path.lower()
    name = path.rpartition("/")[2]
    manifest = _MANIFESTS.get(name) or _MANIFESTS.get(f".{name.rpartition('.')[2]}")
    return manifest if manifest and manifest.fits(path) else None


def package_file_of(path: str) -> PackageFile | None:
    """What is known of a file that says where packages come from. None for any other file."""
    path = path.lower()
    name = path.rpartition("/")[2]
    found = _PACKAGE_FILES.get(name) or _PACKAGE_FILES.get(f".{name.rpartition('.')[2]}")
    return found if found and found.fits(path) else None


def lockfiles_of(path: str) -> tuple[str, ...]:
    """The names of the lockfiles that may go with a manifest."""
    manifest = manifest_of(path)
    return manifest.lockfiles if manifest else ()
