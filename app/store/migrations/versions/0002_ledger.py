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
    op.create_table("erasures", _repository())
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
    why, is_kept = "'the ledger is append-only'", "OLD.repository_id NOT IN (SELECT repository_id FROM erasures)"
    if op.get_bind().dialect.name == "postgresql":
        body = f"BEGIN IF TG_OP <> 'DELETE' OR {is_kept} THEN RAISE {why}; END IF; RETURN OLD; END"
        op.execute(f"CREATE FUNCTION keep_ledger() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
        op.execute("CREATE TRIGGER no_update BEFORE UPDATE OR TRUNCATE ON ledger EXECUTE FUNCTION keep_ledger()")
        op.execute("CREATE TRIGGER no_delete BEFORE DELETE ON ledger FOR EACH ROW EXECUTE FUNCTION keep_ledger()")
    else:
        refuse = f"BEGIN SELECT RAISE(ABORT, {why}); END"
        op.execute(f"CREATE TRIGGER no_update BEFORE UPDATE ON ledger {refuse}")
        op.execute(f"CREATE TRIGGER no_delete BEFORE DELETE ON ledger WHEN {is_kept} {refuse}")
