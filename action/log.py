"""The job's log. The runner obeys commands in it, some from anywhere in a line, so nothing is printed any other way."""

import os
import sys

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})
_MOST_CHARACTERS = 4000


def annotate(level: str, message: str, title: str = "scopegate", **place: object) -> None:
    """Print an annotation. `level` is error, warning or notice. `place` holds `file` and `line`."""
    properties = ",".join(
        f"{name}={str(value).translate(_PROPERTY)}" for name, value in {**place, "title": title}.items()
    )
    _write(f"::{level} {properties}::{message[:_MOST_CHARACTERS].translate(_DATA)}")


def quote(text: str) -> None:
    """Print text while the runner obeys nothing but a word that the text cannot know."""
    word = os.urandom(16).hex()
    for part in (f"::stop-commands::{word}", text, f"::{word}::"):
        _write(part)


def _write(lines: str) -> None:
    sys.stdout.write(f"{lines}\n".encode(errors="backslashreplace").decode())
    sys.stdout.flush()
