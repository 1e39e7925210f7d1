"""The errors that stop the gate, and their causes."""

from enum import Enum


class Cause(Enum):
    """What kind of thing went wrong. Retries and hints are chosen by this, never by a message's wording."""

    OTHER = "other"  # bad input, or a limit: the same request would fail again
    FORBIDDEN = "forbidden"  # the token lacks a permission
    UNAVAILABLE = "unavailable"  # GitHub's API failed or asked us to wait, or the App's sandbox did not start
    FETCH = "fetch"  # git could not get objects from the remote
    REPOSITORY = "repository"  # git could not read the local objects, which are damaged or missing

    @property
    def is_transient(self) -> bool:
        """Whether another try, perhaps with a fresh copy of the repository, may do better."""
        return self in (Cause.UNAVAILABLE, Cause.FETCH, Cause.REPOSITORY)


class GateError(Exception):
    """The gate cannot go on. The message is for a person: what failed, where, and what to do."""

    cause = Cause.OTHER


class FetchError(GateError):
    """git could not get objects from the remote."""

    cause = Cause.FETCH


class RepositoryError(GateError):
    """git could not read the local repository."""

    cause = Cause.REPOSITORY
