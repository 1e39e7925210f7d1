"""The GraphQL endpoint: graphql-core executes any query over schema.graphql and the nodes."""

import functools
import re
from pathlib import Path

import graphql

from .graph_nodes import Nodes
from .mutations import Mutations

SHORTHAND = {
    "PAGING": "first: Int, last: Int, after: String, before: String",
    "COMMENT": """id: ID!, body: String!, author: Actor, editor: Actor, authorAssociation: String!
        createdAt: DateTime!, updatedAt: DateTime!, lastEditedAt: DateTime, includesCreatedEdit: Boolean!
        viewerDidAuthor: Boolean!, userContentEdits(PAGING): UserContentEditConnection""",
    "WRITTEN": """databaseId: BigInt, fullDatabaseId: BigInt, url: URI!, repository: Repository!
        reactionGroups: [ReactionGroup!]""",
}


@functools.cache
def schema():
    text = Path(__file__).with_name("schema.graphql").read_text()
    for word in reversed(SHORTHAND):
        text = re.sub(rf"\b{word}\b", SHORTHAND[word], text)
    for node in set(re.findall(r"(\w+)Connection\b", text)):
        text += f"type {node}Connection {{ nodes: [{node}], totalCount: Int!, pageInfo: PageInfo! }}\n"
    return graphql.build_schema(text)


@functools.lru_cache(64)
def _parse(query):
    try:
        document = graphql.parse(query)
    except graphql.GraphQLError as error:
        return None, [error]
    return document, graphql.validate(schema(), document)


def _resolve(node, info, **arguments):
    value = node[info.field_name]
    return value(**arguments) if callable(value) else value


def _error(error):
    cause = error.original_error
    if cause and not isinstance(cause, graphql.GraphQLError):
        raise cause
    fields = dict(error.formatted)
    return fields | fields.pop("extensions", {})


def answer(call):
    """As on GitHub, errors come with status 200, beside whatever data could be read."""
    root = Nodes(call.github, call.token).root() | Mutations(call.github, call.token).root()
    document, errors = _parse(call.json.get("query", ""))
    if errors:
        return {"errors": [_error(error) for error in errors]}
    variables = call.json.get("variables")
    result = graphql.execute_sync(schema(), document, root, variable_values=variables, field_resolver=_resolve)
    return {"data": result.data} | ({"errors": [_error(error) for error in result.errors]} if result.errors else {})
