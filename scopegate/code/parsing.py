"""The one place where a grammar's C code runs on a file, within limits on size and time."""

import faulthandler
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from threading import Lock

from tree_sitter import Parser, Point, Tree

from scopegate import limits
from scopegate.code.syntax import NOT_MARKS

_CHUNK_BYTES = 16 * limits.KIB
_TOKEN_BYTES = 128
_SHORT_RUN = 1_000
_WORDS = bytes(ord("a") if byte in NOT_MARKS and byte not in b" \t\n" else ord(" ") for byte in range(256))


class ParseFailure(Exception):
    """A file has no syntax tree. The message is a clause that says why."""


class Supervision:
    """What a process does about faults of a grammar, if another process will start it again when it dies.

    In the mode "alarm", a parse that never returns kills the process. In "trials", each file is first parsed in a
    fork, which tells the files that kill it from the rest. That doubles the work, so it is for the second try.
    """

    def __init__(self) -> None:
        self.mode = os.environ.get("SCOPEGATE_SUPERVISION", "")
        self._running, self._lock = 0, Lock()

    @contextmanager
    def alarm(self) -> Iterator[None]:
        """Let the kernel end the process if the block uses too much CPU time. Threads share the one timer."""
        self._count(+1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, step: int) -> None:
        with self._lock:
            self._running += step
            _set_alarm(2 * limits.PARSE_SECONDS if self._running else 0)


SUPERVISION = Supervision()
faulthandler.enable(2)  # or a crash would end an unsupervised process without a word


def check_size(source: bytes) -> None:
    """Refuse a file of too many tokens. Each takes over a hundred bytes in a tree."""
    if len(source) > limits.PARSED_TOKENS:
        marks, words = len(source.translate(None, NOT_MARKS)), source.translate(_WORDS).count(b" a")
        if marks + words > limits.PARSED_TOKENS:
            raise ParseFailure(f"it is over the limit of {limits.PARSED_TOKENS:,} words and marks")


def check_errors(tree: Tree) -> None:
    """Refuse a tree that holds long runs of marks in its errors. A query takes quadratic time over each run."""
    cost, suspects = 0, [tree.root_node]
    while suspects:
        node = suspects.pop()
        if node.has_error and node.descendant_count > _SHORT_RUN:
            suspects += node.children
            runs = groupby(child.is_named for child in node.children) if node.is_error else ()
            cost += sum(len(list(run)) ** 2 for is_named, run in runs if not is_named)
    if cost > limits.MISREAD_MARKS**2:
        raise ParseFailure("its grammar can make nothing of thousands of marks in a row")


def parse(parser: Parser, code: bytes, edited: Tree | None = None) -> Tree:
    """Parse some code, reusing an `edited` tree of its earlier version. Raises ParseFailure."""
    if SUPERVISION.mode == "trials":
        _try_in_fork(parser, code, edited)
    elif SUPERVISION.mode == "alarm":
        with SUPERVISION.alarm():
            return _parse(parser, code, edited)
    return _parse(parser, code, edited)


def _parse(parser: Parser, code: bytes, edited: Tree | None) -> Tree:
    if len(code) <= limits.UNTIMED_BYTES:  # tree-sitter frees the interpreter only when it is given plain bytes
        return parser.parse(code, edited) if edited else parser.parse(code)
    feed = _TimedFeed(code)
    return feed.checked(parser.parse(feed, edited) if edited else parser.parse(feed))


class _TimedFeed:
    """Hands code to a parser piece by piece, and ends it early once time is up.

    This also stops a scanner that searches the same text again and again, which tree-sitter's progress callback misses.
    """

    def __init__(self, code: bytes) -> None:
        self._code = code
        self._deadline = time.thread_time() + limits.PARSE_SECONDS
        self._is_cut = self._is_parsed = False

    def __call__(self, offset: int, _: Point) -> bytes:
        if self._is_parsed:  # the tree asks for the text of a node
            return self._code[offset : offset + _TOKEN_BYTES]
        self._is_cut = time.thread_time() > self._deadline
        return b"" if self._is_cut else self._code[offset : offset + _CHUNK_BYTES]

    def checked(self, tree: Tree) -> Tree:
        if self._is_cut:
            raise _too_slow()
        self._is_parsed = True
        return tree


def _try_in_fork(parser: Parser, code: bytes, edited: Tree | None) -> None:
    if not (child := os.fork()):
        try:
            _set_alarm(limits.PARSE_SECONDS)
            parser.parse(code, edited) if edited else parser.parse(code)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status == -signal.SIGVTALRM:
        raise _too_slow()
    if status:
        raise ParseFailure("its grammar crashed or ran out of memory")


def _set_alarm(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def _too_slow() -> ParseFailure:
    return ParseFailure(f"its grammar ran past the limit of {limits.PARSE_SECONDS:g} seconds")
