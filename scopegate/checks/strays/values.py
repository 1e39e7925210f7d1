"""The old and new values of a changed constant or default, in words."""

from scopegate.code.definition import VALUES, Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.code.spans import Span
from scopegate.model.credentials.masking import mask
from scopegate.model.wording import named

_LONGEST = 80  # a longer value is better read in the diff
_MOST = 3


def changed_values(change: DefinitionChange) -> list[str]:
    """A sentence for each short value that changes, unless it may be a secret."""
    old, new = change.old, change.new
    if not (old and new):
        return []
    if new.kind in VALUES and old.body and new.body:
        subject, pairs = "Its value", [(_code(old, old.body), _code(new, new.body))] if change.changes_body else []
    else:
        before, after = _defaults(old), _defaults(new)
        changed = [each.name for each in new.parameters if each not in old.parameters]
        subject, pairs = "A default", [(before[name], after[name]) for name in changed if name in before.keys() & after]
    pairs = [pair for pair in pairs if max(map(len, pair)) <= _LONGEST and pair[0] != pair[1]]
    if not pairs or _holds_secret(old) or _holds_secret(new):
        return []
    return [f"{subject} was {named([was])} and is now {named([now])}." for was, now in pairs[:_MOST]]


def _defaults(definition: Definition) -> dict[str, str]:
    """The code of each optional parameter, by name."""
    file, found = definition.file, dict[str, str]()
    if lists := definition.captures.get("parameters"):
        for _, captures in file.syntax.matches("parameters", Span(lists[0].start_byte, lists[-1].end_byte)):
            if (nodes := captures.get("parameter.optional")) and "name" in captures:
                code = _code(definition, Span(nodes[0].start_byte, nodes[-1].end_byte))
                found.setdefault(file.name_in(captures["name"][0]), code)
    return found


def _code(definition: Definition, span: Span) -> str:
    return " ".join(definition.file.code_in(span).split())


def _holds_secret(definition: Definition) -> bool:
    """Reports mask secrets, but some are known only by the name before them, which a value alone lacks."""
    source = definition.source.decode(errors="replace")
    return mask(source) != source
