"""Pull requests that could join a stack.

A job's result stays on the commit when that happens, and then counts for the stack's trunk. Only a workflow that lists
`stacked` runs again, so a pass under a lower branch's policy is not enough.
"""

from collections.abc import Iterator

from scopegate.git.objects import Objects
from scopegate.github.assessment import CHECK_NAME, check_name
from scopegate.github.pull import Branch, PullRequest, read_pull, route
from scopegate.limits import POLICY_BYTES

from . import log
from .context import StepContext
from .replayed_pull import ReplayedPull


def replays_of(ctx: StepContext, pull: PullRequest) -> Iterator[ReplayedPull]:
    """The pull request as it is, and then under each trunk that the pull requests below it lead to."""
    yield (own := ReplayedPull(ctx, pull))
    if not _could_be_stacked(own):
        return
    for trunk in dict.fromkeys(_trunks_below(ctx, pull, {pull.number})):
        stacked = ReplayedPull(ctx, pull._replace(trunk=trunk))
        if (pull.base.name, trunk.name) not in stacked.assessment.policy.promotions:
            yield stacked


def warn_of_an_old_workflow(ctx: StepContext, replay: ReplayedPull) -> None:
    """Ask for `stacked` where it is missing and matters: a pull request below this one can still be opened later."""
    if replay.verdict.failure or not _could_be_stacked(replay):
        return
    path = f".github/workflows/{ctx.inputs.own_workflow or ctx.inputs.gate_workflow}"
    with Objects(ctx.mirror) as objects:
        entry = objects.entry(replay.pull.home.default.tip, path)
        (content,) = objects.read([entry.id], POLICY_BYTES) if entry else (None,)
    if content and b"stacked" not in content:
        log.annotate("warning", f"Add `stacked` to the `types` in {path}, so that joining a stack starts a run.")


def _could_be_stacked(replay: ReplayedPull) -> bool:
    """Whether it is in no stack, and its base is not among the branches that the default branch's policy trusts."""
    pull = replay.pull
    is_trusted = check_name(pull.base.name, pull.home.default.name, replay.assessment.branches or ()) == CHECK_NAME
    return pull.trunk == pull.base and not is_trusted


def _trunks_below(ctx: StepContext, pull: PullRequest, seen: set[int]) -> Iterator[Branch]:
    """Where the chains of open pull requests that start at this one's base end."""
    name = pull.home.name
    for listed in ctx.github.each(route(name, "pulls"), head=f"{name.partition('/')[0]}:{pull.base.name}"):
        if listed["number"] not in seen:
            seen.add(listed["number"])
            lower = read_pull(ctx.github, name, listed["number"])
            further = [] if lower.trunk.name == pull.home.default.name else list(_trunks_below(ctx, lower, seen))
            yield from further or [lower.trunk]
