"""Refs, merge bases and commits."""

import os

from scopegate.errors import GateError, RepositoryError
from scopegate.git.process import GitError
from scopegate.git.repository import Repository
from scopegate.model.change import Commit

_TRUNKS = ("main", "master", "trunk", "develop")


def resolve(repository: Repository, ref: str, kind: str = "commit") -> str:
    """The full id that a ref names. `kind` is "commit", or "object" to accept a tree too."""
    if kind == "object" and len(ref) in (40, 64):
        return ref
    try:
        return repository.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{{kind}}}")
    except GitError:
        raise RepositoryError(f"There is no commit named `{ref}` here. {_cure(repository, ref)}") from None


def _cure(repository: Repository, ref: str) -> str:
    names = repository.text("for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes").split("\n")
    if names == [""]:
        return "This repository has no branch yet. Commit something first."
    if remote := next((name for name in names if name.partition("/")[2] == ref), None):
        return f"Did you mean `{remote}`?"
    return "Check the name, or fetch it first."


def current_branch(repository: Repository) -> str | None:
    try:
        return repository.text("symbolic-ref", "--quiet", "--short", "HEAD")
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
    """Several heads stand for the commit that would merge them."""
    if base in heads:
        return base
    try:
        found = repository.plumbing("merge-base", base, *heads).decode().strip()
    except GitError as error:
        if error.status != 1:
            raise
        found = ""
    if found not in (base, *heads) and _history_is_cut(repository, [base, *heads], found):
        raise GateError(
            "This clone is shallow, so the merge base cannot be proved. "
            "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
        )
    if not found:
        raise GateError(f"The base ({base[:10]}) and the head ({heads[0][:10]}) share no history. Check --base.")
    return found


def _history_is_cut(repository: Repository, tips: list[str], found: str) -> bool:
    """A cut above the merge base that git found may hide a later one."""
    shallow = os.path.join(repository.common_dir, "shallow")
    if not os.path.exists(shallow):
        return False
    with open(shallow, "rb") as file:
        cuts = set(file.read().split())
    return not found or not cuts.isdisjoint(repository.plumbing("rev-list", *tips, f"^{found}").split())


def commits(repository: Repository, base: str, head: str) -> tuple[Commit, ...]:
    """The commits that `head` has and `base` lacks, newest first."""
    if base == head:
        return ()
    log = repository.plumbing("log", "-z", "--format=%H%n%an <%ae>%n%cn <%ce>%n%B", head, f"^{base}", "--")
    return tuple(Commit(*record.split("\n", 3)) for record in log.decode(errors="replace").split("\0")[:-1])
