"""What a JavaScript or TypeScript module defines."""

import re

from scopegate.languages import layout
from scopegate.languages.imports import Definition, Outline, Scan
from scopegate.languages.javascript.scanner import TOKENS, parse

_DECLARATION = (
    r"(export\s+default\b\s*)?(?:(?:export|declare|abstract|async|const(?=\s+enum\b))\s+)*"
    r"(?:(?:function|class|const|let|var|interface|type|enum|namespace)\b[\s*]*([\w$]+)?"
    r"|(module\.exports|export) *=|(?:module\.)?exports\.([\w$]+)|([\w$]+)(?=[.;]|\s*$))?"
)
_CONTINUES = ("{", "|", "&", ".", "?", ":", ">", "=", "extends ", "implements ")
_IS_OPEN = r"exports\b(?<=\bexports)\s*[.=\[,)]|export\s*[=@]|declare module\b"
_GUARD = r"\b(?:try|catch|if|else|case|expect|assert|rejects|throws)\b|&&|\|\|| \? "
_EXCUSES = r"@ts-(?:ignore|expect-error)|import/no-unresolved|(?:vite-|webpack)[iI]gnore"


class _Definition(Definition):
    def plain(self) -> str:
        return layout.squeezed(self.code.replace(";", ""))

    def signatures(self) -> set[tuple[str, str]]:
        found = set()
        for _, _, code in layout.statements(self.code):
            head = layout.header(code, r"=>|\{")
            if re.match(r"(?:\w+\s+)*class\b", code):
                found.add(("", head))
                for _, _, member in layout.statements(code.partition("{")[2].rpartition("}")[0], layout.ANY_INDENT):
                    if method := re.match(r"(?!private )(?:[\w*]+ +)*\*?([\w$]+) *[(<]", member):
                        found.add((method[1], layout.header(member, r"\{")))
            elif "(" in head and not re.search(r"=(?!async|function)[\w$.]+[(<]", head[:200]):
                found.add(("", head))
        return found


def outline(text: str, scan: Scan) -> Outline:
    code = layout.masked(text, TOKENS)
    aliases = dict(entry.split(" ") for entry in scan.declares if " " in entry)
    names = {entry.partition(" ")[0] for entry in scan.declares}
    names.update(alias for found in map(parse, scan.statements) if found.kind == "export" for _, alias in found.names)
    parts: dict[str, list[layout.Statement]] = {}
    own: list[layout.Statement] = []
    for statement in layout.statements(code):
        if not (statement.code.startswith(_CONTINUES) or (own and own[-1].code[0] == "@")):
            own = []
        own.append(statement)
        if found := re.match(_DECLARATION, statement.code):
            is_default, name = found[1] or found[3], found[2] or found[4] or found[5]
            if is_default and name:
                aliases["default"] = name
            if name or is_default:
                earlier = parts.setdefault(name or "default", own)
                earlier += own if earlier is not own else []  # overloads and merged declarations add up
                own = earlier
        if any(words in statement.code for words in ("export const", "export let", "export var")):
            names.update(_also_declared(statement.code))
    definitions = {name: _Definition(own[0].line, "".join(part.code for part in own)) for name, own in parts.items()}
    definitions |= {alias: definitions[name] for alias, name in aliases.items() if name in definitions}
    return Outline(definitions, names, layout.depth(code) != 0 or bool(re.search(_IS_OPEN, code)))


def apparent_exports(text: str) -> list[str]:
    """What lines that begin with `export` mention. Text in markup can open a comment or string that hides them."""
    return re.findall(r"[\w$]+", "\n".join(re.findall(r"(?m)^export (?:type )?(?:\{[^{}]*|[\w $*]*)", text)))


def is_guarded(text: str, line: int) -> bool:
    """Whether the line is excused by a comment, is mocked, or is a call under a condition or a handler."""
    lines = text.split("\n")
    own = lines[line - 1] if line <= len(lines) else ""
    if "virtual: true" in text or re.search(_EXCUSES, "\n".join(lines[max(line - 2, 0) : line + 1])):
        return True
    if re.match(r"(?:import\b(?! *\()|export (?:type )?[{*])", own.lstrip()):
        return own[0].isspace() and "<script" not in text  # as in markup that shows code
    enclosing, indent = lines[line - 1 : line + 1], len(own) - len(own.lstrip())
    for above in reversed(lines[: line - 1]):
        if above.strip() and len(above) - len(above.lstrip()) < indent:
            enclosing.append(above)
            indent = len(above) - len(above.lstrip())
    return any(re.search(_GUARD, part) for part in enclosing)


def _also_declared(statement: str) -> list[str]:
    """All that `export const a = 1, b = 2` or `export const { a, b } = c` might declare."""
    if re.search(r"export (?:const|let|var)\s*[{\[]", statement):
        return re.findall(r"[\w$]+", statement)
    names, position, open_brackets = [], 0, 0
    for found in re.finditer(r",\s*([\w$]+)", statement):
        open_brackets += layout.depth(statement[position : found.start()])
        position = found.start()
        if not open_brackets:
            names.append(found[1])
    return names
