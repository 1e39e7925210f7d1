"""The App or the Action, as its checks show it."""

import re

from scopegate.github.assessment import CHECK_NAME
from scopegate.github.check_run import PASSING
from scopegate.github.reproduce import ACTIONS_APP
from tests.standin.rules import required_check

from .outcome import expect


class Gate:
    """`app` and `name` are those of the check on pull requests to the trunk, once `discover` has seen one."""

    def __init__(self, sandbox):
        self._sandbox, self.app, self.name, self._is_required = sandbox, None, None, False

    def __str__(self):
        return "the Action" if self.is_action else f"the App {self.app['slug']}"

    @property
    def is_action(self):
        return self.app["slug"] == ACTIONS_APP

    def discover(self, pull):
        run = self.any_check(pull)
        self.app, self.name = run["app"], run["name"]
        self.passes(pull)

    def any_check(self, pull):
        """Wait for a check under any name that the gate gives one for the pull request's base."""
        names = (CHECK_NAME, f"{CHECK_NAME} ({pull['base']['ref']})")
        return self._sandbox.until(
            lambda: next((run for run in self._runs(pull) if run["name"] in names and run["conclusion"]), None),
            f"No check `{CHECK_NAME}` came on {pull['html_url']}. Is the App or the Action installed?",
        )

    def require(self):
        """Require the check on the trunk, from the gate's App alone."""
        if not self._is_required:
            self._sandbox.add_ruleset("required check", [required_check(self.name, self.app["id"])])
            self._is_required = True

    def passes(self, pull, after=None):
        """Wait until the newest check on a head is a pass, and is newer than the run `after`."""
        return self._wait(pull, after, "pass", lambda run: run["conclusion"] in PASSING)

    def blocks(self, pull, rule, after=None):
        """As `passes`, for a block by one rule. An error fails the check too, and must not count as one."""

        def is_blocked(run):
            titles = [each["title"] for each in self.annotations(run)]
            return run["conclusion"] not in PASSING and f"scopegate: {rule}" in titles

        return self._wait(pull, after, f"block for `{rule}`", is_blocked)

    def accepts(self, comment):
        """Wait for the reaction that says that a command was carried out."""
        self._sandbox.until(
            lambda: self._sandbox.get("issues", "comments", comment["id"])["reactions"]["+1"],
            f"{comment['html_url']} got no thumbs-up.",
        )

    def annotations(self, run):
        return self._sandbox.get("check-runs", run["id"], "annotations", per_page=100)

    def codes(self, run):
        """The codes that a blocked check shows. No API gives a job's summary, so the Action's are in annotations."""
        texts = [run["output"]["summary"] or "", *(each["message"] for each in self.annotations(run))]
        codes = sorted(set(re.findall(r"Code: `?([0-9a-f]{16})", " ".join(texts))))
        expect(codes, f"{run['html_url']} shows no code.")
        return codes

    def approval_of(self, run):
        return f"/scopegate approve {' '.join(self.codes(run))}"

    def _wait(self, pull, after, what, is_wanted):
        run = None

        def find():
            nonlocal run
            ours = (
                each for each in self._runs(pull) if (each["name"], each["app"]["id"]) == (self.name, self.app["id"])
            )
            run = next((each for each in ours if not after or each["id"] > after["id"]), None)
            return run and run["conclusion"] and is_wanted(run) and run

        def otherwise():
            if not run:
                return f"No new check came on {pull['html_url']}, where a {what} was due."
            return f"A {what} was due, but {run['html_url']} says {run['conclusion'] or run['status']}."

        return self._sandbox.until(find, otherwise)

    def _runs(self, pull):
        """The newest first."""
        runs = self._sandbox.get("commits", pull["head"]["sha"], "check-runs", per_page=100)["check_runs"]
        return sorted(runs, key=lambda run: -run["id"])
