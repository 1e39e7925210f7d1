"""The report as Markdown, for check runs and step summaries."""

from collections.abc import Iterator, Sequence
from html import escape

from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted
from scopegate.report import markup, summary
from scopegate.report.answers import Answer, answers_of
from scopegate.report.markup import code, link, prose
from scopegate.report.summary import Group

_UNFOLDED = 5
_MOST_EVIDENCE = 6


def render(verdict: Verdict, ways_out: str = "", max_bytes: int = 1_000_000) -> str:
    """Render the report, with lists shortened until it fits. `ways_out` is the caller's Markdown on what to do."""
    answers = answers_of(verdict)
    for most in (500, 100, 30, 10, 3, 1, 0):
        report = "\n\n".join(filter(None, _sections(verdict, answers, ways_out, most))).encode()
        if len(report) <= max_bytes:
            return report.decode()
    cut = b"\n\nThe report is cut here. `scopegate check` prints all of it."
    return (report[: max_bytes - len(cut)].rpartition(b"\n\n")[0] + cut).decode()


def _sections(verdict: Verdict, answers: list[Answer], ways_out: str, most: int) -> Iterator[str]:
    yield f"## {summary.headline(verdict)}"
    if verdict.failure:
        yield from (markup.block(summary.error_message(verdict)), prose(summary.next_step(verdict)), ways_out)
        return
    yield "\n".join(_reason(group, most) for group in summary.reasons(verdict))
    yield f"**Next:** {prose(summary.next_step(verdict))}" if verdict.exit_code else prose(summary.next_step(verdict))
    yield ways_out or _commands(verdict)
    yield from (_answer(answer, verdict, most) for answer in answers)
    terms = [f"- **{term.points}** of {term.most} for {term.name}: {prose(term.why)}" for term in verdict.score.terms]
    yield markup.folded(escape(summary.totals(verdict)), "\n".join(terms))
    groups = summary.groups(verdict)
    yield from (_group(group, most) for group in groups if group.level > Level.NOTE)
    if quiet := [group for group in groups if group.level is Level.NOTE]:
        notes = counted(sum(len(group.findings) for group in quiet), "note")
        yield markup.folded(notes, "\n\n".join(_group(group, most) for group in quiet))
    if block := summary.suggested_scope(verdict):
        yield markup.folded("A scope for this pull request's description", markup.block(block, "markdown"))


def _reason(group: Group, most: int) -> str:
    reason = f"- **{prose(group.name)}** ({group.label})"
    return f"{reason}: {prose(group.where)}" if group.where and most else reason


def _commands(verdict: Verdict) -> str:
    """Say how to approve, for an interface that has no words of its own for that."""
    parts = []
    for command in summary.commands(verdict):
        parts += [prose(command.lead), markup.block(command.text), command.note]
    return "\n\n".join(filter(None, parts))


def _answer(answer: Answer, verdict: Verdict, most: int) -> str:
    lines = []
    for number, item in enumerate(answer.items, 1):
        url = item.place.linked(verdict.facts.context.repository_url).url
        lines.append(f"{number}. {link(code(summary.place(item.place)), url)} {prose(item.text)}")
    if lines and not most:
        lines = ["There is no room for this list. `scopegate check` prints it."]
    return "\n\n".join(filter(None, [f"### {prose(answer.title)}", "\n".join(lines), *map(prose, answer.notes)]))


def _group(group: Group, most: int) -> str:
    parts = [f"### {group.title} ({code(group.rule)}): {group.label}"]
    if group.remedy and not group.approved:
        parts.append(prose(group.remedy))
    shown = group.findings[:most]
    parts.append(_findings(shown[:_UNFOLDED], group))
    if rest := shown[_UNFOLDED:]:
        parts.append(markup.folded(f"{len(rest):,} more", _findings(rest, group)))
    if unlisted := len(group.findings) - len(shown):
        parts.append(f"{counted(unlisted, 'finding')} not listed here. `scopegate check --format json` lists them all.")
    return "\n\n".join(filter(None, parts))


def _findings(findings: Sequence[Finding], group: Group) -> str:
    return "\n".join(line for finding in findings for line in _finding(finding, group))


def _finding(finding: Finding, group: Group) -> Iterator[str]:
    own, others = summary.split_evidence(finding)
    name = ""
    if own:
        name = link(code(summary.place(own)), own.url)
    elif finding.path:
        name = code(finding.path)
    words = [finding.message, "" if group.remedy else finding.remedy, summary.consent(finding)]
    parts = ["-", name, *map(prose, words)]
    if finding.blocks:
        parts.append(f"Code: {code(finding.code)}")
    yield " ".join(filter(None, parts))
    yield from (f"  - {_evidence(evidence)}" for evidence in others[:_MOST_EVIDENCE])
    if len(others) > _MOST_EVIDENCE:
        yield "  - and more, in `scopegate check --format json`"
    if command := summary.undo_command(finding):
        yield f"  - To undo it: {code(command)}"


def _evidence(evidence: Evidence) -> str:
    if not evidence.path:
        return link(prose(evidence.note), evidence.url)
    return f"{link(code(summary.place(evidence)), evidence.url)} {prose(evidence.note)}"
