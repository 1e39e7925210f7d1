"""stray-lines: beside the real edit, some lines change with no tie to the ask, nor to the other edits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.ask import is_named_by_person, says_any
from scopegate.checks.lost.intent import Intent, details_of
from scopegate.checks.strays.comparison import is_record
from scopegate.checks.strays.in_passing import VALUE, Revalued
from scopegate.checks.strays.passages import Line, Passage, Passages
from scopegate.model.change import FileChange
from scopegate.model.credentials.masking import mask
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.wording import named

_ABOUT_VERSIONS = "bump upgrade downgrade update release version dependency dependabot deps pin migration"
_PLACEHOLDER = r"[{$%]"  # a string with one is code
_LONGEST = 40  # a longer value is better read in the diff
_MOST_VALUES = 3


class _Stray(NamedTuple):
    """The first new line of a passage that strays, and a sentence on its value if only that changes."""

    file: FileChange
    line: Line
    detail: str = ""


def check(
    facts: Facts, passages: Passages, revalued: Sequence[Revalued], mixed: Sequence[FileChange]
) -> Iterator[Finding]:
    """`mixed` are the files whose every edit is judged. In the others, only a changed value is."""
    strays = [stray for line in revalued for stray in _stray_value(facts, passages, line)]
    if mixed and not Intent(details_of(facts)).takes_away:  # a rework touches what it must
        strays += (stray for file in mixed if not is_record(file) for stray in _stray_edits(facts, passages, file))
    by_place: dict[tuple[str, str | None], list[_Stray]] = defaultdict(list)
    for stray in strays:
        holder = stray.line.holder
        symbol = holder.name if holder else None
        is_test = holder and facts.code.is_test_code(stray.file, holder)
        if not (is_test or is_named_by_person(facts, stray.file.path, symbol)):
            by_place[stray.file.path, symbol].append(stray)
    for (path, symbol), own in by_place.items():
        numbers = sorted({stray.line.number for stray in own})
        evidence = (Evidence.after(facts.change, path, number, "changed here") for number in numbers)
        details = list(dict.fromkeys(stray.detail for stray in own if stray.detail))[:_MOST_VALUES]
        message = f"The edit at line {numbers[0]} has no tie to the task or to the other edits."
        finding = Finding.of("stray-lines", path, " ".join([message, *details]), *evidence)
        yield finding._replace(symbol=symbol, confidence=Confidence.LIKELY)


def _stray_value(facts: Facts, passages: Passages, line: Revalued) -> Iterator[_Stray]:
    pairs = zip(re.findall(VALUE, line.old), re.findall(VALUE, line.new), strict=True)
    changes = [(old, new) for old, new in pairs if old.strip("\"'") != new.strip("\"'")]
    values = " ".join(new for _, new in changes)
    if not changes or passages.asked_in(values) or re.search(_PLACEHOLDER, values):
        return
    if re.search(r"\d\.\d", values) and says_any(facts, _ABOUT_VERSIONS):
        return
    passage = Passage(line.file, [line.old_number], [line.new_number])
    if (new := _first_new_code(passages, passage)) and passages.stands_apart(passage):
        was, now = changes[0]
        is_shown = max(len(was), len(now)) <= _LONGEST and all(mask(text) == text for text in (line.old, line.new))
        yield _Stray(line.file, new, f"{named([was])} becomes {named([now])}." if is_shown else "")


def _stray_edits(facts: Facts, passages: Passages, file: FileChange) -> Iterator[_Stray]:
    """Edits to the bodies of what was there. New definitions and new headings have rules of their own."""
    others = {each.new for each in facts.code.definitions_in(file) if each.change != "body"}
    for passage in _joined(passages, file):
        new = _first_new_code(passages, passage)
        if not new or (file.kind is Kind.DOCS and len(passages.lines_in(passage)) < 3):
            continue
        if any(line.holder in others for line in passages.lines_in(passage) if line.holder):
            continue
        if (
            passages.differing_names(passage)
            and passages.stands_apart(passage)
            and passages.is_beside_the_answer(passage)
            and not passages.shares_a_variable(passage)
        ):
            yield _Stray(file, new)


def _joined(passages: Passages, file: FileChange) -> list[Passage]:
    """The file's hunks, with those as one that bring in or take out the same name."""
    groups: list[Passage] = []
    for hunk in file.hunks:
        own = Passage(file, hunk.old_lines, hunk.new_lines)
        names = passages.differing_names(own)
        tied = [group for group in groups if not names.isdisjoint(passages.differing_names(group))]
        removed = [number for each in (*tied, own) for number in each.removed]
        added = [number for each in (*tied, own) for number in each.added]
        groups = [*(group for group in groups if group not in tied), Passage(file, removed, added)]
    return groups


def _first_new_code(passages: Passages, passage: Passage) -> Line | None:
    return next((line for line in passages.lines_in(passage) if line.is_added and line.is_code), None)
