"""When the App was removed from a repository whose records are still kept."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("repositories", sa.Column("removed_at", sa.Double))
