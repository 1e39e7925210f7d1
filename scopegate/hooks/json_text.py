"""Add to a JSON text, or take from it, and keep the rest of it as it is: its layout, its comments and its spelling."""

import json
import re
from typing import Any, NamedTuple

Path = tuple[str | int, ...]  # the keys and indexes that lead to a value
# A string or a comment that never ends is matched too, or it would be searched again from each mark in it.
_STRING_OR_COMMENT = re.compile(r'(//[^\r\n]*|/\*(?s:.*?)\*/)|"(?:[^"\\\n]|\\.)*"?|/\*(?s:.*)')
_SEPARATORS = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    """One member of an object or an array, with the offsets of its start, its value and its end."""

    key: str | int
    start: int
    value: int
    end: int


def parse(text: str) -> Any:
    return json.loads(_blanked(text))


def has_comments(text: str) -> bool:
    return _blanked(text) != text


def is_empty(text: str, path: Path) -> bool:
    """Tell whether an object or an array holds nothing, not even a comment."""
    opening, _, closing = _container(_blanked(text), path)
    return not text[opening + 1 : closing].strip()


def appended(text: str, path: Path, value: Any) -> str:
    """Add a value at the end of its object or array, laid out as its neighbours are."""
    opening, members, closing = _container(_blanked(text), path[:-1])
    key = f"{json.dumps(path[-1])}: " if isinstance(path[-1], str) else ""
    end = len(text[:closing].rstrip(" \t\r\n"))  # after any comment
    comma, last = (",", members[-1].end) if members else ("", end)
    padding = text[end:closing]
    if members and "\n" not in text[opening:closing]:
        added = f" {key}{json.dumps(value)}"
    else:
        indent = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
        margin = ("\r\n" if "\r\n" in text else "\n") + indent * (len(path) - 1)
        added = f"\n{key}{json.dumps(value, indent=indent)}".replace("\n", margin + indent)
        if not members and "\n" not in padding:
            padding = margin
    return text[:last] + comma + text[last:end] + added + padding + text[closing:]


def removed(text: str, path: Path) -> str:
    """Take a value out, with its key and one comma. The comments around it stay."""
    plain = _blanked(text)
    opening, members, closing = _container(plain, path[:-1])
    member = _find(members, path[-1])
    before, after = text[: member.start], text[member.end :]
    if member != members[-1]:
        comma = plain.index(",", member.end)
        after = text[member.end : comma] + text[comma + 1 :]
    elif len(members) > 1:
        comma = plain.index(",", members[-2].end)
        before = text[:comma] + text[comma + 1 : member.start]
    elif not (text[opening + 1 : member.start] + text[member.end : closing]).strip():
        return text[: opening + 1] + text[closing:]
    if re.match(r"[ \t]*\r?\n", after):
        return before.rstrip() + after
    return before.rstrip(" ") + after  # a line break may end a comment


def _blanked(text: str) -> str:
    """Turn comments into spaces, so that all else keeps its offset and its line."""
    return _STRING_OR_COMMENT.sub(lambda found: re.sub(r"[^\n]", " ", found[0]) if found[1] else found[0], text)


def _container(plain: str, path: Path) -> tuple[int, list[_Member], int]:
    """Find an object or an array: the offset of its opening bracket, its members, and that of its closing bracket."""
    opening = _find(_container(plain, path[:-1])[1], path[-1]).value if path else _next_token(plain, 0)
    members: list[_Member] = []
    start = _next_token(plain, opening + 1)
    while plain[start] not in "]}":
        key, value = len(members), start
        if plain[opening] == "{":
            key, colon = _DECODER.raw_decode(plain, start)
            value = _next_token(plain, colon)
        members.append(_Member(key, start, value, _DECODER.raw_decode(plain, value)[1]))
        start = _next_token(plain, members[-1].end)
    return opening, members, start


def _find(members: list[_Member], key: str | int) -> _Member:
    return next(member for member in reversed(members) if member.key == key)  # of a repeated key, the last counts


def _next_token(plain: str, offset: int) -> int:
    return next(_SEPARATORS.finditer(plain, offset)).end()
