"""Replay the pull requests of a step, and warn of a workflow that misses a stack."""

from functools import partial

from scopegate.git.objects import Objects
from scopegate.github.pull import PullRequest, requiring_floor
from scopegate.github.replay import stacks
from scopegate.github.replay.replayed_pull import ReplayedPull
from scopegate.limits import POLICY_BYTES

from . import log
from .context import StepContext
from .permissions import explained


def as_required(ctx: StepContext, pull: PullRequest) -> PullRequest:
    """Apply the input `require-floor`. A workflow's own token reads no other private repository."""
    cure = "Make that repository public, or give the input `token` one that can read it"
    return requiring_floor(pull, cure) if ctx.inputs.require_floor else pull


def replays_of(ctx: StepContext, pull: PullRequest) -> list[ReplayedPull]:
    return list(stacks.replays_of(ctx.github, ctx.mirror, pull, partial(explained, ctx)))


def warn_of_an_old_workflow(ctx: StepContext, replay: ReplayedPull) -> None:
    """Ask for `stacked` where it is missing and matters: a pull request below this one can still be opened later."""
    if replay.verdict.failure or not stacks.could_be_stacked(replay):
        return
    path = f".github/workflows/{ctx.inputs.own_workflow or ctx.inputs.gate_workflow}"
    with Objects(ctx.mirror) as objects:
        entry = objects.entry(replay.pull.home.default.tip, path)
        (content,) = objects.read([entry.id], POLICY_BYTES) if entry else (None,)
    if content and b"stacked" not in content:
        log.annotate("warning", f"Add `stacked` to the `types` in {path}, so that joining a stack starts a run.")
