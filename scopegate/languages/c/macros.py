"""Hide from the grammar the macros that it cannot read. No byte moves, and the original text is what is compared.

Only the preprocessor knows what a macro means. A word in capitals is taken for one where no name or type could stand.
"""

import re
from collections.abc import Iterator

from scopegate.languages.c.imports import _RAW_STRING
from scopegate.languages.lexing import CHARACTER, COMMENT, STRING

_LITERAL = b"|".join([_RAW_STRING, STRING, CHARACTER])
_DIRECTIVE = rb"#(?:\\\r?\n|/\*(?s:.*?)(?:\*/|\Z)|//.*|%s|.)*" % STRING
_TOKEN = re.compile(rb"(?P<directive>%s)|%s|(?P<code>%s|\w+(?:::~?\w+)*|\S)" % (_DIRECTIVE, COMMENT, _LITERAL))
_DEFINE = re.compile(rb"#[ \t]*define[ \t]+\w+(?:\([^()]*\))?")
_IF, _END_OF_BRANCH = re.compile(rb"#[ \t]*if"), re.compile(rb"#[ \t]*(?:el|(endif))")
_VALUE = re.compile(rb"%s|\\\r?\n|(%s|\S)" % (COMMENT, STRING))
_CAPITALS = re.compile(rb"_*[A-Z][A-Z\d_]{3,}")
_NAME = re.compile(rb"[A-Za-z_~][\w:~]*")
_STATEMENTS = (b"if", b"while", b"for", b"switch", b"return", b"else", b"do", b"case", b"sizeof", b"throw", b"new")
_QUALIFIERS = (b"const", b"volatile", b"noexcept", b"override", b"final")
_BUILT_IN_TYPES = (b"void", b"int", b"char", b"bool", b"long", b"short", b"float", b"double", b"size_t")
_BEFORE_DECLARATION = (b"", b";", b"{", b"}")
_BEFORE_CONDITIONAL = (*_BEFORE_DECLARATION, b",")
_LONGEST_TYPE = 40  # in tokens


def without_macros(source: bytes) -> bytes:
    code, tokens = bytearray(source), []
    for token in _without_alternatives(code, list(_TOKEN.finditer(source))):
        if token["code"]:
            tokens.append(token)
        elif token["directive"] and (heading := _DEFINE.match(source, token.start())):
            _simplify_value(code, heading.end(), token.end())
    _Declarations(code, tokens).hide_macros()
    return bytes(code)


def _without_alternatives(code: bytearray, tokens: list[re.Match[bytes]]) -> Iterator[re.Match[bytes]]:
    """Keep only the first branch of an `#if` that lies within a declaration, where the grammar expects none."""
    index, previous = 0, b""
    while index < len(tokens):
        token = tokens[index]
        if previous not in _BEFORE_CONDITIONAL and token[0].startswith(b"#") and (cuts := _branches(tokens, index)):
            for start, end in (token.span(), (tokens[cuts[0]].start(), tokens[cuts[-1]].end())):
                code[start:end] = b" " * (end - start)
            yield from tokens[index + 1 : cuts[0]]
            previous = next((each[0] for each in reversed(tokens[index : cuts[0]]) if each["code"]), previous)
            index = cuts[-1]
        else:
            previous = token["code"] or previous
            yield token
        index += 1


def _branches(tokens: list[re.Match[bytes]], index: int) -> list[int]:
    """Where each branch of an `#if` ends, provided that it holds no statement and no other directive."""
    ends: list[int] = []
    if not _IF.match(tokens[index][0]):
        return ends
    for position in range(index + 1, len(tokens)):
        word = tokens[position][0]
        if end := _END_OF_BRANCH.match(word):
            ends.append(position)
            if end[1]:
                return ends
        elif word.startswith(b"#") or word in _BEFORE_DECLARATION:
            break
    return []


def _simplify_value(code: bytearray, start: int, end: int) -> None:
    """Make a macro's value one word that ends its line. The grammar would stop at a comment, or run on past a space."""
    words = [word for word in _VALUE.finditer(bytes(code[start:end])) if word[1]]
    first, last = (start + words[0].start(), start + words[-1].end()) if words else (start, start)
    code[start:last] = b" " * (first - start) + b"x" * (last - first)
    if code[last : last + 1].isspace():
        code[last] = ord("\n")


class _Declarations:
    """The tokens outside directives. In `_words`, a hidden macro gives way to what it counts as for the next one."""

    def __init__(self, code: bytearray, tokens: list[re.Match[bytes]]) -> None:
        self._code, self._tokens = code, tokens
        self._words = [token[0] for token in tokens] + [b""] * 3
        self._partners: dict[int, int] = {}  # each parenthesis, by the one that matches it
        opened = []
        for index, word in enumerate(self._words):
            if word == b"(":
                opened.append(index)
            elif word == b")" and opened:
                opening = opened.pop()
                self._partners[opening], self._partners[index] = index, opening

    def hide_macros(self) -> None:
        words = self._words
        for index in (index for index, word in enumerate(words) if _CAPITALS.fullmatch(word)):
            last = self._partners.get(index + 1, index) if words[index + 1] == b"(" else index
            if self._follows_parameters(index, last):
                self._blank(index, last)
                words[index : last + 1] = [b"const"] * (last + 1 - index)
            elif last > index:
                self._hide_call(index, last)
            elif self._stands_alone(index):
                self._blank(index, index)
                words[index] = b";"
                if index == 0:  # what stands before a file's first token is not compared
                    self._code[self._tokens[0].start()] = ord(";")
            elif self._interrupts_declaration(index) or self._opens_statement(index):
                self._blank(index, index)
            elif self._precedes_type(index):
                self._qualify(index)

    def _follows_parameters(self, index: int, last: int) -> bool:
        """As in `void flush() const NOEXCEPT;`, but not after a cast or a condition."""
        words, before = self._words, index - 1
        while words[before] in _QUALIFIERS and index - before < _LONGEST_TYPE:
            before -= 1
        if words[before] != b")" or before not in self._partners:
            return False
        opening, following = self._partners[before], words[last + 1]
        function = words[opening - 1]
        if any(word.endswith(b"operator") for word in words[max(opening - 3, 0) : opening]):
            return True
        is_function = _NAME.fullmatch(function) and function not in _STATEMENTS and not _CAPITALS.fullmatch(function)
        return bool(is_function and (following in (b";", b"{", b":", b"=", b"-", *_QUALIFIERS) or following.isupper()))

    def _hide_call(self, index: int, last: int) -> None:
        """Mend a macro with arguments, if it wraps a name, a type or a list, takes a type, or declares a test."""
        words, end = self._words, self._tokens[last].end()
        starts_statement = words[index - 1] in (*_BEFORE_DECLARATION, b"static")
        has_title = any(word.startswith(b'"') for word in words[index + 2 : min(last, index + 5)])
        if last == index + 3 and words[last + 1] == b"(" and _NAME.fullmatch(words[index + 2]):  # int CALLBACK(name)(
            self._blank(index, index + 1)
            self._blank(last, last)
        elif starts_statement and _NAME.fullmatch(words[last + 1]) and words[last + 2] == b"(":  # EXTERN(int) total(
            if not self._ends_line(last) or self._code[self._tokens[index].start() - 1] == ord("\n"):
                self._blank(index + 1, last)
        elif words[index - 1] == b"=" and words[last - 1] == b"}":  # id = INIT(1, {2, 3})
            self._blank(index + 2, last - 1)
        elif starts_statement and words[last + 1] == b";":  # DECLARE_LIST(names, const char *);
            self._hide_types(index + 2, last)
        elif has_title and words[last + 1] == b"{" and self._code[end : end + 1].isspace():  # TEST_CASE("adds") {
            self._code[end] = ord(";")

    def _hide_types(self, first: int, closing: int) -> None:
        """Make a name of each argument that can only be a type."""
        words, index = self._words, first
        while index <= closing:
            if words[index] in (b",", b")"):
                is_plain = all(words[at] == b"*" or _NAME.fullmatch(words[at]) for at in range(first, index))
                if is_plain and words[index - 1] in (*_BUILT_IN_TYPES, b"*"):
                    self._blank(first, index - 1)
                    start, end = self._tokens[first].span()
                    self._code[start:end] = b"x" * (end - start)
                first = index + 1
            index = (self._partners[index] if words[index] == b"(" else index) + 1

    def _ends_line(self, index: int) -> bool:
        return b"\n" in self._code[self._tokens[index].end() : self._tokens[index + 1].start()]

    def _stands_alone(self, index: int) -> bool:
        """As `BEGIN_NAMESPACE` does, on a line between declarations."""
        before, _, following, after = (self._words[index + step] for step in (-1, 0, 1, 2))
        if before not in _BEFORE_DECLARATION or not following:
            return before in _BEFORE_DECLARATION
        if not self._ends_line(index):
            return False
        if following == b"}" or _CAPITALS.fullmatch(following):
            return before != b"{"
        return bool(_NAME.fullmatch(following) and after not in (b"(", b";", b"=", b"[", b","))

    def _interrupts_declaration(self, index: int) -> bool:
        """As in `class EXPORTED Cart {` and `void CALLBACK flush(`."""
        before, _, name, following = (self._words[index + step] for step in (-1, 0, 1, 2))
        if not _NAME.fullmatch(name) or name == b"final":
            return False
        if before in (b"class", b"struct"):
            return following in (b"{", b":", b"final") or before == b"class"
        return before in _BUILT_IN_TYPES or (b"::" in before and following == b"(")

    def _opens_statement(self, index: int) -> bool:
        """As in `TRY {` and `EXPORTED template <`."""
        return self._words[index - 1] in _BEFORE_DECLARATION and self._words[index + 1] in (b"{", b"template")

    def _precedes_type(self, index: int) -> bool:
        """As in `INLINE const Line &first(` and `INLINE Cart::Cart(`."""
        words = self._words[index + 1 : index + _LONGEST_TYPE]
        kind, following, *_ = [word for word in words if word not in _QUALIFIERS] + [b"", b""]
        if not _NAME.fullmatch(kind) or kind == b"operator" or kind.endswith(b"::operator"):
            return False
        if following == b"(":
            owner, _, name = kind.rpartition(b"::")
            has_initializers = self._words[self._partners.get(index + 2, index) + 1] == b":"
            return has_initializers or name.startswith(b"~") or owner.rpartition(b"::")[2] == name
        return following in (b"*", b"&", b"<") or bool(_NAME.fullmatch(following))

    def _blank(self, first: int, last: int) -> None:
        start, end = self._tokens[first].start(), self._tokens[last].end()
        self._code[start:end] = b" " * (end - start)

    def _qualify(self, index: int) -> None:
        """Put a qualifier in a macro's place, so that the declaration still starts there."""
        start, end = self._tokens[index].span()
        self._code[start:end] = (b"const" if end - start >= len(b"const") else b"").ljust(end - start)
