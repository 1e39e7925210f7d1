"""What a change gave up, and the findings that say so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scopegate.model.change import Change, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.wording import named

_LONGEST_NAME = 200


class Loss(NamedTuple):
    """`says` is a sentence with `{}` for names. `line` is in the file after the change, unless `is_gone`."""

    rule: str
    is_certain: bool
    file: FileChange
    says: str
    name: str
    line: int | None
    is_gone: bool = False


def findings_of(facts: Facts, losses: Iterable[Loss]) -> Iterator[Finding]:
    """One finding per rule and file. Its message tells of the certain losses, if there are any."""
    grouped = defaultdict(list)
    for loss in losses:
        grouped[loss.rule, loss.file.path].append(loss)
    for (rule, path), group in grouped.items():
        group.sort(key=lambda loss: not loss.is_certain)
        names: dict[str, dict[str, None]] = defaultdict(dict)
        for loss in group:
            if loss.is_certain == group[0].is_certain:
                names[loss.says][loss.name[:_LONGEST_NAME]] = None
        message = " ".join(says.format(named(list(names[says]))) for says in list(names)[:3])
        found = dict.fromkeys(_evidence(facts.change, loss) for loss in group)
        evidence = [item._replace(note=_one_line(item.note)) for item in found]
        level = Level.REVIEW if group[0].is_certain else Level.WARN
        yield Finding.of(rule, path, _one_line(message), *evidence, level=level)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _evidence(change: Change, loss: Loss) -> Evidence:
    file, note = loss.file, loss.name[:_LONGEST_NAME]
    if loss.line is None:
        return Evidence.first_change(change, file)
    if loss.is_gone:
        return Evidence.before(change, file.paths[-1], loss.line, note)
    return Evidence.after(change, file.path, loss.line, note)
