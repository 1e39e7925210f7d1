"""What a small change does in passing: it edits or cuts some lines, retouches a function or adds one.

This module only finds the candidates, so that a change with none loads nothing more.
"""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from scopegate import limits
from scopegate.checks.ask import sentences_of
from scopegate.checks.byproducts import bare
from scopegate.code.definition import FUNCTIONS, TYPES
from scopegate.code.pairing import DefinitionChange
from scopegate.languages import language_of
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, is_markup, is_test_data
from scopegate.model.similarity import worded_lines

VALUE = r"""\"[^"]*"|'[^']*'|\b(?:\d[\d_.]*|[Tt]rue|[Ff]alse)\b"""
_KEY = r"""["'][\w.@/-]+["']\s*(?::|=>)"""  # it is no value
_LONGEST_LINE = 300
_LEAST_ADDITION = 3  # lines


class Revalued(NamedTuple):
    """A line that changes in nothing but its values."""

    file: FileChange
    old_number: int
    new_number: int
    old: str
    new: str


def check(facts: Facts, reported: Set[str | None]) -> Iterator[Finding]:
    """`reported` holds the paths in which a coarser rule has found a stray."""
    files = [file for file in facts.change.files if file.is_handwritten and not is_test_data(file.path)]
    written = [file for file in files if file.kind is not Kind.TEST]
    hunks, size = sum(len(file.hunks) for file in written), sum(file.added + file.removed for file in files)
    if hunks > limits.STRAY_HUNKS or size > limits.STRAY_LINES or not sentences_of(facts):
        return
    needed = [file for file in written if file.path not in reported]
    yield from _check_lines(facts, [file for file in needed if file.old and file.new], 2 * hunks <= limits.STRAY_HUNKS)
    sources = (file for file in needed if file.kind is Kind.SOURCE)
    if added := [each for file in sources for each in facts.code.definitions_in(file) if _is_addition(facts, each)]:
        from scopegate.checks.strays import additions

        yield from additions.check(facts, added)


def _check_lines(facts: Facts, files: Sequence[FileChange], is_tiny: bool) -> Iterator[Finding]:
    mixed = [file for file in files if is_tiny and len(file.hunks) > 1 and file.kind in (Kind.SOURCE, Kind.DOCS)]
    revalued = [line for file in files for line in _revalued_lines(file)]
    shortened = {file: hunks for file in files if (hunks := _cuts(file))}
    cosmetic = {file: changes for file in files if (changes := _retouched_functions(facts, file))}
    is_retouched = sum(map(len, cosmetic.values())) > 1
    if not (mixed or revalued or shortened or is_retouched):
        return
    from scopegate.checks.strays.passages import Passages

    passages = Passages(facts)
    if mixed or revalued:
        from scopegate.checks.strays import lines

        yield from lines.check(facts, passages, revalued, mixed)
    if shortened:
        from scopegate.checks.strays import cuts

        yield from cuts.check(facts, passages, shortened)
    if is_retouched:
        from scopegate.checks.strays import retouched

        yield from retouched.check(facts, passages, cosmetic)


def _revalued_lines(file: FileChange) -> Iterator[Revalued]:
    """Of markup, only a script's plain values count. The others are layout, which follows from any edit nearby."""
    if file.kind not in (Kind.SOURCE, Kind.CONFIG) or language_of(file.path).role == "markup":
        return
    moved = moved_lines(file)
    for hunk in file.hunks:
        if hunk.removed and hunk.added:
            before, after = _by_outline(hunk.removed, hunk.old_start), _by_outline(hunk.added, hunk.new_start)
            for outline, (old_number, old) in before.items():
                is_layout = is_markup(file.path) and any(mark in old for mark in "<=:\"'")
                if (new := after.get(outline)) and not (is_layout or {old, new[1]} <= moved):
                    yield Revalued(file, old_number, new[0], old, new[1])


def moved_lines(file: FileChange) -> set[str]:
    """The texts that go and come back, in another place or with other indentation."""
    return {text.strip() for _, text in file.removed_lines()} & {text.strip() for _, text in file.added_lines()}


def _by_outline(lines: Sequence[str], start: int) -> dict[str, tuple[int, str]]:
    """The numbered lines, by what is left of them without their values. Those that share that cannot be told apart."""
    found: dict[str, list[tuple[int, str]]] = {}
    for number, text in enumerate(lines, start):
        if len(text) <= _LONGEST_LINE:
            outline = re.sub(rf"({_KEY})|{VALUE}", "\\1\n", text.strip())  # no line holds this mark of its own
            found.setdefault(outline, []).append((number, text.strip()))
    return {outline: each[0] for outline, each in found.items() if len(each) == 1 and worded_lines([outline])}


def _cuts(file: FileChange) -> list[Hunk]:
    """The hunks that only take lines out of code or a document."""
    if file.kind not in (Kind.SOURCE, Kind.DOCS) or language_of(file.path).role == "data":
        return []
    return [hunk for hunk in file.hunks if worded_lines(hunk.removed) and not worded_lines(hunk.added)]


def _retouched_functions(facts: Facts, file: FileChange) -> list[DefinitionChange]:
    """The functions with only cosmetic changes, unless the whole file is only reformatted."""
    changes = facts.code.definitions_in(file) if file.kind is Kind.SOURCE else []
    functions = [each for each in changes if each.change == "cosmetic" and each.definition.kind in FUNCTIONS]
    return functions if functions and bare(file.before) != bare(file.after) else []


def _is_addition(facts: Facts, change: DefinitionChange) -> bool:
    """Whether it is a new function or type that runs only if something names it."""
    new = change.new
    if change.old or not (new and new.parent) or new.kind not in (*FUNCTIONS, *TYPES):
        return False
    return len(new.lines) >= _LEAST_ADDITION and not (new.is_implicit or facts.code.is_test_code(change.file, new))
