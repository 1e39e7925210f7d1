import tomllib
from pathlib import Path

import pytest

from scopegate.checks import guards
from scopegate.checks.guards.vocabulary import built_in

EXAMPLES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text())
EDITS = [
    pytest.param(framework, edit[0], edit[1:], id=f"{framework}-{number}")
    for framework, example in EXAMPLES.items()
    for number, edit in enumerate(example["edits"])
]


@pytest.mark.parametrize(("framework", "expected", "texts"), EDITS)
def test_an_edit_raises_its_level(repo, framework, expected, texts):
    files = {path: text for path, text in EXAMPLES[framework].items() if path != "edits"}
    repo.base(files)
    for old, new in zip(texts[::2], texts[1::2], strict=True):
        assert sum(text.count(old) for text in files.values()) == 1, old
        files = {path: text.replace(old, new) for path, text in files.items()}
    findings = repo.change(files).findings("guard-removed")
    assert [str(each.level) for each in findings] == ([] if expected == "quiet" else [expected]), (texts, findings)


@pytest.mark.parametrize(
    ("keys", "cues"),
    [
        (["guards", "rules"], guards.GUARD_CUES + guards.WEAK_CUES),
        (["exemptions", "removers", "switches"], guards.EXEMPTION_CUES),
    ],
)
def test_every_known_name_has_a_cue(keys, cues):
    assert [name for key in keys for name in built_in()["names"][key] if not guards.has_cue(f"{name}(", cues)] == []
