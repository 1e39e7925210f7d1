"""The commands that an agent is told to run work where `.git` is read-only, as it is in Codex's sandbox."""

import os
import subprocess

import pytest

from tests.loop.shop import FILES, RANK, SEND, hook, ok, picture, start, touch
from tests.repo import BIN

# Permissions bind root only without this capability.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.getuid() == 0 else []


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    return tmp_path / "tmp"


def sandboxed(repo, *arguments):
    git_dir = repo.root / ".git"
    before = picture(git_dir)
    modes = {path: path.stat().st_mode for path in (git_dir, *git_dir.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    command = [*UNPRIVILEGED, BIN / "scopegate", *arguments]
    done = subprocess.run(command, cwd=repo.root, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    for path, mode in modes.items():
        path.chmod(mode)
    assert picture(git_dir) == before
    return done


def test_a_note_is_in_the_brief_at_once_and_the_next_hook_stores_it(shop, temporary):
    ok(start(shop).run("note", "First"))
    ok(sandboxed(shop, "note", "Second"))
    assert "- Second\n- First\n" in ok(sandboxed(shop, "brief"))
    hook(shop, "stop")
    assert (list(temporary.iterdir()), "newest first:\n- Second\n- First\n\n" in ok(shop.run("brief"))) == ([], True)


def test_restores_are_undone_in_order_on_either_side_of_the_sandbox(shop, temporary):
    ok(start(shop).write({SEND: "first\n"}).run("restore"))
    ok(sandboxed(shop.write({SEND: "second\n"}), "restore"))
    assert shop.read(SEND) == FILES[SEND]
    for content in ("second\n", "first\n"):
        ok(sandboxed(shop, "restore", "--undo"))
        assert shop.read(SEND) == content
    listed = ok(sandboxed(shop, "restore", "--list"))
    hook(shop, "stop")
    assert (ok(shop.run("restore", "--list")), listed.count("undone"), list(temporary.iterdir())) == (listed, 2, [])
    ok(shop.run("restore", "--undo", "2"))
    assert shop.read(SEND) == "second\n"


def test_a_save_whose_number_was_taken_meanwhile_is_kept(shop, tmp_path):
    ok(sandboxed(start(shop).write({SEND: "inside\n"}), "restore"))
    ok(shop.write({SEND: "outside\n"}).run("restore", env={"TMPDIR": str(tmp_path)}))
    hook(shop, "stop")
    for content in ("inside\n", "outside\n"):
        ok(shop.run("restore", "--undo"))
        assert shop.read(SEND) == content


def test_a_save_that_is_still_being_written_stays_where_it_is(shop, temporary):
    ok(sandboxed(touch(start(shop), SEND), "restore"))
    (index,) = temporary.glob("*/1/index.json")
    index.unlink()
    hook(shop, "stop")
    assert "EXTRA" in index.with_name("0").read_text()


def test_finish_ends_the_run_and_the_next_one_starts_afresh(shop, temporary):
    ok(sandboxed(touch(start(shop), RANK), "note", "Old"))
    assert "```scope" in ok(sandboxed(shop, "finish"))
    assert "No run is open" in shop.run("status").stderr
    assert "start the run outside it" in sandboxed(shop, "start", "Next").stderr
    assert "Old" not in ok(start(shop).run("brief"))
    assert (shop.run("status").returncode, list(temporary.iterdir())) == (0, [])


def test_closing_a_run_brings_the_saves_in_from_the_temporary_folder(shop, temporary):
    ok(sandboxed(touch(start(shop), SEND), "restore"))
    ok(shop.run("finish"))
    assert list(temporary.iterdir()) == []
    ok(shop.run("restore", "--undo"))
    assert "EXTRA" in shop.read(SEND)


def test_a_spool_that_others_can_write_is_neither_read_nor_written(shop, temporary):
    ok(sandboxed(start(shop), "note", "Planted"))
    (spool,) = temporary.iterdir()
    spool.chmod(0o777)
    assert "Planted" not in ok(shop.run("brief"))
    assert "outside the sandbox" in sandboxed(shop, "note", "Another").stderr
