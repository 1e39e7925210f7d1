"""What keeps a query to the rows of one owner or tenant."""

import re
from collections.abc import Iterator

from scopegate.checks.guards.guard import Evidently, FileSide, Guard, GuardForm
from scopegate.checks.guards.vocabulary import plain, stems
from scopegate.code.references import Reference
from scopegate.code.spans import Span, Spans

_SQL_COLUMN = r"""(?i)\b(?:where|and) +["`]?([\w.]{1,80})["`]? *(?:=|in\b)"""
_FIRST_COLUMN = r"""(?i)^["'`]([\w.]{1,80})(?:["'`]$| *=| in\b)"""
_ACTOR = r"(?:current_?\w+|Current\.\w+|\$?(?:request|req|auth\(\)|Auth)(?:\.|->|::)user)\b(?:\(\))?(?=\.|->)"


def filters_in(source: FileSide) -> Iterator[Guard]:
    """One for each statement and key."""
    found: dict[tuple[Span, str], Span] = {}
    for span, name in (*_columns(source), *_scopes(source)):
        if statement := source.flow.statements.around(span.start):
            found.setdefault((statement, name), span)
    narrowing = _narrowing_statements(source) if found else set()
    for (statement, name), span in found.items():
        guard = Guard(GuardForm.FILTER, source, span, statement, plain(name), stems(name), Evidently.PROBABLY)
        yield guard._replace(context=source.words_in(statement), stands_alone=statement in narrowing)


def _columns(source: FileSide) -> Iterator[tuple[Span, str]]:
    flow, vocabulary, text = source.flow, source.vocabulary, source.file.text_in
    roles: dict[Span, str] = {}
    for call in source.calls:
        for role in ("narrowers", "queries"):
            if plain(call.name) in vocabulary.names[role]:
                roles[Span(call.span.end, call.extent.end)] = role
    for key, value in flow.pairs:
        for role in ("conditions", "payloads"):
            if source.name_in(key) in vocabulary.names[role]:
                roles[value] = role
    places = Spans(roles)

    def role_at(span: Span) -> str:
        """What the code around a span is for. A statement in a callback is no part of the call's condition."""
        place, statement = places.around(span.start), flow.statements.around(span.start)
        return roles[place] if place and statement and statement.start <= place.start else "payloads"

    named = [(Span(key.start, value.end), text(key).strip("\"':")) for key, value in flow.pairs]
    named += [(span, re.split(r"[.>]", text(span))[-1]) for span in flow.operands]
    columns = [(span, name) for span, name in named if role_at(span) != "payloads"]
    for span in flow.strings:
        pattern = f"{_SQL_COLUMN}|{_FIRST_COLUMN.removeprefix('(?i)')}" if role_at(span) == "narrowers" else _SQL_COLUMN
        columns += (
            (span, found[found.lastindex or 0].rpartition(".")[2]) for found in re.finditer(pattern, text(span))
        )
    return ((span, name) for span, name in columns if vocabulary.is_owner_key(name))


def _scopes(source: FileSide) -> Iterator[tuple[Span, str]]:
    """Named scopes, and queries that start from the user: `current_user.posts.find(id)`."""
    names = source.vocabulary.names
    for call in source.calls:
        code = Span(call.span.start, call.extent.end)
        is_visibility = source.vocabulary.has("visibility", stems(call.name)) and "user" in source.words_in(code)
        if is_visibility or source.vocabulary.is_scope(call.name):
            yield code, call.name
        elif plain(call.name) in names["narrowers"] or plain(call.name) in names["queries"]:
            actor = re.match(_ACTOR, call.receiver)
            if actor and call.receiver_span and _owns_the_rows(source, actor[0], call):
                yield call.receiver_span, actor[0]


def _owns_the_rows(source: FileSide, actor: str, query: Reference) -> bool:
    """Whether a query starts from an owner, under whatever name.

    Rails keeps whom a request acts for in `Current`, and a row that a request chooses is looked up from its owner.
    """
    is_chosen_by_request = "params" in source.file.text_in(Span(query.span.end, query.extent.end))
    return actor.startswith("Current.") or is_chosen_by_request or source.vocabulary.is_owner_key(actor)


def _narrowing_statements(source: FileSide) -> set[Span]:
    """Those that do nothing else: `query.where(...)`, `rows = rows.filter(...)`, or a lookup whose result is unused."""
    found = set()
    for call in source.calls:
        statement = source.flow.statements.around(call.span.start)
        if not statement or plain(call.name) not in source.vocabulary.names["narrowers"]:
            continue
        before = source.file.code_in(Span(statement.start, call.extent.start)).strip(" =")
        after = source.file.code_in(Span(call.extent.end, statement.end)).strip("; ")
        is_unused = not after and before in ("", "await")
        if is_unused or (before and re.match(rf"{re.escape(before)}(?!\w)", call.receiver)):
            found.add(statement)
    return found
