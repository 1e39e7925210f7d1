"""Try scopegate's assumptions about GitHub in a sandbox repository that has the App or the Action installed.

Exits 0 if nothing failed, 1 if an assumption failed or something is left behind, and 2 if it could not start.
"""

import argparse
import os
import re
import signal
import sys
import time
from contextlib import redirect_stdout

from scopegate.errors import GateError
from scopegate.git.remotes import Remote, read_remote
from scopegate.github.client import connect
from scopegate.github.login import log_in
from scopegate.model.credentials.masking import MaskedStream

from .cleanup import clean_up
from .sandbox import ANY_RUN, Sandbox
from .stories import STORIES
from .trial import try_all


class Looks:
    """Yields once for each look at GitHub, ever less often, until the time is up.

    A signal stops the run at its next look, so that it cuts short neither a request nor the cleaning up.
    """

    def __init__(self, seconds):
        self._seconds, self._is_stopped = seconds, False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._stop)

    def __call__(self):
        deadline, pause = time.monotonic() + self._seconds, 0.1
        while not self._is_stopped:
            yield
            if time.monotonic() >= deadline:
                return
            time.sleep(pause)
            pause = min(pause * 1.5, 5)
        raise KeyboardInterrupt

    def _stop(self, *_):
        self._is_stopped = True


def remote_of(repository):
    """Read `OWNER/NAME`, or an address."""
    if re.fullmatch(r"[\w-]+/[\w.-]+", repository):
        return Remote("github.com", repository)
    if not (remote := read_remote(repository)):
        raise GateError("Name the sandbox as OWNER/NAME or by its address: `make test-live SANDBOX=acme/sandbox`.")
    return remote


def main():
    names = {story.__name__.lower(): story for story in STORIES}
    parser = argparse.ArgumentParser("python -m tests.live", description=__doc__)
    parser.add_argument("sandbox", help="OWNER/NAME on github.com, or the repository's address")
    parser.add_argument("--only", nargs="+", choices=names, default=list(names), help="the parts to try")
    parser.add_argument("--wait", type=float, default=300, metavar="SECONDS", help="for each change (default: 300)")
    parser.add_argument("--clean", action="store_true", help="only remove what killed runs have left")
    arguments = parser.parse_args()
    reviewer_token = os.environ.get("REVIEWER_TOKEN", "").strip()
    with connect() as http, redirect_stdout(MaskedStream(sys.stdout)):
        try:
            sandbox = Sandbox(http, log_in([remote_of(arguments.sandbox)]), Looks(arguments.wait), reviewer_token)
            if arguments.clean:
                return 0 if clean_up(sandbox, ANY_RUN) else 1
            return try_all(sandbox, [story for name, story in names.items() if name in arguments.only])
        except GateError as error:
            print(error)
            return 2
        except KeyboardInterrupt:
            return 130


if __name__ == "__main__":
    sys.exit(main())
