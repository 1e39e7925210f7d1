"""Hold a change to the scope of a private issue, without quoting the issue.

A verdict's context reaches checks, pages and receipts. So the scope is applied first, and the context gets in its
place a scope that names only the changed files: those that fit, and those that do not.
"""

from collections.abc import Sequence

from scopegate.checks.scope import refusals
from scopegate.gate import evaluate
from scopegate.git.repository import Repository
from scopegate.model.context import Context, Issue, Pin
from scopegate.model.facts import Facts
from scopegate.model.patterns import Patterns, escape
from scopegate.model.request import Request
from scopegate.model.scope import Scope
from scopegate.model.verdict import Verdict
from scopegate.policy.declaration import declared_scope


def evaluate_redacted(repository: Repository, request: Request, confidential: Sequence[Issue]) -> Verdict:
    """Judge a request that may have confidential pins and issues. The verdict holds only their stand-ins."""
    public = without_confidential(request.context)
    verdict = evaluate(repository, request._replace(context=public))
    if verdict.failure or (public == request.context and not confidential):
        return verdict
    return evaluate(repository, request._replace(context=redacted(request.context, confidential, verdict.facts)))


def without_confidential(context: Context) -> Context:
    return context._replace(pins=tuple(pin for pin in context.pins if not pin.confidential))


def redacted(context: Context, confidential: Sequence[Issue], facts: Facts) -> Context:
    """The context with stand-ins for its confidential pins, and for those of the issues that declare a scope."""
    issues = [
        Issue(body=body, url=issue.url, by_person=issue.by_person)
        for issue in confidential
        if (body := _as_applied(issue.body, facts))
    ]
    pins = [
        Pin(_as_applied(pin.text, facts), pin.source, pin.url, by_person=pin.by_person) if pin.confidential else pin
        for pin in context.pins
    ]
    return context._replace(issues=(*context.issues, *issues), pins=tuple(pins))


def _as_applied(markdown: str, facts: Facts) -> str:
    """A declaration that treats this change as the one in a text does. Empty if the text has none."""
    scope = declared_scope(markdown, "the linked issue")
    if not scope or not facts.change.files:
        return ""
    if scope.problems:
        return Scope("", Patterns()).block()  # an empty block is invalid too
    if scope.admits_everything:  # a list of the changed files would count as a scope
        return scope._replace(patterns=Patterns(["**"]), goal="").block()
    paths = {file.as_matched(path) for file in facts.change.files for path in file.paths}
    refused = refusals([scope], facts)
    entries = [_pattern(path) for path in sorted(paths - refused.keys())]
    entries += [f"!{_pattern(path)}" for path in sorted(refused)]
    return Scope("", Patterns(entries, allows=True), max_files=scope.max_files, max_lines=scope.max_lines).block()


def _pattern(path: str) -> str:
    """The pattern for one path. `?` stands for a character that a block of Markdown cannot hold."""
    return "".join("?" if character in "`," or not character.isprintable() else character for character in escape(path))
