"""Find the commits and trees that a request is about, and read the branch's own change between them."""

from typing import NamedTuple

from scopegate.git import history
from scopegate.git.diff import changed_files
from scopegate.git.meanwhile import meanwhile
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.change import Change
from scopegate.model.request import Request


class Endpoints(NamedTuple):
    """Where a change starts and ends, and what it will merge into.

    `head` is a commit or a tree. `parents` are the commits that it is or stands on, and a patch that applies to the
    base's tip has none. `merge_bases` has several entries after a criss-cross merge.
    """

    base_tip: str
    merge_bases: tuple[str, ...]
    head: str
    parents: tuple[str, ...] = ()

    @property
    def head_commit(self) -> str | None:
        return self.head if self.head in self.parents else None


def locate(repository: Repository, request: Request, base_tip: str) -> Endpoints:
    """Resolve a request's names, turning a work tree or a patch into a tree."""
    if request.exact:
        if request.head:
            return Endpoints(base_tip, (base_tip,), history.resolve(repository, request.head, "object"))
        return Endpoints(base_tip, (base_tip,), _work_tree(repository, hidden=True))
    if request.patch is not None:
        from scopegate.git.patch import tree_of_patch  # unidiff is slow to import, and few checks have a patch

        applies_to, tree = tree_of_patch(repository, base_tip, request.patch)
        return Endpoints(base_tip, (applies_to,), tree, () if applies_to == base_tip else (applies_to,))
    commit = history.resolve(repository, request.head or "HEAD")
    if request.head:
        return Endpoints(base_tip, history.merge_bases(repository, base_tip, commit), commit, (commit,))
    parents = (commit, *history.incoming(repository))
    merge_bases = history.merge_bases(repository, base_tip, *parents)
    return Endpoints(base_tip, merge_bases, request.staged or _work_tree(repository, hidden=False), parents)


def _work_tree(repository: Repository, *, hidden: bool) -> str:
    from scopegate.git.uncommitted import tree_of_work  # it loads shutil and tempfile, which `--head` does without

    return tree_of_work(repository, hidden=hidden)


def read_change(objects: Objects, ends: Endpoints) -> Change:
    """Read the change from the merge base to the head, with its commits."""
    repository, base = objects.repository, ends.merge_bases[0]
    with meanwhile(lambda: history.commits(repository, ends.base_tip, *ends.parents[:1])) as commits:
        files = changed_files(objects, base, ends.head)
    return Change(base, ends.head, ends.head_commit, files, commits(), ends.base_tip)
