"""Hand a job to a worker, and decide what follows: further jobs, another try, or a check that says why not."""

import random
import time

from . import logs, metrics
from .job import Attempt, CheckJob, CommandJob, FailureJob, InstallationJob, Job, Outcome, ReviewJob, Status
from .queue import Queue
from .workers import Workers

_MOST_TRIES = 10  # the sweep repairs a check that was given up on
_MOST_TRIES_OF_A_COMMAND = 300  # nothing would bring one back, so it is tried for a day
_LONGEST_PAUSE = 300
_DEATHS_FORGIVEN = 2  # a worker can be killed from outside, by no fault of its job
_BACKGROUND_JOBS_A_SECOND = 4


class Dispatcher:
    def __init__(self, queue: Queue, workers: Workers) -> None:
        self._queue, self._workers = queue, workers
        self._limited_until: dict[int | None, float] = {}  # by installation; None is the App itself

    def run(self, job: Job, attempt: Attempt) -> None:
        installation = job.installation if isinstance(job, InstallationJob) else None
        if (wait := self._limited_until.get(installation, 0) - time.monotonic()) > 0:
            self._put(job, attempt, wait + random.random())
            return
        started = time.monotonic()
        outcome = self._try(job, attempt)
        if outcome.status is Status.DIED and attempt.deaths < _DEATHS_FORGIVEN:
            self._put(job, attempt._replace(deaths=attempt.deaths + 1))
            return
        was_stopped = outcome.status in (Status.CRASHED, Status.DIED)
        if was_stopped and isinstance(job, CheckJob | CommandJob) and not attempt.failure:
            attempt = attempt._replace(failure=outcome.reason)
            outcome = self._try(job, attempt)
        attempt = attempt._replace(
            seconds=attempt.seconds + time.monotonic() - started,
            is_answered=attempt.is_answered or outcome.is_answered,
            has_rebuilt_cache=attempt.has_rebuilt_cache or outcome.has_rebuilt_cache,
        )
        if isinstance(job, CheckJob) and _is_owed_a_check(job, attempt, outcome):
            attempt = attempt._replace(is_answered=self._post_failure(job, attempt.failure or outcome.reason))
        self._put_follow_ups(job, outcome)
        if outcome.wait:
            self._limited_until[installation] = time.monotonic() + outcome.wait
            self._put(job, attempt, outcome.wait)
        elif outcome.status in (Status.RETRY, Status.DIED):
            self._retry(job, attempt)

    def _try(self, job: Job, attempt: Attempt) -> Outcome:
        """Run a job in a worker, and count and log what came of it."""
        started = time.monotonic()
        outcome = self._workers.run(job, attempt)
        seconds = time.monotonic() - started
        metrics.JOB_SECONDS.labels(job.kind).observe(seconds)
        metrics.JOBS.labels(job.kind, outcome.status).inc()
        metrics.API_CALLS.inc(outcome.api_calls)
        about = {**logs.about(job), "seconds": round(seconds, 3)}
        for verdict in outcome.posted:
            metrics.CHECKS.labels(verdict).inc()
            logs.info("check posted", **about, verdict=verdict, api_calls=outcome.api_calls)
        if outcome.status is not Status.DONE:
            logs.warning(f"job {outcome.status}", **about, tries=attempt.tries, reason=outcome.reason)
        return outcome

    def _post_failure(self, job: CheckJob, reason: str) -> bool:
        """Fail the check on the commit that the event named. Returns whether GitHub took it."""
        number = job.number if isinstance(job, ReviewJob) else None
        failure = job.follow_up(
            FailureJob, head=job.head, branch=job.branch, default=job.default, reason=reason, number=number
        )
        return bool(self._try(failure, Attempt()).posted)

    def _put_follow_ups(self, job: Job, outcome: Outcome) -> None:
        """Queue further work. Lanes take equal turns, so a sweep is spread out to leave room for fresh events."""
        for place, further in enumerate(outcome.jobs):
            is_spread = further.background and further.lane != job.lane
            self._put(further, Attempt(), place // _BACKGROUND_JOBS_A_SECOND if is_spread else 0)

    def _retry(self, job: Job, attempt: Attempt) -> None:
        if attempt.tries >= (_MOST_TRIES_OF_A_COMMAND if isinstance(job, CommandJob) else _MOST_TRIES):
            logs.warning("job given up", **logs.about(job), tries=attempt.tries)
            return
        pause = min(2**attempt.tries * random.uniform(0.4, 0.6), _LONGEST_PAUSE)
        if attempt.seconds < job.silent_seconds:  # one try comes just as the silence must end
            pause = min(pause, job.silent_seconds - attempt.seconds)
        self._put(job, attempt._replace(tries=attempt.tries + 1, seconds=attempt.seconds + pause), pause)

    def _put(self, job: Job, attempt: Attempt, delay: float = 0) -> None:
        """Queue a job, however long that takes. The last is unfinished until then, so an outage loses neither."""
        while True:
            try:
                return self._queue.put(job, attempt, delay=delay)
            except Exception as error:
                logs.warning("job not stored yet", job=job.kind, reason=type(error).__name__)
                time.sleep(1)


def _is_owed_a_check(job: CheckJob, attempt: Attempt, outcome: Outcome) -> bool:
    """Whether the job's commit would be left waiting, as when not even its pull request can be read."""
    if not (job.head and job.branch) or outcome.status is Status.DONE:
        return False
    if outcome.status is Status.RETRY:
        return attempt.seconds >= job.silent_seconds and not attempt.is_answered and not outcome.wait
    return True
