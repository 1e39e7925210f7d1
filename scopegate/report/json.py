"""The report as JSON. docs/cli.md gives the format."""

import json
from typing import Any

from scopegate.model.context import Approval
from scopegate.model.definitions import ChangedDefinition
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding, Quorum
from scopegate.model.verdict import Verdict
from scopegate.report import summary
from scopegate.report.answers import not_read
from scopegate.report.reading_order import ReadingOrder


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
        "definitions": [_definition(each) for each in ReadingOrder(verdict).definitions],
        "findings": [_finding(finding) for finding in verdict.findings],
        "since_review": _since_review(facts),
        "not_read": list(not_read(verdict)),
        "remarks": list(verdict.remarks),
        "suggested_scope": summary.suggested_scope(verdict),
    }


def _definition(each: ChangedDefinition) -> dict[str, Any]:
    return {key: getattr(each, key) for key in ("path", "name", "kind", "change", "line", "users")}


def _since_review(facts: Facts) -> dict[str, Any] | None:
    review, since = facts.context.reviewed, facts.since
    if not (review and since):
        return None
    files = [{"path": each.file.path, "definitions": each.names, "conflict": each.had_conflict} for each in since.edits]
    return {"head": review.head, "by": review.by or None, "problem": since.problem or None, "files": files}


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "level": str(finding.level),
        "path": finding.path,
        "symbol": finding.symbol,
        "confidence": finding.confidence.name.lower(),
        "code": finding.code,
        "message": finding.message,
        "remedy": finding.remedy,
        "undo": finding.undo or None,
        "evidence": [evidence._asdict() for evidence in finding.evidence],
        "approval": _approval(finding.approval),
        "required": [_quorum(quorum) for quorum in finding.quorums],
    }


def _quorum(quorum: Quorum) -> dict[str, Any]:
    return {
        "who": list(quorum.who),
        "count": quorum.people,
        "approved_by": list(quorum.approved),
        "missing": quorum.missing,
        "problem": quorum.problem or None,
    }


def _approval(approval: Approval | None) -> dict[str, Any] | None:
    return {"by": approval.by, "override": approval.override, "reason": approval.reason} if approval else None
