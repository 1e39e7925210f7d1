"""oversized and the score measure what a person must read."""

import pytest

from scopegate.codes import digest
from scopegate.model.context import Approval
from tests.repo import POLICY


def code(name, count):
    return "".join(f"{name}_{n} = {n}\n" for n in range(count))


def levels(repo):
    return [str(finding.level) for finding in repo.findings("oversized")]


NOTES = {f"notes/n{n}/note.py": f"def note_{n}(log):\n    log.warn('{n}')\n" for n in range(70)}
LONG = {f"old/m{n}.py": code(f"m{n}", 70) for n in range(70)}


@pytest.mark.parametrize(
    ("base", "change"),
    [
        (NOTES, {path: text.replace("warn", "warning") for path, text in NOTES.items()}),
        (LONG, {path: text.replace(" = ", ": int = ") for path, text in LONG.items()}),
        (LONG, {path: "# Licensed to all.\n" * 20 + text for path, text in LONG.items()}),
        (LONG, dict.fromkeys(list(LONG)[:60])),
        (LONG, dict.fromkeys(LONG) | {path.replace("old", "new"): text for path, text in LONG.items()}),
        ({}, {f"f{n}.py": code(f"f{n}", 2) for n in range(18)}),
        ({}, {"tests/test_cart.py": code("cart", 3000)}),
        ({}, {"tests/cassettes/cart.yaml": code("cart", 9000)}),
    ],
    ids=["sweep", "sweep of lines", "header", "deletion", "move", "small edits", "tests", "recording"],
)
def test_what_takes_little_reading_is_not_oversized(repo, base, change):
    verdict = repo.base(base).change(change).check()
    assert {"oversized", "blast-score"}.isdisjoint(finding.rule for finding in verdict.findings)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("po/shop.po", []),
        ("web/locales/pt-BR/cart.json", []),
        ("web/i18n/de.ts", []),
        ("res/values-zh-rCN/strings.xml", []),
        ("Strings.fr.resx", []),
        ("README.zh-Hans.md", []),
        ("web/locales/en/cart.json", ["warn"]),
        ("web/i18n/setup.ts", ["warn"]),
        ("shop/id/make.py", ["warn"]),
        ("docs/no-cache.md", ["warn"]),
        ("Localization/Core/de.json", []),
        ("deploy/de/values.yaml", ["warn"]),
        ("db/hr/grants.json", ["warn"]),
        ("shop/lang/de/engine.py", ["warn"]),
    ],
)
def test_translations_count_for_little_and_look_alikes_in_full(repo, path, expected):
    assert levels(repo.change({path: code("a", 1700)})) == expected


@pytest.mark.parametrize(("path", "level"), [("src/lang/cs/parser.ts", "warn"), ("shop/fixtures/engine.ts", "note")])
def test_no_folder_makes_a_program_count_for_nothing(repo, path, level):
    assert levels(repo.change({path: "".join(f"run({n});\n" for n in range(3600))})) == [level]


def test_brackets_in_a_message_do_not_make_a_program(repo):
    assert levels(repo.change({"lang/de.js": "".join(f"m.a{n} = 'Seite ({n})';\n" for n in range(900))})) == []


def test_wiping_out_much_code_blocks(repo):
    assert levels(repo.base(LONG).change(dict.fromkeys(LONG))) == ["review"]


def test_an_exact_revert_was_read_before(repo):
    repo.base({"cart.py": code("old", 1700)}).base({"cart.py": code("new", 1700)})
    assert levels(repo.change({"cart.py": code("old", 1700)}, "Revert the new cart")) == []
    assert levels(repo.change({"cart.py": code("newer", 1700)})) == ["warn"]


def test_tests_inside_a_source_file_count_as_tests(repo):
    tests = "".join(
        f"    #[test]\n    fn adds_{n}() {{\n        assert_eq!(add({n}), {n});\n    }}\n" for n in range(250)
    )
    assert levels(repo.change({"src/lib.rs": f"#[cfg(test)]\nmod tests {{\n{tests}}}\n"})) == []


def test_tests_inside_a_source_file_do_not_hide_its_code(repo):
    tests = "".join(f"    #[test]\n    fn adds_{n}() {{\n        add({n});\n    }}\n" for n in range(200))
    source = "".join(f"const A{n}: u32 = {n};\n" for n in range(700))
    assert levels(repo.change({"src/lib.rs": f"{source}#[cfg(test)]\nmod tests {{\n{tests}}}\n"})) == ["note"]


def test_a_sweep_does_not_hide_the_new_code_beside_it(repo):
    swept = {path: text.replace("warn", "warning") for path, text in NOTES.items()}
    (finding,) = repo.base(NOTES).change(swept | {"cart.py": code("cart", 4100)}).findings("oversized")
    assert (str(finding.level), finding.evidence[0].path) == ("review", "cart.py")
    assert finding.message == (
        "71 files and 4,240 lines changed, which count as 1 file and 4,170 lines to read, "
        "over the bound of 4,000 lines."
    )


@pytest.mark.parametrize("edit", ["{a} = 1 + {b}", "{b} = {a}"], ids=["other words", "another order"])
def test_edits_that_differ_all_count(repo, edit):
    before = "".join(f"a{n} = b{n}\n" for n in range(1700))
    after = "".join(edit.replace("1", str(n)).format(a=f"a{n}", b=f"b{n}") + "\n" for n in range(1700))
    assert levels(repo.base({"a.py": before}).change({"a.py": after})) == ["warn"]


def test_a_bound_of_files_that_a_team_sets_counts_small_edits_whole(repo):
    repo.base({POLICY: "size: {review: {files: 3}}"}).change({f"f{n}.py": code(f"f{n}", 1) for n in range(4)})
    assert levels(repo) == ["review"]


def test_an_approval_of_the_whole_size_still_holds(repo):
    repo.change({"cart.py": code("cart", 4100), "tests/test_cart.py": code("test", 4000)})
    stored = Approval(digest("oversized", None, "", (2, 8100)), "lead")
    assert (repo.check().outcome, repo.check(approvals=(stored,)).blocking) == ("blocked", ())


def test_a_sweep_scores_as_its_first_edits(repo):
    repo.base(NOTES).change({path: text.replace("warn", "warning") for path, text in NOTES.items()})
    assert [(term.points, term.why) for term in repo.check().score.terms[:2]] == [
        (8, "70 source lines added, which count as 3"),
        (6, "70 folders changed, 3 with something to read"),
    ]
