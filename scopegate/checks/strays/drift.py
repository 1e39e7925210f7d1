"""Drift into auth or billing code, which blocks. It must pass stricter tests than a stray that only warns."""

import re
from collections.abc import Iterator, Mapping

from scopegate.checks.strays import topics
from scopegate.checks.strays.comparison import ComparedFiles
from scopegate.checks.strays.model import FITTED
from scopegate.checks.strays.signs import UNRELATED_ANSWER, UNRELATED_TIE, Signs
from scopegate.checks.strays.terms import Edit
from scopegate.checks.strays.ties import JOINED, Group, tie_of_lines
from scopegate.code.changed import ChangedCode
from scopegate.model.change import FileChange
from scopegate.model.kinds import is_markup

_MOST_LOOSE_GROUPS = 3  # more groups of code that stand apart make a sweep
_CLEAR_SCORE = 0.25  # above the model's threshold
_FAR_BEHIND = 0.5  # the share of the anchor's answer that a clear stray lacks


def drift_in(comparison: ComparedFiles, signs: Mapping[Edit, Signs]) -> dict[Edit, str]:
    """The sensitive edits that the ask does not explain. Each has its reason, which is empty if its signs give it."""
    found = dict(_beyond_the_topic(comparison))
    for edit in comparison.areas:
        if edit not in signs or _is_work_in_its_area(edit, comparison):
            continue
        if _is_clear_stray(signs[edit]) or _is_unrelated(comparison.ties.group_of[edit], comparison):
            found[edit] = ""
    return found


def _is_work_in_its_area(edit: Edit, comparison: ComparedFiles) -> bool:
    """Whether the files that answer the ask are in the same area. The change has not drifted into it, then."""
    answering = (other for view in comparison.views for other in comparison.ties.group_of[view.anchor])
    areas = (comparison.areas.get(other) for other in answering if not is_markup(other.file.path))
    return comparison.areas[edit] in areas


def _is_clear_stray(signs: Signs) -> bool:
    """Commit messages have no say here, since the author of a stray writes them."""
    signs = signs._replace(unmentioned=1, other_subject=0)
    return signs.untied_code > 0 and signs.behind_anchor > _FAR_BEHIND and FITTED.score(signs) > _CLEAR_SCORE


def _is_unrelated(group: Group, comparison: ComparedFiles) -> bool:
    """Whether a group has next to nothing to do with the ask, whose first clause another group clearly answers."""
    views, ties = comparison.views, comparison.ties
    if not views[0].reading.is_answered:
        return False
    main, asked = ties.group_of[views[0].anchor], views[0].reading.shares.keys()
    is_about_docs = len(asked) > 1 and topics.speaks_of_docs(asked)  # a lone "typo" may be in code too
    if not (comparison.has_code(main) or is_about_docs):
        return False
    if sum(comparison.has_code(each) for each in ties.groups if each is not main) > _MOST_LOOSE_GROUPS:
        return False
    return ties.between(group, main) < UNRELATED_TIE and all(view.answer_of(group) < UNRELATED_ANSWER for view in views)


def _beyond_the_topic(comparison: ComparedFiles) -> Iterator[tuple[Edit, str]]:
    """The sensitive edits that an ask about looks or wording does not explain, each with the reason."""
    if comparison.is_about_looks:
        for edit in _unrelated_to_looks(comparison):
            yield edit, "The task is about looks, and this edit is not."
    if topics.is_editorial(comparison.ask.stems, (edit.file for edit in comparison.edits)):
        for edit in comparison.areas:
            if _changes_a_number(edit.file, comparison.facts.code):
                yield edit, "The task is about wording, and this changes a number."


def _changes_a_number(file: FileChange, code: ChangedCode) -> bool:
    """Whether the code has as many numbers as before, and not the same ones."""
    sides = (side.code_in(side.module.span) if side else "" for side in map(code.parse, (file.old, file.new)))
    before, after = (re.findall(r"(?<![\w.#-])\d+\b", side) for side in sides)
    return len(before) == len(after) and before != after


def _unrelated_to_looks(comparison: ComparedFiles) -> Iterator[Edit]:
    """Polishing the login page does not call for an edit to login.py, so here only the changed lines count."""
    elsewhere = [edit for edit in comparison.edits if edit not in comparison.areas or is_markup(edit.file.path)]
    for edit, area in comparison.areas.items():
        if edit in elsewhere or topics.speaks_of_looks(edit):
            continue
        of_the_area = topics.implied_by(edit.file, area)
        is_asked_for = comparison.ask.stems & (edit.stems | edit.path_stems) - of_the_area
        if not is_asked_for and all(tie_of_lines(edit, other) < JOINED for other in elsewhere):
            yield edit
