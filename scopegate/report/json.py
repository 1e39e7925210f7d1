"""The report as JSON. docs/cli.md gives the format."""

import json
from typing import Any

from scopegate.model.context import Approval
from scopegate.model.finding import Finding
from scopegate.model.verdict import Verdict
from scopegate.report import summary


def render(verdict: Verdict) -> str:
    return json.dumps(document(verdict))


def document(verdict: Verdict) -> dict[str, Any]:
    facts, failure = verdict.facts, verdict.failure
    agent = facts.author.agent
    return {
        "version": 1,
        "verdict": verdict.outcome,
        "summary": summary.headline(verdict),
        "mode": facts.policy.mode,
        "error": failure
        and {"message": failure.message, "code": failure.code, "override": _approval(failure.override)},
        "base": facts.change.base or None,
        "head": facts.change.head_commit,
        "agent": agent and {"name": agent.name, "verified": agent.verified, "signal": agent.signal},
        "score": {"value": verdict.score.value, "terms": [term._asdict() for term in verdict.score.terms]},
        "files": [
            {
                "path": f.path,
                "old_path": f.old_path,
                "status": f.status,
                "added": f.added,
                "removed": f.removed,
                "kind": f.kind,
            }
            for f in verdict.files
        ],
        "findings": [_finding(finding) for finding in verdict.findings],
        "remarks": list(facts.impact.remarks),
        "suggested_scope": summary.suggested_scope(verdict),
    }


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "level": str(finding.level),
        "path": finding.path,
        "code": finding.code,
        "message": finding.message,
        "remedy": finding.remedy,
        "evidence": [evidence._asdict() for evidence in finding.evidence],
        "approval": _approval(finding.approval),
    }


def _approval(approval: Approval | None) -> dict[str, Any] | None:
    return {"by": approval.by, "override": approval.override, "reason": approval.reason} if approval else None
