"""Rules as values, from a validated policy or the built-in packs."""

from collections.abc import Mapping
from typing import Any

from scopegate.model.level import Level
from scopegate.model.patterns import Patterns
from scopegate.model.rule import Rule


def build_rule(data: Mapping[str, Any], line: int | None) -> Rule:
    level, paths, imports = Level.named(data["level"]), Patterns(data["paths"]), Patterns(data["imports"])
    return Rule(
        data["id"], level, data["message"], data["remedy"], paths, data["added"], data["removed"], imports, line
    )


def built_in_rules() -> tuple[Rule, ...]:
    return ()
