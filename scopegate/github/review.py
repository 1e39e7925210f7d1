"""Judge a pull request from GitHub. A door supplies what it remembers; all else is the same for every door."""

from fnmatch import fnmatchcase

from scopegate.errors import GateError
from scopegate.gate import evaluate, failed
from scopegate.git.fetch import fetch_commits
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.github.authority import Authority
from scopegate.github.client import Client, Unavailable
from scopegate.github.codeowners import read_codeowners
from scopegate.github.issues import Links
from scopegate.github.people import People
from scopegate.github.pins import pins_of
from scopegate.github.pull import Branch, Pull
from scopegate.model.context import Context, Issue, Pin
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_for

CHECK_NAME = "scopegate"
_HEADS_HELD = 256  # each is a ref, and every fetch reads them all


def check_name(trunk: str, default: str, branches: tuple[str, ...]) -> str:
    """`branches` must come from the default branch's policy. Otherwise a lax branch could name itself."""
    is_shared = trunk == default or any(fnmatchcase(trunk, pattern) for pattern in branches)
    return CHECK_NAME if is_shared else f"{CHECK_NAME} ({trunk})"


class Review:
    """Making one reads all that a verdict needs. After that, `verdict` can be asked again as decisions are added.

    `pins` and `read_until` are what a store holds. `failure` is a reason, known to the door, not to run the engine.
    `branches` is that key of the default branch's policy, or None if the policy cannot be read.
    """

    def __init__(
        self,
        github: Client,
        repository: Repository,
        pull: Pull,
        pins: tuple[Pin, ...] = (),
        read_until: str = "",
        failure: str = "",
    ) -> None:
        self.pull = pull
        self.error = GateError(failure) if failure else None
        self.policy = Policy()
        self.branches: tuple[str, ...] | None = None
        self.context = _bare_context(pull)._replace(pins=pins)
        self.is_pinned = False
        self._repository, self._people = repository, People(github, pull.home.name)
        for step in (self._fetch, self._read_policy, lambda: self._read_ask(github, read_until)):
            try:
                step()
            except Unavailable:
                raise
            except GateError as error:
                self.error = self.error or error

    def request(self, context: Context) -> Request:
        return self._request(self.pull.trunk)._replace(context=context)

    def verdict(self, context: Context) -> Verdict:
        """`context` is `self.context`, with the door's decisions and other pull requests added."""
        if self.error:
            return failed(str(self.error), context, self.policy, self.pull.head, self.error.cause)
        return evaluate(self._repository, self.request(context))

    def authority(self, verdict: Verdict, *, buttons: bool) -> Authority:
        return Authority(self._people, verdict, self._codeowners, buttons=buttons)

    def _request(self, trunk: Branch) -> Request:
        pull, home = self.pull, self.pull.home
        tips = tuple(dict.fromkeys((trunk.tip, home.default.tip)))
        return Request(pull.base.tip, pull.head, policy_refs=tips, fallback_policy=home.owner_policy)

    def _fetch(self) -> None:
        pull = self.pull
        wanted = {f"branch {branch.name}": branch.tip for branch in (pull.home.default, pull.trunk, pull.base)}
        if not self.error:  # else only the policy is needed, to say who may override
            wanted[f"pull {pull.number % _HEADS_HELD}"] = pull.head
        fetch_commits(self._repository, wanted)

    def _read_policy(self) -> None:
        pull, default = self.pull, self.pull.home.default
        with Objects(self._repository) as objects:
            sources = {
                branch: policy_for(objects, self._request(branch), branch.tip) for branch in {default, pull.trunk}
            }
        self.policy = _valid(sources[pull.trunk]) or Policy()
        if shared := _valid(sources[default]):
            self.branches = shared.branches
        if (author := pull.author) and not author.bot:
            lists = [lane.who for lane in self.policy.lanes] + [trust.who for trust in self.policy.trust]
            named = {name for who in lists for name in who if "/" in name}
            teams = tuple(name[1:] for name in sorted(named) if self._people.is_named(author.login, name))
            self.context = self.context._replace(author=author._replace(teams=teams))

    def _read_ask(self, github: Client, read_until: str) -> None:
        links = Links(github, self.pull, self._people)
        issues = tuple(
            Issue(issue.title, now.text or "", issue.url, issue.author, links.is_by_person(issue, now))
            for issue in links.of(self.pull.body)
            for now in issue.revisions[-1:]
        )
        self.context = self.context._replace(
            issues=issues, pins=pins_of(self.pull, links, self.context.pins, read_until)
        )
        self.is_pinned = True

    def _codeowners(self) -> str:
        with Objects(self._repository) as objects:
            return read_codeowners(objects, self.pull.trunk.tip)


def _valid(source: PolicySource) -> Policy | None:
    """The engine reports an invalid policy, and lets through the change that mends it."""
    try:
        return load_policy(source)
    except GateError:
        return None


def _bare_context(pull: Pull) -> Context:
    return Context(
        repository_url=pull.home.url,
        number=pull.number,
        title=pull.title,
        body=pull.body,
        author=pull.author,
        branch=pull.source.partition(":")[2],
        base_branch=pull.trunk.name,
        from_fork=pull.from_fork,
    )
