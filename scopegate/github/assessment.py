"""Judge a pull request from GitHub. Each interface supplies what it remembers, and all else is the same."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property, partial

from scopegate.approvals import bars_requesters
from scopegate.codes import digest
from scopegate.errors import GateError
from scopegate.gate import failed
from scopegate.git.fetch import fetch_commits
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.github.authority import Authority
from scopegate.github.client import Client, Unavailable
from scopegate.github.codeowners import CodeOwners, read_codeowners
from scopegate.github.issues import IssueReader
from scopegate.github.people import People
from scopegate.github.pinning import SeenCommits
from scopegate.github.pins import pins_of
from scopegate.github.pull import Branch, PullRequest
from scopegate.github.redaction import evaluate_redacted, without_confidential
from scopegate.github.requesters import requesters_on_github, with_requesters
from scopegate.github.required import NamedPeople
from scopegate.model.context import Context, Issue, Pin
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.policy.load import load_policy, load_sound_layers
from scopegate.policy.source import may_include, policy_for

CHECK_NAME = "scopegate"

Engine = Callable[[Repository, Request, Sequence[Issue]], Verdict]


def check_name(trunk: str, default: str, branches: tuple[str, ...]) -> str:
    """The check's name for a trunk. `branches` must be the default branch's, or a lax branch could name itself."""
    is_shared = trunk == default or any(fnmatchcase(trunk, pattern) for pattern in branches)
    return CHECK_NAME if is_shared else f"{CHECK_NAME} ({trunk})"


def included_digest(source: PolicySource) -> str:
    """Digest the files that a policy includes. It is empty for a policy that can include none."""
    if not may_include(source):
        return ""
    return digest([(each.path, each.content, each.problem) for each in source.all if each.role == "include"])


class Assessment:
    """One pull request, with all that its verdict needs. `verdict` can be asked again as decisions are added.

    `pins` and `read_until` are what a store holds. `failure` is a reason, known to the caller, not to run the engine.
    `branches` is that key of the default branch's policy, or None if the policy cannot be read.
    `included` is a digest of the files that it includes.
    """

    def __init__(
        self,
        github: Client,
        repository: Repository,
        pull: PullRequest,
        pins: tuple[Pin, ...] = (),
        read_until: str = "",
        failure: str = "",
    ) -> None:
        self.pull = pull
        self.error = GateError(failure) if failure else None
        self.policy = Policy()
        self._layers: Sequence[Policy] = ()
        self.included = ""
        self.branches: tuple[str, ...] | None = None
        self.context = _bare_context(pull)._replace(pins=pins)
        self.is_pinned = False
        self.issue_urls: list[str] = []  # also of the private issues that the context leaves out
        self.people = People(github, pull.home.name)
        self.commits = SeenCommits(github, repository, pull)
        self._repository = repository
        self._confidential_issues: list[Issue] = []
        self._sought: set[str] = set()
        read_ask, read_requesters = partial(self._read_ask, github, read_until), partial(self._read_requesters, github)
        for step in (self._fetch, self._read_policy, self._read_teams, read_ask, read_requesters):
            try:
                step()
            except Unavailable:
                raise
            except GateError as error:
                self.error = self.error or error

    def request(self, context: Context) -> Request:
        return self._request(self.pull.trunk)._replace(context=context)

    def verdict(self, context: Context, engine: Engine = evaluate_redacted) -> Verdict:
        """Judge the change. `context` is `self.context`, with the caller's decisions and other pull requests added."""
        verdict = self._evaluate(context, engine)
        if verdict.failure:
            return verdict
        try:
            return self._named_people(with_requesters(verdict)).counted_verdict()
        except Unavailable:
            raise
        except GateError as error:
            return failed(str(error), verdict.facts.context, self.policy, self.pull.head, error.cause)

    def authority(self, verdict: Verdict, *, buttons: bool) -> Authority:
        return Authority(self.people, verdict, self._named_people(verdict), buttons=buttons)

    def _named_people(self, verdict: Verdict) -> NamedPeople:
        return NamedPeople(self.people, verdict, lambda: self._codeowners)

    def _evaluate(self, context: Context, engine: Engine) -> Verdict:
        if self.error:
            return self._failed(self.error, context)
        if context.reviewed:
            self._fetch_reviewed(context.reviewed.head)
        try:
            return engine(self._repository, self.request(context), self._confidential_issues)
        except GateError as error:  # the engine itself could not be run
            return self._failed(error, context)

    def _failed(self, error: GateError, context: Context) -> Verdict:
        return failed(str(error), without_confidential(context), self.policy, self.pull.head, error.cause)

    def _request(self, trunk: Branch) -> Request:
        pull, home = self.pull, self.pull.home
        tips = tuple(dict.fromkeys((trunk.tip, home.default.tip)))
        return Request(pull.base.tip, pull.head, policy_refs=tips, owner_policy=home.owner_policy)

    def _fetch(self) -> None:
        pull = self.pull
        wanted = {f"branch {branch.name}": branch.tip for branch in (pull.base, pull.home.default, pull.trunk)}
        if pull.base.tip not in wanted.values():  # in a merge group, it is the entry ahead
            wanted["merge queue"] = pull.base.tip
        if not self.error:  # else only the policy is needed, to say who may override
            wanted[pull.held_as("pull")] = pull.head
        fetch_commits(self._repository, wanted)

    def _fetch_reviewed(self, head: str) -> None:
        """Try once to fetch a head that a force push may have dropped. The report says so if it is gone."""
        if head not in self._sought:
            self._sought.add(head)
            with self._repository.without_retries(), suppress(GateError):
                fetch_commits(self._repository, {self.pull.held_as("reviewed"): head})

    def _read_policy(self) -> None:
        pull, default = self.pull, self.pull.home.default
        with Objects(self._repository) as objects:
            sources = {
                branch: policy_for(objects, self._request(branch), branch.tip) for branch in {default, pull.trunk}
            }
        valid = _valid(sources[pull.trunk])
        self.policy = valid or Policy()
        self._layers = (valid or load_sound_layers(sources[pull.trunk])).all  # they judge a change that mends the rest
        self.included = included_digest(sources[default])
        if shared := _valid(sources[default]):
            self.branches = shared.branches

    def _read_teams(self) -> None:
        """Find which of the policy's teams the author is in. A lane only restricts, so none may be left unknown."""
        author = self.pull.author
        if not author or author.bot:
            return
        layers = self._layers
        in_lanes = {name for layer in layers if not layer.is_on_trial for lane in layer.lanes for name in lane.who}
        names = {name for layer in layers for entry in layer.lanes + layer.trust for name in entry.who}
        own = [name for name in sorted(names) if "/" in name and self.people.is_named(author.login, name)]
        self.context = self.context._replace(author=author._replace(teams=tuple(name[1:] for name in own)))
        if unknown := self.people.unreadable_teams(in_lanes.difference(own)):
            raise GateError(
                f"The policy has a lane for {', '.join(unknown)}, and the gate's token cannot read who is in it. Check "
                "the team's name, give the gate a token that can read teams, or name the people in the lane."
            )

    def _read_ask(self, github: Client, read_until: str) -> None:
        reader = IssueReader(github, self.pull, self.people)
        quotable: list[Issue] = []
        for linked in reader.present():
            self.issue_urls.append(linked.id)
            now = linked.revisions[-1]
            issue = Issue(linked.title, now.text or "", linked.url, linked.author, reader.is_by_person(linked, now))
            if linked.is_confidential:
                self._confidential_issues.append(issue)
            else:
                quotable.append(issue)
        pins = pins_of(self.pull, reader, self.context.pins, read_until)
        self.context = self.context._replace(issues=tuple(quotable), pins=pins, unread_issues=reader.unread())
        self.is_pinned = True

    def _read_requesters(self, github: Client) -> None:
        if bars_requesters(self._layers):
            self.context = self.context._replace(requesters=tuple(requesters_on_github(github, self.pull)))

    @cached_property
    def _codeowners(self) -> CodeOwners:
        with Objects(self._repository) as objects:
            return CodeOwners(read_codeowners(objects, self.pull.trunk.tip))


def _valid(source: PolicySource) -> Policy | None:
    """The policy, or None if it is invalid. The engine reports that, and lets through the change that mends it."""
    try:
        return load_policy(source)
    except GateError:
        return None


def _bare_context(pull: PullRequest) -> Context:
    return Context(
        repository_url=pull.home.url,
        number=pull.number,
        title=pull.title,
        body=pull.body,
        author=pull.author,
        branch=pull.source.partition(":")[2],
        base_branch=pull.trunk.name,
        from_fork=pull.from_fork,
        owner_hidden=not pull.home.sees_owner,
    )
