"""C and C++."""

from scopegate.languages.language import SLASH_COMMENTS, Language, LinePatterns

LANGUAGES = (
    Language("C", "c h cc cpp cxx hh hpp hxx", syntax=LinePatterns(SLASH_COMMENTS), resolver=f"{__name__}.imports"),
)
