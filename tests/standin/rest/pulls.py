"""Pull requests, their commits and reviews."""

from .. import payloads
from ..call import found
from .issues import react


def _pull(call):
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
    pull = _pull(call)
    commits = pull.repo.git.commits(f"{pull.repo.branches[pull.base]}..{pull.head}")[:250]
    return call.page(commits, lambda commit: payloads.commit(pull.repo, commit))


def react_to_line_comment(call):
    comments = (comment for pull in call.repo("pull_requests", level="write").pulls for comment in pull.line_comments)
    return react(call, found(next((comment for comment in comments if comment.id == call.number("comment_id")), None)))


ROUTES = {
    "POST /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions": react_to_line_comment,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": lambda call: call.page(
        _pull(call).line_comments, payloads.line_comment
    ),
    "GET /repos/{owner}/{repo}/pulls": list_pulls,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}": lambda call: _visible(_pull(call)),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits": list_commits,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": lambda call: call.page(
        _pull(call).reviews, payloads.review
    ),
    "GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls": pulls_of_commit,
}
