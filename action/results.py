"""A verdict as a step's results: its log, annotations, summary and outputs."""

import os
import tempfile
from typing import NamedTuple

from scopegate import report
from scopegate.github.check_run import annotation
from scopegate.model.credentials.masking import mask
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.report import markdown, summary

from . import log

_MOST_ANNOTATIONS = 10  # of each level: the runner drops the rest
_SUMMARY_BYTES = 1_000_000  # the runner refuses over 1 MiB


class StepReport(NamedTuple):
    """A verdict, and the Markdown around it. `has_lines` is false in a merge group, whose commit has other lines."""

    verdict: Verdict
    preface: str = ""
    guidance: str = ""
    has_lines: bool = True


def publish(result: StepReport, *, sarif: bool = False) -> None:
    verdict = result.verdict
    _annotate(result)
    if not verdict.failure:
        text = report.render(verdict, "text")
        if result.preface:
            text = f"Pull request {verdict.facts.context.number}. {text}"
        if verdict.exit_code:
            text += "\n\nThis run's summary has the ways forward."
        log.quote(text)
    body = markdown.render(verdict, result.guidance, _SUMMARY_BYTES)
    _append("GITHUB_STEP_SUMMARY", mask(f"{result.preface}\n\n{body}".lstrip()))
    if os.environ.get("GITHUB_OUTPUT"):
        outputs = {"verdict": verdict.outcome, "score": "" if verdict.failure else verdict.score.value}
        outputs |= {"report": _saved(verdict, "json"), "sarif": _saved(verdict, "sarif") if sarif else ""}
        _append("GITHUB_OUTPUT", "\n".join(f"{name}={value}" for name, value in outputs.items()))


def _annotate(result: StepReport) -> None:
    verdict = result.verdict
    if verdict.failure:
        log.annotate("error" if verdict.exit_code else "warning", mask(verdict.failure.message))
    findings = [finding for finding in verdict.findings if finding.level >= Level.WARN and not finding.approval]
    errors = [finding for finding in findings if verdict.facts.policy.enforces(finding)]
    warnings = [finding for finding in findings if not verdict.facts.policy.enforces(finding)]
    for level, some in (("error", errors), ("warning", warnings)):
        for finding in some[:_MOST_ANNOTATIONS]:
            _annotate_finding(level, finding, result)


def _annotate_finding(level: str, finding: Finding, result: StepReport) -> None:
    found = next(annotation(finding, result.verdict), None) if result.has_lines else None
    place = {"file": found["path"], "line": found["start_line"]} if found else {}
    message = summary.in_full(finding)
    if finding.path:
        message = f"{finding.path}: {message}"
    if finding.blocks:
        message += f" Code: {finding.code}"
    log.annotate(level, summary.printable(message), f"scopegate: {finding.rule}", **place)


def _saved(verdict: Verdict, format: str) -> str:
    """Write a report, and return its path. That is not in the workspace, where a link could point it elsewhere."""
    handle, path = tempfile.mkstemp(f".{format}", "scopegate-", os.environ.get("RUNNER_TEMP") or None)
    with open(handle, "w", encoding="utf-8") as file:
        file.write(report.render(verdict, format))
    os.chmod(path, 0o644)  # a later step may run in a container, as another user
    return path


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{text}\n")
