"""Ten times the input should cost at most about ten times the time and the memory, through every local interface."""

import json
import random
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks import mcp_tools
from benchmarks.harness import BIN, WORK, Command, Row, Timing, output_of, race, run
from benchmarks.inputs import built, git

ABOUT_TEN = 13
CACHE = WORK / "scaling-cache"
CHECK = ("check", "--base", "main", "--head", "pr", "--title", "Round totals")
HUB = "shop/area_0/part_0.py"  # every change edits it
DEFINITION = f"{HUB}::price_0"
MCP_CALLS = (
    ("brief", {}),
    ("standing", {"path": HUB}),
    ("impact", {"path": HUB}),
    ("impact", {"path": DEFINITION}),
    ("verdict", {}),
)


class Shape(NamedTuple):
    files: int = 100
    changed: int = 10
    commits: int = 1
    line: int = 0


def rows() -> Iterator[Row]:
    trees = Shape(files=5_000), Shape(files=50_000)
    changes = Shape(files=6_000, changed=500), Shape(files=6_000, changed=5_000)
    yield _growth("5,000 to 50,000 files: check, no cache", trees, CHECK, cold=True)
    for words in (CHECK, ("hubs",), ("impact", HUB), ("init", "--print")):
        yield _growth(f"5,000 to 50,000 files: {words[0]}", trees, words)
    yield from _scoped_run("5,000 to 50,000 files", trees)
    for format in ("json", "markdown", "html"):
        yield _growth(
            f"500 to 5,000 changed: check as {format}", changes, (*CHECK, "--allow", "shop/area_0/", "--format", format)
        )
    yield _growth("500 to 5,000 changed: split", changes, ("split", "--base", "main", "--head", "pr"))
    yield from _scoped_run("500 to 5,000 changed", changes)
    yield _growth("5,000 to 50,000 commits since the fork: check", (Shape(commits=5_000), Shape(commits=50_000)), CHECK)
    lines = Shape(line=500_000), Shape(line=5_000_000)
    for format in ("json", "html"):
        yield _growth(f"a line of 0.5 to 5 MB: check as {format}", lines, (*CHECK, "--format", format))


def _growth(name: str, shapes: tuple[Shape, Shape], words: tuple[str, ...], cold: bool = False) -> Row:
    prepare = (lambda: shutil.rmtree(CACHE, ignore_errors=True)) if cold else (lambda: None)
    return _row(
        name, *race(*(_command(_repository(shape), *words)._replace(prepare=prepare) for shape in shapes), rounds=1)
    )


def _scoped_run(name: str, shapes: tuple[Shape, Shape]) -> Iterator[Row]:
    small, large = (dict(_steps_of_a_run(_repository(shape))) for shape in shapes)
    return (_row(f"{name}: {step}", small[step], large[step]) for step in small)


def _steps_of_a_run(repository: Path) -> Iterator[tuple[str, Timing]]:
    shutil.rmtree(repository / ".git/scopegate", ignore_errors=True)
    git(repository, "reset", "--quiet", "--hard", "main")
    yield "start", run(_command(repository, "start", "Round totals", "--allow", "shop/area_0/"))
    git(repository, "restore", "--source", "pr", ".")
    yield "status", race(_command(repository, "status"), rounds=1)[0]
    yield "brief", run(_command(repository, "brief"))
    for tool, arguments in MCP_CALLS:
        name = f"MCP {tool}{' of a definition' if DEFINITION in arguments.values() else ''}"
        yield name, mcp_tools.call(_command(repository, "mcp"), tool, **arguments)
    yield "hooks status", run(_command(repository, "hooks", "status"))
    yield "explain PATH", run(_command(repository, "explain", HUB))
    code = json.loads(output_of(_command(repository, "status", "--format", "json")))["findings"][0]["code"]
    yield "explain CODE", run(_command(repository, "explain", code))
    stop = json.dumps({"cwd": str(repository), "hook_event_name": "Stop"}).encode()
    yield "stop hook", run(_command(repository)._replace(words=[BIN / "scopegate-hook", "claude", "stop"], stdin=stop))
    yield "restore PATH::NAME", run(_command(repository, "restore", DEFINITION)._replace(statuses=(0,)))
    yield "restore", run(_command(repository, "restore"))
    shutil.rmtree(repository / ".git/scopegate")
    git(repository, "reset", "--quiet", "--hard", "main")


def _command(repository: Path, *words: str) -> Command:
    return Command([BIN / "scopegate", *words], repository, env={"XDG_CACHE_HOME": str(CACHE)}, statuses=(0, 1))


def _row(name: str, small: Timing, large: Timing) -> Row:
    measured = f"{small.seconds:.2f} to {large.seconds:.2f} s, {small.megabytes:.0f} to {large.megabytes:.0f} MB"
    growth = max(large.seconds / small.seconds, large.megabytes / small.megabytes)
    return Row(name, measured, f"at most {ABOUT_TEN}x", growth <= ABOUT_TEN)


def _repository(shape: Shape) -> Path:
    return built("inputs/scaling-" + "-".join(map(str, shape)), lambda folder: _build(shape, folder))


def _build(shape: Shape, folder: Path) -> None:
    """Modules that import a few earlier ones, so that the first are hubs. One in five is a test."""
    base = {_path(number): _module(number, "total") for number in range(shape.files)}
    edited = range(0, shape.files, shape.files // shape.changed)[: shape.changed]
    change = {_path(number): _module(number, "round(total, 2)") for number in edited}
    if shape.line:
        text = "[" + "'one, two', " * (shape.line // 12) + "]\n"
        change |= {"shop/words.py": f"WORDS = {text}", "web/words.js": f"export const words = {text}"}
    later = [_commit("main", {"NEWS": str(number)}) for number in range(shape.commits)]
    stream = [_commit("main", base), b"reset refs/heads/pr\nfrom refs/heads/main\n", _commit("pr", change), *later]
    git(folder, "init", "--quiet", "--initial-branch=main")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=b"".join(stream), check=True)
    git(folder, "reset", "--quiet", "--hard")


def _path(number: int) -> str:
    area = f"area_{number // 50}"
    return f"tests/{area}/test_part_{number}.py" if number % 5 == 4 else f"shop/{area}/part_{number}.py"


def _module(number: int, result: str) -> str:
    chance = random.Random(number)
    used = {int(number * chance.random() ** 3) // 5 * 5 for _ in range(5)} - {number}
    imports = "".join(f"from shop.area_{other // 50}.part_{other} import price_{other}\n" for other in sorted(used))
    total = " + ".join(["cents", *(f"price_{other}(cents)" for other in sorted(used))])
    if number % 5 == 4:
        return f"{imports}\n\ndef test_{number}(cents):\n    total = {total}\n    assert {result} == {number}\n"
    return f"{imports}\n\ndef price_{number}(cents):\n    total = {total}\n    return {result}\n"


def _commit(branch: str, files: Mapping[str, str]) -> bytes:
    head = f"commit refs/heads/{branch}\ncommitter Example <dev@example.com> 1700000000 +0000\ndata 7\nChange\n"
    return (
        head + "".join(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items())
    ).encode()
