"""The report as SARIF 2.1.0, for code scanning."""

import json
from typing import Any
from urllib.parse import quote

from scopegate import __version__
from scopegate.model.catalog import CATALOG
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict

_LEVELS = {Level.NOTE: "note", Level.WARN: "warning", Level.REVIEW: "error", Level.FORBID: "error"}


def render(verdict: Verdict) -> str:
    rules = {finding.rule: _rule(finding) for finding in verdict.findings}
    failures = [{"level": "error", "message": {"text": verdict.failure.message}}] if verdict.failure else []
    run: dict[str, Any] = {
        "tool": {"driver": {"name": "scopegate", "version": __version__, "rules": list(rules.values())}},
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": failures}],
        "properties": {"verdict": verdict.outcome, "score": verdict.score.value},
    }
    if not failures:  # an empty list of results would say that the change is clean
        run["results"] = [_result(finding, verdict) for finding in verdict.findings]
    return json.dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule(finding: Finding) -> dict[str, Any]:
    entry = CATALOG.get(finding.rule)
    title, reason = (entry.title, entry.reason) if entry else (finding.message, finding.message)
    return {
        "id": finding.rule,
        "shortDescription": {"text": title},
        "fullDescription": {"text": reason},
        "help": {"text": finding.remedy},
    }


def _result(finding: Finding, verdict: Verdict) -> dict[str, Any]:
    # Code scanning refuses a result with no location.
    places = [evidence for evidence in finding.evidence if evidence.path]
    places = places or [
        Evidence(verdict.files[0].path if verdict.files else verdict.facts.policy.source.path, 1, None, "the change")
    ]
    result = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.level],
        "message": {"text": f"{finding.message} {finding.remedy}"},
        "locations": [_location(places[0])],
        "relatedLocations": [{"id": number, **_location(place)} for number, place in enumerate(places[1:], 1)],
        "partialFingerprints": {"scopegate/v1": finding.code},
    }
    if finding.approval:
        result["suppressions"] = [{"kind": "external", "justification": f"Approved by {finding.approval.by}"}]
    return result


def _location(evidence: Evidence) -> dict[str, Any]:
    file = {"uri": quote(evidence.path or "", errors="surrogateescape")}
    return {
        "physicalLocation": {"artifactLocation": file, "region": {"startLine": evidence.line or 1}},
        "message": {"text": evidence.note},
    }
