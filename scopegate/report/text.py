"""The report as plain text. `terminal` adds colour and links."""

from collections.abc import Iterator

from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.report import summary
from scopegate.report.answers import Answer, answers_of
from scopegate.report.summary import Group, printable

MOST_FINDINGS = 10
MOST_EVIDENCE = 4
_TONES = {Level.FORBID: "red", Level.REVIEW: "magenta", Level.WARN: "yellow", Level.NOTE: "dim"}
_OUTCOMES = {"pass": "green", "warn": "yellow", "blocked": "magenta", "error": "red"}


class Style:
    """Plain text, with no links."""

    has_links = False  # making one imports urllib, which a warm check does without

    def paint(self, text: str, tone: str) -> str:
        return text

    def link(self, text: str, url: str | None) -> str:
        return text


def render(verdict: Verdict, style: Style | None = None) -> str:
    return "\n".join(_report(verdict, style or Style()))


def _report(verdict: Verdict, style: Style) -> Iterator[str]:
    yield style.paint(style.paint(summary.headline(verdict), "bold"), _OUTCOMES[verdict.outcome])
    if verdict.failure:
        yield from map(printable, verdict.failure.message.split("\n"))
        if not verdict.exit_code:
            yield printable(summary.next_step(verdict))
        return
    for group in summary.reasons(verdict):
        reason = ": ".join(filter(None, [group.name, group.where]))
        yield f"  {style.paint(f'{group.label:14}', _tone(group))}  {printable(reason)}"
    yield printable(summary.next_step(verdict))
    for command in summary.commands(verdict, MOST_FINDINGS):
        yield from filter(None, [printable(command.lead), f"  {command.text}", command.note])
    for answer in answers_of(verdict):
        yield ""
        yield from _answer(answer, verdict, style)
    terms = ", ".join(f"{term.name} {term.points}" for term in verdict.score.terms if term.points)
    yield f"\n{summary.totals(verdict)}" + (style.paint(f" ({terms})", "dim") if terms else "")
    for group in summary.groups(verdict):
        yield ""
        yield from _group(group, style)
    if block := summary.suggested_scope(verdict):
        yield f"\nTo declare the files that belong, put this in the pull request's description:\n\n{block}"


def _answer(answer: Answer, verdict: Verdict, style: Style) -> Iterator[str]:
    yield style.paint(printable(answer.title), "bold")
    for number, item in enumerate(answer.items, 1):
        url = item.place.linked(verdict.facts.context.repository_url).url if style.has_links else None
        yield f"  {number}. {style.link(printable(summary.place(item.place)), url)}  {printable(item.text)}"
    yield from (f"  {printable(note)}" for note in answer.notes)


def _tone(group: Group) -> str:
    return "green" if group.approved else _TONES[group.level]


def _group(group: Group, style: Style) -> Iterator[str]:
    label = style.paint(group.label, _tone(group))
    yield f"{style.paint(group.title, 'bold')} ({group.rule}): {label}"
    shown: set[Evidence] = set()
    for finding in group.findings[:MOST_FINDINGS]:
        # Evidence outside the files, such as the scope, is often the same for the whole group.
        fresh = tuple(item for item in finding.evidence if item.path or item not in shown)
        shown.update(fresh)
        yield from _finding(finding._replace(evidence=fresh), group, style)
    if len(group.findings) > MOST_FINDINGS:
        yield f"  and {len(group.findings) - MOST_FINDINGS:,} more; --format json lists them all"
    if group.remedy and group.level > Level.NOTE and not group.approved:
        yield f"  -> {printable(group.remedy)}"


def _finding(finding: Finding, group: Group, style: Style) -> Iterator[str]:
    own, evidence = summary.split_evidence(finding)
    name = style.link(printable(summary.place(own)), own.url) if own else printable(finding.path or "")
    code = style.paint(f"  [{finding.code}]", "dim") if finding.blocks else ""
    message = printable(f"{finding.message} {summary.consent(finding)}".strip())
    yield f"  {name}  {message}{code}" if name else f"  {message}{code}"
    if finding.level > Level.NOTE:
        yield from (f"      {_evidence(item, style)}" for item in evidence[:MOST_EVIDENCE])
        if len(evidence) > MOST_EVIDENCE:
            yield "      and more, in --format json"
        if not group.remedy and not group.approved:
            yield f"      -> {printable(finding.remedy)}"
        if command := summary.undo_command(finding):
            yield f"      To undo it: {command}"


def _evidence(evidence: Evidence, style: Style) -> str:
    place, note = printable(summary.place(evidence)), printable(evidence.note)
    return f"{style.link(place, evidence.url)}  {style.paint(note, 'dim')}" if place else style.link(note, evidence.url)
