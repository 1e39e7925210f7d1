"""What a blocked check tells people to do: send it back, approve it, or override it."""

from collections.abc import Iterator

from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted
from scopegate.report import markup, summary
from scopegate.report.prompt import send_back

STUCK_AFTER = 3
_MOST_ALLOWANCES = 20
_PROMPT_BYTES = 16_000


def ways_out(verdict: Verdict, *, buttons: bool, pushes: int = 0) -> str:
    """What people can do about a verdict, in Markdown. `pushes` counts those that the same findings have survived."""
    if not verdict.exit_code:
        return _granted(verdict)
    offers = [part for command in summary.commands(verdict) for part in _offer(command, verdict, buttons)]
    if verdict.failure:
        return "\n\n".join(offers)
    parts = ["### Ways forward", *_send_back(verdict, pushes), *offers]
    return "\n\n".join(filter(None, [*parts, _on_authors(verdict, buttons), _granted(verdict)]))


def _send_back(verdict: Verdict, pushes: int) -> Iterator[str]:
    if pushes >= STUCK_AFTER:
        yield f"**A person is needed.** The same findings have survived {counted(pushes, 'push', 'pushes')}."
    for most in (20, 5, 1, 0):
        prompt = send_back(verdict, most=most)
        if len(prompt.encode()) <= _PROMPT_BYTES:
            break
    yield "**Send it back.** Give the agent this prompt."
    yield markup.folded("Prompt for the agent", markup.block(prompt, "text"))


def _offer(command: summary.Command, verdict: Verdict, buttons: bool) -> Iterator[str]:
    name = command.verb.title()
    how = f"press **{name}** above, or comment" if buttons else "comment"
    reason = ", with the reason" if command.verb == "override" else ""
    yield f"**{name}.** {markup.prose(command.who)} can {how}{reason}:"
    yield markup.block(command.text)
    if command.note:
        yield command.note
    is_outside = any(each.rule in ("out-of-scope", "scope-widened") and each.path for each in verdict.blocking)
    if command.verb == "approve" and is_outside:
        yield "To widen the scope for later pushes too, comment `/scopegate allow PATTERN`."


def _on_authors(verdict: Verdict, buttons: bool) -> str:
    author, rule = verdict.facts.context.author, verdict.facts.policy.approvals.author
    if not author or author.bot or rule == "always":
        return ""
    if rule == "button" and buttons:
        return "The author of this pull request can use the buttons, but not the commands."
    return "The author's own word does not count here. A sole maintainer can set `approvals: {author: always}`."


def _granted(verdict: Verdict) -> str:
    allowances = verdict.facts.context.allowances
    lines = [
        f"- {markup.link(markup.code(item.by), item.url)} widened the scope to {markup.code(item.pattern)}."
        for item in allowances[-_MOST_ALLOWANCES:]
    ]
    if earlier := allowances[:-_MOST_ALLOWANCES]:
        lines.append(f"- The scope was widened by {counted(len(earlier), 'earlier pattern')} too.")
    return "\n".join(lines)
