"""Read each changed tooling file once, and ask each rule what was lost."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from scopegate.checks.ci import privilege, runs, setting_edits, workflows
from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.ci.files import ToolingFile
from scopegate.checks.losses import Loss
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.paths import name_of, parent

_TEMPLATE = r"(?i)\{\{|(?:^|/)(?:templates?|skeletons?|stubs)/"


def losses(facts: Facts, candidates: Sequence[FileChange]) -> Iterator[Loss]:
    files = [file for file in map(ToolingFile, candidates) if file.is_relevant]
    exclusions = Exclusions(facts)
    for file in files:
        yield from _unread(file, facts)
    # A file that became unreadable has lost no step that could be named.
    files = [file for file in files if not file.new.problem]
    yield from setting_edits.losses(files, facts, exclusions)
    yield from runs.losses(files, facts, exclusions)
    yield from workflows.losses(files)
    yield from privilege.losses(files)


def _unread(file: ToolingFile, facts: Facts) -> Iterator[Loss]:
    """Report a file that could not be compared."""
    change, problem = file.change, file.new.problem or file.old.problem
    name = name_of(change.path)
    if file.new.is_partial:
        yield file.loss(Confidence.LIKELY, "Part of {} could not be parsed.", name, rule="not-scanned")
    if not problem or (change.old and change.new and change.old.id == change.new.id and file.old.problem):
        return
    says = f"{{}} {problem}, so its checks could not be compared."
    is_pipeline = file.old.is_pipeline or file.new.is_pipeline
    if not file.old.problem and (change.old or file.new.is_workflow):
        yield file.loss(Confidence.CERTAIN, says, name)
        return
    if not change.old or (not is_pipeline and re.search(_TEMPLATE, change.path)):
        may_hide_a_loss = False
    elif not change.new:
        may_hide_a_loss = is_pipeline or parent(change.path) not in facts.removed_folders
    else:
        may_hide_a_loss = bool(file.new.problem) or not _only_mends_syntax(change)
    if not file.new.problem:
        says = f"On the base, {says}"
    yield file.loss(Confidence.certain_if(may_hide_a_loss), says, name, rule="not-scanned")


def _only_mends_syntax(change: FileChange) -> bool:
    """Tell whether every word and comment sign stays, as when quotes or indentation are put right."""
    before, after = (Counter(re.findall(r"\w+|#|//", text)) for text in (change.before, change.after))
    return before == after
