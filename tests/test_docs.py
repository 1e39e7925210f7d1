"""The manual's examples, run as a reader would run them."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from demo import shop
from scopegate import limits
from scopegate.model.catalog import CATALOG
from scopegate.model.policy import PolicySource
from scopegate.policy.context import read_context
from scopegate.policy.declaration import declared_scope
from scopegate.policy.load import load_policy
from scopegate.policy.schema import PolicyFile
from tests.repo import POLICY

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, *languages):
    tokens = MarkdownIt().parse((ROOT / page).read_text())
    return [token.content for token in tokens if token.type == "fence" and token.info in languages]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(page):
    """Those that need only a repository. The App's and the receipts' examples run in the tests of those."""
    lines = [line.removeprefix("$ ") for block in blocks(page, "sh", "console") for line in block.splitlines()]
    return [line for line in lines if re.match(r"(git diff.*)?scopegate (?!verify|.*--context)", line)]


def policies():
    examples = [(page.name, block) for page in PAGES for block in blocks(page, "yaml")]
    return [
        pytest.param(block, id=name)
        for name, block in examples
        if set(yaml.safe_load(block)) & set(PolicyFile.model_fields)
    ]


@pytest.fixture
def drifting(repo):
    return repo.base(shop.FILES).change(shop.ASKED_FOR | shop.DRIFT, shop.TASK)


def test_the_readme_shows_a_real_report(drifting):
    command, *shown = blocks("README.md", "console")[0].splitlines()
    done = subprocess.run(command.removeprefix("$ "), shell=True, cwd=drifting.root, capture_output=True, text=True)
    assert shown == [*done.stdout.splitlines()[: len(shown) - 1], "..."]


def test_the_readme_and_the_manual_give_the_same_workflow():
    assert blocks("README.md", "yaml")[0] == blocks("docs/action.md", "yaml")[0]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_every_command_runs(drifting, page):
    if any("init" in command for command in commands(page)):
        drifting.change({POLICY: None})
    for command in commands(page):
        done = subprocess.run(command, shell=True, cwd=drifting.root, capture_output=True, text=True, input="")
        assert (done.returncode in (0, 1), "Traceback" in done.stderr) == (True, False), (command, done.stderr)


@pytest.mark.parametrize("policy", policies())
def test_every_policy_is_valid_and_its_examples_hold(repo, policy):
    assert load_policy(PolicySource(policy.encode())).lines
    assert repo.write({POLICY: policy}).run("rules", "test").returncode == 0


def test_both_forms_of_scope_declare_the_same():
    found = [declared_scope(block, "the manual").patterns.texts for block in blocks("docs/scope.md", "markdown")]
    assert found == [["src/search/**", "!src/search/schema.py"]] * 2


def test_the_json_examples_have_the_real_keys(drifting):
    report, context = blocks("docs/cli.md", "json")
    real, shown = drifting.json("check"), yaml.safe_load(report)
    assert (shown.keys(), shown["findings"][0].keys()) == (real.keys(), real["findings"][0].keys())
    assert read_context(context).author.login == "octocat"


def test_every_rule_has_an_example():
    sections = dict(re.findall(r"(?ms)^### (\S+)\n(.*?)(?=^#)", (ROOT / "docs/rules.md").read_text()))
    assert {rule for rule, text in sections.items() if "- Example:" in text} == set(CATALOG)


def test_every_limit_is_stated():
    page = (ROOT / "docs/limits.md").read_text()
    for name, value in vars(limits).items():
        if name.isupper() and name not in ("KIB", "MIB"):
            assert any(
                text in page for text in (f" {value:,}", f" {value // limits.MIB} MiB", f" {value // limits.KIB} KiB")
            ), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
