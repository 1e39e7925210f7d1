"""code-lost: beside the real edit, a few lines are cut out of code or text that stays."""

import re
from collections.abc import Iterator, Mapping, Sequence

from scopegate.checks.lost.intent import Intent, details_of
from scopegate.checks.lost.lines import Arrivals, is_answered, removed_code, symbol_of, with_lost_lines
from scopegate.checks.strays.passages import Passage, Passages
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.similarity import worded_lines
from scopegate.model.wording import counted

_LEAST_COMMENTS = 2  # lines in one file
_DECLARATION = r"(?:const|let|var|val) |\w+ :?= "  # a variable goes when its last use does
_REMINDER = r"\b(?:TODO|FIXME|XXX|HACK)\b"  # it goes when the work is done


def check(facts: Facts, passages: Passages, cuts: Mapping[FileChange, Sequence[Hunk]]) -> Iterator[Finding]:
    if Intent(details_of(facts)).takes_away:
        return
    arrivals = Arrivals(facts.change.files)
    for file, hunks in cuts.items():
        if not (old := facts.code.parse(file.old)):
            continue
        code, comments = [], []
        for hunk in hunks:
            if arrivals.hold_most_of(worded_lines(hunk.removed)) or not _is_inside_what_stays(facts, file, hunk):
                continue
            if not passages.stands_apart(Passage(file, hunk.old_lines)) or is_answered(facts, file, [hunk]):
                continue
            lines = removed_code(old, [hunk])
            if not all(re.match(_DECLARATION, line) for line in lines):
                code.append(hunk)
            elif not lines and not re.search(_REMINDER, "\n".join(hunk.removed)):
                comments.append(hunk)
        if code:
            yield _finding(facts, file, code, "text" if file.kind is Kind.DOCS else "code")
        elif _size(comments) >= _LEAST_COMMENTS:
            yield _finding(facts, file, comments, "comments")


def _is_inside_what_stays(facts: Facts, file: FileChange, hunk: Hunk) -> bool:
    """A definition that goes whole is judged by its uses, and a test by its claims."""
    old = facts.code.parse(file.old)
    if not old or not facts.code.is_read(file):
        return True
    gone = {each.old for each in facts.code.definitions_in(file) if not each.new}
    holders = {old.definition_on(line) for line in hunk.old_lines}
    return not any(
        not gone.isdisjoint((each, *each.ancestors)) or facts.code.is_test_code(file, each) for each in holders
    )


def _size(hunks: Sequence[Hunk]) -> int:
    return sum(len(worded_lines(hunk.removed)) for hunk in hunks)


def _finding(facts: Facts, file: FileChange, hunks: Sequence[Hunk], what: str) -> Finding:
    message = f"Beside the real edit, it loses {counted(_size(hunks), 'line')} of {what} with no tie to the task."
    starts = (next(line for line, text in enumerate(hunk.removed, hunk.old_start) if text.strip()) for hunk in hunks)
    evidence = (Evidence.before(facts.change, file.paths[-1], line, "removed here") for line in starts)
    finding = Finding.of("code-lost", file.path, message, *evidence, level=Level.WARN)
    finding = finding._replace(symbol=symbol_of(facts, file, hunks), confidence=Confidence.LIKELY)
    return with_lost_lines(finding, file, hunks)
