"""From a policy's text to a Policy. Validation is cached by content, because importing pydantic outlasts a check."""

import os
from collections.abc import Mapping
from typing import Any

from scopegate import cache, limits
from scopegate.errors import GateError
from scopegate.model import policy as model
from scopegate.model.level import Level
from scopegate.model.patterns import Pattern, Patterns
from scopegate.model.policy import Policy, PolicySource
from scopegate.policy.context import listing
from scopegate.policy.rules import build_rule


class PolicyError(GateError):
    """The policy is not valid."""


def load_policy(source: PolicySource) -> Policy:
    """Validate a policy's text and build the Policy, or raise PolicyError with everything that is wrong."""
    if source.problem:
        raise PolicyError(source.problem)
    if not source.content:
        return Policy(source)
    if len(source.content) > limits.POLICY_BYTES:
        raise PolicyError(f"{source.path} is over the limit of {limits.POLICY_BYTES // limits.KIB} KiB.")
    result = cache.remember(_entry(source), lambda: _validate(source.content))
    if problems := result.get("problems"):
        lines = [f"line {line}: {message}" for line, message in problems]
        raise PolicyError(f"The policy {source.path} is not valid:\n{listing(lines)}")
    return _build(source, result["data"], result["lines"])


def is_validated(source: PolicySource) -> bool:
    return not source.content or cache.load(_entry(source)) is not None


def _entry(source: PolicySource) -> str:
    code = (cache.stamp(os.path.dirname(file)) for file in (__file__, model.__file__))
    return f"policy-{cache.key(source.content, *code)}"


def _validate(content: bytes) -> dict[str, Any]:
    from scopegate.policy.validation import validate  # it loads pydantic and YAML, which a warm check avoids

    return validate(content)


def _build(source: PolicySource, data: Mapping[str, Any], lines: Mapping[str, int]) -> Policy:
    def patterns(key: str, *, allows: bool = False) -> Patterns:
        texts: Any = data
        for part in key.split("."):
            texts = texts[int(part) if part.isdigit() else part]
        return Patterns(
            (Pattern(text, lines.get(f"{key}.{n}", lines[key])) for n, text in enumerate(texts)), allows=allows
        )

    hubs, size, known, approvals = data["hubs"], data["size"], data["known"], data["approvals"]
    return Policy(
        source=source,
        lines=lines,
        mode=data["mode"],
        forbidden=patterns("forbidden"),
        protected=patterns("protected"),
        generated=patterns("generated", allows=True),
        hubs=model.Hubs(patterns("hubs.paths"), hubs["top_percent"], hubs["min_importers"]),
        score=model.ScoreBounds(**data["score"]),
        size=model.SizeBounds(model.Size(**size["warn"]), model.Size(**size["review"])),
        levels=_levels(data),
        agents=model.Agents(patterns("agents.forbidden"), _levels(data["agents"])),
        rules=tuple(build_rule(rule, lines[f"rules.{n}"]) for n, rule in enumerate(data["rules"])),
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
            for n, trust in enumerate(data["trust"])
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
        promotions=tuple(model.Promotion(**promotion) for promotion in data["promotions"]),
        branches=tuple(data["branches"]),
        verify=tuple(data["verify"]),
    )


def _levels(section: Mapping[str, Any]) -> dict[str, Level]:
    return {rule: Level.named(name) for rule, name in section["levels"].items()}
