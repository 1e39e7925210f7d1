import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.errors import GateError
from scopegate.policy.declaration import declared_scope, given_scope
from tests.repo import scope

WANTED = ["src/search/**", "!src/search/schema.py"]


@pytest.mark.parametrize(
    "body",
    [
        scope(*WANTED),
        scope(*WANTED).replace("\n", "\r\n"),
        "\ufeff" + scope(*WANTED),
        scope(*WANTED).replace("\n", "\\n"),
        "~~~~ Scope\nsrc/search/**\n!src/search/schema.py\n~~~~",
        "```SCOPE:\nsrc/search/**  \n\n\t!src/search/schema.py\t\n",
        "Intro\n\n    ```scope\n    src/search/**\n    !src/search/schema.py\n    ```",
        "<details><summary>Scope</summary>\n" + scope(*WANTED) + "</details>",
        "- Scope:\n  ```scope\n  src/search/**\n  !src/search/schema.py\n  ```",
        scope("- `src/search/**`", "* `!src/search/schema.py`"),
        scope("1. src/search/**", "2) !`src/search/schema.py`"),
        scope("\u2022 \u201csrc/search/**\u201d", "\u2022\u00a0\u2018!src/search/schema.py\u2019"),
        scope("# the feature", "src/search/**  # ranking", "- [x] '!src/search/schema.py',"),
        "### Allowed paths\n\n- `src/search/**` (the feature)\n\n### Forbidden paths\n\n- src/search/schema.py\n",
        "## Forbidden Paths:\nsrc/search/schema.py\n## ALLOWED PATHS\nsrc/search/**\n## Notes\n- src/mail.py",
        "### Allowed paths\n\n```text\nsrc/search/**\n```\n\n### Forbidden paths\n\n```\nsrc/search/schema.py\n```",
        "**Allowed paths**\n\n- src/search/**\n- !src/search/schema.py\n\n**Notes**\n\n- src/mail.py",
        "**Allowed paths:**\n- src/search/**\n\n**Forbidden paths:**\n- src/search/schema.py",
        "### Allowed paths\nKeep to these, please:\n- src/search/**\n- !src/search/schema.py\n\nThat is all we need.",
        "### Allowed paths\n- src/search/**\n- !src/search/schema.py\n\nFixes https://example.com/a/1\n\nThanks!",
        "### Allowed paths\n<!-- as in\n- example/** -->\n- src/search/**\n- !src/search/schema.py\n---\n- other",
        "### Allowed paths\n\n- [x] src/search/**\n- [ ] docs/**\n\n### Forbidden paths\n\n- [X] src/search/schema.py",
        "### Allowed paths\n\n- [ ] `src/search/**`\n- [ ] !src/search/schema.py\n- [ ]\n\n</details>",
        "### Allowed paths (optional)\n- src/search/\\*\\*\n### _Forbidden paths_\n- [src/search/schema.py](https://a.b/c)",
        "**Allowed paths**\nsrc/search/**\n__Forbidden paths:__\nsrc/search/schema.py\n**Notes**\nsrc/mail.py",
        "Write `<!--` to comment.\n" + scope(*WANTED) + "<!-- done -->",
    ],
)
def test_a_scope_as_people_type_it(body):
    found = declared_scope(body, "the body")
    assert (found.patterns.texts, found.problems) == (WANTED, ())


@pytest.mark.parametrize(
    "body",
    [
        "",
        "## Scope\n\n- `rank()` now sorts ties",
        f"<!--\n{scope('example/**')}-->",
        f"Fixes ranking. <!-- say:\n\n{scope('example/**')}\n-->",
        f"````markdown\n{scope('example/**')}````",
        "```scoped\nexample/**\n```",
        "### Allowed paths\n\n_No response_\n\n### Forbidden paths\n\nNone",
        "The allowed paths are in the wiki.\n\n- src/a.py",
    ],
)
def test_what_declares_nothing(body):
    assert declared_scope(body, "the body") is None


def test_settings_and_line_numbers():
    found = declared_scope("Hello\n\n" + scope("Goal: Rank it", "src/**", "max-files: 8", "Max_Lines = 1,200"), "x")
    assert (found.goal, found.max_files, found.max_lines) == ("Rank it", 8, 1200)
    assert found.patterns.entries[0].line == 5


def test_forbidden_paths_alone_admit_the_rest():
    found = declared_scope("### Forbidden paths\n- billing/", "x")
    assert (found.admits("src/a.py"), found.admits("src/billing/a.py")) == (True, False)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (r"src\search\**", "backslash"),
        ("../other/**", "root"),
        ("max-files: many", "whole number"),
        ("max-flies: 3", "max-files"),
        ("src/**, docs/**", "one path a line"),
        ("src/** docs/**", "one path a line"),
        ("src/**,docs/**", "one path a line"),
        ("src/ docs/", "one path a line"),
        ("src/a.py src/b.py", "one path a line"),
        ("src/a.py (new)", "one path a line"),
        ("src/a.py: the ranking", "one path a line"),
        (r"src\**", "backslash"),
        ("only the search code", "one path a line"),
        ("", "no path"),
    ],
)
def test_what_cannot_be_read_names_its_cause(entry, cause):
    (problem,) = declared_scope(scope(entry), "x").problems
    assert cause in problem.message


@pytest.mark.parametrize("name", ["café menu.py", "a (1).txt", "app/(shop)/[id]/page.tsx", "a,b.csv", "*.{js, ts}"])
def test_an_odd_name_is_one_path(name):
    assert declared_scope(scope(name), "x").patterns.texts == given_scope([name], "x").patterns.texts == [name]


@pytest.mark.parametrize("pattern", ["docs/a - b c.md", "#notes", "!my big old folder", "a #1/**", "- a"])
def test_a_printed_block_reads_back_as_it_was_given(pattern):
    found = declared_scope(given_scope([pattern], "x").block(), "x")
    assert (found.patterns.texts, found.problems) == ([pattern], ())


def test_many_quoted_paths_before_a_remark_do_not_hang():
    assert declared_scope(scope("`a`  " * 150 + "and so on"), "x").patterns.texts == ["a"]


def test_a_scope_has_a_limit_on_its_patterns():
    with pytest.raises(GateError, match="5,000 patterns"):
        declared_scope(scope(*(f"src/{n}.py" for n in range(5001))), "the issue")


def test_a_body_past_the_limit_is_refused():
    with pytest.raises(GateError, match="limit"):
        declared_scope("x" * 300_000, "the body")


pieces = [
    "```scope\n",
    "```\n",
    "### Allowed paths\n",
    "### Forbidden paths\n",
    "- ",
    "`",
    "!",
    "a/**",
    "\n",
    " ",
    "<!--",
    "-->",
    "{",
    "}",
    ",",
    "\\",
    "goal:",
    "'",
]


@given(st.lists(st.sampled_from(pieces), max_size=20).map("".join))
def test_any_text_is_read_and_its_block_reads_the_same(body):
    found = declared_scope(body, "x")
    if found and not found.problems:
        assert found.admits("a/b") in (True, False)
        assert declared_scope(found.block(), "x").patterns.texts == found.patterns.texts


@pytest.mark.parametrize(("depth", "patterns", "problems"), [(30, ["src/**"], 0), (200, [], 1)])
def test_a_deeply_nested_scope_is_read_or_reported(depth, patterns, problems):
    found = declared_scope("".join(f"{'> ' * depth}{line}\n" for line in ("```scope", "src/**", "```")), "the issue")
    assert (found.patterns.texts, len(found.problems)) == (patterns, problems)
