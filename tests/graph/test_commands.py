import pytest

FILES = {
    "shop/text.py": "",
    "shop/page.py": "import os\nimport shop.text\n",
    "tests/test_page.py": "import shop.page\n",
    "tests/test_text.py": "import shop.text\n",
    "README.md": "",
}


def test_graph_lists_every_file_at_any_commit(repo):
    repo.base({"a.py": "import b", "b.py": ""}).change({"b.py": "import a"})
    assert repo.json("graph", "--rev", "main") == {"a.py": ["b.py"], "b.py": []}
    assert repo.run("graph").stdout == "a.py -> b.py\nb.py -> a.py\n"


def test_an_empty_tree_has_an_empty_graph(repo):
    assert [repo.json(command) for command in ("graph", "hubs")] == [{}, []]


def test_hubs_shows_the_runners_up_when_there_is_none(repo):
    output = repo.change(FILES).run("hubs").stdout
    assert output.startswith("No file is a hub.")
    assert output.endswith("        1  shop/text.py\n")


@pytest.mark.parametrize("arguments", [["shop/text.py"], ["./shop/text.py"], ["text.py", "--repo", "shop"]])
def test_impact_shows_importers_and_tests(repo, arguments):
    assert repo.change(FILES).run("impact", *arguments).stdout.splitlines() == [
        "1 file imports shop/text.py, tests aside",
        "  shop/page.py:2",
        "2 tests reach it",
        "  tests/test_text.py",
        "  tests/test_page.py (through 1 file)",
    ]


@pytest.mark.parametrize(
    ("path", "advice"),
    [("text.py", "Did you mean shop/text.py?"), ("shop/", "is a folder"), ("a.py", "Only committed")],
)
def test_impact_explains_a_wrong_path(repo, path, advice):
    run = repo.change(FILES).run("impact", path)
    assert run.returncode == 2
    assert advice in run.stderr


TEXT = """\
def fold(text):
    return _plain(text)

def _plain(text): ...

def trim(text): ...

class Slug:
    def make(self): ...
    def size(self): ...

class Title:
    def size(self): ...
"""
USERS = {
    "shop/text.py": TEXT,
    "shop/__init__.py": "from .text import fold, trim\n__all__ = ['fold', 'trim']\n",
    "shop/page.py": "from shop.text import fold\n\nTITLE = fold('a')\n",
    "shop/mail.py": "from shop.text import Slug, trim\n\nSlug().make()\n",
    "tests/test_page.py": "import shop.page\n",
    "tests/test_mail.py": "import shop.mail\n",
    "tests/test_fold.py": "from shop import fold\n",
    "tests/test_trim.py": "from shop import trim\n",
}


def test_impact_follows_a_helper_to_its_users_and_their_tests(repo):
    assert repo.change(USERS).run("impact", "shop/text.py::_plain").stdout.splitlines() == [
        "2 files use shop/text.py::_plain, tests aside",
        "  shop/__init__.py:2 (through fold)",
        "  shop/page.py:3 (through fold)",
        "2 tests reach it",
        "  tests/test_fold.py",
        "  tests/test_page.py (through 1 file)",
    ]


@pytest.mark.parametrize("name", ["Slug.make", "make"])
def test_impact_answers_for_a_method(repo, name):
    answer = repo.change(USERS).json("impact", f"shop/text.py::{name}")
    assert answer["users"] == [{"path": "shop/mail.py", "line": 3, "through": None}]
    assert answer["tests"] == [{"path": "tests/test_mail.py", "steps": 2}]


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("shop/text.py::folds", "Did you mean `fold`?"),
        ("shop/text.py::", "defines no"),
        ("shop/text.py::size", "could mean `Slug.size` and `Title.size`"),
        ("README.md::a", "Ask about the whole file"),
    ],
)
def test_impact_explains_a_wrong_name(repo, target, advice):
    run = repo.change(FILES | USERS).run("impact", target)
    assert run.returncode == 2
    assert advice in run.stderr
