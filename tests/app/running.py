"""The real App, with what tests ask of it."""

import json
import re
import subprocess
import time
from contextlib import suppress

import httpx

from demo.launcher import AppProcess
from scopegate.errors import GateError
from scopegate_app.store import Store
from scopegate_app.store.database import existing
from tests.repo import BIN, POLICY, scope
from tests.standin.records import wait_until

FILES = {
    POLICY: "forbidden: ['billing/**']\n",
    "search/rank.py": "WEIGHT = 1\n",
    "cart/total.py": "TAX = 1\n",
    "billing/charge.py": "FEE = 1\n",
}
SEARCH = scope("goal: Rank accented queries", "search/**")
INSIDE = {"search/rank.py": "WEIGHT = 2\n"}
OUTSIDE = {"cart/total.py": "TAX = 2\n"}
FORBIDDEN = {"billing/charge.py": "FEE = 2\n"}
PASSING = ("success", "neutral")


class RunningApp(AppProcess):
    def __init__(self, github, **settings):
        # Without bytecode, each server and worker would compile SQLAlchemy and the rest afresh.
        super().__init__(github, PYTHONDONTWRITEBYTECODE="", **settings)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=15)

    def metric(self, name):
        found = re.search(rf"^{re.escape(name)} (\S+)$", self.http.get("/metrics").text, re.M)
        return float(found[1]) if found else 0

    def settle(self):
        """Wait until every delivery has arrived and no job is left."""

        def is_idle():
            time.sleep(0.04)  # each look costs the server as much as a small job
            sent = len(self.github.webhooks.deliveries)
            self.github.webhooks.flush()
            return not self.metric("scopegate_queue_depth") and sent == len(self.github.webhooks.deliveries)

        try:
            wait_until(is_idle, 60, "the App to finish its jobs")
        except TimeoutError as error:
            error.add_note(self.log[-3000:])
            raise

    def check(self, pull, name=None):
        """The newest run on the head, once all is done."""
        self.settle()
        run = pull.repo.checks.latest(pull.head, name)
        assert run, self.log[-3000:]
        return run

    def command(self, *arguments, **settings):
        command = [BIN / "scopegate-app", *map(str, arguments)]
        return subprocess.run(command, env=self.environment | settings, capture_output=True, text=True, timeout=60)

    def context(self, pull):
        with existing(f"sqlite:///{self.folder}/data/scopegate.sqlite") as engine, suppress(GateError):
            return Store(engine).context(pull.repo.full_name, pull.number)

    def events(self):
        return [json.loads(line) for line in self.log.splitlines()]


def codes(run):
    return re.findall(r"Code: `(\w+)`", run.summary)


def replies(pull):
    return [comment.body for comment in pull.comments if comment.author.login == "scopegate[bot]"]


def drifting(repo, **options):
    return repo.open_pull(INSIDE | OUTSIDE, **{"body": SEARCH, "by": "claude[bot]"} | options)
