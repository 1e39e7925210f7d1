"""One soak on one database."""

import contextlib
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import WORK, Row
from benchmarks.soak.courier import LATEST, Courier
from benchmarks.soak.mishaps import Mishaps
from benchmarks.soak.processes import MemoryWatch
from benchmarks.soak.stories import WAITING, Case
from demo import shop
from demo.launcher import AppProcess
from tests.standin import GitHub

REPOSITORIES = ("acme/shop", "acme/outlet", "globex/shop", "initech/shop")
DELIVERIES_PER_PULL = 2000 / 300
AT_ONCE = 20  # pull requests in motion
PATIENCE = 150  # seconds that the App may take to catch up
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
        cases = [Case(chance.choice(repos), index) for index in range(pulls)]
        github.faults.at_random(0.1, seed)
        with MemoryWatch(workers) as memory:
            _play(cases, mishaps, chance)
            played = time.monotonic()
            wrong = _settle(cases)
        yield from _verdict_rows(cases, wrong)
        yield from _load_rows(github, cases, courier, mishaps)
        yield Row("peak memory of one process", f"{memory.peak:.0f} MB", "under 300 MB", 0 < memory.peak < 300)
        yield Row("time", f"{time.monotonic() - started:.0f} s ({time.monotonic() - played:.0f} s after the last act)")


def _play(cases, mishaps, chance):
    """Interleave the stories, with the mishaps at even steps. GitHub does not wait for a mishap to pass."""
    unopened, moving, waiting, happening = [case.acts() for case in reversed(cases)], [], [], []
    with ThreadPoolExecutor(1) as saboteur:
        while unopened or moving:
            while unopened and len(moving) < AT_ONCE:
                moving.append(unopened.pop())
            _step(chance.choice(moving), moving, waiting)
            if waiting:
                _step(chance.choice(waiting), waiting, waiting)
            progress = 1 - (len(unopened) + len(moving) / 2) / len(cases)
            while len(happening) < min(int(progress * (len(mishaps.plan) + 1)), len(mishaps.plan)):
                happening.append(saboteur.submit(mishaps.plan[len(happening)]))
    for mishap in happening:
        mishap.result()
    deadline = time.monotonic() + PATIENCE
    while waiting and time.monotonic() < deadline:
        _step(chance.choice(waiting), waiting, waiting)
        time.sleep(0.02)


def _step(story, current, waiting):
    outcome = next(story, StopIteration)
    if outcome is StopIteration or outcome is WAITING:
        current.remove(story)
    if outcome is WAITING:
        waiting.append(story)


def _settle(cases):
    """What is still wrong once everything has stayed right for a while, or patience has run out."""
    deadline = time.monotonic() + PATIENCE
    expected = {case: case.check() for case in cases}
    right_since = time.monotonic()
    while True:
        wrong = {case: fault for case in cases if (fault := _fault(case, expected[case]))}
        now = time.monotonic()
        if wrong:
            right_since = now
        if now > right_since + 3 * LATEST or (wrong and now > deadline):
            return wrong
        time.sleep(1)


def _conclusion(report):
    if report["verdict"] != "blocked":
        return {"pass": "success", "warn": "neutral"}[report["verdict"]]
    return "failure" if any(finding["level"] == "forbid" for finding in report["findings"]) else "action_required"


def _fault(case, report):
    run = case.repo.checks.latest(case.pull.head, "scopegate")
    if not run or run.status != "completed":
        return "pending"
    if (run.conclusion, run.title) != (_conclusion(report), report["summary"]):
        return f"{run.conclusion} ({run.title}), not {_conclusion(report)} ({report['summary']})"
    waiting = [f for f in report["findings"] if f["level"] in ("review", "forbid") and not f["approval"]]
    absent = [finding["rule"] for finding in waiting if finding["code"] not in f"{run.summary}{run.text}"]
    return absent and f"lacks the findings {absent}"


def _verdict_rows(cases, wrong):
    passed = [
        case
        for case in cases
        if any(run.conclusion in ("success", "neutral") for sha in case.never_pass for run in case.repo.checks.on(sha))
    ]
    pending = list(wrong.values()).count("pending")
    right = f"{len(cases) - len(wrong)} of {len(cases)}, {pending} pending"
    yield Row("pull requests that end as `scopegate check` says", right, "all", not wrong)
    yield Row("passed at any time on a head that must not pass", str(len(passed)), "0", not passed)
    for case, fault in [*wrong.items(), *((case, "wrongly passed") for case in passed)][:20]:
        yield Row(f"  {case}", fault)


def _load_rows(github, cases, courier, mishaps):
    sent = [delivery for delivery in github.webhooks.deliveries if delivery.sent_clock and delivery.status is not None]
    # GitHub echoes the App's own check runs; those would flatter both the count and the percentile.
    sent = [delivery for delivery in sent if delivery.payload["sender"]["login"] != github.app.bot.login]
    failed = sum(not 200 <= delivery.status < 300 for delivery in sent)
    least = round(DELIVERIES_PER_PULL * len(cases))
    yield Row(
        "deliveries", f"{len(sent)} ({courier.duplicates} duplicates, {failed} failed)", str(least), len(sent) >= least
    )
    injected = sum(request.injected for request in github.requests)
    yield Row("answers from GitHub that failed or were rate-limited", f"{injected} of {len(github.requests)}")
    yield Row("mishaps", f"{mishaps.kills} kills, 1 database restart")
    down, up = mishaps.outage
    # A dead worker refuses at once, which is no acknowledgement; a slow failure does count.
    seconds = [
        d.seconds
        for d in sent
        if (d.sent_clock + d.seconds < down or d.sent_clock > up) and (d.status or d.seconds > 1)
    ]
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    yield Row("acknowledgement p99, database up", f"{p99:.3f} s (slowest {max(seconds):.3f} s)", "under 1 s", p99 < 1)


def _keep_logs(workers, name):
    (WORK / "soak").mkdir(parents=True, exist_ok=True)
    for number, worker in enumerate(workers, 1):
        (WORK / "soak" / f"{name}-{number}.log").write_text(worker.log)
