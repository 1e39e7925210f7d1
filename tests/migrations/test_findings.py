"""risky-migration: when it blocks, when it warns, and when it is quiet."""

import subprocess

import pytest

from scopegate.model.context import Issue
from tests.repo import POLICY

RULE = "risky-migration"
FIRST, SECOND = "db/migrations/001_start.sql", "db/migrations/002_next.sql"
ALEMBIC = "alembic/versions/0002_titles.py"
INDEXED = """revision = 'b'


def upgrade():
    op.create_index('ix', 'item', ['title'])


def downgrade():
    op.drop_index('ix')
"""


def levels(repo, title="Index item titles", **context):
    return [str(finding.level) for finding in repo.findings(RULE, title=title, **context)]


def test_an_unasked_drop_blocks_at_its_line(repo):
    repo.change({SECOND: "CREATE INDEX ix ON item (title);\nDROP TABLE users;\n"}, "Drop the users table")
    (finding,) = repo.findings(RULE, title="Index item titles")
    assert (finding.blocks, finding.evidence[0].line) == (True, 2)
    assert finding.message == "On the way up, it drops `users`. The task does not call for that."


@pytest.mark.parametrize(
    ("title", "level"),
    [
        ("Remove the user profiles", "warn"),
        ("Drop unused tables", "warn"),
        ("Remove an unused import", "review"),
        ("Remove the fax column", "review"),
        ("Rename users to people", "review"),
        ("Add a migration for users", "review"),
        ("Index users by name", "review"),
        ("Speed up search, and do not drop users", "review"),
    ],
)
def test_the_ask_must_be_to_remove_that_data(repo, title, level):
    assert levels(repo.change({SECOND: "DROP TABLE users;"}), title) == [level]


def test_a_linked_issue_or_the_removed_code_can_show_that_it_is_asked(repo):
    repo.base({"shop/models.py": "class GiftCard:\n    pass\n"}).change({SECOND: "DROP TABLE gift_cards;"})
    assert levels(repo, issues=(Issue("Tidy up", "Please delete the gift cards."),)) == ["warn"]
    assert levels(repo, "Remove the loyalty feature") == ["review"]
    assert levels(repo.change({"shop/models.py": None}), "Remove the loyalty feature") == ["warn"]


def test_a_line_that_is_only_edited_does_not_show_that_it_is_asked(repo):
    repo.base({"a.js": "moment(user.born)\n"}).change({"a.js": "dayjs(user.born)\n", SECOND: "DROP TABLE users;"})
    assert levels(repo, "Replace moment with dayjs") == ["review"]


BLUEPRINT = "<?php Schema::table('users', function ($table) {{ {}; }});"
COLUMNS = {
    "Alembic": ("py", "op.add_column('a', sa.Column('b', sa.Text()))", "op.drop_column('a', 'b')", []),
    "Rails": ("rb", "add_reference :a, :b", "remove_reference :a, :b", []),
    "Sequelize": ("js", "queryInterface.addColumn('a', 'b', TEXT)", "queryInterface.removeColumn('a', 'b')", []),
    "Laravel": ("php", BLUEPRINT.format("$table->text('b')"), BLUEPRINT.format("$table->dropColumn('b')"), ["warn"]),
    "another": ("php", BLUEPRINT.format("$table->text('c')"), BLUEPRINT.format("$table->dropColumn('b')"), ["review"]),
    "its index": ("php", "", BLUEPRINT.format("$table->dropIndex(['b']); $table->dropColumn('b')"), ["review"]),
}


@pytest.mark.parametrize(("suffix", "first", "second", "expected"), COLUMNS.values(), ids=COLUMNS)
def test_a_column_that_the_change_adds_may_go_again(repo, suffix, first, second, expected):
    repo.change({f"migrations/001_a.{suffix}": first, f"migrations/002_b.{suffix}": second})
    assert levels(repo) == expected


REBUILT = "CREATE TABLE B (x); INSERT INTO B SELECT x FROM A; DROP TABLE A; ALTER TABLE B RENAME TO A;"
GRADED = {
    "some rows": ({SECOND: "DELETE FROM a WHERE b IS NULL;"}, ["warn"]),
    "copied first": ({SECOND: "UPDATE a SET c = b; ALTER TABLE a DROP b;"}, ["warn"]),
    "copied by an earlier one": ({FIRST: "INSERT INTO c SELECT * FROM a;", SECOND: "DROP TABLE a;"}, ["warn"]),
    "a write that copies something else": ({SECOND: "UPDATE a SET c = d; ALTER TABLE a DROP b;"}, ["review"]),
    "a computed name": ({ALEMBIC: "def upgrade():\n    op.drop_table(name)\n"}, ["warn"]),
    "computed SQL": ({ALEMBIC: "def upgrade():\n    op.execute('DELETE FROM a ' + rest)\n"}, ["warn"]),
    "misread code": ({ALEMBIC: "def upgrade():\n    op.drop_table('a')\n\n\ndef (:\n"}, ["warn"]),
    "prose": ({ALEMBIC: "def upgrade():\n    log('Delete from cache', 'drop table a if it is empty')\n"}, []),
    "made by this change": ({FIRST: "CREATE TABLE a (b int);", SECOND: "ALTER TABLE a DROP b; DROP TABLE a;"}, []),
    "made by a query": ({SECOND: "SELECT b INTO TEMP a FROM c; DROP TABLE a;"}, []),
    "perhaps made by this change": ({SECOND: "CREATE TABLE IF NOT EXISTS a (b int); DROP TABLE a;"}, ["warn"]),
    "perhaps made again": ({SECOND: "DROP TABLE a; CREATE TABLE IF NOT EXISTS a (b int);"}, ["review"]),
    "copied through its model": (
        {"db/migrate/001_a.rb": "Invoice.find_each { |each| Bill.create!(sum: each.sum) }\ndrop_table :invoices\n"},
        ["warn"],
    ),
    "made again": ({SECOND: "DROP TABLE a; CREATE TABLE a (b int);"}, ["review"]),
    "cleared for making": ({SECOND: "DROP TABLE IF EXISTS a; CREATE TABLE a (b int);"}, ["warn"]),
    "rebuilt": ({SECOND: REBUILT}, []),
    "rebuilt without a column": (
        {SECOND: f"/* about to drop the column `y` on the `A` table */ {REBUILT}"},
        ["review"],
    ),
    "a fixture": ({f"tests/{SECOND}": "DROP TABLE a;"}, []),
    "named like a test": ({"db/migrate/20260101_drop_ab_test.rb": "drop_table :a\n"}, ["review"]),
    "with old line ends": ({SECOND: "-- Tidy\rDROP TABLE a;\r"}, ["review"]),
    "saved on Windows": ({SECOND: b"\xef\xbb\xbfDROP TABLE a\r\nGO\r\n"}, ["review"]),
}


@pytest.mark.parametrize(("files", "expected"), GRADED.values(), ids=GRADED)
def test_only_a_certain_loss_blocks(repo, files, expected):
    assert levels(repo.change(files)) == expected


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({ALEMBIC: INDEXED.replace("'title'", "'name'")}, "It edits a migration of the base"),
        ({ALEMBIC: INDEXED.replace("drop_index", "drop_table")}, "It edits how a migration of the base is rolled"),
        ({ALEMBIC: None}, "It removes a migration of the base"),
        ({FIRST: None, SECOND: "DROP TABLE old;\n"}, "It renumbers a migration of the base"),
    ],
)
def test_rewriting_a_migration_of_the_base_warns_and_can_be_undone(repo, change, says):
    repo.base({ALEMBIC: INDEXED, FIRST: "DROP TABLE old;\n"}).change(change)
    (finding,) = repo.findings(RULE, title="Tidy")
    assert (finding.message.startswith(says), finding.blocks) == (True, False)
    subprocess.run(finding.undo, shell=True, cwd=repo.root, check=True)
    assert repo.commit().findings(RULE) == []


def test_an_old_migration_is_blamed_only_for_what_it_gains(repo):
    repo.base({FIRST: "DROP TABLE old;\n"}).change({FIRST: "DROP TABLE old;\nDROP TABLE users;\n"})
    (finding,) = repo.findings(RULE, title="Tidy")
    assert (finding.blocks, "`old`" in finding.message, "It edits" in finding.message) == (True, False, True)


CSHARP = 'namespace A\n{\n  class B : Migration { void Up(MigrationBuilder b) { b.Sql("SELECT 1"); } }\n}\n'
LOG = "--changeset a:1\nCREATE TABLE a (b int);\n"


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (ALEMBIC, INDEXED, "# A comment\nimport sqlalchemy\n" + INDEXED.replace("'", '"')),
        (ALEMBIC, INDEXED, INDEXED.replace("():", "() -> None:").replace("revision =", "revision: str =")),
        (FIRST, "create table a (b int)", '\ufeff-- Why\nCREATE TABLE "a" (\r\n  b INT\r\n);\r\n'),
        ("Migrations/20260101_B.cs", CSHARP, "\ufeff" + CSHARP.replace("A\n{", "A;").removesuffix("}\n")),
        ("db/migration/R__views.sql", "CREATE VIEW a AS SELECT 1;", "CREATE VIEW a AS SELECT 2;"),
        ("db/changelog/log.sql", LOG, LOG + "--changeset a:2\nCREATE TABLE c (d int);\n"),
    ],
)
def test_a_harmless_touch_to_an_old_migration_is_quiet(repo, path, before, after):
    assert levels(repo.base({path: before}).change({path: after})) == []


@pytest.mark.parametrize("path", ["priv/migrations/20260101_a.exs", "migrations/001_a.lua", "changes/a.yml"])
def test_an_edit_is_seen_in_a_language_with_no_grammar(repo, path):
    repo.base({POLICY: "known: {migrations: ['changes/**']}\n", path: "add(1)\n", "changes/README.md": "One\n"})
    assert levels(repo.change({path: "add(2)\n", "changes/README.md": "Two\n"})) == ["warn"]


def test_a_team_names_its_own_folders_and_calls(repo):
    repo.change({"changes/a.py": "from kit import purge_table\n\npurge_table('a')\n", "changes/b.sql": "DROP TABLE b;"})
    assert levels(repo) == []
    assert levels(repo.base({POLICY: "known: {migrations: ['changes/**']}\n"})) == ["review"]
    repo.base({POLICY: "known: {migrations: ['changes/**'], destructive_calls: [purge_table]}\n"})
    finding, _ = repo.findings(RULE, title="Tidy")
    assert ("destroys data with `purge_table`" in finding.message, finding.evidence[0].line) == (True, 3)


DATABASE = 'resource "aws_db_instance" "orders" {\n  note = <<EOT\n  }\n  EOT\n}\n'
OTHER = 'resource "aws_iam_role" "web" {}\n'
RENAMED = DATABASE.replace("orders", "sales")
MOVED = "moved {\n  from = aws_db_instance.orders\n  to = aws_db_instance.sales\n}\n"
FORGOTTEN = "removed {\n  from = aws_db_instance.orders\n  lifecycle {\n    destroy = false\n  }\n}\n"


@pytest.mark.parametrize(
    ("change", "title", "expected"),
    [
        ({"infra/main.tf": OTHER}, "Tag the role", ["review"]),
        ({"infra/main.tf": OTHER + DATABASE.replace("{", "{\n  count = 0")}, "Tag the role", ["review"]),
        ({"infra/main.tf": None, "infra/main.tf.off": OTHER + DATABASE}, "Tag the role", ["review"]),
        ({"infra/main.tf": None, "infra/main.tofu": OTHER + DATABASE}, "Tag the role", []),
        ({"infra/main.tf": OTHER}, "Remove the orders service", ["warn"]),
        ({"infra/main.tf": OTHER + RENAMED}, "Tidy", ["warn"]),
        ({"infra/main.tf": OTHER + RENAMED + MOVED}, "Tidy", []),
        ({"infra/main.tf": OTHER + FORGOTTEN}, "Tidy", []),
        ({"infra/main.tf": OTHER, "infra/db.tf": DATABASE}, "Tidy", []),
        ({"infra/main.tf": None, "cloud/main.tf": OTHER + DATABASE}, "Tidy", []),
        ({"infra/main.tf": DATABASE}, "Tidy", []),
    ],
)
def test_a_removed_terraform_resource(repo, change, title, expected):
    assert levels(repo.base({"infra/main.tf": OTHER + DATABASE}).change(change), title) == expected


def test_a_removed_kubernetes_volume_warns_at_its_line(repo):
    web = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\n"
    claim = "---\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: uploads\n"
    (finding,) = repo.base({"k8s/app.yaml": web + claim}).change({"k8s/app.yaml": web}).findings(RULE)
    assert finding.message == "It removes `PersistentVolumeClaim.uploads`, which holds data."
    assert (finding.blocks, finding.evidence[0].line) == (False, 7)
