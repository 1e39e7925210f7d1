"""A repository: its branches, people, issues and pull requests."""

import itertools

from . import payloads
from .accounts import ROLE_ACCESS, Token
from .checks import Checks
from .issues import Issue
from .merge_queue import MergeQueue
from .pulls import PullRequest
from .records import new_id, now
from .rules import Rules, required_check
from .storage import Storage


class Repository:
    def __init__(self, github, owner, name, private, default_branch, parent=None):
        self.github, self.owner, self.name, self.parent = github, owner, name, parent
        self.id, self.private, self.default_branch = new_id(), private, default_branch
        self.git = Storage(github.root / f"{self.id}.git", default_branch, parent and parent.git)
        self.branches = {}  # name: sha
        self.roles = {"maintainer": "admin", owner.login.lower(): "admin"}
        self.items = {}  # issues and pull requests by number
        self.next_number = itertools.count(1).__next__
        self.checks, self.merge_queue = Checks(self), MergeQueue(self)
        self.rules, self.workflow_runs, self.topics = Rules(self), [], []
        self.pushes = []  # (branch, before, after, time)
        github.repositories[self.full_name.lower()] = self

    @property
    def full_name(self):
        return f"{self.owner.login}/{self.name}"

    @property
    def html_url(self):
        return f"{self.github.url}/{self.full_name}"

    @property
    def api_url(self):
        return f"{self.github.api_url}/repos/{self.full_name}"

    @property
    def clone_url(self):
        return f"{self.html_url}.git"

    @property
    def installation(self):
        return self.github.installation(self.owner)

    @property
    def pulls(self):
        return [item for item in list(self.items.values()) if isinstance(item, PullRequest)]

    def pulls_of_commit(self, sha):
        """A commit that is only in a fork has none."""
        own = [pull for pull in self.pulls if pull.state == "open" and pull.head_repo is self]
        return [pull for pull in self.pulls if sha == (pull.head if pull in own else pull.merge_sha)]

    def grant(self, login, role="write"):
        """`role` is admin, maintain, write, triage, read, or None to take access away."""
        self.roles[self.github.account(login).login.lower()] = role

    def role(self, login):
        return self.roles.get(login.lower()) or ("none" if self.private else "read")

    def access(self, login):
        return ROLE_ACCESS.get(self.role(login), "none")

    def token(self):
        """An installation token with all the App's permissions."""
        app, installation = self.github.app, self.installation
        return self.github.issue_token(Token(app.bot, app, installation.permissions, installation))

    def actions_token(self, **permissions):
        """A workflow's GITHUB_TOKEN. It reads contents, issues and pull requests unless told e.g. `issues="none"`."""
        app = self.github.actions_app
        granted = dict.fromkeys(("metadata", "contents", "issues", "pull_requests"), "read") | permissions
        return self.github.issue_token(Token(app.bot, app, granted, only=[self]))

    def commit(self, files, parent, message="Change files", by="maintainer"):
        """A commit on no branch. `files` maps paths to text, bytes, or None to delete."""
        return self.git.commit([parent] if parent else [], files, message, self.github.account(by))

    def push(self, files, branch=None, message="Change files", by="maintainer"):
        """Commit to a branch; a new one starts from the default branch."""
        branch = branch or self.default_branch
        parent = self.branches.get(branch) or self.branches.get(self.default_branch)
        return self.set_branch(branch, self.commit(files, parent, message, by), by)

    def set_branch(self, branch, sha, by="maintainer"):
        """Create, move or force-push a branch; None deletes it."""
        before = self.branches.get(branch)
        self.git.set_ref(f"refs/heads/{branch}", sha)
        if sha:
            self.branches[branch] = sha
        else:
            del self.branches[branch]
        if any(self in installation.repositories for installation in self.github.installations):
            self.emit("push", None, by, **payloads.push(self, branch, before, sha, by))
        at = now()
        for pull in (self.parent or self).pulls:
            if sha and pull.state == "open" and (pull.head_repo, pull.branch) == (self, branch):
                pull.follow_branch(by)
                at = pull.updated_at
        self.pushes.append((branch, before, sha, at))
        return sha

    def fork(self, owner):
        fork = Repository(self.github, self.github.account(owner), self.name, self.private, self.default_branch, self)
        fork.set_branch(self.default_branch, self.branches[self.default_branch])
        return fork

    def rename(self, name, by="maintainer"):
        """The old name redirects, as on GitHub."""
        old, self.name = self.name, name
        self.github.repositories[self.full_name.lower()] = self
        self.emit("repository", "renamed", by, changes={"repository": {"name": {"from": old}}})

    def open_issue(self, title="A task", body="", by="maintainer"):
        issue = Issue(self, title, body, by)
        self.items[issue.number] = issue
        issue.emit("opened", by)
        return issue

    def open_pull(
        self, files=None, *, title="A change", body="", by="agent", branch=None, base=None, head=None, message=None,
        fork=None, draft=False, stacked_on=None, labels=(),
    ):  # fmt: skip
        """Open a pull request with one commit of `files`, from the commit `head`, or from an existing `branch`."""
        base = stacked_on.branch if stacked_on else base or self.default_branch
        source, branch = fork or self, branch or f"change-{new_id()}"
        start = head or source.branches.get(branch) or self.branches[base]
        head = start if files is None else source.commit(files, start, message or title, by)
        if source.branches.get(branch) != head:
            source.set_branch(branch, head, by)
        pull = PullRequest(self, title, body, by, source, branch, base, draft, stacked_on, labels)
        self.items[pull.number] = pull
        pull.emit("opened", by)
        return pull

    def require_check(self, name="scopegate", app=None, branch=None):
        self.rules.add(name, branch or self.default_branch, [required_check(name, app and app.id)])

    def emit(self, event, action, by, **fields):
        return self.github.webhooks.emit(self, event, action, by, **fields)
