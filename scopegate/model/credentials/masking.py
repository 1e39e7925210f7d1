"""Hide credentials in whatever leaves the program.

`mask` is applied twice on the way out. `printable` applies it to each piece of users' text, before an escape can
disguise a token. Each interface applies it to all that it writes, so no output depends on a renderer's care.
"""

import re
from collections.abc import Iterator
from typing import Any, TextIO, TypeVar, cast

from scopegate.model.credentials import find, formats_in, regex, without_escapes
from scopegate.model.credentials.randomness import is_random

T = TypeVar("T")
_Range = tuple[int, int]

MASK = "[hidden]"
_SHORTEST = 14  # no credential, nor a useful piece of one, is shorter
_ORDINARY_MARKS = {"A3-", "API-", "ext_", "hf_", "ico-", "sc_", "v1.0-"}  # names start so too
_BASE64 = "[A-Za-z0-9+/]"
_PRIVATE_KEY = (
    r"(?s)(?:PRIVATE KEY[A-Z ]*-----|PuTTY-User-Key-File).{0,200}?"
    rf"""(({_BASE64}{{32,}})=*(?:[\s"'`,\\#>*]{{1,80}}{_BASE64}+=*)*)"""
)


def mask(text: str) -> str:
    """Replace each credential with `[hidden]`. Line breaks stay, and JSON stays valid."""
    if len(text) < _SHORTEST:
        return text
    data = text.encode(errors="surrogatepass")
    pieces, done = [], 0
    for start, end in sorted(_spans(data)):
        if start >= done:
            pieces += [data[done:start], MASK.encode()]
        done = max(done, end)
    return b"".join([*pieces, data[done:]]).decode(errors="surrogatepass") if pieces else text


def masked(value: T) -> T:
    """Copy a plain value, such as a NamedTuple or a JSON document, with every string in it masked."""
    copy: Any = value
    if isinstance(value, str):
        hidden = mask(value)
        copy = value if hidden == value else hidden  # an enum's member stays one
    elif isinstance(value, dict):
        copy = {masked(key): masked(item) for key, item in value.items()}
    elif isinstance(value, list | tuple):
        copy = getattr(value, "_make", type(value))(map(masked, value))
    return cast(T, copy)


class MaskedStream:
    """A text stream that masks what is written to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(mask(text))
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _spans(data: bytes) -> Iterator[_Range]:
    text = without_escapes(data)
    yield from ((credential.start, credential.end) for credential in find(data))
    yield from _cut_tokens(text)
    yield from _private_keys(text)
    yield from _key_material(text)


def _cut_tokens(text: bytes) -> Iterator[_Range]:
    """Find the start of a token. A message may quote only the start of a long line."""
    marks = {mark for format in formats_in(text) for mark in format.marks.split() if mark[-1] in "_-"}
    for mark in marks - _ORDINARY_MARKS:
        for found in regex(rf"\b{re.escape(mark)}([\w-]{{10,}})").finditer(text):
            if is_random(found[1]):
                yield found.span()


def _private_keys(text: bytes) -> Iterator[_Range]:
    """Find each line of a key's body. The last can be so short that only the lines above give it away."""
    if b"PRIVATE KEY" not in text and b"PuTTY" not in text:
        return
    for found in regex(_PRIVATE_KEY).finditer(text):
        if _has_both_cases(found[2]):
            lines = re.finditer(rf"{_BASE64}{{2,}}=*".encode(), found[1])
            yield from ((found.start(1) + line.start(), found.start(1) + line.end()) for line in lines)


def _key_material(text: bytes) -> Iterator[_Range]:
    """Find long random base64 that has no label. A digest, a path and a part of an address are none."""
    for found in regex(f"{_BASE64}{{56,}}=*").finditer(text):
        word = re.split(rb"""[\s"'`]""", text[max(found.start() - 200, 0) : found.start() + 2])[-1]
        if not re.search(rb"(?i)://|sha\d+[-:=]|base64,", word) and _has_both_cases(found[0]) and is_random(found[0]):
            yield found.span()


def _has_both_cases(value: bytes) -> bool:
    """Whether a value has many letters of each case, as random base64 does and a path with a digest does not."""
    return all(6 * len(re.findall(case, value)) >= len(value) for case in (rb"[a-z]", rb"[A-Z]"))
