"""Time one call of an MCP tool. It speaks the protocol itself, since the SDK's memory would count as the server's."""

import json
import subprocess
import time

from benchmarks.harness import ENV, Command, Timing, peak_megabytes

_HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}


def call(server: Command, tool: str, **arguments: str) -> Timing:
    """The time from the request to its answer, in a server that has just started, and that server's peak memory."""
    pipe = subprocess.PIPE
    with subprocess.Popen(server.words, cwd=server.cwd, env={**ENV, **server.env}, stdin=pipe, stdout=pipe) as process:

        def send(**message: object) -> None:
            process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            process.stdin.flush()

        send(id=1, method="initialize", params=_HELLO)
        process.stdout.readline()
        send(method="notifications/initialized")
        started = time.perf_counter()
        send(id=2, method="tools/call", params={"name": tool, "arguments": arguments})
        answer = json.loads(process.stdout.readline())
        seconds = time.perf_counter() - started
        if "error" in answer or answer["result"].get("isError"):
            raise SystemExit(f"The tool {tool} answered {answer}")
        process.stdin.close()
        return Timing(seconds, peak_megabytes(process))
