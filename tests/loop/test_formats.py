"""What 0.1.0 wrote must stay readable. Never regenerate the files in v1/."""

import shutil
from pathlib import Path

from tests.repo import Repo

CHARGE, RANK = "billing/charge.py", "search/rank.py"


def test_a_run_and_a_save_of_the_first_release_open_whole(tmp_path, monkeypatch):
    """0.1.0 started a run, took a note, and then restored an edit to billing. Fixed dates give the same commit."""
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_DATE", "2026-01-01T00:00:00Z")
    repo = Repo(tmp_path)
    repo.git("switch", "-q", "main")
    repo.write({RANK: "LIMIT = 1\n", CHARGE: "RATE = 1\n"}).git("add", "-A")
    repo.git("commit", "-q", "--amend", "-m", "Start")
    shutil.copytree(Path(__file__).with_name("v1"), tmp_path / ".git/scopegate")
    (tmp_path / ".git/scopegate/run/objects").mkdir(exist_ok=True)  # git keeps no empty folder
    repo.write({RANK: "LIMIT = 2\n"})

    brief = repo.run("brief").stdout
    assert all(text in brief for text in ("Raise the limit", "search/**", "Keep the rate"))
    assert repo.run("status").returncode == 0
    assert repo.run("restore", "--undo").returncode == 0
    assert repo.read(CHARGE) == "RATE = 2\n"
    assert [(f["rule"], f["path"]) for f in repo.json("status")["findings"] if f["level"] == "review"] == [
        ("out-of-scope", CHARGE)
    ]
