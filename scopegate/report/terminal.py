"""The text report with colour and clickable links."""

from scopegate.model.verdict import Verdict
from scopegate.report import text
from scopegate.report.summary import printable

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "magenta": 35}


class Colours(text.Style):
    has_links = True

    def paint(self, text: str, tone: str) -> str:
        return f"\x1b[{_CODES[tone]}m{text}\x1b[0m"

    def link(self, text: str, url: str | None) -> str:
        return f"\x1b]8;;{printable(url)}\x1b\\{text}\x1b]8;;\x1b\\" if url else text


def render(verdict: Verdict) -> str:
    return text.render(verdict, Colours())
