"""false-claim: what a description says was done, against what was."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.policy.reported_work import reported_work_in
from tests.repo import Repo

RULE = "false-claim"
SEND, TEST = "shop/mail/send.py", "tests/test_send.py"
BASE = {
    "shop/index.py": "LIMIT = 10\n",
    SEND: "RETRIES = 1\n",
    TEST: "def test_send():\n    assert True\n",
    "README.md": "# Shop\n",
    "examples/a/site.yml": "",
    "examples/b/site.yml": "",
    "Dockerfile": "FROM scratch\n",
    ".github/pull_request_template.md": "## Checklist\n\n- Updated `README.md`\n- [ ] Added tests\n",
}


@pytest.fixture(scope="module")
def raised(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("shop")).base(BASE).change({"shop/index.py": "LIMIT = 20  # the latest\n"})


@pytest.mark.parametrize(
    ("body", "path"),
    [
        (f"- Raised the retries in `{SEND}`", SEND),
        (f"Updated `shop/index.py` and `{SEND}`.", SEND),
        (f"The limit was low. I also changed {SEND} to retry\ntwice.", SEND),
        ("This PR updates the README.md with the new limit.", "README.md"),
        (f"- **Mail**: updated [{SEND}](https://example.com/a)", SEND),
        (f"- `{SEND}:12`: adds a retry", SEND),
        (f"## Files changed\n\n- `shop/index.py`\n- `{SEND}` - one more retry", SEND),
        (f"| File | Change |\n|---|---|\n| `{SEND}` | Added a retry |", SEND),
        (f"`{SEND}` has been updated.", SEND),
        ("- [x] Created `shop/limits.py`", "shop/limits.py"),
        ("Removed the base image from `Dockerfile`.", "Dockerfile"),
        (f"## Follow-ups\n\n- None\n\n## Changes\r\n\r\n* Fixed a typo in {SEND}\r\n", SEND),
    ],
)
def test_a_file_that_is_said_to_change_is_named(raised, body, path):
    (finding,) = raised.findings(RULE, body=body)
    assert finding.message == f"The description tells of work on `{path}`, but it is not in the change."


@pytest.mark.parametrize(
    "body",
    ["Added regression tests.", "- Adds two unit tests for the limit", "Unit tests were added.", "- [x] Added tests"],
)
def test_tests_that_are_said_to_be_added(raised, body):
    (finding,) = raised.findings(RULE, body=f"Raises the limit.\n\n{body}")
    assert ("tests were added" in finding.message, finding.evidence[0].line, finding.blocks) == (True, 3, False)


@pytest.mark.parametrize(
    "body",
    [
        "Updated `index.py`, `./shop/index.py` and `src/shop/index.py`.",
        f"> Updated `{SEND}`\n> Added tests",
        f'The issue says "Updated {SEND}".',
        f"```\nUpdated {SEND}\n```\n\n    Added tests\n",
        f"<!-- Added tests -->\n<details><summary>Log</summary>\n\n- Updated `{SEND}`\n\n</details>",
        f"- [ ] Added tests\n- [ ] Mail\n  - Updated `{SEND}`",
        f"- ~~Updated `{SEND}`~~",
        "## Checklist\n\n- Updated `README.md`",
        "- [x] Added tests, if applicable",
        f"Added no tests. I didn't change `{SEND}`. `{SEND}` was not updated.",
        f"We will add tests later.\n\n## Next steps\n\n### Mail\n\n- Update `{SEND}`",
        f"Still to do:\n- Add tests\n- Update `{SEND}`",
        f"Raised the limit to match `{SEND}`, as in `{SEND}`. See `{SEND}`.",
        f"Changed the limit that is read in `{SEND}`. Raised the limit used in `{SEND}`.",
        f"Added a link to `{SEND}`. Added `{SEND}` to the list. Fixed `{SEND}` imports.",
        f"Ran `pytest {TEST}`. All tests pass.\n\n- `pytest {TEST}`\n- `{TEST}`: 3 passed",
        "Added a test command. Added support for running tests. Fixed failing tests.",
        "Updated Node.js. Added `response.json`. Updated `other/repo/main.py`.",
        "Removed `shop/draft.py` again. Added an option to `site.yml`.",
        f"Removed the pin from `index.py` and let it use the value in `{SEND}`.",
        "- update README.md by @example in #12",
        "Add the limit to your `Dockerfile`.",
    ],
)
def test_what_claims_nothing_false_is_quiet(raised, body):
    assert raised.findings(RULE, body=body) == []


@pytest.mark.parametrize(
    "change",
    [
        {TEST: "def test_send():\n    assert 1\n"},
        {"src/lib.rs": "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {}\n}\n"},
        {SEND: '"""\n>>> 1\n1\n"""\n'},
    ],
)
def test_tests_of_any_kind_bear_a_claim_out(repo, change):
    assert repo.base(BASE).change(change).findings(RULE, body="Added tests.") == []


def test_a_sentence_may_be_about_lines_that_name_a_file(repo):
    assert repo.base(BASE).change({".gitignore": f"{SEND}\n"}).findings(RULE, body=f"Added `{SEND}`.") == []


PIECES = ["Added", "tests", "in", "to", "`a/b.py`", ":", "-", "|", "\n", "\n\n", "was", "#", "`", '"', ".", "[x]", "\r"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_a_claim_is_of_what_is_written_and_a_quotation_makes_none(text):
    assert {claim.path for claim in reported_work_in(text)} <= {None, "a/b.py"}
    assert not list(reported_work_in("> " + text.replace("\r", "\n").replace("\n", "\n> ")))
