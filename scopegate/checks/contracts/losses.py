"""What a change takes from a contract, gathered into one finding for each file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scopegate.model.change import Change
from scopegate.model.finding import Evidence, Finding
from scopegate.model.wording import named


class ContractLoss(NamedTuple):
    """`path` and `line` are where it stood in the base. `fate` completes a sentence that starts with its name."""

    path: str
    line: int | None
    name: str
    fate: str = "is gone"
    symbol: str | None = None


def findings_of(change: Change, losses: Iterable[ContractLoss], consequence: str) -> Iterator[Finding]:
    current = {file.paths[-1]: file.path for file in change.files}
    by_path = defaultdict(list)
    for loss in dict.fromkeys(losses):
        by_path[loss.path].append(loss)
    for path, group in by_path.items():
        group.sort(key=lambda loss: loss.line or 0)
        names, symbols = list(dict.fromkeys(loss.name for loss in group)), {loss.symbol for loss in group}
        if len(names) == 1:
            fate = group[0].fate
        else:
            fate = "are gone" if all(loss.fate == "is gone" for loss in group) else "are gone or changed"
        evidence = (Evidence.before(change, path, loss.line, f"{named([loss.name])} {loss.fate}") for loss in group)
        finding = Finding.of("contract-change", current[path], f"{named(names)} {fate}. {consequence}", *evidence)
        yield finding._replace(symbol=symbols.pop() if len(symbols) == 1 else None)
