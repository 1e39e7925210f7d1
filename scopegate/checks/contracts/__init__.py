"""contract-change: something that other programs rely on is taken away.

Each part is imported only for a change that may concern it, since most concern none.
"""

from collections.abc import Iterator

from scopegate.code.routes import is_served, may_hold_routes
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import suffix_of


def check(facts: Facts) -> Iterator[Finding]:
    files = facts.change.files
    if any(file.is_handwritten and may_hold_routes(file.old) for file in files):
        from scopegate.checks.contracts import routes

        yield from routes.check(facts)
    schemas = [(file, format) for file in files if (format := _schema_format(file))]
    if any(file.old for file, _ in schemas):
        from scopegate.checks.contracts.schemas import compare

        yield from compare(facts.change, schemas)
    if facts.published:
        from scopegate.checks.contracts import packages

        yield from packages.check(facts)


def _schema_format(file: FileChange) -> str | None:
    suffix, text = suffix_of(file.path), file.before or file.after
    if suffix == "proto":
        format = "protobuf"
    elif suffix in ("graphql", "graphqls", "gql"):
        format = "GraphQL"
    elif suffix in ("json", "yaml", "yml") and ("openapi" in text or "swagger" in text) and "paths" in text:
        format = "OpenAPI"
    else:
        return None
    return format if is_served(file.path) else None
