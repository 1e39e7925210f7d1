"""The lines of a policy and its layers that bear on levels and approvals, each with what it does."""

from collections.abc import Iterable, Iterator

from scopegate.model.finding import Evidence
from scopegate.model.policy import Policy, Requirement, Trust
from scopegate.model.wording import counted, named

_MOST_NAMES = 12


def cite(layer: Policy, line: int | None, note: str) -> Evidence:
    """Point at a line, and say for whom its layer holds, where the file's name does not."""
    limits = {
        layer.name: layer.role == "floor",
        "for agents": layer.for_agents,
        "it only advises": layer.is_on_trial,
    }
    said = "; ".join(text for text, holds in limits.items() if holds)
    return layer.source.evidence(line, f"{note} ({said})" if said else note)


def setting(layer: Policy, key: str, note: str) -> Iterator[Evidence]:
    """Point at a key, if the layer sets it."""
    if key in layer.lines:
        yield cite(layer, layer.lines[key], note)


def levels(layers: Iterable[Policy], rule: str | None = None) -> Iterator[Evidence]:
    """List the levels that are set for one rule, or for all."""
    for layer in layers:
        for each, level in layer.levels.items():
            if rule in (None, each):
                yield from setting(layer, f"levels.{each}", f"sets `{each}` to {level}")


def trusted(layer: Policy, trust: Trust, rule: str | None = None) -> Iterator[Evidence]:
    where = f" in {named(trust.paths.texts, _MOST_NAMES)}" if trust.paths else ""
    for each, level in trust.levels.items():
        if rule in (None, each):
            note = f"lowers `{each}` to {level} for {named(trust.who, _MOST_NAMES)}{where}"
            yield from setting(layer, f"trust.{layer.trust.index(trust)}.levels.{each}", note)


def modes(layers: Iterable[Policy]) -> Iterator[Evidence]:
    for layer in layers:
        if layer.mode == "advise":
            yield from setting(layer, "mode", "`mode: advise` keeps this policy from failing the check")


def required(layer: Policy, requirement: Requirement) -> Evidence:
    people = counted(requirement.people, "person", "people")
    who = f"from {named(requirement.who, _MOST_NAMES)}" if requirement.who else "with write access"
    what = named(requirement.rules, _MOST_NAMES) if requirement.rules else "every change"
    where = f" in {named(requirement.paths.texts, _MOST_NAMES)}" if requirement.paths else ""
    return cite(layer, requirement.evidence.line, f"{people} {who} must approve {what}{where}")


def approvers(layers: Iterable[Policy]) -> Iterator[Evidence]:
    """List the lines that say who may approve or override."""
    for layer in layers:
        rules = layer.approvals
        if rules.who:
            yield from setting(layer, "approvals.who", f"{named(rules.who, _MOST_NAMES)} may approve")
        if rules.override:
            yield from setting(layer, "approvals.override", f"{named(rules.override, _MOST_NAMES)} may override")
        yield from setting(layer, "approvals.author", f"the author's own approval counts: {rules.author}")
        yield from setting(layer, "approvals.requester", f"that of whoever asked an agent counts: {rules.requester}")
