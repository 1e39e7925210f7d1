"""Refs, merge bases and commits."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate import limits
from scopegate.errors import GateError, RepositoryError
from scopegate.git.process import GitError
from scopegate.git.repository import Repository
from scopegate.model.change import Commit

_TRUNKS = ("main", "master", "trunk", "develop")


class _Branch(NamedTuple):
    ref: str
    commit: str


def resolve(repository: Repository, ref: str, kind: str = "commit") -> str:
    """Return the full id that a ref names. `kind` is "commit", or "object" to accept a tree too."""
    if kind == "object" and _is_id(ref):
        return ref
    name, steps = _split_steps(ref)
    if branch := _branch_named(repository, name):
        if not steps:
            return branch.commit
        ref = branch.ref + steps
    try:
        return repository.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{{kind}}}")
    except GitError:
        raise RepositoryError(f"There is no commit named `{ref}` here. {_advice(repository, ref)}") from None


def branch_ref(repository: Repository, name: str) -> str | None:
    """Return the full name of the branch that a name stands for, or None if it is no branch."""
    if name == "HEAD":
        name = current_branch(repository) or name
    elif name.startswith("refs/"):
        return name
    branch = _branch_named(repository, name)
    return branch.ref if branch else None


def _is_id(ref: str) -> bool:
    return len(ref) in (40, 64) and not ref.strip("0123456789abcdef")


def _split_steps(ref: str) -> tuple[str, str]:
    """Split `main~2` into the name and the steps from it."""
    name = re.split(r"[~^]", ref, maxsplit=1)[0]
    return name, ref[len(name) :]


def _branch_named(repository: Repository, name: str) -> _Branch | None:
    """Look a short name up: a remote's branch comes first, then a local one.

    git's own order is the reverse, with tags before both. Under it a tag `main`, or a local branch `origin/main`,
    could stand in for the base and hide the whole change.
    """
    if name == "HEAD" or _is_id(name):
        return None
    branches, tag = (f"refs/remotes/{name}", f"refs/heads/{name}"), f"refs/tags/{name}"
    listing = repository.text(
        "for-each-ref", "--format=%(refname) %(objectname)", *branches, tag, f"refs/remotes/*/{name}"
    )
    found = dict(line.split(" ") for line in listing.split("\n") if line)
    for ref in branches:
        if ref in found:
            return _Branch(ref, found[ref])
    for ref, commit in found.items():
        if tag in found and ref.startswith("refs/remotes/") and ref.endswith(f"/{name}") and commit != found[tag]:
            remote = ref.removeprefix("refs/remotes/")
            raise GateError(f"`{name}` is a tag here, not a branch. Write `{remote}`, or `{tag}` if you mean the tag.")
    return None


def _advice(repository: Repository, ref: str) -> str:
    if ".." in ref:
        return "Name one branch or commit, not a range."
    names = repository.text("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads", "refs/remotes").split("\n")
    if names == [""]:
        return "This repository has no branch yet. Commit something first."
    if remote := next((name for name in names if name.partition("/")[2] == ref), None):
        return f"Did you mean `{remote}`?"
    return "Check the name, or fetch it first."


def current_branch(repository: Repository) -> str | None:
    try:
        return repository.text("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
    except GitError:
        return None


def default_base(repository: Repository) -> str:
    """The branch that a pull request from here would most likely be bound for."""
    remotes = [f"refs/remotes/{remote}/{name}" for remote in ("upstream", "origin") for name in ("HEAD", *_TRUNKS)]
    candidates = [*remotes, *(f"refs/heads/{name}" for name in _TRUNKS)]
    listing = repository.text("for-each-ref", "--format=%(refname) %(symref)", *candidates)
    targets = {name: target or name for name, _, target in (line.partition(" ") for line in listing.splitlines())}
    for name in candidates:
        if name in targets:
            return targets[name].split("/", 2)[2]
    if not repository.text("rev-list", "--all", "-1"):
        raise GateError("This repository has no commit to compare with. Commit something first.")
    raise GateError("Cannot tell which branch this change is bound for. Name it with --base.")


def incoming(repository: Repository) -> list[str]:
    """The commits that an unfinished merge has brought into the work tree."""
    try:
        with open(os.path.join(repository.git_dir, "MERGE_HEAD"), encoding="ascii") as file:
            return file.read().split()
    except FileNotFoundError:
        return []


def merge_base(repository: Repository, base: str, *heads: str) -> str:
    """Return the merge base that `git merge-base` would."""
    return merge_bases(repository, base, *heads)[0]


def merge_bases(repository: Repository, base: str, *heads: str) -> tuple[str, ...]:
    """Return at least one merge base, or raise. Several heads stand for the commit that would merge them."""
    if base in heads:
        return (base,)
    found = find_merge_bases(repository, base, *heads)
    tips = [base, *heads]
    if set(found).isdisjoint(tips) and _history_is_cut(repository, tips, found):
        raise GateError(
            "This clone is shallow, so the merge base cannot be proved. "
            "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
        )
    if not found:
        raise GateError(f"The base ({base[:10]}) and the head ({heads[0][:10]}) share no history. Check --base.")
    return found


def find_merge_bases(repository: Repository, *commits: str) -> tuple[str, ...]:
    """Return the merge bases that this clone shows, which may be none. A treeless mirror fetches their trees."""
    try:
        found = tuple(repository.plumbing("merge-base", "--all", *commits).decode().split())
    except GitError as error:
        if error.status != 1:
            raise
        return ()
    repository.fetch_trees(found)
    return found


def _history_is_cut(repository: Repository, tips: list[str], found: tuple[str, ...]) -> bool:
    """Tell whether a shallow clone is cut above the merge bases that git found, which may hide a later one."""
    if not (cuts := shallow_commits(repository)):
        return False
    if not found:
        return True
    above = repository.plumbing("rev-list", *tips, *(f"^{base}" for base in found))
    return not cuts.isdisjoint(above.decode().split())


def shallow_commits(repository: Repository) -> set[str]:
    """The commits whose parents a shallow clone lacks."""
    try:
        with open(os.path.join(repository.common_dir, "shallow"), encoding="ascii") as file:
            return set(file.read().split())
    except FileNotFoundError:
        return set()


def recent_commits(tip: str) -> Iterator[str]:
    """Name a branch's last commits, by first parents. In a short history, the later names stand for nothing."""
    return (f"{tip}~{age}" for age in range(limits.RECENT_COMMITS))


def commits(repository: Repository, base: str, head: str | None = None) -> tuple[Commit, ...]:
    """List the commits that `head` has and `base` lacks, newest first."""
    if head is None or head == base:
        return ()
    log = repository.plumbing("log", "-z", "--format=%H%n%an <%ae>%n%cn <%ce>%n%B", head, f"^{base}", "--")
    return tuple(Commit(*record.split("\n", 3)) for record in log.decode(errors="replace").split("\0")[:-1])
