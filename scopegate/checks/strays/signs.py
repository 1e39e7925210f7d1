"""The signs that a file is a stray, which are the features of the fitted model."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.checks.strays import topics
from scopegate.checks.strays.comparison import ComparedFiles, View
from scopegate.checks.strays.terms import Edit
from scopegate.checks.strays.ties import JOINED
from scopegate.model.change import SUBMODULE_MODE, FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind
from scopegate.model.words import stems_of

_FEW_GROUPS = 3
_FAINT = 0.005  # added to two answers that are compared, so that two faint ones are alike
# A group is unrelated if its answer and its tie to the anchor's group stay under these.
UNRELATED_ANSWER = 0.02
UNRELATED_TIE = 1


class Signs(NamedTuple):
    """More of any sign makes a stray more likely. The anchor is the file that best answers the ask."""

    # The file against the ask
    behind_anchor: float = 0  # the share of the anchor's answer that the file's group lacks
    below_average: float = 0  # how much less the file answers than the average file of the change
    unasked_path: float = 0  # how much less of the ask its path holds than the average path
    other_subject: float = 0  # how much less of the ask its commits' subjects hold than the best subject
    ask_length: float = 0  # a terse ask leaves much unsaid
    # Its group against the anchor's
    untied: float = 0  # how far their tie falls short of joining them
    untied_code: float = 0  # the same, where both hold code, which shares more names than other files do
    unrelated: float = 0  # it has next to no answer, and next to no tie
    lone_code: float = 0  # 1 over the number of groups of code that stand apart, if it is one
    own_test: float = 0  # it stands apart with code and a test, as a change of its own does
    # The file itself
    settings: float = 0  # configuration or data, with no code in its group
    commented_out: float = 0
    unmentioned: float = 0  # the share of its name that the messages of its commits leave out
    size: float = 0  # a small edit often supports another
    few_groups: float = 0  # many loose groups make a sweep

    @property
    def is_plain_stray(self) -> bool:
        """Whether the file is unrelated to a change that is otherwise of one piece, or nearly so."""
        return bool(self.unrelated) and self.few_groups >= -math.log(_FEW_GROUPS)


def signs_in(comparison: ComparedFiles) -> dict[Edit, Signs]:
    """The signs of each file that could be a stray, which no anchor is.

    Each sign counts as little as any reading of the ask allows. So a clause that is added to the ask can clear a file,
    and cannot count against one.
    """
    anchors = {view.anchor for view in comparison.views}
    suspects = [edit for edit in comparison.work if edit not in anchors and _may_stray(edit, comparison)]
    if not (anchors and suspects):
        return {}
    commits = _Commits(comparison.facts)
    own = {edit: _own_signs(edit, comparison, commits) for edit in suspects}
    by_view = [dict(_signs_under(view, comparison, commits, own)) for view in comparison.views]
    return {edit: Signs(*map(min, zip(*(signs[edit] for signs in by_view), strict=True))) for edit in suspects}


def _may_stray(edit: Edit, comparison: ComparedFiles) -> bool:
    """A binary has no words to judge it by, and tests that change alone have rules of their own."""
    side = edit.file.new or edit.file.old
    if side and side.text is None and side.mode != SUBMODULE_MODE:
        return False
    if comparison.is_about_looks and topics.is_interface(edit.file):
        return False
    return any(other.file.kind is not Kind.TEST for other in comparison.ties.group_of[edit])


class _Commits:
    """What the change's own commits say. Only a change of several commits tells its files apart by them."""

    def __init__(self, facts: Facts) -> None:
        self._by_path = facts.drafts.commits_by_path
        self._subjects = {commit.id: stems_of(commit.message.partition("\n")[0]) for commit in facts.change.commits}
        self._messages = {commit.id: stems_of(commit.message) for commit in facts.change.commits}

    def subjects_of(self, edit: Edit) -> list[set[str]]:
        return [self._subjects[commit] for commit in self._by_path.get(edit.file.path, ())]

    def mentions(self, edit: Edit, stem: str) -> bool:
        return any(stem in self._messages[commit] for commit in self._by_path.get(edit.file.path, self._messages))


def _own_signs(edit: Edit, comparison: ComparedFiles, commits: _Commits) -> Signs:
    """The signs that do not depend on the ask."""
    facts, file, name = comparison.facts, edit.file, edit.module_words.rarity
    return Signs(
        settings=file.kind in (Kind.CONFIG, Kind.OTHER) and not comparison.has_code(comparison.ties.group_of[edit]),
        commented_out=_comments_out_code(file, facts),
        unmentioned=1 - sum(commits.mentions(edit, stem) for stem in name) / max(len(name), 1),
        size=math.log1p(len(edit.stems)),
        few_groups=-math.log(len(comparison.ties.groups)),
    )


def _signs_under(
    view: View, comparison: ComparedFiles, commits: _Commits, own: dict[Edit, Signs]
) -> Iterator[tuple[Edit, Signs]]:
    """Complete each file's own signs with those that one reading of the ask gives it."""
    reading, edits, ties = view.reading, comparison.edits, comparison.ties
    main, is_answered = ties.group_of[view.anchor], reading.is_answered
    best_answer = view.answer_of(main)
    code_apart = [group for group in ties.groups if group is not main and comparison.has_code(group)]
    average_answer = sum(map(math.sqrt, reading.answers.values())) / len(edits)
    average_path = sum(reading.share_in(edit.path_stems) for edit in edits) / len(edits)
    subjects = {edit: max(map(reading.share_in, commits.subjects_of(edit)), default=None) for edit in edits}
    best_subject = max(share or 0 for share in subjects.values())
    for group in ties.groups:
        answer = view.answer_of(group)
        tie = JOINED if group is main else ties.between(group, main)
        is_code_apart = group in code_apart
        # Docs that repeat the ask say little of which code belongs.
        can_tell = is_answered and (comparison.has_code(main) or not is_code_apart)
        shared = {
            "behind_anchor": max(1 - (answer + _FAINT) / (best_answer + _FAINT), 0),
            "ask_length": math.log(len(reading.shares)),
            "untied": 1 - tie / JOINED,
            "untied_code": 1 - tie / JOINED if is_code_apart and comparison.has_code(main) else 0,
            "unrelated": can_tell and answer < UNRELATED_ANSWER and tie < UNRELATED_TIE,
            "lone_code": 1 / len(code_apart) if is_code_apart else 0,
            "own_test": is_code_apart and any(edit.file.kind is Kind.TEST for edit in group),
        }
        for edit in filter(own.__contains__, group):
            subject = subjects[edit]
            signs = own[edit]._replace(
                below_average=max(average_answer - math.sqrt(reading.answers[edit]), 0),
                unasked_path=average_path - reading.share_in(edit.path_stems),
                other_subject=0 if subject is None else best_subject - subject,
                **shared,
            )
            yield edit, signs


def _comments_out_code(file: FileChange, facts: Facts) -> bool:
    """Whether a line of code comes back as a comment."""
    if not (file.is_handwritten and file.added and file.removed):
        return False
    removed = {text.strip(): line for line, text in file.removed_lines() if text.strip()}
    for line, text in file.added_lines():
        mark = re.match(r"\s*[^\w\s]+", text)
        if mark and (was := removed.get(text[mark.end() :].strip())):
            old, new = facts.code.parse(file.old), facts.code.parse(file.new)
            if old and new and old.is_code(was) and not new.is_code(line):
                return True
    return False
