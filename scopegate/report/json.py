"""The report as JSON. docs/cli.md gives the format."""

import json
from typing import Any

from scopegate.code.pairing import CHANGES, DefinitionChange
from scopegate.model.context import Approval
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind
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
        "definitions": _definitions(facts),
        "findings": [_finding(finding) for finding in verdict.findings],
        "remarks": list(verdict.remarks),
        "suggested_scope": summary.suggested_scope(verdict),
    }


def _definitions(facts: Facts) -> list[dict[str, Any]]:
    """The changed definitions, in the order in which to read them: source first, and in it what is used most."""

    def users(each: DefinitionChange) -> int | None:
        count = facts.impact.users.get(each.old) if each.old else 0
        if count and each.old and each.new and not each.old.parent and each.old.has_statements_of(each.new):
            return 0  # only its imports change
        return count

    def rank(each: DefinitionChange) -> tuple[bool, bool, int, int, str, int]:
        is_aside = each.file.kind is not Kind.SOURCE
        order = CHANGES.index(each.change)
        return each.change == "cosmetic", is_aside, -(users(each) or 0), order, each.file.path, each.definition.line

    return [
        {
            "path": each.file.path,
            "name": each.definition.name,
            "kind": each.definition.kind,
            "change": each.change,
            "line": each.line,
            "users": users(each),
        }
        for each in sorted(facts.code.definitions, key=rank)
    ]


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
    }


def _approval(approval: Approval | None) -> dict[str, Any] | None:
    return {"by": approval.by, "override": approval.override, "reason": approval.reason} if approval else None
