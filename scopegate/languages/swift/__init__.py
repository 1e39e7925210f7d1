"""Swift."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (Language("Swift", "swift", syntax=LinePatterns(SLASH_COMMENTS), shares_folder=True),)
