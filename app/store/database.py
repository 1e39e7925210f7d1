"""Connecting to SQLite or PostgreSQL."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from scopegate.errors import GateError

_INSUFFICIENT_PRIVILEGE = "42501"


def connect(url: str) -> sa.Engine:
    """An engine for the database. It connects when it is first used."""
    try:
        address = sa.make_url(url)
        return _sqlite(address) if address.get_backend_name() == "sqlite" else _postgresql(address)
    except (ValueError, TypeError, ArgumentError):
        cure = "Check its options, and percent-encode any `@`, `:` or `/` in its password."
        raise GateError(f"SCOPEGATE_DATABASE_URL is not a valid URL. {cure}") from None


def _postgresql(address: sa.URL) -> sa.Engine:
    waits = {"connect_timeout": 5, "tcp_user_timeout": 30_000}
    address = address.set(drivername="postgresql+psycopg")
    return sa.create_engine(address, pool_pre_ping=True, connect_args=waits, hide_parameters=True)


def _sqlite(address: sa.URL) -> sa.Engine:
    options = {"timeout": 30, "isolation_level": "IMMEDIATE"}
    engine = sa.create_engine(address, connect_args=options, hide_parameters=True)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


@contextmanager
def existing(url: str) -> Iterator[sa.Engine]:
    """Open a database that a server has made, for a command that must not make one."""
    engine = connect(url)
    if engine.dialect.name == "sqlite" and not os.path.exists(engine.url.database or ""):
        raise GateError(f"There is no database at {engine.url.database}. Set SCOPEGATE_DATA_DIR as the server has it.")
    with explained(engine):
        yield engine
    engine.dispose()


@contextmanager
def explained(engine: sa.Engine) -> Iterator[None]:
    """Turn the database's refusals into errors for a person."""
    try:
        yield
    except DBAPIError as error:
        address = engine.url.set(query={})  # printing it hides the password
        reason = str(error.orig).partition("\n")[0].rstrip(".")
        cure = ""
        if getattr(error.orig, "sqlstate", None) == _INSUFFICIENT_PRIVILEGE:
            cure = " The role must be able to create a schema and tables. Make it the database's owner."
        raise GateError(f"Cannot use the database {address}: {reason}.{cure}") from None


def insert(database: sa.Engine | sa.Connection, table: sa.Table) -> Any:
    """An insert that can say what to do on a conflict."""
    return (sqlite if database.dialect.name == "sqlite" else postgresql).insert(table)


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")
