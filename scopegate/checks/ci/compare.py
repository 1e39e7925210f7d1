"""Read each changed settings file once, and ask each rule what was lost."""

import re
from collections.abc import Iterator, Sequence

from scopegate.checks.ci import privilege, reach, runs, settings, triggers
from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.ci.revision import Revision
from scopegate.checks.ci.steps import WORKFLOW, reader_for
from scopegate.checks.losses import Loss
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts


def losses(facts: Facts, files: Sequence[FileChange]) -> Iterator[Loss]:
    known = [file for file in files if any(reader_for(path) or settings.is_known(path) for path in file.paths)]
    revisions, exclusions = [Revision(file) for file in known], Exclusions(facts.change)
    workflows = [each for each in revisions if re.search(WORKFLOW, each.file.path)]
    for each in revisions:
        if each.is_broken and (each.file.old or each in workflows):
            says = "{} is not valid or is too large to read, so its checks could not be compared."
            yield Loss("check-weakened", True, each.file, says, each.file.path.rpartition("/")[2], None)
    handwritten = [each for each in revisions if each.file.is_handwritten]
    yield from settings.losses(handwritten, exclusions)
    yield from runs.losses(handwritten, facts.workflows, exclusions)
    for each in workflows:
        yield from triggers.losses(each)
    yield from reach.losses([each for each in workflows if each.file.is_handwritten])
    yield from privilege.losses(workflows)
