"""Sign-in, revocation and single sign-on, between the running App and the stand-in."""

import httpx
import pytest

from demo.launcher import AppProcess
from tests.pages.test_access import sign_in
from tests.standin.records import wait_until


def statuses(site, visitor):
    return [visitor.get(page).status_code for page in site.pages]


def callback_for(visitor, login, **changes):
    """The address to which GitHub sends the browser back."""
    authorize = httpx.URL(visitor.get("/login").headers["location"]).copy_merge_params({"login": login, **changes})
    return visitor.get(authorize).headers["location"]


def test_on_an_enterprise_server_one_signs_in_and_out_and_the_token_is_revoked(enterprise_github):
    github = enterprise_github
    with AppProcess(github, sign_in=True) as app, httpx.Client(base_url=app.url, trust_env=False) as visitor:
        github.app.callback_urls = [f"{app.url}/login/callback"]
        github.repository("acme/shop").grant("lead")
        assert sign_in(visitor, "lead", "/login?next=/repos/acme/shop").headers["location"] == "/repos/acme/shop"
        wait_until(lambda: visitor.get("/repos/acme/shop").status_code == 200, what="the App to hear of it")
        assert len(github.tokens_of("lead")) == 1
        visitor.post("/logout")
        assert (github.tokens_of("lead"), visitor.get("/repos/acme/shop").status_code) == ([], 401)


def test_a_code_works_once(site, visitor):
    callback = callback_for(visitor, "lead")
    cookies = httpx.Cookies(visitor.cookies)
    assert visitor.get(callback).status_code == 303
    visitor.cookies = cookies
    assert (visitor.get(callback).status_code, statuses(site, visitor)) == (400, [303] * 3)


def test_a_code_made_for_another_challenge_signs_nobody_in(site, visitor):
    assert visitor.get(callback_for(visitor, "lead", code_challenge="another")).status_code == 400
    assert statuses(site, visitor) == [303] * 3


def test_someone_who_cancels_on_github_can_try_again(site, visitor):
    state = httpx.URL(visitor.get("/login").headers["location"]).params["state"]
    cancelled = visitor.get("/login/callback", params={"error": "access_denied", "state": state})
    assert (cancelled.status_code, "Try again" in cancelled.text) == (400, True)
    sign_in(visitor, "lead")
    assert statuses(site, visitor) == [200] * 3


def test_a_failure_of_the_exchange_is_told_from_a_refusal(site, visitor):
    site.github.faults.fail("POST /login/oauth/access_token")
    assert (sign_in(visitor, "lead").status_code, statuses(site, visitor)) == (503, [303] * 3)


@pytest.mark.parametrize("end", ["revoked", "expired"])
def test_a_session_ends_with_its_token_on_every_route(site, visitor, end):
    site.repo.grant(end, "read")
    sign_in(visitor, end)
    assert statuses(site, visitor) == [200] * 3
    session = {"Cookie": f"scopegate-session={visitor.cookies['scopegate-session']}"}
    if end == "revoked":
        site.github.revoke_authorization(end)
        delivery = next(each for each in site.github.webhooks.deliveries if each.event == "github_app_authorization")
        assert wait_until(lambda: delivery.status, what="the App's answer") in range(200, 300)
    else:
        (token,) = site.github.tokens_of(end)
        site.github.tokens[token].expires_at = 0
    answers = [visitor.get(page, headers=session) for page in (*site.pages, "/", "/inbox.json")]
    assert [answer.status_code for answer in answers] == [401] * 5
    assert "scopegate-session" not in visitor.cookies
    sign_in(visitor, end)
    assert statuses(site, visitor) == [200] * 3


@pytest.mark.parametrize("is_left_out_of_lists", [False, True])
def test_single_sign_on_hides_an_organisation_until_one_has_passed_it(site, visitor, is_left_out_of_lists):
    def inbox():
        answer = visitor.get("/inbox.json").json()
        return answer["behind_single_sign_on"], "acme/shop" in visitor.get("/").text

    owner = site.repo.owner
    owner.hides_behind_single_sign_on = is_left_out_of_lists
    site.repo.grant("traveller", "read")
    owner.needs_single_sign_on.add("traveller")
    sign_in(visitor, "traveller")
    assert (statuses(site, visitor), inbox()) == ([403] * 3, (True, False))

    owner.needs_single_sign_on.remove("traveller")
    assert "Sign in again" in visitor.get(site.dashboard).text
    sign_in(visitor, "traveller")
    assert (statuses(site, visitor), inbox()) == ([200] * 3, (False, True))

    owner.needs_single_sign_on.add("traveller")  # an owner ends their session
    assert (statuses(site, visitor), inbox()) == ([403] * 3, (True, False))
