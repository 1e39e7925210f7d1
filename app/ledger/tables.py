"""The ledger's tables. JSON is kept as text, which takes any file name on either database."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _repository() -> Column[int]:
    return Column("repository_id", BigInteger, primary_key=True, autoincrement=False)


# Triggers refuse any update, and any deletion unless the repository is in `erasures`.
# `line` is the entry as it is exported.
ledger = Table(
    "ledger",
    metadata,
    Column("position", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("repository_id", BigInteger, nullable=False),
    Column("number", Integer),
    Column("outcome", Text),
    Column("at", Double, nullable=False),
    Column("line", Text, nullable=False),
    Index("ledger_by_pull", "repository_id", "number", "position"),
    Index("ledger_by_outcome", "repository_id", "outcome", "at"),
)
erasures = Table("erasures", metadata, _repository())
evidence_pages = Table(
    "dossiers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("content", LargeBinary, nullable=False),
)
# The latest verdict on each pull request. `standing` is what the dashboard lists of it, and `course` is its track
# record. The tables and their columns keep the names under which they were first stored.
latest_verdicts = Table(
    "courses",
    metadata,
    _repository(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),  # open, closed or merged
    Column("verdict_id", Text),
    Column("fingerprint", Text),
    Column("waiting_since", Double),
    Column("collides", Boolean),
    Column("standing", Text),
    Column("course", Text),
    Column("needs_recount", Boolean),
    Index("courses_by_state", "repository_id", "state", "waiting_since"),
)
# Kept up as verdicts arrive, so that a page's cost does not grow with history. A key can be too long to index.
tallies = Table(
    "tallies",
    metadata,
    _repository(),
    Column("week", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, primary_key=True),
    Column("key", Text, nullable=False),
    Column("total", Integer, nullable=False),
)
# `path` is null for the owner's shared policy, which a repository's readers may not be allowed to see.
policies = Table(
    "policies", metadata, _repository(), Column("content", LargeBinary, nullable=False), Column("path", Text)
)
public_keys = Table(
    "public_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("pem", Text, nullable=False),
    Column("at", Double, nullable=False),
)
