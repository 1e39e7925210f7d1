"""Reproduce a pull request's verdict in a clone, with the user's token. Nothing is written to GitHub or the clone."""

import re
from collections.abc import Callable, Iterator

from scopegate.errors import Cause, GateError
from scopegate.git.fetch import borrowing_mirror
from scopegate.git.remotes import read_remote
from scopegate.git.repository import Repository
from scopegate.github import check_run
from scopegate.github.assessment import CHECK_NAME, Assessment, check_name
from scopegate.github.client import Client, GitHubError, Json, connect
from scopegate.github.login import Login, log_in, remotes_of
from scopegate.github.memory import recalled
from scopegate.github.pull import PullRequest, read_pull, route, sharing_the_head
from scopegate.github.replay.stacks import replays_of
from scopegate.model.context import Context
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named

_PULL = r"#?([0-9]{1,9})|(https?://[^/]+/[^/]+/[^/]+)/pull/([0-9]{1,9})(?:[/?#].*)?"
ACTIONS_APP = "github-actions"

Remark = Callable[[str], None]


def reproduce(clone: Repository, wanted: str, remark: Remark) -> Verdict:
    """Judge the pull request with a number or an address. `remark` is told why GitHub may show something else."""
    login, number = _locate(clone, wanted)
    with connect() as http:
        github = Client(http, login.hosts, lambda _: login.token)
        pull = _read(github, login, number)
        # The name is GitHub's own, since git is not let follow a renamed repository.
        with borrowing_mirror(clone, f"{login.hosts.web}/{pull.home.name}.git", login.token) as mirror:
            return Reproduction(github, mirror, remark).verdict(pull)


def _locate(clone: Repository, wanted: str) -> tuple[Login, int]:
    if found := re.fullmatch(_PULL, wanted.strip()):
        if found[1]:
            return log_in(remotes_of(clone)), int(found[1])
        if remote := read_remote(found[2]):
            return log_in([remote]), int(found[3])
    raise GateError("--pr takes a pull request's number or address.")


def _read(github: Client, login: Login, number: int) -> PullRequest:
    try:
        return read_pull(github, login.repository, number)
    except GitHubError as error:
        hints = {
            401: f"{login.source} has expired or is wrong.",
            404: "Check the number and that the token can read the repository, or give the pull request's address.",
        }
        raise GateError(f"{error} {hints.get(error.status, '')}".strip()) from None


def _explained(error: GateError) -> GateError:
    if error.cause is not Cause.FORBIDDEN:
        return error
    return GateError(f"{error} The token must read contents, issues and pull requests, for someone who can push.")


class Reproduction:
    """Judges as the App does if the App posted the check, and otherwise as the Action does."""

    def __init__(self, github: Client, mirror: Repository, remark: Remark) -> None:
        self._github, self._mirror, self._remark = github, mirror, remark

    def verdict(self, pull: PullRequest) -> Verdict:
        if pull.state == "merged":
            self._remark("This pull request is merged, so it is judged against the base that GitHub recorded for it.")
            base = pull.base._replace(tip=self._github.get(route(pull.home.name, "pulls", pull.number))["base"]["sha"])
            pull = pull._replace(base=base, trunk=base)
        runs = self._check_runs(pull)
        pulls = sharing_the_head(self._github, pull) if pull.state == "open" else [pull]
        if runs and runs[0]["app"]["slug"] != ACTIONS_APP:
            verdicts, shown = self._as_the_app(pulls, runs)
        else:
            verdicts, shown = list(self._as_the_action(pulls)), next(iter(runs), None)
        verdict = check_run.worst(verdicts)
        if (number := verdict.facts.context.number) != pull.number:
            self._remark(f"Pull request {number} has the same head, and so decides the check. This is its report.")
        if shown and pull.state == "open":
            self._compare(verdict, shown)
        return verdict

    def _check_runs(self, pull: PullRequest) -> list[Json]:
        """The gate's completed runs on the head, under any of its names, the newest first."""
        try:
            runs = list(self._github.each(route(pull.home.name, "commits", pull.head, "check-runs"), "check_runs"))
        except GitHubError:
            self._remark("The token cannot read checks, so what was approved with the App's buttons is left out.")
            return []
        names = (CHECK_NAME, check_name(pull.trunk.name, pull.home.default.name, ()))
        ours = [run for run in runs if run["name"] in names and run["app"] and run["conclusion"]]
        return sorted(ours, key=lambda run: -run["id"])

    def _as_the_app(self, pulls: list[PullRequest], runs: list[Json]) -> tuple[list[Verdict], Json]:
        """The verdicts of the pull requests that share the first one's check, and that check's run."""
        assessments = [Assessment(self._github, self._mirror, pull) for pull in pulls]
        name = _check_of(assessments[0])
        run = next((run for run in runs if run["name"] == name and run["app"]["slug"] != ACTIONS_APP), None)
        verdicts = []
        for assessment in (each for each in assessments if _check_of(each) == name):
            if context := run and recalled(run["output"]["text"] or "", assessment.context):
                verdicts.append(self._with_what_the_app_knew(assessment, context))
            else:
                self._remark("The App's check does not list its approvals, so those given with buttons are left out.")
                verdicts.append(next(self._as_the_action([assessment.pull])))
        return verdicts, run

    def _with_what_the_app_knew(self, assessment: Assessment, context: Context) -> Verdict:
        is_hidden, owner = assessment.context.owner_hidden, assessment.pull.home.name.partition("/")[0]
        if is_hidden and not context.owner_hidden:
            self._remark(f"The App can read {owner}/.github and your token cannot, so any policy there is left out.")
        elif context.owner_hidden and assessment.pull.home.owner_policy:
            self._remark(f"The App cannot read {owner}/.github, so its check leaves out the policy that applies here.")
        assessment.error = assessment.error and _explained(assessment.error)
        return assessment.verdict(context._replace(owner_hidden=is_hidden))

    def _as_the_action(self, pulls: list[PullRequest]) -> Iterator[Verdict]:
        for pull in pulls:
            for replay in replays_of(self._github, self._mirror, pull, _explained):
                if teams := replay.unreadable_teams():
                    self._remark(f"The token cannot read {named(teams, 6)}, so nobody counts as a member.")
                yield replay.verdict

    def _compare(self, verdict: Verdict, run: Json) -> None:
        if (run["conclusion"] in check_run.PASSING) != (verdict.exit_code == 0):
            self._remark(
                f"The check on GitHub says {run['conclusion']}. It may be out of date or from another version, or its "
                "token may see other teams, issues or policies than yours."
            )


def _check_of(assessment: Assessment) -> str:
    pull = assessment.pull
    return check_name(pull.trunk.name, pull.home.default.name, assessment.branches or ())
