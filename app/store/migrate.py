"""Bring a database up to this release's tables."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from scopegate.errors import GateError

from .database import explained

_LOCK = 0x73636F7065  # any number that all servers share


def migrate(engine: sa.Engine) -> None:
    """Run the missing migrations in one transaction, so that servers can start together and a crash does no harm."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with explained(engine), engine.begin() as connection:
        is_embedded = engine.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if is_embedded else f"SELECT pg_advisory_xact_lock({_LOCK})")
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise GateError(f"The database belongs to a newer scopegate, or to another program: {error}") from None
