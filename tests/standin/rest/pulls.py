"""Pull requests, their commits and reviews."""

from .. import payloads
from ..call import Refusal, found
from .issues import react, update


def named_pull(call):
    pulls = call.repo("pull_requests").pulls
    return found(next((pull for pull in pulls if pull.number == call.number("pull_number")), None))


def _visible(pull):
    return payloads.pull(pull, pull.visible_head())


def _listed(pull):
    only_in_detail = {"merged", "merged_by", "mergeable", "mergeable_state", "comments", "review_comments", *pull.size}
    return {key: value for key, value in _visible(pull).items() if key not in only_in_detail}


def list_pulls(call):
    query = call.query
    pulls = [
        pull
        for pull in call.repo("pull_requests").pulls
        if query.get("state", "open") in ("all", pull.state)
        and query.get("base") in (None, pull.base)
        and query.get("head") in (None, f"{pull.head_repo.owner.login}:{pull.branch}")
    ]
    if query.get("sort") == "updated":
        pulls.sort(key=lambda pull: pull.updated_at)
    ascending = query.get("direction", "asc" if query.get("sort") == "updated" else "desc") == "asc"
    return call.page(pulls if ascending else pulls[::-1], _listed)


def pulls_of_commit(call):
    return call.page(call.repo("pull_requests").pulls_of_commit(call.path["commit_sha"]), _listed)


def list_commits(call):
    pull = named_pull(call)
    commits = pull.repo.git.commits(f"{pull.repo.branches[pull.base]}..{pull.head}")[:250]
    return call.page(commits, lambda commit: payloads.commit(pull.repo, commit))


def create_pull(call):
    repo, fields = call.repo("pull_requests", level="write"), call.json
    is_open = any(
        (pull.state, pull.branch, pull.base) == ("open", fields["head"], fields["base"]) for pull in repo.pulls
    )
    if is_open or not {fields["head"], fields["base"]} <= repo.branches.keys():
        raise Refusal(422, "Validation Failed")
    text = {"title": fields["title"], "body": fields.get("body", ""), "by": call.token.account.login}
    return 201, payloads.pull(repo.open_pull(branch=fields["head"], base=fields["base"], **text))


def update_pull(call):
    call.repo("pull_requests", level="write")
    return payloads.pull(update(call, named_pull(call)))


def create_review(call):
    pull, login = named_pull(call), call.token.account.login
    state = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}[call.json["event"]]
    if state != "COMMENTED" and login == pull.author.login:
        raise Refusal(422, "Can not approve or request changes on your own pull request")
    return payloads.review(pull.review(state, call.json.get("body", ""), login))


def dismiss_review(call):
    call.repo("pull_requests", level="write")
    review = found(next((each for each in named_pull(call).reviews if each.id == call.number("review_id")), None))
    review.dismiss(call.token.account.login)
    return payloads.review(review)


def react_to_line_comment(call):
    comments = (comment for pull in call.repo("pull_requests", level="write").pulls for comment in pull.line_comments)
    return react(call, found(next((comment for comment in comments if comment.id == call.number("comment_id")), None)))


def request_reviews(call):
    """One name that cannot be asked spoils the whole request. A team is known only to a token that reads members."""
    repo, pull = call.repo("pull_requests", level="write"), named_pull(call)
    people, teams = call.json.get("reviewers", []), call.json.get("team_reviewers", [])
    if pull.author.login in people:
        raise Refusal(422, "Review cannot be requested from pull request author.")
    are_known = [call.token.may("members") and f"{repo.owner.login}/{slug}" in call.github.teams for slug in teams]
    if not all(are_known) or any(repo.access(login) == "none" for login in people):
        raise Refusal(422, "Reviews may only be requested from collaborators.")
    pull.review_requests += people + teams
    return 201, _listed(pull)


ROUTES = {
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers": request_reviews,
    "POST /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions": react_to_line_comment,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": lambda call: call.page(
        named_pull(call).line_comments, payloads.line_comment
    ),
    "GET /repos/{owner}/{repo}/pulls": list_pulls,
    "POST /repos/{owner}/{repo}/pulls": create_pull,
    "PATCH /repos/{owner}/{repo}/pulls/{pull_number}": update_pull,
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews": create_review,
    "PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/dismissals": dismiss_review,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}": lambda call: _visible(named_pull(call)),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits": list_commits,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": lambda call: call.page(
        named_pull(call).reviews, payloads.review
    ),
    "GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls": pulls_of_commit,
}
