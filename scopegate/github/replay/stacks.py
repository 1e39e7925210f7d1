"""Pull requests that could join a stack.

A job's result stays on the commit when that happens, and then counts for the stack's trunk. Only a workflow that lists
`stacked` runs again, so a pass under a lower branch's policy is not enough.
"""

from collections.abc import Callable, Iterator

from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.github.assessment import CHECK_NAME, check_name
from scopegate.github.client import Client
from scopegate.github.pull import Branch, PullRequest, read_pull, route
from scopegate.github.replay.replayed_pull import ReplayedPull


def replays_of(
    github: Client, repository: Repository, pull: PullRequest, explain: Callable[[GateError], GateError]
) -> Iterator[ReplayedPull]:
    """The pull request as it is, and then under each trunk that the pull requests below it lead to."""
    yield (own := ReplayedPull(github, repository, pull, explain))
    if not could_be_stacked(own):
        return
    for trunk in dict.fromkeys(_trunks_below(github, pull, {pull.number})):
        stacked = ReplayedPull(github, repository, pull._replace(trunk=trunk), explain)
        if (pull.base.name, trunk.name) not in stacked.assessment.policy.promotions:
            yield stacked


def could_be_stacked(replay: ReplayedPull) -> bool:
    """Whether it is in no stack, and its base is not among the branches that the default branch's policy trusts."""
    pull = replay.pull
    is_trusted = check_name(pull.base.name, pull.home.default.name, replay.assessment.branches or ()) == CHECK_NAME
    return pull.trunk == pull.base and not is_trusted


def _trunks_below(github: Client, pull: PullRequest, seen: set[int]) -> Iterator[Branch]:
    """Where the chains of open pull requests that start at this one's base end."""
    name = pull.home.name
    for listed in github.each(route(name, "pulls"), head=f"{name.partition('/')[0]}:{pull.base.name}"):
        if listed["number"] not in seen:
            seen.add(listed["number"])
            lower = read_pull(github, name, listed["number"])
            further = [] if lower.trunk.name == pull.home.default.name else list(_trunks_below(github, lower, seen))
            yield from further or [lower.trunk]
