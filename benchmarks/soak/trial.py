"""One soak on one database."""

import contextlib
import random
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import WORK, Row
from benchmarks.soak.courier import LATEST, Courier
from benchmarks.soak.mishaps import Mishaps
from benchmarks.soak.processes import MemoryWatch
from benchmarks.soak.results import fault_of, load_rows, verdict_rows
from benchmarks.soak.stories import WAITING, Scenario
from demo import shop
from demo.launcher import AppProcess
from tests.standin import GitHub

REPOSITORIES = ("acme/shop", "acme/outlet", "globex/shop", "initech/shop")
AT_ONCE = 20  # pull requests in motion
PACE = 0.3  # seconds a pull request at least, so that the App is at work when a mishap comes
SILENCE = 90  # seconds with no new check run, after which what is wrong counts as lost
LONGEST_WAIT = 600
SETTINGS = {"SCOPEGATE_SWEEP_SECONDS": 15}  # the default is five minutes


def soak(pulls, seed, postgres=None):
    """Yields the results as rows."""
    started = time.monotonic()
    with GitHub() as github, contextlib.ExitStack() as stack:
        settings = SETTINGS | ({"SCOPEGATE_DATABASE_URL": postgres.new_database()} if postgres else {})
        workers = [stack.enter_context(AppProcess(github, **settings)) for _ in range(2 if postgres else 1)]
        stack.callback(_keep_logs, workers, "postgres" if postgres else "sqlite")
        courier = github.webhooks.courier = Courier(github.webhooks, workers, seed)
        repos = [shop.create(github, name) for name in REPOSITORIES]
        chance, mishaps = random.Random(seed), Mishaps(workers, postgres)
        scenarios = [Scenario(chance.choice(repos), index) for index in range(pulls)]
        github.faults.at_random(0.1, seed)
        with MemoryWatch(workers) as memory:
            waiting = _play(scenarios, mishaps, chance)
            played = time.monotonic()
            wrong = _settle(scenarios, waiting)
        yield from verdict_rows(scenarios, wrong)
        yield from load_rows(github, scenarios, courier, mishaps)
        yield Row("peak memory of one process", f"{memory.peak:.0f} MB", "under 300 MB", 0 < memory.peak < 300)
        yield Row("time", f"{time.monotonic() - started:.0f} s ({time.monotonic() - played:.0f} s after the last act)")


def _play(scenarios, mishaps, chance):
    """Interleave the stories, with the mishaps at even steps. Returns the stories that still wait for a check."""
    started = time.monotonic()
    unopened, moving, waiting, happening = [scenario.acts() for scenario in reversed(scenarios)], [], [], []
    with ThreadPoolExecutor(1) as saboteur:
        while unopened or moving:
            while unopened and len(moving) < AT_ONCE:
                moving.append(unopened.pop())
            _step(chance.choice(moving), moving, waiting)
            if waiting:
                _step(chance.choice(waiting), waiting, waiting)
            progress = 1 - (len(unopened) + len(moving) / 2) / len(scenarios)
            time.sleep(max(0, started + progress * PACE * len(scenarios) - time.monotonic()))
            while len(happening) < min(int(progress * (len(mishaps.plan) + 1)), len(mishaps.plan)):
                happening.append(saboteur.submit(mishaps.plan[len(happening)]))
    for mishap in happening:
        mishap.result()
    return waiting


def _step(story, current, waiting):
    outcome = next(story, StopIteration)
    if outcome is StopIteration or outcome is WAITING:
        current.remove(story)
    if outcome is WAITING:
        waiting.append(story)


def _settle(scenarios, waiting):
    """What is still wrong once all has stayed right for a while, or the App has stopped posting."""
    is_stalled = _stall_watch({scenario.repo for scenario in scenarios})
    with ThreadPoolExecutor(2) as command_line:  # it works while the App catches up
        asked = {scenario: command_line.submit(scenario.check) for scenario in scenarios if scenario.is_over}
        while waiting and not is_stalled():
            _step(waiting[0], waiting, waiting)
            time.sleep(0.02)
        expected = {
            scenario: asked[scenario].result() if scenario in asked else scenario.check() for scenario in scenarios
        }
    right_since = time.monotonic()
    while True:
        wrong = {scenario: fault for scenario in scenarios if (fault := fault_of(scenario, expected[scenario]))}
        right_since = time.monotonic() if wrong else right_since
        if time.monotonic() > right_since + 3 * LATEST or (wrong and is_stalled()):
            return wrong
        time.sleep(1)


def _stall_watch(repos):
    started = time.monotonic()

    def is_stalled():
        posted = [run.completed_clock or started for repo in repos for run in list(repo.checks.runs.values())]
        return time.monotonic() > min(max([started, *posted]) + SILENCE, started + LONGEST_WAIT)

    return is_stalled


def _keep_logs(workers, name):
    (WORK / "soak").mkdir(parents=True, exist_ok=True)
    for number, worker in enumerate(workers, 1):
        (WORK / "soak" / f"{name}-{number}.log").write_text(worker.log)
