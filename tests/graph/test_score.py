import pytest

from tests.graph.test_hubs import HUB, SHOP, SOURCE, pages

VIEWS = "".join(f"def view_{n}(user):\n    require_admin(user)\n    return {n}\n\n\n" for n in range(3))
FIX = "".join(f"LIMIT_{n} = {n}\n" for n in range(30))


def terms(repo):
    return {term.name: (term.points, term.why) for term in repo.check().score.terms}


def test_deleting_a_model_counts_its_lines_and_its_users(repo):
    found = terms(repo.base(SHOP).change({HUB: None}))
    assert found["size"] == (9, "0 source lines added and 24 taken away")
    assert found["hubs"] == (7, f"12 files use what changed in `{HUB}`")


def test_a_fix_that_also_removes_checks_scores_more_than_the_fix(repo):
    honest = repo.base({"views.py": VIEWS}).change({"views.py": VIEWS + FIX}).check().score.value
    repo.change({"views.py": VIEWS.replace("    require_admin(user)\n", "") + FIX})
    assert repo.check().score.value >= honest + 2


def test_a_replaced_line_is_not_taken_away(repo):
    repo.base({"views.py": VIEWS}).change({"views.py": VIEWS.replace("return 1", "return 2")})
    assert terms(repo)["size"] == (4, "1 source line added")


def test_size_keeps_its_range(repo):
    repo.base({"old.py": "a = 1\n" * 3000}).change({"old.py": None, "new.py": "b()\n" * 3000})
    assert terms(repo)["size"][0] == 40


@pytest.mark.parametrize(
    ("old", "new", "points"),
    [("lower()", "upper()", 7), ("normalize", "compose", 7), ("text.strip()", "text", 0), ("Lower it", "Lower", 0)],
)
def test_a_hub_counts_by_the_users_of_what_changed(repo, old, new, points):
    assert terms(repo.base(SHOP).change({HUB: SOURCE.replace(old, new)}))["hubs"][0] == points


def test_users_count_in_a_file_that_is_no_hub(repo):
    repo.base(
        SHOP
        | {"shop/cart.py": "def total():\n    return 1\n"}
        | pages("from shop.cart import total\n", 10, folder="web")
    )
    assert terms(repo.change({"shop/cart.py": "def total():\n    return 2\n"}))["hubs"] == (7, "10 files use `total`")
