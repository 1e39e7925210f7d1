"""The client against answers that the stand-in does not give."""

import httpx
import pytest
import respx

from scopegate.github.client import Client, GitHubError, Hosts, Unavailable, connect, path

HOSTS = Hosts.of("https://git.invalid")


@pytest.fixture
def api():
    with respx.mock(base_url="https://git.invalid/api", assert_all_called=False) as router:
        yield router


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr("scopegate.github.client.sleep", slept.append)
    return slept


@pytest.fixture
def client(waits):
    with connect() as http:
        yield Client(http, HOSTS, lambda refused: "fresh" if refused else "held", patience=5)


@pytest.mark.parametrize(
    ("web", "api", "graphql"),
    [
        ("", "https://api.github.com", "https://api.github.com/graphql"),
        ("https://acme.ghe.com/", "https://api.acme.ghe.com", "https://api.acme.ghe.com/graphql"),
        ("https://git.invalid", "https://git.invalid/api/v3", "https://git.invalid/api/graphql"),
    ],
)
def test_addresses_follow_from_the_web_address(web, api, graphql):
    assert Hosts.of(web)[1:] == (api, graphql)
    assert Hosts.of(api=api) == Hosts.of(web)


def test_no_name_can_change_the_path():
    assert path("a", "../b?c#{d}", "..") == "/a/%2E%2E%2Fb%3Fc%23%7Bd%7D/%2E%2E"


@pytest.mark.parametrize(
    "trouble",
    [httpx.Response(520, text="<html>"), httpx.Response(200, text="{"), httpx.ReadTimeout(""), httpx.ConnectError("")],
)
def test_what_may_pass_is_tried_again_but_a_write_is_not_repeated_blindly(api, client, trouble):
    api.get("/v3/x").side_effect = [trouble, httpx.Response(200, json=[1])]
    assert client.get("/x") == [1]
    write = api.post("/v3/x").mock(side_effect=[trouble])
    with pytest.raises(Unavailable):
        client.send("POST", "/x", {}, once=True)
    assert (write.call_count, write.calls[0].request.headers["x-github-api-version"]) == (1, "2022-11-28")


def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_handed_on(api, client, waits):
    api.get("/v3/x").side_effect = [
        httpx.Response(429, headers={"retry-after": "3"}),
        httpx.Response(403, json={"message": "You have exceeded a secondary rate limit"}),
    ]
    with pytest.raises(Unavailable) as caught:
        client.get("/x")
    assert (waits, caught.value.wait) == ([3], 60)


def test_graphql_reports_limits_and_time_outs_with_a_200(api, client):
    spent = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "99999999999"}
    api.post("/graphql").side_effect = [
        httpx.Response(200, json={"errors": [{"message": "Something went wrong"}]}),
        httpx.Response(200, json={"data": {"a": None}, "errors": [{"type": "NOT_FOUND"}]}),
        httpx.Response(200, json={"data": {"a": None}, "errors": [{"type": "FORBIDDEN", "path": ["a"]}]}),
        httpx.Response(200, json={"errors": [{"type": "RATE_LIMITED"}]}, headers=spent),
    ]
    assert client.query("{a}") == {"a": None}
    with pytest.raises(GitHubError, match="refused a"):
        client.query("{a}")
    with pytest.raises(Unavailable) as caught:
        client.query("{a}")
    assert caught.value.wait == 3600


@pytest.mark.parametrize(
    "error", [{"type": "SERVICE_UNAVAILABLE"}, {"type": "INTERNAL"}, {"message": "Timeout on A.b", "locations": []}]
)
def test_a_fault_inside_graphql_is_tried_again(api, client, error):
    api.post("/graphql").side_effect = [httpx.Response(200, json=body) for body in ({"errors": [error]}, {"data": [1]})]
    assert client.query("{a}") == [1]


@pytest.mark.parametrize("body", ["{}", "[]", "null", '{"data": null, "errors": [{"type": "NOT_FOUND"}]}'])
def test_an_answer_without_data_is_explained(api, client, body):
    api.post("/graphql").respond(200, text=body)
    with pytest.raises(GitHubError, match="holds no data"):
        client.query("{a}")


def test_only_the_repository_s_own_ip_allow_list_stops_a_query(api, client):
    def walled(*path):
        error = {"type": "FORBIDDEN", "path": path, "message": "The `x` organization has an IP allow list enabled"}
        return httpx.Response(200, json={"data": {"a": None}, "errors": [error]})

    linked = walled("repository", "pullRequest", "closingIssuesReferences", "nodes", 0)
    api.post("/graphql").side_effect = [linked, walled("issue0"), walled("repository")]
    assert client.query("{a}") == client.query("{a}") == {"a": None}
    with pytest.raises(GitHubError, match="IP allow list"):
        client.query("{a}")


def test_a_missing_permission_is_not_a_rate_limit(api, client):
    api.get("/v3/x").respond(403, json={"message": "No"}, headers={"x-accepted-github-permissions": "checks=write"})
    with pytest.raises(GitHubError, match="checks=write"):
        client.get("/x")


def test_a_refused_token_is_renewed_once(api, client):
    route = api.get("/v3/x").respond(401)
    with pytest.raises(GitHubError):
        client.get("/x")
    assert [call.request.headers["authorization"] for call in route.calls] == ["Bearer held", "Bearer fresh"]


def test_a_redirected_write_stays_a_write_and_the_token_stays_on_its_host(api, client):
    api.post("/v3/old").respond(301, headers={"location": "/api/v3/new"})
    api.post("/v3/new", json={"a": 1}).respond(201, json={"id": 1})
    assert client.send("POST", "/old", {"a": 1}) == {"id": 1}
    api.get("/v3/list").respond(200, json={"runs": [1]}, headers={"link": '<https://other.invalid/2>; rel="next"'})
    with pytest.raises(GitHubError, match="another host"):
        list(client.each("/list", "runs"))


@pytest.mark.parametrize(
    "body",
    [
        {"message": "You have exceeded a secondary rate limit."},
        {"errors": [{"message": "Please wait a few minutes.", "locations": []}]},
        {"data": {"a": None}, "errors": [{"type": "FORBIDDEN", "message": "Slow down", "path": ["a"]}]},
        {},
    ],
)
def test_a_secondary_limit_can_come_with_a_200(api, client, waits, body):
    limited = httpx.Response(200, json=body, headers={"retry-after": "3"})
    api.post("/graphql").side_effect = [limited, httpx.Response(200, json={"data": [1]})]
    assert (client.query("{a}"), waits) == ([1], [3])


def test_a_secondary_limit_is_not_taken_for_a_list(api, client, waits):
    limited = httpx.Response(200, json={"message": "A secondary rate limit"}, headers={"retry-after": "2"})
    api.get("/v3/x").side_effect = [limited, httpx.Response(200, json=[1])]
    assert (list(client.each("/x")), waits) == ([1], [2])


def test_the_last_answer_before_a_limit_is_used(api, client, waits):
    headers = {"retry-after": "3", "x-ratelimit-remaining": "0"}
    api.post("/graphql").respond(200, json={"data": {"a": None}, "errors": [{"type": "NOT_FOUND"}]}, headers=headers)
    api.post("/v3/x").respond(201, json={"id": 1}, headers=headers)
    assert (client.query("{a}"), client.send("POST", "/x", {}), waits) == ({"a": None}, {"id": 1}, [])
