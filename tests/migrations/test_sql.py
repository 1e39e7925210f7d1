"""The reader of SQL, and of Terraform."""

import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.checks.migrations.resources import in_terraform
from scopegate.checks.migrations.steps import DESTRUCTIVE
from scopegate.checks.migrations.way_up import of_sql


def losses(script):
    steps = (step for step in of_sql(script).steps if step.action in DESTRUCTIVE)
    return [f"{step.action} {step.table}.{step.column}".rstrip(".") for step in steps]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('DROP TABLE IF EXISTS public."a", b CASCADE;', ["drops a", "drops b"]),
        ("alter table only a drop b, drop column if exists `c`, drop key d", ["drops a.b", "drops a.c"]),
        ("IF OBJECT_ID('a') IS NOT NULL DROP TABLE [dbo].[a]\nDROP TABLE #work\nGO", ["drops a"]),
        ("TRUNCATE a, b RESTART IDENTITY; DELETE FROM c;", ["empties a", "empties b", "empties c"]),
        ("WITH x AS (SELECT 1) DELETE FROM a WHERE b; DELETE t FROM c t JOIN d", ["deletes a", "deletes c"]),
        ("UPDATE a SET b = NULL; UPDATE a SET c = NULL WHERE d", ["empties a.b"]),
        ("DROP SCHEMA old CASCADE", ["drops_schema old"]),
        ("DO $$ BEGIN IF x THEN DROP TABLE a; END IF; END $$; DROP TABLE b", ["drops a", "drops b"]),
        ("CREATE FUNCTION f() AS $x$ BEGIN DELETE FROM a; END; $x$ LANGUAGE plpgsql; DROP TABLE b", ["drops b"]),
        ("CREATE TRIGGER t AFTER DELETE ON a BEGIN SELECT CASE 1 END; DELETE FROM c; END; DROP TABLE b", ["drops b"]),
        ("DELIMITER $$\nCREATE PROCEDURE p() BEGIN DELETE FROM a; END $$\nDELIMITER ;\nDROP TABLE b;", ["drops b"]),
        ("-- DROP TABLE a;\n/* TRUNCATE b; */ INSERT INTO c VALUES ('it''s; DROP TABLE d;')", []),
        ("GRANT DELETE, TRUNCATE ON a TO b; SELECT TRUNCATE(1.5, 0); DROP INDEX i; DROP VIEW v", []),
        ("ALTER TABLE a ADD FOREIGN KEY (b) REFERENCES c ON DELETE CASCADE, ALTER d DROP DEFAULT", []),
        ("ALTER TABLE a ADD b int\nDROP VIEW v\nDROP TYPE IF EXISTS t; ALTER TABLE a DROP type", ["drops a.type"]),
        (r"INSERT INTO a VALUES ('it\'s', 'C:\'); DROP TABLE b", ["drops b"]),
        ("ALTER TABLE a ADD b int\nALTER PUBLICATION p DROP TABLE c;", []),
    ],
)
def test_what_a_script_destroys(script, expected):
    assert losses(script) == expected


STATEMENTS = [
    *("DROP TABLE a", "DELETE FROM b", 'ALTER TABLE "c" DROP COLUMN y', "UPDATE d SET x = NULL"),
    *("CREATE INDEX i ON e (x)", "INSERT INTO e VALUES ('; DROP TABLE e; --', 2)", "ALTER TABLE e ADD z"),
    "CREATE TRIGGER t AFTER DELETE ON f BEGIN DELETE FROM e; END",
]


@given(st.lists(st.sampled_from(STATEMENTS), unique=True), st.sampled_from([" ", "\n", " /* ' */ ", " -- ;\n"]))
def test_a_script_destroys_what_sqlite_loses_by_it(statements, gap):
    script = f";{gap}".join(each if "'" in each else each.replace(" ", gap) for each in statements)
    database = sqlite3.connect(":memory:")
    for table in "abcdef":
        database.executescript(f"CREATE TABLE {table} (x, y, w); INSERT INTO {table} VALUES (1, 1, 1)")
    database.executescript(
        script.replace("', 2)", "', 2, 2, 2)" if 0 <= script.find("z") < script.find("INSERT") else "', 2, 2)")
    )
    left = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    whole = {name for name in left if (1, 1, 1) in [row[:3] for row in database.execute(f"SELECT * FROM {name}")]}
    database.close()
    assert {loss.split()[1][0] for loss in losses(script)} == set("abcdef") - whole


PIECES = (
    "DROP TABLE ALTER DELETE FROM UPDATE SET RENAME TO IF ADD CREATE TRIGGER DO $$ a . , ; ( ' { } = [ \" \n <<X /*"
)


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=12).map(" ".join))
def test_any_text_is_read_and_every_line_is_in_it(text):
    lines = [each.line for each in (*of_sql(text).steps, *in_terraform(text, ""))]
    assert all(1 <= line <= text.count("\n") + 1 for line in lines)
