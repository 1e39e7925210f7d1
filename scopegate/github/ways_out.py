"""What a blocked check tells people to do: send it back, approve it, or override it."""

from collections.abc import Iterator

from scopegate.approvals import author_rule, barred_requesters
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.report import markup, summary
from scopegate.report.prompt import send_back

STUCK_AFTER = 3
_MOST_ALLOWANCES = 20
_MOST_BUTTONS = 3
_PROMPT_BYTES = 16_000


def ways_out(verdict: Verdict, *, buttons: bool, pushes: int = 0) -> str:
    """What people can do about a verdict, in Markdown. `pushes` counts those that the same findings have survived."""
    if not verdict.exit_code:
        return "\n\n".join(filter(None, [_granted(verdict), _on_pinning(verdict, buttons)]))
    offers = [part for command in summary.commands(verdict) for part in _offer(command, buttons)]
    if verdict.failure:
        return "\n\n".join(offers)
    parts = ["### Ways forward", *_send_back(verdict, pushes), *offers]
    if any(each.rule in ("out-of-scope", "scope-widened") and each.path for each in verdict.blocking):
        parts.append("To widen the scope for later pushes too, comment `/scopegate allow PATTERN`.")
    parts += [_on_reviews(verdict), _on_pinning(verdict, buttons)]
    parts += [_on_authors(verdict, buttons), _on_requesters(verdict), _granted(verdict)]
    return "\n\n".join(filter(None, parts))


def offered_buttons(verdict: Verdict) -> dict[str, str]:
    """Choose the buttons that could change a verdict, as their verbs and descriptions."""
    offered = {}
    if verdict.exit_code:
        levels = {finding.level for finding in verdict.blocking}
        if Level.REVIEW in levels:
            offered["approve"] = "Approve the findings that wait"
        is_narrowed = verdict.facts.policy.approvals.who or any(finding.quorums for finding in verdict.blocking)
        if verdict.failure or Level.FORBID in levels or is_narrowed:
            offered["override"] = "Admins: let all of this through"
    if verdict.facts.context.approvals or verdict.facts.context.allowances:
        offered["revoke"] = "Withdraw every approval"
    if _can_be_pinned(verdict):
        offered["pin"] = "Fix the scope at these files"
    if len(offered) > _MOST_BUTTONS:  # a comment can do the same
        del offered["revoke" if any(finding.rule == "scope-missing" for finding in verdict.blocking) else "pin"]
    return offered


def _can_be_pinned(verdict: Verdict) -> bool:
    """Tell whether a pin would change the scope."""
    paths = {path for file in verdict.files for path in file.paths}
    pins = verdict.facts.context.pinned_files
    return bool(paths) and not (pins and not pins[-1].revoked and set(pins[-1].paths) == paths)


def _on_reviews(verdict: Verdict) -> str:
    """Say what GitHub's own approving review does, where the policy requires someone's approval."""
    waiting = [finding for finding in verdict.blocking if finding.level is Level.REVIEW]
    others = [finding for finding in waiting if not finding.is_required]
    if len(others) == len(waiting):
        return ""
    text = "Those who are still needed can also approve with a review on GitHub, of the newest commit."
    if others:
        rules = named(list(dict.fromkeys(finding.rule for finding in others)))
        text += f" That leaves {counted(len(others), 'finding')} of {rules}, for which a review is not enough."
    return markup.prose(text)


def _on_pinning(verdict: Verdict, buttons: bool) -> str:
    """Offer a pin. The command names the commit, so a push that races it gains nothing."""
    if not _can_be_pinned(verdict):
        return ""
    how = "press **Pin** above, or comment" if buttons and "pin" in offered_buttons(verdict) else "comment"
    command = markup.code(f"/scopegate pin {verdict.facts.change.head}")
    return f"**Pin.** Once you have reviewed these files, {how} {command}. Later pushes must then keep to them."


def _send_back(verdict: Verdict, pushes: int) -> Iterator[str]:
    if all(finding.is_sign_off for finding in verdict.blocking):
        return
    if pushes >= STUCK_AFTER:
        yield f"**A person is needed.** The same findings have survived {counted(pushes, 'push', 'pushes')}."
    for most in (20, 5, 1, 0):
        prompt = send_back(verdict, most=most)
        if len(prompt.encode()) <= _PROMPT_BYTES:
            break
    yield "**Send it back.** Give the agent this prompt."
    yield markup.folded("Prompt for the agent", markup.block(prompt, "text"))


def _offer(command: summary.Command, buttons: bool) -> Iterator[str]:
    name = command.verb.title()
    how = f"press **{name}** above, or comment" if buttons else "comment"
    reason = ", with the reason" if command.verb == "override" else ""
    yield f"**{name}.** {markup.prose(command.who)} can {how}{reason}:"
    yield markup.block(command.text)
    if command.note:
        yield command.note


def _on_authors(verdict: Verdict, buttons: bool) -> str:
    author, rule = verdict.facts.context.author, author_rule(verdict)
    if not author or author.bot or rule == "always":
        return ""
    if rule == "button" and buttons:
        return "The author of this pull request can use the buttons, but not the commands."
    return "The author's own word does not count here. A sole maintainer can set `approvals: {author: always}`."


def _on_requesters(verdict: Verdict) -> str:
    barred = sorted(barred_requesters(verdict.facts))
    return markup.prose(f"{named(barred, 6)} asked for this change, so someone else must approve it.") if barred else ""


def _granted(verdict: Verdict) -> str:
    allowances = verdict.facts.context.allowances
    lines = [
        f"- {markup.link(markup.code(item.by), item.url)} widened the scope to {markup.code(item.pattern)}."
        for item in allowances[-_MOST_ALLOWANCES:]
    ]
    if earlier := allowances[:-_MOST_ALLOWANCES]:
        lines.append(f"- The scope was widened by {counted(len(earlier), 'earlier pattern')} too.")
    for pin in (pin for pin in verdict.facts.context.pinned_files[-_MOST_ALLOWANCES:] if pin.paths):
        what = f"the scope at the {counted(len(pin.paths), 'file')} of {markup.code(pin.head[:7])}"
        ending = " That was revoked, so it only restricts." if pin.revoked else ""
        lines.append(f"- {markup.link(markup.code(pin.by), pin.url)} pinned {what}.{ending}")
    return "\n".join(lines)
