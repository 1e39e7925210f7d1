"""Issues, comments and reactions. A pull request is an issue too, under its own permission."""

from .. import payloads
from ..call import Refusal, found
from ..records import new_id, now, timestamp


def _allowed(call, item, level):
    call.repo(*(["issues", "pull_requests"] if item.kind == "pull" else ["issues"]), level=level)
    return item


def _item(call, level="read"):
    return _allowed(call, found(call.repo("metadata").items.get(call.number("issue_number"))), level)


def _comment(call, level="read"):
    comments = (comment for item in list(call.repo("metadata").items.values()) for comment in item.comments)
    comment = found(next((comment for comment in comments if comment.id == call.number("comment_id")), None))
    _allowed(call, comment.issue, level)
    return comment


def list_issues(call):
    """The open ones, with the pull requests among them."""
    return call.page([item for item in call.repo("issues").items.values() if item.state == "open"], payloads.issue)


def create_issue(call):
    repo, fields = call.repo("issues", level="write"), call.json
    return 201, payloads.issue(repo.open_issue(fields["title"], fields.get("body", ""), call.token.account.login))


def update(call, item):
    if "body" in call.json:
        item.edit(call.json["body"], by=call.token.account.login)
    if call.json.get("state") == "closed":
        item.close(call.token.account.login)
    return item


def create_comment(call):
    item, body = _item(call, "write"), call.json.get("body")
    if not body or len(body) > 65536:
        raise Refusal(422, "Body is blank or too long (maximum is 65536 characters)")
    return 201, payloads.comment(item.comment(body, call.token.account.login, call.token.app))


def react(call, comment):
    account, content = call.token.account, call.json.get("content")
    if content not in payloads.REACTIONS:
        raise Refusal(422, "content is not included in the list")
    repeated = (account.login, content) in comment.reactions
    if not repeated:
        comment.reactions.append((account.login, content))
    reaction = {"id": new_id(), "node_id": "Reaction", "content": content, "created_at": timestamp(now())}
    return 200 if repeated else 201, reaction | {"user": payloads.user(account)}


ROUTES = {
    "GET /repos/{owner}/{repo}/issues": list_issues,
    "POST /repos/{owner}/{repo}/issues": create_issue,
    "PATCH /repos/{owner}/{repo}/issues/{issue_number}": lambda call: payloads.issue(
        update(call, _item(call, "write"))
    ),
    "GET /repos/{owner}/{repo}/issues/comments/{comment_id}": lambda call: payloads.comment(_comment(call)),
    "POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions": lambda call: react(
        call, _comment(call, "write")
    ),
    "GET /repos/{owner}/{repo}/issues/{issue_number}": lambda call: payloads.issue(_item(call)),
    "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": lambda call: call.page(
        _item(call).comments, payloads.comment
    ),
    "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": create_comment,
}
