"""Java."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (
    Language("Java", "java", syntax=LinePatterns(SLASH_COMMENTS), resolver=f"{__name__}.imports", shares_folder=True),
)
