"""Elixir, with ExUnit, read by its lines and indentation."""

from scopegate.languages.language import QUOTED, TITLE, Language, LinePatterns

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

LANGUAGES = (Language("Elixir", "ex exs", syntax=_PATTERNS, collected=r"_test\.exs$"),)
