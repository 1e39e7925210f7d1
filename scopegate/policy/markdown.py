"""What a Markdown text says: the lines that declare a scope, and its author's own prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it.token import Token

from scopegate import limits
from scopegate.model.commonmark import blocks_of

NumberedLine = tuple[int, str]

_HEADING = re.compile(r"[\W_]*(allowed|forbidden)\s+paths(?:\s*\([^()]*\))?[\W_]*", re.IGNORECASE)
_BOLD_LINE = re.compile(r"(\*\*|__)[\w ()]+:?\1:?\s*")
_PATH_LIKE = r"(?!https?:|<)(\u2022\s*)?(!?`[^`]+`.*|\S*[^\s.:!?,]|(?i:goal|max-\w+):.*|[^\s/]*/.*[^.:!?])"
_NO_ANSWER = re.compile(r"[_*(]*(no response|none|n/a|tbd|-)[_*).]*", re.IGNORECASE)


def scope_entries(markdown: str) -> list[NumberedLine] | None:
    """Each entry with its line, or None if the text declares nothing. Forbidden paths come last, as `!` entries."""
    block: list[NumberedLine] = []
    sections: dict[str, list[NumberedLine]] = {"allowed": [], "forbidden": []}
    section, tokens = None, _parse(markdown)
    for previous, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "fence" and re.match(r"(?i)\s*scope(:|\s|$)", token.info):
            section = None
            block += _lines(token)
        elif token.type == "fence" and section:
            sections[section] += (entry for entry in _lines(token) if _is_entry(entry[1].strip(), is_prose=False))
        elif token.type == "hr":
            section = None
        elif previous and previous.type == "heading_open":
            section = _section_named(token.content)
        elif token.type == "inline":
            for line, text in _lines(token):
                if token.level == 1 and _BOLD_LINE.fullmatch(text):
                    section = _section_named(text)
                elif section and _is_entry(text := _as_shown(text.strip()), is_prose=token.level == 1):
                    sections[section].append((line, text))
    forbidden = [(line, _negated(text)) for line, text in _ticked(sections["forbidden"])]
    return [*block, *_ticked(sections["allowed"]), *forbidden, *_too_deep(tokens)] or None


def prose_of(markdown: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each paragraph or list item with its line, and the headings, lead-ins and items that it stands under.

    Quotations, code, empty check boxes and whatever is folded into `<details>` are left out.
    """
    headings: dict[str, str] = {}
    leads: dict[int, str] = {}  # by level of nesting
    quotes = folds = 0
    lines = re.split(r"\r\n?|\n", markdown)
    for previous, token in pairwise(_parse(markdown)):
        quotes += previous.nesting if previous.tag == "blockquote" else 0
        if token.type != "inline" or not token.map or quotes:
            continue
        text, line = token.content, token.map[0]
        is_folded = folds > 0 or "<details" in text or "<pre" in text
        folds = max(folds + len(re.findall("<(?:details|pre)", text)) - len(re.findall("</(?:details|pre)", text)), 0)
        is_code = token.level == 1 and "".join(lines[line : line + 1]).startswith(("    ", "\t"))
        if is_folded or is_code:
            continue
        if previous.type == "heading_open" or (token.level == 1 and _BOLD_LINE.fullmatch(text)):
            tag = previous.tag if previous.type == "heading_open" else "h7"
            headings, leads = {outer: each for outer, each in headings.items() if outer < tag} | {tag: text}, {}
            continue
        leads = {level: each for level, each in leads.items() if level < token.level}
        if not any(each.startswith("[ ]") for each in (text, *leads.values())):
            yield line + 1, text, [*headings.values(), *leads.values()]
        if token.level > 1 or text.rstrip("*_").endswith(":"):
            leads[token.level] = text.rpartition("\n")[2] if token.level == 1 else text


def _too_deep(tokens: list[Token]) -> list[NumberedLine]:
    """Stand in for what the parser dropped as nested too deep, with an entry that no scope accepts."""
    for token in tokens:
        if token.level >= limits.MARKDOWN_DEPTH - 1 and token.map:
            return [(token.map[0] + 1, f"Text nested over {limits.MARKDOWN_DEPTH} deep")]
    return []


def _parse(markdown: str) -> list[Token]:
    if re.search(r"(?i)```scope\\n", markdown):  # an agent's shell passed its line breaks on as backslash and n
        markdown = markdown.replace("\\n", "\n")
    # A block still counts when it is pasted with its indentation, or follows a tag such as <summary>.
    return blocks_of(_without_comments(markdown.removeprefix("\ufeff")), "code", "html_block", "reference")


def _without_comments(markdown: str) -> str:
    """Blank each comment but keep its lines. A Markdown parser misses those that start inside a paragraph."""
    code_or_comment = r"`[^`\n]+`|<!--.*?(?:-->|\Z)"
    return re.sub(code_or_comment, _blank_comment, markdown, flags=re.DOTALL)


def _blank_comment(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found[0].endswith("-->") else found[0]


def _section_named(heading: str) -> str | None:
    found = _HEADING.fullmatch(heading)
    return found[1].lower() if found else None


def _as_shown(text: str) -> str:
    """What a reader sees of a link, and of the escapes that editors put before `*` and `_`."""
    text = re.sub(r"^\[(.{1,1000}?)\]\([^()]{0,1000}\)$", r"\1", text)
    return text if "`" in text else re.sub(r"(?<![^\W_])\\(?=\*)|\\(?=_)", "", text)


def _is_entry(text: str, *, is_prose: bool) -> bool:
    """Tell whether a line is an entry. Issue forms write bare lines, so prose counts if it looks like a path."""
    if text in ("", "[ ]") or _NO_ANSWER.fullmatch(text):
        return False
    return not is_prose or bool(re.fullmatch(_PATH_LIKE, text))


def _ticked(entries: list[NumberedLine]) -> list[NumberedLine]:
    """Drop the empty check boxes if any is ticked: they are choices that were passed over, as in an issue form."""
    is_a_choice = any(text.lower().startswith("[x] ") for _, text in entries)
    return [entry for entry in entries if not (is_a_choice and entry[1].startswith("[ ] "))]


def _lines(token: Token) -> Iterator[NumberedLine]:
    first = (token.map[0] if token.map else 0) + (2 if token.type == "fence" else 1)
    return enumerate(token.content.removesuffix("\n").split("\n"), first)


def _negated(text: str) -> str:
    entry = re.sub(r"^\s*(?:[-*+]\s+|\u2022\s*)?(?:\[[ xX]\]\s+)?", "", text)
    return entry if not entry or entry.startswith(("#", "!", "`!")) else f"!{entry}"
