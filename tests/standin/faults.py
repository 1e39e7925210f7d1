"""Failures to inject. `match` is a regular expression searched in e.g. "POST /repos/acme/shop/check-runs"."""

import math
import random
import re
from dataclasses import dataclass, field

from aiohttp import web

from .records import now


@dataclass
class Fault:
    match: str
    times: float
    status: int | None = None  # None answers normally; 0 drops the connection
    message: str = "Server Error"
    headers: dict = field(default_factory=dict)
    landed: bool = False
    delay: float = 0
    hook: object = None

    def response(self):
        if self.status >= 502:  # these come from a proxy, and are not JSON
            return web.Response(status=self.status, text=f"<html>{self.message}</html>", content_type="text/html")
        return web.json_response({"message": self.message}, status=self.status, headers=self.headers)


def _secondary_limit(match, times, seconds, status):
    return Fault(match, times, status, "You have exceeded a secondary rate limit.", {"Retry-After": str(seconds)})


def _primary_limit(match, times, seconds, status):
    headers = {"X-RateLimit-Limit": "5000", "X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(now() + seconds)}
    return Fault(match, times, status, "API rate limit exceeded.", headers)


class Faults:
    def __init__(self):
        self.clear()

    def clear(self):
        self._planned, self._share, self._random = [], 0, None
        self.seconds_to_prepare_a_pack = 0  # meanwhile the server sends a keep-alive each second

    def fail(self, match="", status=502, times=1, landed=False, message="Server Error"):
        """With `landed` the request takes effect and only its answer is lost. `times=math.inf` lasts until `clear`."""
        self._planned.append(Fault(match, times, status, message, landed=landed))

    def disconnect(self, match="", times=1, landed=False):
        self.fail(match, 0, times, landed)

    def redirect(self, match, location):
        self._planned.append(Fault(match, math.inf, 301, "Moved Permanently", {"Location": location}))

    def rate_limit(self, match="", times=1, seconds=1, status=403, primary=False):
        self._planned.append((_primary_limit if primary else _secondary_limit)(match, times, seconds, status))

    def delay(self, match="", seconds=1, times=math.inf):
        self._planned.append(Fault(match, times, delay=seconds))

    def before(self, match, hook, times=1):
        """Call `hook()` just before answering: the way to stage a race."""
        self._planned.append(Fault(match, times, hook=hook))

    def at_random(self, share, seed=0):
        """Fail or rate-limit this share of all requests, git's included."""
        self._share, self._random = share, random.Random(seed)

    def take(self, line):
        for fault in self._planned:
            if fault.times > 0 and re.search(fault.match, line):
                fault.times -= 1
                return fault
        if self._share and self._random.random() < self._share:
            failures = [Fault("", 1, status, landed=landed) for status in (0, 500, 502) for landed in (False, True)]
            limits = [limit("", 1, 1, status) for limit in (_primary_limit, _secondary_limit) for status in (403, 429)]
            return self._random.choice(failures + limits)
        return None
