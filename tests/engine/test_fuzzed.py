"""Inputs on which a reader once failed or took quadratic time. The long ones took it minutes or hours."""

import json

import pytest

from fuzz.readers import READERS, SAMPLES
from scopegate.code.parsed import ParsedFile
from scopegate.errors import GateError
from scopegate.git import patch
from scopegate.hooks import settings
from scopegate.hooks.call import Call, Hook
from scopegate.languages import language_of
from scopegate.languages.publishing import _table
from scopegate.policy.declaration import declared_scope
from scopegate.policy.markdown import prose_of
from tests.repo import scope

QUOTES = ">>>>>\n ^ Mail\n " * 4_000


@pytest.mark.parametrize("name", READERS)
def test_the_fuzzer_can_call_each_reader(name):
    """It fails if a reader raises anything but GateError, as it would once the code under it had moved."""
    for variant in READERS[name].variants:
        for text in SAMPLES.get(name, ["import a\n"]):
            READERS[name].run(variant, text)


def test_a_scope_is_found_behind_any_number_of_quotations():
    assert declared_scope(f"{QUOTES}\n\n{scope('src/**')}", "").patterns.texts == ["src/**"]


def test_a_line_still_continues_a_quotation_without_its_mark():
    assert [text for _, text, _ in prose_of("> They said\nI added tests.\n\nMine.\n")] == ["Mine."]


def test_a_placeholder_is_found_in_a_document_of_many_quotations(repo):
    before = QUOTES + "\n\n" + "".join(f"Paragraph {number} says something.\n" for number in range(30))
    repo.base({"a.md": before}).change({"a.md": QUOTES + "\n\n<!-- ... rest of the file unchanged ... -->\n"})
    assert [finding.path for finding in repo.findings("code-lost")] == ["a.md"]


def test_a_budget_of_thousands_of_digits_is_a_problem_of_its_line():
    declared = declared_scope(scope("src/**", "max-files: 1" + ",000" * 2_000), "")
    assert [problem.line for problem in declared.problems] == [3]


def test_a_hunk_header_of_thousands_of_digits_is_refused():
    with pytest.raises(GateError, match="line 3"):
        patch._read(f"--- a/a\n+++ b/a\n@@ -{'0' * 6_000},0 +1 @@\n+b\n".encode())


def test_a_key_of_endless_parts_is_no_manifest(repo):
    manifest = "a." * 1_000_000 + "b = 1\n"
    with pytest.raises((ValueError, RecursionError)):
        _table(manifest, "package")
    repo.base({"Cargo.toml": manifest, "src/lib.rs": "mod a;\nuse b::c;\n", "src/a.rs": "pub fn f() {}\n"})
    assert [finding.path for finding in repo.change({"src/a.rs": None}).findings("broken-import")] == ["src/a.rs"]


@pytest.mark.parametrize("suffix", ["py", "rb", "ts"])
def test_a_long_run_of_marks_that_mean_nothing_is_not_queried(suffix):
    assert "marks in a row" in ParsedFile(language_of(f"a.{suffix}"), "(" * 900_000).failure
    assert not ParsedFile(language_of(f"a.{suffix}"), "(" * 5_000).failure


def test_a_hook_resolves_a_path_that_is_too_long_to_open(tmp_path):
    def edited(path):
        payload = {"cwd": str(tmp_path), "tool_name": "Write", "tool_input": {"file_path": path}}
        return Call.read(Hook("claude", "edit", False), json.dumps(payload).encode()).edited

    assert edited("a/" * 2_000_000 + "b") == [f"{tmp_path}/{'a/' * 2_000_000}b"]
    assert edited("a/../" * 2_000 + "b") == [str(tmp_path.resolve() / "b")]


@pytest.mark.parametrize("text", ["[" * 100_000, "1" * 6_000, "/* " * 500_000, '\\"' * 500_000], ids=range(4))
def test_an_agents_settings_that_python_cannot_read_are_refused(text):
    with pytest.raises(GateError, match="left as it is"):
        settings.installed(text, "claude", "settings.json", False)


def test_a_comment_in_an_agents_settings_may_end_in_any_space():
    assert "// a\u00a0\n" in settings.installed("{ // a\u00a0\n}", "gemini", "settings.json", False)


def test_a_tools_input_that_is_nested_too_deeply_names_no_file():
    payload = {"cwd": "/", "toolName": "create", "toolArgs": "[" * 100_000}
    with pytest.raises(GateError, match="names no file"):
        _ = Call.read(Hook("copilot", "edit", False), json.dumps(payload).encode()).edited
