"""Edits to a policy's text, and the check on a change that spoils the policy."""

from itertools import product

import pytest
import yaml

from scopegate.errors import GateError
from scopegate.facts.neighbours import policy_problem
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.policy import Policy, PolicySource
from scopegate.policy.editing import with_item, with_setting
from scopegate.policy.load import load_policy
from tests.repo import POLICY

LEVELS = [
    "",
    "levels:\n",
    "levels: {}\n",
    "levels: {oversized: note,}  # why\n",
    "levels: {\n  oversized: note  # why\n}\n",
    "levels:\n    oversized: note  # why\n\n# more\n",
    "levels:\n  stray-file: 'note'\n  oversized: off\n",
]
TRUST = ["", "trust:\n", "trust: []\n", "trust:\n- who: [a]\n  paths:\n  - b\n", "trust:\n  - who: |\n      é\n\n"]


@pytest.mark.parametrize("ending", ["", "\n"])
def test_an_edit_changes_one_value_and_keeps_the_comments_in_any_layout(ending):
    for start, levels, trust in product(["", "# ours\n", "---\nmode: advise\n"], LEVELS, TRUST):
        for text in (start + levels + trust + "verify: x", start + trust + levels):
            text = text.rstrip("\n") + ending
            before = yaml.load(text + "\n", yaml.BaseLoader) or {}
            edited = with_item(with_setting(text, ("levels", "stray-file"), "review"), "trust", "{who: [c]}")
            assert yaml.load(edited, yaml.BaseLoader) == before | {
                "levels": (before.get("levels") or {}) | {"stray-file": "review"},
                "trust": [*before.get("trust", ""), {"who": ["c"]}],
            }, text
            assert edited.count("#") == text.count("#")


@pytest.mark.parametrize(
    "text",
    [
        "# Café 🙂\nmode:\tadvise\t# for now\nlevels: {oversized: note}\n",
        "levels: {oversized: note}\n---\n",
        "---\n---\nlevels: {oversized: note}\n...\n",
    ],
)
def test_whatever_is_a_valid_policy_can_be_edited(text):
    edited = with_setting(text, ("levels", "oversized"), "warn")
    assert load_policy(PolicySource(text.encode())).levels
    assert edited == text.replace("note", "warn")


def test_a_failure_of_git_is_no_fault_of_the_policy(repo):
    change = repo.change({POLICY: "mode: advise\n"}).check().facts.change
    blob = change.files[0].new.id
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with Repository(str(repo.root)) as repository, Objects(repository) as objects, pytest.raises(GateError):
        policy_problem(objects, change, Policy())


@pytest.mark.parametrize("before", [{}, {POLICY: "levels: {oversized: note}\n"}])
def test_a_change_that_would_make_the_policy_invalid_is_told_so(repo, before):
    repo.base({"a.txt": "a", **before}).change({POLICY: "levels: {oversized: note}\nlevels: {stray-file: review}\n"})
    [finding] = repo.findings("gate-config")
    assert finding.blocks
    assert "every pull request fails" in finding.message
    assert "line 2: `levels` is set twice" in finding.message
