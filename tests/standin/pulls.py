"""Pull requests and their reviews."""

import re
from dataclasses import dataclass

from . import payloads
from .accounts import Account
from .issues import Issue, Text
from .workflows import WorkflowRun

CLOSING = re.compile(
    r"(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:\S*?([\w.-]+/[\w.-]+)(?:#|/issues/)|#)(\d+)"
)


class Review(Text):
    def __init__(self, pull, state, body, by):
        super().__init__(pull.repo, body, by, pull.tick())
        self.pull, self.state, self.commit_id = pull, state, pull.head

    @property
    def html_url(self):
        return f"{self.pull.html_url}#pullrequestreview-{self.id}"

    def edit(self, body, by=None):
        by = by or self.author.login
        self.emit("edited", by, changes=self.revise(body, by, self.pull.tick()))

    def dismiss(self, by="maintainer"):
        self.state = "DISMISSED"
        self.emit("dismissed", by)

    def emit(self, action, by, **fields):
        review = payloads.review(self) | {"state": self.state.lower()}
        self.repo.emit(
            "pull_request_review", action, by, review=review, pull_request=payloads.pull(self.pull), **fields
        )


class LineComment(Text):
    def __init__(self, pull, body, by):
        super().__init__(pull.repo, body, by, pull.tick())
        self.pull, self.commit_id, self.review = pull, pull.head, None

    @property
    def html_url(self):
        return f"{self.pull.html_url}#discussion_r{self.id}"

    def edit(self, body, by=None):
        by = by or self.author.login
        self.emit("edited", by, changes=self.revise(body, by, self.pull.tick()))

    def emit(self, action, by, **fields):
        subject = {"comment": payloads.line_comment(self), "pull_request": payloads.pull(self.pull)}
        self.repo.emit("pull_request_review_comment", action, by, **subject, **fields)


@dataclass
class LinkEvent:
    kind: str  # connected or disconnected
    issue: Issue
    by: Account
    at: int


class PullRequest(Issue):
    kind = "pull"

    def __init__(self, repo, title, body, by, head_repo, branch, base, draft, stacked_on, labels):
        super().__init__(repo, title, body, by)
        self.head_repo, self.branch, self.draft, self.labels = head_repo, branch, draft, list(labels)
        self.base, self.base_sha = base, repo.branches[base]
        self.trunk = stacked_on and (stacked_on.trunk or stacked_on.base)
        self.reviews, self.line_comments, self.linked_by_hand, self.link_events = [], [], [], []
        self.retargets = []
        self.merged_by = self.merge_sha = self.stack_number = None
        self.review_requests = []  # each login or team's slug, as often as it was asked
        self._stale_heads = []
        self._move_head()

    def push(self, files, message="Change files", by=None, stale_reads=0):
        """Add a commit. The API goes on showing the old head for `stale_reads` reads."""
        self._stale_heads = [self.head] * stale_reads
        return self.head_repo.push(files, self.branch, message, by or self.author.login)

    def force_push(self, files, message="Change files", by=None):
        """Replace the branch with one commit of `files` on the base's tip."""
        by = by or self.author.login
        return self._set_head(self.repo.commit(files, self.repo.branches[self.base], message, by), by)

    def rebase(self, by=None):
        """The same change as one commit on the base's tip."""
        return self._set_head(
            self.repo.git.merge(self.repo.branches[self.base], self.head, self.title, squash=True), by
        )

    def update_branch(self, by=None):
        return self._set_head(self.repo.git.merge(self.head, self.repo.branches[self.base], f"Merge {self.base}"), by)

    def retarget(self, base, by=None):
        changes = {"base": {"ref": {"from": self.base}, "sha": {"from": self.base_sha}}}
        self.base, self.base_sha = base, self.repo.branches[base]
        self.retargets.append(self.tick())
        self.emit("edited", by, changes=changes)

    def stack_on(self, other, by=None):
        self.base, self.base_sha, self.trunk = other.branch, other.head, other.trunk or other.base
        self.emit("stacked", by)

    def ready_for_review(self, by=None):
        self.draft = False
        self.emit("ready_for_review", by)

    def reopen(self, by="maintainer"):
        self._move_head()
        super().reopen(by)

    def review(self, state="APPROVED", body="", by="maintainer", on_lines=()):
        """Submit a review. Its comments `on_lines` are written first, and are delivered with it."""
        comments = [LineComment(self, text, by) for text in on_lines]
        review = Review(self, state.upper(), body, by)
        self.reviews.append(review)
        self.line_comments += comments
        for comment in comments:
            comment.review = review
            comment.emit("created", by)
        review.emit("submitted", by)
        return review

    def comment_on_line(self, body, by="maintainer"):
        comment = LineComment(self, body, by)
        self.line_comments.append(comment)
        comment.emit("created", by)
        return comment

    def link(self, issue, by="maintainer"):
        """Link an issue from the sidebar. Only the timeline tells of it: GitHub sends no webhook."""
        self.linked_by_hand.append(issue)
        self.link_events.append(LinkEvent("connected", issue, self.repo.github.account(by), self.tick()))

    def unlink(self, issue, by=None):
        self.linked_by_hand.remove(issue)
        account = self.repo.github.account(by) if by else self.author
        self.link_events.append(LinkEvent("disconnected", issue, account, self.tick()))

    def merge(self, by="maintainer", squash=False):
        sha = self.repo.git.merge(self.repo.branches[self.base], self.head, f"{self.title} (#{self.number})", squash)
        self.mark_merged(sha, by)
        return self.repo.set_branch(self.base, sha, by)

    def mark_merged(self, sha, by):
        self.merge_sha, self.merged_by = sha, self.repo.github.account(by)
        self.close(by)

    def test_merge(self):
        """Write refs/pull/N/merge, which a workflow checks out by default."""
        sha = self.repo.git.merge(self.repo.branches[self.base], self.head, f"Merge {self.head}")
        self.repo.git.set_ref(f"refs/pull/{self.number}/merge", sha)
        return sha

    def workflow_run(self, conclusion="failure", **details):
        """Record a run of a workflow on the head; `conclusion=None` leaves it in progress."""
        self.repo.workflow_runs.append(WorkflowRun(self, self.head, conclusion, **details))
        return self.repo.workflow_runs[-1]

    @property
    def check_runs(self):
        return self.repo.checks.on(self.head)

    def wait_for_check(self, name=None, after=None, timeout=30):
        return self.repo.checks.wait(self.head, name, after, timeout)

    @property
    def closing_issues(self):
        """Keywords link only on pull requests to the default branch."""
        named = CLOSING.findall(self.body) if self.base == self.repo.default_branch else []
        repositories = self.repo.github.repositories
        places = [(repositories.get((name or self.repo.full_name).lower()), int(number)) for name, number in named]
        found = [repo.items.get(number) for repo, number in places if repo]
        return [item for item in dict.fromkeys(found + self.linked_by_hand) if type(item) is Issue]

    def visible_head(self):
        return self._stale_heads.pop() if self._stale_heads else self.head

    def follow_branch(self, by):
        before = self.head
        self._move_head()
        self.tick()
        self.emit("synchronize", by, before=before, after=self.head)

    def emit(self, action, by=None, **fields):
        """Send a `pull_request` event and return its payload."""
        subject = {"number": self.number, "pull_request": payloads.pull(self)}
        return self.repo.emit("pull_request", action, by or self.author.login, **subject, **fields)

    def _set_head(self, sha, by):
        return self.head_repo.set_branch(self.branch, sha, by or self.author.login)

    def _move_head(self):
        head = self.head_repo.branches[self.branch]
        self.repo.git.set_ref(f"refs/pull/{self.number}/head", head)
        sizes = self.repo.git.line_counts(f"{self.base_sha}...{head}")
        self.size = {
            "changed_files": len(sizes),
            "additions": sum(added for added, _ in sizes),
            "deletions": sum(removed for _, removed in sizes),
            "commits": int(self.repo.git.text("rev-list", "--count", f"{self.base_sha}..{head}")),
        }
        self.head = head
