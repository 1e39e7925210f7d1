"""Hand a job to a worker, and decide what follows: further jobs, another try, or a check that says why not."""

import random
import time

from . import logs, metrics
from .job import Job, Outcome
from .queue import Queue
from .workers import Workers

# The sweep repairs a check that was given up on. Nothing would bring back a command, so one is tried for a day.
_MOST_TRIES = {"command": 300}
_USUAL_TRIES = 10
_TRIES_IN_SILENCE = 5
_LONGEST_DELAY = 300
_DEATHS_FORGIVEN = 2  # a worker can be killed from outside, by no fault of its job
_JUDGING = ("review", "command", "group")


class Dispatcher:
    def __init__(self, queue: Queue, workers: Workers) -> None:
        self._queue, self._workers = queue, workers
        self._limited_until: dict[int, float] = {}

    def run(self, job: Job) -> None:
        if (wait := self._limited_until.get(job.installation, 0) - time.monotonic()) > 0:
            self._put(job, wait + random.random())
            return
        outcome = self._timed(job)
        if outcome.result == "died" and job.deaths < _DEATHS_FORGIVEN:
            self._put(job._replace(deaths=job.deaths + 1))
            return
        if outcome.result in ("crashed", "died") and job.kind in _JUDGING and not job.failure:
            job = job._replace(failure=outcome.reason)
            outcome = self._timed(job)
        if job.head and job.branch and _is_owed_a_check(job, outcome):
            self._timed(job._replace(kind="fail", failure=job.failure or outcome.reason))
        for place, further in enumerate(outcome.jobs):
            # Lanes take equal turns, so a sweep of many repositories is spread out to leave room for fresh events.
            self._put(further, place // 4 if further.background and further.lane != job.lane else 0)
        if outcome.wait:
            self._limited_until[job.installation] = time.monotonic() + outcome.wait
            self._put(job, outcome.wait)
        elif outcome.result in ("retry", "died") and job.tries < _MOST_TRIES.get(job.kind, _USUAL_TRIES):
            self._put(job._replace(tries=job.tries + 1), min(2**job.tries * random.uniform(0.4, 0.6), _LONGEST_DELAY))

    def _timed(self, job: Job) -> Outcome:
        started = time.monotonic()
        outcome = self._workers.run(job)
        seconds = time.monotonic() - started
        metrics.JOB_SECONDS.labels(job.kind).observe(seconds)
        metrics.JOBS.labels(job.kind, outcome.result).inc()
        metrics.API_CALLS.inc(outcome.api_calls)
        about = {"job": job.kind, "repository": job.name, "number": job.number, "seconds": round(seconds, 3)}
        for verdict in outcome.posted:
            metrics.CHECKS.labels(verdict).inc()
            logs.info("check posted", **about, verdict=verdict, api_calls=outcome.api_calls)
        if outcome.result != "done":
            logs.warning(f"job {outcome.result}", **about, tries=job.tries, reason=outcome.reason)
        return outcome

    def _put(self, job: Job, delay: float = 0) -> None:
        """The job that ran stays unfinished until its successor is stored, so an outage loses neither."""
        while True:
            try:
                return self._queue.put(job, delay=delay)
            except Exception as error:
                logs.warning("job not stored yet", job=job.kind, reason=type(error).__name__)
                time.sleep(1)


def _is_owed_a_check(job: Job, outcome: Outcome) -> bool:
    """When even the pull request cannot be read, the commit that the event named is still not left waiting."""
    if outcome.result == "retry":
        return job.tries == _TRIES_IN_SILENCE and not outcome.wait and not outcome.is_answered
    return outcome.result != "done"
