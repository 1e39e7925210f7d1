"""forbidden-path and protected-path: a change touches a path, or a definition, that the policy lists."""

from collections.abc import Iterator

from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.patterns import Pattern, Patterns, split_name


def check(facts: Facts) -> Iterator[Finding]:
    policy = facts.policy
    yield from _matches(facts, "forbidden-path", policy.forbidden, "forbids {}" + " to agents" * policy.for_agents)
    yield from _matches(facts, "protected-path", policy.protected, "protects {}" + " from agents" * policy.for_agents)


def _matches(facts: Facts, rule: str, patterns: Patterns, says: str) -> Iterator[Finding]:
    """Report each changed path that the patterns match. `says` is the policy's clause, with a gap for the pattern."""
    if not patterns:
        return
    name = facts.policy.name
    for file in facts.change.files:
        for path in file.paths:
            for pattern, symbol, place in _hits(facts, patterns, file, path):
                clause = says.format(f"`{pattern.text}`")
                is_unread = pattern.name and not symbol
                doubt = ", and this change cannot be read by definition" if is_unread else ""
                message = f"{name[0].upper()}{name[1:]} {clause}{doubt}."
                finding = Finding.of(rule, path, message, place, facts.policy.source.evidence(pattern.line, clause))
                remedy = finding.remedy.replace("this file", "this definition") if symbol else finding.remedy
                yield finding._replace(subject=pattern.text, symbol=symbol, remedy=remedy)
            unknown = unknown_names(facts, patterns, file, path)
            yield from (_unknown_name(facts, entry, path) for entry in unknown if not entry.negated)


def _hits(
    facts: Facts, patterns: Patterns, file: FileChange, path: str
) -> Iterator[tuple[Pattern, str | None, Evidence]]:
    """Each entry that the change runs into at a path, with the definition if the entry or an exception names any."""
    whole, naming = patterns.match(file.as_matched(path)), patterns.naming(path)
    touched = None
    if naming:
        from scopegate.checks.named import touched_at  # it loads the model of code, which the edit hook does without

        touched = touched_at(path, file, facts.change, facts.code)
    pattern = whole or next((entry for entry in naming if not entry.negated), None)
    if touched is None and pattern:
        yield pattern, None, Evidence.first_change(facts.change, file, path)
    for each in touched or ():
        if pattern := next(filter(None, (patterns.match(path, name) for name in (each.name, *each.inner))), None):
            yield pattern, each.name, each.evidence


def unknown_names(facts: Facts, patterns: Patterns, file: FileChange, path: str) -> list[Pattern]:
    """List the entries for this very file that name nothing in it: they are misspelt, or the file is misread."""
    relative = path.removeprefix(patterns.folder).lstrip("./")
    literal = [entry for entry in patterns.naming(path) if split_name(entry.text)[0].lstrip("!./") == relative]
    if not (literal and file.hunks and facts.code.is_read(file)):
        return []
    sides = filter(None, map(facts.code.parse, (file.old, file.new)))
    names = {definition.name for side in sides for definition in side.module.walk()}
    return [entry for entry in literal if not any(map(entry.covers, names))]


def _unknown_name(facts: Facts, entry: Pattern, path: str) -> Finding:
    message = f"The policy names `{entry.name}` in this file, and no such definition was found."
    evidence = facts.policy.source.evidence(entry.line, f"names `{entry.text}`")
    finding = Finding.of("not-scanned", path, message, evidence, level=Level.WARN)
    return finding._replace(remedy="Give its whole name in the policy, as in `Cart.total`, or list the whole file.")
