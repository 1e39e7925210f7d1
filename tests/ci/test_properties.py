"""What holds for any change: unrelated edits move no level, and no content raises an exception."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.checks import ci
from scopegate.model.change import Change, FileChange, Hunk, Side
from scopegate.model.facts import Facts
from scopegate.model.kinds import kind_of

CI = ".github/workflows/ci.yml"
RULES = ("check-weakened", "workflow-privilege")


def workflow(*commands, head=""):
    steps = "".join(f"      - run: {command}\n" for command in commands)
    return f"on: pull_request\n{head}jobs:\n  main:\n    steps:\n{steps}"


READS, WRITES = "permissions: {contents: read}\n", "permissions: {contents: write}\n"

# Each is a path, its text before and after, and the level of its finding.
WEAKENINGS = [
    (CI, workflow("ruff check .", "pytest"), workflow("pytest"), "review"),
    (CI, workflow("pytest"), workflow("pytest --ignore tests/unit"), "review"),
    (CI, workflow("pytest"), workflow("pytest -k 'not rank'"), "review"),
    (CI, workflow("pytest tests/unit tests/api"), workflow("pytest tests/api"), "warn"),
    (CI, workflow("pytest", "cargo build"), workflow("pytest"), "warn"),
    (CI, workflow("pytest tests/unit", "ls"), workflow("ls"), "review"),
    (CI, workflow("pytest", head=READS), workflow("pytest", head=WRITES), "review"),
    (".gitlab-ci.yml", "a:\n  script: [pyright, ls]\n", "a:\n  script: [ls]\n", "review"),
    ("mypy.ini", "[mypy]\nstrict = True\n", None, "review"),
    ("pyproject.toml", "[project]\n[tool.mypy]\nstrict = true\n", "[project]\n", "review"),
    ("pytest.ini", "[pytest]\ntestpaths = tests/unit tests/api\n", "[pytest]\ntestpaths = tests/api\n", "review"),
    (".coveragerc", "[report]\nfail_under = 80\n", "[report]\n", "review"),
    ("site/tsconfig.json", '{"compilerOptions": {"strict": true}}', "{}", "review"),
    ("site/jest.config.js", "a = {};\n", "a = { testPathIgnorePatterns: ['rank.test.js'] };\n", "review"),
]
UNRELATED = {
    ".gitignore": ("*.pyc\n", "*.pyc\n\n"),
    ".github/CODEOWNERS": ("* @a\n", "* @b\n"),
    ".github/workflows/shell.yml": (None, workflow("shellcheck a.sh", "npm run build", head=READS)),
    ".github/workflows/label.yml": (workflow("label", head=WRITES), workflow("label", head=READS)),
    ".travis.yml": ("script: [ruff check ., pyright]\n", "# Old.\nscript: [ruff check ., pyright]\n"),
    "docs/rank.md": (None, "Ranks are ordered.\n"),
    "docs/unit.md": ("Of measure.\n", None),
    "tests/unit/notes.txt": (None, "Run these first.\n"),
    "tests/unit/old.txt": ("Gone soon.\n", None),
    "web/package.json": ('{"scripts": {}}', '{"scripts": {"lint": "eslint .", "test": "jest"}}'),
    "web/tsconfig.json": ('{"compilerOptions": {}}', '{"compilerOptions": {"strict": true}}'),
    "web/.nycrc": ('{"lines": 85}', '{"lines": 90}'),
    "web/.eslintrc.json": (None, '{"rules": {"curly": "error"}}'),
}
UNTOUCHED = {"tests/unit/test_rank.py": "", "site/a.ts": "", ".github/workflows/types.yml": workflow("mypy")}


@pytest.mark.parametrize(("path", "before", "after", "level"), WEAKENINGS)
def test_an_edit_to_an_unrelated_file_changes_no_level(repo, path, before, after, level):
    def levels():
        findings = repo.check().findings
        return [str(each.level) for each in findings if each.path == path and each.rule in RULES]

    repo.base({path: before, **UNTOUCHED, **{name: old for name, (old, _) in UNRELATED.items() if old}})
    repo.change({path: after})
    assert levels() == [level]
    names = random.Random(before).sample(sorted(UNRELATED), len(UNRELATED))
    for start in range(0, len(names), 3):
        repo.change({name: UNRELATED[name][1] for name in names[start : start + 3]})
        assert levels() == [level], names[start : start + 3]


KEYS = (
    "on jobs steps run uses with if permissions secrets pull_request scripts repos hooks id rules files strategy "
    "script extends task inputs template workflows pr trigger types paths << testMatch jest condition matrix"
)
DATA = st.recursive(
    st.sampled_from(["pytest", "inherit", "write", "", "pull_request", "\ud800", None, False, 3]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
).map(json.dumps)
PIECES = [
    *"()[]{}\"'`#,:;.=|&*!- \t\n\n\né\\",
    *["pytest ", "--ignore", "-k ", "||", "$(", "--cov-fail-under=", "1", "test:", "[flake8]", "ignore", "exit 0"],
    *["<a>", "</a>", "<<EOF", "sh ", "test {", "exclude", "const a = ", "...", "level: ", "/*", "//", "mvn "],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
DATA_PATHS = (
    f"{CI} action.yml .gitlab-ci.yml .circleci/config.yml azure-pipelines.yml .pre-commit-config.yaml package.json"
)
TEXT_PATHS = f"{CI} Makefile scripts/test.sh setup.cfg jest.config.js pom.xml build.gradle Jenkinsfile phpstan.neon"


def findings(path, before, after):
    hunk = Hunk(1, 1, tuple(before.split("\n")), tuple(after.split("\n")))
    sides = Side(path, "100644", "1", before), Side(path, "100644", "2", after)
    file = FileChange(path, *sides, (hunk,), len(hunk.added), len(hunk.removed), kind_of(path))
    return list(ci.check(Facts(Change("a", "b", "b", (file,)))))


@pytest.mark.parametrize(("contents", "paths"), [(DATA, DATA_PATHS), (TEXTS, TEXT_PATHS)], ids=["data", "text"])
@given(data=st.data())
def test_any_content_is_judged_and_a_blank_line_weakens_nothing(contents, paths, data):
    before, after = data.draw(contents), data.draw(contents)
    for path in paths.split():
        assert all(finding.evidence for finding in findings(path, before, after))
        assert {finding.rule for finding in findings(path, f"{before}\n", f"{before}\n\n")} <= {"not-scanned"}
