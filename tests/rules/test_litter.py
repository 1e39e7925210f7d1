"""litter: what working leaves behind."""

import subprocess

import pytest

from scopegate.model.context import Context, Issue
from scopegate.model.request import Request
from scopegate.tables import load_table
from tests.repo import Repo, scope

KNOWN = load_table("scopegate.checks.byproducts", "known.toml")
TITLE = "Fix the cart's limit"
BASE = {
    "README.md": "# Shop\n",
    "shop/cart.py": "LIMIT = 10\n",
    "docs/cart.md": "# Cart\n",
    "web/package.json": "{}\n",
    "web/src/app.js": "export default 1;\n",
}
WORK = {"shop/cart.py": "LIMIT = 20\n"}


@pytest.fixture
def shop(repo):
    return repo.base(BASE)


def litter(repo, title=TITLE, **context):
    return {finding.path: finding for finding in repo.findings("litter", title=title, **context)}


def run(repo, command):
    subprocess.run(command, shell=True, cwd=repo.root, check=True, capture_output=True)


def changed(repo):
    return repo.commit().git("diff", "--name-only", "main", "pr").split()


@pytest.mark.parametrize("known", [each for each in KNOWN["leftovers"] if "examples" in each], ids=lambda k: k["what"])
def test_the_examples_of_leftovers(shop, known):
    found = litter(shop.change(WORK | dict.fromkeys(known["examples"], "x\n")))
    assert {path: each.message for path, each in found.items()} == dict.fromkeys(
        known["examples"], f"This looks like {known['what']}."
    )


def test_the_examples_of_conventional_names(shop):
    assert not litter(shop.change(WORK | dict.fromkeys(KNOWN["conventional"]["examples"], "x\n")))


def test_names_and_places_give_litter_away_and_the_commands_remove_it(shop):
    left = {
        "IMPLEMENTATION_SUMMARY.md": "notes",
        "shop/PLAN.md": "notes",
        "files/pr-12-findings.md": "notes",
        "scratchpad/edit.py": "scratch work",
        ".tmp-extract/cart.py": "scratch work",
        "scripts/repro-slow-start.sh": "one-off script",
        "cart_limit_run.jsonl": "at the root",
        "shop/tmp2.py": "scratch work",
        "shop/cart_old.py": "copy of `cart.py`",
        "shop/cart (1).py": "copy of `cart.py`",
        "docs/cart 2.md": "copy of `cart.md`",
        "docs/cart.md.bak2": "copy of `cart.md`",
        "web/changes.patch": "in its folder",
        "shop/test.py": "one-off script",
        "test_limit.py": "one-off script",
        "web/debug-login.js": "one-off script",
        "output.json": "tool's output",
        "before.html": "at the root",
        "it's [odd] *": "at the root",
        "web/installer.sh": "top of its project",
        "docs/screen.png": "in its folder",
        "shop/cover": "test run",
    }
    content = {"docs/screen.png": b"\x89PNG\0", "shop/cover": "mode: set\n"}
    found = litter(shop.change(WORK | dict.fromkeys(left, "x = 1\n") | content), body=scope("**"))
    assert found.keys() == left.keys()
    for path, words in left.items():
        assert words in found[path].message
        run(shop, found[path].undo)
    assert changed(shop) == ["shop/cart.py"]


def test_ordinary_new_files_are_no_litter(shop):
    new = ["shop/debug.py", "shop/verify_token.py", "shop/temp_sensor.py", "shop/build/steps.py", "tests/test_cart.py"]
    new += ["docs/plan.md", "docs/logs/formats.md", "tests/fixtures/server.log", "renovate.json", "bin/setup"]
    new += [".changeset/fix-plan.md", "tools/package.json", "tools/index.js"]
    assert not litter(shop.change(WORK | dict.fromkeys(new, "{}\n")))


def test_a_projects_own_folders_and_files_are_no_litter_whatever_their_names(shop):
    shop.base({"web/public/logo.svg": "<svg/>\n"})
    new = {f"bin/task{n}": "#!/usr/bin/env ruby\n" for n in range(10)} | {"logs/logs.go": "package logs\n"}
    new |= {"tmp/.keep": "", ".github/ISSUE_TEMPLATE/BUG_REPORT.md": "x\n", "book/SUMMARY.md": "- [Cart](cart.md)\n"}
    new |= {"web/public/icon.png": b"\0", "experiments/flags.py": "ON = 1\n"}
    assert not litter(shop.change(new | {"shop/cart.py": "from experiments import flags\n"}))


def test_a_compiled_program_is_litter_under_any_name(shop):
    (shop.write(WORK | {"server": b"\x7fELF\0"}).root / "server").chmod(0o755)
    assert litter(shop.commit())["server"].message == "This looks like a compiled program."


def test_no_command_deletes_what_may_be_a_persons_own(shop):
    own = {".idea/workspace.xml": "<project/>\n", "terraform.tfstate": "{}\n"}
    uncommitted = shop.write(WORK | own | {"prices.csv": "1,2\n"}).evaluate(Request("main")).findings
    assert [finding.undo for finding in uncommitted if finding.rule == "litter"] == ["", "", ""]
    for finding in litter(shop.commit()).values():
        run(shop, finding.undo)
    assert shop.git("diff", "--cached", "--name-only", "main").split() == ["shop/cart.py"]
    assert {path: shop.read(path) for path in own} == own


def test_a_folder_that_holds_such_files_excuses_another(repo):
    repo.base(BASE | {"samples/one.log": "", "cart.go": "package shop\n", "docs/Q1_PLAN.md": ""})
    assert not litter(
        repo.change(WORK | {"samples/two.log": "x", "verify.go": "package shop\n", "docs/Q2_PLAN.md": "x"})
    )


def test_a_mention_by_the_work_answers_and_one_by_other_litter_does_not(shop):
    work = {"shop/cart.py": "from shop import cart_old\n", "docs/cart.md": "![The cart](screen.png)\n"}
    new = {"shop/cart_old.py": "", "docs/screen.png": b"\0", "SUMMARY.md": "Run repro.py\n", "repro.py": "x = 1\n"}
    assert litter(shop.change(work | new)).keys() == {"SUMMARY.md", "repro.py"}


def test_compiled_files_beside_their_source(shop):
    shop.base({"web/src/cart.ts": "a\n", "web/src/pay.ts": "b\n", "web/kept/one.scss": "", "web/kept/one.css": ""})
    compiled = {"web/src/cart.js": "c\n", "web/src/cart.d.ts": "d\n"}
    others = {"web/src/pay.ts": None, "web/src/pay.js": "e\n", "web/kept/two.scss": "f\n", "web/kept/two.css": "g\n"}
    assert (
        litter(shop.change({"web/src/app.js": "import './cart.js';\n"} | compiled | others)).keys() == compiled.keys()
    )


def test_the_ask_answers(shop):
    shop.change(WORK | {"PLAN.md": "x\n", "deploy.sh": "x\n", "dist/cart.js": "x\n"})
    assert len(litter(shop)) == 3
    assert not litter(shop, "Plan how to deploy, and commit dist")
    assert litter(shop, "Add PLAN.md for dist").keys() == {"deploy.sh", "dist/cart.js"}


def test_only_a_person_who_names_the_very_file_answers(shop):
    shop.change(WORK | {"PLAN.md": "x\n"})
    assert litter(shop, body=scope("shop/**", "PLAN.md"))
    assert litter(shop, issues=(Issue("", scope("shop/**", "*.md"), by_person=True),))
    assert not litter(shop, issues=(Issue("", scope("shop/**", "PLAN.md"), by_person=True),))


def test_a_file_that_is_the_whole_change_is_not_out_of_place(shop):
    assert not litter(shop.change({"deploy.sh": "x\n"}))


def test_a_folder_of_build_output_is_one_finding(shop):
    (finding,) = litter(shop.change(WORK | {f"web/build/{n % 7}/{n}.js": f"{n}\n" for n in range(200)})).values()
    assert finding.message == "This and 199 more new files look like build output."
    assert finding.undo == "git rm -r -- web/build"


def test_the_command_works_on_staged_and_untracked_files(shop):
    shop.write({"a.log": "x\n"}).git("add", "a.log")
    shop.write(WORK | {"b.log": "y\n"})
    for finding in shop.evaluate(Request("main", context=Context(title=TITLE))).findings:
        if finding.rule == "litter":
            run(shop, finding.undo)
    assert changed(shop) == ["shop/cart.py"]


def test_an_ignored_file_leaves_git_and_stays_on_disk(shop):
    shop.base({".gitignore": "\ufeff# Mine\r\n*.[Ll]ocal.py\r\n", "shop/.gitignore": "!kept.*\n"})
    shop.write(WORK | {"shop/mine.local.py": "x = 1\n", "shop/kept.local.py": ""}).git("add", "-f", ".")
    (finding,) = litter(shop.commit()).values()
    assert (finding.path, finding.message[-22:]) == ("shop/mine.local.py", " with `*.[Ll]ocal.py`.")
    run(shop, finding.undo)
    assert changed(shop) == ["shop/cart.py", "shop/kept.local.py"]
    assert shop.read("shop/mine.local.py")


def test_a_pattern_that_is_lifted_or_that_the_base_overrules_does_not_count(shop):
    shop.base({"lib/one.py": ""}).base({".gitignore": "lib/\nmine.py\n"})
    shop.write(WORK | {".gitignore": "lib/\n", "lib/two.py": "x = 2\n", "shop/mine.py": "x = 1\n"}).git(
        "add", "-f", "."
    )
    assert not litter(shop.commit())


def test_links_out_of_the_repository(shop):
    for name, target in {"home": "/home/me", "up": "../../other", "inside": "../docs"}.items():
        (shop.root / "shop" / name).symlink_to(target)
    assert litter(shop.commit()).keys() == {"shop/home", "shop/up"}


def test_a_nested_repository_needs_an_entry_in_gitmodules(shop):
    Repo(shop.root / "shop/clone")
    (finding,) = litter(shop.commit()).values()
    assert finding.undo == "git rm --cached -f -- shop/clone"
    assert not litter(shop.change({".gitmodules": '[submodule "clone"]\n\tpath = shop/clone\n'}))


def test_a_patch_or_the_index_gets_no_command_since_the_work_tree_may_hold_more(shop):
    shop.write(WORK | {"a.log": "x\n"}).git("add", ".")
    patch, staged = shop.git("diff", "--cached").encode(), shop.git("write-tree").strip()
    for request in (Request("main", patch=patch), Request("main", staged=staged)):
        assert [finding.undo for finding in shop.evaluate(request).findings if finding.rule == "litter"] == [""]


@pytest.mark.parametrize(
    ("text", "is_litter"),
    [
        ("# Limit\n\n## Files changed\n\n- `shop/cart.py`\n", True),
        ("# Limit\n\n## What was done\n\nIn cart.py, it is now 20.\n", True),
        ("# Limit\n\n## Setting it\n\nEdit `shop/cart.py`.\n", False),
        ("# Reviews\n\n## Files changed\n\nThis tab lists them.\n", False),
    ],
)
def test_a_report_on_the_change_is_known_by_what_it_says(shop, text, is_litter):
    assert ("docs/limit.md" in litter(shop.change(WORK | {"docs/limit.md": text}))) is is_litter
