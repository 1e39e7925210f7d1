"""Wait for several git processes at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_NAME = "meanwhile"


@contextmanager
def meanwhile(ask: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Ask git something in a thread while the block runs. What is yielded gives the answer, or raises its error."""
    answers: list[T] = []
    errors: list[Exception] = []

    def work() -> None:
        try:
            answers.append(ask())
        except Exception as error:
            errors.append(error)

    def answer() -> T:
        thread.join()
        if errors:
            raise errors[0]
        return answers[0]

    thread = threading.Thread(target=work, name=_NAME)
    thread.start()
    try:
        yield answer
    finally:
        thread.join()


def wait_for_threads() -> None:
    """Wait until all that runs meanwhile is done. In any thread but the main one, this does nothing."""
    if threading.current_thread() is threading.main_thread():
        for thread in threading.enumerate():
            if thread.name == _NAME:
                thread.join()
