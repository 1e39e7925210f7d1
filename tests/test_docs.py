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
# Rows of docs/limits.md, each with the names in scopegate/limits.py of its figures, in order.
LIMIT_ROWS = {
    "Unchanged tests that are compared because their set-up changed": "UNEDITED_TESTS SUPPORT_USERS SUPPORT_FILES",
    "Steps of following a test's code": "STEPS_PER_TEST STEPS_PER_SIDE",
    "Changed files": "CHANGED_FILES",
    "The diff, or a patch": "DIFF_BYTES CHANGED_LINES",
    "The text of all changed files, before and after": "TEXT_BYTES",
    "The source of a change that is parsed, before and after": "PARSED_BYTES PARSED_BYTES_PER_MARK",
    "One file that is parsed": "PARSED_TOKENS PARSE_SECONDS",
    "Marks in a row that a grammar cannot read": "MISREAD_MARKS",
    "A file whose parsing is timed on your machine": "UNTIMED_BYTES",
    "One changed file": "BLOB_BYTES",
    "One unchanged file": "BLOB_BYTES",
    "Files that the change renames and edits": "RENAME_CANDIDATES",
    "Files that the base renames and edits": "MERGE_RENAME_CANDIDATES",
    "The top of a file, searched for a generator's banner": "BANNER_CHARACTERS",
    "What [`stray-file`](rules.md#stray-file) reads": (
        "STRAY_FILES STRAY_CHARACTERS ASK_SENTENCES ASK_SENTENCE_CHARACTERS"
    ),
    "What [`stray-edit`](rules.md#stray-edit) reads": "STRAY_PARTS",
    "A change that is searched for [edits in passing](strays.md#edits-in-passing)": "STRAY_HUNKS STRAY_LINES",
    "The changed lines of a sensitive file, searched for the task's words": "AREA_CHARACTERS",
    "The history in which [`churn`](byproducts.md#churn) looks for a generated file's authors": (
        "GENERATED_HISTORY GENERATED_FILES"
    ),
    "The commits of the base that [`change-undone`](lost-work.md#change-undone) looks at": (
        "RECENT_COMMITS RECENT_EDITS_OF_A_FILE"
    ),
    "What is [new since a review](reports.md#what-is-new-since-a-review), before and after": "SINCE_FILES SINCE_BYTES",
    "Earlier versions that `change-undone` reads": "RECENT_EDITS RECENT_BYTES",
    "The middleware that the routers of one file `use`": "ROUTE_MIDDLEWARE",
    "What [`guard-removed`](guards.md) compares in one definition": "GUARD_COMPARISONS",
    "What [`test-gamed`](gamed-tests.md) searches for a hard-coded answer": "SEARCHED_FUNCTIONS SEARCHED_TESTS",
    "The prefixes of one [route](contracts.md#routes)": "ROUTE_PREFIXES ROUTE_DEPTH",
    "The policy": "POLICY_BYTES POLICY_DEPTH",
    "All that a policy [includes](layers.md#teams-policies)": "INCLUDED_POLICIES INCLUDED_BYTES INCLUDE_DEPTH",
    "Patterns in one list": "PATTERNS",
    "One pattern": "PATTERN_LENGTH",
    "One pattern once its braces expand": "PATTERN_CHOICES PATTERN_CHOICES_CHARACTERS",
    "All the patterns of a policy or a scope once their braces expand": "EXPANDED_CHARACTERS",
    "A description or an issue": "BODY_CHARACTERS",
    "Markdown that may declare a scope": "MARKDOWN_DEPTH",
    "Lines of Markdown that follow a quotation with no `>` or blank line before them": "MARKDOWN_LAZY_LINES",
    "A `--context` file": "CONTEXT_BYTES",
    "Problems listed for an invalid policy or context": "PROBLEMS_LISTED",
    "The cache": "CACHE_BYTES CACHE_ENTRIES",
    "A note": "NOTE_CHARACTERS",
    "The brief": "BRIEF_CHARACTERS BRIEF_SECTION_CHARACTERS",
    "Files in scope whose imports the brief follows to hubs": "BRIEF_FILES",
    "Items in a list that an MCP tool returns": "MCP_ITEMS",
    "Saves that `restore --undo` can bring back": "SAVES",
    "Agent sessions whose start is kept": "SESSIONS",
    "Patterns of one kind that `init` proposes": "SUGGESTED_PATTERNS SUGGESTED_AUTH_PATTERNS",
    "The source that `init` parses": "SURVEYED_BYTES",
}


def blocks(page, *languages):
    tokens = MarkdownIt().parse((ROOT / page).read_text())
    return [token.content for token in tokens if token.type == "fence" and token.info in languages]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(page):
    """Those that need only a repository. The App's, the receipts' and `--pr`'s examples run in the tests of those."""
    lines = [line.removeprefix("$ ") for block in blocks(page, "sh", "console") for line in block.splitlines()]
    return [line for line in lines if re.match(r"(git diff.*)?scopegate (?!verify|.*--context|.*--pr )", line)]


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


def sides(diff):
    """The files before and after a page's diff, which shows each whole under a line `--- PATH`."""
    files = re.findall(r"(?ms)^--- (\S+)\n(.*?)(?=^--- |\Z)", diff)
    for other in "+-":
        texts = {path: re.sub(rf"(?m)^[{other}].*\n|^.", "", lines) for path, lines in files}
        yield {path: text for path, text in texts.items() if text}


def without_hashes(text):
    return re.sub(r"\b[0-9a-f]{10,}\b", "HASH", text)


def findings_shown():
    """Each diff in the manual, with the report that follows it."""
    pattern = r"(?s)```diff\n([^`]*)```\n\n```console\n\$ ([^\n]*)\n\.\.\.\n(.*?)```"
    return [pytest.param(*each, id=page.name) for page in PAGES for each in re.findall(pattern, page.read_text())]


@pytest.mark.parametrize(("diff", "command", "shown"), findings_shown())
def test_a_diff_gives_the_finding_that_is_shown(repo, diff, command, shown):
    before, after = sides(diff)
    repo.base(before).change(after)
    done = subprocess.run(command, shell=True, cwd=repo.root, capture_output=True, text=True)
    assert without_hashes(shown) in without_hashes(done.stdout)


def shows(example, output):
    """Whether an example quotes the output. A line of three dots stands for any lines."""
    parts = [re.escape(part) for part in re.split(r"(?m)^\.\.\.\n", example)]
    return bool(re.search("(?s:.*)".join(parts), output))


@pytest.mark.parametrize("page", ["docs/reports.md", "docs/graph.md"])
def test_a_page_quotes_real_output(drifting, page):
    examples = [block.removeprefix("$ ").split("\n", 1) for block in blocks(page, "console")]
    assert examples
    for command, shown in examples:
        done = subprocess.run(command, shell=True, cwd=drifting.root, capture_output=True, text=True)
        assert shows(shown, done.stdout), done.stdout


def test_the_readme_and_the_manual_give_the_same_workflow():
    assert blocks("README.md", "yaml")[0] == blocks("docs/action.md", "yaml")[0]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
@pytest.mark.usefixtures("no_agent_around")  # an example may write the user's settings
def test_every_command_runs(drifting, page):
    if any("init" in command for command in commands(page)):
        drifting.change({POLICY: None})
    for command in commands(page):
        done = subprocess.run(command, shell=True, cwd=drifting.root, capture_output=True, text=True, input="")
        assert (done.returncode in (0, 1), "Traceback" in done.stderr) == (True, False), (command, done.stderr)


@pytest.mark.parametrize("policy", policies())
def test_every_policy_is_valid_and_its_examples_hold(repo, policy):
    assert load_policy(PolicySource(policy.encode())).lines
    files = {POLICY: policy, "services/mail/scopegate.yml": ""}  # an `include` must match a file
    assert repo.write(files).run("rules", "test").returncode == 0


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


def stated(cell):
    """The whole figures in a cell, with sizes in bytes."""
    units = {"": 1, " KiB": limits.KIB, " MiB": limits.MIB}
    return [int(digits.replace(",", "")) * units[unit] for digits, unit in re.findall(r"(\d[\d,]*)( [KM]iB)?", cell)]


def test_a_figure_is_read_whole():
    assert stated("50,000 files, or 8 MiB") == [50_000, 8 * limits.MIB]


@pytest.mark.parametrize(("what", "names"), LIMIT_ROWS.items())
def test_a_limits_row_states_the_figures_in_force(what, names):
    rows = [line.split("|") for line in (ROOT / "docs/limits.md").read_text().splitlines()]
    (cell,) = [row[2] for row in rows if len(row) > 2 and row[1].strip() == what]
    assert stated(cell) == [getattr(limits, name) for name in names.split()]


def test_every_limit_has_a_row():
    named = {name for names in LIMIT_ROWS.values() for name in names.split()}
    assert named == {name for name in vars(limits) if name.isupper()} - {"KIB", "MIB"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
