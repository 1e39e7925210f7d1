"""The routes that code declares. What a framework looks like is in each language's `routes.scm`.

This module only tells which files may hold routes, so that a change with none loads nothing more.
"""

from scopegate.languages import language_of
from scopegate.languages.language import Grammar
from scopegate.languages.queries import cues_of
from scopegate.model.change import Side
from scopegate.model.kinds import Kind, kind_of


def may_hold_routes(side: Side | None) -> bool:
    """Whether a source file's path or text has a word that its language's query lists as a cue."""
    if not side or not side.text:
        return False
    syntax = language_of(side.path).syntax
    cues = cues_of(syntax, "routes") if isinstance(syntax, Grammar) else ()
    return any(cue in side.text or cue in side.path for cue in cues) and is_served(side.path)


def is_served(path: str) -> bool:
    """Whether a file is neither a test nor an example. A folder named `docs` may well be part of an address."""
    return kind_of(path) not in (Kind.TEST, Kind.EXAMPLE)
