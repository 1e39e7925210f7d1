"""What a soak shows: which pull requests have a wrong check, and the figures."""

import statistics

from benchmarks.harness import Row

DELIVERIES_PER_PULL = 2000 / 300


def _conclusion(report):
    if report["verdict"] != "blocked":
        return {"pass": "success", "warn": "neutral"}[report["verdict"]]
    return "failure" if any(finding["level"] == "forbid" for finding in report["findings"]) else "action_required"


def fault_of(scenario, report):
    """How the check differs from the command line's report, or None."""
    run = scenario.repo.checks.latest(scenario.pull.head, "scopegate")
    if not scenario.is_over or not run or run.status != "completed":
        return "pending"
    if (run.conclusion, run.title) != (_conclusion(report), report["summary"]):
        return f"{run.conclusion} ({run.title}), not {_conclusion(report)} ({report['summary']})"
    waiting = [f for f in report["findings"] if f["level"] in ("review", "forbid") and not f["approval"]]
    absent = [finding["rule"] for finding in waiting if finding["code"] not in f"{run.summary}{run.text}"]
    return f"lacks the findings {absent}" if absent else None


def verdict_rows(scenarios, wrong):
    passed = [
        scenario
        for scenario in scenarios
        if any(
            run.conclusion in ("success", "neutral")
            for sha in scenario.never_pass
            for run in scenario.repo.checks.on(sha)
        )
    ]
    pending = list(wrong.values()).count("pending")
    right = f"{len(scenarios) - len(wrong)} of {len(scenarios)}, {pending} pending"
    yield Row("pull requests that end as `scopegate check` says", right, "all", not wrong)
    yield Row("passed at any time on a head that must not pass", str(len(passed)), "0", not passed)
    runs = [run for repo in {scenario.repo for scenario in scenarios} for run in list(repo.checks.runs.values())]
    errors = sum(run.title.startswith("Could not") for run in runs)
    yield Row("check runs posted", f"{len(runs)}, of which {errors} could not evaluate")
    for scenario, fault in [*wrong.items(), *((scenario, "wrongly passed") for scenario in passed)][:20]:
        yield Row(f"  {scenario}", fault)


def load_rows(github, scenarios, courier, mishaps):
    sent = [delivery for delivery in github.webhooks.deliveries if delivery.sent_clock and delivery.status is not None]
    # GitHub echoes the App's own check runs; those would flatter both the count and the percentile.
    sent = [delivery for delivery in sent if delivery.payload["sender"]["login"] != github.app.bot.login]
    failed = sum(not 200 <= delivery.status < 300 for delivery in sent)
    least = round(DELIVERIES_PER_PULL * len(scenarios))
    made = {delivery.guid for delivery in sent}
    duplicates = len(made & courier.duplicated)
    count = len(made) + duplicates
    yield Row("deliveries", f"{count}, of which {duplicates} duplicates", str(least), count >= least)
    yield Row("attempts, with those that the App asked for again", f"{len(sent)}, of which {failed} failed")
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
