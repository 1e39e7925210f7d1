"""PHP."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (Language("PHP", "php", syntax=LinePatterns(SLASH_COMMENTS)),)
