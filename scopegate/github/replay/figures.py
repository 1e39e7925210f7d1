"""With no store, a command itself says what size or score was approved: `CODE/61/4100`. The code vouches for them."""

import re

from scopegate.approvals import within_a_fifth
from scopegate.codes import Codes
from scopegate.github.commands import CommandMessage, SlashCommand
from scopegate.model.context import Approval
from scopegate.model.verdict import Verdict

_CODE = r"(?i)\b([0-9a-f]{16})((?:/[0-9]{1,12})*)\b"


def with_figures(verdict: Verdict) -> Verdict:
    """The verdict with its codes as commands should name them."""
    findings = (f._replace(code="/".join([f.code, *map(str, f.figures)])) for f in verdict.findings)
    return verdict._replace(findings=tuple(findings))


def up_to_date(message: CommandMessage, verdict: Verdict) -> CommandMessage:
    """The message, with the codes that its findings have now."""
    return message._replace(text="\n".join(_line(command, verdict) for command in message.commands))


def _line(command: SlashCommand, verdict: Verdict) -> str:
    if command.verb == "allow":
        return " ".join(command)
    rest = re.sub(_CODE, lambda found: _code_now(found, verdict), command.rest)
    codes = {code for code, _ in re.findall(_CODE, rest)}
    if command.verb == "revoke" and codes - {finding.code for finding in verdict.findings}:
        # A code that nothing has now may have been that of a size or a score.
        rest = " ".join([rest, *(f.code for f in verdict.findings if f.figures and f.approvers)])
    return f"{command.verb} {rest}"


def _code_now(found: re.Match[str], verdict: Verdict) -> str:
    code, figures = found[1].lower(), tuple(map(int, found[2].split("/")[1:]))
    for finding in verdict.findings if figures else ():
        then = Approval(code, "", rule=finding.rule, figures=figures)
        if within_a_fifth(finding, then) and Codes(verdict.facts.change).of(finding._replace(figures=figures)) == code:
            return finding.code
    return code
