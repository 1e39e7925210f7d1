"""Files are read as their tools read them, and what cannot be read does not pass."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from scopegate.checks.ci import documents

STOPS, GAINS, UNREAD = "review check-weakened", "review workflow-privilege", "review not-scanned"
CI = ".github/workflows/ci.yml"
WORKFLOW = "on: pull_request\npermissions:\n  contents: read\njobs:\n  test:\n    steps:\n      - run: pytest\n"
PROPS = "<Project><PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors></PropertyGroup></Project>\n"


@pytest.mark.parametrize(
    "text",
    [
        "env:\n  A: &v one\n  B: &v two\n  C: *v\n" + WORKFLOW,
        "env:\n  A: &py3.12 one\n  B: *py3.12\n" + WORKFLOW,
        "name: ci\n\t\n" + WORKFLOW,
        "name: ci\n\t# a comment\n" + WORKFLOW,
        "name: |\n  \tci\n\t\n  more\n" + WORKFLOW,
        WORKFLOW.replace("- run", "-\trun"),
        'name: "\\ud83d\\ude80 \x1b[1m"\n# one\u2028two: [\x85\n' + WORKFLOW,
        f"%YAML 1.2\n---\n{WORKFLOW}---\n",
        "\ufeff" + WORKFLOW.replace("\n", "\r\n"),
        WORKFLOW.replace("\n", "\r"),
    ],
)
def test_yaml_as_github_reads_it(edited, text):
    assert edited(CI, text, "contents: read", "contents: write") == GAINS


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pyproject.toml", 'a = {\n  b = "\\e",\n}\nat = 07:30\n[tool.mypy]\nstrict = true\n'),
        ("tsconfig.json", '/* a */{\u00a0"a": "b\t//", "compilerOptions": {"strict": true, // c\n},}'),
        (".eslintrc", "rules:\n  curly: true\n"),
        (".eslintrc", '// Ours.\n{"rules": {"curly": true}}\n'),
        ("jest.config.js", "const passWithNoTests = false;\nmodule.exports = { passWithNoTests };\n"),
        ("mypy.ini", "[mypy]\nstrict = true ; for now\n[mypy]\nplugins =\n"),
        ("Directory.Build.props", f'\n<?xml version="1.0" encoding="utf-16"?>\n<!-- a -->{PROPS}'),
        ("pom.xml", "<project x:a='b'><name>&oslash;</name><skipTests>false</skipTests></project>"),
    ],
)
def test_other_formats_as_their_tools_read_them(edited, path, text):
    old, new = ("true", "false") if "true" in text else ("false", "true")
    assert edited(path, text, old, new) == STOPS


def test_the_earlier_of_two_merged_mappings_wins():
    text = "a: &a {x: 1}\nb: &b {x: 2, y: 2}\nc: {<<: [*a, *b], z: 3}\n"
    assert documents.load("a.yml", text).data["c"] == {"x": "1", "y": "2", "z": "3"}


BROKEN = WORKFLOW + "name: a: b\n"


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        (CI, BROKEN, BROKEN.replace("read", "write"), [UNREAD]),
        (CI, BROKEN, None, [UNREAD]),
        (CI, BROKEN, WORKFLOW.replace("pytest", "ls"), [UNREAD]),
        (CI, BROKEN, BROKEN.replace("a: b", "'a: b'"), ["warn not-scanned"]),
        ("ruff.toml", "select = [\n", "ignore = [\n", [UNREAD]),
        ("templates/app/ruff.toml", "{% if a %}\n", "{% if b %}\n", ["warn not-scanned"]),
        ("Directory.Build.props", PROPS.encode("utf-16"), PROPS.replace("true", "false").encode("utf-16"), [UNREAD]),
        ("Directory.Build.props", PROPS.encode("utf-16"), PROPS.replace("true", "false"), [UNREAD]),
        ("jest.config.js", "module.exports = {};\n", "module.exports = {} @@;\n", ["warn not-scanned"]),
        ("data.json", "{", "{{", []),
    ],
)
def test_what_cannot_be_read_is_reported(weakened, path, before, after, expected):
    assert weakened({path: before}, {path: after}) == expected


def test_settings_that_become_a_link_do_not_pass(repo):
    repo.base({".rubocop.yml": "Lint/Void:\n  Enabled: true\n"}).write({".rubocop.yml": None})
    (repo.root / ".rubocop.yml").symlink_to("lax.yml")
    assert [finding.blocks for finding in repo.commit().findings("check-weakened")] == [True]


def test_a_file_moved_among_the_workflows_gains_all_that_it_holds(weakened):
    text = WORKFLOW.replace("pull_request", "pull_request_target")
    assert weakened({"docs/ci.yml": text}, {"docs/ci.yml": None, CI: text}) == [GAINS]


def test_a_script_nested_past_the_limit_does_not_pass(edited):
    deep = "[" * 80 + "]" * 80
    assert edited("jest.config.js", "module.exports = { a: 1 };\n", "1", deep) == STOPS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pytest", f"pytest\n        if: {'a && ' * 200}false"),
        ("run: pytest", f"run: pytest {'-q ' * 200}--ignore tests/test_rank.py"),
    ],
    ids=["condition", "command"],
)
def test_length_hides_nothing_in_a_workflow(edited, old, new):
    assert edited(CI, WORKFLOW, old, new) == STOPS


def test_a_tool_is_seen_behind_any_wrapper(edited):
    text = WORKFLOW.replace("pytest", "docker run -v a:b -w b -u 1 -e c image poetry run pytest")
    assert edited(CI, text, "pytest", "pytest || true") == STOPS


def test_a_long_key_hides_nothing(edited):
    text = json.dumps({"jest": {"coverageThreshold": {"a" * 400: {"lines": 90}}}})
    assert edited("package.json", text, "90", "10") == STOPS


WORDS = st.text("ab /*,]}#:-'\"\\é", max_size=6)
DATA = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3))


@given(st.dictionaries(WORDS, DATA, max_size=3))
def test_what_a_library_writes_is_read_back(data):
    assert documents.load("a.json", json.dumps(data, indent=1)).data == data
    assert documents.load("a.yml", yaml.safe_dump({"a": data, "b": data})).data == {"a": data, "b": data}


def test_a_list_too_changed_to_compare_does_not_pass(weakened):
    before, after = (json.dumps({"include": [f"{name}{n}" for n in range(501)]}) for name in "ab")
    assert weakened({"pyrightconfig.json": before}, {"pyrightconfig.json": after}) == [UNREAD]
