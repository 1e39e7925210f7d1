"""Records as GitHub writes them in JSON, for REST answers and webhooks alike."""

from urllib.parse import quote

from .accounts import ACCESS
from .records import timestamp

LONG_AGO = "2020-01-01T00:00:00Z"
NO_COMMIT = "0" * 40
USER_LINKS = "avatar events followers following gists html organizations received_events repos starred subscriptions"
REPOSITORY_LINKS = """archive assignees blobs branches collaborators comments commits compare contents contributors
    deployments downloads events forks git_commits git_refs git_tags git hooks issue_comment issue_events issues keys
    labels languages merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription
    svn tags teams trees"""
REPOSITORY_COUNTS = "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count"
REPOSITORY_FLAGS = "archived disabled has_discussions has_downloads has_pages has_projects has_wiki is_template"
REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket")


def node_id(record):
    return f"{type(record).__name__}_{record.id}"


def _identity(record, url, links=""):
    named = {f"{name}_url": f"{url}/{name}" for name in links.split()}
    return {"id": record.id, "node_id": node_id(record), "url": url, **named}


def _times(record):
    return {"created_at": timestamp(record.created_at), "updated_at": timestamp(record.updated_at)}


def user(account):
    identity = _identity(account, f"https://github.invalid/users/{quote(account.login)}", USER_LINKS)
    return identity | {"login": account.login, "type": account.type, "gravatar_id": "", "site_admin": False}


def app(app):
    page = f"https://github.invalid/apps/{app.slug}"
    return {
        "id": app.id,
        "node_id": node_id(app),
        "slug": app.slug,
        "name": app.slug,
        "client_id": app.client_id,
        "owner": user(app.owner),
        "description": None,
        "external_url": page,
        "html_url": page,
        "created_at": LONG_AGO,
        "updated_at": LONG_AGO,
        "permissions": app.permissions,
        "events": app.events,
    }


def installation(installation):
    app, account = installation.app, installation.account
    url = f"https://github.invalid/installations/{installation.id}"
    return _identity(installation, url, "access_tokens html repositories") | {
        "app_id": app.id,
        "app_slug": app.slug,
        "events": app.events,
        "permissions": installation.permissions,
        "account": user(account),
        "target_id": account.id,
        "target_type": account.type,
        "repository_selection": "selected",
        "single_file_name": None,
        "created_at": LONG_AGO,
        "updated_at": LONG_AGO,
        "suspended_at": timestamp(installation.suspended_at),
        "suspended_by": None,
    }


def repository_name(repo):
    return {
        "id": repo.id,
        "node_id": node_id(repo),
        "name": repo.name,
        "full_name": repo.full_name,
        "private": repo.private,
    }


def repository(repo):
    return {
        **_identity(repo, repo.api_url, REPOSITORY_LINKS),
        **repository_name(repo),
        **dict.fromkeys(REPOSITORY_COUNTS.split(), 0),
        **dict.fromkeys(REPOSITORY_FLAGS.split(), False),
        **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
        **dict.fromkeys(("created_at", "updated_at", "pushed_at"), LONG_AGO),
        "owner": user(repo.owner),
        "fork": bool(repo.parent),
        "default_branch": repo.default_branch,
        "html_url": repo.html_url,
        "clone_url": repo.clone_url,
        "has_issues": True,
        "topics": repo.topics,
        "visibility": "private" if repo.private else "public",
    }


def repository_for(repo, login):
    access = ACCESS[repo.access(login)]
    return repository(repo) | {"permissions": {"pull": access >= 1, "push": access >= 2, "admin": access >= 3}}


def _text(text, url, links=""):
    counts = {name: [content for _, content in text.reactions].count(name) for name in REACTIONS}
    return {
        **_identity(text, url, links),
        **_times(text),
        "html_url": text.html_url,
        "user": user(text.author),
        "body": text.body,
        # Private members show as contributors, so nothing may be authorised by this field.
        "author_association": "CONTRIBUTOR",
        "reactions": {"url": f"{url}/reactions", "total_count": len(text.reactions), **counts},
    }


def _label(repo, name):
    return {
        "id": 1,
        "node_id": "Label_1",
        "url": f"{repo.api_url}/labels/{quote(name)}",
        "name": name,
        "description": "",
        "color": "ededed",
        "default": False,
        "archived_at": None,
        "archived_by": None,
    }


def _item(item, url, links):
    return _text(item, url, links) | {
        "number": item.number,
        "title": item.title,
        "body": item.body or None,
        "state": item.state,
        "closed_at": timestamp(item.closed_at),
        "comments": len(item.comments),
        "locked": False,
        "assignees": [],
        "labels": [_label(item.repo, name) for name in item.labels],
        **dict.fromkeys(("assignee", "milestone", "active_lock_reason")),
    }


def issue(issue):
    fields = _item(issue, f"{issue.repo.api_url}/issues/{issue.number}", "comments events labels")
    if issue.kind == "pull":
        links = {
            "html_url": issue.html_url,
            "diff_url": f"{issue.html_url}.diff",
            "patch_url": f"{issue.html_url}.patch",
        }
        fields["pull_request"] = {"url": f"{issue.repo.api_url}/pulls/{issue.number}", **links}
    return fields | {"repository_url": issue.repo.api_url}


def comment(comment):
    return _text(comment, f"{comment.repo.api_url}/issues/comments/{comment.id}") | {
        "issue_url": f"{comment.repo.api_url}/issues/{comment.issue.number}",
        "performed_via_github_app": comment.via_app and app(comment.via_app),
    }


def line_comment(comment):
    url, pull_url = (
        f"{comment.repo.api_url}/pulls/comments/{comment.id}",
        f"{comment.repo.api_url}/pulls/{comment.pull.number}",
    )
    return _text(comment, url) | {
        "pull_request_url": pull_url,
        "pull_request_review_id": comment.review and comment.review.id,
        "path": "README.md",
        "diff_hunk": "@@ -1 +1 @@",
        "side": "RIGHT",
        **dict.fromkeys(("commit_id", "original_commit_id"), comment.commit_id),
        **dict.fromkeys(("line", "original_line", "position", "original_position"), 1),
        **dict.fromkeys(("start_line", "original_start_line", "start_side")),
        "_links": {"self": {"href": url}, "html": {"href": comment.html_url}, "pull_request": {"href": pull_url}},
    }


def _end(repo, ref, sha):
    return {
        "label": f"{repo.owner.login}:{ref}",
        "ref": ref,
        "sha": sha,
        "user": user(repo.owner),
        "repo": repository(repo),
    }


def pull(pull, head=None):
    repo, url = pull.repo, f"{pull.repo.api_url}/pulls/{pull.number}"
    links = ("self", "html", "issue", "comments", "review_comments", "review_comment", "commits", "statuses")
    fields = _item(pull, url, "comments commits diff issue patch review_comment review_comments statuses") | {
        "head": _end(pull.head_repo, pull.branch, head or pull.head),
        "base": _end(repo, pull.base, pull.base_sha),
        "_links": {name: {"href": url} for name in links},
        "draft": pull.draft,
        "merged": bool(pull.merged_by),
        "merged_by": pull.merged_by and user(pull.merged_by),
        "merged_at": pull.merged_by and timestamp(pull.closed_at),
        "merge_commit_sha": pull.merge_sha,
        "mergeable": None,
        "mergeable_state": "unknown",
        "auto_merge": None,
        "maintainer_can_modify": False,
        "requested_reviewers": [],
        "requested_teams": [],
        "review_comments": 0,
        **pull.size,
    }
    del fields["reactions"]
    if pull.trunk:
        fields["stack"] = {"base": {"ref": pull.trunk, "sha": repo.branches[pull.trunk]}}
        fields["stack"] |= {"number": pull.stack_number} if pull.stack_number else {}
    return fields


def review(review):
    url = f"{review.repo.api_url}/pulls/{review.pull.number}"
    return {
        "id": review.id,
        "node_id": node_id(review),
        "user": user(review.author),
        "body": review.body,
        "state": review.state,
        "commit_id": review.commit_id,
        "submitted_at": timestamp(review.created_at),
        "html_url": review.html_url,
        "pull_request_url": url,
        "author_association": "CONTRIBUTOR",
        "_links": {"html": {"href": review.html_url}, "pull_request": {"href": url}},
    }


def _simple_commit(commit):
    person = {"name": commit["name"], "email": commit["email"]}
    return {
        "id": commit["sha"],
        "tree_id": commit["tree"],
        "message": commit["message"].strip(),
        "timestamp": commit["date"],
        "author": person,
        "committer": person,
    }


def head_commit(repo, sha):
    return _simple_commit(repo.git.commits("-1", sha)[0])


def commit(repo, commit):
    url, page = f"{repo.api_url}/commits/{commit['sha']}", f"{repo.html_url}/commit/{commit['sha']}"
    person = {"name": commit["name"], "email": commit["email"], "date": commit["date"]}
    account = repo.github.accounts.get(commit["name"].lower())
    inner = {
        "url": url,
        "author": person,
        "committer": person,
        "message": commit["message"].strip(),
        "comment_count": 0,
    }
    return {
        "sha": commit["sha"],
        "node_id": commit["sha"],
        "url": url,
        "html_url": page,
        "comments_url": url,
        **dict.fromkeys(("author", "committer"), account and user(account)),
        "commit": inner | {"tree": {"sha": commit["tree"], "url": url}},
        "parents": [{"sha": sha, "url": f"{repo.api_url}/commits/{sha}"} for sha in commit["parents"].split()],
    }


def push(repo, branch, before, after, by):
    start = before or repo.branches.get(repo.default_branch)
    commits = repo.git.commits("-20", after, *([f"^{start}"] if start else [])) if after else []
    listed = [_pushed_commit(repo, commit) for commit in commits]
    return {
        "ref": f"refs/heads/{branch}",
        "before": before or NO_COMMIT,
        "after": after or NO_COMMIT,
        "base_ref": None,
        "created": not before,
        "deleted": not after,
        "compare": f"{repo.html_url}/compare/{branch}",
        "forced": bool(before and after)
        and repo.git.run("merge-base", "--is-ancestor", before, after, check=False) is None,
        "commits": listed,
        "head_commit": listed[-1] if listed else None,
        "pusher": {"name": by},
    }


def _pushed_commit(repo, commit):
    changes = repo.git.changes(f"{commit['sha']}^", commit["sha"]) if commit["parents"] else []
    kinds = {"added": "A", "removed": "D", "modified": "MT"}
    paths = {kind: [path for status, path in changes if status in letters] for kind, letters in kinds.items()}
    return _simple_commit(commit) | paths | {"distinct": True, "url": f"{repo.html_url}/commit/{commit['sha']}"}


def merge_group(group):
    return {
        "head_sha": group.head,
        "head_ref": group.ref,
        "head_commit": head_commit(group.pull.repo, group.head),
        "base_sha": group.base_sha,
        "base_ref": f"refs/heads/{group.pull.base}",
    }


def _pulls_at(repo, sha):
    """Pull requests from forks are never listed."""
    home = {"id": repo.id, "url": repo.api_url, "name": repo.name}
    return [
        {
            "id": pull.id,
            "number": pull.number,
            "url": f"{repo.api_url}/pulls/{pull.number}",
            "head": {"ref": pull.branch, "sha": sha, "repo": home},
            "base": {"ref": pull.base, "sha": pull.base_sha, "repo": home},
        }
        for pull in repo.pulls
        if pull.head == sha and pull.state == "open" and pull.head_repo is repo
    ]


def _simple_suite(suite):
    pulls, last = _pulls_at(suite.repo, suite.head_sha), suite.runs[-1]
    return _identity(suite, f"{suite.repo.api_url}/check-suites/{suite.id}") | {
        "head_sha": suite.head_sha,
        "head_branch": pulls[0]["head"]["ref"] if pulls else None,
        "pull_requests": pulls,
        "status": last.status,
        "conclusion": last.conclusion,
        "before": NO_COMMIT,
        "after": suite.head_sha,
        **dict.fromkeys(("created_at", "updated_at"), timestamp(suite.created_at)),
        "app": app(suite.app),
    }


def check_suite(suite):
    fields = _simple_suite(suite)
    return fields | {
        "check_runs_url": f"{fields['url']}/check-runs",
        "latest_check_runs_count": len({r.name for r in suite.runs}),
        "head_commit": head_commit(suite.repo, suite.head_sha),
    }


def check_run(run):
    repo, suite = run.suite.repo, _simple_suite(run.suite)
    url = f"{repo.api_url}/check-runs/{run.id}"
    copied = ("name", "head_sha", "status", "conclusion", "external_id", "started_at", "completed_at")
    return {
        **_identity(run, url),
        **{key: getattr(run, key) for key in copied},
        "html_url": f"{repo.html_url}/runs/{run.id}",
        "details_url": run.details_url or suite["app"]["external_url"],
        "check_suite": suite,
        "app": suite["app"],
        "pull_requests": suite["pull_requests"],
        "output": {
            "title": run.title,
            "summary": run.summary,
            "text": run.text,
            "annotations_count": len(run.annotations),
            "annotations_url": f"{url}/annotations",
        },
    }


def workflow_run(run):
    repo = run.pull.repo
    links = "html jobs logs check_suite cancel rerun artifacts workflow"
    return {
        **_identity(run, f"{repo.api_url}/actions/runs/{run.id}", links),
        **{
            key: getattr(run, key)
            for key in ("name", "path", "event", "status", "conclusion", "head_sha", "workflow_id")
        },
        "head_branch": run.pull.branch,
        "display_title": run.pull.title,
        "run_number": 1,
        "run_attempt": run.attempt,
        **dict.fromkeys(("created_at", "updated_at"), timestamp(run.created_at)),
        "repository": repository(repo),
        "head_repository": repository(run.pull.head_repo),
        "head_commit": head_commit(repo, run.head_sha),
        "pull_requests": _pulls_at(repo, run.head_sha),
    }


def job(run):
    url = f"{run.pull.repo.api_url}/actions/jobs/{run.job_id}"
    return {
        "id": run.job_id,
        "node_id": f"Job_{run.job_id}",
        "name": run.job,
        "run_id": run.id,
        "labels": [],
        "workflow_name": run.name,
        "head_sha": run.head_sha,
        "head_branch": run.pull.branch,
        "status": run.status,
        "conclusion": run.conclusion,
        "run_attempt": run.attempt,
        **dict.fromkeys(("url", "html_url", "run_url", "check_run_url"), url),
        **dict.fromkeys(("created_at", "started_at"), timestamp(run.created_at)),
        **dict.fromkeys(("completed_at", "runner_id", "runner_name", "runner_group_id", "runner_group_name")),
    }
