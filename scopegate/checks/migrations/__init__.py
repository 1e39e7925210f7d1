"""risky-migration: a migration destroys data or is rewritten, or infrastructure loses its protection.

This module only tells which files may concern the rule, so that a change with none loads nothing more.
"""

from collections.abc import Iterator

from scopegate.languages import language_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, is_test_or_example, kind_of, suffix_of
from scopegate.model.paths import name_of

_CUES = ("migra", "alembic", "versions/", "db/")


def check(facts: Facts) -> Iterator[Finding]:
    files = facts.change.files
    own = facts.policy.known.migrations
    if scripts := [file for file in files if any(path in own or _may_be_migration(path) for path in file.paths)]:
        from scopegate.checks.migrations import database

        yield from database.check(facts, scripts)
    if deployed := [file for file in files if _may_be_infrastructure(file)]:
        from scopegate.checks.migrations import infrastructure

        yield from infrastructure.check(facts, deployed)


def _may_be_migration(path: str) -> bool:
    has_cue = suffix_of(path) == "sql" or name_of(path)[0].isdigit() or any(cue in path.lower() for cue in _CUES)
    return has_cue and language_of(path).role == "program" and _is_live(path)


def _may_be_infrastructure(file: FileChange) -> bool:
    suffixes = {suffix_of(path) for path in file.paths}
    is_kubernetes = not suffixes.isdisjoint(("yml", "yaml")) and "apiVersion:" in (file.before or file.after)
    return ("tf" in suffixes or is_kubernetes) and _is_live(file.path)


def _is_live(path: str) -> bool:
    """Whether a file is run against real data. Its folder decides: a migration may be named `add_ab_tests`."""
    beside = path.removesuffix(name_of(path)) + "_"
    is_own_test = kind_of(path) is Kind.TEST and not name_of(path)[0].isdigit() and suffix_of(path) != "sql"
    return not (is_own_test or is_test_or_example(beside) or kind_of(beside) is Kind.DOCS)
