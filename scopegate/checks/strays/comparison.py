"""The files of a change, compared with the ask and with each other."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from scopegate import limits
from scopegate.checks.ask import sentences_of
from scopegate.checks.companions import could_follow
from scopegate.checks.strays import topics
from scopegate.checks.strays.ask import Ask, AskReading
from scopegate.checks.strays.terms import Edit
from scopegate.checks.strays.ties import Group, Ties
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of
from scopegate.model.vocabulary import Vocabulary

# Docs and tests repeat the ask's words more than code does, so they anchor a change only if its code says very little.
_NOT_CODE_DISCOUNT = 0.25
_CREDITS = ("authors", "contributors")


def compared_files(facts: Facts) -> list[FileChange]:
    """The files that say something of a change's subject. Generated ones are left out if they are too many."""
    files = [
        file
        for file in facts.change.files
        if (file.is_handwritten or kind_of(file.path) is not Kind.LOCKFILE) and not _changes_nothing(file)
    ]
    return files if len(files) <= limits.STRAY_FILES else [file for file in files if file.is_handwritten]


def _changes_nothing(file: FileChange) -> bool:
    """Whether only blank lines, the ends of lines or the mode change."""
    if file.old_path or any(side and side.text is None for side in (file.old, file.new)):
        return False
    return all(_text_of(hunk.added) == _text_of(hunk.removed) for hunk in file.hunks)


def _text_of(lines: Sequence[str]) -> list[str]:
    return [line.rstrip() for line in lines if line.strip()]


def is_record(file: FileChange) -> bool:
    """Whether a file is a changelog or a list of authors. It belongs to any change, and is the work of none."""
    is_credits = name_of(file.path).partition(".")[0].lower() in _CREDITS
    return file.kind is Kind.DOCS and (is_credits or could_follow(file.path))


class View(NamedTuple):
    """The change under one reading of the ask. The `anchor` is the edit that answers it best."""

    reading: AskReading
    anchor: Edit

    def answer_of(self, group: Group) -> float:
        return max(self.reading.answers[edit] for edit in group)


class ComparedFiles:
    """`areas` holds the auth and billing files. There are no `views` if the ask or the change says too little."""

    def __init__(self, facts: Facts, files: Sequence[FileChange]) -> None:
        vocabulary = Vocabulary(facts.impact.vocabulary)
        self.facts = facts
        self.ask = Ask(sentences_of(facts), vocabulary)
        self.is_about_looks = topics.is_cosmetic(self.ask, files)
        self.edits = [self._edit(file, vocabulary) for file in files]
        self.areas = {edit: area for edit in self.edits if (area := topics.area_of(edit.file, facts.packs))}
        self.ties = Ties(self.edits)
        self.code = {edit for edit in self.edits if edit.file.kind is Kind.SOURCE or edit in self.areas}
        self.work = [edit for edit in self.edits if not is_record(edit.file)]
        implied = {edit: topics.implied_by(edit.file, self.areas.get(edit)) for edit in self.edits}
        readings = self.ask.readings(implied) if len(self.work) > 1 else []
        self.views = [View(reading, self._anchor(reading)) for reading in readings]

    def without_vague_clauses(self) -> "ComparedFiles":
        """The same, less the later clauses of the ask that nothing answers. Their anchors are arbitrary."""
        clear = copy(self)
        clear.views = self.views[:1] + [view for view in self.views[1:] if view.reading.is_answered]
        return clear

    def has_code(self, group: Group) -> bool:
        return not self.code.isdisjoint(group)

    def is_apart(self, edit: Edit) -> bool:
        """Whether an edit is outside the anchor's group, however the ask is read."""
        return all(view.anchor not in self.ties.group_of[edit] for view in self.views)

    def _edit(self, file: FileChange, vocabulary: Vocabulary) -> Edit:
        most = None if file.kind is Kind.SOURCE else limits.STRAY_CHARACTERS
        return Edit(file, self.facts.code.definitions_in(file), vocabulary, most)

    def _anchor(self, reading: AskReading) -> Edit:
        """Among equals, the edit with the most to say."""

        def rank(edit: Edit) -> tuple[float, int]:
            discount = 1 if self.has_code(self.ties.group_of[edit]) else _NOT_CODE_DISCOUNT
            return discount * reading.answers[edit], len(edit.stems)

        return max(self.work, key=rank)
