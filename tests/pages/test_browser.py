"""The pages in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from demo import shop
from scopegate.model.context import Context, Review
from scopegate.report import render
from scopegate_app.ledger.entry import entry_of
from tests.pages.samples import ASK, MARKUP, drifted, huge, sprawling
from tests.repo import POLICY
from tests.standin.records import wait_until

pytestmark = pytest.mark.rig
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The words of names that are broken across lines, shortened, too small, or past the edge of their card.
LABELS_AT_FAULT = """() => {
    const faults = [];
    for (const part of document.querySelectorAll('.hero, .answers, .map')) {
        const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
        for (let node; node = walker.nextNode();) {
            const edge = node.parentElement.closest('.card, .padded, .answers, .hero').getBoundingClientRect().right;
            for (const word of node.data.matchAll(/[A-Za-z0-9…]+/g)) {
                const range = new Range();
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                const boxes = [...range.getClientRects()].filter(box => box.width);
                const isCut = boxes.length > 1 || word[0].includes('…');
                if (isCut || boxes.some(box => box.height < 11 || box.right > edge)) faults.push(word[0]);
            }
        }
    }
    return faults;
}"""
MARKS_AT_FAULT = """() => [...document.querySelectorAll('.zones .mark')].filter(mark => {
    const link = mark.closest('a'), to = link?.getAttribute('href') ?? '';
    return !link?.querySelector('code').textContent || !(to.startsWith('https://') || document.querySelector(to));
}).length"""


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "Chromium is not installed: run rig/browser"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A test fails if a page breaks its own content security policy, or opens a dialog."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield page
    assert not faults


def sign_in(page, login):
    page.get_by_label("Username").fill(login)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_selector(".brand")
    expect(page.locator(".top")).to_contain_text(login)
    page.wait_for_load_state()


def fits(page, width):
    page.wait_for_load_state()
    page.set_viewport_size({"width": width, "height": 900})
    return page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_details_link_leads_through_sign_in_to_the_evidence(site, page):
    page.goto(site.evidence)
    sign_in(page, "lead")
    assert page.url == site.evidence
    expect(page.locator(".glance")).to_contain_text(shop.TASK)
    expect(page.locator(".glance .forbidden")).to_have_text("shop/billing/")
    page.locator(".zones a", has_text="invoice.py").click()
    expect(page.locator(".case:target .added")).to_contain_text("round(net * (1 + TAX_RATE))")
    with page.expect_download() as download:
        page.get_by_role("link", name="Signed receipt").click()
    assert download.value.suggested_filename == "receipt.json"


def test_the_dashboard_from_sign_in_to_sign_out(site, page):
    page.goto(site.app.url)
    page.get_by_role("link", name="Sign in with GitHub").click()
    sign_in(page, "lead")
    page.get_by_role("link", name="Repositories", exact=True).click()
    page.get_by_role("link", name="acme/shop").click()
    expect(page.locator("#waiting li")).to_contain_text(["Add a table of gifts", "Ignore double spaces", shop.TASK])
    expect(page.locator("#collisions li")).to_have_count(1)
    expect(page.locator("#authors")).to_contain_text("agent:claude")
    expect(page.locator("#rules")).to_contain_text("forbidden-path")
    expect(page.locator("#hubs")).to_contain_text("shop/text.py")
    expect(page.locator(".tile", has_text="Pull requests").first.locator("dd").first).to_have_text("15")
    assert all(fits(page, width) for width in (1280, 768, 360))
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in with GitHub")).to_be_visible()


def test_two_tabs_sign_in_at_once(site, page):
    other = page.context.new_page()
    for tab, url in ((page, site.evidence), (other, site.dashboard)):
        tab.goto(url)
    for tab in (page, other):
        sign_in(tab, "lead")
    assert (page.url, other.url) == (site.evidence, site.dashboard)


def test_back_after_signing_out_does_not_sign_in_again(site, page, monkeypatch):
    monkeypatch.setattr(site.github, "browser_user", "lead")
    page.goto(site.dashboard)
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(lambda url: url != site.dashboard)  # Chromium refuses to go back while a page is on its way
    page.go_back()
    expect(page).to_have_url(site.dashboard)
    expect(page.get_by_role("heading")).to_have_text("Sign in")
    page.get_by_role("link", name="Sign in with GitHub").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("acme/shop")


def test_the_inbox_is_filtered_and_leads_to_the_evidence(site, page):
    page.goto(f"{site.app.url}/login")
    sign_in(page, "lead")
    expect(page.locator("#waiting li")).to_contain_text(["Add a table of gifts", "Ignore double spaces", shop.TASK])
    assert all(fits(page, width) for width in (1280, 768, 360))
    page.get_by_label("Agent").select_option("cursor")
    page.get_by_label("Mine to approve").check()
    page.get_by_role("button", name="Filter").click()
    expect(page.locator("#waiting li")).to_have_count(1)
    page.get_by_role("link", name="Ignore double spaces").click()
    expect(page.locator("main")).to_contain_text("shop/text.py")


def test_the_history_keeps_the_block_after_many_approvals_and_a_push(site, page):
    repo = shop.create(site.github, "acme/history")
    pull = repo.open_pull({f"notes/{n}.txt": "a" for n in range(32)}, body=ASK, by="claude[bot]")
    (blocked := pull.wait_for_check()).click("approve", by="lead")
    approved = pull.wait_for_check(after=blocked)
    pull.push({"notes/0.txt": "b"})
    page.goto(pull.wait_for_check(after=approved).details_url)
    sign_in(page, "lead")
    rows = page.locator("#history li")
    expect(rows).to_contain_text(["Blocked (this page)", "at", "1 of 32 lapsed", "out-of-scope (32)"])
    rows.get_by_text("All 32").click()
    expect(rows.get_by_text("notes/9.txt")).to_be_visible()


def test_a_repository_says_if_it_is_new_suspended_or_not_guarded(site, page):
    repo = shop.create(site.github, "fresh/shop")
    repo.grant("lead")
    site.github.repository("fresh/other", private=False, installed=False)
    site.github.wait_until_quiet()
    page.goto(f"{site.app.url}/repos/fresh/other")
    sign_in(page, "lead")
    expect(page.get_by_role("heading")).to_have_text("Not installed here")
    page.goto(f"{site.app.url}/repos/fresh/shop/")
    expect(page.locator("#next")).to_contain_text("required check")
    site.github.suspend(repo.installation)
    wait_until(lambda: page.reload() and "is suspended here" in page.content(), what="the suspension to show")
    page.goto(site.app.url)
    expect(page.locator(".notice")).to_contain_text("suspended for fresh")
    site.github.uninstall(repo.installation)


def test_single_sign_on_is_named_as_the_cause(site, page):
    site.repo.grant("traveller", "read")
    site.repo.owner.needs_single_sign_on.add("traveller")
    page.goto(f"{site.app.url}/login")
    sign_in(page, "traveller")
    expect(page.locator(".notice")).to_have_text(re.compile("^An organisation hides .* single sign-on"))
    page.goto(site.dashboard)
    expect(page.get_by_role("heading")).to_have_text("This needs single sign-on")


def test_a_member_with_no_access_to_the_repository_is_refused(site, page):
    site.github.repository("acme/handbook").grant("stranger", "read")
    page.goto(site.evidence)
    sign_in(page, "stranger")
    expect(page.get_by_role("heading")).to_have_text("No such page")
    assert "billing" not in page.content()


def test_a_pull_request_s_words_stay_text_on_every_page(site, page):
    repo = shop.create(site.github, "acme/markup")
    run = repo.open_pull({f"shop/billing/{MARKUP}.py": f"# {MARKUP}\n"}, title=MARKUP).wait_for_check()
    page.goto(run.details_url)
    sign_in(page, "lead")
    for url in (run.details_url, f"{site.app.url}/repos/acme/markup", site.app.url):
        page.goto(url)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img, script")).to_have_count(0)


@pytest.mark.parametrize("change", [drifted, huge, sprawling])
def test_the_map_is_legible_at_any_size(repo, page, tmp_path, change):
    change(repo).change({f"{'deep/' * 30}{'長い名前' * 12}.txt": "x"})
    (tmp_path / "page.html").write_text(render(repo.check(body=ASK), "html"))
    page.goto((tmp_path / "page.html").as_uri())
    for width in (1280, 701, 360):
        assert fits(page, width)
        assert page.evaluate(LABELS_AT_FAULT) == []
    assert page.locator(".zones .mark").count() >= 4
    assert page.evaluate(MARKS_AT_FAULT) == 0
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_the_page_answers_in_order_with_the_reasons_on_a_phone_s_first_screen(repo, page, tmp_path):
    reviewed = Review(drifted(repo).sha(), "lead")
    verdict = repo.change({"src/search/stop.py": "WORDS = ()\n"}).check(body=ASK, reviewed=reviewed)
    (tmp_path / "page.html").write_text(render(verdict, "html"))
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator(".reasons li")).to_contain_text(
        ["Forbidden paths changed", "Outside the scope", "Hubs changed"]
    )
    expect(page.locator(".lead")).to_be_in_viewport(ratio=1)
    expect(page.locator(".commands pre")).to_contain_text(["/scopegate approve", "/scopegate override"])
    parts = (".reasons", ".lead", ".commands", "#to-read", "#new-since", "#not-read", "#score", "#map")
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    expect(page.locator("#to-read li").nth(1)).to_contain_text("used by 30 files")
    expect(page.locator("#new-since li")).to_contain_text(["src/search/stop.py"])
    expect(page.locator("#score .term").first).to_be_hidden()
    page.locator(".branch summary", has_text="src/catalog/").click()
    expect(page.get_by_role("link", name="part13.py")).to_have_attribute("href", re.compile("/src/catalog/part13.py$"))


def test_the_dashboard_says_how_many_collisions_it_leaves_out_and_shows_a_proposal_as_a_diff(site, repo, page):
    home = shop.create(site.github, "acme/busy")
    verdict = repo.base({POLICY: "protected: [a.txt]\n"}).change({"a.txt": "a"}).check(number=1)
    for number in range(1, 74):
        entry = entry_of(verdict._replace(facts=verdict.facts._replace(context=Context(number=number))))
        entry["standing"]["collides"] = [73] if number < 73 else []
        site.ledger.record(home.id, home.full_name, entry)
        if number <= 20:
            site.ledger.close(home.id, number, merged=True)
    site.github.wait_until_quiet()
    page.goto(f"{site.app.url}/repos/acme/busy")
    sign_in(page, "lead")
    expect(page.locator("#collisions li").last).to_have_text("And 2 older.")
    expect(page.locator("#trust pre")).to_contain_text(" protected: [a.txt]\n+levels: {protected-path: warn}")


def test_the_backtest_lists_every_reason_and_the_warnings_with_links(repo, page, tmp_path):
    repo.git("switch", "-q", "main")
    rule = "rules: [{id: noted, level: warn, paths: ['notes/**'], message: Noted.}]"
    repo.change({POLICY: f"forbidden: [a.txt]\nprotected: [b.txt]\n{rule}\n"}, "Add the gate (#1)")
    repo.change({"a.txt": "a", "b.txt": "b"}, "Add a and b (#2)").change({"notes/c.txt": "c"}, "Add notes (#3)")
    (tmp_path / "page.html").write_text(repo.run("backtest", "--last", "2", "--format", "html").stdout)
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("#held p")).to_contain_text(["forbidden-path", "protected-path"])
    link = page.locator("#warned").get_by_role("link", name="notes/c.txt").first
    expect(link).to_have_attribute("href", re.compile("/blob/[0-9a-f]{40}/notes/c.txt"))
    assert fits(page, 360)
