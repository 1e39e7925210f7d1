"""The App and the Action find an undone commit, though they fetch no blob until they need it."""

from tests.app.running import FILES, RunningApp
from tests.rules.test_change_undone import FIX, FIXED, OLD, STALE, TITLE

PATHS = [f"search/part_{n}.py" for n in range(5)]


def stale_pull(shop):
    """Each file has versions of its own, which only the history holds."""

    def files(text):
        return {path: f"{text}\n\nNAME = '{path}'\n" for path in PATHS}

    shop.push(files(OLD))
    shop.push(files(FIXED), message=FIX)
    return shop.open_pull(files(STALE), title=TITLE)


def test_the_action_fetches_the_old_versions_at_once(action, shop, monkeypatch):
    def fetches():
        before = len(shop.github.requests)
        report = action(shop).report
        paths = [finding["path"] for finding in report["findings"] if finding["rule"] == "change-undone"]
        return paths, sum("info/refs" in request.path for request in shop.github.requests[before:])

    stale_pull(shop)
    paths, with_history = fetches()
    monkeypatch.setattr("scopegate.limits.RECENT_COMMITS", 0)
    assert (paths, fetches()) == (PATHS, ([], with_history - 1))


def test_the_app_links_the_commit(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github) as app:
        run = app.check(stale_pull(shop))
    assert f"{shop.html_url}/commit/{shop.branches['main']}" in run.summary
