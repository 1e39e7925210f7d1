"""Edits to a policy's text, and the check on a change that spoils the policy."""

from itertools import product

import pytest
import yaml

from scopegate.policy.editing import with_item, with_setting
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


@pytest.mark.parametrize("before", [{}, {POLICY: "levels: {oversized: note}\n"}])
def test_a_change_that_would_make_the_policy_invalid_is_told_so(repo, before):
    repo.base({"a.txt": "a", **before}).change({POLICY: "levels: {oversized: note}\nlevels: {stray-file: review}\n"})
    [finding] = repo.findings("gate-config")
    assert finding.blocks
    assert "every pull request fails" in finding.message
    assert "line 2: `levels` is set twice" in finding.message
