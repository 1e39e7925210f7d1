"""Rules as values, from a validated policy or the built-in packs."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache as once
from importlib import import_module
from typing import Any

from scopegate import cache
from scopegate.model.catalog import CATALOG
from scopegate.model.level import Level
from scopegate.model.patterns import Patterns, expand
from scopegate.model.rule import Example, Rule, in_any_file

PACKS: str = import_module("scopegate_rules").__path__[0]


def build_rule(data: Mapping[str, Any], line: int | None = None, folder: str = "") -> Rule:
    """Make a rule of its entry in a policy or a pack, which stands at `line`. Its patterns start at `folder`."""

    def listed(key: str) -> Sequence[str]:
        value = data.get(key, ())
        return [value] if isinstance(value, str) else value

    def regex(key: str) -> str:
        choices = listed(key)
        return choices[0] if len(choices) == 1 else "|".join(f"(?:{choice})" for choice in choices)

    usual_remedy = CATALOG[data["id"]].remedy if data["id"] in CATALOG else "Undo this, or ask for an approval."
    requires = Patterns(listed("requires"), allows=True, folder=folder)
    if requires:
        usual_remedy = f"Also change {' or '.join(f'`{text}`' for text in requires.from_root if text[0] != '!')}."
    return Rule(
        id=data["id"],
        level=Level.named(data["level"]),
        message=data["message"],
        remedy=data.get("remedy") or usual_remedy,
        subject=data.get("subject", ""),
        paths=Patterns(listed("paths"), folder=folder),
        words=frozenset(listed("words")),
        kinds=frozenset(listed("kinds")),
        status=frozenset(listed("status")),
        contains=regex("contains"),
        added=regex("added"),
        removed=regex("removed"),
        unless=regex("unless"),
        net=data.get("net") in (True, "true"),
        imports=Patterns(listed("imports"), folder=folder),
        examples=tuple(_examples(data)),
        line=line,
        clues=tuple(listed("clues")),
        definitions=Patterns(map(in_any_file, listed("definitions"))),
        changes=frozenset(listed("changes")),
        requires=requires,
    )


@once
def built_in_rules() -> tuple[Rule, ...]:
    """The packs' rules, without their examples."""
    return tuple(map(build_rule, packs()["rules"]))


@once
def packs() -> Mapping[str, list[Any]]:
    """The `rules` and `agents` of all packs. They are cached as JSON, because importing YAML outlasts a check."""

    def for_checks() -> dict[str, list[Any]]:
        content = read_packs()
        return content | {"rules": [rule | {"examples": {}, "clues": _clues(rule)} for rule in content["rules"]]}

    name = "packs-" + cache.key(cache.stamp(PACKS), cache.stamp(os.path.dirname(__file__)))
    content: Mapping[str, list[Any]] = cache.remember(name, for_checks)
    return content


def read_packs() -> dict[str, list[Any]]:
    """Read the packs as written. The tests hold them to the schema, so a check need not."""
    import yaml

    content: dict[str, list[Any]] = {}
    for name in sorted(name for name in os.listdir(PACKS) if name.endswith(".yml")):
        with open(os.path.join(PACKS, name), "rb") as file:
            for key, entries in yaml.load(file, Loader=yaml.CBaseLoader).items():
                content.setdefault(key, []).extend(entries)
    return content


def _clues(rule: Mapping[str, Any]) -> list[str]:
    """The longest literal part of each pattern that adds paths. An empty one is in every path."""
    patterns = [choice for text in rule.get("paths", ()) if text[0] != "!" for choice in expand(text)]
    return sorted({max(re.split(r"[*?/]", pattern.lower()), key=len) for pattern in patterns})


def _examples(rule: Mapping[str, Any]) -> Iterator[Example]:
    """Read a rule's examples. Plain text stands for whatever the rule looks for."""
    section = rule.get("examples", {})
    sought = next((key for key in ("added", "removed", "imports") if rule.get(key)), "path")
    for outcome in ("match", "ignore"):
        for written in section.get(outcome, ()):
            fields = {"text": written} if isinstance(written, str) else written
            given = {sought if key == "text" else key: value for key, value in fields.items() if value}
            yield Example(outcome == "match", **{"path": section.get("path", "")} | given)
