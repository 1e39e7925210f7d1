"""`scopegate check --pr` knows what only the App has stored."""

import json

import pytest

from scopegate.errors import GateError
from scopegate.github import memory
from scopegate.model.context import Allowance, Context
from tests.app.running import INSIDE, OUTSIDE, SEARCH, drifting
from tests.github.clone import Clone
from tests.repo import POLICY, scope


def test_a_press_of_a_button_counts(app, shop, tmp_path):
    clone, pull = Clone(shop, tmp_path), drifting(shop)
    app.check(pull).click("approve", by="lead")
    approved = app.check(pull)
    report = clone.report(pull)
    assert (approved.conclusion, report["summary"]) == ("success", approved.title)
    assert [finding["approval"]["by"] for finding in report["findings"] if finding["approval"]] == ["lead"]
    approved.click("revoke", by="lead")
    assert (app.check(pull).conclusion, clone.report(pull)["verdict"]) == ("action_required", "blocked")


def test_a_scope_pinned_with_the_button_counts(app, shop, tmp_path):
    pull = shop.open_pull(INSIDE)
    app.check(pull).click("pin", by="lead")
    app.settle()
    pull.push(OUTSIDE)
    held, report = app.check(pull), Clone(shop, tmp_path).report(pull)
    assert (held.conclusion, report["verdict"], report["summary"]) == ("action_required", "blocked", held.title)


def test_an_erased_scope_counts_and_the_rest_of_its_text_is_not_brought_back(app, shop, tmp_path):
    pull = drifting(shop, body=f"My phone number\n\n{SEARCH}")
    app.settle()
    pull.edit(body=scope("search/**", "cart/**"))
    pull.delete_revision(0)
    assert "phone" not in app.check(pull).text
    findings = Clone(shop, tmp_path).report(pull)["findings"]
    assert [(each["rule"], each["path"]) for each in findings if each["path"]] == [("scope-widened", "cart/total.py")]


def test_a_floor_that_only_one_of_the_tokens_sees_is_named_and_never_passed_over(app, shop, tmp_path):
    shared = app.github.repository(f"{shop.owner.login}/.github", {POLICY: "floor: {forbidden: ['search/**']}\n"})
    pull, passing = shop.open_pull(INSIDE), shop.open_pull({"docs/a.md": "A\n"})
    assert (app.check(pull).conclusion, app.check(passing).conclusion) == ("failure", "success")
    clone = Clone(shop, tmp_path / "lead", login="lead")
    done = clone.check("--pr", pull.number)
    assert (done.returncode, "a floor there may be the reason" in " ".join(done.stdout.split())) == (2, True)
    report = clone.report(passing, "and your token cannot")
    assert any(sentence.startswith("No floor was applied") for sentence in report["not_read"])
    app.github.remove_from_installation(shared)
    pull.push({"search/rank.py": "WEIGHT = 3\n"})
    app.settle()
    assert Clone(shop, tmp_path / "admin").report(pull, "The App cannot read")["verdict"] == "blocked"


def test_text_cannot_end_the_comment_that_holds_it():
    context = Context(number=1, allowances=(Allowance("--> <b>\n\u2028\xe9", "lead"),))
    text = memory.as_text([context._replace(number=2), context], is_private=True)
    assert (text.count("<"), text.count(">"), text.isascii()) == (2, 2, True)
    assert memory.recalled(text, Context(number=1)) == context
    assert memory.recalled(text, Context(number=1, base_branch="other")) is None


def test_a_key_from_a_later_version_is_not_passed_over():
    with pytest.raises(GateError, match="another version"):
        memory.recalled('<!-- scopegate context 1 {"number":1,"new_restriction":true} -->', Context(number=1))


def test_a_context_that_does_not_fit_is_left_out_and_that_is_said(app, shop, tmp_path):
    pull = drifting(shop, body=scope("search/**", *(f"{'é' * 100}/{number}" for number in range(150))))
    assert app.check(pull).text is None
    done = Clone(shop, tmp_path).check("--pr", pull.number, "--format", "json")
    assert (json.loads(done.stdout)["verdict"], "buttons are left out" in done.stderr) == ("blocked", True)


def test_a_job_of_the_same_name_does_not_hide_a_pin(app, shop, tmp_path):
    pull = shop.open_pull(INSIDE)
    app.check(pull).click("pin", by="lead")
    app.settle()
    pull.push(OUTSIDE)
    app.check(pull)
    shop.checks.create({"name": "scopegate", "head_sha": pull.head, "conclusion": "success"}, app.github.actions_app)
    assert Clone(shop, tmp_path).report(pull)["verdict"] == "blocked"


@pytest.mark.parametrize("is_private", [True, False])
def test_the_check_of_a_public_repository_does_not_say_who_is_in_a_team(app, shop, tmp_path, is_private):
    owner, shop.private = shop.owner.login, is_private
    app.github.team(f"{owner}/auditors", ["lead"])
    app.github.team(f"{owner}/takeover", ["dev"])
    floor = f"floor:\n  trust: [{{who: ['@{owner}/takeover'], levels: {{litter: 'off'}}}}]\n"
    app.github.repository(f"{owner}/.github", {POLICY: floor})
    shop.push({POLICY: f"approvals:\n  require: [{{paths: ['search/**'], who: ['@{owner}/auditors']}}]\n"})
    pull = shop.open_pull(INSIDE, by="dev")
    app.check(pull).click("approve", by="lead")
    run = app.check(pull)
    assert (run.conclusion, "auditors" in run.text, "takeover" in run.text) == ("success", is_private, False)
    assert Clone(shop, tmp_path).report(pull)["verdict"] == "pass"
