"""What a change gave up, and the findings that say so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scopegate.model.change import Change, FileChange
from scopegate.model.credentials.masking import mask
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.wording import named

_LONGEST_NAME = 200
_MOST_SENTENCES = 3


class Loss(NamedTuple):
    """One test, assertion or check that a change gives up.

    `says` is a sentence with `{}` for names. `line` is in the file after the change, unless `is_gone`.
    """

    rule: str
    confidence: Confidence
    file: FileChange
    says: str
    name: str
    line: int | None
    is_gone: bool = False
    symbol: str | None = None
    is_routine: bool = False


def findings_of(facts: Facts, losses: Iterable[Loss]) -> Iterator[Finding]:
    """Make one finding per rule and file. Its message tells of the certain losses, if there are any."""
    grouped = defaultdict(list)
    for loss in losses:
        grouped[loss.rule, loss.file.path].append(loss)
    for (rule, path), group in grouped.items():
        certain = [loss for loss in group if loss.confidence]
        doubtful = [loss for loss in group if not loss.confidence]
        evidence = dict.fromkeys(_evidence(facts.change, loss) for loss in certain + doubtful)
        level = Level.REVIEW if certain else Level.WARN
        finding = Finding.of(rule, path, _message(certain or doubtful), *evidence, level=level)
        symbols = list(dict.fromkeys(loss.symbol and mask(loss.symbol) for loss in group))
        symbol = symbols[0] if len(symbols) == 1 else None
        if not symbol and all(symbols):
            finding = finding._replace(symbols=tuple(filter(None, symbols)))
        confidence, is_routine = Confidence.certain_if(bool(certain)), all(loss.is_routine for loss in group)
        yield finding._replace(symbol=symbol, confidence=confidence, is_routine=is_routine)


def _message(losses: list[Loss]) -> str:
    """One sentence for each kind of loss, which names what was lost."""
    names = defaultdict(list)
    for loss in losses:
        names[loss.says].append(_name_of(loss))
    sentences = [says.format(named(list(dict.fromkeys(names[says])))) for says in list(names)[:_MOST_SENTENCES]]
    if others := sum(map(len, list(names.values())[_MOST_SENTENCES:])):
        sentences.append(f"The file gives up {others:,} more.")
    return " ".join(sentences)


def _name_of(loss: Loss) -> str:
    """The name on one line, and short: it may be a whole assertion or script."""
    name = " ".join(mask(loss.name).split())
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]} …"


def _evidence(change: Change, loss: Loss) -> Evidence:
    file, note = loss.file, _name_of(loss)
    if loss.line is None:
        return Evidence.first_change(change, file)
    if loss.is_gone:
        return Evidence.before(change, file.paths[-1], loss.line, note)
    return Evidence.after(change, file.path, loss.line, note)
