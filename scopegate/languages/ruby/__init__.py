"""Ruby."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (Language("Ruby", "rb rake", syntax=LinePatterns(SLASH_COMMENTS), resolver=f"{__name__}.imports"),)
