"""What the summary tells people to do, in Markdown: the App's ways out, and what differs in a workflow."""

from collections.abc import Iterator

from scopegate.github.replay.figures import with_figures
from scopegate.github.replay.messages import LOST
from scopegate.github.replay.replayed_pull import ReplayedPull
from scopegate.github.ways_out import ways_out
from scopegate.model.wording import counted, named
from scopegate.report import markup

from .context import StepContext

_MOST_REFUSED = 5
_RERUN = "A command takes effect when this job runs again. If the comment does not start that, press **Re-run jobs**."
_SOLO = "The gate holds a change to that setting too, so an admin has to merge it by bypassing the check once."


def render(ctx: StepContext, replay: ReplayedPull) -> str:
    parts = [ways_out(with_figures(replay.verdict), buttons=False)]
    if replay.verdict.exit_code:
        parts += _when_held(ctx, replay)
    return "\n\n".join(filter(None, parts))


def _when_held(ctx: StepContext, replay: ReplayedPull) -> Iterator[str]:
    verdict, policy, author = replay.verdict, replay.verdict.facts.policy, replay.pull.author
    if author and not author.bot and policy.approvals.author != "always" and not verdict.failure:
        yield _SOLO
    yield _RERUN if ctx.inputs.event != "merge_group" else "After a command, add the pull request to the queue again."
    if teams := replay.unreadable_teams():
        yield markup.prose(
            f"The job's token cannot read {named(teams, 6)}, so nobody counts as a member. "
            "Give the input `token` one that can read teams."
        )
    if lost := [message for message in replay.decisions if message.kind == LOST]:
        yield (
            f"Someone else edited or deleted a comment by {markup.link(markup.code(lost[-1].by), lost[-1].url)}. "
            "It may have been a `revoke`, so commands from before that must be given again."
        )
    refused = [
        f"- {markup.link(markup.code(message.by), message.url)}: {markup.prose(decision.refusals[0])}"
        for message, decision in replay.decisions.items()
        if decision.refusals
    ]
    if earlier := refused[:-_MOST_REFUSED]:
        refused = [*refused[-_MOST_REFUSED:], f"- {counted(len(earlier), 'earlier command')} too."]
    if refused:
        yield "\n".join(["These commands do not count, or count only in part:", "", *refused])
