"""From a policy's texts to a Policy with its layers."""

from collections.abc import Iterator, Mapping
from typing import Any

from scopegate import limits
from scopegate.errors import GateError
from scopegate.model import policy as model
from scopegate.model.level import Level
from scopegate.model.paths import parent
from scopegate.model.patterns import Pattern, Patterns
from scopegate.model.policy import Policy, PolicySource
from scopegate.policy.context import invalid_policy
from scopegate.policy.rules import build_rule
from scopegate.policy.tightening import as_layer, loosenings
from scopegate.policy.validated import is_cached, validated

_MOST_FILES_LISTED = 10
_NOTHING, _ALLOWS_NOTHING = Patterns(), Patterns(allows=True)


class PolicyError(GateError):
    """The policy is not valid."""


def load_policy(source: PolicySource) -> Policy:
    """Validate a policy's texts and build the Policy, or raise PolicyError with everything that is wrong."""
    loader = _Loader(source)
    policy = loader.load()
    if problems := loader.problems:
        more = len(problems[_MOST_FILES_LISTED:])
        raise PolicyError("\n".join(problems[:_MOST_FILES_LISTED]) + (f"\nAnd {more:,} more files." if more else ""))
    return policy


def load_sound_layers(source: PolicySource) -> Policy:
    """Build a Policy of the files that are valid. The defaults stand in for the repository's own if it is not."""
    return _Loader(source).load()


def is_validated(source: PolicySource) -> bool:
    return not (texts := _texts(source)) or is_cached(texts)


def _texts(source: PolicySource) -> list[bytes]:
    return list(dict.fromkeys(each.content for each in source.all if 0 < len(each.content) <= limits.POLICY_BYTES))


class _Loader:
    """Builds the layers of one policy, and collects what is wrong with its files."""

    def __init__(self, source: PolicySource) -> None:
        texts = _texts(source)
        self._source = source
        self._results = dict(zip(texts, validated(texts), strict=True)) if texts else {}
        self.problems: list[str] = []

    def load(self) -> Policy:
        own, *layers = self._policies(self._source._replace(role="own"), None)
        return own._replace(layers=tuple(layers))

    def _policies(self, source: PolicySource, outer: Policy | None) -> Iterator[Policy]:
        """Yield a file's policy, then its layers. `outer` is the policy that it tightens."""
        result = self._result(source)
        data, lines = result.get("data"), result.get("lines", {})
        if source.role == "floor":
            yield from _floor(source, data, lines)
            return
        policy = _build(source, data, lines) if data else Policy(source, role=source.role)
        if outer and source.role == "include" and (problems := loosenings(policy, data, outer)):
            self.problems.append(invalid_policy(source, problems))
            return
        if outer:
            policy = as_layer(policy, outer)
        yield policy
        yield from _agents(policy, data)
        yield from _floor(source, data, lines)
        for layer in source.layers:
            yield from self._policies(layer, outer if outer and source.role == "include" else policy)

    def _result(self, source: PolicySource) -> Mapping[str, Any]:
        """Give a file's `data` and `lines`, or nothing if it is empty or not valid."""
        result = self._results.get(source.content, {})
        if source.problem:
            self.problems.append(source.problem)
        elif len(source.content) > limits.POLICY_BYTES:
            self.problems.append(f"{source.path} is over the limit of {limits.POLICY_BYTES // limits.KIB} KiB.")
        elif "problems" in result:
            self.problems.append(invalid_policy(source, result["problems"]))
        else:
            return result
        return {}


def _floor(source: PolicySource, data: Mapping[str, Any] | None, lines: Mapping[str, int]) -> Iterator[Policy]:
    if data and data["floor"]:
        floor = as_layer(_build(source._replace(role="floor"), data["floor"], _within("floor", lines)), Policy())
        yield floor
        yield from _agents(floor, data["floor"])


def _agents(policy: Policy, data: Mapping[str, Any] | None) -> Iterator[Policy]:
    if data and data["agents"]:
        layer = _build(policy.source, data["agents"], _within("agents", policy.lines))
        yield as_layer(layer._replace(for_agents=True), policy)


def _within(section: str, lines: Mapping[str, int]) -> dict[str, int]:
    return {key.removeprefix(f"{section}."): line for key, line in lines.items() if key.startswith(f"{section}.")}


def _build(source: PolicySource, data: Mapping[str, Any], lines: Mapping[str, int]) -> Policy:
    """Build one layer from a file, or from its `floor` or `agents`, which lack some keys."""
    folder = parent(source.path) if source.role == "include" else ""

    def patterns(key: str, *, allows: bool = False) -> Patterns:
        if key not in lines:
            return _ALLOWS_NOTHING if allows else _NOTHING
        texts: Any = data
        for part in key.split("."):
            texts = texts[int(part) if part.isdigit() else part]
        entries = (Pattern(text, lines.get(f"{key}.{n}", lines[key])) for n, text in enumerate(texts))
        return Patterns(entries, allows=allows, folder=folder)

    hubs, size, known, approvals = data["hubs"], data["size"], data["known"], data["approvals"]
    return Policy(
        source=source,
        lines=lines,
        mode=data.get("mode", "enforce"),
        forbidden=patterns("forbidden"),
        protected=patterns("protected"),
        generated=patterns("generated", allows=True),
        hubs=model.Hubs(patterns("hubs.paths"), hubs["top_percent"], hubs["min_importers"]),
        score=model.ScoreBounds(**data["score"]),
        size=model.SizeBounds(model.Size(**size["warn"]), model.Size(**size["review"])),
        levels=_levels(data),
        rules=tuple(build_rule(rule, lines[f"rules.{n}"], folder) for n, rule in enumerate(data["rules"])),
        known=model.Known(
            guards=tuple(known["guards"]),
            exemptions=tuple(known["exemptions"]),
            owner_keys=tuple(known["owner_keys"]),
            destructive_calls=tuple(known["destructive_calls"]),
            migrations=patterns("known.migrations"),
        ),
        lanes=tuple(
            model.Lane(tuple(lane["who"]), patterns(f"lanes.{n}.allow", allows=True))
            for n, lane in enumerate(data["lanes"])
        ),
        trust=tuple(
            model.Trust(tuple(trust["who"]), patterns(f"trust.{n}.paths", allows=True), _levels(trust))
            for n, trust in enumerate(data.get("trust", ()))
        ),
        approvals=model.Approvers(
            who=tuple(approvals["who"]),
            override=tuple(approvals["override"]),
            author=approvals["author"],
            requester=approvals["requester"],
            require=tuple(
                model.Requirement(
                    patterns(f"approvals.require.{n}.paths"),
                    tuple(entry["rules"]),
                    tuple(dict.fromkeys(entry["who"])),
                    entry["count"],
                    source.evidence(lines[f"approvals.require.{n}"], "requires this approval"),
                )
                for n, entry in enumerate(approvals["require"])
            ),
        ),
        scope_set_by=data["scope"]["set_by"],
        promotions=tuple(model.Promotion(**promotion) for promotion in data.get("promotions", ())),
        branches=tuple(data.get("branches", ())),
        verify=tuple(data.get("verify", ())),
        include=patterns("include"),
        role=source.role,
        folder=folder,
    )


def _levels(section: Mapping[str, Any]) -> dict[str, Level]:
    return {rule: Level.named(name) for rule, name in section["levels"].items()}
