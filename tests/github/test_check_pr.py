"""`scopegate check --pr`, where the Action or nothing at all is installed. tests/app has the App's cases."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from scopegate.github import memory
from scopegate.model.context import Allowance, Context
from tests.app.running import FILES, INSIDE, SEARCH, drifting
from tests.github.clone import Clone
from tests.repo import POLICY, scope


@pytest.fixture
def shop(github):
    return github.repository("acme/shop", FILES, installed=False)


def blocking(report):
    held = [each for each in report["findings"] if each["level"] in ("review", "forbid") and not each["approval"]]
    return {(finding["rule"], finding["path"]): finding["code"] for finding in held}


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_applies_the_pin_and_the_approval_and_writes_nowhere(github, shop, tmp_path):
    clone = Clone(shop, tmp_path)
    (clone.root / "billing/charge.py").write_text("FEE = 3\n")
    before = files_of(clone.root)
    shop.push({"docs/new.md": "Since the clone\n"})
    pull = drifting(shop)
    pull.edit(body=scope("search/**", "cart/**"))
    held = blocking(clone.report(pull))
    assert list(held) == [("scope-widened", "cart/total.py")]
    assert clone.check("--pr", f"#{pull.number}").returncode == 1
    pull.comment(f"/scopegate approve {' '.join(held.values())}")
    assert clone.check("--pr", f"{pull.html_url}/files").returncode == 0
    assert files_of(clone.root) == before
    assert {call.method for call in github.api_calls if call.kind == "rest"} == {"GET"}
    assert all(call.json["query"].split()[0] == "query" for call in github.api_calls if call.kind == "graphql")


def test_the_owners_policy_applies_on_an_enterprise_server_behind_an_ssh_remote(enterprise_github, tmp_path):
    enterprise_github.repository("acme/.github", {POLICY: "forbidden: ['search/**']\n"})
    shop = enterprise_github.repository("acme/shop", {"search/rank.py": "WEIGHT = 1\n"})
    clone, pull = Clone(shop, tmp_path), shop.open_pull(INSIDE, by="outsider", fork=shop.fork("outsider"))
    clone.git("remote", "set-url", "origin", "git@127.0.0.1:acme/shop.git")
    (settings := tmp_path / "gitconfig").write_text(f'[url "file:///nowhere/"]\ninsteadOf = {enterprise_github.url}/\n')
    clone.env["GIT_CONFIG_GLOBAL"] = str(settings)
    shop.rename("store")
    assert list(blocking(clone.report(pull))) == [("forbidden-path", "search/rank.py")]


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none", "--filter=tree:0", "--bare"])
def test_a_clone_that_lacks_things_gives_the_same_verdict(shop, tmp_path, option):
    pull = drifting(shop)
    shop.push({"docs/a.md": "A\n"})
    report = Clone(shop, tmp_path, "--no-checkout", option).report(pull)
    assert list(blocking(report)) == [("out-of-scope", "cart/total.py")]


def test_what_the_clone_holds_is_not_fetched(github, shop, tmp_path):
    pull = drifting(shop)
    assert Clone(shop, tmp_path, "--no-single-branch").report(pull)["verdict"] == "blocked"
    assert not [request for request in github.requests if request.kind == "git"]


def test_a_merged_pull_request_is_judged_against_its_old_base(shop, tmp_path):
    pull = drifting(shop)
    pull.merge()
    assert list(blocking(Clone(shop, tmp_path).report(pull, "is merged"))) == [("out-of-scope", "cart/total.py")]


def test_the_worst_of_those_that_share_a_head_decides(shop, tmp_path):
    held = drifting(shop)
    twin = shop.open_pull(head=held.head, body=scope("search/**", "cart/**"))
    assert Clone(shop, tmp_path).report(twin, f"request {held.number} has the same head")["verdict"] == "blocked"


def test_it_says_when_github_shows_something_else_or_a_team_is_hidden(github, shop, tmp_path):
    shop.push({POLICY: "approvals: {who: ['@acme/hidden']}\n"})
    pull = drifting(shop)
    shop.checks.create({"name": "scopegate", "head_sha": pull.head, "conclusion": "success"}, github.actions_app)
    done = Clone(shop, tmp_path).check("--pr", pull.number)
    assert re.search(r"cannot read `?@acme/hidden.*\n.*The check on GitHub says success", done.stderr), done.stderr
    assert done.returncode == 1


def check_that_allows(pull, *patterns):
    """A passing check run, whose text says that a person allowed some paths."""
    context = Context(number=pull.number, base_branch="main", owner_hidden=True)
    context = context._replace(allowances=tuple(Allowance(pattern, "lead") for pattern in patterns))
    output = {"text": memory.as_text([context], is_private=True)}
    return {"name": "scopegate", "head_sha": pull.head, "conclusion": "success", "output": output}


def test_only_an_apps_check_can_hold_approvals(github, shop, tmp_path):
    clone, pull = Clone(shop, tmp_path), drifting(shop)
    shop.checks.create(check_that_allows(pull, "cart/**"), github.app)
    assert not blocking(clone.report(pull))
    pull.push({"cart/more.py": "MORE = 1\n"})
    shop.checks.create(check_that_allows(pull, "cart/**"), github.actions_app)
    assert clone.report(pull, "says success")["verdict"] == "blocked"


def test_another_app_cannot_outvote_the_gate_and_is_ignored_once_a_rule_names_the_source(github, shop, tmp_path):
    clone, pull, other = Clone(shop, tmp_path), drifting(shop), replace(github.app, slug="agent", id=7)
    shop.checks.create(check_that_allows(pull) | {"conclusion": "action_required"}, github.app)
    shop.checks.create(check_that_allows(pull, "cart/**"), other)
    assert clone.report(pull)["verdict"] == "blocked"
    shop.require_check(app=github.app)
    pull.push({"cart/more.py": "MORE = 1\n"})
    shop.checks.create(check_that_allows(pull, "cart/**"), other)
    assert clone.report(pull)["verdict"] == "blocked"


def test_what_the_actions_job_blocks_does_not_pass(github, shop, tmp_path):
    """The workflow's token sees a floor that the user's does not."""
    github.repository("acme/.github", {POLICY: "floor: {forbidden: ['search/**']}\n"}, installed=False)
    shop.grant("lead")
    clone, pull = Clone(shop, tmp_path, login="lead"), shop.open_pull(INSIDE, body=SEARCH)
    assert "No floor was applied" in " ".join(clone.check("--pr", pull.number).stdout.split())
    job = shop.checks.create({"name": "scopegate", "head_sha": pull.head, "conclusion": "failure"}, github.actions_app)
    assert re.search(f"a floor there may be the reason.*{job.id}$", clone.report(pull)["error"]["message"])


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["--pr", "9"], {}, "no pull request 9 in acme/shop"),
        (["--pr", ""], {}, "number or address"),
        (["--pr", "main"], {}, "number or address"),
        (["--pr", "1", "--allow", "cart/**"], {}, "--allow cannot go with it"),
        (["--pr", "1"], {"GH_TOKEN": "stale"}, "GH_TOKEN has expired or is wrong"),
    ],
)
def test_what_cannot_be_judged_is_an_error(shop, tmp_path, arguments, env, message):
    shop.open_pull(INSIDE, body=SEARCH)
    done = Clone(shop, tmp_path).check(*arguments, **env)
    assert (done.returncode, message in " ".join(done.stdout.split())) == (2, True), done.stdout + done.stderr


def test_a_token_that_has_not_passed_single_sign_on_is_told_so(shop, tmp_path):
    shop.owner.needs_single_sign_on.add("maintainer")
    assert "SAML enforcement" in Clone(shop, tmp_path).report(drifting(shop))["error"]["message"]


def test_neither_the_api_nor_git_follows_a_redirect_to_another_host(github, enterprise_github, shop, tmp_path):
    clone, pull = Clone(shop, tmp_path), drifting(shop)
    for where in ("POST /graphql", "/info/refs"):
        github.faults.clear()
        github.faults.redirect(where, f"{enterprise_github.url}/acme/shop.git/info/refs?service=git-upload-pack")
        assert clone.report(pull)["verdict"] == "error"
    assert not enterprise_github.requests


def test_a_plain_check_loads_nothing_of_it(repo):
    script = "import sys; from scopegate.cli import main; main(['check']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=repo.root, text=True).split()
    assert {"scopegate.gate", "httpx", "scopegate.github"}.intersection(loaded) == {"scopegate.gate"}


def test_explain_finds_a_code_and_the_scope_in_a_pull_request(shop, tmp_path):
    clone, pull = Clone(shop, tmp_path), drifting(shop)
    (code,) = blocking(clone.report(pull)).values()
    assert f"/scopegate approve {code}" in clone.run("explain", code, "--pr", str(pull.number)).stdout
    assert "it is outside `search/**`" in clone.run("explain", "cart/total.py", "--pr", str(pull.number)).stdout
