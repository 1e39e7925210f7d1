"""code-lost and change-undone: work that a change destroys by accident.

Each part is imported only for a change that may concern it, since most concern none.
"""

from collections.abc import Iterator

from scopegate.model.change import LINK_MODE, FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, is_test_data, suffix_of

DATA_SUFFIXES = ("json", "jsonc", "yaml", "yml", "toml")
LEAST_LOST = 3  # lines
# Signs of a comment in some language.
_MARKS = ("#", "//", "/*", "--", '"""', "... ", "…")
_LEADING_MARKS = (";", "%", "'", "(", "{%", "{*", "{{!", "@*", "::", "REM ", "rem ")


def check(facts: Facts) -> Iterator[Finding]:
    files = [file for file in facts.change.files if _is_text(file)]
    yield from _code_lost(facts, files)
    if facts.undoings:
        from scopegate.checks.lost import undone

        yield from undone.check(facts)


def remarks(facts: Facts) -> Iterator[str]:
    if facts.is_history_partial:
        yield (
            "Some recent versions of the changed files are missing from this clone, or are past a limit, "
            "so `change-undone` did not compare them."
        )


def _code_lost(facts: Facts, files: list[FileChange]) -> Iterator[Finding]:
    """Ask each part in turn. A file gets the first finding, since the later ones would follow from it."""
    found: dict[str | None, Finding] = {}
    if marked := [file for file in files if "<<<<<<<" in file.after or ">>>>>>>" in file.after]:
        from scopegate.checks.lost import markers

        found |= {each.path: each for each in markers.check(facts, marked)}
    files = [file for file in files if file.is_handwritten and not is_test_data(file.path) and file.path not in found]
    if shortened := [file for file in files if _may_be_shortened(file)]:
        from scopegate.checks.lost import placeholders

        found |= {each.path: each for each in placeholders.check(facts, shortened)}
    if suspects := [file for file in files if file.path not in found and _may_not_parse(facts, file)]:
        from scopegate.checks.lost import syntax

        found |= {each.path: each for each in syntax.check(facts, suspects)}
    if smaller := [file for file in files if file.path not in found and _may_have_lost_content(file)]:
        from scopegate.checks.lost import vanished

        found |= {each.path: each for each in vanished.check(facts, smaller)}
    yield from found.values()


def _is_text(file: FileChange) -> bool:
    return all(side.text is not None and side.mode != LINK_MODE for side in (file.old, file.new) if side)


def _may_be_shortened(file: FileChange) -> bool:
    """Whether a file loses lines, and gains what may be a remark where it does not grow much."""
    if not file.old:
        return file.kind is Kind.SOURCE and any(ellipsis in file.after for ellipsis in (" ... ", "…"))
    if all(len(hunk.removed) <= len(hunk.added) for hunk in file.hunks):
        return False
    lines = (line.strip() for hunk in file.hunks if len(hunk.added) <= len(hunk.removed) + 3 for line in hunk.added)
    return any(
        file.kind is Kind.DOCS or line.startswith(_LEADING_MARKS) or any(mark in line for mark in _MARKS)
        for line in lines
    )


def _may_not_parse(facts: Facts, file: FileChange) -> bool:
    if not (file.hunks and file.new):
        return False
    if suffix_of(file.path) in DATA_SUFFIXES:
        return True
    parsed = facts.code.parse(file.new)
    return bool(parsed and parsed.language.has_definitions and parsed.has_errors)


def _may_have_lost_content(file: FileChange) -> bool:
    is_blank = bool(file.new) and (not file.after or file.after.isspace())
    return is_blank or any(len(hunk.removed) - _count_uncommented(hunk) >= LEAST_LOST for hunk in file.hunks)


def _count_uncommented(hunk: Hunk) -> int:
    return sum(not line.lstrip().startswith(("#", "//", "--", "<!--")) for line in hunk.added) if hunk.removed else 0
