"""Kotlin."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (
    Language(
        "Kotlin",
        "kt kts",
        syntax=LinePatterns(SLASH_COMMENTS),
        resolver="scopegate.languages.java.imports",
        shares_folder=True,
    ),
)
