import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind
from scopegate.model.policy import Size
from scopegate.split.pieces import DRIFT, cut, longest_chain
from tests.loop.shop import RANK, SEND, TEXT, ok, picture, start, touch
from tests.repo import POLICY

SMALL = "size: {warn: {files: 2, lines: 800}}\nhubs: {min_importers: 1}\n"


def pieces(repo, *options):
    return [(piece["role"], piece["files"], piece["after"]) for piece in repo.json("split", *options)["pieces"]]


@pytest.fixture
def sprawl(shop):
    policy = SMALL + "levels: {stray-file: off}\n"  # so that the scope alone says what is drift
    start(shop.base({POLICY: policy, "shop/pages/home.py": "A = 1\n"}), "--allow", "shop/**", "!shop/mail/**")
    touch(shop, RANK, SEND).change({TEXT: "def fold(text):\n    return text.casefold()\n"})
    return shop.write(
        {
            "tests/test_rank.py": "from shop.search.rank import ORDER\n",
            "shop/pages/home.py": "from shop.search.rank import ORDER\nfrom shop.mail.send import EXTRA\n",
        }
    )


def test_hubs_come_first_tests_follow_their_code_and_drift_stands_apart(sprawl):
    assert pieces(sprawl) == [
        ("hubs", [TEXT], []),
        ("drift", [SEND], []),
        ("work", [RANK, "tests/test_rank.py"], [1]),
        ("work", ["shop/pages/home.py"], [2, 3]),
    ]
    assert "The longest chain: 1 -> 3 -> 4." in ok(sprawl.run("split"))


def test_the_branches_together_equal_the_change_and_leave_it_alone(sprawl):
    sprawl.write({"docs/odd \n name.md": "Odd\n", "tool.sh": "true\n"})
    (sprawl.root / "tool.sh").chmod(0o755)
    before = picture(sprawl.root), sprawl.sha(), sprawl.git("status", "--porcelain")
    made = sprawl.json("split", "--apply")["pieces"]
    assert (picture(sprawl.root), sprawl.sha(), sprawl.git("status", "--porcelain")) == before
    assert "exists already" in sprawl.run("split", "--apply").stderr
    sprawl.git("fsck", "--strict")
    sprawl.commit().git("switch", "-q", "main")
    for piece in made:
        assert sprawl.git("diff", "-z", "--name-only", f"{piece['branch']}^!").split("\0")[:-1] == piece["files"]
        sprawl.git("merge", "-q", "--no-edit", piece["branch"])
    assert sprawl.sha("main^{tree}") == sprawl.sha("pr^{tree}")


def test_a_module_goes_only_after_its_importers_have_let_go(shop):
    shop.base({POLICY: "size: {warn: {files: 1, lines: 800}}"}).change({TEXT: None, RANK: "ORDER = 1\n"})
    assert pieces(shop) == [("work", [RANK], []), ("work", [TEXT], [1])]


@pytest.mark.parametrize(
    "change",
    [
        {TEXT: "def lower(text):\n    return text\n", RANK: "from shop.text import lower\n"},
        {TEXT: "def fold(text, locale):\n    return text\n", RANK: "from shop.text import fold\n\nfold('', 'C')\n"},
        {SEND: None, f"{SEND}/inner.txt": "Inner\n"},
        {"web/package.json": "{}\n", "package-lock.json": "{}\n"},
        {"cmd/a.go": "package cmd\n", "cmd/b.go": "package cmd\n\nvar B = A\n"},
    ],
)
def test_files_that_need_each_other_stay_together(shop, change):
    shop.base({POLICY: "size: {warn: {files: 1, lines: 800}}"}).change(change)
    assert pieces(shop, "--head", "pr") == [("work", sorted(change), [])]


def test_a_cycle_of_imports_is_cut_where_nothing_imported_changes(shop):
    cycle = {"a.py": "from b import B\n\nA = 1\n", "b.py": "from a import A\n\nB = 1\n"}
    touch(shop.base({POLICY: "size: {warn: {files: 1, lines: 800}}", **cycle}), *cycle)
    assert pieces(shop) == [("work", ["a.py"], []), ("work", ["b.py"], [])]
    shop.write({"a.py": "from b import B, EXTRA\n\nA = 1\n"})
    assert pieces(shop) == [("work", ["b.py"], []), ("work", ["a.py"], [1])]


ALONE = {POLICY: "size: {warn: {files: 1, lines: 800}}"}


def test_a_new_member_of_a_schema_comes_before_its_uses(repo):
    schema, migration = "prisma/schema.prisma", "prisma/migrations/1/migration.sql"
    repo.base(ALONE | {schema: "enum Status {\n  OPEN\n}\n", "a.ts": "import { Status } from '@prisma/client'\n"})
    repo.change({schema: "enum Status {\n  OPEN\n  HELD\n}\n", migration: "ALTER TYPE s ADD VALUE 'HELD';\n"})
    repo.change({"a.ts": repo.read("a.ts") + "export const held = Status.HELD\n"})
    assert pieces(repo) == [("work", [migration, schema], []), ("work", ["a.ts"], [1])]


CART = "class Cart:\n    def total(self):\n        return 1\n"
PAGE = "from m_store import load\n\n\ndef show():\n    return load().total(\n    )\n"
STORE = {
    "m_store.py": "from z_cart import Cart\n\n\ndef load() -> Cart:\n    return Cart()\n",
    "z_cart.py": CART,
    "a_page.py": PAGE,
}


@pytest.mark.parametrize(
    ("cart", "page", "parts"),
    [
        (CART + "\n    def count(self): ...\n", PAGE.replace("total", "count"), [["z_cart.py"], ["a_page.py"]]),
        (CART.replace("self", "self, tax=0"), PAGE.replace("    )", "    19)"), [["z_cart.py"], ["a_page.py"]]),
        ("class Cart:\n    pass\n", PAGE.replace(".total(", "or ("), [["a_page.py"], ["z_cart.py"]]),
        (CART.replace("self", "self, tax"), PAGE.replace("    )", "    19)"), [["a_page.py", "z_cart.py"]]),
        (CART.replace("total", "price"), PAGE.replace("total", "price"), [["a_page.py", "z_cart.py"]]),
    ],
    ids=["added", "optional", "removed", "required", "renamed"],
)
def test_a_method_is_ordered_with_callers_that_do_not_import_it(repo, cart, page, parts):
    found = pieces(repo.base(ALONE | STORE).change({"z_cart.py": cart, "a_page.py": page}))
    assert [(files, after) for _, files, after in found] == list(zip(parts, [[], [1]], strict=False))


def judged_parts(repo):
    """What each part breaks, when it is judged on the parts before it."""
    branches = [piece["branch"] for piece in repo.json("split", "--apply", "--head", "pr")["pieces"]]
    reports = [repo.json("check", "--base", f"{branch}^", "--head", branch) for branch in branches]
    return [[each["rule"] for each in report["findings"] if each["rule"].startswith("broken-")] for report in reports]


def test_each_part_passes_on_the_parts_before_it(repo):
    php = "<?php\nnamespace App;\nclass {} {{ function a() {{ return {}; }} }}\n".format
    repo.base(
        ALONE
        | STORE
        | {"composer.json": '{"autoload": {"psr-4": {"App\\\\": "app/"}}}'}
        | {"app/Alpha.php": php("Alpha", "1"), "app/Main.php": php("Main", "new Alpha")}
        | {"a_text.py": "def fold(text): ...\ndef trim(text): ...\n", "b_mail.py": "import a_text\na_text.trim('a')\n"}
    )
    repo.change(
        {"z_cart.py": CART.replace("self", "self, tax"), "a_page.py": PAGE.replace("    )", "    19)")}
        | {
            "app/Alpha.php": None,
            "app/Zeta.php": "<?php namespace App; final class Zeta {}",
            "app/Main.php": php("Main", "new Zeta"),
        }
        | {"a_text.py": "def fold(text): ...\n", "b_mail.py": "import a_text\na_text.fold('a')\n"}
    )
    assert judged_parts(repo) == [[]] * 5
    repo.git("switch", "-q", "-c", "half", "main")
    repo.write({"z_cart.py": CART.replace("self", "self, tax"), "app/Alpha.php": None}).commit()
    assert {"broken-import", "broken-caller"} <= {each["rule"] for each in repo.json("check")["findings"]}


def test_a_small_change_makes_no_branches(shop):
    assert "nothing to split" in ok(touch(shop, RANK, SEND).run("split", "--apply"))
    assert shop.git("branch", "--format=%(refname:short)").split() == ["main", "pr"]


PATHS = st.sampled_from("abcdefghij")


@given(st.dictionaries(PATHS, st.sets(PATHS, max_size=3)), st.sets(PATHS), st.sets(PATHS), st.integers(1, 4))
def test_any_graph_is_cut_into_pieces_that_merge_in_order(edges, hubs, drift, most):
    needs = {path: own & edges.keys() for path, own in edges.items()}
    files = [FileChange(path, None, None, (), 1, 0, Kind.SOURCE) for path in needs]
    found = cut(files, needs, hubs & needs.keys(), drift & needs.keys(), Size(most, 800))
    assert sorted(file.path for piece in found for file in piece.files) == sorted(needs)
    home = {file.path: piece for piece in found for file in piece.files}
    reach = {path: {path} for path in needs}
    for _ in needs:
        reach = {path: own.union(*(needs[other] for other in own)) for path, own in reach.items()}
    for path, piece in home.items():
        assert {home[other].number for other in reach[path]} <= {piece.number, *piece.below}
        assert all(number < piece.number for number in piece.below)
        cycle = {other for other in reach[path] if path in reach[other]}
        assert len(piece.files) <= max(most, len(cycle))
        assert (piece.role == DRIFT) == bool(cycle & drift)
    chain = longest_chain(found)
    assert all(chain[n - 1] in found[chain[n] - 1].after for n in range(1, len(chain)))
