"""out-of-scope, scope-widened, scope-invalid and scope-missing."""

from collections.abc import Container, Iterator, Mapping, Sequence, Set

from scopegate.checks.companions import Companions
from scopegate.checks.size import size_of
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.scope import Scope
from scopegate.model.wording import counted, named


def check(facts: Facts) -> Iterator[Finding]:
    yield from _declarations(facts)
    yield from _lanes(facts)
    yield from _paths(facts)
    yield from _budgets(facts)


def _declarations(facts: Facts) -> Iterator[Finding]:
    """Report a scope that is unreadable, missing, or whose first version is lost."""
    scopes, context = facts.scopes, facts.context
    if problems := [(scope, problem) for scope in scopes.present for problem in scope.problems]:
        evidence = [scope.evidence(problem.line, problem.message) for scope, problem in problems]
        message = f"The scope in {problems[0][0].source} cannot be read. {problems[0][1].message}"
        yield Finding.of("scope-invalid", None, message, *evidence)._replace(
            subject=repr([p.message for _, p in problems])
        )
    if not scopes.all and facts.change.files:
        where = Evidence(None, None, None, "the pull request has no `scope` block", context.url)
        yield Finding.of("scope-missing", None, "Neither the pull request nor a linked issue declares a scope.", where)
    for pin in context.pins:
        if pin.erased:
            message = f"Part of the edit history of {pin.source} is gone, so its first scope cannot be known."
            finding = Finding.of("scope-widened", None, message, Evidence(None, None, None, pin.source, pin.url))
            paths = sorted(path for file in facts.change.files for path in file.paths)
            yield finding._replace(
                subject=repr(paths), remedy="Ask a person to check the changed files against the ask."
            )


def _lanes(facts: Facts) -> Iterator[Finding]:
    """Report the paths outside the author's lanes."""
    for lane in facts.policy.lanes:
        if not facts.author.may_be(lane.who):
            continue
        allowed = f"the lane of {named(lane.who)} allows {named(lane.allow.texts)}"
        for file in facts.change.files:
            for path in file.paths:
                if file.as_matched(path) not in lane.allow:
                    line = (lane.allow.last(path) or lane.allow.entries[0]).line
                    evidence = (
                        Evidence.first_change(facts.change, file, path),
                        facts.policy.source.evidence(line, allowed),
                    )
                    yield Finding.of("out-of-scope", path, f"Outside the lane of {named(lane.who)}.", *evidence)


def _paths(facts: Facts) -> Iterator[Finding]:
    """Report the paths that a present scope refuses, and those that only the pinned one does."""
    scopes = facts.scopes
    ends = [(file, path, file.as_matched(path)) for file in facts.change.files for path in file.paths]
    paths = {matched for _, _, matched in ends}
    present, pinned = (
        refusals(group, paths, scopes.widened, facts.impact.test_imports) for group in (scopes.present, scopes.pinned)
    )
    for file, path, matched in ends:
        if not (scope := present.get(matched) or pinned.get(matched)):
            continue
        evidence = Evidence.first_change(facts.change, file, path), _why_not(scope, matched)
        if matched in present or not scopes.present:
            yield Finding.of("out-of-scope", path, _outside(scope, matched), *evidence)
        else:
            now = scopes.present[-1]
            before, after = named(scope.patterns.texts, 6), named(now.patterns.texts, 6) or "any path"
            message = f"The scope was {before}, and is now {after}."
            yield Finding.of("scope-widened", path, message, *evidence, _why_not(now, matched))


def refusals(
    scopes: Sequence[Scope],
    paths: Set[str],
    widened: Container[str] = (),
    test_imports: Mapping[str, Sequence[str]] | None = None,
) -> dict[str, Scope]:
    """Of the changed paths, those that do not fit, each with the first scope that refuses it."""
    refused: dict[str, Scope] = {}
    for scope in scopes:
        admitted = {path for path in paths if scope.admits(path) or path in widened}
        if len(admitted) < len(paths):
            companions = Companions(admitted, scope.admits, test_imports or {})
            for path in paths - admitted:
                if scope.exclusion(path) or path not in companions:
                    refused.setdefault(path, scope)
    return refused


def _outside(scope: Scope, path: str) -> str:
    if exclusion := scope.exclusion(path):
        return f"Excluded by `{exclusion.text}` in {scope.source}."
    return f"Not in {named(scope.patterns.included)}, from {scope.source}."


def _why_not(scope: Scope, path: str) -> Evidence:
    if exclusion := scope.exclusion(path):
        return scope.evidence(exclusion.line, f"excludes `{exclusion.text[1:]}`")
    first = scope.patterns.entries[0].line if scope.patterns else None
    return scope.evidence(first, f"allows {named(scope.patterns.included) or 'any path'}")


def _budgets(facts: Facts) -> Iterator[Finding]:
    """Report the first budget of files or lines that the change exceeds."""
    size = size_of(facts.change)
    for scope in facts.scopes.all:
        for unit, budget, figure in (("file", scope.max_files, size.files), ("line", scope.max_lines, size.lines)):
            if budget is not None and figure > budget:
                rule = "scope-widened" if facts.scopes.present and scope not in facts.scopes.present else "out-of-scope"
                message = f"{counted(figure, unit)} changed, over the budget of {budget:,} in {scope.source}."
                finding = Finding.of(rule, None, message, scope.evidence(None, f"`max-{unit}s: {budget}`"))
                yield finding._replace(
                    figures=size, remedy="Cut the change down to its budget, or ask for an approval."
                )
                return
