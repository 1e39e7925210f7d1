"""Connecting to SQLite or PostgreSQL."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from scopegate.errors import GateError


def connect(url: str) -> sa.Engine:
    try:
        address = sa.make_url(url)
    except (ValueError, ArgumentError):
        raise GateError(
            "SCOPEGATE_DATABASE_URL is no URL. Percent-encode any `@`, `:` or `/` in its password."
        ) from None
    if address.get_backend_name() != "sqlite":
        waits = {"connect_timeout": 5, "tcp_user_timeout": 30_000}
        address = address.set(drivername="postgresql+psycopg")
        return sa.create_engine(address, pool_pre_ping=True, connect_args=waits, hide_parameters=True)
    engine = sa.create_engine(url, connect_args={"timeout": 30, "isolation_level": "IMMEDIATE"}, hide_parameters=True)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


@contextmanager
def existing(url: str) -> Iterator[sa.Engine]:
    """For a command that only reads what a server wrote."""
    engine = connect(url)
    if engine.dialect.name == "sqlite" and not os.path.exists(engine.url.database or ""):
        raise GateError(f"There is no database at {engine.url.database}. Set SCOPEGATE_DATA_DIR as the server has it.")
    with explained(engine):
        yield engine
    engine.dispose()


@contextmanager
def explained(engine: sa.Engine) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        address = engine.url.set(query={})  # printing it hides the password
        raise GateError(f"Cannot use the database {address}: {str(error.orig).splitlines()[0]}") from None


def insert(database: sa.Engine | sa.Connection, table: sa.Table) -> Any:
    """An insert that can say what to do on a conflict."""
    return (sqlite if database.dialect.name == "sqlite" else postgresql).insert(table)


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")
