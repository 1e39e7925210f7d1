"""Who may see the App's pages, over real HTTP."""

import json
import re
import subprocess

import httpx
import pytest

from demo import shop
from demo.launcher import AppProcess
from scopegate.gate import failed
from scopegate.model.context import Context
from scopegate_app.ledger.entry import entry_of
from tests.repo import BIN
from tests.standin.records import wait_until


def sign_in(client, login, start="/login"):
    callback = client.get(f"{client.get(start).headers['location']}&login={login}").headers["location"]
    return client.get(callback)


def test_nothing_shows_without_a_session(site, visitor):
    for page in site.pages:
        assert visitor.get(page).headers["location"].startswith("/login?next=")
        forged = visitor.get(page, headers={"Cookie": "scopegate-session=gAAAAABlead"})
        assert forged.status_code == 303
    assert "acme" not in visitor.get("/").text


def test_access_ends_on_every_route_when_it_ends_on_github(site, visitor):
    site.repo.grant("leaver", "read")
    sign_in(visitor, "leaver")
    assert [visitor.get(page).status_code for page in site.pages] == [200] * 3
    assert "acme/shop" in visitor.get("/").text
    site.repo.grant("leaver", None)
    assert {visitor.get(page).text for page in site.pages} == {visitor.get("/repos/acme/nothing").text}
    assert [visitor.get(page).status_code for page in site.pages] == [404] * 3
    assert "acme/shop" not in visitor.get("/").text


def test_nothing_shows_while_github_cannot_confirm_access(site, visitor):
    sign_in(visitor, "lead")
    site.github.faults.rate_limit("GET /repos/acme/shop$", times=3, seconds=60)
    assert [visitor.get(page).status_code for page in site.pages] == [503] * 3
    assert visitor.get(site.dashboard).status_code == 200


def test_a_verdict_cannot_be_read_through_another_repository(site, visitor):
    site.github.repository("acme/own").grant("outsider", "admin")
    sign_in(visitor, "outsider")
    wait_until(lambda: "Nothing waits" in visitor.get("/repos/acme/own").text, what="the App to hear of it")
    assert [visitor.get(page.replace("acme/shop", "acme/own")).status_code for page in site.pages[1:]] == [404] * 2


def test_a_private_app_lets_only_members_sign_in_so_the_check_needs_no_page(site, visitor):
    site.repo.grant("contractor", "write")
    site.repo.owner.outside_collaborators.add("contractor")
    assert visitor.get(f"{visitor.get('/login').headers['location']}&login=contractor").status_code == 404
    assert "organisation" in visitor.get("/").text
    run = next(run for run in site.repo.checks.runs.values() if run.details_url == site.evidence)
    assert ("shop/billing/" in run.summary, "/scopegate approve" in run.summary) == (True, True)


def test_nobody_can_read_the_records_of_a_public_repository_while_the_app_is_removed(site, visitor):
    repo = shop.create(site.github, "acme/public")
    repo.private = False
    evidence = shop.open_drifting_pull(repo).wait_for_check().details_url
    pages = ["/repos/acme/public", evidence, f"{evidence}/receipt"]
    sign_in(visitor, "lead")
    site.github.remove_from_installation(repo)
    wait_until(lambda: '"repository removed"' in site.app.log, what="the removal")
    assert [visitor.get(page).status_code for page in pages] == [404] * 3
    assert "Removed from this repository" in visitor.get(pages[0]).text
    site.github.install(repo)
    wait_until(lambda: [visitor.get(page).status_code for page in pages] == [200] * 3, what="the pages to return")


def test_links_outlive_a_rename(site, visitor):
    repo = shop.create(site.github, "acme/before")
    link = shop.open_drifting_pull(repo).wait_for_check().details_url
    repo.rename("after")
    sign_in(visitor, "lead")
    assert "acme/after" in visitor.get(link).text


def test_a_callback_from_another_browser_signs_nobody_in(site, visitor):
    callback = visitor.get(f"{visitor.get('/login').headers['location']}&login=lead").headers["location"]
    visitor.cookies.clear()
    visitor.get("/login")
    assert visitor.get(callback).status_code == 400
    assert visitor.get("/login/callback?state=&code=x").status_code == 400
    assert visitor.get(site.dashboard).status_code == 303


@pytest.mark.parametrize("wanted", ["https://example.com/", "//example.com", "/\\example.com", "/repos/a%0d%0aX:1"])
def test_sign_in_leads_only_to_our_own_pages(visitor, wanted):
    assert sign_in(visitor, "lead", f"/login?next={wanted}").headers["location"] == "/"


@pytest.mark.parametrize("length", range(1, 49, 8))
def test_sign_in_returns_to_a_page_of_any_length(visitor, length):
    wanted = f"/repos/acme/{'a' * length}"
    assert sign_in(visitor, "lead", f"/login?next={wanted}").headers["location"] == wanted


@pytest.mark.parametrize("failures", [0, 1])
def test_signing_out_ends_a_copied_cookie_too_even_if_github_does_not_revoke(site, visitor, failures):
    sign_in(visitor, "lead")
    site.github.faults.fail("DELETE /applications", times=failures)
    copy = {"Cookie": f"scopegate-session={visitor.cookies['scopegate-session']}"}
    assert "ghu_" not in copy["Cookie"] + site.app.log
    visitor.post("/logout")
    assert visitor.get(site.dashboard, headers=copy).status_code == 401


def test_attempts_to_sign_in_do_not_pile_up(visitor):
    for _ in range(12):
        visitor.get("/login")
    assert len(visitor.cookies) == 8


def test_a_slash_too_many_leads_to_the_page_and_no_other_address_is_bare(site, visitor):
    assert visitor.get("/repos/acme/shop/?weeks=4").headers["location"] == "/repos/acme/shop?weeks=4"
    for path in ("/nothing", f"{site.app.url}//example.com/"):
        assert (visitor.get(path).status_code, "No such page" in visitor.get(path).text) == (404, True)


def test_pages_are_locked_down_and_take_no_writes(site, visitor):
    sign_in(visitor, "lead")
    for page in site.pages:
        headers = visitor.get(page).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; style-src 'sha256-")
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert headers["cache-control"] == "no-store"
        assert visitor.post(page).status_code == 405


def test_the_served_receipt_verifies_and_recomputes_and_is_in_the_export(site, visitor, tmp_path):
    (tmp_path / "keys.pem").write_text(visitor.get("/keys.pem").text)
    sign_in(visitor, "lead")
    receipt = visitor.get(f"{site.evidence}/receipt")
    command = [BIN / "scopegate", "verify", "-", "--key", tmp_path / "keys.pem", "--repo", site.repo.git.path]
    done = subprocess.run(command, input=receipt.text, capture_output=True, text=True)
    assert (done.returncode, "Recomputed: the same" in done.stdout) == (0, True), done.stdout + done.stderr
    export = subprocess.check_output([BIN / "scopegate-app", "export"], env=site.app.environment)
    assert receipt.json() in [json.loads(line).get("receipt") for line in export.splitlines()]


def test_an_approval_and_a_merge_reach_the_pages(site, visitor):
    repo = shop.create(site.github, "acme/approved")
    pull = repo.open_pull({"migrations/0002.sql": "DROP TABLE products;\n"}, by="claude[bot]")
    blocked = pull.wait_for_check()
    blocked.click("approve", by="lead")
    approved = pull.wait_for_check(after=blocked)
    pull.merge()
    sign_in(visitor, "lead")
    assert "a newer verdict" in visitor.get(blocked.details_url).text
    page = re.sub("<wbr>|</?span[^>]*>", "", visitor.get(approved.details_url).text)  # they let names wrap
    assert "approved <code>migrations/0002.sql</code>" in page
    assert "by lead: <code>migrations/0002.sql</code>" in page
    merged_unchanged = 'data-label="Merged unchanged"><span title="1 of 1">'
    wait_until(lambda: merged_unchanged in visitor.get("/repos/acme/approved").text, 30, "the merge to count")


def test_an_error_with_no_pull_request_has_a_page_and_old_evidence_leaves_its_receipt(site, visitor):
    entry = entry_of(failed("Out of <memory>.", Context(), head="a" * 40))
    fresh, old = (site.ledger.record(site.repo.id, "acme/shop", entry, at=at) for at in (None, 1000))
    site.ledger.prune()
    sign_in(visitor, "lead")
    assert all("Out of &lt;memory&gt;." in visitor.get(page).text for page in (fresh, site.dashboard))
    assert [visitor.get(page).status_code for page in (old, f"{old}/receipt")] == [410, 200]


def test_behind_https_cookies_are_secure(github):
    with AppProcess(github, sign_in=True, SCOPEGATE_PUBLIC_URL="https://gate.example.com") as app:
        cookie = httpx.get(f"{app.url}/login", trust_env=False).headers["set-cookie"]
    assert cookie.startswith("__Host-")
    assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/"} <= set(cookie.split("; "))


def test_without_sign_in_the_pages_are_off_and_unlinked(github):
    with AppProcess(github) as app, httpx.Client(base_url=app.url, trust_env=False) as client:
        run = shop.open_drifting_pull(shop.create(github)).wait_for_check()
        assert "/verdicts/" not in f"{run.details_url} {run.summary} {run.text}"
        assert [client.get(path).status_code for path in ("/login", "/repos/acme/shop", "/keys.pem")] == [404, 404, 200]
