"""Users' text in GitHub's Markdown. It stays text: no link, tag, mention or reference."""

import re
from urllib.parse import quote

from scopegate.model.credentials.masking import mask
from scopegate.report.summary import is_linkable, printable


def code(text: str) -> str:
    text = printable(text)
    ticks = "`" * (_longest_run(text) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def prose(text: str) -> str:
    """Render a message, in which backticks mark names."""
    pieces = re.split(r"(?<!`)`([^`]+)`(?!`)", printable(text))
    return "".join(code(piece) if number % 2 else _escaped(piece) for number, piece in enumerate(pieces))


def block(text: str, language: str = "") -> str:
    fence = "`" * max(3, _longest_run(text) + 1)
    return "\n".join([fence + language, *map(printable, mask(text).split("\n")), fence])


def link(markdown: str, url: str | None) -> str:
    if not url or not is_linkable(url):
        return markdown
    return f"[{markdown}]({quote(url, safe=':/?#=&%@+~', errors='replace')})"


def folded(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|~&$!#]", r"\\\g<0>", text)
    # A backslash does not stop a mention, a reference or a bare link. A word joiner does, unseen.
    return re.sub(r"@|#(?=\d)|:(?=//)|www(?=\.)", "\\g<0>\u2060", text)


def _longest_run(text: str) -> int:
    return max(map(len, re.findall(r"`+", text)), default=0)
