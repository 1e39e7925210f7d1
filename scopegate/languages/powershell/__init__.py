"""PowerShell, with Pester, read by its lines and indentation."""

from scopegate.languages.language import TITLE, Language, LinePatterns

_PATTERNS = LinePatterns(
    comments=r"<#(?s:.*?)(?:#>|\Z)|#.*",
    strings=r"""@(?P<quote>['"])$(?s:.*?)(?:^(?P=quote)@|\Z)|"[^"\n]*"?|'[^'\n]*'?""",
    queries={
        "definitions": (
            ("definition.test", rf"\bIt {TITLE}"),
            ("definition.suite", rf"\b(?:Describe|Context) {TITLE}"),
            ("definition.function", r"^[ \t]*[fF]unction (?P<name>[\w-]+)"),
        ),
        "tests": (
            ("assertion", r"^[ \t]*\S.*\| Should\b"),
            ("mark.sometimes", r"(?<= )-Skip:"),
            ("mark.always", r"(?<= )-(?:Skip|Pending)\b|\bSet-ItResult -"),
            ("condition", r"^[ \t]*(?:\} )?(?:if|else|elseif|catch)\b"),
        ),
    },
)

LANGUAGES = (
    Language(
        "PowerShell", "ps1", syntax=_PATTERNS, collected=r"(?i)\.tests\.ps1$", has_imports=False, has_overloads=False
    ),
)
