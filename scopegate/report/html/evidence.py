"""From a verdict to the dossier that its evidence page shows."""

from collections import defaultdict
from collections.abc import Iterator

from scopegate.model.catalog import CATALOG
from scopegate.model.credentials.masking import masked
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.impact import Importer
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.model.wording import listed
from scopegate.report import summary
from scopegate.report.html.dossier import Case, Dossier, Hub, Link, Section, Step
from scopegate.report.html.excerpt import Excerpts, Line
from scopegate.report.html.places import MARKS, mark_of, places_of
from scopegate.report.prompt import original_ask
from scopegate.report.summary import printable

_MOST_LISTED, _MOST_EXCERPTS = 100, 25  # for each rule


def dossier_of(verdict: Verdict) -> Dossier:
    facts, failure = verdict.facts, verdict.failure
    context, policy = facts.context, facts.policy
    sections = tuple(_sections(verdict))
    source = policy.source.evidence(None, "").linked(context.repository_url)
    scope = next(iter(facts.scopes.pinned + facts.scopes.present), None)
    forbidden = policy.forbidden.texts + policy.agents.forbidden.texts * bool(facts.author.agent)
    dossier = Dossier(
        mark=_standing(verdict),
        headline=summary.headline(verdict),
        next_step=printable(summary.next_step(verdict)),
        error="\n".join(map(printable, failure.message[:20_000].split("\n"))) if failure else "",
        pull=Link(f"#{context.number}", context.url) if context.number else None,
        ask=public(original_ask(verdict) or _first_subject(facts), facts),
        author=_author(facts),
        base=facts.change.base,
        head=facts.change.head_commit or (facts.change.head if failure else ""),
        policy=Link(printable(policy.source.path), source.url) if policy.source.content else None,
        allowed=tuple(map(printable, scope.patterns.texts or ["any path"])) if scope else (),
        forbidden=tuple(printable(text) for text in forbidden if not text.startswith("!")),
        history=tuple(_history(facts)),
        consents=tuple(_consents(verdict)),
        terms=tuple(term._replace(why=printable(term.why)) for term in verdict.score.terms),
        files=len(verdict.files),
        places=tuple(places_of(verdict, {case.code for section in sections for case in section.cases})),
        hubs=tuple(Hub(printable(hub.path), _paths(hub.importers), _paths(hub.affected)) for hub in facts.impact.hubs),
        sections=sections,
        remarks=tuple(map(printable, facts.impact.remarks)),
        suggested_scope=summary.suggested_scope(verdict) or "",
    )
    return masked(dossier)


def public(text: str, facts: Facts) -> str:
    """One line that a person typed, safe to show and to keep."""
    return printable(text)[:500]


def _standing(verdict: Verdict) -> str:
    if verdict.failure:
        return "error"
    return min((mark_of(f) for f in verdict.findings if f.level > Level.NOTE), key=MARKS.index, default="pass")


def _first_subject(facts: Facts) -> str:
    return next((commit.message.partition("\n")[0] for commit in reversed(facts.change.commits)), "")


def _paths(importers: tuple[Importer, ...]) -> tuple[str, ...]:
    return tuple(sorted({printable(importer.path) for importer in importers}))


def _author(facts: Facts) -> str:
    account, agent = facts.context.author, facts.author.agent
    names = [account.login] if account else []
    if agent and not (account and account.bot and agent.name in account.login.lower()):
        names.append(agent.name if agent.verified else f"marked by {agent.name}")
    return printable(" · ".join(names))


def _sections(verdict: Verdict) -> Iterator[Section]:
    excerpts = Excerpts(verdict.facts)
    for group in summary.groups(verdict):
        cases = (
            _case(finding, group.remedy, excerpts.of(finding) if rank < _MOST_EXCERPTS else (), verdict.facts)
            for rank, finding in enumerate(group.findings[:_MOST_LISTED])
        )
        yield Section(
            group.rule,
            group.title,
            mark_of(group.findings[0]),
            group.label,
            CATALOG[group.rule].reason if group.rule in CATALOG else "",
            "" if group.approved else printable(group.remedy or ""),
            len(group.findings),
            tuple(cases),
        )


def _case(finding: Finding, shared_remedy: str | None, excerpt: tuple[Line, ...], facts: Facts) -> Case:
    own, others = summary.split_evidence(finding)
    name = summary.place(own) if own else finding.path
    return Case(
        finding.code,
        Link(printable(name), own.url if own else None) if name else None,
        printable(finding.message),
        "" if shared_remedy or finding.approval else printable(finding.remedy),
        Link(public(summary.consent(finding), facts), finding.approval.url) if finding.approval else None,
        tuple(Link(printable(summary.place(item)), item.url, printable(item.note)) for item in others),
        excerpt,
    )


def _history(facts: Facts) -> Iterator[Step]:
    pinned = {scope.block() for scope in facts.scopes.pinned}
    for pin in facts.context.pins:
        if pin.erased:
            yield Step(Link(printable(f"Edits of {pin.source} were erased"), pin.url), "", "", ())
    for scope in facts.scopes.pinned + tuple(scope for scope in facts.scopes.present if scope.block() not in pinned):
        if scope in facts.scopes.pinned:
            event = scope.source.removeprefix("the scope ").capitalize()
        else:
            event = f"Now declared in {scope.source}" if pinned else f"Declared in {scope.source}"
        entries = scope.block().split("\n")[1 + bool(scope.goal) : -1]
        yield Step(
            Link(printable(event), scope.url),
            printable(scope.author or ""),
            public(scope.goal, facts),
            tuple(map(printable, entries[:40])) + (f"and {len(entries) - 40:,} more",) * (len(entries) > 40),
        )
    for allowance in facts.context.allowances:
        yield Step(Link("Widened", allowance.url), printable(allowance.by), "", (printable(allowance.pattern),))


def _consents(verdict: Verdict) -> Iterator[Link]:
    given = [(finding.approval, f"`{finding.path or finding.rule}`") for finding in verdict.findings]
    given += [(verdict.failure.override, "the error")] if verdict.failure else []
    subjects = defaultdict(list)
    for approval, subject in given:
        if approval:
            subjects[approval.by, approval.override, approval.reason, approval.url].append(subject)
    for (by, override, reason, url), names in subjects.items():
        what = f"{'overrode' if override else 'approved'} {listed(list(dict.fromkeys(names)))}"
        yield Link(printable(by), url, public(f"{what}: {reason}" if reason else what, verdict.facts))
