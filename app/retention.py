"""Erasing what is kept of a repository after the App was removed from it.

The records wait for a while, because a removal may be a mistake, or the first half of a transfer.
"""

from datetime import UTC, datetime

from sqlalchemy import Engine

from scopegate.errors import GateError

from .ledger.writer import erase_ledger
from .store import Store, erase_removed
from .store.records import StoredRepository

KEPT_DAYS = 30


def erased_at(repository: StoredRepository) -> float:
    """When the records of a removed repository are due to go."""
    assert repository.removed_at is not None
    return repository.removed_at + KEPT_DAYS * 86_400


def erase(engine: Engine, repository: StoredRepository) -> bool:
    """Erase all records of a removed repository, in one transaction. False if the App has returned to it."""
    with engine.begin() as connection:
        if not erase_removed(connection, repository):
            return False
        erase_ledger(connection, repository.id)
    return True


def erase_named(engine: Engine, name: str) -> str:
    """`scopegate-app erase OWNER/NAME`. Returns what to tell the operator."""
    named = [repository for repository in Store(engine).removed() if repository.name.lower() == name.lower()]
    erased = [repository for repository in named if erase(engine, repository)]
    if not erased:
        raise GateError(
            f"No removed repository is named {name}. Remove the App from it first. "
            "`scopegate-app erase` with no name lists those that can be erased."
        )
    return f"Erased the records of {erased[0].name}."


def list_kept(engine: Engine) -> str:
    """`scopegate-app erase` with no name: the removed repositories, and until when each is kept."""
    lines = [
        f"{repository.name}: kept until {datetime.fromtimestamp(erased_at(repository), UTC):%Y-%m-%d}"
        for repository in Store(engine).removed()
    ]
    return "\n".join(lines) or "No records of a removed repository are kept."
