"""What a blocked check tells people to do: send it back, approve it, or override it."""

from collections.abc import Iterator

from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.report import markup
from scopegate.report.prompt import send_back

STUCK_AFTER = 3
MOST_CODES = 500  # in one command, which leaves most of a check run's room to the findings
_MOST_ALLOWANCES = 20
_PROMPT_BYTES = 16_000


def ways_out(verdict: Verdict, *, buttons: bool, pushes: int = 0) -> str:
    """What people can do about a verdict, in Markdown. `pushes` counts those that the same findings have survived."""
    if not verdict.exit_code:
        return _granted(verdict)
    if verdict.failure:
        return "\n\n".join(_override(verdict, [verdict.failure.code], buttons))
    forbidden = [finding.code for finding in verdict.blocking if finding.level is Level.FORBID]
    waiting = [finding.code for finding in verdict.blocking if finding.level is Level.REVIEW]
    parts = ["### Ways forward", *_send_back(verdict, pushes)]
    if waiting:
        parts += _approve(verdict, waiting, buttons)
    if forbidden:
        parts += _override(verdict, forbidden, buttons)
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


def _approve(verdict: Verdict, codes: list[str], buttons: bool) -> Iterator[str]:
    who = verdict.facts.policy.approvals.who
    people = markup.prose(f"{named(who, 6)}, with write access,") if who else "Anyone with write access"
    how = "press **Approve** above, or comment" if buttons else "comment"
    yield f"**Approve.** {people} can {how}:"
    yield from _command("/scopegate approve {}", codes)
    if any(finding.rule in ("out-of-scope", "scope-widened") and finding.path for finding in verdict.blocking):
        yield "To widen the scope for later pushes too, comment `/scopegate allow PATTERN`."


def _override(verdict: Verdict, codes: list[str], buttons: bool) -> Iterator[str]:
    who = verdict.facts.policy.approvals.override
    people = markup.prose(f"A repository admin or {named(who, 6)}" if who else "A repository admin")
    how = "press **Override** above, or comment" if buttons else "comment"
    yield f"**Override.** {people} can {how}, with the reason:"
    yield from _command("/scopegate override {} REASON", codes)


def _command(template: str, codes: list[str]) -> Iterator[str]:
    yield markup.block(template.format(" ".join(codes[:MOST_CODES])))
    if len(codes) > MOST_CODES:
        yield f"That names the first {MOST_CODES} of {len(codes):,}. The next check names more."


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
