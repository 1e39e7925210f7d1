"""Serve read-only tools to an agent over MCP, on standard input and output. This needs the extra `mcp`."""

import argparse
from importlib.util import find_spec

from scopegate.cli import options
from scopegate.errors import GateError


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)


def run(arguments: argparse.Namespace) -> int:
    if not find_spec("mcp"):
        raise GateError("The MCP server needs the official SDK. Install scopegate with its extra, as `scopegate[mcp]`.")
    from scopegate.run.mcp_server import server_for  # it needs the extra

    server_for(arguments.repo).run()
    return 0
