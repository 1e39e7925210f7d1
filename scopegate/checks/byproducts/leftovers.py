"""leftover-code: breakpoints, debug output, code in comments, and notes that say a line must not stay."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from scopegate.checks.ask import is_named_by_person, says_any
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Spans
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind, suffix_of
from scopegate.model.similarity import squeezed
from scopegate.model.wording import listed
from scopegate.model.words import path_words
from scopegate.tables import load_table

_KNOWN = load_table(__package__, "leftovers.toml")
_LONGEST_LINE = 300
_LEAST_COMMENTED = 2  # lines. One alone is often an example or a formula
_LINE_COMMENT = r"\s*(?://(?![/!])|#(?![!\[]))\s?(.*)"
_CALL = r"(?:await |return |yield |new )?[\w$@.:>?!-]+\(.*"
_ASSIGNMENT = r"(?:(?:const|let|var|val|auto) )?[\w$@.\[\]>-]+ (?:[-+|:]?=) \S.*"
_CODE = rf"(?:{_CALL}|{_ASSIGNMENT})(?<!\.)|(?:if|for|while|def|else|elif|try|with|\}})(?!\w).*[{{:]|return\b.*;"
_BRACKETS = r"[\])};, ]*|end"


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    moved = {text.strip() for file in facts.change.files for _, text in file.removed_lines()}
    for file in files:
        parsed = facts.code.parse(file.new)
        if not parsed or not facts.code.is_read(file) or is_named_by_person(facts, file.path):
            continue
        lines = {n: text for n, text in file.added_lines() if text.strip() not in moved and len(text) <= _LONGEST_LINE}
        found = {
            "a breakpoint": _statements(parsed, lines, _pattern("breakpoints", file)),
            "debug output": _debug_output(facts, file, parsed, lines),
            "code in comments": _commented_code(facts, file, parsed, lines),
            "a note that it must not stay": _reminders(parsed, lines),
        }
        if found := {what: numbers for what, numbers in found.items() if numbers}:
            places = sorted((number, what) for what, numbers in found.items() for number in numbers)
            evidence = (Evidence.after(facts.change, file.path, number, what) for number, what in places)
            finding = Finding.of("leftover-code", file.path, f"It gains {listed(list(found))}.", *evidence)
            yield finding._replace(confidence=Confidence.LIKELY)


def _pattern(key: str, file: FileChange) -> str:
    """The pattern for a kind of statement in a file's language. It is empty if there is none."""
    entries = (entry for entry in _KNOWN["language"] if suffix_of(file.path) in entry["suffixes"].split())
    return next((entry.get(key, "") for entry in entries), "")


def _statements(parsed: ParsedFile, lines: dict[int, str], pattern: str) -> list[int]:
    """The lines that start with such a statement, and not inside a comment or a string."""
    numbers = [number for number, text in lines.items() if pattern and re.match(pattern, text.strip())]
    strings = Spans(parsed.syntax.strings if numbers else ())
    return [line for line in numbers if parsed.is_code(line) and not strings.around(parsed.span_of_line(line).start)]


def _debug_output(facts: Facts, file: FileChange, parsed: ParsedFile, lines: dict[int, str]) -> list[int]:
    """Output that is labelled so, or the first that a quiet file prints. A program's front is meant to print."""
    pattern = _pattern("prints", file)
    numbers = _statements(parsed, lines, pattern)
    writing = sorted({*numbers, *_statements(parsed, lines, _KNOWN["logs"])})
    if not writing or says_any(facts, _KNOWN["asks"]["debugging"]):
        return []
    is_front = not path_words(file.path).isdisjoint(_KNOWN["fronts"].split()) or file.after.startswith("#!")
    is_quiet = file.old and not any(re.match(pattern, line.strip()) for line in file.before.split("\n"))
    is_unexpected = (
        is_quiet and not is_front and file.kind is Kind.SOURCE and not says_any(facts, _KNOWN["asks"]["output"])
    )
    labelled = {number for number in writing if re.search(_KNOWN["debug_label"], lines[number])}
    return sorted(labelled.union(numbers if is_unexpected else ()))


def _commented_code(facts: Facts, file: FileChange, parsed: ParsedFile, lines: dict[int, str]) -> list[int]:
    """Runs of comments that hold nothing but code, or the old form of a line. Words above them make an example."""
    marked = {n: found[1].strip() for n, text in lines.items() if (found := re.fullmatch(_LINE_COMMENT, text))}
    comments = {number: text for number, text in marked.items() if not parsed.is_code(number)}
    if not comments or says_any(facts, _KNOWN["asks"]["comments"]):
        return []
    old = facts.code.parse(file.old)
    replaced = {squeezed(text) for number, text in file.removed_lines() if old and old.is_code(number)}
    starts = []
    for _, run in groupby(enumerate(comments), key=lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        texts = [comments[number] for number in numbers if not re.fullmatch(_BRACKETS, comments[number])]
        above = parsed.text_in(parsed.span_of_line(numbers[0] - 1))
        if not texts or re.fullmatch(_LINE_COMMENT, above) or not re.fullmatch(_CODE, texts[0]):
            continue
        code = sum(bool(re.fullmatch(_CODE, text)) for text in texts)
        if (code >= _LEAST_COMMENTED and 2 * code > len(texts)) or squeezed(texts[0]) in replaced:
            starts.append(numbers[0])
    return starts


def _reminders(parsed: ParsedFile, lines: dict[int, str]) -> list[int]:
    """The lines whose own comment says that they are not meant to be merged."""
    numbers = (number for number, text in lines.items() if re.search(_KNOWN["must_not_stay"], text))
    return [n for n in numbers if not re.search(_KNOWN["must_not_stay"], parsed.code_in(parsed.span_of_line(n)))]
