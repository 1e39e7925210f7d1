"""Run checks under each layer of the policy. A check reads `facts.policy`, and need not know of layers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from scopegate.levels import MOST_EVIDENCE, Levels, Raised
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding, PolicyLine
from scopegate.model.paths import folders_above
from scopegate.model.patterns import folded
from scopegate.model.policy import Policy

# The rules that a layer judges by its own settings once it has one of these keys.
_RULES_OF_KEYS = {
    "size": ("oversized",),
    "score": ("blast-score",),
    "hubs": ("hub-change",),
    "known": ("guard-removed", "risky-migration"),
}
Place = tuple[str, str | None, str | None]


def raised_by_layers(facts: Facts, find: Callable[[Facts], Iterable[Finding]]) -> Iterator[Raised]:
    """Yield what each layer finds, and has a say in. `find` is given the facts as one layer sees them."""
    levels = Levels(facts)
    for view in _views(facts):
        layer, judged, levelled = view.policy, judged_by(view.policy), _levelled_by(view.policy)
        for finding in merged(each for each in find(view) if each.rule in judged or _cites_the_policy(each)):
            if levels.holds(layer, finding):
                yield Raised(finding, layer, has_level=finding.rule in levelled or _cites_the_policy(finding))


def judged_by(layer: Policy) -> set[str]:
    """Name the rules that a layer judges for itself, besides those whose findings cite one of its lines."""
    return _levelled_by(layer) | (layer.named_rules if layer.is_independent else set())


def _levelled_by(layer: Policy) -> set[str]:
    rules = {rule for key, rules in _RULES_OF_KEYS.items() if key in layer.lines for rule in rules}
    return rules | set(layer.levels) if layer.is_independent else rules


def settled(facts: Facts, own: Iterable[Finding], layered: Iterable[Raised]) -> list[tuple[Finding, Finding]]:
    """Give each finding that is not switched off, as it was found and as it stands under all the layers."""
    places: defaultdict[Place, list[Raised]] = defaultdict(list)
    for raised in (*(Raised(finding, facts.policy) for finding in own), *(each for each in layered if each.has_level)):
        places[place_of(raised.finding)].append(raised)
    return [pair for pair in map(Levels(facts).settle, places.values()) if pair[1].level]


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """Keep one finding per rule, path and symbol. The strongest speaks, and keeps the evidence of the rest."""
    kept: dict[Place, Finding] = {}
    for finding in findings:
        if earlier := kept.get(place_of(finding)):
            first, second = sorted((earlier, finding), key=lambda each: (-each.level, each.is_routine))
            finding = first._replace(evidence=tuple(dict.fromkeys(first.evidence + second.evidence))[:MOST_EVIDENCE])
        kept[place_of(finding)] = finding
    return list(kept.values())


def place_of(finding: Finding) -> Place:
    return finding.rule, finding.path, finding.symbol


def _cites_the_policy(finding: Finding) -> bool:
    return any(isinstance(each, PolicyLine) for each in finding.evidence)


def _views(facts: Facts) -> Iterator[Facts]:
    """Give the facts under each layer that holds on the change. An included policy sees only its folder's files."""
    layers = [layer for layer in facts.policy.layers if facts.author.agent or not layer.for_agents]
    by_folder = _by_folder(facts.change.files) if any(layer.folder for layer in layers) else {}
    for layer in layers:
        files = by_folder.get(folded(layer.folder)) if layer.folder else facts.change.files
        if own := next((each for each in facts.independent if each.policy is layer), None):
            yield own
        elif files is not None:
            impact = facts.impact._replace(hubs=facts.impact.layers_hubs.get((layer.folder, layer.hubs), ()))
            change = facts.change._replace(files=tuple(files))
            yield facts._replace(policy=layer, change=change, impact=impact, packs=())


def _by_folder(files: Iterable[FileChange]) -> dict[str, list[FileChange]]:
    found = defaultdict(list)
    for file in files:
        for folder in {folder for path in file.paths for folder in folders_above(folded(file.as_matched(path)))}:
            found[folder].append(file)
    return found
