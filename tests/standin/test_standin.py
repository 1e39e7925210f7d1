"""The stand-in refuses what GitHub refuses; otherwise the tests that rely on it would prove nothing."""

import base64
import subprocess
import time

import httpx
import jwt
import psycopg
import pytest

from tests.standin import Executable, Symlink
from tests.standin.contract import Contract


def client(github, token):
    return httpx.Client(base_url=github.api_url, headers={"Authorization": f"Bearer {token}"}, verify=False)


def as_app(github, key=None, lifetime=540):
    claims = {"iss": str(github.app.id), "iat": int(time.time()) - 60, "exp": int(time.time()) + lifetime}
    return client(github, jwt.encode(claims, key or github.app.private_key, "RS256"))


@pytest.fixture
def shop(github):
    return github.repository("acme/shop", {"a.py": "a = 1\n"})


def test_app_tokens_need_the_apps_key_and_can_only_narrow(github, shop):
    other = github.repository("acme/other")
    mint = f"/app/installations/{shop.installation.id}/access_tokens"
    assert as_app(github, github.actions_app.private_key).post(mint).status_code == 401
    assert as_app(github, lifetime=900).post(mint).status_code == 401
    assert as_app(github).post(mint, json={"permissions": {"contents": "write"}}).status_code == 422
    narrow = {"permissions": {"contents": "read"}, "repository_ids": [shop.id]}
    api = client(github, as_app(github).post(mint, json=narrow).json()["token"])
    assert api.get("/repos/acme/shop/contents/a.py").status_code == 200
    assert api.get("/repos/acme/shop/pulls").status_code == 403
    assert api.get(other.api_url).status_code == 404


def test_git_serves_a_forks_head_without_blobs_to_a_token_only(github, shop, tmp_path):
    files = {'é "x".sh': Executable("true\n"), "link": Symlink("a.py"), "a.py": None}
    pull = shop.open_pull(files, fork=shop.fork("visitor"))
    header = "Authorization: Basic " + base64.b64encode(f"x-access-token:{shop.token()}".encode()).decode()

    def git(*args):
        env = {"GIT_TERMINAL_PROMPT": "0"}
        return subprocess.run(["git", "-C", tmp_path, *args], env=env, capture_output=True, text=True).stdout

    git("init", "--bare")
    fetch = ("fetch", "--filter=blob:none", shop.clone_url, "refs/pull/1/head:pull")
    git(*fetch)
    assert git("for-each-ref") == ""
    git("-c", f"http.extraHeader={header}", *fetch)
    assert git("rev-parse", "pull").strip() == pull.head
    assert git("ls-tree", "-z", "--format=%(objectmode)", "pull") == "120000\x00100755\x00"
    assert git("rev-list", "--objects", "--missing=print", "pull").count("?") == 3


ANNOTATION = {"path": "a.py", "start_line": 1, "end_line": 2, "annotation_level": "notice", "message": "m"}
OUTPUT = {"title": "t", "summary": "s"}


@pytest.mark.parametrize(
    "fields",
    [
        {"status": "completed"},
        {"colour": "red"},
        {"details_url": None},
        {"head_sha": "1" * 40},
        {"output": OUTPUT | {"summary": "é" * 40_000}},
        {"output": OUTPUT | {"annotations": [ANNOTATION] * 51}},
        {"output": OUTPUT | {"annotations": [ANNOTATION | {"start_line": 0}]}},
        {"output": OUTPUT | {"annotations": [ANNOTATION | {"start_column": 1}]}},
        {"output": OUTPUT | {"annotations": [ANNOTATION | {"title": "t" * 256}]}},
        {"actions": [{"label": "l", "description": "d", "identifier": "i" * 21}]},
    ],
)
def test_check_runs_past_a_limit_are_refused(github, shop, fields):
    run = {"name": "gate", "head_sha": shop.branches["main"]} | fields
    assert client(github, shop.token()).post("/repos/acme/shop/check-runs", json=run).status_code == 422


def test_annotations_add_up_and_a_completed_run_stays_completed(github, shop):
    pull, api = shop.open_pull({"a.py": "a = 2\n"}), client(github, shop.token())
    output = {"output": OUTPUT | {"annotations": [ANNOTATION]}}
    run = {"name": "gate", "head_sha": pull.head, "conclusion": "failure"}
    url = api.post("/repos/acme/shop/check-runs", json=run | output).json()["url"]
    updated = api.patch(url, json={"status": "in_progress"} | output).json()
    assert (updated["status"], updated["output"]["annotations_count"]) == ("completed", 2)


QUERY = """query($number: Int!) { repository(owner: "acme", name: "shop") {
  object(expression: "main:a.py") { ... on Blob { text } }
  mergeQueue { entries(first: 5) { nodes { position headCommit { oid } pullRequest { number } } } }
  pullRequest(number: $number) {
    author { __typename login } headRefOid stack { baseRefName } commits(last: 1) { nodes { commit { message } } }
    userContentEdits(first: 2) { nodes { diff editor { login } } pageInfo { hasNextPage } }
    closingIssuesReferences(first: 5) { nodes { body } }
    comments(last: 1) { nodes { body lastEditedAt } } reviews(first: 5) { nodes { state commit { oid } } }
} } }"""


def test_graphql_shows_history_links_and_queues(enterprise_github):
    github = enterprise_github
    shop = github.repository("acme/shop", {"a.py": "a = 1\n"})
    shop.open_issue(body="the ask")
    pull = shop.open_pull({"b.py": ""}, body="one", by="helper[bot]")
    pull.edit("two")
    pull.edit("Fixes #1", by="lead")
    pull.delete_revision(1)
    pull.comment("hello")
    pull.review()
    group, api = shop.merge_queue.add(pull), client(github, shop.token())

    def ask(number):
        return api.post(github.graphql_url, json={"query": QUERY, "variables": {"number": number}}).json()

    data = ask(2)["data"]["repository"]
    assert data["object"] == {"text": "a = 1\n"}
    assert data["mergeQueue"]["entries"]["nodes"][0]["headCommit"]["oid"] == group.head
    assert data["pullRequest"]["author"] == {"__typename": "Bot", "login": "helper"}
    assert [edit["diff"] for edit in data["pullRequest"]["userContentEdits"]["nodes"]] == ["Fixes #1", None]
    assert data["pullRequest"]["closingIssuesReferences"]["nodes"] == [{"body": "the ask"}]
    assert ask(9)["errors"][0]["type"] == "NOT_FOUND"


def test_every_act_is_announced(github, shop):
    """Under `make test-all`, this also holds each kind of payload to its schema."""
    shop.open_issue().edit("more")
    pull = shop.open_pull({"b.py": ""}, draft=True, labels=["docs"])
    pull.ready_for_review()
    shop.push({"c.py": ""})
    pull.rebase()
    pull.comment("one", via_app=github.create_app("agent")).edit("two")
    pull.comments[0].delete()
    pull.review().dismiss()
    upper = shop.open_pull({"d.py": ""})
    upper.stack_on(pull)
    upper.retarget("main")
    button = {"label": "Go", "description": "Go", "identifier": "go"}
    run = shop.checks.create({"name": "gate", "head_sha": pull.head, "conclusion": "failure", "actions": [button]})
    run.click("go")
    run.rerequest()
    run.suite.rerequest()
    shop.merge_queue.merge(shop.merge_queue.add(pull))
    upper.merge()
    shop.rename("store")
    github.remove_from_installation(github.repository("acme/other"))
    github.suspend(shop.installation)
    github.suspend(shop.installation, None)
    github.uninstall(shop.installation)
    assert len({(d.event, d.payload.get("action")) for d in github.webhooks.deliveries}) == 25
    assert shop.git.text("ls-tree", "--name-only", "main").split() == ["a.py", "b.py", "c.py", "d.py"]


def test_every_reading_route_answers(github, shop):
    pull = shop.open_pull({"b.py": ""}, labels=["docs"])
    comment, workflow = pull.comment("hello"), pull.workflow_run()
    pull.review()
    shop.require_check(app=github.app)
    github.team("acme/leads", children=[github.team("acme/core", ["lead"])])
    run = shop.checks.create({"name": "gate", "head_sha": pull.head, "output": OUTPUT | {"annotations": [ANNOTATION]}})
    in_repo = f"""/pulls /pulls/1 /pulls/1/commits /pulls/1/reviews /issues/1 /issues/1/comments /contents/a.py
        /issues/comments/{comment.id} /commits/{pull.head}/pulls /commits/{pull.head}/check-runs /check-runs/{run.id}
        /check-runs/{run.id}/annotations /check-suites/{run.suite.id}/check-runs /git/ref/heads/main /branches/main
        /rules/branches/main /collaborators/maintainer/permission /actions/runs /actions/runs/{workflow.id}/jobs"""
    number = shop.installation.id
    paths = {
        client(github, shop.actions_token(checks="read", actions="read")): [
            shop.api_url + p for p in ["", *in_repo.split()]
        ],
        client(github, shop.token()): ["/installation/repositories", "/orgs/acme/teams/leads/memberships/lead"],
        client(github, github.user_token("maintainer", github.app)): [
            *("/user", "/user/installations", f"/user/installations/{number}/repositories")
        ],
        as_app(github): ["/app", "/app/installations", "/app/hook/deliveries", "/repos/acme/shop/installation"],
    }
    assert {path: api.get(path).status_code for api in paths for path in paths[api]} == {
        path: 200 for listed in paths.values() for path in listed
    }


def test_lists_are_paged_and_faults_run_out(github, shop):
    issue, api = shop.open_issue(), client(github, shop.token())
    for number in range(3):
        issue.comment(str(number))
    github.faults.rate_limit("GET .*/comments", status=429)
    url = "/repos/acme/shop/issues/1/comments?per_page=2"
    assert api.get(url).headers["Retry-After"] == "1"
    assert [comment["body"] for comment in api.get(api.get(url).links["next"]["url"]).json()] == ["2"]


def test_held_deliveries_can_be_reordered_and_repeated(github, shop):
    with github.webhooks.held() as held:
        shop.open_issue().close()
        held[:] = [held[1], held[0], held[1]]
    closed, opened, again = github.webhooks.deliveries[-3:]
    assert (closed.payload["action"], opened.payload["action"], again.guid) == ("closed", "opened", closed.guid)


@pytest.mark.rig
def test_the_contract_notices_breaches():
    contract = Contract()
    assert contract.check_query('{ repository(owner: "a", name: "b") { colour } }')
    assert contract.check_webhook("push", {"ref": "refs/heads/main"})
    assert contract.check_call("GET", "/app", {}, None, 200, {"id": "one"})
    assert contract.check_call("GET", "/app/installations", {"colour": "red"}, None, 200, [])
    assert not contract.check_call("GET", "/app/installations", {"page": "2"}, None, 200, [])


@pytest.mark.rig
def test_postgres_keeps_what_was_committed_across_a_crash(postgres, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("create table kept as select 7")
    postgres.restart()
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("select * from kept").fetchall() == [(7,)]
