"""hub-change: a file that many others import changes. graph/hubs.py works out who is affected."""

from collections.abc import Container, Iterator

from scopegate.model.change import Change, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.impact import MOST_USES, HubChange
from scopegate.model.level import Level
from scopegate.model.wording import counted, listed, named

_PHRASES = {
    "removed": "removes {}",
    "signature": "changes the signature of {}",
    "renamed": "renames {}",
    "moved": "moves {}",
    "body": "changes {}",
    "import": "imports {} from somewhere else",
    "statements": "changes what runs at the top level",
}


def check(facts: Facts) -> Iterator[Finding]:
    change = facts.change
    files = {file.old.path: file for file in change.files if file.old} if facts.impact.hubs else {}
    changed = {path for file in change.files for path in file.paths}
    for hub in facts.impact.hubs:
        file = files[hub.path]
        # Only the policy makes a hub of a file with no known importers, and then it knows better than the graph.
        matters = bool(hub.affected) or not (hub.importers or hub.only_adds)
        pattern = facts.policy.hubs.paths.match(hub.path)
        evidence = [Evidence.first_change(change, file, hub.path)]
        if pattern:
            evidence.append(facts.policy.source.evidence(pattern.line, "lists it as a hub"))
        evidence += _uses(hub, change)
        symbol = hub.names[0].name if len(hub.names) == 1 else None
        finding = Finding.of("hub-change", hub.path, _message(hub, file), *evidence)._replace(symbol=symbol)
        remedy = "Check any code that uses it without importing this file." if hub.names else "Nothing to do."
        if not matters:
            yield finding._replace(level=Level.NOTE, remedy=remedy)
        else:
            yield finding._replace(is_routine=not pattern and _reaches_few(hub, changed, facts))


def _reaches_few(hub: HubChange, changed: Container[str], facts: Facts) -> bool:
    """Tell whether what changed is no hub itself: few files use it, beside those that the diff shows anyway."""
    unseen = sum(each.path not in changed for each in hub.affected)
    return unseen < min(facts.policy.hubs.min_importers, len(hub.importers) / 2)


def _uses(hub: HubChange, change: Change) -> list[Evidence]:
    """The lines that use what changed, and the import that ties the first to the file. With no uses, the imports."""
    if not hub.uses:
        return [Evidence.before(change, *each, "imports it") for each in (hub.affected or hub.importers)[:MOST_USES]]
    first = hub.uses[0]
    imports = [each for each in hub.affected if each.path == first.path and each.line != first.line]
    return [
        *(Evidence.before(change, use.path, use.line, use.said) for use in hub.uses),
        *(Evidence.before(change, *each, "imports it") for each in imports[:1]),
    ]


def _message(hub: HubChange, file: FileChange) -> str:
    count = len(hub.importers)
    why_a_hub = f"{counted(count, 'file imports', 'files import')} it" if count else "The policy lists it as a hub"
    if file.status in ("deleted", "renamed"):
        return f"{why_a_hub}, and it is moved to `{file.path}`." if file.new else f"{why_a_hub}, and it is deleted."
    if hub.only_adds:
        return f"{why_a_hub}. No existing definition changes."
    if not hub.names:
        return f"{why_a_hub}, and any of them may use what changed." if count else f"{why_a_hub}."
    groups = {phrase: [each.name for each in hub.names if each.how == how] for how, phrase in _PHRASES.items()}
    edits = listed([phrase.format(named(names)) for phrase, names in groups.items() if names])
    through = f" through {named(hub.through)}" if hub.through else ""
    return f"{why_a_hub}. This {edits}{_users(len(hub.affected), count)}{through}."


def _users(affected: int, importers: int) -> str:
    if not affected:
        return ", which none of them uses" if importers else ""
    if affected == 1:
        return ", which 1 of them uses"
    if affected >= importers:
        return ", which all of them use"
    return f", which {affected:,} of them use"
