"""Vue, Svelte and Astro: JavaScript in a page's script blocks."""

import re

from scopegate.graph.language import Outline, Scan
from scopegate.graph.languages import javascript

_SCRIPT = rb"""<!--(?:[^-]+|-(?!->))*|<script\b(?:[^>"]+|"[^"]*"?)*>?([^<]*(?:<(?!/script>)[^<]*)*)"""
_FRONT_MATTER = rb"\A\s*---((?:.+|\n(?!---))*)"


class Reader(javascript.Reader):
    @staticmethod
    def scan(source: bytes) -> Scan:
        kept, position = [], 0
        for block in re.finditer(_SCRIPT + b"|" + _FRONT_MATTER, source):
            if group := block.lastindex:
                kept += [b"\n" * source.count(b"\n", position, block.start(group)), block[group], b";"]
                position = block.end()
        return javascript.Reader.scan(b"".join(kept))

    def outline(self, path: str, text: str) -> Outline | None:
        """A compiler decides what a component exports."""
        return None
