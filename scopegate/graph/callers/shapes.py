"""Choose which of very many callers to parse: calls that look alike break alike, so every shape comes first once."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from scopegate.code.spans import occurrences

_WIDTH = 1000  # bytes of a call that are looked at
_PARTS = re.compile(rb"[()\[\]{}]|,(?!\s*\))|\b\w+ ?[=:](?![=:])")

# A call's number of arguments, and the names of its arguments. It is a guess from text, and only sets an order.
_Shape = tuple[int, frozenset[bytes]]


def rarest_first(contents: Mapping[str, bytes], names: Collection[str]) -> list[str]:
    """Order some files so that the first with each shape of call come first, then the second with each, and so on."""
    seen, turns = Counter[_Shape](), {}
    for path, content in contents.items():
        shapes = {
            _shape(content, at + len(name.encode(errors="surrogatepass")))
            for name in names
            for at in occurrences(content, name)
        }
        turns[path] = min((seen[shape] for shape in shapes), default=0)
        seen.update(shapes)
    return sorted(turns, key=turns.__getitem__)


def _shape(content: bytes, start: int) -> _Shape:
    if not content.startswith(b"(", start):
        return -1, frozenset()
    parts = list(_own_parts(content, start))
    return parts.count(b",") + (not content.startswith(b"()", start)), frozenset(parts)


def _own_parts(content: bytes, start: int) -> Iterator[bytes]:
    """The commas and names of a call, outside inner brackets."""
    depth = 0
    for found in _PARTS.finditer(content, start, start + _WIDTH):
        part = found[0]
        if part in b"([{":
            depth += 1
        elif part in b")]}":
            depth -= 1
            if depth == 0:
                return
        elif depth == 1:
            yield part
