"""The answer to a message: a reaction, or a short reply that says why not. The gate writes no other comment."""

from scopegate.github.client import Client
from scopegate.github.commands import CommandMessage
from scopegate.github.decisions import Decision
from scopegate.github.pull import PullRequest, route
from scopegate.model.credentials.masking import mask
from scopegate.model.wording import counted
from scopegate.report import markup

MOST_REPLIES = 10  # to one person on one pull request
_MOST_REASONS = 5
_REACT = """
mutation React($id: ID!, $content: ReactionContent!) {
  addReaction(input: {subjectId: $id, content: $content}) { reaction { content } }
}"""


def answer(
    github: Client, pull: PullRequest, message: CommandMessage, decision: Decision, *, briefly: bool = False
) -> None:
    """Answer a message, at most once. With `briefly` a refusal gets only a reaction, so nobody can flood a page."""
    if decision.refusals and not briefly:
        _reply(github, pull, message, decision)
    elif message.kind == "review":  # REST has no reactions on reviews
        github.query(_REACT, id=message.node, content="THUMBS_DOWN" if decision.refusals else "THUMBS_UP")
    elif message.kind != "button":
        section = "issues" if message.kind == "comment" else "pulls"
        where = route(pull.home.name, section, "comments", message.id, "reactions")
        github.send("POST", where, {"content": "-1" if decision.refusals else "+1"})


def _reply(github: Client, pull: PullRequest, message: CommandMessage, decision: Decision) -> None:
    mark = f"<!-- scopegate answers {message.key} -->"
    comments = route(pull.home.name, "issues", pull.number, "comments")
    if any(mark in (comment["body"] or "") for comment in github.each(comments)):
        return
    what = markup.link("button" if message.kind == "button" else "command", message.url)
    is_partial = decision.approvals or decision.allowances or (decision.pin and decision.pin.paths)
    done = "was carried out only in part" if is_partial else "was not carried out"
    if not message.commands:
        what, done = markup.link("review", message.url), "does not count for the check"
    reasons = [f"- {markup.prose(reason)}" for reason in decision.refusals[:_MOST_REASONS]]
    if unlisted := decision.refusals[_MOST_REASONS:]:
        reasons.append(f"- {counted(len(unlisted), 'further part')} did not count either.")
    body = "\n".join([f"The {what} from {markup.code(message.by)} {done}.", "", *reasons, "", mark])
    github.send("POST", comments, {"body": mask(body)}, once=True)
