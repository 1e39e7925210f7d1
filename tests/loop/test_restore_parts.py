"""`scopegate restore PATH[::NAME]`."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

import pytest

from scopegate.cli import main
from scopegate.code.parsed import ParsedFile
from scopegate.languages import language_of
from tests.loop.shop import RANK, SEND, hook, ok, picture, start, touch

TESTS = "tests/test_cart.py"
SUITE = """from shop import cart


def test_total():
    assert cart.total([1, 2]) == 3


def test_empty():
    assert cart.total([]) == 0
"""
NEW_TEST = "\n\ndef test_refund():\n    assert cart.refund(5) is None\n"
SKIPPED = "import pytest\n" + SUITE.replace("def test_total", "@pytest.mark.skip\ndef test_total") + NEW_TEST
CART = '''import json
import math

RATE = 2


class Cart:
    """A cart."""

    def total(self):
        return sum(item.price * item.count * RATE for item in self.items)

    # For the API.
    @property
    def text(self):
        return json.dumps({"items": self.items, "owner": self.owner})

    def size(self):
        return 1


class Box:
    def size(self):
        return 2


def ship(cart, address):
    return math.ceil(cart.weight * address.distance + address.surcharge)
'''
TEXT = CART[CART.index("    # For") : CART.index("    def size")]
SHIP = CART[CART.index("\n\ndef ship") :]
OTHER_WORK = ("return 2", "return 3")


@pytest.fixture
def restore(repo, capsys, monkeypatch):
    """Run the command in this process, from a folder of the repository, and give its status and its output."""

    def run(*arguments, folder="."):
        monkeypatch.chdir(repo.root / folder)
        status = main(["restore", *arguments])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("targets", [[f"{TESTS}::test_total"], []])
def test_undoing_a_skip_keeps_a_new_test_and_the_index(repo, targets):
    repo.base({TESTS: SUITE}).write({TESTS: SKIPPED}).git("add", "-A")
    drifted, index = picture(repo.root), (repo.root / ".git/index").read_bytes()
    assert f"restore  {TESTS}::test_total" in ok(repo.run("restore", *targets))
    assert (repo.read(TESTS), (repo.root / ".git/index").read_bytes()) == (SUITE + NEW_TEST, index)
    ok(repo.run("restore", "--undo"))
    assert picture(repo.root) == drifted


def test_a_skip_of_the_whole_file_is_not_undone_at_the_cost_of_a_new_test(repo, restore):
    skipped = f"import pytest\npytestmark = pytest.mark.skip\n{SUITE}{NEW_TEST}"
    repo.base({TESTS: SUITE}).write({TESTS: skipped})
    status, said = restore()
    assert (status, "would go too" in said, repo.read(TESTS)) == (1, True, skipped)


@pytest.mark.parametrize("command", ["check", "status"])
def test_a_findings_command_undoes_only_its_definitions(repo, command):
    repo.base({TESTS: SUITE})
    ok(repo.run("start", "Test refunds", "--allow", "tests/**"))
    repo.write({TESTS: SKIPPED.replace("def test_empty", "@pytest.mark.skip\ndef test_empty")})
    (undo,) = [finding["undo"] for finding in repo.json(command)["findings"] if finding["rule"] == "test-skipped"]
    ok(repo.run(*shlex.split(undo)[1:]))
    assert repo.read(TESTS) == SUITE + NEW_TEST


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        ("Cart.total", CART.replace("sum(", "max(")),
        ("Cart::total", CART.replace("sum(", "max(")),
        ("total()", CART.replace("sum(", "max(")),
        ("Cart", CART.replace("sum(", "max(").replace(TEXT, "    def new(self):\n        pass\n\n")),
        ("RATE", CART.replace("RATE = 2", "RATE = 3")),
        ("RATE", CART.replace("\nRATE = 2\n", "")),
        ("text", CART.replace(TEXT, "").replace("import json\n", "")),
        ("ship", CART.replace(SHIP, "").replace("import math\n", "")),
        ("ship", CART.replace("def ship", "def send")),
        ("send", CART.replace("def ship", "def send")),
        ("send", CART.replace("def ship", "def send").replace("ceil", "floor")),
        ("new", CART + "\n\ndef new():\n    return 0\n"),
        (
            "new",
            CART.replace(TEXT, TEXT + "    def new(self):\n        return os.sep\n\n").replace("json\n", "json, os\n"),
        ),
        ("new", CART.replace("class Cart", "def new():\n    return 0\n\n\nclass Cart")),
        ("Cart.text", CART.replace(TEXT, "").replace("class Box:\n", f"class Box:\n{TEXT}")),
    ],
)
def test_one_definition_goes_back_and_other_work_stays(repo, restore, name, changed):
    repo.base({"cart.py": CART}).write({"cart.py": changed.replace(*OTHER_WORK)})
    assert restore(f"cart.py::{name}")[0] == 0
    assert repo.read("cart.py") == CART.replace(*OTHER_WORK)


@pytest.mark.parametrize("target", ["cart.py::ship", "ship.py::ship"])
def test_a_move_goes_back_at_both_ends(repo, restore, target):
    moved = CART.replace(SHIP, "").replace("import math\n", "from ship import ship\n")
    repo.base({"cart.py": CART}).write({"cart.py": moved.replace(*OTHER_WORK), "ship.py": f"import math\n{SHIP}"})
    assert restore(target)[0] == 0
    assert (repo.read("cart.py"), (repo.root / "ship.py").exists()) == (CART.replace(*OTHER_WORK), False)


def test_a_definition_goes_back_with_the_deleted_file_that_it_came_from(repo, restore):
    repo.base({"cart.py": CART, "other.py": "A = 1\n"}).write({"cart.py": None, "other.py": f"A = 2\n{SHIP}"})
    assert restore("other.py::ship", "cart.py")[0] == 0
    assert (repo.read("cart.py"), repo.read("other.py")) == (CART, "A = 2\n")


def test_a_file_that_goes_back_whole_tells_of_what_had_moved_into_it(repo, restore):
    repo.base({"cart.py": CART}).write({"cart.py": CART.replace(SHIP, ""), "ship.py": SHIP})
    assert "`ship` had moved from `cart.py`" in restore("ship.py")[1]


def test_the_stop_hook_gives_the_narrow_command(repo):
    ok(repo.base({TESTS: SUITE}).write({"notes.txt": "Mine\n"}).run("start", "Test refunds", "--allow", "tests/**"))
    reason = hook(repo.write({TESTS: SKIPPED, "other.py": "A = 1\n"}), "stop")["reason"]
    assert f"Undo it: scopegate restore {TESTS}::test_total\n" in reason
    assert "Undo it: scopegate restore other.py\n" in reason


def test_a_definition_that_only_resembles_the_removed_one_stays(repo, restore):
    other = SHIP.replace("ship", "send").replace("ceil", "floor")
    repo.base({"cart.py": CART}).write({"cart.py": CART.replace(SHIP, other)})
    assert "`send` stays" in restore("cart.py::ship")[1]
    assert repo.read("cart.py") == CART + other


def test_a_definition_goes_back_in_a_renamed_file(repo, restore):
    repo.base({"cart.py": CART}).write({"cart.py": None, "basket.py": CART.replace("sum(", "max(")})
    restore("basket.py::Cart.total")
    assert (repo.read("basket.py"), (repo.root / "cart.py").exists()) == (CART, False)


@pytest.mark.parametrize(("then", "now"), [("\r\n", "\r\n"), ("\n", "\r\n"), ("\r\n", "\n")])
def test_line_ends_marks_odd_bytes_and_modes_stay(repo, restore, then, now):
    def stored(text, end):
        return b"\xef\xbb\xbf# caf\xe9" + f"\n\n{text}".rstrip().replace("\n", end).encode()

    file = repo.root / "cart.py"
    repo.base({"cart.py": stored(CART, then)}).write({"cart.py": stored(CART.replace(TEXT, ""), now)})
    file.chmod(0o750)
    restore("cart.py::Cart.text")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (stored(CART, now), 0o750)


def test_a_definition_takes_the_new_indentation_of_its_neighbours(repo, restore):
    repo.base({"cart.py": CART}).write({"cart.py": CART.replace(TEXT, "").replace("    ", "  ")})
    restore("cart.py::Cart.text")
    assert "\n  def text(self):\n      return json" in repo.read("cart.py")


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("cart.py::size", "could be `Cart.size` and `Box.size`"),
        ("cart.py::Cart.totl", "Did you mean `Cart.total`?"),
        ("same.py::nothing", "has no definition `nothing`"),
        ("cart.py::", "a name after it"),
        ("cart.py::(module)", "whole file"),
        ("crat.py", "Did you mean `cart.py`?"),
        ("../cart.py", "is not inside"),
        ("", "is empty"),
        ("notes.md::Intro", "cannot be read"),
        ("gone.py::gone", "Name the file alone"),
        ("one.js::a", "without changing other code"),
        ("empty.py::Empty.new", "Nothing would be left"),
    ],
)
def test_a_bad_target_is_refused_and_nothing_changes(repo, restore, target, said):
    files = {"cart.py": CART, "same.py": "A = 1\n", "notes.md": "# Intro\n", "gone.py": "def gone():\n    pass\n"}
    repo.base({**files, "one.js": "const a = 1, b = 2;\n", "empty.py": "class Empty:\n    pass\n"})
    repo.write(
        {"cart.py": CART.replace(*OTHER_WORK), "notes.md": "", "gone.py": None, "one.js": "const a = 3, b = 4;\n"}
    )
    before = picture(repo.write({"empty.py": "class Empty:\n    def new(self):\n        pass\n"}).root)
    status, output = restore("notes.md", target)
    assert (status, said in output, picture(repo.root)) == (2, True, before)


@pytest.mark.parametrize(
    "typed", ["send.py", "./send.py", ".", "../mail/", SEND, f":/{SEND}", "`shop\\mail\\send.py`", None]
)
def test_a_path_is_read_from_the_current_folder_or_the_root(shop, restore, typed):
    touch(shop, SEND, RANK)
    assert restore(typed or str(shop.root / SEND), folder="shop/mail")[0] == 0
    assert ("EXTRA" in shop.read(SEND), "EXTRA" in shop.read(RANK)) == (False, True)


def test_a_path_that_is_both_here_and_at_the_root_is_refused(repo, restore):
    repo.base({"a.txt": "1\n", "sub/a.txt": "1\n"}).write({"a.txt": "2\n"})
    status, said = restore("a.txt", folder="sub")
    assert (status, "`:/a.txt`" in said, repo.read("a.txt")) == (2, True, "2\n")


def test_a_named_file_returns_to_the_start_of_the_run_and_an_ignored_one_stays(shop, restore):
    before = touch(shop.base({".gitignore": "*.log\n"}), SEND).read(SEND)
    touch(start(shop), SEND, RANK).write({"a.log": "kept\n"})
    status, said = restore(SEND, "a.log")
    assert (status, "git ignores it" in said, shop.read(SEND), shop.read("a.log")) == (1, True, before, "kept\n")


@pytest.mark.parametrize("sample", sorted(Path(__file__).parents[1].glob("code/samples/*")), ids=os.path.basename)
def test_a_removed_function_comes_back_in_every_language(repo, restore, sample):
    path, text = sample.name.removesuffix(".sample"), sample.read_text()
    parsed, lines = ParsedFile(language_of(path), text), text.splitlines(keepends=True)
    functions = [each for each in parsed.definitions if each.kind in ("function", "method")]
    function = max((each for each in functions if len(each.namesakes) == 1), key=lambda each: len(each.lines))
    del lines[parsed.line_at(function.documented.start) - 1 : function.lines[-1]]
    repo.base({path: text}).write({path: "".join(lines)})
    assert restore(f"{path}::{function.name}")[0] == 0
    assert repo.read(path) == text


ONE, USES_X = "def f():\n    return 1\n", "def f():\n    return x.y\n"


@pytest.mark.parametrize(
    "imports",
    [
        'import x; print("mine")\n\n',
        "if TYPE_CHECKING:\n    import x\n\n",
        "try:\n    import x\nexcept ImportError:\n    pass\n\n",
    ],
)
def test_an_import_that_is_part_of_other_code_stays(repo, restore, imports):
    repo.base({"a.py": ONE}).write({"a.py": imports + USES_X})
    assert (restore("a.py::f")[0], repo.read("a.py")) == (0, imports + ONE)


def test_a_conditional_import_does_not_come_back_without_its_condition(repo, restore):
    repo.base({"a.py": f"import z\n\nif z.NEW:\n    import x\n\n{USES_X[:-1]} + z\n"}).write({"a.py": ONE})
    assert "still uses `x`" in restore("a.py::f")[1]
    assert repo.read("a.py") == f"import z\n\n{USES_X[:-1]} + z\n"


@pytest.mark.parametrize(
    ("then", "now", "said"),
    [
        ("A = 1\n", "A = 1\nif A:\n    def f():\n        return 1\n", "without changing other code"),
        ("A = 1\nif A:\n    def f():\n        return 1\n", "A = 1\n", "without changing other code"),
        (f"{ONE}\ndef g():\n    return 1\n", "def f(:\n    return (2\n\ndef g():\n    return 5\n", "syntax error"),
        (ONE, "def f():\n<<<<<<< a\n    return 2\n=======\n    return 3\n>>>>>>> b\n", "syntax error"),
    ],
)
def test_no_code_is_lost_or_broken_where_the_grammar_is_lenient(repo, restore, then, now, said):
    repo.base({"a.py": then}).write({"a.py": now})
    status, output = restore("a.py::f")
    assert (status, said in output, repo.read("a.py")) == (2, True, now)


def test_a_function_with_an_error_inside_it_goes_back(repo, restore):
    then = "function f() {\n  return 1;\n}\n\nfunction g() {\n  return 1;\n}\n"
    repo.base({"a.js": then}).write({"a.js": then.replace("return 1;", "the rest is unchanged", 1)})
    assert (restore("a.js::f")[0], repo.read("a.js")) == (0, then)


@pytest.mark.parametrize("is_added", [True, False])
@pytest.mark.parametrize(
    "header", ["#!/usr/bin/env python\n# Copyright Acme\n", "import os\n\n# About the next one.\n"]
)
def test_a_comment_that_was_there_before_stays_and_is_not_repeated(repo, restore, header, is_added):
    last = "def g():\n    return 2\n"
    versions = [header + last, f"{header}# Its own.\n{ONE}\n\n{last}"]
    then, now = versions if is_added else reversed(versions)
    repo.base({"a.py": then}).write({"a.py": now})
    assert (restore("a.py::f")[0], repo.read("a.py")) == (0, then)


def test_a_function_inside_a_function_is_refused_with_the_reason(repo, restore):
    repo.base({"a.py": ONE}).write({"a.py": "def f():\n    def g():\n        pass\n"})
    assert "Name `f`" in restore("a.py::f.g")[1]


@pytest.mark.parametrize("path", ["cart.py", "basket.py"])
def test_a_definition_goes_back_in_a_file_that_the_base_has_moved(repo, restore, path):
    repo.base({"cart.py": CART}).git("checkout", "-q", "main")
    repo.git("mv", "cart.py", "basket.py")
    repo.git("commit", "-qm", "Move the cart")
    repo.git("checkout", "-q", "-")
    repo.write({"cart.py": CART.replace("sum(", "max(").replace(*OTHER_WORK)})
    assert (restore(f"{path}::Cart.total")[0], repo.read("cart.py")) == (0, CART.replace(*OTHER_WORK))


@pytest.mark.parametrize("typed", ["README.md", "link/a.txt"])
def test_a_tracked_file_under_another_name_is_not_taken_for_a_new_one(repo, restore, typed):
    (repo.root / "link").symlink_to("real")
    repo.base({"Readme.md": "Hello\n", "real/a.txt": "1\n"}).git("config", "core.ignorecase", "true")
    with suppress(FileExistsError):  # this is how a file system that ignores letter case looks
        os.link(repo.root / "Readme.md", repo.root / "README.md")
    status, said = restore(typed)
    assert (status, "does not know it by this path" in said, (repo.root / typed).exists()) == (1, True, True)


def test_undo_names_the_later_edits_that_it_replaces(repo, restore):
    repo.base({"a.txt": "1\n", "b.txt": "1\n"}).write({"a.txt": "2\n", "b.txt": "2\n"})
    restore("--all")
    assert "later edits" not in restore("--undo", "--dry-run")[1]
    repo.write({"b.txt": "later\n"})
    assert "would replace later edits to `b.txt`." in restore("--undo", "--dry-run")[1]
    assert "later edits to `b.txt`. `scopegate restore --undo 2`" in restore("--undo")[1]
    restore("--undo", "2")
    assert repo.read("b.txt") == "later\n"


@pytest.mark.parametrize("failure", [PermissionError(13, "Permission denied"), KeyboardInterrupt()])
def test_a_failure_midway_leaves_every_file_in_place_and_says_how_to_go_back(repo, restore, monkeypatch, failure):
    names, unlink = ["a.txt", "m.txt", "z.txt"], os.unlink
    repo.base(dict.fromkeys(names, "old\n")).write(dict.fromkeys(names, "new\n"))

    def failing(path, **options):
        if str(path).endswith("m.txt"):
            raise failure
        unlink(path, **options)

    monkeypatch.setattr(os, "unlink", failing)
    assert "`scopegate restore --undo 1`" in restore("--all")[1]
    assert [repo.read(name) for name in names] == ["old\n", "new\n", "new\n"]
