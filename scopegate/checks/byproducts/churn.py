"""churn: a change that nothing asked for and nothing needs, made by an editor, a formatter or a tool."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.ask import is_named_by_person
from scopegate.checks.byproducts import MOST_APART
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.undo import restore_command
from scopegate.model.wording import counted


class Churn(NamedTuple):
    """What is wrong with a file. One that also holds needed work has a `remedy`, and is never restored whole.

    `followers` change along with it, as go.sum does with go.mod.
    """

    file: FileChange
    message: str
    remedy: str = ""
    undo: str = ""
    lines: Sequence[int] = ()
    symbol: str | None = None
    followers: Sequence[FileChange] = ()


def findings(facts: Facts, found: Iterable[Churn]) -> Iterator[Finding]:
    """Report churn that no person has allowed. Many files with the same fault are one finding."""
    groups = defaultdict(list)
    for churn in found:
        if is_named_by_person(facts, churn.file.path, churn.symbol):
            continue
        if churn.remedy:
            yield _in_a_needed_file(facts, churn)
        else:
            groups[churn.message].append(churn)
    for group in groups.values():
        for part in [group] if len(group) > MOST_APART else [[churn] for churn in group]:
            yield _of_whole_files(facts, part)


def _in_a_needed_file(facts: Facts, churn: Churn) -> Finding:
    path = churn.file.path
    places = [Evidence.after(facts.change, path, line, "changed here") for line in churn.lines]
    finding = Finding.of("churn", path, churn.message, *places or [Evidence.first_change(facts.change, churn.file)])
    return finding._replace(remedy=churn.remedy, undo=churn.undo, symbol=churn.symbol)


def _of_whole_files(facts: Facts, group: Sequence[Churn]) -> Finding:
    files = [file for churn in group for file in (churn.file, *churn.followers)]
    message = group[0].message
    if len(group) > 1:
        message += f" The same holds for {counted(len(group) - 1, 'more file')}."
    finding = Finding.of("churn", files[0].path, message, *(Evidence.first_change(facts.change, f) for f in files))
    return finding._replace(undo=restore_command(facts.change, *files))
