"""The pull requests that a branch's history records, whether they were merged, squashed or rebased."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.git.repository import Repository

_PAGE = 1000  # commits read at a time
_REBASE_SECONDS = 2


class MergedPull(NamedTuple):
    """One pull request, by which the branch went from `before` to `commit`. `tip` is its own last commit."""

    commit: str
    before: str
    tip: str
    date: str
    title: str
    body: str = ""
    number: int | None = None
    branch: str | None = None


class _LogEntry(NamedTuple):
    id: str
    parents: list[str]
    committer: str
    written: int
    committed: int
    date: str
    subject: str
    body: str


def merged_pulls(repository: Repository, tip: str, trunk: str, most: int) -> list[MergedPull]:
    """List the last pull requests, newest first. A commit that was pushed straight to the branch counts as one."""
    runs: list[list[_LogEntry]] = []
    for commit in _first_parents(repository, tip):
        if runs and _rebased_together(runs[-1][-1], commit):
            runs[-1].append(commit)
        elif len(runs) == most:
            break
        elif commit.parents and not _pulls_the_trunk(commit, trunk):
            runs.append([commit])
    return list(map(_pull, runs))


def _first_parents(repository: Repository, tip: str) -> Iterator[_LogEntry]:
    """Walk a branch's own commits, newest first, reading no further than is asked for."""
    options = ("-z", "--first-parent", f"-{_PAGE}", "--format=%H%n%P%n%ce%n%at%n%ct%n%cs%n%s%n%b")
    start = [tip]
    while start:
        for record in repository.plumbing("log", *options, *start, "--").decode(errors="replace").split("\0")[:-1]:
            id, parents, committer, written, committed, *rest = record.split("\n", 7)
            entry = _LogEntry(id, parents.split(), committer, int(written or 0), int(committed or 0), *rest)
            start = entry.parents[:1]
            yield entry


def _rebased_together(later: _LogEntry, earlier: _LogEntry) -> bool:
    """Tell whether one rebase made two commits: in one moment, after they were written. A squash has a number."""
    both = (later, earlier)
    if later.parents != [earlier.id] or len(earlier.parents) != 1 or any(_number(commit) for commit in both):
        return False
    at_once = later.committer == earlier.committer and abs(later.committed - earlier.committed) <= _REBASE_SECONDS
    return at_once and all(commit.committed > commit.written for commit in both)


def _pulls_the_trunk(commit: _LogEntry, trunk: str) -> bool:
    """Tell whether a commit is the merge that `git pull` makes, which holds other people's work."""
    found = re.match(r"Merge (?:remote-tracking )?branch '(?:origin/|upstream/)?([^']+)'", commit.subject)
    return len(commit.parents) > 1 and bool(found and found[1] == trunk)


def _number(commit: _LogEntry) -> int | None:
    found = re.search(r"^Merge pull request #(\d{1,9})\b|\(#(\d{1,9})\)$", commit.subject)
    return int(found[1] or found[2]) if found else None


def _pull(run: list[_LogEntry]) -> MergedPull:
    last, first = run[0], run[-1]
    title = re.sub(r" ?\(#\d+\)$", "", first.subject)
    pull = MergedPull(last.id, first.parents[0], last.id, last.date, title, number=_number(last))
    if len(last.parents) == 1:
        return pull._replace(body=last.body) if len(run) == 1 else pull._replace(title="")
    pull = pull._replace(tip=last.parents[1], body=last.body)
    if found := re.match(r"Merge pull request #\d+ from [^/\s]+/(\S+)", last.subject):
        title, _, body = last.body.partition("\n")
        return pull._replace(title=title, body=body, branch=found[1])
    found = re.match(r"Merge (?:remote-tracking )?branch '(?:origin/)?([^']+)'", last.subject)
    return pull._replace(title="", branch=found[1]) if found else pull
