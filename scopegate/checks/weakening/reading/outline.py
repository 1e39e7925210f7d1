"""A test file as nested blocks."""

import re

from scopegate.checks.weakening.reading.blocks import Block, Role
from scopegate.checks.weakening.reading.code import Code
from scopegate.checks.weakening.reading.layout import DEEPEST, Span

_LONGEST_HEADING = 4000


def blocks_of(code: Code) -> list[Block]:
    """In order, starting with the file itself."""
    dialect = code.dialect
    file = Block(code, Role.SUITE, code.path.rpartition("/")[2], Span(0, len(code.text)), 0, None)
    blocks = [file]
    for found in code.find(f"(?P<suite>{dialect.suite})|{dialect.definition}", file.span):
        parent = blocks[-1]
        while parent.parent and parent.span.end <= found.start():
            parent = parent.parent
        if block := _block(code, found, parent):
            parent.children.append(block)
            blocks.append(block)
    if dialect.is_script and re.search(dialect.collected, code.path) and all(b.role is not Role.TEST for b in blocks):
        file.role = Role.TEST
    if dialect.has_shadowing:
        _mark_shadows(blocks)
    return blocks


def _block(code: Code, found: re.Match[str], parent: Block) -> Block | None:
    dialect, at, is_in_body = code.dialect, found.start(), parent.role is not Role.SUITE
    if (is_in_body and not dialect.has_subtests) or len(parent.address) > DEEPEST:
        return None
    span = code.layout.block(at)
    heading = code.text[span.start : found.end()] + code.text[found.end() : found.end() + 200].partition("\n")[0]
    role = Role.SUITE if found["suite"] else Role.TEST if re.search(dialect.test, heading) else Role.HELPER
    earliest = parent.children[-1].span.end if parent.children else parent.span.start
    if (is_in_body and role is Role.HELPER) or not earliest <= span.start < found.end() <= span.end <= parent.span.end:
        return None
    named = re.search(dialect.name, code.text[at : min(span.end, at + _LONGEST_HEADING)])
    return Block(code, role, named[named.lastindex or 0] if named else "", span, at, parent)


def _mark_shadows(blocks: list[Block]) -> None:
    last = {(block.parent, block.name): block for block in blocks}
    for block in blocks:
        later = last[block.parent, block.name]
        if later is not block and block.role is not Role.HELPER and not block.code.layout.guards(block.at, 0)[1:]:
            block.shadow = later
