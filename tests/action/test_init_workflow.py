"""scopegate init --workflow."""

import pytest
import yaml

from scopegate.github.codeowners import CodeOwners
from scopegate.report.workflows import COMMANDS_PATH, GATE_PATH, render
from tests.action.runner import ROOT
from tests.repo import POLICY

OWNERS = ".github/CODEOWNERS"


def init(repo, *options):
    done = repo.run("init", "--workflow", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_gate_only_reads_and_cannot_be_skipped(repo):
    said = init(repo, "--code-owner", "@example/leads")
    gate = yaml.load(repo.read(GATE_PATH), yaml.BaseLoader)
    assert gate["jobs"] == {"scopegate": {"runs-on": "ubuntu-latest", "steps": [{"uses": "example/scopegate@v1"}]}}
    types = ["opened", "reopened", "synchronize", "edited", "stacked"]
    assert gate["on"] == {"pull_request": {"types": types}, "merge_group": ""}
    assert set(gate["permissions"].values()) == {"read"}
    assert CodeOwners(repo.read(OWNERS)).of(".github/workflows/other.yml") == ("@example/leads",)
    assert all(text in said for text in (GATE_PATH, COMMANDS_PATH, "example/scopegate@v1", "@example/leads"))
    assert not repo.commit().check().blocking


def test_a_second_run_changes_nothing(repo):
    init(repo, "--code-owner", "@lead")
    init(repo.commit(), "--action", "other/gate@v2")
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("email", "owner"), [("7+lead@users.noreply.github.com", "@lead"), ("dev@example.com", "dev@example.com")]
)
def test_the_code_owner_is_the_user_by_default(repo, email, owner):
    repo.git("config", "user.email", email)
    init(repo)
    assert repo.read(OWNERS) == f"/.github/workflows/ {owner}\n"


@pytest.mark.parametrize(
    ("present", "owners"),
    [
        ("\ufeff/.github/workflows/deploy.yml @ops\r\n/src/ @dev", ["@lead", "@ops", "@dev"]),
        ("* @dev\n/.github/", ["@lead", "@lead", "@dev"]),
        ("* @dev\n", ["@dev", "@dev", "@dev"]),
    ],
)
def test_it_adds_to_the_codeowners_in_force_and_displaces_nobody(repo, present, owners):
    init(repo.write({"docs/CODEOWNERS": present}), "--code-owner", "@lead")
    now = CodeOwners((repo.root / "docs/CODEOWNERS").read_text("utf-8-sig"))
    assert [now.of(path)[0] for path in (GATE_PATH, ".github/workflows/deploy.yml", "src/a.py")] == owners
    assert not (repo.root / OWNERS).exists()


def test_codeowners_in_another_encoding_is_not_damaged(repo):
    done = repo.change({OWNERS: "/src/ @dev\n".encode("utf-16")}).run("init", "--workflow", "--code-owner", "@lead")
    assert (done.returncode, "not UTF-8" in done.stderr, repo.git("status", "--porcelain")) == (2, True, "")


@pytest.mark.parametrize("files", [{}, {POLICY: "forbidden: ['a/**']"}])
def test_solo(repo, files):
    said = init(repo.write(files), "--solo")
    assert yaml.safe_load(repo.read(POLICY))["approvals"] == {"author": "always"}
    assert repo.read(POLICY).startswith(files.get(POLICY, ""))
    assert ("an agent that holds your token" in said, (repo.root / OWNERS).exists()) == (True, False)


def test_solo_leaves_a_teams_own_approvals_alone(repo):
    said = init(repo.write({POLICY: "approvals: {who: ['@lead']}\n"}), "--solo")
    assert ("yourself" in said, repo.read(POLICY)) == (True, "approvals: {who: ['@lead']}\n")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--solo"], "go with --workflow"),
        (["--workflow"], "--code-owner"),
        (["--workflow", "--code-owner", "lead"], "--code-owner"),
        (["--workflow", "--solo", "--action", "a/b"], "OWNER/NAME@REF"),
        (["--workflow", "--solo", "--action", "a/b@v1\n      - run: x"], "OWNER/NAME@REF"),
    ],
)
def test_a_mistake_writes_nothing(repo, options, named):
    done = repo.run("init", *options)
    assert (done.returncode, named in done.stderr, repo.git("status", "--porcelain")) == (2, True, "")


def test_with_no_remote_it_asks_where_the_action_is(repo):
    repo.git("remote", "remove", "origin")
    assert "--action" in repo.run("init", "--workflow", "--solo").stderr
    assert "uses: a/b@v1" in init(repo, "--print", "--action", "a/b@v1")
    assert repo.git("status", "--porcelain") == ""


def test_the_docs_show_what_it_writes():
    assert all(text in (ROOT / "docs/action.md").read_text() for text in render("OWNER/scopegate@v1").values())
