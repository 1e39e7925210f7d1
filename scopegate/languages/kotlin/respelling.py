"""Valid Kotlin that the grammar misreads, rewritten at the same length into code of the same shape that it reads.

Only the parser sees the result. Names and tokens are read from the true source.
"""

import re

from scopegate.languages.lexing import CHARACTER, COMMENT, STRING

# A comment keeps the end of its line.
_PROSE = b"|".join((rb"(?:%s)\n?" % COMMENT, rb'"""(?s:.*?)(?:"{3,}|\Z)', STRING, CHARACTER, rb"`[^`\n]*`?"))
_SOFT_KEYWORDS = (
    rb"abstract|by|crossinline|dynamic|external|final|infix|inline|internal|lateinit|noinline|open|override|private"
    rb"|protected|public|sealed|tailrec|vararg|where"
)
_NAMES = (
    rb"(?:%s)(?=[ \t]*[-+*/=.?!,)\[{]|\()" % _SOFT_KEYWORDS,
    rb"get(?=[ \t]*[=.{]|\(\s*[^\s)])",  # a getter takes nothing
    rb"set(?=[ \t]*[-+=.\[{])",
    rb"(?:in|as)(?=[_\d])",
)
_MODIFIER = rb"(?:@[\w.]+(?:\([^()\n]*\))?|actual|inline|internal|private|protected|public)\s+"
# The grammar takes the modifiers on the left for names, and then `@Marker enum class A { B }` for an expression.
_PLAIN_MODIFIERS = {
    b"actual": b"public",
    b"annotation": b"protected ",
    b"data": b"open",
    b"enum": b"open",
    b"expect": b"public",
    b"inner": b"final",
    b"value": b"final",
}
_MISREAD = b"|".join(
    (
        _PROSE,
        rb"(?P<closer>(?<=\S) \})",
        rb"\b(?P<name>%s)" % b"|".join(_NAMES),
        rb"\b(?P<modifier>%s)(?= +(?:class|interface|object)\b)" % b"|".join(_PLAIN_MODIFIERS),
        rb"\b(?P<heading>class +\w+(?:<[^\n(){}]{0,200}>)?\s+)(?=(?:%s){0,9}constructor\b)" % _MODIFIER,
        rb"(?P<accessor>\n)(?=[ \t]*(?=@)(?:%s){1,9}[gs]et\b)" % _MODIFIER,
    )
)


def respelled(source: bytes) -> bytes:
    return re.sub(_MISREAD, _respelled, source)


def _respelled(found: re.Match[bytes]) -> bytes:
    match found.lastgroup:
        case "closer":  # it wants a line's end after a class's last member, as in `class A { val b = 1 }`
            return b"\n}"
        case "name":  # it takes a statement such as `open = true` or `get("/cart") { }` for a declaration
            return found[0].upper()
        case "modifier":
            return _PLAIN_MODIFIERS[found[0]]
        case "heading" | "accessor":  # it ends a declaration with its line, though a constructor or a getter follows
            return re.sub(rb"\s", b" ", found[0])
    return found[0]
