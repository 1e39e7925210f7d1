"""The ledger, the evidence behind it, and the track record."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "ledger",
        Column("position", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("repository_id", BigInteger, nullable=False),
        Column("number", Integer),
        Column("outcome", Text),
        Column("at", Double, nullable=False),
        Column("line", Text, nullable=False),
    )
    op.create_index("ledger_by_pull", "ledger", ["repository_id", "number", "position"])
    op.create_index("ledger_by_outcome", "ledger", ["repository_id", "outcome", "at"])
    _refuse_changes()
    op.create_table(
        "dossiers",
        Column("id", Text, primary_key=True),
        Column("at", Double, nullable=False, index=True),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "courses",
        _repository(),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("state", Text, nullable=False),
        Column("verdict_id", Text),
        Column("fingerprint", Text),
        Column("waiting_since", Double),
        Column("collides", Boolean),
        Column("standing", Text),
        Column("course", Text),
    )
    op.create_index("courses_by_state", "courses", ["repository_id", "state", "waiting_since"])
    op.create_table(
        "tallies",
        _repository(),
        Column("week", BigInteger, primary_key=True, autoincrement=False),
        Column("digest", Text, primary_key=True),
        Column("key", Text, nullable=False),
        Column("total", Integer, nullable=False),
    )
    op.create_table("policies", _repository(), Column("content", LargeBinary, nullable=False))
    op.create_table(
        "public_keys",
        Column("id", Text, primary_key=True),
        Column("pem", Text, nullable=False),
        Column("at", Double, nullable=False),
    )


def _repository() -> Column[int]:
    return Column("repository_id", BigInteger, primary_key=True, autoincrement=False)


def _refuse_changes() -> None:
    why = "'the ledger is append-only'"
    if op.get_bind().dialect.name == "postgresql":
        op.execute(f"CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE {why}; END $$")
        op.execute("CREATE TRIGGER kept BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger EXECUTE FUNCTION refuse_change()")
    else:
        for event in ("UPDATE", "DELETE"):
            op.execute(f"CREATE TRIGGER no_{event} BEFORE {event} ON ledger BEGIN SELECT RAISE(ABORT, {why}); END")
