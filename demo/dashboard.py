"""`make demo-dashboard`: the real App on loopback, with twelve weeks of sample pull requests and a few open ones."""

import contextlib
import signal
import sys
import time

from tqdm import tqdm

from demo import history, shop
from demo.launcher import AppProcess
from scopegate.record.pull import WEEK, week_of
from scopegate_app.ledger.writer import Ledger
from scopegate_app.store.database import connect
from tests.standin import GitHub

POLICY = "forbidden: ['shop/billing/**']\nprotected: ['migrations/**', 'deploy/**']\n"


@contextlib.contextmanager
def serving(github, database_url=None):
    """The App with its pages on, the shop, and the App's own ledger."""
    url, key = database_url or f"sqlite:///{github.root / 'app.db'}", github.root / "receipt-key.pem"
    with AppProcess(github, sign_in=True, SCOPEGATE_DATABASE_URL=url, SCOPEGATE_RECEIPT_KEY_FILE=key) as app:
        repo = shop.create(github)
        repo.push({".github/scopegate.yml": POLICY})
        ledger = Ledger(connect(url), key)
        try:
            yield app, repo, ledger
        finally:
            ledger.engine.dispose()


def enter_history(repo, ledger, count):
    """Only the dates are invented, which is why these do not go through the webhook."""
    now = time.time()
    start = week_of(now) - 11 * WEEK
    for n, story in enumerate(tqdm(history.stories(count), "Evaluating", leave=False, disable=None)):
        number, at = repo.next_number(), start + (now - start) * (n / count) ** 0.85
        for push, entry in enumerate(history.entries(repo, story, number)):
            ledger.record(repo.id, repo.full_name, entry, at=at + 600 * push)
        ledger.close(repo.id, number, story.merged)


def open_pulls(repo):
    """Returns the check run of the one that drifts."""
    migration = {"migrations/0002_gifts.sql": "CREATE TABLE gifts (name text);\n"}
    repo.open_pull(migration, title="Add a table of gifts", by="claude[bot]").wait_for_check(timeout=60)
    spaces = {"shop/text.py": shop.TEXT.replace("text.strip()", '" ".join(text.split())')}
    body = "```scope\nshop/pages/**\n```"
    repo.open_pull(spaces, title="Ignore double spaces on pages", body=body, by="cursor[bot]").wait_for_check(
        timeout=60
    )
    return shop.open_drifting_pull(repo).wait_for_check(timeout=60)


def main():
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with contextlib.suppress(KeyboardInterrupt), GitHub() as github, serving(github) as (app, repo, ledger):
        github.browser_user = "lead"
        enter_history(repo, ledger, 160)
        run = open_pulls(repo)
        print(f"Dashboard:  {app.url}/repos/{repo.full_name}\nEvidence:   {run.details_url}")
        print("A stand-in for GitHub signs you in as `lead`. Stop with Ctrl-C.", flush=True)
        app.process.wait()


if __name__ == "__main__":
    main()
