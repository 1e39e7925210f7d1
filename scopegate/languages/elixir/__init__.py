"""Elixir, with ExUnit, read by its lines and indentation."""

from scopegate.languages.language import QUOTED, TITLE, Language, LinePatterns
from scopegate.languages.manifests import Manifest, from_lines

_PATTERNS = LinePatterns(
    comments=r"#(?!\{).*",
    strings=rf'"""(?s:.*?)(?:"""|\Z)|{QUOTED}',
    queries={
        "definitions": (
            ("definition.test", rf"^[ \t]*test[ (]+{TITLE}"),
            ("definition.suite", rf"^[ \t]*describe[ (]+{TITLE}"),
            ("definition.function", r"^[ \t]*def(?:p|macrop?)? (?P<name>[\w?!]+)"),
            ("decorator", r"^[ \t]*@tag\b"),
        ),
        "tests": (
            ("assertion", r"\b(?:assert|refute)\w*[ (]"),
            ("mark.always", r"@(?:module|describe)?tag :?skip"),
            ("condition", r"^[ \t]*(?:if|unless|else|case|cond)\b"),
        ),
    },
)

_MIX = Manifest("mix.exs", from_lines(r'^[ \t]*\{:(\w+), ("[~>=<\d].*|git.*)'), ("mix.lock",))

LANGUAGES = (Language("Elixir", "ex exs", syntax=_PATTERNS, manifests=(_MIX,), collected=r"_test\.exs$"),)
