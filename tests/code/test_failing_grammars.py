"""A file that its grammar cannot finish is reported, and costs the rest of the change nothing."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from scopegate import limits
from scopegate.code.parsed import ParsedFile
from scopegate.languages import language_of
from scopegate.model.level import Level
from tests.app import faulty

ROOT = Path(__file__).parents[2]
CORE = "def total(items):\n    return sum(items)\n"
USER = "from core import total\n\ntotal([])\n"
# Python's scanner searches to the end of these lines from each of them, which would take hours.
ENDLESS = "\\\n" * 1_000_000


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(limits, "PARSE_SECONDS", 0.2)
    monkeypatch.setattr(limits, "PARSED_TOKENS", 10_000_000)


def test_a_slow_grammar_is_cut_short(hurried):
    file = ParsedFile(language_of("a.py"), CORE + ENDLESS)
    assert (file.failure, file.definitions) == ("its grammar ran past the limit of 0.2 seconds", [])
    assert file.has_errors


@pytest.mark.parametrize("piece", ["1,", "a ", ";"])
def test_a_file_of_too_many_tokens_is_not_parsed(piece):
    assert "over the limit of 1,000,000" in ParsedFile(language_of("a.js"), piece * 2_500_000).failure


def test_a_large_file_of_few_tokens_is_parsed():
    file = ParsedFile(language_of("a.js"), f"const image = '{'A' * 2_000_000}'\n")
    assert [each.name for each in file.definitions] == ["image"]


def test_timing_a_file_changes_nothing_in_it(monkeypatch):
    def reading():
        file = ParsedFile(language_of("a.py"), text)
        return [(each.name, each.span) for each in file.definitions], file.bindings.imports, file.has_errors

    text = (ROOT / "scopegate/code/terms.py").read_text() + f"\n__all__ = ['{'é' * 20_000}']\ndef {'é' * 300}(:\n"
    untimed = reading()
    monkeypatch.setattr(limits, "UNTIMED_BYTES", 0)
    assert reading() == untimed


@pytest.mark.parametrize("is_new_side", [True, False])
def test_the_file_is_not_scanned_and_the_rest_is_judged(repo, monkeypatch, is_new_side):
    monkeypatch.setattr(limits, "PARSED_TOKENS", 100)
    test = "def test_a():\n    assert a() == 1\n"
    sides = [test, test + "A = 1\n" * 50]
    before, after = sides if is_new_side else sides[::-1]
    repo.base({"tests/test_a.py": before, "core.py": CORE, "use.py": USER})
    verdict = repo.change({"tests/test_a.py": after, "core.py": CORE.replace("items)", "items, rate)", 1)}).check()
    blocking = {(finding.rule, finding.path) for finding in verdict.blocking}
    assert blocking == {("not-scanned", "tests/test_a.py"), ("broken-caller", "core.py")}
    assert [each.name for each in verdict.definitions] == ["total"]


def test_deleting_such_a_file_is_only_noted(repo, monkeypatch):
    monkeypatch.setattr(limits, "PARSED_TOKENS", 100)
    repo.base({"table.py": "A = 1\n" * 50}).change({"table.py": None})
    assert [finding.level for finding in repo.findings("not-scanned")] == [Level.NOTE]


def test_an_unchanged_user_that_cannot_be_parsed_is_named(repo, monkeypatch):
    monkeypatch.setattr(limits, "PARSED_TOKENS", 100)
    repo.base({"core.py": CORE, "use.py": USER + "A = 1\n" * 50})
    verdict = repo.change({"core.py": CORE.replace("items)", "items, rate)", 1)}).check()
    assert any("`use.py` could not be parsed" in remark for remark in verdict.remarks)


def test_a_manifest_that_cannot_be_parsed_is_not_taken_to_list_nothing(repo, monkeypatch):
    monkeypatch.setattr(limits, "PARSED_TOKENS", 100)
    pods = "pod 'A'\n" * 50
    repo.base({"Podfile": pods}).change({"Podfile": f"{pods}pod 'B'\n"})
    (finding,) = repo.findings("sensitive-area")
    assert "cannot be parsed" in finding.message


def test_a_crash_on_the_command_line_fails_and_says_so(repo, tmp_path):
    faulty.install(tmp_path)
    done = repo.change({"a.py": faulty.CRASH}).run("check", env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (-signal.SIGSEGV, "")
    assert "Segmentation fault" in done.stderr


def launch(tmp_path, command):
    """Run the Action's script with a Python that runs a command in the place of the Action."""
    python = tmp_path / "python3"
    python.write_text(f'#!/bin/sh\n[ "$3" = -c ] || {{ {command}; }}\n')
    python.chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(tmp_path)}
    return subprocess.run(["bash", ROOT / "action/launch/start.sh"], env=env, capture_output=True, text=True)


@pytest.mark.parametrize(("command", "status"), [("exit 0", 0), ("exit 1", 1), ("kill -KILL $$", 2)])
def test_the_action_passes_only_if_its_python_does(tmp_path, command, status):
    done = launch(tmp_path, command)
    assert (done.returncode, "killed twice" in done.stdout) == (status, status == 2)


def test_the_action_gets_past_a_grammar_that_crashes_or_hangs(repo, tmp_path):
    faulty.install(tmp_path)
    repo.change({"crash.py": faulty.CRASH, "hang.py": faulty.HANG, "core.py": CORE})
    done = launch(tmp_path, f"exec scopegate check --repo '{repo.root}' --format json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert {each["path"] for each in report["findings"] if each["rule"] == "not-scanned"} == {"crash.py", "hang.py"}
    assert [each["name"] for each in report["definitions"]] == ["total"]


def test_nothing_that_follows_the_verdict_reads_syntax_trees():
    """In the App they stay in the sandbox. `Verdict.definitions` has what reports need."""
    folders = ["app", *(f"scopegate/{name}" for name in ("github", "receipt", "record", "report"))]
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert [file.name for file in files if re.search(r"facts\.code\b|ParsedFile", file.read_text())] == []
