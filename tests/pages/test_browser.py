"""The pages in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from demo import shop
from scopegate.report import render
from tests.pages.samples import ASK, MARKUP, drifted, huge

pytestmark = pytest.mark.rig
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LABELS_AT_FAULT = """() => {
    const labels = [...document.querySelectorAll('.map text')].map(text => [text, text.getBoundingClientRect()])
        .filter(([, box]) => box.width);
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return labels.filter(([text, box]) => box.height < 11 || box.right > innerWidth
        || labels.some(([other, its]) => other !== text && overlap(box, its))).map(([text]) => text.textContent);
}"""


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


def fits(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    return page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_details_link_leads_through_sign_in_to_the_evidence(site, page):
    page.goto(site.evidence)
    sign_in(page, "lead")
    assert page.url == site.evidence
    expect(page.locator(".glance")).to_contain_text(shop.TASK)
    expect(page.locator(".glance .forbidden")).to_have_text("shop/billing/")
    page.locator(".map:visible a", has_text="invoice.py").click()
    expect(page.locator(".case:target .added")).to_contain_text("round(net * (1 + TAX_RATE))")
    with page.expect_download() as download:
        page.get_by_role("link", name="Signed receipt").click()
    assert download.value.suggested_filename == "receipt.json"


def test_the_dashboard_from_sign_in_to_sign_out(site, page):
    page.goto(site.app.url)
    page.get_by_role("link", name="Sign in with GitHub").click()
    sign_in(page, "lead")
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
    for url in (run.details_url, f"{site.app.url}/repos/acme/markup"):
        page.goto(url)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img, script")).to_have_count(0)


@pytest.mark.parametrize("change", [drifted, huge])
def test_the_map_is_legible_at_any_size(repo, page, tmp_path, change):
    change(repo).change({f"{'deep/' * 30}{'長い名前' * 12}.txt": "x"})
    (tmp_path / "page.html").write_text(render(repo.check(body=ASK), "html"))
    page.goto((tmp_path / "page.html").as_uri())
    for width in (1280, 1061, 701, 360):
        assert fits(page, width)
        expect(page.locator(".map:visible")).to_have_count(1)
        assert page.evaluate(LABELS_AT_FAULT) == []
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
