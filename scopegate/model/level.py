"""The levels of findings, from `off` to `forbid`."""

from enum import IntEnum


class Level(IntEnum):
    """How much a finding matters, weakest first."""

    OFF = 0
    NOTE = 1
    WARN = 2
    REVIEW = 3
    FORBID = 4

    def __str__(self) -> str:
        return self.name.lower()

    @classmethod
    def named(cls, name: str) -> "Level":
        return cls[name.upper()]
