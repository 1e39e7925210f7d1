"""Time whole processes side by side, and compare the ratios with their targets."""

import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

WORK = Path(os.environ.get("SCOPEGATE_BENCH_DIR") or Path(__file__).parent.parent / ".bench").resolve()
BIN = Path(sys.executable).parent
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | {
    "XDG_CACHE_HOME": str(WORK / "cache"),
    "REV_DEP_TELEMETRY_OFF": "true",
}


class Command(NamedTuple):
    """`prepare` runs untimed before each run. Any exit status outside `statuses` stops the benchmark."""

    words: Sequence[str | Path]
    cwd: Path
    prepare: Callable[[], object] = lambda: None
    env: Mapping[str, str] = {}
    stdin: bytes = b""
    statuses: tuple[int, ...] = (0,)


class Timing(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    """One line of results. `met` is None where there is no target."""

    name: str
    measured: str
    target: str = ""
    met: bool | None = None


def run(command: Command) -> Timing:
    command.prepare()
    started = time.perf_counter()
    process = subprocess.Popen(
        command.words,
        cwd=command.cwd,
        env={**ENV, **command.env},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    assert process.stdin
    assert process.stderr
    with process.stdin, process.stderr:
        process.stdin.write(command.stdin)
        process.stdin.close()
        complaint = process.stderr.read()
    megabytes = peak_megabytes(process)
    seconds = time.perf_counter() - started
    if process.returncode not in command.statuses:
        raise SystemExit(f"{command.words} exited {process.returncode}: {complaint.decode(errors='replace')[-2000:]}")
    return Timing(seconds, megabytes)


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Wait for a process to end, and give its peak memory."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def output_of(command: Command) -> bytes:
    """Run a command untimed, to see that it does the work that is to be timed."""
    command.prepare()
    return subprocess.run(command.words, cwd=command.cwd, env={**ENV, **command.env}, capture_output=True).stdout


def apart(task: Callable[..., object], *arguments: object) -> bool:
    """Whether a task succeeds in a process of its own. A command's peak memory counts from that of its parent."""
    process = multiprocessing.get_context("fork").Process(target=task, args=arguments)
    process.start()
    process.join()
    return process.exitcode == 0


def race(*commands: Command, rounds: int = 9) -> list[Timing]:
    """Each command's median time and peak memory. They take turns, after one untimed round, to share any noise."""
    timings = [[run(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Timing(statistics.median(timing.seconds for timing in own), max(timing.megabytes for timing in own))
        for own in zip(*timings, strict=True)
    ]


def ratio(name: str, ours: Timing, theirs: Timing, target: float | None = None) -> Row:
    times = theirs.seconds / ours.seconds
    measured = f"{times:.2f}x ({ours.seconds:.3f} s against {theirs.seconds:.3f} s)"
    return Row(name, measured) if target is None else Row(name, measured, f"{target:g}x", times >= target)


def show(rows: Iterable[Row]) -> int:
    """Print each row as it comes, and count the targets missed."""
    missed = 0
    for row in rows:
        standing = {None: "", True: f"meets {row.target}", False: f"MISSES {row.target}"}[row.met]
        print(f"  {row.name:62}{row.measured:44}{standing}".rstrip(), flush=True)
        missed += row.met is False
    return missed
