"""The blocks of a Markdown text, in linear time. Importing this is slow."""

from itertools import count

from markdown_it import MarkdownIt
from markdown_it.token import Token

from scopegate import limits


def blocks_of(markdown: str, *disabled: str) -> list[Token]:
    """Parse with some of markdown-it's rules off.

    Each quotation looks ahead through all the lines that could continue it without a `>`, which takes quadratic time.
    So past a limit on such lines, each of them ends its quotation.
    """
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MARKDOWN_DEPTH}).disable(["inline", *disabled])
    unmarked = count(1)
    parser.block.ruler.push("lazy", lambda *_: next(unmarked) > limits.MARKDOWN_LAZY_LINES, {"alt": ["blockquote"]})
    return parser.parse(markdown)
