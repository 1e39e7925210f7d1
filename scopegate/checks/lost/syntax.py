"""code-lost: a file stops parsing."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from scopegate.checks.ask import is_named_by_person
from scopegate.checks.lost import DATA_SUFFIXES
from scopegate.code.parsed import ParsedFile
from scopegate.languages.language import QUOTED
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import is_test_or_example, suffix_of
from scopegate.model.level import Level
from scopegate.model.paths import name_of

_TEMPLATE = r"(?<!\$)\{\{|\{%|<%|//#if|(?<![\"\w])[$@]\{?[A-Z_]{2}"  # such a file is valid only once it is filled in
_STRICT_JSON = ("package.json", "composer.json")
# Settings whose tools take trailing commas.
_LENIENT_JSON = r"(?:^|/)(?:\.|[jt]sconfig|appsettings|launchSettings|devcontainer|deno|turbo|wrangler|renovate)"
# A fence or a sentence from a model's reply, a line of a diff or of a conflict, or a numbered line of a listing.
_NOT_CODE = r"```|[A-Z][a-z']*(?: [\w',]+){3,}[.:!]$|@@ -\d|={7}$|\|{7}| *\d+[\t|→]"
_REMEDY = "Mend its syntax. If the file was cut short, put the rest back."


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    for file in files:
        fault = _in_data(facts, file) if suffix_of(file.path) in DATA_SUFFIXES else _in_code(facts, file)
        if fault and not is_named_by_person(facts, file.path):
            message, evidence = fault
            finding = Finding.of("code-lost", file.path, message, evidence, level=Level.WARN)
            yield finding._replace(remedy=_REMEDY, confidence=Confidence.LIKELY)


def _in_code(facts: Facts, file: FileChange) -> tuple[str, Evidence] | None:
    """A grammar's error is not enough, since valid code may be newer than the grammar. Look for a sign of damage."""
    old, new = facts.code.parse(file.old), facts.code.parse(file.new)
    if not new or (old and old.has_errors) or (not old and is_test_or_example(file.path)):
        return None
    says = "It no longer parses" if old else "It does not parse"
    lines = facts.code.misread_lines(file)
    evidence = Evidence.first_change(facts.change, file)
    if lines:
        evidence = Evidence.after(facts.change, file.path, lines[0], "the first changed line that does not parse")
    if _unbalances_brackets(file, old, new):
        return f"{says}: its brackets do not match.", evidence
    misread = set(lines)
    if any(re.match(_NOT_CODE, text) for line, text in file.added_lines() if line in misread and new.is_code(line)):
        return f"{says}: it holds text that is not code.", evidence
    hunks = [hunk for hunk in file.hunks if not misread.isdisjoint(hunk.new_lines)]
    if old and all(map(_only_drops_signs, hunks or file.hunks)):
        return f"{says}: something is missing from it.", evidence
    return None


def _unbalances_brackets(file: FileChange, old: ParsedFile | None, new: ParsedFile) -> bool:
    """Whether the changed lines open more brackets than they did, or fewer. No new syntax does that.

    The grammar has lost its way, so it cannot say where strings are. The count must be off both with and without them.
    """
    before = "\n".join(old.code_in(old.span_of_line(line)) for line, _ in file.removed_lines()) if old else ""
    after = "\n".join(new.code_in(new.span_of_line(line)) for line, _ in file.added_lines())
    readings = [(before, after), (re.sub(QUOTED, "", before), re.sub(QUOTED, "", after))]
    return all(_open_brackets(one) != _open_brackets(other) for one, other in readings)


def _open_brackets(code: str) -> list[int]:
    return [code.count(pair[0]) - code.count(pair[1]) for pair in ("()", "[]", "{}")]


def _only_drops_signs(hunk: Hunk) -> bool:
    """Whether a hunk only deletes lines, or writes no sign that was not there. New syntax would need one."""
    removed, added = (Counter(re.findall(r"[^\w\s]", "\n".join(lines))) for lines in (hunk.removed, hunk.added))
    words = [len(re.findall(r"\w+", "\n".join(lines))) for lines in (hunk.removed, hunk.added)]
    return not hunk.added or (added < removed and words[1] <= words[0])


def _in_data(facts: Facts, file: FileChange) -> tuple[str, Evidence] | None:
    if is_test_or_example(file.path) or _only_changes_values(file):
        return None
    if _is_valid(file, file.after) or (file.old and not _is_valid(file, file.before)):
        return None
    if any(re.search(_TEMPLATE, text) for _, text in file.added_lines()):
        return None
    format = {"yml": "YAML", "jsonc": "JSON"}.get(suffix := suffix_of(file.path), suffix.upper())
    return f"It is {'no longer' if file.old else 'not'} valid {format}.", Evidence.first_change(facts.change, file)


def _only_changes_values(file: FileChange) -> bool:
    """Whether only digits change, or in YAML only words. These are the commonest edits, and need no parser."""
    value = r"(?<![\w&*\\])\w+" if suffix_of(file.path) in ("yaml", "yml") else r"\d+"
    sides = ((re.sub(value, "0", "\n".join(lines)) for lines in (hunk.removed, hunk.added)) for hunk in file.hunks)
    return all(before == after for before, after in sides)


def _is_valid(file: FileChange, text: str) -> bool:
    """Read a format as its most lenient readers do. Most JSON has none that take a comma at the end of a list."""
    if suffix_of(file.path) == "json":
        with suppress(ValueError, RecursionError):
            json.loads(text, parse_int=str)
            return True
        if name_of(file.path) in _STRICT_JSON or not (_has_comments(text) or re.search(_LENIENT_JSON, file.path)):
            return not text.strip()
    from scopegate.checks.ci.documents import UnreadableError, load  # its parsers are slow to import

    try:
        load(file.path, text)
    except UnreadableError as error:
        return not isinstance(error.__cause__, ValueError)  # else it is only past a limit
    return True


def _has_comments(text: str) -> bool:
    return any(found[0][0] == "/" for found in re.finditer(r'"(?:\\.|[^"\\])*"?|/[/*]', text))
