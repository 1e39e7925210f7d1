"""Repositories, pull requests, decisions and pulses."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "repositories",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("installation", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("branches", sa.JSON),
    )
    op.create_table(
        "pulls",
        sa.Column("repository", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("state", "source", "issues", "stamp", "run")),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("seen", sa.JSON, nullable=False),
        sa.Column("pins", sa.JSON, nullable=False),
        sa.Column("context", sa.JSON),
    )
    op.create_index("pulls_by_state", "pulls", ["repository", "state"])
    op.create_index("pulls_by_source", "pulls", ["repository", "source"])
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("repository", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("key", "login", "trunk")),
        sa.Column("decision", sa.JSON, nullable=False),
    )
    op.create_index("decisions_by_key", "decisions", ["repository", "number", "key"], unique=True)
    op.create_table("pulses", sa.Column("name", sa.Text, primary_key=True), sa.Column("at", sa.Double, nullable=False))
