"""The lines of a Markdown text that belong to a scope declaration."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

Entry = tuple[int, str]

_HEADING = re.compile(r"\W*(allowed|forbidden)\s+paths\W*", re.IGNORECASE)
_PATH_LIKE = r"(?!https?:)(\u2022\s*)?(!?`[^`]+`.*|\S*[^\s.:!?,]|(?i:goal|max-\w+):.*|[^\s/]*/.*[^.:!?])"
_NO_ANSWER = re.compile(r"[_*(]*(no response|none|n/a|-)[_*).]*", re.IGNORECASE)


def scope_entries(markdown: str) -> list[Entry] | None:
    """Each entry with its line, or None if the text declares nothing. Forbidden paths come last, as `!` entries."""
    sections: dict[str, list[Entry]] = {"allowed": [], "forbidden": []}
    fenced, section = False, None
    if re.search(r"(?i)```scope\\n", markdown):  # an agent's shell passed its line breaks on as backslash and n
        markdown = markdown.replace("\\n", "\n")
    # A block still counts when it is pasted with its indentation, or follows a tag such as <summary>.
    parser = MarkdownIt("commonmark").disable(["inline", "code", "html_block"])
    tokens = parser.parse(_without_comments(markdown.removeprefix("\ufeff")))
    for previous, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "fence" and re.match(r"(?i)\s*scope(:|\s|$)", token.info):
            fenced, section = True, None
            sections["allowed"] += _lines(token)
        elif token.type == "inline" and previous and (previous.type == "heading_open" or _is_bold_line(token)):
            heading = _HEADING.fullmatch(token.content)
            section = heading[1].lower() if heading else None
        elif token.type == "hr":
            section = None
        elif section and token.type in ("inline", "fence"):
            is_prose = token.type == "inline" and token.level == 1
            sections[section] += [entry for entry in _lines(token) if _is_entry(entry[1].strip(), is_prose)]
    entries = sections["allowed"] + [(line, _negated(text)) for line, text in sections["forbidden"]]
    return entries if entries or fenced else None


def _without_comments(markdown: str) -> str:
    """Blank each comment but keep its lines. A Markdown parser misses those that start inside a paragraph."""
    code_or_comment = r"`[^`\n]+`|<!--.*?(?:-->|\Z)"
    return re.sub(code_or_comment, _blank_comment, markdown, flags=re.DOTALL)


def _blank_comment(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found[0].endswith("-->") else found[0]


def _is_bold_line(token: Token) -> bool:
    return token.level == 1 and bool(re.fullmatch(r"\*\*[\w ]+:?\*\*:?", token.content))


def _is_entry(text: str, is_prose: bool) -> bool:
    """Issue forms write bare lines, so a paragraph's line counts if it looks like a path."""
    if _NO_ANSWER.fullmatch(text):
        return False
    return not is_prose or bool(re.fullmatch(_PATH_LIKE, text))


def _lines(token: Token) -> Iterator[Entry]:
    first = (token.map[0] if token.map else 0) + (2 if token.type == "fence" else 1)
    return enumerate(token.content.removesuffix("\n").split("\n"), first)


def _negated(text: str) -> str:
    entry = re.sub(r"^\s*(?:[-*+]\s+|\u2022\s*)?(?:\[[ xX]\]\s+)?", "", text)
    return entry if not entry or entry.startswith(("#", "!", "`!")) else f"!{entry}"
