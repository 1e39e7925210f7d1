"""What sets a layer apart from a whole policy: it holds only what it says, and an included one must not loosen."""

import sys
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from scopegate.model.catalog import CATALOG
from scopegate.model.policy import AUTHOR_RULES, Policy, ScoreBounds, Size, SizeBounds

_NO_BOUND = sys.maxsize
_SIZES = [f"size.{level}.{unit}" for level in SizeBounds._fields for unit in Size._fields]
_ONLY_LOOSEN = ("generated", "trust", "promotions", "branches")
_ONLY_AT_THE_TOP = ("floor", "verify")
# Each key with its field in a Policy, and its values from the strictest on.
_CHOICES = {
    "approvals.author": ("approvals.author", AUTHOR_RULES),
    "approvals.requester": ("approvals.requester", ("never", "always")),
    "scope.set_by": ("scope_set_by", ("person", "anyone")),
}


def as_layer(layer: Policy, outer: Policy) -> Policy:
    """Fit a layer to the policy around it, and drop the default bounds that it did not ask for."""
    if layer.for_agents or layer.role == "include":
        mode = layer.mode if "mode" in layer.lines else outer.mode
        layer = layer._replace(mode=mode, generated=outer.generated, promotions=outer.promotions)
    layer = layer._replace(is_on_trial=layer.mode == "advise" and (layer.is_independent or outer.is_on_trial))

    def keeps_defaults(key: str, *rules: str) -> bool:
        """A floor that names a rule needs bounds, or a repository's own could put the rule out of reach."""
        is_named = not layer.named_rules.isdisjoint(rules)
        return layer.is_independent and is_named and not (layer.for_agents and key in outer.lines)

    if not keeps_defaults("size", "oversized"):
        bounds = [_setting(layer, key) if key in layer.lines else _NO_BOUND for key in _SIZES]
        layer = layer._replace(size=SizeBounds(Size(*bounds[:2]), Size(*bounds[2:])))
    if not (keeps_defaults("score", "blast-score") or "score.warn" in layer.lines):
        layer = layer._replace(score=ScoreBounds(_NO_BOUND, layer.score.review))
    ranks_hubs = "hubs.top_percent" in layer.lines or "hubs.min_importers" in layer.lines
    scores_hubs = layer.is_independent and "score" in layer.lines
    if not (keeps_defaults("hubs", "hub-change", "collision", "blast-score") or ranks_hubs or scores_hubs):
        layer = layer._replace(hubs=layer.hubs._replace(top_percent=0))
    return layer


def loosenings(layer: Policy, data: Mapping[str, Any] | None, outer: Policy) -> list[tuple[int, str]]:
    """List the lines of an included policy that would loosen the policy around it. They could have no effect."""
    if not data:
        return []
    cure = f"An included policy can only tighten. Remove it, or set it in {outer.source.path}."
    problems = [(layer.lines[key], f"{what} would loosen the policy. {cure}") for key, what in _looser(layer, outer)]
    for key in _ONLY_AT_THE_TOP:
        if data[key]:
            problems.append((layer.lines[key], f"`{key}` cannot stand in an included policy. Move it or remove it."))
    return sorted(problems)


def _looser(layer: Policy, outer: Policy) -> Iterator[tuple[str, str]]:
    """Yield each key that loosens, and a description of it."""
    if layer.mode == "advise" and outer.mode != "advise":
        yield "mode", "`mode: advise`"
    for key in _ONLY_LOOSEN:
        if getattr(layer, key):
            yield key, f"`{key}`"
    for rule, level in layer.levels.items():
        if rule in CATALOG and level < (now := outer.levels.get(rule, CATALOG[rule].level)):
            yield f"levels.{rule}", f"`{rule}: {level}`, below `{now}`,"
    for key in (*_SIZES, "score.warn", "score.review", "hubs.min_importers", "hubs.top_percent"):
        if key in layer.lines and None not in (bounds := (_setting(layer, key), _setting(outer, key))):
            own, now = bounds
            if own != now and (own < now) == (key == "hubs.top_percent"):  # only there is less laxer
                yield key, f"`{key}: {own:g}`, beyond {now:g},"
    for key, (field, values) in _CHOICES.items():
        own, now = _setting(layer, field), _setting(outer, field)
        if key in layer.lines and values.index(own) > values.index(now):
            yield key, f"`{key}: {own}`"
    if layer.approvals.override and not outer.approvals.override:
        yield "approvals.override", "`approvals.override`, where the policy lets only admins override,"


def _setting(policy: Policy, key: str) -> Any:
    return reduce(getattr, key.split("."), policy)
