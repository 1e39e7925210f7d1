"""Read from the repository what the checks need."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from scopegate import cache
from scopegate.aside import aside
from scopegate.authorship import author_of
from scopegate.errors import GateError
from scopegate.generated import mark_generated
from scopegate.git import history
from scopegate.git.diff import changed_files
from scopegate.git.meanwhile import meanwhile
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.git.uncommitted import tree_of_patch, tree_of_work
from scopegate.graph.graph import Graph
from scopegate.graph.impact import impact_of
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.request import Request
from scopegate.neighbours import codeowners_in_force, other_workflows
from scopegate.policy.declaration import scopes_of
from scopegate.policy.load import is_validated, load_policy
from scopegate.policy.rules import built_in_rules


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


def warm_up(objects: Objects, span: Callable[[], Span], source: PolicySource) -> None:
    """A first run has two slow steps, validating the policy and building the graph. Take them side by side."""
    if not is_validated(source) and cache.is_writable():
        # Whatever fails here fails again in its turn, when the policy can say how to report it.
        with aside(lambda: (load_policy(source), built_in_rules())), suppress(GateError):
            Graph.at(objects, span().base)


def read_change(objects: Objects, span: Span) -> Change:
    tip, last = span.base_tip, span.last_commit
    with meanwhile(lambda: history.commits(objects.repository, tip, last) if last else ()) as commits:
        files = changed_files(objects, span.base, span.head)
    return Change(span.base, span.head, span.head_commit, files, commits())


def gather(objects: Objects, request: Request, change: Change, policy: Policy) -> Facts:
    change = mark_generated(objects, change, policy)
    return Facts(
        change=change,
        policy=policy,
        context=request.context,
        scopes=scopes_of(request.context, request.scopes),
        author=author_of(request.context, change.commits),
        impact=impact_of(objects, change, policy),
        packs=built_in_rules(),
        workflows=other_workflows(objects, change),
        codeowners=codeowners_in_force(objects, change),
    )
