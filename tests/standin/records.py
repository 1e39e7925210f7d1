"""What every record shares: an id and GitHub's one-second clock."""

import itertools
import time
from datetime import UTC, datetime

# Past 32 bits, as GitHub's ids are, so that a narrow database column fails here too.
new_id = itertools.count(5_000_000_001).__next__


def now():
    return int(time.time())


def timestamp(seconds):
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def wait_until(condition, timeout=30, what="the condition"):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.01)
    return value
