"""Python's import statements, found without a parser."""

import re
from functools import cache

from scopegate.languages.imports import Scan

# Every closer is optional, so that nothing is ever read twice.
STRING = (
    r'"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*(?:""")?'
    r"|'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*(?:''')?"
    r'|"[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"?'
    r"|'[^'\\\n]*(?:\\\r?[\s\S][^'\\\n]*)*'?"
)
_FIRST_BYTE_OF_IMPORT = ord("i")
_REST = r"[^\n#;\\]*(?:\\\r?\n[^\n#;\\]*)*"
_NAMES = rf"[ \t]*\([^)#]*(?:#.*[^)#]*)*|{_REST}"
_STATEMENT = rf"from[ \t]*[\w.\x80-\xff]+[ \t]*(?:\\\r?\n[ \t]*)?import\b(?:{_NAMES})|import[ \t]{_REST}"


@cache
def _tokens() -> re.Pattern[bytes]:
    return re.compile(rf"[\n;:][ \t]*(?:lazy[ \t]+|)({_STATEMENT})|#.*|{STRING}".encode())


@cache
def _tail() -> re.Pattern[bytes]:
    return re.compile(rf"import(?:{_NAMES})".encode())


def scan(source: bytes) -> Scan:
    source = b"\n" + source[: _end_of_imports(source)]
    lines: list[int] = []
    statements, line, position = [], 0, 0
    for match in _tokens().finditer(source):
        if statement := match[1]:
            start = match.start(1)
            line += source.count(b"\n", position, start)
            position = start
            if statement[0] == _FIRST_BYTE_OF_IMPORT and b"," in statement:
                # Each module of `import a, b` stands or falls alone.
                statements += [b"import " + module for module in statement[7:].split(b",")]
                lines += [line] * (len(statements) - len(lines))
            else:
                statements.append(statement)
                lines.append(line)
    text = b"\0".join(statements).decode(errors="replace")
    if "from." in text or "from  " in text or "from\t" in text:  # so that a relative import is known by its start
        text = re.sub(r"(?<![^\0])from[ \t]*", "from ", text)
    return Scan(text.split("\0") if text else [], lines)


def _end_of_imports(source: bytes) -> int:
    """Find where the last import ends. Most of a file lies after that, and need not be read."""
    last = source.rfind(b"import")
    while last > 0 and source[last - 1] not in b" \t\n.;:":
        last = source.rfind(b"import", 0, last)
    return _tail().match(source, last).end() if last >= 0 else 0  # type: ignore[union-attr]


def parse(statement: str) -> tuple[str, list[str], list[str]]:
    """The module after `from` (or ""), what follows `import`, and what each of those is called here."""
    if "#" in statement:
        statement = re.sub("#.*", "", statement)
    words = statement.replace(",", " ").replace("(", " ").replace("\\", " ").replace("*", " *").split()
    if words[0] == "import":
        module, names = "", words[1:]
    elif words[0] == "from" and words[2:3] == ["import"]:
        module, names = words[1], words[3:]
    else:  # as in `from.import x`
        before, _, after = " ".join(words)[4:].rpartition("import ")
        module, names = before.strip(), after.split()
    aliases = names
    if "as" in names:
        pairs = re.findall(r"(\S+)(?: as (\S+))?", " ".join(names))
        names, aliases = [name for name, _ in pairs], [alias or name for name, alias in pairs]
    return module, names, aliases
