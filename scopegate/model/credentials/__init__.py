"""Find credentials in text: by their format, or by the name that a random value is given."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from scopegate.model.credentials.formats import CERTAIN, EMULATORS, LIKELY, PUBLIC, Format
from scopegate.model.credentials.randomness import is_name, is_random
from scopegate.model.words import words_of

_FORMATS = CERTAIN + LIKELY
_PLACEHOLDER = rb"(?i:example|sample|dummy|placeholder|redacted|change.?me|abcdefg)|[Ff]ake|FAKE|[Yy]our|YOUR"
_PATTERN = rb"xxxx|XXXX|1234567|000000|aaaaaaaa|(.)\1{7}=*$"
_URL_PASSWORD = r"://[\w.%-]*:([\w%+.~!*=-]{12,})@"
_CURL_PASSWORD = r"""\s(?:-u ?|--user[ =])["']?[\w.@-]*:([\w%+/.~!*=-]{12,})"""
_AWS_SECRET = r"""(?i:aws_?secret_?access_?key)[\\"' ]*[=:][\\"' ]*([A-Za-z0-9+/]{40})"""

_KEY_WORDS = "key apikey secret token password passwd pwd pass passphrase credential credentials auth authorization"
# With one of these, a name says that its value is public, or only identifies or describes a key.
_HARMLESS_WORDS = (
    "public pub publishable anon site id ids name type path file url uri hash hashed digest sha checksum fingerprint "
    "thumbprint etag commit cache partition sort row object idempotency page cursor continuation address gpg pgp ssh "
    "host test mock fake example sample dummy"
)
_GAP = r"""[ \t\\"'`=:,>()\[\]{|?&*-]{1,24}"""
_FILLER = "(?:(?i:static|str|string|final|value|or|default|bearer|basic|token)|b)"  # types, defaults and schemes
_NAMED_VALUE = (
    rf"((?i:key|secret|token|pass|pwd|credential|auth)[\w-]*)((?:{_GAP}{_FILLER})*{_GAP})"
    r"([A-Za-z0-9+/][\w+/.~!@#$%^*-]{7,}(?::[\w-]{8,})?=*)"
)
_LONGEST_NAME = 80


class Credential(NamedTuple):
    """Where a credential lies, in bytes. `kind` names it in a sentence, and is empty if only its name gave it away."""

    start: int
    end: int
    kind: str
    is_certain: bool


def find(text: bytes) -> Iterator[Credential]:
    """Yield all that has the look of a credential, placeholders included. Two finds may overlap."""
    text = without_escapes(text)
    for format in formats_in(text):
        for found in regex(f"{format.lead}(?:{_any_mark(format)})({format.tail})").finditer(text):
            is_certain = format in CERTAIN
            if is_name(found[1]):
                continue
            if _stands_alone(text, found.start(), is_certain):
                yield Credential(found.start(), found.end(), format.name, is_certain)
            elif is_certain and not format.lead and _is_glued_token(text, found.start(), *found.span(1)):
                yield Credential(found.start(), found.end(), format.name, False)
    if b"@" in text and b"://" in text:
        for found in regex(_URL_PASSWORD).finditer(text):
            yield Credential(found.start(1), found.end(1), "password in an address", False)
    if b"curl " in text:
        for found in regex(_CURL_PASSWORD).finditer(text):
            if is_random(found[1]):
                yield Credential(found.start(1), found.end(1), "password for curl", False)
    yield from _named_values(text)


def is_harmless(text: bytes, start: int, end: int) -> bool:
    """Whether this part of a text is a placeholder, or a credential that is public on purpose."""
    value = text[start:end]
    if re.search(_PLACEHOLDER, value) or re.search(_PATTERN, value) or is_public(value):
        return True
    if text.startswith(b"...", end) and len(value) < 20:  # only the start of one, as manuals show it
        return True
    if not text.startswith((b"AccountKey=", b"SharedAccessKey="), start) and not text.endswith(b"Key=", 0, start):
        return False
    before, after = text[max(start - 300, 0) : start], text[end : end + 300]
    line = before.rpartition(b"\n")[2] + b";" + after.partition(b"\n")[0] + b";"
    return any(emulator.encode() in line for emulator in EMULATORS)


def is_public(value: bytes) -> bool:
    return any(piece.encode() in value for piece in PUBLIC)


def without_escapes(text: bytes) -> bytes:
    r"""Turn escapes such as `\n` into line breaks of the same length, so that none is read as part of a word."""
    if b"\\" not in text:
        return text
    return re.sub(rb"\\[\\bfnrt]|\\u[0-9a-fA-F]{4}", lambda escape: b"\n" * len(escape[0]), text)


def formats_in(text: bytes) -> list[Format]:
    """The formats whose mark occurs in a text. Compiling them all would take a good part of a warm check."""
    return [_FORMATS[index] for index in sorted(_marks().Match(text) or ())]


@cache
def regex(expression: str) -> Any:
    """Compile an expression for bytes, with RE2, which takes linear time on any input."""
    import re2

    return re2.compile(expression.encode(), _options())


@cache
def _marks() -> Any:
    """An RE2 set, which tells in one pass whose marks a text holds."""
    import re2

    marks = re2.Set.SearchSet(_options())
    for format in _FORMATS:
        marks.Add(_any_mark(format))
    marks.Compile()
    return marks


def _options() -> Any:
    import re2

    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1  # bytes, which are quicker to compile for than UTF-8
    return options


def _any_mark(format: Format) -> str:
    return "|".join(map(re.escape, format.marks.split()))


def _stands_alone(text: bytes, start: int, is_certain: bool) -> bool:
    """Whether a match starts a word. A plain format must not start inside base64 either, where all of them occur."""
    before = text[max(start - 24, 0) : start]
    if re.search(rb"(?:%[0-9A-Fa-f]{2}|\[[\d;]*m)\Z", before):  # a URL's escape, or a terminal's colour code
        return True
    return not before[-1:].isalnum() and (is_certain or before[-1:] not in (b"+", b"/"))


def _is_glued_token(text: bytes, start: int, tail_start: int, end: int) -> bool:
    """Whether a match that starts inside a word is a token all the same, as in `keyghp_...`.

    It is none inside base64, nor where a name merely ends like a short mark, as in `risk-proj-ID` or `pnpm_DIGEST`.
    """
    before = re.split(rb"[^A-Za-z0-9+/]", text[max(start - 24, 0) : start])[-1]
    mark, tail = text[start:tail_start], text[tail_start:end]
    stem, *rest = re.split(rb"[_-]", mark)
    stands_out = bool(rest) or (before[-1:].islower() and mark.isupper())
    shortest_stem = 4 if tail.islower() else 3  # a tail in lower case may be a digest
    return stands_out and len(stem) >= shortest_stem and is_random(tail) and not is_random(before)


def _named_values(text: bytes) -> Iterator[Credential]:
    """Find random values that follow a key's name, in the syntax of any language."""
    position = 0
    while found := regex(_NAMED_VALUE).search(text, position):
        start, end = found.span(3)
        position = max(start, end - _LONGEST_NAME)  # this value may be the next one's name: `env.API_KEY || "..."`
        lead = text[max(found.start() - _LONGEST_NAME, 0) : found.start()]
        name = (re.split(rb"[^\w-]", lead)[-1] + found[1]).decode()
        if aws := regex(_AWS_SECRET).search(lead + found[0]):
            offset = found.start() - len(lead)
            yield Credential(offset + aws.start(1), offset + aws.end(1), "AWS secret key", True)
        elif _is_given(name, found[2]) and _is_literal(found[2], found[3]) and _is_key(name, found[3]):
            yield Credential(start, start + len(found[3].rstrip(b".")), "", False)


def _is_given(name: str, gap: bytes) -> bool:
    """Whether what lies between a name and a value gives the one to the other. In prose they are only neighbours."""
    is_option_or_constant = name.startswith("--") or ("_" in name and name.isupper())
    return is_option_or_constant or not set(gap).isdisjoint(b"=:>\"'")


def _is_literal(gap: bytes, value: bytes) -> bool:
    """Whether a value is no expression, such as `request.meta.progressToken` or `codec.b64Decode`."""
    if gap.endswith((b'"', b"'")):
        return value.isalpha() or bool(re.search(rb"\d", value))
    return bool(re.search(rb"\d", value)) and not re.match(rb"[A-Za-z_]+[.?!]", value)


def _is_key(name: str, value: bytes) -> bool:
    """Whether a name is one that secrets go by, and its value could be one."""
    words = set(words_of(name))
    if words.isdisjoint(_KEY_WORDS.split()) or words.intersection(_HARMLESS_WORDS.split()) or not is_random(value):
        return False
    if b"/" in value and value.islower():  # a path: base64 has letters of both cases
        return False
    if words == {"key"}:  # more often the key of a map, and then an id or a digest
        return len(value) >= 32 and value not in (value.lower(), value.upper())
    return not re.fullmatch(rb"[0-9a-f]{16}", value)  # a finding's code
