import json
import os
import pty
import subprocess

import pytest

from scopegate import __version__
from scopegate.cli import COMMANDS
from scopegate.model.context import Account, Context, Pin
from scopegate.policy.context import plain
from tests.repo import BIN, POLICY, scope


def test_check_finds_the_base_from_any_folder_of_a_clone(repo, tmp_path):
    repo.base({POLICY: "forbidden: [vault/]", "src/a.txt": "a"}).git("branch", "-m", "main", "stable")
    repo.git("switch", "-q", "stable")
    repo.git("clone", "-q", ".", tmp_path / "clone")
    (tmp_path / "clone/vault").write_text("a file, not the folder")
    report = repo.json("check", "--repo", tmp_path / "clone/src")
    assert (report["verdict"], [file["path"] for file in report["files"]]) == ("pass", ["vault"])
    assert "--base" in repo.run("check").stdout


def test_allow_and_policy_options(repo, tmp_path):
    repo.change({"a/x.txt": "1", "b/y.txt": "2"})
    assert [repo.run("check", *["--allow", "a/"], *more).returncode for more in ([], ["--allow", "b/"])] == [1, 0]
    (tmp_path / "policy.yml").write_text("protected: [b/]")
    assert [f["rule"] for f in repo.json("check", "--policy", tmp_path / "policy.yml")["findings"]] == [
        "protected-path"
    ]


def test_a_context_reproduces_a_verdict(repo, tmp_path):
    context = Context(body=scope("**"), author=Account("octo", teams=("a/b",)), pins=(Pin(scope("a/")),))
    (tmp_path / "context.json").write_text(json.dumps(plain(context)), encoding="utf-8-sig")
    report = repo.change({"b/y.txt": "2"}).json("check", "--context", tmp_path / "context.json")
    assert [f["code"] for f in report["findings"]] == [f.code for f in repo.check(**context._asdict()).findings] != []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--base", "nowhere"], "nowhere"),
        (["--base=--all"], "--all"),
        (["--repo", "/nowhere"], "/nowhere"),
        (["--repo", "/"], "git repository"),
        (["--body-file", "missing.md"], "missing.md"),
        (["--body-file", "wide.md"], "UTF-8"),
        (["--allow", "../up"], "../up"),
        (["--context", "bad.json"], "authr"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(repo, arguments, cause):
    repo.write({"wide.md": scope("a/").encode("utf-16"), "bad.json": '{"authr": null}'})
    done = repo.run("check", *arguments, "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"]) == (2, "error")
    assert cause in report["error"]["message"]


@pytest.mark.parametrize(("env", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal_that_wants_it(repo, env, coloured):
    reader, terminal = pty.openpty()
    subprocess.run(
        [BIN / "scopegate", "check"], cwd=repo.root, stdout=terminal, env={**os.environ, "TERM": "xterm", **env}
    )
    assert (b"\x1b[" in os.read(reader, 10_000)) is coloured
    assert "\x1b" not in repo.run("check").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(repo, command):
    assert repo.run(command, "--help").stdout.startswith(f"usage: scopegate {command}")


def test_version_help_and_a_misspelt_command(repo):
    assert repo.run("--version").stdout == f"scopegate {__version__}\n"
    assert all(command in repo.run("--help").stdout for command in COMMANDS)
    assert "Did you mean `check`?" in repo.run("chekc").stderr


def test_explain(repo):
    repo.base({POLICY: "rules: [{id: no-tabs, paths: ['*.txt'], message: Tabs are retired.}]"})
    assert "pinned" in repo.run("explain", "scope-widened").stdout
    assert "Tabs are retired." in repo.run("explain", "no-tabs").stdout
    assert "`hub-change`" in repo.run("explain", "hub-chnage").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--diff", ""], "--diff is empty"),
        (["--body-file", ""], "--body-file is empty"),
        (["--diff", "-", "--body-file", "-"], "both read standard input"),
        (["--allow", "src/**,docs/**"], "each pattern by itself"),
    ],
)
def test_input_that_would_be_lost_is_refused(repo, options, cause):
    done = repo.run("check", *options)
    assert (done.returncode, cause in done.stdout) == (2, True)


def test_an_accented_path_is_forbidden_in_an_ascii_locale(repo):
    repo.base({".github/scopegate.yml": "forbidden: ['café/**']"}).change({"café/a.txt": "a\n"})
    done = repo.run("check", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert (done.returncode, "forbidden-path" in done.stdout) == (1, True)


@pytest.mark.parametrize("option", ["--body-file", "--diff", "--context"])
def test_a_second_file_never_silently_replaces_the_first(repo, option):
    done = repo.run("check", option, "a", option, "b")
    assert (done.returncode, f"{option} is given twice" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["check", "--bsae", "main"], "no option `--bsae`. Did you mean `--base`?"),
        (["check", "-base=main"], "Did you mean `--base`?"),
        (["status", "--json"], "Did you mean `--format json`?"),
        (["brief", "--json"], "no option `--json`. See --help."),
        (["start", "Mend", "the", "log"], "`the log` was not expected. Put a value after its option, and put quotes"),
        (["check", "--base", "main..HEAD"], "not a range"),
    ],
)
def test_a_slip_of_the_keys_is_answered_with_what_was_meant(repo, words, advice):
    done = repo.base({"a.txt": "a"}).run(*words)
    assert done.returncode == 2
    assert advice in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("typed", "meant"), [("help", "--help"), ("help check", "check --help"), ("version", "--version")]
)
def test_help_and_version_are_commands_too(repo, typed, meant):
    done = repo.run(*typed.split())
    assert (done.returncode, done.stdout) == (0, repo.run(*meant.split()).stdout)


@pytest.mark.parametrize(
    ("id", "said"), [("No_Todo", "Write lower-case words joined by hyphens"), ("no-todo", "Nothing was tested.")]
)
def test_a_first_rule_is_told_what_it_lacks(repo, id, said):
    done = repo.base({POLICY: f"rules: [{{id: {id}, added: TODO, message: Do it now.}}]"}).run("rules", "test")
    assert said in done.stdout + done.stderr
