"""C#."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (Language("C#", "cs", syntax=LinePatterns(SLASH_COMMENTS), shares_folder=True),)
