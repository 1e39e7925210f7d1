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
