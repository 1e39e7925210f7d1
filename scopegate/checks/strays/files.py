"""stray-file: a changed file that the task does not seem to need."""

from collections.abc import Iterator, Mapping

from scopegate import limits
from scopegate.checks.ask import is_named_by_person, sentences_of, stated_sentences_of
from scopegate.checks.strays import topics
from scopegate.checks.strays.comparison import ComparedFiles, compared_files
from scopegate.checks.strays.model import FITTED
from scopegate.checks.strays.signs import Signs, signs_in
from scopegate.checks.strays.terms import Edit
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.undo import restore_command
from scopegate.model.wording import named
from scopegate.model.words import stems_of


def check(facts: Facts) -> Iterator[Finding]:
    files = compared_files(facts)
    if len(files) > limits.STRAY_FILES or not sentences_of(facts):
        return
    if len(files) < 2 and not any(topics.area_of(file, facts.packs) for file in files):
        return
    comparison = ComparedFiles(facts, files)
    allowed = _allowed(comparison)
    signs = {edit: own for edit, own in signs_in(comparison).items() if edit not in allowed}
    drift: Mapping[Edit, str] = {}
    if comparison.areas:
        from scopegate.checks.strays.drift import drift_in  # few changes touch auth or billing code

        clear = comparison.without_vague_clauses()
        clear_signs = signs if len(clear.views) == len(comparison.views) else signs_in(clear)
        drift = {edit: reason for edit, reason in drift_in(clear, clear_signs).items() if edit not in allowed}
        signs |= {edit: clear_signs[edit] for edit in drift if edit in clear_signs}
    strays = []
    if not any(view.anchor in drift for view in comparison.views):  # else the others were measured against a stray
        strays = FITTED.strays({edit: own for edit, own in signs.items() if edit not in drift})
    for edit in [*drift, *strays]:
        finding = _finding(edit, comparison, signs.get(edit), drift.get(edit, ""))
        yield _blocking(finding, edit, comparison) if edit in drift and _may_block(edit, comparison) else finding


def remarks(facts: Facts) -> Iterator[str]:
    """Say so if the change is too large for this rule."""
    if len(facts.change.files) <= limits.STRAY_FILES:
        return
    files = compared_files(facts)
    if len(files) > limits.STRAY_FILES:
        yield (
            f"The change has {len(files):,} handwritten files, over the limit of {limits.STRAY_FILES} for "
            "`stray-file`, so they were not compared with the task."
        )
    elif all(file.is_handwritten for file in files) and any(file.kind is Kind.GENERATED for file in facts.change.files):
        yield (
            f"With its generated files, the change is over the limit of {limits.STRAY_FILES} for `stray-file`, "
            "so those were not compared with the task."
        )


def _allowed(comparison: ComparedFiles) -> set[Edit]:
    """The files that a person's scope names, whole or by a changed definition, with the edits that go with them."""
    facts, allowed = comparison.facts, set[Edit]()
    if not (facts.scopes.all or facts.scopes.widened):
        return allowed
    for edit in comparison.edits:
        names = [None, *(change.definition.name for change in facts.code.definitions_in(edit.file))]
        if any(is_named_by_person(facts, path, name) for path in edit.file.paths for name in names):
            allowed.update(comparison.ties.group_of[edit])
    return allowed


def _finding(edit: Edit, comparison: ComparedFiles, signs: Signs | None, reason: str) -> Finding:
    """The warning for one stray. With no `reason`, it gives those of its signs."""
    facts = comparison.facts
    asked = Evidence(None, None, None, f"the task: {sentences_of(facts)[0]}", facts.context.url)
    evidence = [Evidence.first_change(facts.change, edit.file), asked]
    if signs and not reason:
        view = comparison.views[0]
        group = comparison.ties.group_of[view.anchor]
        others = [other for other in group if other is not edit]
        main = max(others, key=lambda other: (other in comparison.code, view.reading.answers[other]))
        if view.answer_of(group):
            evidence.append(_pointer(facts, main, "this is what answers it"))
        reason = " ".join(FITTED.reasons(signs, named([main.file.path])))
        if comparison.is_apart(edit):
            mates = (other for other in comparison.ties.group_of[edit] if other is not edit)
            evidence += [_pointer(facts, other, "this goes with it") for other in mates]
    finding = Finding.of("stray-file", edit.file.path, reason, *evidence)
    # A file with any tie to the ask may hold needed work too.
    undo = restore_command(facts.change, edit.file) if signs and signs.unrelated else ""
    return finding._replace(confidence=Confidence.LIKELY, undo=undo)


def _pointer(facts: Facts, edit: Edit, note: str) -> Evidence:
    return Evidence.first_change(facts.change, edit.file)._replace(note=note)


def _may_block(edit: Edit, comparison: ComparedFiles) -> bool:
    """Drift only warns if it changes no code, or if a person has set the scope, which then decides what blocks.

    So it does if a vague clause tells of the area: that explains no edit, but it does announce one.
    """
    facts = comparison.facts
    vague = stems_of(" ".join(stated_sentences_of(facts))) - stems_of(" ".join(sentences_of(facts)))
    if topics.speaks_of_area(vague, comparison.areas[edit]):
        return False
    if facts.scopes.is_set_by_person or facts.code.is_cosmetic(edit.file):
        return False
    return not topics.is_only_the_project_name(edit.file, comparison.areas[edit], facts.context.repository_url)


def _blocking(finding: Finding, edit: Edit, comparison: ComparedFiles) -> Finding:
    return finding._replace(
        level=Level.REVIEW,
        confidence=Confidence.CERTAIN,
        message=f"{comparison.areas[edit].message} {finding.message}",
        remedy="Undo it or move it to its own pull request. If the task needs it, ask for an approval.",
    )
