"""The built-in packs are valid rules, and their examples hold."""

import os
from pathlib import Path

import pytest

from scopegate.adoption.examples import holds
from scopegate.model.catalog import CATALOG
from scopegate.policy.document import Document
from scopegate.policy.rule_schema import RuleSection
from scopegate.policy.rules import PACKS, build_rule, built_in_rules, read_packs

WRITTEN = read_packs()["rules"]
RULES = [build_rule(rule) for rule in WRITTEN]


def plain(rule):
    return rule._replace(
        paths=rule.paths.texts,
        imports=rule.imports.texts,
        definitions=rule.definitions.texts,
        requires=rule.requires.texts,
    )


@pytest.mark.parametrize("path", sorted(Path(PACKS).glob("*.yml")), ids=os.path.basename)
def test_a_pack_is_yaml_that_a_policy_would_accept(path):
    assert Document(path.read_bytes()).problems == []


@pytest.mark.parametrize("written", WRITTEN, ids=lambda rule: rule["message"])
def test_a_rule_means_the_same_with_and_without_the_schema(written):
    rule = build_rule(written)
    assert plain(build_rule(RuleSection.model_validate(written).model_dump())) == plain(rule)
    assert rule.level <= CATALOG[rule.id].level
    assert {example.must_match for example in rule.examples} == {True, False}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.message)
def test_examples_hold(rule):
    assert [example for example in rule.examples if not holds(rule, example)] == []


def test_the_cached_packs_are_the_written_ones():
    for cached, written in zip(built_in_rules(), RULES, strict=True):
        assert plain(cached._replace(clues=(), examples=written.examples)) == plain(written)
        paths = [example.path.lower() for example in written.examples if example.must_match and written.paths]
        assert all(any(clue in path for clue in cached.clues) for path in paths)


def test_the_packs_pass_their_own_secret_rule(repo):
    repo.change({f"rules/{path.name}": path.read_bytes() for path in Path(PACKS).glob("*.yml")})
    assert repo.findings("secret") == []


def test_a_warm_check_imports_neither_yaml_nor_pydantic(repo):
    repo.change({"notes.txt": "Hello\n"}).run("check")
    imported = repo.run("check", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "scopegate.policy.rules" in imported
    assert " yaml" not in imported
    assert "pydantic" not in imported
