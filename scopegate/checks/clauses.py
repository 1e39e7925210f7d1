"""The clauses of an ask, and those that name no work, such as "and tidy security"."""

import re
from collections.abc import Callable

from scopegate.model.words import listed_stems, stem, words_of

BETWEEN_CLAUSES = r"[,;.] | (?:and|plus|[&+-]) | \("

_TIDYING = listed_stems("tidy clean cleanup")
_ACTS = _TIDYING | listed_stems(
    "improve improvement enhance enhancement polish harden tighten strengthen tweak adjust adjustment fix update change"
)
_QUALITIES = listed_stems("security safety performance reliability robustness stability quality consistency")
_PADDING = listed_stems(
    "a an the some few bit of up also and plus misc miscellaneous minor small various other general related overall "
    "more code codebase thing stuff issue"
)


def is_vague(clause: str) -> bool:
    """Tell whether a clause speaks of making things better, and names no thing."""
    words = _said_in(clause)
    return not words.isdisjoint(_ACTS) and words <= _ACTS | _QUALITIES


def asks_for_nothing(clause: str) -> bool:
    """Tell whether a clause is vague, and more than a plain "clean up", which does call for layout and removals."""
    return is_vague(clause) and not _said_in(clause) <= _TIDYING


def without_clauses(sentence: str, is_unwanted: Callable[[str], bool]) -> str:
    """Cut some of the later clauses out of a sentence. The first always stays."""
    first, *rest = re.split(f"({BETWEEN_CLAUSES})", sentence)
    clauses = zip(rest[::2], rest[1::2], strict=True)
    return first + "".join(mark + clause for mark, clause in clauses if not is_unwanted(re.sub(r"#\d+", "", clause)))


def _said_in(clause: str) -> set[str]:
    return set(map(stem, words_of(clause))) - _PADDING
