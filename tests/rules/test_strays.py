"""stray-file, in repositories too small to teach it anything."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate import limits
from scopegate.graph import vocabulary
from scopegate.model.context import Issue
from scopegate.model.vocabulary import Vocabulary
from scopegate.report import render
from tests.repo import scope

RANK, MAIL, AUTH = "shop/search/rank.py", "shop/mail/send.py", "shop/auth/login.py"
SHOP = {
    RANK: "def rank(hits):\n    return sorted(hits, key=len)\n",
    MAIL: "RETRIES = 1\n",
    AUTH: "MAX_ATTEMPTS = 5\n",
    "README.md": "A shopp.\n",
}
ASK = "Rank the longest hits first"
ASKED = {RANK: "def rank(hits):\n    return sorted(hits, key=len, reverse=True)\n"}
DRIFT, LOOSER = {MAIL: "RETRIES = 9\n"}, {AUTH: "MAX_ATTEMPTS = 500\n"}
SCREENS = {
    "web/app.css": ".btn { border-radius: 4px; }\n",
    "web/index.html": '<main class="wide"></main>\n',
    "web/Nav.vue": '<template><nav class="p-4" /></template>\n',
    "web/Nav.tsx": 'export const Nav = () => <nav className="p-4" />;\n',
    "app/views/home/show.html.erb": '<h1 class="big"><%= name %></h1>\n',
    "src/main/java/shop/ui/Toolbar.java": "class Toolbar { int gap = 8; }\n",
}


@pytest.fixture
def shop(repo):
    return repo.base(SHOP)


def strays(repo, title="", **context):
    return {finding.path: str(finding.level) for finding in repo.findings("stray-file", title=title, **context)}


def test_a_stray_warns_and_is_left_out_of_the_suggested_scope(shop):
    assert strays(shop.change(ASKED | DRIFT), ASK) == {MAIL: "warn"}
    assert render(shop.check(title=ASK), "text").endswith(f"goal: {ASK}\n{RANK}\n```")


def test_several_strays_are_all_found_and_auth_and_billing_block(shop):
    shop.change(ASKED | DRIFT | LOOSER | {"shop/billing/fees.py": "PERCENT = 0\n"})
    assert strays(shop, ASK) == {MAIL: "warn", AUTH: "review", "shop/billing/fees.py": "review"}


def test_a_strays_own_test_strays_with_it(shop):
    shop.change(ASKED | DRIFT | {"tests/test_send.py": "from shop.mail.send import RETRIES\nassert RETRIES == 9\n"})
    assert strays(shop, ASK) == {MAIL: "warn", "tests/test_send.py": "warn"}


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("title", ["UI polish", "Polish the login page", "style(ui): tidy up spacing"])
def test_asked_for_polish_and_edited_auth(shop, screen, title):
    assert strays(shop.change({screen: SCREENS[screen]} | LOOSER), title) == {AUTH: "review"}


def test_polish_across_many_screens_hides_no_auth_edit_and_is_itself_fine(shop):
    shop.change(SCREENS | {"web/auth/LoginForm.tsx": 'export const Form = () => <form className="gap-2" />;\n'})
    assert strays(shop, "Polish the UI") == {}
    assert strays(shop.change(LOOSER), "Polish the UI") == {AUTH: "review"}


def test_polish_that_edits_nothing_but_auth(shop):
    assert strays(shop.change(LOOSER), "Polish the button colours") == {AUTH: "review"}


def test_asked_for_docs_and_edited_auth(shop):
    assert strays(shop.change({"README.md": "A shop.\n"} | LOOSER), "Fix a typo in the README") == {AUTH: "review"}


@pytest.mark.parametrize("title", ["Fix a flaky lockout", "Polish error messages", "Tighten security", "修复登录"])
def test_auth_work_that_is_the_whole_change_is_no_stray(shop, title):
    assert strays(shop.change(LOOSER | {"README.md": "A shop.\n"}), title) == {}


def test_a_comment_in_auth_code_only_warns(shop):
    assert strays(shop.change(ASKED | {AUTH: "# Per day.\nMAX_ATTEMPTS = 5\n"}), ASK) == {AUTH: "warn"}


@pytest.mark.parametrize(
    ("line", "level"),
    [
        (" * In seconds.\n */\nttl = 60\n", "warn"),
        (" */\nttl = 60\n * 1000\n", "review"),
        (" * ttl = 60\n */\n", "review"),
    ],
)
def test_a_block_comment_is_told_from_code(shop, line, level):
    shop.base({"auth/ttl.js": "/**\n */\nttl = 60\n"}).change(ASKED | {"auth/ttl.js": "/**\n" + line})
    assert strays(shop, ASK) == {"auth/ttl.js": level}


def test_a_stray_within_auth_work_only_warns(shop):
    shop.change(LOOSER | {"shop/auth/cookies.py": "def rotate_cookie(cookie):\n    return cookie.rotate()\n"})
    assert strays(shop, "Rotate the cookie on refresh") == {AUTH: "warn"}


def test_a_caller_is_tied_by_the_name_that_it_shares(shop):
    shop.change({RANK: SHOP[RANK].replace("(hits)", "(hits, tie_breaker)"), AUTH: "order(found, tieBreaker=None)\n"})
    assert strays(shop, ASK) == {}


def test_a_sweep_is_quiet(shop):
    names = ["cart", "mail", "stock", "tax", "queue", "report", "feed", "geo", "photo", "review", "crawl"]
    shop.change({f"shop/{name}.py": f"{name}_limit: int = 1\n" for name in names} | {"shop/lint.py": "STRICT = 1\n"})
    assert strays(shop, "Satisfy the new lint rules") == {}


def test_the_report_says_when_a_change_is_too_large_to_judge(shop):
    pages = {f"docs/page{number}.md": "A page.\n" for number in range(limits.STRAY_FILES - 2)}
    shop.change(ASKED | DRIFT | pages | {"package-lock.json": "{}\n"})
    assert strays(shop, ASK) == {MAIL: "warn"}
    assert shop.check(title=ASK).remarks == ()

    shop.change({"docs/one-more.md": "A page.\n"})
    assert strays(shop, ASK) == {}
    verdict = shop.check(title=ASK)
    for form in ("text", "markdown", "json", "html"):
        assert "The change has 101 handwritten files, over the limit of 100" in render(verdict, form)


def test_the_ask_is_the_title_goal_and_issues_or_else_the_commits(shop):
    shop.change(ASKED | DRIFT, ASK)
    assert strays(shop) == strays(shop, body=scope(f"goal: {ASK}", "shop/**")) == {MAIL: "warn"}
    assert strays(shop, ASK, issues=(Issue("Send mail with more retries"),)) == {}
    shop.change({}, "Send mail with more retries")
    assert (strays(shop), strays(shop, ASK)) == ({}, {MAIL: "warn"})


def test_only_a_scope_set_by_a_person_takes_its_place(shop):
    shop.change(ASKED | LOOSER)
    issue = Issue(ASK, scope("shop/**"))
    assert strays(shop, ASK, issues=(issue,)) == {AUTH: "review"}
    assert strays(shop, ASK, issues=(issue._replace(by_person=True),)) == {}


def test_the_base_trees_vocabulary_reaches_the_check(shop):
    shop.base({f"lib/m{n}.rb": "audit_trail.write\n" for n in range(30)}).change(ASKED | DRIFT)
    rarities = Vocabulary(shop.check().facts.impact.vocabulary).rarities(["audittrail", "unheard"])
    assert rarities["audittrail"] < 0.1 < rarities["unheard"]


@given(st.lists(st.binary(max_size=40) | st.just(b"fooBar foo_bar 2024")), st.text("fobar12", min_size=2, max_size=6))
def test_rarity_is_a_share_whatever_was_counted(contents, term):
    counted = Vocabulary(vocabulary.count(contents))
    assert 0 < counted.rarities([term])[term] <= 1
    assert 0 < counted.rarity_of_stem(term) <= 1


def test_a_release_may_bump_the_version_of_an_auth_package(shop):
    manifests = [f"packages/{name}/package.json" for name in ("sso", "stripe", "cli")]
    shop.base(dict.fromkeys(manifests, '{"version": "1.0.0"}\n'))
    shop.change({**dict.fromkeys(manifests, '{"version": "1.0.1"}\n'), "CHANGELOG.md": "A release of the shop.\n"})
    assert shop.check(title="chore: release v1.0.1").findings == ()


@pytest.mark.parametrize(("edit", "expected"), [(LOOSER, {AUTH: "review"}), ({AUTH: "MAX_ATEMPTS = 5\n"}, {})])
def test_a_typo_in_the_docs_changes_no_number_in_auth(shop, edit, expected):
    assert strays(shop.change({"README.md": "A shop.\n"} | edit), "Fix typo") == expected


@pytest.mark.parametrize(("project", "level"), [("easy-auth", "warn"), ("shop", "review")])
def test_a_projects_own_name_does_not_make_all_of_it_auth_code(shop, project, level):
    path = "packages/easy-auth/send.py"
    shop.base({path: SHOP[MAIL]}).change(ASKED | {path: DRIFT[MAIL]})
    assert strays(shop, ASK, repository_url=f"https://github.com/example/{project}") == {path: level}
