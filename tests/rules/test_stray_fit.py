"""The script that fits the model of stray-file."""

import csv
import math
from random import Random

import pytest

from benchmarks import strays as fitting
from scopegate.checks.strays import weights
from scopegate.checks.strays.model import FITTED
from scopegate.checks.strays.signs import Signs
from tests.repo import Repo


def test_the_shipped_weights_are_as_the_script_writes_them_and_none_is_negative():
    with open(weights.__file__) as file:
        assert file.read() == fitting.as_source(FITTED)
    assert min(FITTED.weights) >= 0


def test_the_regression_finds_known_weights_and_stops_a_negative_one_at_zero():
    chance = Random(0)
    rows = [(1, chance.gauss(0, 1), chance.gauss(0, 1), chance.gauss(0, 1)) for _ in range(3000)]
    labels = [chance.random() < 1 / (1 + math.exp(1 - 2 * a - b + c / 4)) for _, a, b, c in rows]
    assert fitting.regression(rows, labels, [1] * len(rows)) == pytest.approx([-1, 2, 1, 0], abs=0.2)


def test_a_repository_is_judged_by_a_model_that_never_saw_it():
    def changes(repo, sign):
        bad = fitting.Example(repo, False, frozenset({"x"}), {"x": Signs(**{sign: 1}), "y": Signs()})
        return [bad, fitting.Example(repo, False, frozenset(), {"y": Signs()})] * 10

    examples = changes("a/a", "untied") + changes("b/b", "untied") + changes("c/c", "settings")
    assert {each.repo for each, named in fitting.left_out(examples, 5) if named} == {"a/a", "b/b"}


def history_of(repo, name):
    """A good change, an unrelated commit, and a change that holds both."""
    repo.base({"rank.py": "def rank(hits):\n    return hits\n", "mail.py": "RETRIES = 1\n", "guide.md": "A shop.\n"})
    work = {"rank.py": "def rank(hits):\n    return hits[::-1]\n", "guide.md": "We rank hits in reverse.\n"}
    good = repo.change(work, "Rank hits in reverse").sha()
    mixed = repo.change({"mail.py": "RETRIES = 9\n"}, "Retry more").sha()
    return [
        {"repo": name, "head": good},
        {"repo": name, "head": good, "donor": mixed},
        {"repo": name, "head": mixed, "base": "main", "title": "Rank hits in reverse", "strays": "mail.py"},
    ]


def run(folder, rows, *options):
    with open(folder / "list.csv", "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, fitting.COLUMNS)
        writer.writeheader()
        writer.writerows(rows)
    fitting.main([str(folder / "list.csv"), f"{folder}/{{name}}", *options])


def test_a_list_of_commits_gives_figures_and_weights(tmp_path, capsys):
    rows = [row for name in ("shop", "blog") for row in history_of(Repo(tmp_path / name), f"example/{name}")]
    run(tmp_path, rows, "--write", str(tmp_path / "weights.py"))
    (total,) = (line for line in capsys.readouterr().out.splitlines() if line.startswith("All"))
    assert " ".join(total.split()) == "All 100.0% of 2 100.0% of 2 0.0% of 2 100.0% of 2 0.0% of 2"
    written = {}
    exec((tmp_path / "weights.py").read_text(), written)
    assert Signs(**written["WEIGHTS"]).untied_code > 0


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ({"repo": "shop", "head": "pr"}, "needs a `repo`, as owner/name"),
        ({"repo": "example/repo", "head": "gone"}, "example/repo at gone: There is no commit"),
        ({"repo": "example/repo", "head": "pr"}, "from two repositories"),
    ],
)
def test_a_bad_list_gets_a_clear_error(repo, tmp_path, capsys, row, error):
    repo.change({"a.py": "A = 1\n"})
    with pytest.raises(SystemExit):
        run(tmp_path, [row])
    assert error in capsys.readouterr().err
