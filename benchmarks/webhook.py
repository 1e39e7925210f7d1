"""From a webhook to a completed check run, on a warm repository of Django's size, against the stand-in for GitHub."""

import statistics

from benchmarks import inputs
from benchmarks.harness import Row
from demo.launcher import AppProcess
from tests.standin import GitHub

ROUNDS = 20  # each opens a pull request and pushes to it
BODY = "```scope\ndjango/db/**\n```"


def _edits(source, folder, index, count):
    paths = sorted(path for path in (source / folder).rglob("*.py") if path.stat().st_size)
    chosen = [paths[(index * count + offset) % len(paths)] for offset in range(count)]
    return {str(path.relative_to(source)): f"{path.read_text()}\nADDED_{index} = {index}\n" for path in chosen}


def _measure(github, act):
    """Seconds from sending the first webhook that `act` causes, and the API calls made until all is quiet."""
    calls = len(github.api_calls)
    with github.webhooks.held() as held:
        pull = act()
    run = pull.wait_for_check(timeout=120)
    assert run.conclusion != "failure", run.summary
    github.wait_until_quiet()
    return run.completed_clock - held[0].sent_clock, len(github.api_calls) - calls


def _round(github, repo, source, index):
    """Five files in scope, and then one outside it."""
    inside, outside = _edits(source, "django/db", index, 5), _edits(source, "django/utils", index, 1)

    def push():
        repo.pulls[-1].push(outside)
        return repo.pulls[-1]

    return [_measure(github, lambda: repo.open_pull(inside, body=BODY)), _measure(github, push)]


def rows():
    source = inputs.repository("django")
    # A sweep comes by the clock, and its calls would be counted against whichever check it met.
    with GitHub() as github, AppProcess(github, SCOPEGATE_SWEEP_SECONDS=10**7):
        repo = github.repository("acme/django", source=source)
        github.wait_until_quiet()
        (cold, _), _ = _round(github, repo, source, 0)
        samples = [sample for index in range(1, ROUNDS + 1) for sample in _round(github, repo, source, index)]
    seconds, calls = zip(*samples, strict=True)
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    yield Row("first pull request, cold", f"{cold:.2f} s")
    measured = f"{p95:.2f} s (median {statistics.median(seconds):.2f} s, of {len(seconds)})"
    yield Row("webhook to completed check, p95", measured, "under 1 s", p95 < 1)
    yield Row(
        "API calls for one check, most", f"{max(calls)} (median {statistics.median(calls):g})", "5", max(calls) <= 5
    )
