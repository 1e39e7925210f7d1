"""hub-change: a file that many others import changes. graph/hubs.py works out who is affected."""

from collections.abc import Iterator

from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.impact import HubChange
from scopegate.model.level import Level
from scopegate.model.wording import counted, listed, named

_SHOWN = 8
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
    for hub in facts.impact.hubs:
        file = files[hub.path]
        # Only the policy makes a hub of a file with no known importers, and then it knows better than the graph.
        matters = bool(hub.affected) or not (hub.importers or hub.only_adds)
        pattern = facts.policy.hubs.paths.match(hub.path)
        note = "uses what changed" if hub.affected and hub.names else "imports it"
        evidence = [Evidence.first_change(change, file, hub.path)]
        if pattern:
            evidence.append(facts.policy.source.evidence(pattern.line, "lists it as a hub"))
        evidence += [Evidence.before(change, *importer, note) for importer in (hub.affected or hub.importers)[:_SHOWN]]
        symbol = hub.names[0].name if len(hub.names) == 1 else None
        finding = Finding.of("hub-change", hub.path, _message(hub, file), *evidence)._replace(symbol=symbol)
        remedy = "Check any code that uses it without importing this file." if hub.names else "Nothing to do."
        yield finding if matters else finding._replace(level=Level.NOTE, remedy=remedy)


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
    return f"{why_a_hub}. This {edits}{_users(len(hub.affected), count)}."


def _users(affected: int, importers: int) -> str:
    if not affected:
        return ", which none of them uses" if importers else ""
    if affected == 1:
        return ", which 1 of them uses"
    if affected >= importers:
        return ", which all of them use"
    return f", which {affected:,} of them use"
