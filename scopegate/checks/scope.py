"""out-of-scope, scope-widened, scope-invalid and scope-missing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.companions import Companions
from scopegate.checks.paths import unknown_names
from scopegate.checks.size import size_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.patterns import Pattern
from scopegate.model.scope import Scope
from scopegate.model.wording import counted, named

_UNDO_DEFINITION = "Undo the change to this definition and keep the rest of the file, or ask a person to allow it."
_ASK_FOR_A_SCOPE = "Ask a person to comment `/scopegate pin`, or to write a `scope` block in the linked issue."


class Refusal(NamedTuple):
    """The first scope that refuses a file or a definition, and where that definition changes."""

    scope: Scope
    evidence: Evidence | None = None


def check(facts: Facts) -> Iterator[Finding]:
    yield from _declarations(facts)
    yield from _lanes(facts)
    yield from _paths(facts)
    yield from _budgets(facts)
    yield from _idle_exclusions(facts)


def _idle_exclusions(facts: Facts) -> Iterator[Finding]:
    """Warn of a `!` entry that names no definition of its changed file, since it lets through what it was to hold."""
    idle = {
        (file.path, entry.name): scope.evidence(entry.line, f"excludes `{entry.text[1:]}`")
        for scope in facts.scopes.all
        if any(entry.negated and entry.name for entry in scope.patterns.entries)
        for file in facts.change.files
        for entry in unknown_names(facts, scope.patterns, file, file.path)
        if entry.negated
    }
    for (path, name), evidence in idle.items():
        message = f"The scope excludes `{name}` in this file, and no such definition was found."
        finding = Finding.of("not-scanned", path, message, evidence, level=Level.WARN)
        yield finding._replace(remedy="Give the definition's whole name in the scope, as in `Cart.total`.")


def _declarations(facts: Facts) -> Iterator[Finding]:
    """Report a scope that is unreadable, missing, or whose first version is lost."""
    scopes, context = facts.scopes, facts.context
    if problems := [(scope, problem) for scope in scopes.present for problem in scope.problems]:
        evidence = [scope.evidence(problem.line, problem.message) for scope, problem in problems]
        message = f"The scope in {problems[0][0].source} cannot be read. {problems[0][1].message}"
        yield Finding.of("scope-invalid", None, message, *evidence)._replace(
            subject=repr([p.message for _, p in problems])
        )
    if facts.change.files:
        yield from _missing(facts)
    for pin in context.pins:
        if pin.erased:
            message = f"Part of the edit history of {pin.source} is gone, so its first scope cannot be known."
            if pin.author:
                message = f"Someone else erased {pin.source} by `{pin.author}`, which may have pinned the scope."
            finding = Finding.of("scope-widened", None, message, Evidence(None, None, None, pin.source, pin.url))
            paths = sorted(path for file in facts.change.files for path in file.paths)
            yield finding._replace(
                subject=repr(paths), remedy="Ask a person to check the changed files against the task."
            )


def _missing(facts: Facts) -> Iterator[Finding]:
    """Report that there is no scope, or none from a person where the policy asks for that."""
    scopes, policy = facts.scopes, facts.policy
    needs_person = policy.scope_set_by == "person"
    if scopes.is_set_by_person or (scopes.limiting and not needs_person):
        return
    if scopes.limiting:
        message, where = "No person has set the scope.", scopes.limiting[0].evidence(None, "no person vouches for it")
    elif scopes.all:
        message = f"The scope in {scopes.all[0].source} admits every path, so it counts as none."
        where = scopes.all[0].evidence(None, "it leaves no path out")
    else:
        message = "Neither the pull request nor a linked issue declares a scope."
        where = Evidence(None, None, None, "the pull request has no `scope` block", facts.context.url)
    if not needs_person:
        yield Finding.of("scope-missing", None, message, where)
        return
    line = policy.evidence("scope.set_by", "requires a person's scope")
    finding = Finding.of("scope-missing", None, message, where, *line, level=Level.REVIEW)
    paths = sorted(path for file in facts.change.files for path in file.paths)
    # The subject makes an approval of it hold for these files only.
    yield finding._replace(subject=repr(paths), remedy=_ASK_FOR_A_SCOPE, is_sign_off=True)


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
    """Report what a present scope refuses, and what only the pinned one does."""
    scopes = facts.scopes
    present, pinned = refusals(scopes.present, facts), refusals(scopes.pinned, facts)
    for file in facts.change.files:
        for path in file.paths:
            matched = file.as_matched(path)
            for symbol, refusal in {**pinned.get(matched, {}), **present.get(matched, {})}.items():
                if symbol is not None and None in present.get(matched, ()):
                    continue
                scope = refusal.scope
                place = refusal.evidence or Evidence.first_change(facts.change, file, path)
                evidence = place, _why_not(scope, matched, symbol)
                if symbol in present.get(matched, ()) or not scopes.present:
                    finding = Finding.of("out-of-scope", path, _outside(scope, matched, symbol), *evidence)
                else:
                    now = scopes.present[-1]
                    before, after = named(scope.patterns.texts, 6), named(now.patterns.texts, 6) or "any path"
                    message = f"The scope was {before}, and is now {after}."
                    finding = Finding.of("scope-widened", path, message, *evidence, _why_not(now, matched, symbol))
                yield finding._replace(symbol=symbol, remedy=_UNDO_DEFINITION if symbol else finding.remedy)


def refusals(scopes: Sequence[Scope], facts: Facts) -> dict[str, dict[str | None, Refusal]]:
    """For each changed path that does not fit, the definitions that do not, under None if it is the whole file."""
    refused: dict[str, dict[str | None, Refusal]] = defaultdict(dict)
    for scope in scopes:
        for path, symbol, refusal in _refused_by(scope, facts):
            refused[path].setdefault(symbol, refusal)
    return dict(refused)


def _refused_by(scope: Scope, facts: Facts) -> Iterator[tuple[str, str | None, Refusal]]:
    ends = {file.as_matched(path): file for file in facts.change.files for path in file.paths}
    widened = facts.scopes.widened
    outside = {path for path in ends if not scope.admits(path) and path not in widened}
    if not scope.is_snapshot:  # what a person has pinned belongs, whatever was declared
        for pin in (each for each in facts.scopes.present if each.is_snapshot and each.by_person):
            outside = {path for path in outside if not pin.admits(path)}
    admitted = {path for path in ends if path not in outside or widened.naming(path)}
    companions = Companions(admitted, scope.admits, facts.impact.test_imports) if outside else ()
    for path, file in ends.items():
        is_companion = path in outside and not scope.exclusion(path) and path in companions
        if path not in admitted and not is_companion:
            yield path, None, Refusal(scope)
        elif path not in widened and (scope.patterns.naming(path) or (path in outside and not is_companion)):
            for symbol, refusal in _refused_definitions(scope, path, file, facts, is_companion):
                yield path, symbol, refusal


def _refused_definitions(
    scope: Scope, path: str, file: FileChange, facts: Facts, is_companion: bool
) -> Iterator[tuple[str | None, Refusal]]:
    """Hold a file to the entries that name its definitions. New ones and imports fit, unless they are excluded."""
    from scopegate.checks.named import touched_at  # it loads the model of code, which the edit hook does without

    touched = touched_at(path, file, facts.change, facts.code)
    if touched is None:
        yield None, Refusal(scope)
    for each in touched or ():
        if facts.scopes.widened.match(path, each.name):
            continue
        entries = (scope.patterns.last(path, name) for name in (each.name, *each.inner))
        is_excluded = any(entry and entry.negated and entry.name for entry in entries)
        if is_excluded or not (each.is_new or is_companion or scope.admits_definition(path, each.name)):
            yield each.name, Refusal(scope, each.evidence)


def _outside(scope: Scope, path: str, symbol: str | None) -> str:
    if scope.is_snapshot and not scope.patterns.included:
        return f"The files of {scope.source} cannot be known. A person must pin again, and name the commit."
    if scope.is_snapshot:
        return f"Not among the {counted(len(scope.patterns.texts), 'file')} of {scope.source}."
    if exclusion := _exclusion(scope, path, symbol):
        return f"Excluded by `{exclusion.text}` in {scope.source}."
    if symbol is None and scope.admits(path):
        return f"Its definitions cannot be read, and {scope.source} admits only some of them."
    subject = f"`{symbol}` changes, and is not" if symbol else "Not"
    message = f"{subject} in {named(scope.patterns.included or scope.patterns.texts)}, from {scope.source}."
    if symbol and (entry := _without_its_class(scope, path, symbol)):
        return f"{message} An entry must give the whole name, so `{entry.name}` does not admit it."
    return message


def _without_its_class(scope: Scope, path: str, symbol: str) -> Pattern | None:
    """Find an entry that would admit a definition, if it did not leave out the start of its name."""
    parts = symbol.split(".")
    endings = [".".join(parts[start:]) for start in range(1, len(parts))]
    admitting = (entry for entry in scope.patterns.naming(path) if not entry.negated)
    return next((entry for entry in admitting if any(map(entry.covers, endings))), None)


def _why_not(scope: Scope, path: str, symbol: str | None) -> Evidence:
    if exclusion := _exclusion(scope, path, symbol):
        return scope.evidence(exclusion.line, f"excludes `{exclusion.text[1:]}`")
    first = scope.patterns.entries[0].line if scope.patterns else None
    return scope.evidence(first, f"allows {named(scope.patterns.included) or 'any path'}")


def _exclusion(scope: Scope, path: str, symbol: str | None) -> Pattern | None:
    """The `!` entry that rules out a file, a definition, or something nested in that."""
    if symbol is None:
        return scope.exclusion(path)
    if last := scope.patterns.last(path, symbol):
        if last.negated:
            return last
    elif scope.patterns.included:
        return None
    return next((entry for entry in scope.patterns.naming(path) if entry.negated), None)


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
