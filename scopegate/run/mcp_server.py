"""The MCP server. Every tool only reads: none widens a scope, approves or restores."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from scopegate import __version__, limits
from scopegate.errors import GateError
from scopegate.git import worktree
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.git.uncommitted import tree_of_work
from scopegate.graph.graph import Graph
from scopegate.graph.uses import reach_of, split_target
from scopegate.model.credentials.masking import masked
from scopegate.model.policy import Policy
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_in_force
from scopegate.report import render
from scopegate.report.summary import printable
from scopegate.run import judging, state
from scopegate.run.brief import brief as write_brief
from scopegate.run.standing import standing as findings_for
from scopegate.run.standing import stopping
from scopegate.run.state import Run

_INSTRUCTIONS = (
    "Read `brief` first. Ask `standing` before you change an unfamiliar path, and `verdict` before you stop."
)


def server_for(folder: str) -> MCPServer:
    """Make the server for the work tree at a folder. Agents read each tool's docstring."""
    server = MCPServer("scopegate", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")

    def tool(answer: Callable[..., object]) -> None:
        """Register a function as a read-only tool whose answers repeat no secret."""

        @server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
        @wraps(answer)
        def masked_answer(**arguments: str) -> object:
            return masked(answer(**arguments))

    @tool
    def brief() -> str:
        """The task, the scope, forbidden paths, nearby hubs, the team's rules, progress so far and open findings."""
        with _opened(folder) as (repository, run):
            return write_brief(repository, run, judging.so_far(repository, run))

    @tool
    def standing(path: str) -> dict[str, Any]:
        """Whether the scope and the policy let this path change. It is absolute, or from the repository's root."""
        with _opened(folder) as (repository, run):
            path, policy = _inside(repository, path), _policy(repository, run)
            found = findings_for(path, policy, run, run.agent if run else None)
            if worktree.ignored(repository, [path]):
                found = []
        return {
            "path": path,
            "blocked": bool(stopping(found, policy)),
            "findings": [{"rule": f.rule, "level": str(f.level), "message": f.message} for f in found],
        }

    @tool
    def impact(path: str) -> dict[str, Any]:
        """Who imports this file, whether it is a hub, and which tests reach it, the nearest first.

        With `PATH::NAME`, as in `shop/cart.py::Cart.total`, who uses that definition, and which tests reach it.
        """
        with _opened(folder) as (repository, run):
            return _impact(repository, path, _policy(repository, run))

    @tool
    def verdict() -> dict[str, Any]:
        """The gate's verdict on what has changed since the run began, or else since the merge base."""
        with _opened(folder) as (repository, run):
            report: dict[str, Any] = json.loads(render(judging.so_far(repository, run), "json"), object_hook=_sendable)
        cut = {f"{key}_left_out": len(report[key][limits.MCP_ITEMS :]) for key in ("files", "findings")}
        return report | {key: report[key][: limits.MCP_ITEMS] for key in ("files", "findings")} | cut

    return server


@contextmanager
def _opened(folder: str) -> Iterator[tuple[Repository, Run | None]]:
    try:
        with Repository(folder) as repository:
            yield repository, state.open_run(repository.git_dir)
    except GateError as error:
        raise ToolError(printable(str(error))) from None


def _policy(repository: Repository, run: Run | None) -> Policy:
    return load_policy(run.policy if run else policy_in_force(repository))


def _inside(repository: Repository, path: str) -> str:
    relative = os.path.relpath(os.path.realpath(os.path.join(repository.path, path)), repository.path)
    if relative.split(os.sep)[0] in (os.curdir, os.pardir):
        raise GateError(f"`{path}` is not a path inside {repository.path}.")
    return relative.replace(os.sep, "/")


def _impact(repository: Repository, target: str, policy: Policy) -> dict[str, Any]:
    tree = tree_of_work(repository)
    with Objects(repository) as objects:
        graph = Graph.at(objects, tree)
        given, name = split_target(target, graph)
        path = _inside(repository, given)
        if path not in graph.tree.ids:
            raise GateError(f"There is no file `{path}` in the work tree, or git ignores it.")
        if name is None:
            places = [f"{importer.path}:{importer.line}" for importer in graph.importers(path)]
            noun, tests = "importer", list(graph.tests_reaching(path))
        else:
            uses, steps = reach_of(graph, path, name)
            places = [f"{use.path}:{use.line} {use.said}" for use in uses]
            noun, tests = "user", list(steps)
        return {
            "path": path,
            "hub": any(graph.hubs_among([path], each) for each in policy.all),
            f"{noun}_count": len(places),
            f"{noun}s": [printable(place) for place in places[: limits.MCP_ITEMS]],
            "test_count": len(tests),
            "tests": [printable(test) for test in tests[: limits.MCP_ITEMS]],
        }


def _sendable(fields: dict[str, Any]) -> dict[str, Any]:
    """Escape the texts of a JSON object: a file name that is not UTF-8 cannot be sent as it is."""
    return {key: printable(value) if isinstance(value, str) else value for key, value in fields.items()}
