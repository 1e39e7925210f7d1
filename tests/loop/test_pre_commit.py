import os
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.loop.shop import CHARGE, RANK, SEND, ok, start, touch
from tests.repo import POLICY

MANIFEST = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"


@pytest.fixture
def hooked(shop, tmp_path, monkeypatch):
    """Real pre-commit with the published hook, run from this install so that nothing is downloaded."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    hooks = [{**hook, "language": "system"} for hook in yaml.safe_load(MANIFEST.read_text())]
    config = yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})
    shop.base({".pre-commit-config.yaml": config, POLICY: shop.read(POLICY) + "protected: ['db/**']\n"})
    ok(shop.run("install", "-t", "pre-commit", "-t", "pre-push", program="pre-commit"))
    return shop


def git(repo, *arguments):
    done = subprocess.run(["git", *arguments], cwd=repo.root, capture_output=True, text=True, env=os.environ)
    return done.returncode, done.stdout + done.stderr


def test_the_manifest_is_valid(repo):
    ok(repo.run("validate-manifest", MANIFEST, program="pre-commit"))


def test_a_forbidden_deletion_stops_the_commit_and_the_push(hooked, tmp_path):
    status, said = git(hooked.write({CHARGE: None}), "commit", "-am", "Drop billing")
    assert (status, "forbidden-path" in said) == (1, True)
    hooked.git("commit", "--no-verify", "-am", "Drop billing")
    assert git(touch(hooked, RANK), "commit", "-am", "Rank")[0] == 0
    hooked.git("clone", "-q", "--bare", "--single-branch", "-b", "main", ".", str(tmp_path / "remote"))
    hooked.git("remote", "set-url", "origin", str(tmp_path / "remote"))
    hooked.git("fetch", "-q")
    status, said = git(hooked, "push", "origin", "pr")
    assert (status, "forbidden-path" in said) == (1, True)
    hooked.git("checkout", "main", "--", CHARGE)
    assert git(hooked, "commit", "-m", "Bring billing back")[0] == 0
    assert git(hooked, "push", "origin", "pr")[0] == 0


def test_only_what_is_staged_counts_and_a_run_adds_its_scope(hooked):
    hooked.write({"db/schema.sql": "-- tables\n", "shop/billing/draft.py": "A = 1\n"}).git("add", "db")
    status, said = git(hooked, "commit", "-m", "Add a schema")
    assert (status, "protected-path" in said) == (0, True)
    touch(start(hooked), RANK, SEND)
    assert git(hooked, "commit", "-m", "Rank", RANK)[0] == 0
    status, said = git(hooked, "commit", "-m", "Mail", SEND)
    assert (status, "out-of-scope" in said) == (1, True)
