"""A verdict as a check run. Each is created already completed, so that none can be left running."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.github.client import Client, GitHubError, Json
from scopegate.github.pull import PullRequest, route
from scopegate.github.ways_out import offered_buttons
from scopegate.model.credentials.masking import mask, masked
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.model.wording import listed
from scopegate.report import markdown, markup, summary

SUMMARY_BYTES = 65_535
MOST_ANNOTATIONS = 200
_BATCH = 50
PASSING = ("success", "neutral")
_SEVERITY = (*PASSING, "action_required", "failure")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict that speaks for a commit. Where several pull requests share one, no pass may hide a block."""
    return max(verdicts, key=lambda verdict: _SEVERITY.index(verdict.conclusion))


def among(pulls: Sequence[PullRequest], shown: PullRequest, *, is_group: bool) -> str:
    """A preface that says which pull requests a commit's check speaks for, and whose report follows."""
    names = {pull.number: markup.link(f"pull request {pull.number}", pull.url) for pull in pulls}
    own = names[shown.number]
    opening = "This merge group holds" if is_group else "This commit is the head of"
    if len(pulls) == 1:
        return f"{opening} {own}." if is_group else ""
    return f"{opening} {listed(list(names.values()), 10)}. Each must pass. This is the report on {own}."


def check_run(verdict: Verdict, name: str, head: str, ways_out: str = "", preface: str = "") -> Json:
    """The request that posts a verdict. `preface` is Markdown that goes above the report."""
    preface = f"{preface}\n\n" if preface else ""
    report = preface + markdown.render(verdict, ways_out, SUMMARY_BYTES - len(preface.encode()))
    annotations = [item for finding in verdict.findings for item in annotation(finding, verdict)]
    output = {"title": summary.headline(verdict), "summary": report, "annotations": annotations[:MOST_ANNOTATIONS]}
    return {"name": name, "head_sha": head, "status": "completed", "conclusion": verdict.conclusion, "output": output}


def buttons(verdict: Verdict) -> list[Json]:
    """The buttons that could change this verdict."""
    offered = offered_buttons(verdict)
    return [{"identifier": verb, "label": verb.title(), "description": text} for verb, text in offered.items()]


def post(github: Client, repository: str, run: Json) -> int:
    """Create a check run, and return its id. The verdict is in the first request, and no annotation can cost it."""
    annotations, where = run["output"]["annotations"], route(repository, "check-runs")

    def output(batch: list[Json]) -> Json:
        return masked({**run["output"], "annotations": batch})

    try:
        created: int = github.send("POST", where, {**run, "output": output(annotations[:_BATCH])})["id"]
    except GitHubError as error:
        if error.status != 422 or not annotations:
            raise
        return post(github, repository, {**run, "output": output([])})
    with suppress(GateError):
        for start in range(_BATCH, len(annotations), _BATCH):
            more = {"output": output(annotations[start : start + _BATCH]), "actions": run.get("actions", [])}
            github.send("PATCH", f"{where}/{created}", more, once=True)  # a repeat would double them
    return created


def annotation(finding: Finding, verdict: Verdict) -> Iterator[Json]:
    """A finding's annotation, if it can point into the head. The summary lists the rest, such as deleted files."""
    own, _ = summary.split_evidence(finding)
    if not own or not own.path or finding.approval or finding.level < Level.WARN:
        return
    if not own.path.isprintable() or mask(own.path) != own.path:  # GitHub takes only the path as it is
        return
    change = verdict.facts.change
    in_head = own.commit == change.head_commit
    is_removal = own.commit == change.base and any(file.new and file.path == own.path for file in verdict.files)
    if not (in_head or is_removal):
        return
    line = max(own.line or 1, 1) if in_head else _line_after(verdict, own.path)
    yield {
        "path": own.path,
        "start_line": line,
        "end_line": line,
        "annotation_level": "failure" if verdict.facts.policy.enforces(finding) else "warning",
        "title": _plain(f"scopegate: {finding.rule}")[:255],
        "message": _plain(summary.in_full(finding))[:4000],
    }


def _line_after(verdict: Verdict, path: str) -> int:
    """The line above the gap, in a file from which lines were only removed."""
    hunks = next(file.hunks for file in verdict.files if file.path == path)
    return max(hunks[0].new_start, 1) if hunks else 1


def _plain(text: str) -> str:
    """Text for an annotation. The API has been known to refuse characters beyond U+FFFF there."""
    return re.sub("[\U00010000-\U0010ffff]", lambda found: ascii(found[0])[1:-1], summary.printable(text))
