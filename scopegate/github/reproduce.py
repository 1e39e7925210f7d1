"""Reproduce a pull request's verdict in a clone, with the user's token. Nothing is written to GitHub or the clone."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from scopegate.errors import Cause, GateError
from scopegate.git.fetch import borrowing_mirror
from scopegate.git.remotes import read_remote
from scopegate.git.repository import Repository
from scopegate.github import check_run
from scopegate.github.assessment import CHECK_NAME, Assessment, check_name
from scopegate.github.client import Client, GitHubError, Json, connect
from scopegate.github.login import Login, log_in, remotes_of
from scopegate.github.memory import recalled
from scopegate.github.protection import required_checks
from scopegate.github.pull import PullRequest, read_pull, route, sharing_the_head
from scopegate.github.replay.replayed_pull import ReplayedPull
from scopegate.github.replay.stacks import replays_of
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named

_PULL = r"#?([0-9]{1,9})|(https?://[^/]+/[^/]+/[^/]+)/pull/([0-9]{1,9})(?:[/?#].*)?"
_BLOCKING = ("failure", "action_required")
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
    """Judges as the App does if the App posted the check, and otherwise as the Action does.

    Where several posted it, each is reproduced and the worst verdict stands. So a forged check cannot hide a real one.
    """

    def __init__(self, github: Client, mirror: Repository, remark: Remark) -> None:
        self._github, self._mirror, self._remark = github, mirror, cache(remark)  # each remark is made once

    def verdict(self, pull: PullRequest) -> Verdict:
        if pull.state == "merged":
            self._remark("This pull request is merged, so it is judged against the base that GitHub recorded for it.")
            base = pull.base._replace(tip=self._github.get(route(pull.home.name, "pulls", pull.number))["base"]["sha"])
            pull = pull._replace(base=base, trunk=base)
        runs = self._from_required_sources(pull, self._check_runs(pull))
        pulls = sharing_the_head(self._github, pull) if pull.state == "open" else [pull]
        jobs = [run for run in runs if run["app"]["slug"] == ACTIONS_APP]
        verdicts, shown = self._as_the_app(pulls, [run for run in runs if run not in jobs])
        if jobs or not verdicts:
            verdicts += self._as_the_action(pulls)
        verdict = check_run.worst(verdicts)
        if (number := verdict.facts.context.number) != pull.number:
            self._remark(f"Pull request {number} has the same head, and so decides the check. This is its report.")
        if pull.state == "open":
            self._compare(verdict, shown + jobs[:1])
        return verdict

    def _check_runs(self, pull: PullRequest) -> list[Json]:
        """List the gate's completed runs on the head, under any of its names, the newest first."""
        try:
            runs = list(self._github.each(route(pull.home.name, "commits", pull.head, "check-runs"), "check_runs"))
        except GitHubError:
            self._remark(
                "The token cannot read checks, so the verdict is not compared with GitHub's, and whatever was "
                "approved, pinned or revoked with the App's buttons is left out."
            )
            return []
        ours = [run for run in runs if run["name"] in _check_names(pull) and run["app"] and run["conclusion"]]
        return sorted(ours, key=lambda run: -run["id"])

    def _from_required_sources(self, pull: PullRequest, runs: list[Json]) -> list[Json]:
        """Keep the runs that GitHub counts. Any App can post under the gate's name, unless a rule names the source."""
        if not runs:
            return []
        required = required_checks(self._github, pull.home.name, pull.trunk.name)
        sources = {source for name, source in required if source and name in _check_names(pull)}
        return [run for run in runs if not sources or run["app"]["id"] in sources]

    def _as_the_app(self, pulls: list[PullRequest], runs: list[Json]) -> tuple[list[Verdict], list[Json]]:
        """Judge the pull requests that share the first one's check. Also returns each App's newest run of it."""
        if not runs:
            return [], []
        assessments = [Assessment(self._github, self._mirror, pull) for pull in pulls]
        name = _check_of(assessments[0])
        newest = list({run["app"]["id"]: run for run in reversed(runs) if run["name"] == name}.values())
        sharing = [each for each in assessments if _check_of(each) == name]
        return [self._with_what_the_app_stored(each, run) for each in sharing for run in newest], newest

    def _with_what_the_app_stored(self, assessment: Assessment, run: Json) -> Verdict:
        if not (context := recalled(run["output"]["text"] or "", assessment.context)):
            self._remark("The App's check does not hold what the App has stored, so presses of buttons are left out.")
            return self._judged(ReplayedPull(self._github, self._mirror, assessment.pull, _explained))
        is_hidden, owner = assessment.context.owner_hidden, assessment.pull.home.name.partition("/")[0]
        if is_hidden and not context.owner_hidden:
            self._remark(f"The App can read {owner}/.github and your token cannot, so any policy there is left out.")
        elif context.owner_hidden and assessment.pull.home.owner_policy:
            self._remark(f"The App cannot read {owner}/.github, so its check leaves out the policy that applies here.")
        assessment.error = assessment.error and _explained(assessment.error)
        self._name_unreadable_teams(assessment)
        return assessment.verdict(context._replace(owner_hidden=is_hidden))

    def _as_the_action(self, pulls: list[PullRequest]) -> Iterator[Verdict]:
        for pull in pulls:
            yield from map(self._judged, replays_of(self._github, self._mirror, pull, _explained))

    def _judged(self, replay: ReplayedPull) -> Verdict:
        if teams := replay.unreadable_teams():
            self._remark(f"The token cannot read {named(teams, 6)}, so nobody counts as a member.")
        return replay.verdict

    def _name_unreadable_teams(self, assessment: Assessment) -> None:
        trusted = [name for layer in assessment.policy.all for trust in layer.trust for name in trust.who]
        if teams := assessment.people.unreadable_teams(trusted):
            self._remark(f"The token cannot read {named(teams, 6)}, so the author does not count as a member.")

    def _compare(self, verdict: Verdict, runs: list[Json]) -> None:
        """Refuse to pass what GitHub blocks: its check may have had a floor or a pin that this token cannot see."""
        blocking = next((run for run in runs if run["conclusion"] in _BLOCKING), None)
        if blocking and not verdict.exit_code:
            raise GateError(_unexplained(verdict, blocking))
        if runs and not blocking and verdict.exit_code:
            self._remark(
                f"The check on GitHub says {runs[0]['conclusion']}. It may be out of date or from another version, or "
                "its token may see other teams, issues or policies than yours."
            )


def _unexplained(verdict: Verdict, run: Json) -> str:
    floor = ""
    if verdict.facts.context.owner_hidden:
        floor = "Your token sees no `.github` repository of the owner's, so a floor there may be the reason. "
    return (
        f"The check on GitHub blocks this pull request, and nothing that your token can read explains why. {floor}"
        f"Read the check, and run it again if it is out of date: {run['html_url']}"
    )


def _check_names(pull: PullRequest) -> tuple[str, str]:
    return CHECK_NAME, check_name(pull.trunk.name, pull.home.default.name, ())


def _check_of(assessment: Assessment) -> str:
    pull = assessment.pull
    return check_name(pull.trunk.name, pull.home.default.name, assessment.branches or ())
