import itertools
import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.adoption.examples import filled
from scopegate.cli import main
from scopegate.run.restore.files import WorkTree
from tests.loop.shop import CHARGE, RANK, SEND, ok, picture, start, touch
from tests.repo import Repo


def test_drift_goes_back_to_the_start_and_good_work_stays(shop):
    before = touch(shop, SEND).read(SEND)
    touch(start(shop), RANK, SEND).write({"extra/deep/new.py": "NEW = 1\n", CHARGE: None}).commit()
    drifted, index = picture(shop.root), (shop.root / ".git/index").read_bytes()
    assert "Would put 3 files back" in ok(shop.run("restore", "--dry-run"))
    assert (picture(shop.root), ok(shop.run("restore", "--list"))) == (drifted, "Nothing is saved.\n")
    ok(shop.run("restore"))
    assert (shop.read(SEND), shop.read(CHARGE), shop.read(RANK)[-10:]) == (before, "CENTS = 100\n", "EXTRA = 2\n")
    assert not (shop.root / "extra").exists()
    assert (shop.root / ".git/index").read_bytes() == index
    ok(shop.run("finish"))
    ok(shop.run("restore", "--undo"))
    assert picture(shop.root) == drifted
    assert "no restore to undo" in shop.run("restore", "--undo").stderr


def test_both_ends_of_a_move_go_back(shop):
    before = picture(start(shop).root)
    shop.git("mv", RANK, "shop/mail/rank.py")
    ok(shop.run("restore"))
    assert picture(shop.root) == before


def test_with_no_run_the_merge_base_comes_back_as_a_checkout_would_write_it(shop):
    touch(shop.base({".gitattributes": "*.py text eol=crlf\n"}), CHARGE, RANK, SEND).commit()
    ok(shop.run("restore"))
    assert (shop.root / CHARGE).read_bytes() == b"CENTS = 100\r\n"
    assert "EXTRA" in shop.read(SEND)
    ok(shop.run("restore", "--allow", "shop/search/**"))
    assert ("EXTRA" in shop.read(SEND), "EXTRA" in shop.read(RANK)) == (False, True)


def test_undo_saves_what_it_replaces_and_steps_back(shop):
    ok(start(shop).write({SEND: "FIRST = 1\n"}).run("restore"))
    ok(shop.write({SEND: "SECOND = 1\n"}).run("restore"))
    shop.write({SEND: "LATER = 1\n"})
    for arguments, expected in [((), "SECOND"), ((), "FIRST"), (("3",), "LATER")]:
        ok(shop.run("restore", "--undo", *arguments))
        assert shop.read(SEND) == f"{expected} = 1\n"
    assert len(ok(shop.run("restore", "--list")).splitlines()) == 6


def test_line_ends_filters_and_permissions_come_back_exactly(shop):
    shop.git("config", "core.autocrlf", "true")
    shop.git("config", "filter.upper.clean", "tr a-z A-Z")
    shop.git("config", "filter.lfs.clean", "rev")
    shop.git("config", "filter.lfs.smudge", "rev")
    shop.base({".gitattributes": "*.txt filter=upper\n*.bin filter=lfs -text\n", "large.bin": "abc\n"})
    files = {"mixed.md": b"a\r\nb\nc\r\n", "plain.md": b"a\n", "word.txt": b"Word\n", "key.md": b"k\n"}
    (shop.write(files).root / "key.md").chmod(0o600)
    before = picture(start(shop).root)
    shop.write(
        {"mixed.md": None, "plain.md": b"a\r\n", "word.txt": b"wORD\n", "large.bin": "x\n", ".gitattributes": None}
    )
    shop.write({".gitattributes": "*.txt filter=upper\n*.bin filter=lfs -text\n"})
    (shop.root / "key.md").chmod(0o644)
    ok(shop.run("restore", "--all"))
    assert picture(shop.root) == before


@pytest.mark.parametrize("in_a_run", [True, False])
def test_ignored_files_stay_when_the_rules_are_edited(shop, in_a_run):
    shop.write({".env": "TOKEN=mine\n"})
    if in_a_run:
        shop.write({".venv/.gitignore": "*\n", ".venv/lib.py": "LIB = 1\n"})
        start(shop).write({".venv/.gitignore": None})
    shop.write({".gitignore": "send.py\n", "later.log": "later\n", SEND: "LOCAL = 1\n"}).git(
        "rm", "-q", "--cached", SEND
    )
    done = shop.run("restore", "--all")
    assert done.returncode == 1
    assert "Left `.env` as it is" in done.stdout
    assert [shop.read(path) for path in (".env", "later.log", SEND)] == ["TOKEN=mine\n", "later\n", "LOCAL = 1\n"]
    assert (shop.root / ".venv/lib.py").exists() == in_a_run
    assert shop.read(".gitignore") == "*.log\n.env\n"


def test_a_folder_that_holds_an_ignored_file_does_not_give_way(shop):
    start(shop).write({SEND: None}).write({f"{SEND}/keep.log": "keep\n"})
    assert "keep.log` is in the way" in shop.run("restore").stdout
    assert shop.read(f"{SEND}/keep.log") == "keep\n"


def test_no_link_is_followed(shop, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "charge.py").write_text("OUTSIDE = 1\n")
    before, untouched = picture(start(shop).root), picture(outside)
    shutil.rmtree(shop.root / "shop/billing")
    (shop.root / "shop/billing").symlink_to(outside)
    os.link(outside / "charge.py", shop.write({SEND: None}).root / SEND)
    ok(shop.run("restore"))
    assert picture(shop.root) == before
    ok(shop.run("restore", "--undo"))
    assert picture(outside) == untouched


def test_a_nested_repository_is_left_whole(shop):
    start(shop.write({"vendor/lib.py": "LIB = 1\n"}))
    Repo(shop.write({"vendor/lib.py": "LIB = 2\n"}).root / "vendor")
    before = picture(shop.root)
    done = shop.run("restore", "--all")
    assert (done.returncode, picture(shop.root)) == (1, before)
    assert "a repository of its own" in done.stdout


def test_undo_brings_everything_back_wherever_a_restore_dies(shop, monkeypatch):
    start(shop).write({SEND: None, CHARGE: "CENTS = 1\n"}).write({f"{SEND}/inner.py": "A = 1\n", "new/b.py": "B = 1\n"})
    drifted, arguments = picture(shop.root), ["restore", "--repo", str(shop.root)]
    for last in itertools.count():
        steps = itertools.count()

        def dying(real, steps=steps, last=last):
            def step(*given, **options):
                if str(given[0]).startswith(str(shop.root)) and next(steps) == last:
                    raise KeyboardInterrupt
                return real(*given, **options)

            return step

        with monkeypatch.context() as patch:
            for name in ("unlink", "rmdir", "mkdir", "chmod", "replace"):
                patch.setattr(os, name, dying(getattr(os, name)))
            status = main(arguments)
        main([*arguments, "--undo"])
        assert picture(shop.root) == drifted
        if status == 0:
            break
    assert last > 8


def test_a_path_cannot_leave_the_work_tree(tmp_path):
    for path in ("../x", "a/../../x", ".git/config", "a/.GIT/config", "/etc/x"):
        with pytest.raises(Exception, match="not a path inside"):
            WorkTree(str(tmp_path)).place(path)


NAMES = ["a", "b", "A", "a b", "caf\u00e9", "cafe\u0301", "\udcff", "-rf", "*", ":(top)", "x\ny", '"q\\', "a.txt"]
CONTENTS = st.sampled_from([b"", b"a\n", b"a\r\n", b"a\r\nb\n", b"\0\xff"]) | st.binary(max_size=20)
FILE = st.tuples(st.sampled_from([0o644, 0o755, 0o600, 0o444, 0o664]), CONTENTS)
LINK = st.sampled_from(["a", "..", "missing", "../../outside", "\udcff"])
TREE = st.recursive(
    FILE | LINK, lambda inner: st.dictionaries(st.sampled_from(NAMES[:3]) | st.sampled_from(NAMES), inner), max_leaves=8
)
ROOT = st.dictionaries(st.sampled_from(NAMES[:2]) | st.sampled_from(NAMES), TREE, max_size=5)


def grow(folder, tree):
    for name, node in tree.items():
        path = folder / name
        if path.is_dir() and not path.is_symlink() and not isinstance(node, dict):
            shutil.rmtree(path)
        elif path.is_symlink() or path.is_file():
            path.unlink()
        if isinstance(node, dict):
            path.mkdir(0o750 if len(node) % 2 else 0o755, exist_ok=True)
            grow(path, node)
        elif isinstance(node, str):
            path.symlink_to(node)
        elif node:
            path.write_bytes(node[1])
            path.chmod(node[0])


def files_of(found):
    return {path: item for path, item in found.items() if item[1] is not None}


@settings(max_examples=40)
@given(ROOT, ROOT, ROOT, st.sets(st.sampled_from(NAMES)), st.booleans(), st.booleans())
def test_restore_then_undo_gives_back_any_work_tree(tmp_path_factory, committed, dirty, edits, gone, crlf, everything):
    repo = Repo(tmp_path_factory.mktemp("any") / "repo")
    repo.git("config", "core.autocrlf", str(crlf))
    grow(repo.root, committed)
    grow(repo.commit().root, dirty)
    here = ["--repo", str(repo.root)]
    started = picture(repo.root)
    assert main(["start", "Anything", "--allow", "b", *here]) == 0
    grow(repo.root, dict.fromkeys(gone, ()) | edits)
    drifted = picture(repo.root)
    status = main(["restore", *here, *["--all"] * everything])
    if everything:
        assert (status, files_of(picture(repo.root))) == (0, files_of(started))
    main(["restore", "--undo", *here])
    assert picture(repo.root) == drifted
    assert os.listdir(repo.root.parent) == ["repo"]


def test_an_empty_file_that_belongs_is_not_taken_for_a_rename(shop):
    start(shop).write({"shop/__init__.py": None, "shop/search/__init__.py": ""})
    ok(shop.run("restore"))
    assert shop.git("status", "--porcelain") == "?? shop/search/__init__.py\n"


def test_a_save_in_the_first_format_can_be_undone(shop):
    files = [{"path": SEND, "mode": 0o100755, "copy": "0"}, {"path": CHARGE, "mode": None, "copy": None}]
    index = {"version": 1, "files": files, "about": {"action": "restore", "time": 1.5, "files": [CHARGE, SEND]}}
    shop.write({".git/scopegate/saves/1/index.json": json.dumps(index), ".git/scopegate/saves/1/0": "SAVED = 1\n"})
    ok(shop.run("restore", "--undo"))
    assert (shop.read(SEND), os.access(shop.root / SEND, os.X_OK)) == ("SAVED = 1\n", True)
    assert not (shop.root / CHARGE).exists()


def test_a_path_500_folders_deep_is_judged_restored_and_brought_back(repo):
    old, new = "a/" * 500 + "old.py", "b/" * 500 + "new.py"
    repo.base({old: "A = 1\n"}).run("start", "Edit the docs", "--allow", "docs/**")
    repo.write({old: "A = 2\n", new: "B = 1\n"})
    assert {finding["path"] for finding in repo.json("status")["findings"]} >= {old, new}
    assert (repo.run("restore").returncode, repo.read(old), (repo.root / "b").exists()) == (0, "A = 1\n", False)
    assert (repo.run("restore", "--undo").returncode, repo.read(new)) == (0, "B = 1\n")


def test_a_secret_that_only_history_holds_costs_no_good_work(repo):
    repo.change({"client.py": filled("TOKEN = 'ghp_<<36>>'\n")}).change({"client.py": "TOKEN = None\n"})
    done = repo.run("restore")
    assert ("would not help" in done.stdout, repo.read("client.py")) == (True, "TOKEN = None\n")
