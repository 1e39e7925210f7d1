"""Propose how to cut a change into pull requests along the import graph.

Changes to hubs come first, tests go with their code, and files that are not part of the task stand apart. The open
run's scope, or else --allow, says which those are. The change runs from the merge base to the work tree.
"""

import argparse
import json
import posixpath
from collections.abc import Iterator, Sequence

from scopegate.cli import options
from scopegate.code.changed import ChangedCode
from scopegate.errors import GateError
from scopegate.gate import evaluate
from scopegate.git import history
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.graph.graph import Graph
from scopegate.model.context import Context
from scopegate.model.kinds import Kind
from scopegate.model.policy import Size
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, listed
from scopegate.policy.declaration import given_scope
from scopegate.report.summary import printable
from scopegate.run import state
from scopegate.split.branches import make_branches
from scopegate.split.needs import needs_of
from scopegate.split.pieces import DRIFT, HUBS, Piece, cut, longest_chain

_DRIFT_RULES = ("forbidden-path", "out-of-scope", "scope-widened", "stray-file")
_ROLES = {HUBS: "hubs and what they need", DRIFT: "not part of the task"}
_MOST_FILES = 15


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    parser.add_argument("--base", metavar="REF", help="the branch that the change is bound for (default: the trunk)")
    parser.add_argument("--head", metavar="REF", help="the commit to split (default: the work tree)")
    options.add_allow(parser)
    parser.add_argument("--apply", action="store_true", help="make the branches; the original is left alone")
    parser.add_argument("--prefix", metavar="TEXT", help="how their names start (default: BRANCH-part-)")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="(default: text)")


def run(arguments: argparse.Namespace) -> int:
    with Repository(arguments.repo) as repository:
        verdict = evaluate(repository, _request(repository, arguments))
        if verdict.failure:
            raise GateError(verdict.failure.message)
        pieces = _pieces(repository, verdict)
        prefix = None
        if arguments.apply and len(pieces) > 1:
            prefix = arguments.prefix or f"{history.current_branch(repository) or 'change'}-part-"
            make_branches(repository, verdict.facts.change.base, pieces, [_title(piece) for piece in pieces], prefix)
    if arguments.format == "json":
        print(json.dumps(_as_json(pieces, prefix), indent=2))
    else:
        print("\n".join(map(printable, _as_text(pieces, prefix, verdict.facts.policy.size.warn))))
    return 0


def _request(repository: Repository, arguments: argparse.Namespace) -> Request:
    request = Request(arguments.base, arguments.head, context=Context(branch=history.current_branch(repository)))
    if arguments.allow:
        return request._replace(scopes=(given_scope(arguments.allow),))
    if not (run := state.open_run(repository.git_dir)):
        return request
    base, author = arguments.base or run.point.trunk, state.author_for(run.agent)
    return request._replace(base=base, context=run.context, policy=run.policy, scopes=run.scopes, author=author)


def _pieces(repository: Repository, verdict: Verdict) -> list[Piece]:
    """Cut the branch as it is written. Findings name a file by where it lands, which differs if the base moved it."""
    own = {path: (file.as_written or file).path for file in verdict.files for path in file.paths}
    files = tuple(file.as_written._replace(kind=file.kind) if file.as_written else file for file in verdict.files)
    facts = verdict.facts
    if files != verdict.files:
        facts = facts._replace(change=facts.change._replace(files=files), code=ChangedCode(files))
    drift = {own[f.path] for f in verdict.all_findings if f.rule in _DRIFT_RULES and f.path in own}
    hubs = {own[hub.path] for hub in facts.impact.hubs if hub.path in own}
    with Objects(repository) as objects:
        needs = needs_of(facts, Graph.at(objects, facts.change.base), drift)
    return cut(files, needs, hubs, drift, facts.policy.size.warn)


def _title(piece: Piece) -> str:
    """Name a piece after its files, or after their folders if there are more than two."""
    main = [file.path for file in piece.files if file.kind is Kind.SOURCE] or [file.path for file in piece.files]
    places = main if len(main) <= 2 else sorted({posixpath.dirname(path) or path for path in main})
    common = posixpath.commonpath(places) if len(places) > 2 else ""
    return printable(f"Change {common or listed(places, 2)}")


def _as_json(pieces: Sequence[Piece], prefix: str | None) -> dict[str, object]:
    described = [
        {
            "number": piece.number,
            "title": _title(piece),
            "role": piece.role,
            "after": piece.after,
            "files": [file.path for file in piece.files],
            "lines": piece.size.lines,
            "branch": f"{prefix}{piece.number}" if prefix else None,
        }
        for piece in pieces
    ]
    return {"version": 1, "pieces": described, "longest_chain": longest_chain(pieces)}


def _as_text(pieces: Sequence[Piece], prefix: str | None, bound: Size) -> Iterator[str]:
    if len(pieces) < 2:
        tangled = pieces and (pieces[0].size.files > bound.files or pieces[0].size.lines > bound.lines)
        yield "The files need each other, so this cannot be cut." if tangled else "There is nothing to split off."
        return
    yield f"{len(pieces)} pull requests. The longest chain: {' -> '.join(map(str, longest_chain(pieces)))}."
    for piece in pieces:
        yield ""
        yield _heading(piece, prefix)
        yield from (f"     {file.path}" for file in piece.files[:_MOST_FILES])
        if len(piece.files) > _MOST_FILES:
            yield f"     and {len(piece.files) - _MOST_FILES:,} more; --format json lists them all"
    yield ""
    if prefix and (joined := [str(piece.number) for piece in pieces if len(piece.after) > 1]):
        yield f"A pull request has one base, so open {listed(joined, 10)} last, after merging the updated trunk in."
    yield "The branches are made. Yours is as it was." if prefix else "`--apply` makes a branch for each."


def _heading(piece: Piece, prefix: str | None) -> str:
    about = [counted(len(piece.files), "file"), counted(piece.size.lines, "line")]
    if piece.role in _ROLES:
        about.append(_ROLES[piece.role])
    if piece.after:
        about.append(f"after {listed([str(number) for number in piece.after], 10)}")
    heading = f"{piece.number}. {_title(piece)} ({'; '.join(about)})"
    return f"{heading} -> {prefix}{piece.number}" if prefix else heading
