"""Issues and comments, with their edit history."""

from dataclasses import dataclass, field

from . import payloads
from .accounts import Account
from .records import new_id, now

KEPT_EDITS = 99


@dataclass
class Revision:
    text: str
    editor: Account
    at: int
    deleted_by: Account | None = None
    id: int = field(default_factory=new_id)


class Text:
    """A body that people can edit and react to."""

    def __init__(self, repo, body, by, at):
        self.repo, self.id, self.author = repo, new_id(), repo.github.account(by)
        self.body, self.created_at, self.updated_at = body, at, at
        self.revisions = []  # oldest first; empty until the first edit
        self.reactions = []  # (login, content)

    def revise(self, body, by, at):
        original, *edits = self.revisions or [Revision(self.body, self.author, self.created_at)]
        edits.append(Revision(body, self.repo.github.account(by), at))
        changes = {"body": {"from": self.body}}
        self.revisions, self.body, self.updated_at = [original, *edits[-KEPT_EDITS:]], body, at
        return changes

    def delete_revision(self, index, by=None):
        """Erase the content of one revision; 0 is the original."""
        self.revisions[index].deleted_by = self.repo.github.account(by) if by else self.author


class Comment(Text):
    def __init__(self, issue, body, by, via_app):
        super().__init__(issue.repo, body, by, issue.tick())
        self.issue, self.via_app = issue, via_app

    @property
    def html_url(self):
        return f"{self.issue.html_url}#issuecomment-{self.id}"

    def edit(self, body, by=None):
        by = by or self.author.login
        self.emit("edited", by, changes=self.revise(body, by, self.issue.tick()))

    def delete(self, by=None):
        self.issue.comments.remove(self)
        self.issue.deletions.append((self, self.repo.github.account(by or self.author.login), self.issue.tick()))
        self.emit("deleted", by or self.author.login)

    def emit(self, action, by, **fields):
        subject = {"issue": payloads.issue(self.issue), "comment": payloads.comment(self)}
        return self.repo.emit("issue_comment", action, by, **subject, **fields)


class Issue(Text):
    kind = "issues"

    def __init__(self, repo, title, body, by):
        super().__init__(repo, body, by, now())
        self.number, self.title = repo.next_number(), title
        self.state, self.closed_at = "open", None
        self.comments, self.labels = [], []
        self.deletions = []  # (comment, account, time)
        self.assignments = []  # (who assigned, whom)

    @property
    def html_url(self):
        return f"{self.repo.html_url}/{self.kind}/{self.number}"

    def tick(self):
        """The time of the next act here: a second after the last at least, so that their order shows."""
        self.updated_at = max(now(), self.updated_at + 1)
        return self.updated_at

    def edit(self, body=None, title=None, by=None):
        by, changes = by or self.author.login, {}
        if body is not None:
            changes |= self.revise(body, by, self.tick())
        if title is not None:
            changes["title"], self.title = {"from": self.title}, title
        self.emit("edited", by, changes=changes)

    def comment(self, body, by="maintainer", via_app=None):
        """`via_app` is an App, as from `github.create_app`, that holds the person's token."""
        comment = Comment(self, body, by, via_app)
        self.comments.append(comment)
        comment.emit("created", by)
        return comment

    def assign(self, login, by="maintainer"):
        self.assignments.append((self.repo.github.account(by), self.repo.github.account(login)))

    def close(self, by="maintainer"):
        self.state, self.closed_at = "closed", self.tick()
        self.emit("closed", by)

    def reopen(self, by="maintainer"):
        self.state, self.closed_at = "open", None
        self.emit("reopened", by)

    def emit(self, action, by, **fields):
        return self.repo.emit("issues", action, by, issue=payloads.issue(self), **fields)
