"""From a change's edits to the findings of stray-file."""

import re
from collections.abc import Iterator, Mapping, Sequence

from scopegate.checks.ask import sentences_of
from scopegate.checks.strays import topics
from scopegate.checks.strays.ask import Ask
from scopegate.checks.strays.scoring import stray_groups
from scopegate.checks.strays.terms import Edit
from scopegate.checks.strays.ties import JOINED, Ties, tie_of_lines
from scopegate.code.changed import ChangedCode
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, is_markup
from scopegate.model.level import Level
from scopegate.model.rule import Rule
from scopegate.model.vocabulary import Vocabulary


def strays(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    """Report the groups of edits that stray from the ask, and sensitive edits under an ask about looks or wording."""
    sentences = sentences_of(facts)
    areas = {file.path: area for file in files if (area := topics.area_of(file, facts.packs))}
    can_compare = len(files) > 1 and any(file.kind is Kind.SOURCE for file in files)
    if not sentences or not (areas or can_compare):
        return
    vocabulary = Vocabulary(facts.impact.vocabulary)
    ask = Ask(sentences, vocabulary)
    edits = [Edit(file, facts.code.definitions_in(file), vocabulary) for file in files]
    answers = ask.answers({edit: topics.implied_by(edit.file, areas.get(edit.file.path)) for edit in edits})
    sensitive = {edit for edit in edits if edit.file.path in areas}
    asked = Evidence(None, None, None, f"the ask: {sentences[0]}", facts.context.url)
    for group, anchor in stray_groups(Ties(edits), answers, sensitive, len(ask.stems)):
        best = max(anchor, key=answers.__getitem__)
        answer = Evidence.first_change(facts.change, best.file)._replace(note="this is what answers it")
        anchor_areas = [areas.get(edit.file.path) for edit in anchor if not is_markup(edit.file.path)]
        for edit in group:
            if edit in sensitive or edit.file.kind in (Kind.SOURCE, Kind.TEST):
                message = "It has little to do with the ask, or with the files that answer it."
                area = areas.get(edit.file.path)
                yield _finding(facts, edit.file, None if area in anchor_areas else area, message, asked, answer)
    if areas and topics.is_cosmetic(ask.stems, files):
        for file in _unrelated_to_looks(edits, areas, ask):
            yield _finding(facts, file, areas[file.path], "The ask is about looks, and this edit is not.", asked)
    if areas and topics.is_editorial(ask.stems, files):
        for file in (file for file in files if file.path in areas and _changes_a_number(file, facts.code)):
            yield _finding(facts, file, areas[file.path], "The ask is about wording, and this changes a number.", asked)


def _changes_a_number(file: FileChange, code: ChangedCode) -> bool:
    """Whether the code has as many numbers as before, and not the same ones."""
    sides = (side.code_in(side.module.span) if side else "" for side in map(code.parse, (file.old, file.new)))
    before, after = (re.findall(r"(?<![\w.#-])\d+\b", side) for side in sides)
    return len(before) == len(after) and before != after


def _unrelated_to_looks(edits: Sequence[Edit], areas: Mapping[str, Rule], ask: Ask) -> Iterator[FileChange]:
    """The sensitive files whose edits an ask about looks does not explain.

    Polishing the login page does not call for an edit to login.py, so here only the changed lines count.
    """
    elsewhere = [edit for edit in edits if edit.file.path not in areas or is_markup(edit.file.path)]
    for edit in edits:
        if edit in elsewhere or topics.speaks_of_looks(edit):
            continue
        of_the_area = topics.implied_by(edit.file, areas[edit.file.path])
        is_asked_for = ask.stems & (edit.stems | edit.path_stems) - of_the_area
        if not is_asked_for and all(tie_of_lines(edit, other) < JOINED for other in elsewhere):
            yield edit.file


def _finding(facts: Facts, file: FileChange, area: Rule | None, message: str, *why: Evidence) -> Finding:
    """The finding for one stray. It blocks if the change has drifted into a sensitive `area`."""
    evidence = Evidence.first_change(facts.change, file), *why
    url = facts.context.repository_url
    if not area or facts.code.is_cosmetic(file) or topics.is_only_the_project_name(file, area, url):
        return Finding.of("stray-file", file.path, message, *evidence)
    finding = Finding.of("stray-file", file.path, f"{area.message} {message}", *evidence, level=Level.REVIEW)
    return finding._replace(
        remedy="Undo it or move it to its own pull request. If the task needs it, ask for an approval."
    )
