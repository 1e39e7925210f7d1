"""A pull request's history: each verdict, and each act of a person, worked out from the receipts in the ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from scopegate.github.decisions import EVERYTHING
from scopegate.model.wording import listed, named

from ..store.records import StoredDecision
from .lines import blocks, claim_of

_MOST_NAMED = 5  # more are folded


class Act(NamedTuple):
    """One row. A verdict has a `verdict_id` and a `head`. `fate` says what became of a grant that no longer holds."""

    at: str
    verb: str
    by: str = ""
    subjects: tuple[str, ...] = ()
    why: str = ""
    url: str | None = None
    fate: str = ""
    verdict_id: str = ""
    head: str = ""
    is_merge_group: bool = False

    @property
    def what(self) -> str:
        return named(self.subjects, _MOST_NAMED)

    @property
    def is_cut(self) -> bool:
        return len(self.subjects) > _MOST_NAMED + 1


class _Grant(NamedTuple):
    """An approval, an override or a widening. `target` is its code or its pattern."""

    verb: str
    by: str
    reason: str
    url: str | None
    target: str
    rule: str = ""


class _Holding:
    """A grant, from the verdict that first counted it to the one that no longer did."""

    def __init__(self, grant: _Grant, claim: dict[str, Any]) -> None:
        finding = next((each for each in claim["findings"] if each["code"] == grant.target), None)
        self.grant, self.fate = grant, ""
        self.subject = (finding["path"] or finding["rule"]) if finding else grant.rule or grant.target
        if claim["error"] and claim["error"]["code"] == grant.target:
            self.subject = "the error"


def history_of(lines: Iterable[dict[str, Any]], decisions: Sequence[StoredDecision]) -> list[Act]:
    """List the acts, newest first. `lines` are a pull request's verdicts, oldest first."""
    rows: list[tuple[Act, list[_Holding]]] = []
    held: dict[_Grant, _Holding] = {}
    withdrawals = [each for each in decisions if each.decision.withdrawn]
    for line in lines:
        claim = claim_of(line)
        grants = list(_grants_in(claim))
        if not line["merge_group"] and (grants or not claim["error"]):  # a failure to read knows of no grant
            gone = [held.pop(grant) for grant in list(held) if grant not in grants]
            rows += [(act, []) for act in _withdrawn(gone, line["at"], withdrawals)]
            new = {grant: _Holding(grant, claim) for grant in grants if grant not in held}
            rows += _granted(new.values(), line["at"])
            held |= new
            _mark_lapsed(held.values(), claim)
        rows.append((_verdict(line, claim), []))
    return [act._replace(fate=_fate_of(holdings)) for act, holdings in reversed(rows)]


def _grants_in(claim: dict[str, Any]) -> Iterator[_Grant]:
    for each in claim["approvals"]:
        verb = "Overridden" if each["override"] else "Approved"
        yield _Grant(verb, each["by"], each["reason"], each["url"], each["code"], each["rule"])
    for each in claim["context"]["allowances"]:
        yield _Grant("Scope widened", each["by"], "", each["url"], each["pattern"])


def _granted(holdings: Iterable[_Holding], at: str) -> Iterator[tuple[Act, list[_Holding]]]:
    """One command or click is one act, however many findings it covers."""
    by_act = defaultdict(list)
    for each in holdings:
        by_act[each.grant.verb, each.grant.by, each.grant.reason, each.grant.url].append(each)
    for (verb, by, reason, url), together in by_act.items():
        yield Act(at, verb, by, _subjects(together), reason, url), together


def _withdrawn(holdings: Iterable[_Holding], at: str, withdrawals: list[StoredDecision]) -> Iterator[Act]:
    """Say who took grants back. Each withdrawal is used up, so that it does not explain a later loss too."""
    by_withdrawal = defaultdict(list)
    for each in holdings:
        each.fate = "revoked"
        targets = {each.grant.target, EVERYTHING}
        by_withdrawal[next((one for one in withdrawals if targets & set(one.decision.withdrawn)), None)].append(each)
    for withdrawal, together in by_withdrawal.items():
        if withdrawal:
            withdrawals.remove(withdrawal)
            yield Act(at, "Revoked", withdrawal.login, _subjects(together))
        else:
            why = "A review took it back, the base branch changed, or the record of who revoked it has expired."
            yield Act(at, "Withdrawn", "", _subjects(together), why)


def _mark_lapsed(holdings: Iterable[_Holding], claim: dict[str, Any]) -> None:
    """An approval lapses when the change that it was given for is no longer there."""
    approved = [each for each in claim["findings"] if each["approved_by"]]
    codes = {each["code"] for each in claim["findings"]} | ({claim["error"]["code"]} if claim["error"] else set())
    sizes = {each["rule"] for each in approved if not each["path"]}  # their approvals outlast small growth
    for each in holdings:
        holds = each.grant.verb == "Scope widened" or each.grant.target in codes or each.grant.rule in sizes
        if holds or not claim["error"]:
            each.fate = "" if holds else "lapsed"


def _fate_of(holdings: Sequence[_Holding]) -> str:
    fates = Counter(each.fate for each in holdings if each.fate)
    return listed(
        [fate if count == len(holdings) else f"{count} of {len(holdings)} {fate}" for fate, count in fates.items()]
    )


def _verdict(line: dict[str, Any], claim: dict[str, Any]) -> Act:
    rules = Counter(each["rule"] for each in claim["findings"] if blocks(each))
    reasons = ", ".join(f"`{rule}`" + (f" ({count:,})" if count > 1 else "") for rule, count in rules.items())
    why = line["error"].partition("\n")[0] if line["error"] else reasons
    verb = line["verdict"].capitalize()
    return Act(line["at"], verb, why=why, verdict_id=line["id"], head=line["head"], is_merge_group=line["merge_group"])


def _subjects(holdings: Iterable[_Holding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.subject for each in holdings))
