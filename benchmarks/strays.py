"""Fit the model of `stray-file` to a list of real changes, and measure it on repositories that it was not fitted to.

`python -m benchmarks.strays LIST.csv 'CLONES/{owner}/{name}' [--write]` prints the figures. With `--write`, it also
replaces scopegate/checks/strays/weights.py. The clones are only read. The list has these columns:

    repo    owner/name
    head    the change's last commit
    base    a commit of the branch that it is bound for; if empty, the parent of `head`
    title   the ask; if empty, the subject of `head`
    strays  the paths that did not belong, with `|` between them; if empty, the change is good
    donor   instead of `strays`: an unrelated commit, whose files are planted in the change

A row with a donor gives two changes: one with the planted files, and the good one without them. List good pull
requests by their own commits, not by their squashed one. Else the model learns that several commits mean a stray.
"""

import argparse
import csv
import math
from collections.abc import Iterator, Sequence
from operator import mul
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from scopegate.checks.strays import weights
from scopegate.checks.strays.comparison import ComparedFiles, compared_files
from scopegate.checks.strays.model import Model
from scopegate.checks.strays.signs import Signs, signs_in
from scopegate.code.changed import ChangedCode
from scopegate.errors import GateError
from scopegate.facts.change import Endpoints, read_change
from scopegate.facts.generated import mark_generated
from scopegate.git import history
from scopegate.git.drafts import drafts_of
from scopegate.git.objects import Objects, list_tree
from scopegate.git.repository import Repository
from scopegate.graph import vocabulary
from scopegate.limits import STRAY_FILES
from scopegate.model.change import Change
from scopegate.model.context import Context
from scopegate.model.facts import Facts
from scopegate.model.impact import Impact
from scopegate.model.policy import Policy
from scopegate.policy.rules import built_in_rules

COLUMNS = ("repo", "head", "base", "title", "strays", "donor")
ALARMS = 4.0  # the percentage of good changes that the threshold lets the model report
PENALTY = 1.0  # on the squares of the weights


class Example(NamedTuple):
    """One change, with the signs of its files by path."""

    repo: str
    has_donor: bool
    strays: frozenset[str]
    signs: dict[str, Signs]


def examples_of(row: dict[str, str], objects: Objects) -> Iterator[Example]:
    change = _change(objects, row["base"], row["head"])
    tree = list_tree(objects.repository, change.base)
    sample = objects.read([tree[path].id for path in vocabulary.sample(tree)])
    facts = Facts(
        change,
        context=Context(title=row["title"] or change.commits[0].message.partition("\n")[0]),
        impact=Impact(vocabulary=vocabulary.count(filter(None, sample))),
        packs=built_in_rules(),
        drafts=drafts_of(objects, change),
    )
    yield Example(row["repo"], bool(row["donor"]), frozenset(row["strays"].split("|")) - {""}, _signs(facts))
    if row["donor"]:
        planted = _change(objects, "", row["donor"]).files
        mixed = change._replace(files=tuple(sorted(change.files + planted, key=lambda file: file.path)))
        yield Example(row["repo"], True, frozenset(file.path for file in planted), _signs(facts._replace(change=mixed)))


def _change(objects: Objects, base: str, head: str) -> Change:
    repository = objects.repository
    base, head = history.resolve(repository, base or f"{head}^"), history.resolve(repository, head)
    if (fork := history.merge_base(repository, base, head)) == head:
        raise GateError("The base already holds the head.")
    return mark_generated(objects, read_change(objects, Endpoints(base, (fork,), head, (head,))), Policy())


def _signs(facts: Facts) -> dict[str, Signs]:
    files = compared_files(facts)
    if not 1 < len(files) <= STRAY_FILES:
        return {}
    comparison = ComparedFiles(facts._replace(code=ChangedCode(facts.change.files)), files)
    return {edit.file.path: signs for edit, signs in signs_in(comparison).items()}


def fit(examples: Sequence[Example], alarms: float) -> Model:
    """Fit the weights, then put the threshold where it reports `alarms` percent of the good changes."""
    rows, labels, importance = [], [], []
    for example in examples:
        strays = len(example.strays & example.signs.keys())
        for path, signs in example.signs.items():
            is_stray = path in example.strays
            share = 1 / strays if is_stray else (len(example.signs) - strays) ** -0.5  # so no large change dominates
            rows.append((1.0, *signs))
            labels.append(is_stray)
            importance.append(share)
    _, *fitted = regression(rows, labels, importance)
    model = Model(Signs(*(round(weight, 2) for weight in fitted)), 0)
    good = [example for example in examples if not example.strays]
    highest = sorted((max(map(model.score, each.signs.values()), default=0) for each in good), reverse=True)
    return model._replace(threshold=math.ceil(100 * highest[int(len(good) * alarms / 100)]) / 100)


def regression(rows: Sequence[Sequence[float]], labels: Sequence[bool], importance: Sequence[float]) -> list[float]:
    """Fit a logistic regression by Newton's method. The first column is the intercept; no other weight is negative."""
    columns = list(zip(*rows, strict=True))
    fitted = [0.0] * len(columns)
    for _ in range(25):
        chances = [1 / (1 + math.exp(-_dot(row, fitted))) for row in rows]
        errors = [each * (label - chance) for each, label, chance in zip(importance, labels, chances, strict=True)]
        spread = [each * chance * (1 - chance) for each, chance in zip(importance, chances, strict=True)]
        slopes = [_dot(column, errors) for column in columns]
        curvature = [[_dot(scaled, other) for other in columns] for scaled in ([*map(mul, c, spread)] for c in columns)]
        step = [0.0] * len(columns)
        for _ in range(500):  # the step is solved for one weight at a time, which lets each stop at 0
            for index, weight in enumerate(fitted):
                penalty = PENALTY if index else 0
                slope = slopes[index] - _dot(curvature[index], step) - penalty * (weight + step[index])
                moved = step[index] + slope / (curvature[index][index] + penalty)
                step[index] = max(moved, -weight) if index else moved
        fitted = [weight + change for weight, change in zip(fitted, step, strict=True)]
        if max(map(abs, step)) < 0.005:
            break
    return fitted


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(map(mul, one, other))


def left_out(examples: Sequence[Example], alarms: float) -> list[tuple[Example, set[str]]]:
    """What is reported of each change, by a model and a threshold that were fitted without its repository."""
    repos = {example.repo for example in examples}
    models = {repo: fit([each for each in examples if each.repo != repo], alarms) for repo in repos}
    return [(example, set(models[example.repo].strays(example.signs))) for example in examples]


def figures(results: Sequence[tuple[Example, set[str]]]) -> list[str]:
    """A real stray is found if it is among the reported files. A planted one is found if no other is reported."""
    real = [(each.strays, named) for each, named in results if each.strays and not each.has_donor]
    planted = [(each.strays, named) for each, named in results if each.strays and each.has_donor]
    outcomes = [
        [bool(named & strays) for strays, named in real],
        [len(named & strays) / len(named) for strays, named in real if named],
        [bool(named) for each, named in results if not each.strays and not each.has_donor],
        [bool(named) and named <= strays for strays, named in planted],
        [bool(named) for each, named in results if not each.strays and each.has_donor],
    ]
    return [f"{100 * mean(each):.1f}% of {len(each)}" if each else "" for each in outcomes]


def show(results: Sequence[tuple[Example, set[str]]]) -> None:
    table = {"Left out": ["Real found", "Precise", "Good reported", "Planted found", "Hosts reported"]}
    for repo in sorted({example.repo for example, _ in results}):
        table[repo] = figures([result for result in results if result[0].repo == repo])
    table["All"] = figures(results)
    for name, cells in table.items():
        print(f"{name:36}" + "".join(f"{cell:>16}" for cell in cells))


def as_source(model: Model) -> str:
    lines = "".join(f'    "{name}": {weight},\n' for name, weight in model.weights._asdict().items())
    banner = "# This file is generated by `python -m benchmarks.strays`. Do not edit it."
    return f"{banner}\n\nTHRESHOLD = {model.threshold}\nWEIGHTS = {{\n{lines}}}\n"


def read(listing: Path, clones: str) -> Iterator[Example]:
    with listing.open(encoding="utf-8-sig", newline="") as file:
        rows = [{column: row.get(column) or "" for column in COLUMNS} for row in csv.DictReader(file)]
    if not all(row["head"] and row["repo"].count("/") == 1 for row in rows):
        raise GateError(f"Each row of {listing} needs a `repo`, as owner/name, and a `head`.")
    for repo in dict.fromkeys(row["repo"] for row in rows):
        owner, name = repo.split("/")
        with Repository(clones.format(owner=owner, name=name)) as repository, Objects(repository) as objects:
            for row in (row for row in rows if row["repo"] == repo):
                try:
                    yield from examples_of(row, objects)
                except GateError as error:
                    raise GateError(f"{repo} at {row['head']}: {error}") from None


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("list", type=Path)
    parser.add_argument("clones", help="where each clone is, with {owner} and {name} in it")
    parser.add_argument("--alarms", type=float, default=ALARMS, help="the percentage of good changes to report")
    parser.add_argument("--write", type=Path, nargs="?", const=weights.__file__, help="write the weights")
    options = parser.parse_args(arguments)
    if not 0 <= options.alarms < 100:
        parser.error("--alarms is a percentage below 100.")
    try:
        examples = list(read(options.list, options.clones))
    except (GateError, OSError) as error:
        parser.error(str(error))
    usable = [example for example in examples if example.signs]
    if min(len({each.repo for each in usable if bool(each.strays) is wanted}) for wanted in (True, False)) < 2:
        parser.error("The list needs good changes from two repositories, and changes with strays from two.")
    show(left_out(examples, options.alarms))
    source = as_source(fit(examples, options.alarms))
    print(f"\n{source}")
    if options.write:
        options.write.write_text(source)


if __name__ == "__main__":
    main()
