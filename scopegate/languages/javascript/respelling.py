"""Valid TypeScript that the grammar misreads, respelled for it. No byte moves."""

import re

_VARIANCE = rb"[<,]\s*(in out|in|out) (?=[A-Z_])"
_IMPORTED_TYPE = rb"""<\s*typeof (import\(["'][^"'\n]{1,300}["']\))\s*>\("""  # as in Vitest's `importActual<...>()`
_GENERIC_LINE = rb"\n[ \t]*([ \t])<(?:const )?[A-Z]\w*(?:>\(|,| extends | = )"
_NAME = bytes(byte for byte in range(128) if chr(byte).isalnum() or byte in b"_$.")
_BEFORE_A_TYPE = (b":", b"=>", b"|", b"&", b" is", b"asserts", b"keyof", b"typeof")


def respelled(source: bytes) -> bytes:
    """Blank out marks of variance, make a name of an imported type, and put `;` between call signatures."""
    code = bytearray(source)
    for found in re.finditer(_VARIANCE, source):
        code[found.start(1) : found.end(1)] = b" " * len(found[1])
    if b"typeof import(" in source:
        for found in re.finditer(_IMPORTED_TYPE, source):
            code[found.start(1) : found.end(1)] = b"_" * len(found[1])
    searched = 0
    for found in re.finditer(_GENERIC_LINE, source):
        if _ends_with_a_type(source[searched : found.start()]):
            code[found.start(1)] = ord(";")
        searched = found.end()
    return bytes(code)


def _ends_with_a_type(code: bytes) -> bool:
    """Whether the last line that is no comment could end a type. Any other name may have its `<T>` on the next line."""
    lines = (line.strip() for line in reversed(code.split(b"\n")))
    line = next((line for line in lines if line and not line.startswith((b"*", b"/*", b"//"))), b"")
    if b"//" in line or line.endswith(b"=>"):
        return False
    if line[-1:].isalnum():
        return line.rstrip(_NAME).rstrip().endswith(_BEFORE_A_TYPE)
    return line.endswith((b">", b"]", b"}"))
