"""All that the policy and the scope say of a path, before it is changed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scopegate.checks.companions import could_follow
from scopegate.checks.matching import chooses
from scopegate.explain import lines
from scopegate.explain.layout import laid_out, remark, with_meaning
from scopegate.model.change import FileChange
from scopegate.model.finding import Evidence
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.patterns import Pattern, Patterns
from scopegate.model.policy import Policy
from scopegate.model.rule import Rule
from scopegate.model.scope import Scope, Scopes
from scopegate.model.wording import counted, named
from scopegate.policy.rules import built_in_rules
from scopegate.run.standing import standing

_KINDS = {
    Kind.SOURCE: "source",
    Kind.TEST: "a test",
    Kind.DOCS: "documentation",
    Kind.EXAMPLE: "an example",
    Kind.CONFIG: "configuration",
    Kind.LOCKFILE: "a lockfile",
    Kind.GENERATED: "generated",
    Kind.OTHER: "a file of no known kind",
}


class Subject(NamedTuple):
    """A file, or one definition of it if it has a `name`. The path of a folder ends in `/`, and it has `files`.

    `hub_under` are the policies that make it a hub. `why_generated` is empty unless the base alone says that it is.
    """

    path: str
    name: str
    kind: Kind
    exists: bool
    importers: int = 0
    hub_under: Sequence[Policy] = ()
    why_generated: str = ""
    files: Sequence[str] = ()

    @property
    def paths(self) -> list[str]:
        return [self.path, *self.files]


def explain_path(subject: Subject, policy: Policy, scopes: Scopes) -> str:
    path = subject.path
    layers = policy.applying(subject.paths, is_agent=True)
    trusts = ((layer, each) for layer in layers for each in layer.trust if _reaches(each.paths, subject))
    requirements = ((layer, each) for layer in layers for each in layer.approvals.require)
    sections: Mapping[str, list[Evidence]] = {
        "Forbidden": [line for layer in layers for line in _listed(subject, layer, layer.forbidden, "forbids {}")],
        "Protected": [line for layer in layers for line in _listed(subject, layer, layer.protected, "protects {}")],
        "Scope": list(_scope(subject, scopes, layers)),
        "Lanes": [line for layer in layers for line in _lanes(path, layer)],
        "The team's rules": [line for layer in layers for line in _own_rules(subject, layer)],
        "Built-in rules": list(_built_in(subject, policy)),
        "Levels": [
            *lines.levels(layers),
            *(line for layer, each in trusts for line in lines.trusted(layer, each)),
            *lines.modes(layers),
        ],
        "Approvals": [
            *(lines.required(layer, each) for layer, each in requirements if _reaches(each.paths, subject)),
            *lines.approvers(layers),
        ],
        "Hub": list(_hub(subject)),
        "Generated": list(_generated(subject, layers)),
    }
    closing = [] if any(sections.values()) else ["No line of the policy applies to it, and no scope is known."]
    return laid_out(_opening(subject, policy), sections, closing)


def _reaches(patterns: Patterns, subject: Subject) -> bool:
    return not patterns or any(path in patterns for path in subject.paths)


def _opening(subject: Subject, policy: Policy) -> Iterator[str]:
    path = subject.path
    what = "a folder" if path.endswith("/") else _KINDS[subject.kind]
    yield f"{path}{f'::{subject.name}' if subject.name else ''}: {what}{'' if subject.exists else ', not there yet'}"
    if any(patterns.naming(path) for layer in policy.all for patterns in (layer.forbidden, layer.protected)):
        return  # it depends on the definition
    usual = {(finding.rule, finding.level) for finding in standing(path, policy, None, None)}
    for finding in standing(path, policy, None, "*"):
        whose = "Any change" if (finding.rule, finding.level) in usual else "An agent's change"
        yield f"{whose} raises `{finding.rule}` at {with_meaning(finding.level)}."


def _deciding(subject: Subject, patterns: Patterns) -> dict[Pattern, str]:
    """Map the entries that decide the subject to what they decide: "it", or "part of it"."""
    found: dict[Pattern, str] = {}
    for path in () if subject.name else subject.paths:
        found |= dict.fromkeys(filter(None, [*patterns.naming(path), patterns.last(path)]), "part of it")
    if last := patterns.last(subject.path, subject.name or None):
        found[last] = "it"
    return found


def _listed(subject: Subject, layer: Policy, patterns: Patterns, says: str) -> Iterator[Evidence]:
    """List the entries that decide the subject. `says` is what one does, with a gap for what it does that to."""
    for entry, what in _deciding(subject, patterns).items():
        note = f"makes an exception of {what}" if entry.negated else says.format(what)
        yield lines.cite(layer, entry.line, f"`{entry.text}` {note}")


def _scope(subject: Subject, scopes: Scopes, layers: Sequence[Policy]) -> Iterator[Evidence]:
    for scope in scopes.present:
        yield from _in_scope(subject, scope, "")
    for scope in scopes.pinned:
        yield from _in_scope(subject, scope, "as first declared, ")
    if entry := scopes.widened.match(subject.path, subject.name or None):
        yield remark(f"a person has widened the scope with `{entry.text}`, which admits it")
    for layer in layers:
        if layer.scope_set_by == "person":
            yield from lines.setting(layer, "scope.set_by", "a person must set the scope")


def _in_scope(subject: Subject, scope: Scope, lead: str) -> Iterator[Evidence]:
    entries = _deciding(subject, scope.patterns)
    for entry, what in entries.items():
        yield scope.evidence(entry.line, f"{lead}`{entry.text}` {'excludes' if entry.negated else 'admits'} {what}")
    if entries:
        return
    if not scope.patterns.included:
        yield scope.evidence(None, f"{lead}nothing excludes it")
        return
    unless = ", unless it goes with a changed file that is inside" if could_follow(subject.path) else ""
    yield scope.evidence(None, f"{lead}it is outside {named(scope.patterns.included, 6)}{unless}")


def _lanes(path: str, layer: Policy) -> Iterator[Evidence]:
    for lane in layer.lanes:
        entry, whose = lane.allow.last(path), f"the lane of {named(lane.who, 6)}"
        if entry:
            where = "outside" if entry.negated else "in"
            yield lines.cite(layer, entry.line, f"`{entry.text}` puts it {where} {whose}")
        else:
            yield lines.cite(layer, lane.allow.entries[0].line, f"it is outside {whose}")


def _may_choose(rule: Rule, subject: Subject) -> bool:
    if subject.name and rule.definitions and not rule.definitions.match(subject.path, subject.name):
        return False
    file = FileChange(subject.path, None, None, (), 0, 0, subject.kind)
    return chooses(rule._replace(status=frozenset()), file, subject.path)


def _own_rules(subject: Subject, layer: Policy) -> Iterator[Evidence]:
    inside = [Subject(path, "", kind_of(path), True) for path in subject.files]
    for rule in layer.rules:
        if any(_may_choose(rule, each) for each in (subject, *inside)):
            needs = f" It requires a change to {named(rule.requires.included)}." if rule.requires else ""
            level = layer.levels.get(rule.id, rule.level)
            yield lines.cite(layer, rule.line, f"`{rule.id}` ({level}): {rule.message}{needs}")
        for entry, what in _deciding(subject, rule.requires).items():
            if not entry.negated:
                yield lines.cite(layer, rule.line, f"`{rule.id}` is answered by a change to {what}")
        if subject.path in rule.imports:
            yield lines.cite(layer, rule.line, f"`{rule.id}` fires on a new import of it")


def _built_in(subject: Subject, policy: Policy) -> Iterator[Evidence]:
    """List the built-in rules that its path alone calls for."""
    if policy.is_set_by(subject.path):
        yield remark("`gate-config`: It is part of the policy.")
    for rule in built_in_rules():
        looks_inside = rule.contains or rule.added or rule.removed or rule.status
        if not looks_inside and _may_choose(rule, subject):
            yield remark(f"`{rule.id}`: {rule.message}")


def _hub(subject: Subject) -> Iterator[Evidence]:
    if subject.importers:
        outcome = "it is a hub" if subject.hub_under else "that is too few for a hub"
        yield remark(f"{counted(subject.importers, 'file imports', 'files import')} it, and {outcome}")
    for layer in subject.hub_under:
        if entry := layer.hubs.paths.match(subject.path):
            yield lines.cite(layer, entry.line, f"`{entry.text}` makes it a hub")
            continue
        for key, bound in (("top_percent", layer.hubs.top_percent), ("min_importers", layer.hubs.min_importers)):
            yield from lines.setting(layer, f"hubs.{key}", f"it meets `{key}: {bound:g}`")


def _generated(subject: Subject, layers: Sequence[Policy]) -> Iterator[Evidence]:
    for layer in layers:
        if "generated" in layer.lines:  # other layers only borrow the list
            yield from _listed(subject, layer, layer.generated, "calls {} generated")
    if subject.why_generated:
        yield remark(subject.why_generated)
