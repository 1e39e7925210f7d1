"""The examples that stand beside what is known of each framework."""

import pytest

from scopegate.checks.migrations.frameworks import known

RULE = "risky-migration"


def examples(file, table, title):
    return [pytest.param(each, id=entry[title]) for entry in known(file)[table] for each in entry.get("examples", ())]


def assert_says(findings, example):
    assert len(findings) == ("says" in example), findings
    assert all(example["says"] in finding.message for finding in findings), findings[0].message


@pytest.mark.parametrize("example", examples("frameworks", "framework", "name"))
def test_a_migration(repo, example):
    assert_says(repo.change({example["path"]: example["code"]}).findings(RULE), example)


@pytest.mark.parametrize("example", examples("infrastructure", "loosening", "says"))
def test_a_loosening(repo, example):
    repo.base({example["path"]: example["before"]}).change({example["path"]: example["after"]})
    assert_says(repo.findings(RULE), example)
