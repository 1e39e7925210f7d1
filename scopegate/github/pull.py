"""A pull request as GitHub shows it now. An event is only a hint that this has changed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scopegate.codes import digest
from scopegate.github import queries
from scopegate.github.client import Client, GitHubError, Json, path
from scopegate.github.revisions import BodyRevision, login_of, revisions_of
from scopegate.model.context import Account, Review
from scopegate.model.policy import POLICY_PATH, POLICY_PATHS, PolicySource
from scopegate.policy.source import layout_problem

_HEADS_HELD = 256  # each is a ref, and every fetch reads them all


class Branch(NamedTuple):
    """A branch, and the commit at its tip."""

    name: str
    tip: str


class BaseRepository(NamedTuple):
    """The repository that a pull request is bound for. `name` is "owner/name"."""

    id: int
    name: str
    url: str
    private: bool
    default: Branch
    owner_policy: PolicySource | None = None
    sees_owner: bool = True  # whether the token sees a `.github` repository of the owner's


class Objection(NamedTuple):
    """A review that requests changes, or one that was dismissed. `at` is when it was submitted."""

    by: str
    at: str
    url: str
    is_dismissed: bool


class PullRequest(NamedTuple):
    """A pull request. Its change is measured from `base`, and ends up in `trunk`. The two differ in a stack.

    `state` is open, closed or merged. `source` is "owner:branch". `closing` holds GitHub's nodes of the linked issues,
    and `link_events` those of links made and undone by hand. In both, what is hidden from the token is None.
    """

    home: BaseRepository
    number: int
    state: str
    title: str
    author: Account | None
    head: str
    source: str
    from_fork: bool
    base: Branch
    trunk: Branch
    revisions: tuple[BodyRevision, ...]
    closing: tuple[Json, ...]
    link_events: tuple[Json, ...]
    objections: tuple[Objection, ...]
    updated_at: str
    stamp: str
    reviews: tuple[Review, ...] = ()  # by people who can push, other than its author
    retargeted_at: str = ""  # when someone last gave it another base
    is_draft: bool = False

    @property
    def body(self) -> str:
        return self.revisions[-1].text or ""

    @property
    def url(self) -> str:
        return f"{self.home.url}/pull/{self.number}"

    def held_as(self, role: str) -> str:
        """Name the ref that keeps one of its commits in a copy of the repository."""
        return f"{role} {self.number % _HEADS_HELD}"


def route(repository: str, *parts: object) -> str:
    """The REST path of something in a repository."""
    return path("repos", *repository.split("/"), *parts)


def repository_variables(repository: str) -> dict[str, str]:
    """The GraphQL variables for a repository."""
    owner, _, name = repository.partition("/")
    return {"owner": owner, "name": name}


def read_pull(github: Client, repository: str, number: int) -> PullRequest:
    data = github.query(queries.PULL, **repository_variables(repository), number=number)
    if not (node := data["repository"] and data["repository"]["pullRequest"]):
        raise GitHubError(f"GitHub shows no pull request {number} in {repository}.", 404)
    home, base = _home(data), _base(node)

    def whole_list(alias: str) -> Iterator[Json]:
        if not (page := node[alias]):
            return
        yield from page["nodes"]
        if page["pageInfo"]["hasNextPage"]:
            keys, cursor = ("repository", "pullRequest", alias), page["pageInfo"]["endCursor"]
            yield from github.nodes(
                queries.next_page(alias), keys, cursor, **repository_variables(repository), number=number
            )

    return PullRequest(
        home=home,
        number=number,
        state=node["state"].lower(),
        title=node["title"],
        author=_account(node["author"]),
        head=node["headRefOid"],
        source=f"{(node['headRepositoryOwner'] or {}).get('login', '')}:{node['headRefName']}",
        from_fork=node["isCrossRepository"],
        base=base,
        trunk=_trunk(github, home, number, base) if node["state"] == "OPEN" else base,
        revisions=revisions_of(node),
        closing=tuple(_closing(node)),
        link_events=tuple(whole_list("linkEvents")),
        objections=tuple(_objections(whole_list("objections"))),
        updated_at=node["updatedAt"],
        stamp=stamp(data, node),
        reviews=tuple(_reviews(node)),
        retargeted_at=_retargeted_at(node),
        is_draft=node["isDraft"],
    )


def sharing_the_head(github: Client, pull: PullRequest) -> list[PullRequest]:
    """List a pull request, and then every open one with the same head. A check belongs to the commit."""
    name = pull.home.name
    # GitHub lists no pull request for a commit that is only in a fork.
    others = github.each(route(name, "pulls") if pull.from_fork else route(name, "commits", pull.head, "pulls"))
    numbers = {other["number"] for other in others if other["state"] == "open" and other["head"]["sha"] == pull.head}
    twins = (read_pull(github, name, number) for number in sorted(numbers - {pull.number}))
    return [pull, *(twin for twin in twins if twin.head == pull.head)]


def requiring_floor(pull: PullRequest, cure: str) -> PullRequest:
    """Make it an error that the owner's policy is not found. GitHub answers alike for what is missing and hidden."""
    home = pull.home
    owner, _, name = home.name.partition("/")
    if home.owner_policy or name == ".github":
        return pull
    why = f"it has no {POLICY_PATH}. Add one" if home.sees_owner else f"the gate's token cannot see it. {cure}"
    problem = f"The floor in {owner}/.github is required, but {why}."
    missing = PolicySource(repository_url=f"{home.url.rpartition('/')[0]}/.github", problem=problem)
    return pull._replace(home=home._replace(owner_policy=missing))


def last_review(pull: PullRequest, approvals: Iterable[Review] = ()) -> Review | None:
    """Pick the last head that a person reviewed, or approved through the gate. None if they have seen this one.

    One from before a retarget does not count: it did not show the old base's commits, which the change may now hold.
    """
    seen = [review for review in (*approvals, *pull.reviews) if review.at >= pull.retargeted_at]
    if any(review.head == pull.head for review in seen):
        return None
    return max(seen, key=lambda review: review.at, default=None)


def stamp(data: Json, node: Json) -> str:
    """A digest that differs when something on GitHub has changed that could change the verdict.

    The default branch moves with every merge, so only its policy counts. Any other base counts whole.
    """
    home, base = data["repository"], _base(node)
    policies = [blob and blob["oid"] for holder in (home, data["shared"]) for blob in _policy_blobs(holder)]
    issues = [(issue["url"], issue["lastEditedAt"]) for issue in _closing(node) if issue]
    on_default = base.name == home["defaultBranchRef"]["name"]
    counts = {alias: (node[alias] or {}).get("totalCount") for alias in ("changeRequests", "dismissals")}
    reviews = [(alias, count) for alias, count in counts.items() if count]
    return digest(node["updatedAt"], node["headRefOid"], base.name, on_default or base.tip, policies, issues, *reviews)


def _account(actor: Json) -> Account | None:
    if not (login := login_of(actor)):
        return None
    return Account(login, actor.get("databaseId") or 0, bot=login.endswith("[bot]"))


def _objections(reviews: Iterable[Json]) -> Iterator[Objection]:
    for review in reviews:
        if review and review["submittedAt"] and (login := login_of(review["author"])):
            yield Objection(login, review["submittedAt"], review["url"], review["state"] == "DISMISSED")


def _reviews(node: Json) -> Iterator[Review]:
    """Leave out the author's own reviews: an agent may hold their token, and a reply on a line counts as one."""
    for review in filter(None, (node["lastReviews"] or {}).get("nodes") or ()):
        login = login_of(review["author"])
        if not login or login.endswith("[bot]") or login == login_of(node["author"]):
            continue
        if review["authorCanPushToRepository"] and review["commit"] and review["submittedAt"]:
            yield Review(review["commit"]["oid"], login, review["submittedAt"])


def _retargeted_at(node: Json) -> str:
    events = (node["lastRetarget"] or {}).get("nodes") or ()
    return max((event["createdAt"] for event in events if event), default="")


def _closing(node: Json) -> list[Json]:
    return list((node["closingIssuesReferences"] or {}).get("nodes") or ())


def _base(node: Json) -> Branch:
    """The base branch and its tip. `baseRefOid` is a snapshot, and serves only when the branch is gone."""
    return Branch(node["baseRefName"], node["baseRef"]["target"]["oid"] if node["baseRef"] else node["baseRefOid"])


def _home(data: Json) -> BaseRepository:
    home = data["repository"]
    default = Branch(home["defaultBranchRef"]["name"], home["defaultBranchRef"]["target"]["oid"])
    found = BaseRepository(home["databaseId"], home["nameWithOwner"], home["url"], home["isPrivate"], default)
    return found._replace(owner_policy=owner_policy_of(data["shared"]), sees_owner=bool(data["shared"]))


def _policy_blobs(holder: Json) -> list[Json]:
    """The file at each of POLICY_PATHS in a repository, or None where it has none."""
    if not holder:
        return [None] * len(POLICY_PATHS)
    return [holder[f"policy{number}"] or None for number in range(len(POLICY_PATHS))]


def owner_policy_of(shared: Json) -> PolicySource | None:
    """The policy in the owner's `.github` repository."""
    blobs = {name: blob for name, blob in zip(POLICY_PATHS, _policy_blobs(shared), strict=True) if blob}
    if not blobs:
        return None
    name, blob = next(iter(blobs.items()))
    # GitHub gives no text for a binary file, such as one in UTF-16. That must not read as an empty policy.
    content = b"\0" if blob["text"] is None else blob["text"].encode()
    source = PolicySource(content, name, shared["defaultBranchRef"]["target"]["oid"], shared["url"])
    return source._replace(problem=layout_problem(dict.fromkeys(blobs, "100644")))


def _trunk(github: Client, home: BaseRepository, number: int, base: Branch) -> Branch:
    """The branch that a stack is bound for. It is read through REST, where a server with no stacks omits the field."""
    if base.name == home.default.name:
        return base
    stack = github.get(route(home.name, "pulls", number)).get("stack")
    name = stack["base"]["ref"] if stack else base.name
    if known := next((branch for branch in (base, home.default) if branch.name == name), None):
        return known
    ref = github.query(queries.BRANCH, **repository_variables(home.name), ref=f"refs/heads/{name}")["repository"]["ref"]
    return Branch(name, ref["target"]["oid"] if ref else stack["base"]["sha"])
