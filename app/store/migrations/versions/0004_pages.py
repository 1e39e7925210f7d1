"""Suspensions, ended sessions, where each policy lies, and a mark on the track records that must be counted again."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("repositories", sa.Column("is_suspended", sa.Boolean))
    op.add_column("policies", sa.Column("path", sa.Text))
    op.add_column("courses", sa.Column("needs_recount", sa.Boolean))
    op.execute("UPDATE courses SET needs_recount = true")
    op.create_table(
        "ended_sessions", sa.Column("digest", sa.Text, primary_key=True), sa.Column("until", sa.Double, nullable=False)
    )
