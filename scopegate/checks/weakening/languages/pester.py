"""Pester, read by its lines and indentation."""

from scopegate.checks.weakening.languages.dialect import TITLE, Dialect, Switch

DIALECT = Dialect(
    collected=r"(?i)\.tests\.ps1$",
    definition=r"\bIt ['\"]",
    test="",
    suite=r"\b(?:Describe|Context) ['\"]",
    name=TITLE,
    assertion=r"^[ \t]*\S.*\| Should\b",
    switches=((Switch.SOMETIMES, r" -Skip:"), (Switch.ALWAYS, r" -(?:Skip|Pending)\b|\bSet-ItResult -")),
    comment="#",
    prose=r"""#.*|@(['"])$(?s:.*?)(?:^\1@|\Z)|"[^"\n]*"?|'[^'\n]*'?""",
)
