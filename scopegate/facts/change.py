"""From a request to the change that it is about."""

from typing import NamedTuple

from scopegate.git import history
from scopegate.git.diff import changed_files
from scopegate.git.meanwhile import meanwhile
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.git.uncommitted import tree_of_patch, tree_of_work
from scopegate.model.change import Change
from scopegate.model.request import Request


class Span(NamedTuple):
    """The two trees to compare, and the commits whose messages describe the change."""

    base_tip: str
    base: str
    head: str
    head_commit: str | None = None
    last_commit: str | None = None


def locate(repository: Repository, request: Request, base_tip: str) -> Span:
    if request.exact:
        end = request.head and history.resolve(repository, request.head, "object")
        return Span(base_tip, base_tip, end or tree_of_work(repository, hidden=True))
    if request.patch is not None:
        return Span(base_tip, *tree_of_patch(repository, base_tip, request.patch))
    commit = history.resolve(repository, request.head or "HEAD")
    base = history.merge_base(repository, base_tip, commit, *([] if request.head else history.incoming(repository)))
    head = commit if request.head else tree_of_work(repository)
    return Span(base_tip, base, head, commit if head == commit else None, commit)


def read_change(objects: Objects, span: Span) -> Change:
    tip, last = span.base_tip, span.last_commit
    with meanwhile(lambda: history.commits(objects.repository, tip, last) if last else ()) as commits:
        files = changed_files(objects, span.base, span.head)
    return Change(span.base, span.head, span.head_commit, files, commits())
