"""A backtest as JSON."""

import json
from typing import Any

from scopegate.model.backtest import Backtest, Replay, Tally


def render(backtest: Backtest) -> str:
    document = {
        "version": 1,
        "branch": backtest.branch,
        "policy": backtest.policy,
        "totals": {outcome: len(backtest.having(outcome)) for outcome in ("blocked", "warn", "pass", "error")},
        "rules": [_tally(tally) | {"noisy": tally.is_noisy} for tally in backtest.by_rule],
        "agents": [_tally(tally) for tally in backtest.by_agent],
        "unmatched": [{"key": key, "pattern": entry.text, "line": entry.line} for key, entry in backtest.unmatched],
        "silent": backtest.silent,
        "pulls": [_pull(pull) for pull in backtest.pulls],
    }
    return json.dumps(document, indent=2)


def _tally(tally: Tally) -> dict[str, Any]:
    return {"name": tally.name, "total": tally.total, "stopped": len(tally.stopped), "warned": len(tally.warned)}


def _pull(pull: Replay) -> dict[str, Any]:
    findings = [{"rule": f.rule, "level": str(f.level), "path": f.path, "message": f.message} for f in pull.findings]
    return pull._asdict() | {"verdict": pull.outcome, "findings": findings}
