"""Why a rule exists, and what a policy does to it."""

from collections.abc import Iterator

from scopegate.explain import lines
from scopegate.explain.layout import laid_out, with_meaning
from scopegate.model.catalog import CATALOG, RuleInfo
from scopegate.model.finding import Evidence
from scopegate.model.policy import POLICY_PATH, Policy
from scopegate.model.wording import named

# The keys of a policy, besides `levels` and `trust`, that decide when a rule fires.
_KEYS = {
    "forbidden-path": ("forbidden",),
    "protected-path": ("protected",),
    "out-of-scope": ("lanes",),
    "scope-missing": ("scope.set_by",),
    "oversized": ("size", "generated"),
    "blast-score": ("score",),
    "hub-change": ("hubs",),
    "gate-config": ("include",),
    "guard-removed": ("known.guards", "known.exemptions", "known.owner_keys"),
    "risky-migration": ("known.destructive_calls", "known.migrations"),
}


def rules_of(policy: Policy) -> dict[str, RuleInfo]:
    """The built-in rules, and those of a policy and its layers. Of namesakes, the strongest speaks."""
    own = sorted((rule for layer in policy.all for rule in layer.rules), key=lambda rule: rule.level)
    return CATALOG | {rule.id: RuleInfo(rule.level, "a rule of this team's", rule.message, rule.remedy) for rule in own}


def explain_rule(rule: str, policy: Policy) -> str:
    info = rules_of(policy)[rule]
    opening = [f"{rule}: {info.title}", "", info.reason, ""]
    opening += [f"Level:      {with_meaning(info.level)}", f"What to do: {info.remedy}"]
    requirements = ((layer, each) for layer in policy.all for each in layer.approvals.require)
    trusts = ((layer, each) for layer in policy.all for each in layer.trust)
    sections = {
        "When it fires": _settings(rule, policy),
        "What changes its level": [
            *lines.levels(policy.all, rule),
            *(line for layer, each in trusts for line in lines.trusted(layer, each, rule)),
        ],
        "Approvals": [lines.required(layer, each) for layer, each in requirements if rule in each.rules],
    }
    return laid_out(opening, sections, [f"To change its level, put `levels: {{{rule}: LEVEL}}` in {POLICY_PATH}."])


def _settings(rule: str, policy: Policy) -> Iterator[Evidence]:
    for layer in policy.all:
        lists = {"forbidden": layer.forbidden, "protected": layer.protected, "generated": layer.generated}
        for key in _KEYS.get(rule, ()):
            listed = f": {named(lists[key].texts, 6)}" if lists.get(key) else ""
            yield from lines.setting(layer, key, f"sets `{key}`{listed}")
        for own in layer.rules:
            if own.id == rule:
                where = f" for {named(own.paths.texts, 6)}" if own.paths else ""
                yield lines.cite(layer, own.line, f"defines it{where}, at {own.level}")
