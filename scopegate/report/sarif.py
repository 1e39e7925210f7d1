"""The report as SARIF 2.1.0, for code scanning."""

import json
from typing import Any
from urllib.parse import quote

from scopegate import __version__
from scopegate.model.catalog import CATALOG
from scopegate.model.credentials.masking import mask
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Failure, Verdict
from scopegate.report.answers import not_read
from scopegate.report.summary import in_full, shortened

_LONGEST_DESCRIPTION = 1000  # code scanning takes 1,024 characters
_LEVELS = {Level.NOTE: "note", Level.WARN: "warning", Level.REVIEW: "error", Level.FORBID: "error"}


def render(verdict: Verdict) -> str:
    """Approved findings are left out: code scanning ignores `suppressions`, and would keep their alerts open."""
    findings = [finding for finding in verdict.findings if not finding.approval]
    notifications = [{"level": "note", "message": {"text": sentence}} for sentence in not_read(verdict)]
    if verdict.failure:
        # upload-sarif refuses a run with no `results`, and an empty list would say that the change is clean.
        findings = [_as_finding(verdict.failure)]
        notifications = [{"level": "error", "message": {"text": verdict.failure.message}}]
    rules = {finding.rule: _rule(finding) for finding in findings}
    run = {
        "tool": {"driver": {"name": "scopegate", "version": __version__, "rules": list(rules.values())}},
        "invocations": [{"executionSuccessful": not verdict.failure, "toolExecutionNotifications": notifications}],
        "results": [_result(finding, verdict) for finding in findings],
        "properties": {"verdict": verdict.outcome, "score": verdict.score.value},
    }
    return json.dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _as_finding(failure: Failure) -> Finding:
    level = Level.NOTE if failure.override else Level.FORBID
    return Finding(
        "error", level, None, failure.message, "Mend the cause and run the check again.", (), code=failure.code
    )


def _rule(finding: Finding) -> dict[str, Any]:
    entry = CATALOG.get(finding.rule)
    title, reason = (entry.title, entry.reason) if entry else (finding.message, finding.message)
    return {
        "id": finding.rule,
        "shortDescription": {"text": shortened(title, _LONGEST_DESCRIPTION)},
        "fullDescription": {"text": shortened(reason, _LONGEST_DESCRIPTION)},
        "help": {"text": finding.remedy},
    }


def _result(finding: Finding, verdict: Verdict) -> dict[str, Any]:
    first, *others = [evidence for evidence in finding.evidence if evidence.path] or [_anywhere(verdict)]
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.level],
        "message": {"text": in_full(finding)},
        "locations": [_location(first)],
        "relatedLocations": [{"id": number, **_location(other)} for number, other in enumerate(others, 1)],
        "partialFingerprints": {"scopegate/v1": finding.code},
    }


def _anywhere(verdict: Verdict) -> Evidence:
    """A place for a finding about the whole change. Code scanning refuses a result that has none."""
    path = verdict.files[0].path if verdict.files else verdict.facts.policy.source.path
    return Evidence(path, 1, None, "the change")


def _location(evidence: Evidence) -> dict[str, Any]:
    file = {"uri": quote(mask(evidence.path or ""), errors="surrogateescape")}
    return {
        "physicalLocation": {"artifactLocation": file, "region": {"startLine": evidence.line or 1}},
        "message": {"text": evidence.note},
    }
