"""From a verdict to the values that its evidence page shows."""

from collections import defaultdict
from collections.abc import Container, Iterator

from scopegate.approvals import Approvals
from scopegate.model.catalog import CATALOG
from scopegate.model.context import Approval
from scopegate.model.credentials.masking import masked
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.scope import Scope
from scopegate.model.verdict import Verdict
from scopegate.model.wording import listed
from scopegate.report import summary
from scopegate.report.answers import Answer, answers_of
from scopegate.report.html.excerpt import Excerpts
from scopegate.report.html.reach import hubs_of
from scopegate.report.html.views import (
    MARKS,
    OUTSIDE_RULES,
    AnswerView,
    DiffLine,
    EvidencePage,
    FileView,
    FindingView,
    ItemView,
    Label,
    RuleView,
    ScopeEvent,
)
from scopegate.report.prompt import original_ask
from scopegate.report.summary import printable, shortened

_MOST_LISTED, _MOST_EXCERPTS = 100, 25  # for each rule
_MOST_ENTRIES = 40  # of one scope
_LONGEST_TEXT = 500


def evidence_page_of(verdict: Verdict) -> EvidencePage:
    """Gather what the page shows, safe to show and to store."""
    facts = verdict.facts
    context, policy = facts.context, facts.policy
    sections = tuple(_rules(verdict))
    source = policy.source.evidence(None, "").linked(context.repository_url)
    scope = next(iter(facts.scopes.pinned + facts.scopes.present), None)
    evidence = EvidencePage(
        mark=_worst_mark(verdict),
        headline=summary.headline(verdict),
        next_step=printable(summary.next_step(verdict)),
        error="\n".join(map(printable, summary.error_message(verdict).split("\n"))),
        pull=Label(f"#{context.number}", context.url) if context.number else None,
        ask=_typed(original_ask(verdict) or _first_subject(facts)),
        author=_author(facts),
        base=facts.change.base,
        head=facts.change.head if verdict.failure else facts.change.head_commit or "",
        policy=Label(printable(policy.source.path), source.url) if policy.source.content else None,
        allowed=tuple(map(printable, scope.patterns.texts or ["any path"])) if scope else (),
        forbidden=_forbidden(facts),
        history=tuple(_history(facts)),
        consents=tuple(_consents(verdict)),
        terms=tuple(term._replace(why=printable(term.why)) for term in verdict.score.terms),
        files=len(verdict.files),
        places=tuple(_files(verdict, {finding.code for section in sections for finding in section.cases})),
        hubs=tuple(hubs_of(verdict)),
        sections=sections,
        remarks=(),
        suggested_scope=summary.suggested_scope(verdict) or "",
        commands=tuple(_commands(verdict)),
        answers=tuple(_answer(answer, context.repository_url) for answer in answers_of(verdict)),
        base_url=_tree_url(context.repository_url, facts.change.base),
        head_url=_tree_url(context.repository_url, facts.change.head_commit),
    )
    return masked(evidence)


def _typed(text: str) -> str:
    """Fit what a person typed on one line of the page."""
    return printable(shortened(text, _LONGEST_TEXT))


def _mark_of(finding: Finding) -> str:
    return "approved" if finding.approval else str(finding.level)


def _worst_mark(verdict: Verdict) -> str:
    if verdict.failure:
        return "error"
    marks = (_mark_of(finding) for finding in verdict.findings if finding.level > Level.NOTE)
    return min(marks, key=MARKS.index, default="pass")


def _forbidden(facts: Facts) -> tuple[str, ...]:
    paths = (path for file in facts.change.files for path in file.paths)
    policies = facts.policy.applying(paths, bool(facts.author.agent))
    patterns = dict.fromkeys(text for policy in policies for text in policy.forbidden.from_root)
    return tuple(printable(pattern) for pattern in patterns if not pattern.startswith("!"))


def _first_subject(facts: Facts) -> str:
    return next((commit.message.partition("\n")[0] for commit in reversed(facts.change.commits)), "")


def _commands(verdict: Verdict) -> Iterator[summary.Command]:
    if verdict.facts.context.number or not verdict.failure:  # an error on a developer's machine has no override
        yield from (command._replace(who=printable(command.who)) for command in summary.commands(verdict))


def _answer(answer: Answer, repository_url: str | None) -> AnswerView:
    items = (
        ItemView(
            path=printable(item.place.path or ""),
            place=Label(printable(summary.place(item.place)), item.place.linked(repository_url).url),
            names=printable(item.subject),
            why=printable(item.why),
        )
        for item in answer.items
    )
    return AnswerView(answer.id, printable(answer.title), tuple(items), tuple(map(printable, answer.notes)))


def _tree_url(repository_url: str | None, commit: str | None) -> str:
    return (
        f"{repository_url}/blob/{commit}" if repository_url and commit and summary.is_linkable(repository_url) else ""
    )


def _author(facts: Facts) -> str:
    account, agent = facts.context.author, facts.author.agent
    names = [account.login] if account else []
    if agent and not (account and account.bot and agent.name in account.login.lower()):
        names.append(agent.name if agent.verified else f"marked by {agent.name}")
    return printable(" · ".join(names))


def _files(verdict: Verdict, listed_codes: Container[str]) -> Iterator[FileView]:
    """Put each changed path in its zone. A boundary is drawn even if the policy has switched off its rule."""
    facts = verdict.facts
    by_path = defaultdict(list)
    for finding in sorted(verdict.findings, key=lambda finding: MARKS.index(_mark_of(finding))):
        by_path[finding.path].append(finding)
    ends = [(file, path, file.as_matched(path)) for file in verdict.files for path in file.paths]
    for file, path, matched in ends:
        findings = by_path[path]
        rules = tuple(finding.rule for finding in findings)
        if "forbidden-path" in rules or matched in facts.policy.forbidden:
            zone = "forbidden"
        elif matched in verdict.outside or OUTSIDE_RULES.intersection(rules):
            zone = "outside"
        else:
            zone = "inside"
        mark = _mark_of(findings[0]) if findings else "pass"
        code = next((finding.code for finding in findings if finding.code in listed_codes), "")
        if path == file.path:
            yield FileView(printable(path), file.status, file.added, file.removed, zone, mark, rules, code)
        elif findings or zone != "inside":  # where a file came from matters only if leaving it did
            yield FileView(printable(path), "moved away", 0, 0, zone, mark, rules, code)


def _rules(verdict: Verdict) -> Iterator[RuleView]:
    excerpts = Excerpts(verdict.facts)
    for group in summary.groups(verdict):
        findings = (
            _finding(finding, group.remedy, excerpts.of(finding) if rank < _MOST_EXCERPTS else ())
            for rank, finding in enumerate(group.findings[:_MOST_LISTED])
        )
        yield RuleView(
            rule=group.rule,
            title=group.title,
            mark=_mark_of(group.findings[0]),
            label=group.label,
            reason=CATALOG[group.rule].reason if group.rule in CATALOG else "",
            remedy="" if group.approved else printable(group.remedy or ""),
            total=len(group.findings),
            cases=tuple(findings),
            where=printable(group.where),
        )


def _finding(finding: Finding, shared_remedy: str | None, excerpt: tuple[DiffLine, ...]) -> FindingView:
    own, others = summary.split_evidence(finding)
    place = None
    if own:
        place = Label(printable(summary.place(own)), own.url)
    elif finding.path:
        place = Label(printable(finding.path))
    return FindingView(
        code=finding.code,
        place=place,
        message=printable(f"{finding.message} {'' if finding.approval else summary.consent(finding)}".rstrip()),
        remedy="" if shared_remedy or finding.approval else printable(finding.remedy),
        consent=Label(_typed(summary.consent(finding)), finding.approval.url) if finding.approval else None,
        evidence=tuple(Label(printable(summary.place(item)), item.url, printable(item.note)) for item in others),
        excerpt=excerpt,
        undo=summary.undo_command(finding),
    )


def _history(facts: Facts) -> Iterator[ScopeEvent]:
    """Tell how the scope came to be: what was pinned, what is declared now, and who widened it."""
    for pin in facts.context.pins:
        if pin.erased:
            yield ScopeEvent(Label(printable(f"Edits of {pin.source} were erased"), pin.url), "", "", ())
    for scope in facts.scopes.pinned:
        yield _declaration(scope.source.removeprefix("the scope ").capitalize(), scope)
    pinned = {scope.block() for scope in facts.scopes.pinned}
    for scope in facts.scopes.present:
        if scope.is_snapshot:
            yield _declaration("Pinned at the changed files", scope)
        elif scope.block() not in pinned:
            yield _declaration(f"Now declared in {scope.source}" if pinned else f"Declared in {scope.source}", scope)
    for allowance in facts.context.allowances:
        yield ScopeEvent(Label("Widened", allowance.url), printable(allowance.by), "", (printable(allowance.pattern),))


def _declaration(event: str, scope: Scope) -> ScopeEvent:
    _opening, *entries, _closing = scope._replace(goal="").block().split("\n")
    if len(entries) > _MOST_ENTRIES:
        entries[_MOST_ENTRIES:] = [f"and {len(entries) - _MOST_ENTRIES:,} more"]
    label = Label(printable(event), scope.url)
    return ScopeEvent(label, printable(scope.author or ""), _typed(scope.goal), tuple(map(printable, entries)))


def _consents(verdict: Verdict) -> Iterator[Label]:
    """One line for each approval or override, which names all that it let through."""
    approvals, given = Approvals(verdict.facts), list[tuple[Approval | None, str]]()
    for finding in verdict.findings:
        counting = [each for each in approvals.given_for(finding) if each.by in finding.approvers]
        subject = f"`{finding.path or finding.rule}`"
        given += [(approval, subject) for approval in (counting if finding.quorums else [finding.approval])]
    if verdict.failure:
        given.append((verdict.failure.override, "the error"))
    subjects = defaultdict(list)
    for approval, subject in given:
        if approval:
            subjects[approval.by, approval.override, approval.reason, approval.url].append(subject)
    for (by, override, reason, url), names in subjects.items():
        what = f"{'overrode' if override else 'approved'} {listed(list(dict.fromkeys(names)))}"
        yield Label(printable(by), url, _typed(f"{what}: {reason}" if reason else what))
