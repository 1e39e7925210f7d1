"""Records as GraphQL nodes: dicts whose costly or parameterised fields are functions."""

import functools

from graphql import GraphQLError

from .accounts import SAML_REFUSAL
from .payloads import REACTIONS, node_id
from .records import timestamp

REACTION_NAMES = {
    content: {"+1": "THUMBS_UP", "-1": "THUMBS_DOWN"}.get(content, content.upper()) for content in REACTIONS
}


def refuse(type, message):
    raise GraphQLError(message, extensions={"type": type})


def connection(items, node, first=None, last=None, after=None, before=None):
    if (first is None) == (last is None):
        refuse("MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value to paginate.")
    if (first or last or 0) > 100:
        refuse("EXCESSIVE_PAGINATION", "Requesting more than 100 records exceeds the limit.")
    start, end = int(after) + 1 if after else 0, int(before) if before else len(items)
    start, end = (start, min(end, start + first)) if last is None else (max(start, end - last), end)
    cursors = {"startCursor": str(start), "endCursor": str(end - 1)}
    return {
        "nodes": lambda: [node(item) for item in items[start:end]],
        "totalCount": len(items),
        "pageInfo": {"hasPreviousPage": start > 0, "hasNextPage": end < len(items)}
        | (cursors if start < end else dict.fromkeys(cursors)),
    }


def paged(items, node):
    return functools.partial(connection, items, node)


def actor(account):
    """GraphQL spells a bot's login without `[bot]`."""
    return account and {
        "__typename": account.type,
        "login": account.login.removesuffix("[bot]"),
        "databaseId": account.id,
    }


def edit(revision):
    return {
        "id": node_id(revision),
        "editor": actor(revision.editor),
        "deletedBy": actor(revision.deleted_by),
        **dict.fromkeys(("createdAt", "editedAt"), timestamp(revision.at)),
        "diff": None if revision.deleted_by else revision.text,
        "deletedAt": revision.deleted_by and timestamp(revision.at),
    }


def deletion(record):
    comment, by, at = record
    people = {"actor": actor(by), "deletedCommentAuthor": actor(comment.author)}
    return {"__typename": "CommentDeletedEvent", "id": f"deleted-{comment.id}", "createdAt": timestamp(at), **people}


def assignment(by, assignee):
    return {"__typename": "AssignedEvent", "actor": actor(by), "assignee": actor(assignee)}


def retarget(at):
    return {"__typename": "BaseRefChangedEvent", "createdAt": timestamp(at)}


def check_run(run):
    return {
        "databaseId": run.id,
        "name": run.name,
        "externalId": run.external_id,
        "detailsUrl": run.details_url,
        "status": run.status.upper(),
        "conclusion": run.conclusion and run.conclusion.upper(),
        "title": run.title,
        "summary": run.summary,
        "text": run.text,
        "startedAt": run.started_at,
        "completedAt": run.completed_at,
    }


def check_suite(suite):
    def runs(filterBy=None, **paging):
        wanted = filterBy or {}
        runs = [run for run in suite.runs if wanted.get("checkName") in (None, run.name)]
        latest = list({run.name: run for run in runs}.values())
        return connection(runs if wanted.get("checkType") == "ALL" else latest, check_run, **paging)

    return {"databaseId": suite.id, "app": {"databaseId": suite.app.id, "slug": suite.app.slug}, "checkRuns": runs}


def pull_state(pull):
    return "MERGED" if pull.merged_by else pull.state.upper()


class Nodes:
    """The nodes as one token sees them."""

    def __init__(self, github, token):
        self.github, self.token = github, token

    def root(self):
        queries = {"repository": self.named_repository, "viewer": actor(self.token.account), "nodes": self.remarks}
        return queries | {"addReaction": self.react}

    def remarks(self, ids):
        """Of all nodes, only the comments and reviews of pull requests can be had by their ids."""
        pulls = [pull for repo in list(self.github.repositories.values()) if self.sees(repo) for pull in repo.pulls]
        kinds = {
            "IssueComment": "comments",
            "PullRequestReview": "reviews",
            "PullRequestReviewComment": "line_comments",
        }
        known = {node_id(r): (r, kind) for pull in pulls for kind, key in kinds.items() for r in getattr(pull, key)}
        return [self.text(known[id][0]) | {"__typename": known[id][1]} if id in known else None for id in ids]

    def issues(self, repo, **paging):
        self.need(repo, "issues")
        return connection([item for item in repo.items.values() if item.kind == "issues"], self.issue, **paging)

    def react(self, input):
        """Only on reviews, which REST cannot react to."""
        pulls = [pull for repo in list(self.github.repositories.values()) if self.sees(repo) for pull in repo.pulls]
        reviews = (review for pull in pulls for review in pull.reviews if node_id(review) == input["subjectId"])
        review = next(reviews, None) or refuse("NOT_FOUND", "Could not resolve to a node with that id.")
        if not self.token.may("pull_requests", "write"):
            refuse("FORBIDDEN", "Resource not accessible by integration")
        content = next(content for content, name in REACTION_NAMES.items() if name == input["content"])
        review.reactions[:] = dict.fromkeys([*review.reactions, (self.token.account.login, content)])
        return {"reaction": {"content": input["content"]}}

    def sees(self, repo):
        return repo and (not repo.private or self.token.reaches(repo))

    def need(self, repo, permission):
        if repo.private and not self.token.may(permission):
            refuse("FORBIDDEN", "Resource not accessible by integration")

    def named_repository(self, owner, name):
        repo = self.github.repositories.get(f"{owner}/{name}".lower())
        if repo and self.token.needs_single_sign_on(repo.owner):
            refuse("FORBIDDEN", SAML_REFUSAL)
        missing = f"Could not resolve to a Repository with the name '{owner}/{name}'."
        return self.repository(repo) or refuse("NOT_FOUND", missing)

    def owner(self, account):
        def repository(name):
            return self.repository(self.github.repositories.get(f"{account.login}/{name}".lower()))

        return {"login": account.login, "repository": repository}

    def repository(self, repo):
        if not self.sees(repo):
            return None
        return {
            "id": node_id(repo),
            "databaseId": repo.id,
            "name": repo.name,
            "nameWithOwner": repo.full_name,
            "isPrivate": repo.private,
            "isFork": bool(repo.parent),
            "isArchived": False,
            "url": repo.html_url,
            "owner": self.owner(repo.owner),
            "defaultBranchRef": lambda: self.ref(repo, repo.default_branch),
            "ref": lambda qualifiedName: self.ref(repo, qualifiedName.removeprefix("refs/heads/")),
            "object": lambda expression=None, oid=None: self.object(repo, expression or oid),
            "issue": lambda number: self.numbered(repo, number, "issues"),
            "issues": lambda **paging: self.issues(repo, **paging),
            "pullRequest": lambda number: self.numbered(repo, number, "pull"),
            "issueOrPullRequest": lambda number: self.numbered(repo, number, None),
            "pullRequests": lambda **arguments: self.pulls(repo, repo.pulls, **arguments),
            "mergeQueue": lambda branch=None: self.merge_queue(repo, branch or repo.default_branch),
        }

    def numbered(self, repo, number, kind):
        item = repo.items.get(number)
        if not item or kind not in (None, item.kind):
            refuse("NOT_FOUND", f"Could not resolve to an issue or pull request with the number of {number}.")
        return self.pull(item) if item.kind == "pull" else self.issue(item)

    def pulls(self, repo, pulls, states=None, baseRefName=None, headRefName=None, orderBy=None, **paging):
        self.need(repo, "pull_requests")
        pulls = [p for p in pulls if baseRefName in (None, p.base) and headRefName in (None, p.branch)]
        pulls = [p for p in pulls if not states or pull_state(p) in states]
        if orderBy:
            field = orderBy["field"].lower()
            pulls.sort(key=lambda p: (getattr(p, field), p.number), reverse=orderBy["direction"] == "DESC")
        return connection(pulls, self.pull, **paging)

    def ref(self, repo, branch):
        self.need(repo, "contents")
        if not (sha := repo.branches.get(branch)) or not self.sees(repo):
            return None
        home = repo.parent or repo
        pulls = [pull for pull in home.pulls if (pull.head_repo, pull.branch) == (repo, branch)]
        associated = functools.partial(self.pulls, home, pulls)
        return {
            "name": branch,
            "prefix": "refs/heads/",
            "target": self.commit(repo, sha),
            "associatedPullRequests": associated,
        }

    def object(self, repo, expression):
        self.need(repo, "contents")
        if not (entry := repo.git.read(expression)):
            return None
        sha, kind, content = entry
        if kind == "commit":
            return self.commit(repo, sha)
        binary = b"\0" in content
        text = {"text": None if binary else content.decode(errors="replace"), "isTruncated": False}
        return {"__typename": kind.title(), "oid": sha, "byteSize": len(content), "isBinary": binary, **text}

    def commit(self, repo, sha):
        details = functools.cache(lambda: repo.git.commits("-1", sha)[0])

        def person():
            name = details()["name"]
            return {"name": name, "email": details()["email"], "user": actor(self.github.accounts.get(name.lower()))}

        def suites(filterBy=None, **paging):
            self.need(repo, "checks")
            app_id = (filterBy or {}).get("appId")
            here = [s for s in list(repo.checks.suites.values()) if s.head_sha == sha and app_id in (None, s.app.id)]
            return connection(here, check_suite, **paging)

        return {
            "__typename": "Commit",
            "oid": sha,
            "author": person,
            "committer": person,
            "checkSuites": suites,
            "message": lambda: details()["message"].strip(),
            "committedDate": lambda: details()["date"],
            "associatedPullRequests": lambda **paging: self.pulls(repo, repo.pulls_of_commit(sha), **paging),
        }

    def merge_queue(self, repo, branch):
        def entry(numbered):
            position, group = numbered
            commits = {"baseCommit": self.commit(repo, group.base_sha), "headCommit": self.commit(repo, group.head)}
            return {"position": position, "state": "AWAITING_CHECKS", "pullRequest": self.pull(group.pull), **commits}

        if not self.token.may("merge_queues"):  # a workflow's token cannot have this permission
            refuse("FORBIDDEN", "Resource not accessible by integration")
        return {"entries": paged(list(enumerate(repo.merge_queue.listed(branch), 1)), entry)}

    def timeline(self, pull, itemTypes, **paging):
        events = [("COMMENT_DELETED_EVENT", deletion(record)) for record in pull.deletions]
        events += [("ASSIGNED_EVENT", assignment(*each)) for each in pull.assignments]
        events += [("BASE_REF_CHANGED_EVENT", retarget(at)) for at in pull.retargets]
        events += [(f"{event.kind.upper()}_EVENT", self.link_event(pull, event)) for event in pull.link_events]
        return connection([node for type, node in events if type in itemTypes], dict, **paging)

    def link_event(self, pull, event):
        """The issue cannot be null, so one that is hidden takes its whole event with it."""

        def issue():
            if not self.sees(event.issue.repo):
                refuse("FORBIDDEN", "Resource not accessible by integration")
            return self.issue(event.issue)

        return {
            "__typename": f"{event.kind.title()}Event",
            "createdAt": timestamp(event.at),
            "actor": actor(event.by),
            "source": lambda: self.pull(pull),
            "subject": issue,
        }

    def text(self, text):
        last, viewer = text.revisions[-1] if text.revisions else None, self.token.account
        return {
            "id": node_id(text),
            "databaseId": text.id,
            "fullDatabaseId": str(text.id),
            "url": text.html_url,
            "body": text.body,
            "author": actor(text.author),
            "authorAssociation": "CONTRIBUTOR",
            "createdAt": timestamp(text.created_at),
            "updatedAt": timestamp(text.updated_at),
            "editor": last and actor(last.editor),
            "lastEditedAt": last and timestamp(last.at),
            "includesCreatedEdit": bool(last),
            "userContentEdits": paged(text.revisions[::-1], edit),
            "viewerDidAuthor": text.author is viewer,
            "repository": lambda: self.repository(text.repo),
            "reactionGroups": [
                {"content": name, "viewerHasReacted": (viewer.login, content) in text.reactions}
                for content, name in REACTION_NAMES.items()
            ],
        }

    def item(self, item):
        return self.text(item) | {
            "number": item.number,
            "title": item.title,
            "state": item.state.upper(),
            "closed": item.state != "open",
            "labels": paged(item.labels, lambda name: {"name": name}),
            "comments": paged(list(item.comments), lambda comment: self.text(comment) | {"__typename": "IssueComment"}),
        }

    def issue(self, issue):
        def closed_by(includeClosedPrs=False, **paging):
            pulls = [pull for pull in issue.repo.pulls if issue in pull.closing_issues]
            return self.pulls(issue.repo, pulls, None if includeClosedPrs else ["OPEN", "MERGED"], **paging)

        def timeline(itemTypes, **paging):
            return connection(issue.assignments, lambda each: assignment(*each), **paging)

        self.need(issue.repo, "issues")
        fields = {"closedByPullRequestsReferences": closed_by, "timelineItems": timeline}
        return self.item(issue) | {"__typename": "Issue", **fields}

    def review(self, review):
        return self.text(review) | {
            "__typename": "PullRequestReview",
            "state": review.state,
            "submittedAt": timestamp(review.created_at),
            "authorCanPushToRepository": review.repo.access(review.author.login) in ("write", "admin"),
            "commit": review.commit_id and self.commit(review.repo, review.commit_id),
        }

    def pull(self, pull):
        repo, size = pull.repo, pull.size
        self.need(repo, "pull_requests")
        head = functools.cache(pull.visible_head)

        def commits(**paging):
            shas = repo.git.text("rev-list", "--reverse", f"{pull.base_sha}..{head()}").split()
            return connection(shas, lambda sha: {"commit": self.commit(repo, sha)}, **paging)

        def reviews(states=None, **paging):
            return connection([r for r in pull.reviews if not states or r.state in states], self.review, **paging)

        return self.item(pull) | {
            "__typename": "PullRequest",
            "state": pull_state(pull),
            "isDraft": pull.draft,
            "merged": bool(pull.merged_by),
            "mergedBy": actor(pull.merged_by),
            "mergedAt": pull.merged_by and timestamp(pull.closed_at),
            "mergeCommit": pull.merge_sha and self.commit(repo, pull.merge_sha),
            "additions": size["additions"],
            "deletions": size["deletions"],
            "changedFiles": size["changed_files"],
            "baseRefName": pull.base,
            "baseRefOid": pull.base_sha,
            "baseRef": lambda: self.ref(repo, pull.base),
            "headRefName": pull.branch,
            "headRefOid": head,
            "headRef": lambda: self.ref(pull.head_repo, pull.branch),
            "baseRepository": self.repository(repo),
            "headRepository": self.repository(pull.head_repo),
            "headRepositoryOwner": self.owner(pull.head_repo.owner),
            "isCrossRepository": pull.head_repo is not repo,
            "stack": pull.trunk and {"baseRefName": pull.trunk},
            "commits": commits,
            "reviews": reviews,
            "timelineItems": functools.partial(self.timeline, pull),
            "closingIssuesReferences": paged([i for i in pull.closing_issues if self.sees(i.repo)], self.issue),
        }
