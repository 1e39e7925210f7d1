"""A pull request's history: each verdict, and each act of a person, worked out from the receipts in the ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from scopegate.github.decisions import EVERYTHING
from scopegate.model.wording import listed, named

from ..store.records import StoredDecision
from .lines import blocks, claim_of

_MOST_NAMED = 5  # more are folded
_WIDENED, _PINNED, _THE_ERROR = "Scope widened", "Scope pinned", "the error"
_CLOCK_SKEW = timedelta(minutes=1)  # by which GitHub's clock may be ahead of ours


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
    """An approval, an override, a widening or a pin. `target` is its code, its pattern or its commit."""

    verb: str
    by: str
    reason: str
    url: str | None
    target: str
    rule: str = ""


class _Holding:
    """A grant, from the verdict that first counted it to the one that no longer did. `subject` is what it is for."""

    def __init__(self, grant: _Grant, subjects: dict[str, str]) -> None:
        self.grant, self.fate = grant, ""
        self.subject = subjects.get(grant.target, grant.rule or grant.target)


def history_of(lines: Iterable[dict[str, Any]], decisions: Sequence[StoredDecision]) -> list[Act]:
    """List the acts, newest first. `lines` are a pull request's verdicts, oldest first."""
    rows: list[tuple[Act, list[_Holding]]] = []
    held: dict[_Grant, _Holding] = {}
    withdrawals = _withdrawals_by_target(decisions)
    for line in lines:
        claim = claim_of(line)
        grants = dict.fromkeys(_grants_in(claim))
        is_unread = claim["error"] and not (grants or claim["context"]["base_branch"])  # so it knows of no grant
        if not (line["merge_group"] or is_unread):
            gone = [held.pop(grant) for grant in list(held) if grant not in grants]
            rows += [(act, []) for act in _withdrawn(gone, line["at"], withdrawals)]
            subjects = _subjects_by_code(claim)
            new = [_Holding(grant, subjects) for grant in grants if grant not in held]
            rows += _granted(new, line["at"])
            held |= {each.grant: each for each in new}
            _mark_lapsed(held.values(), claim)
        rows.append((_verdict(line, claim), []))
    return [act._replace(fate=_fate_of(holdings)) for act, holdings in reversed(rows)]


def _grants_in(claim: dict[str, Any]) -> Iterator[_Grant]:
    for each in claim["approvals"]:
        verb = "Overridden" if each["override"] else "Approved"
        yield _Grant(verb, each["by"], each["reason"], each["url"], each["code"], each["rule"])
    for each in claim["context"]["allowances"]:
        yield _Grant(_WIDENED, each["by"], "", each["url"], each["pattern"])
    for each in claim["context"].get("pinned_files", ()):
        if not each["revoked"]:
            yield _Grant(_PINNED, each["by"], "", each["url"], each["head"][:7])


def _subjects_by_code(claim: dict[str, Any]) -> dict[str, str]:
    if claim["error"]:
        return {claim["error"]["code"]: _THE_ERROR}
    return {each["code"]: each["path"] or each["rule"] for each in claim["findings"]}


def _withdrawals_by_target(decisions: Iterable[StoredDecision]) -> dict[str, list[StoredDecision]]:
    """For each code and pattern, the decisions that took back a grant of it, oldest first."""
    granted: set[str] = set()
    found = defaultdict(list)
    for each in sorted(decisions, key=lambda each: each.decision.moment):
        decision = each.decision
        taken = set(granted) if EVERYTHING in decision.withdrawn else granted.intersection(decision.withdrawn)
        for target in taken:
            found[target].append(each)
        granted -= taken
        granted.update(approval.code for approval in decision.approvals)
        granted.update(allowance.pattern for allowance in decision.allowances)
        if decision.pin:
            granted.add(decision.pin.head[:7])
    return found


def _granted(holdings: Iterable[_Holding], at: str) -> Iterator[tuple[Act, list[_Holding]]]:
    """One command or click is one act, however many findings it covers."""
    by_act = defaultdict(list)
    for each in holdings:
        by_act[each.grant.verb, each.grant.by, each.grant.reason, each.grant.url].append(each)
    for (verb, by, reason, url), together in by_act.items():
        yield Act(at, verb, by, _subjects(together), reason, url), together


def _withdrawn(holdings: Sequence[_Holding], at: str, withdrawals: dict[str, list[StoredDecision]]) -> Iterator[Act]:
    """Say who took grants back. Each withdrawal is used up, so that it does not explain a later loss too."""
    latest = f"{datetime.fromisoformat(at) + _CLOCK_SKEW:%Y-%m-%dT%H:%M:%SZ}"
    by_target: dict[str, str] = {}
    for target in {each.grant.target for each in holdings}:
        if (waiting := withdrawals.get(target)) and waiting[0].decision.at <= latest:
            by_target[target] = waiting.pop(0).login
    by_login = defaultdict(list)
    for each in holdings:
        each.fate = "revoked"
        by_login[by_target.get(each.grant.target)].append(each)
    for login, together in by_login.items():
        if login:
            yield Act(at, "Revoked", login, _subjects(together))
        else:
            why = "A review or a later pin ended it, the base branch changed, or the record of a revoke has expired."
            yield Act(at, "Withdrawn", "", _subjects(together), why)


def _mark_lapsed(holdings: Iterable[_Holding], claim: dict[str, Any]) -> None:
    """Mark the approvals whose change is no longer there. An error shows that only of an earlier error's override."""
    codes = _subjects_by_code(claim)
    sizes = {each["rule"] for each in claim["findings"] if each["approved_by"] and not each["path"]}  # they may grow
    for each in holdings:
        if each.grant.verb in (_WIDENED, _PINNED) or each.grant.target in codes or each.grant.rule in sizes:
            each.fate = ""
        elif each.subject == _THE_ERROR or not claim["error"]:
            each.fate = "lapsed"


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
