"""Rust."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (
    Language(
        "Rust", "rs", syntax=LinePatterns(SLASH_COMMENTS), resolver=f"{__name__}.imports", entry_stems=("mod", "main")
    ),
)
