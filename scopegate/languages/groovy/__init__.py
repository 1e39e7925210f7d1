"""Groovy, with JUnit, read by its lines and indentation."""

from scopegate.languages.language import QUOTED, SLASH_COMMENTS, Language, LinePatterns

_PATTERNS = LinePatterns(
    comments=SLASH_COMMENTS,
    strings=rf"""(?P<fence>"{{3}}|'{{3}})(?s:.*?)(?:(?P=fence)|\Z)|{QUOTED}""",
    queries={
        "definitions": (
            ("definition.class", r"^[ \t]*(?:\w+ ){0,3}class (?P<name>\w+)"),
            ("definition.function", r"^[ \t]*(?:\w+ ){0,3}(?:void|def) (?P<name>\w+) ?\("),
            ("decorator", r"^[ \t]*@\w"),
        ),
        "tests": (
            ("test", r"@\w*Test\b|\bvoid test"),
            ("assertion", r"\b(?:assert\w*|verify|fail)[ (]"),
            ("mark.always", r"@(?:Disabled|Ignore)\b"),
            ("mark.sometimes", r"@(?:Disabled|Enabled)(?:On|If|For)|\bassume(?:True|False|That)\("),
            ("condition", r"^[ \t]*(?:\} )?(?:if|else|case|catch)\b"),
        ),
    },
)

LANGUAGES = (Language("Groovy", "groovy", syntax=_PATTERNS, collected=r"(?:Tests?|IT|Spec|TestCase)\.groovy$"),)
