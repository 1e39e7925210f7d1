"""Holds traffic to GitHub's published OpenAPI description and GraphQL schema, which rig/github-schemas installs."""

import functools
import json
from pathlib import Path

import graphql
from jsonschema import Draft7Validator

PACKAGES = Path(__file__).parents[2] / ".rig/github-schemas/node_modules/@octokit"


def _nullable(schema):
    """Spell OpenAPI's `nullable` in plain JSON Schema."""
    return {"if": {"type": "null"}, "else": schema} if schema.get("nullable") is True else schema


def _correct(schemas):
    """Two places where the description contradicts itself."""
    # An installation's account would have to be a user and an enterprise at once.
    account = schemas["installation"]["properties"]["account"]["else"]
    account["anyOf"] = account.pop("allOf")
    # One list of the events that an App may subscribe to lacks merge_group.
    app = schemas["webhook-check-suite-rerequested"]["properties"]["check_suite"]["properties"]["app"]
    app["properties"]["events"]["items"]["enum"].append("merge_group")


class Contract:
    """Each `check_` method returns the violations that it finds."""

    def __init__(self):
        if not PACKAGES.exists():
            raise RuntimeError("GitHub's schemas are not installed: run rig/github-schemas")
        self._openapi = json.loads(
            (PACKAGES / "openapi/generated/api.github.com.json").read_bytes(), object_hook=_nullable
        )
        _correct(self._openapi["components"]["schemas"])
        self._validator = Draft7Validator(self._openapi)
        self._queries = {}

    def check_webhook(self, event, payload):
        name = "-".join(filter(None, (event, payload.get("action")))).replace("_", "-")
        if name not in self._openapi["x-webhooks"]:
            return [f"webhook {name}: GitHub sends no such event"]
        return self._check_body(f"webhook {name}", self._openapi["x-webhooks"][name]["post"]["requestBody"], payload)

    def check_query(self, query):
        if query not in self._queries:
            self._queries[query] = graphql.validate(self._graphql, graphql.parse(query))
        return [f"GraphQL: {error.message}" for error in self._queries[query]]

    def check_call(self, method, template, query, sent, status, answer):
        """Only accepted calls are checked: GitHub documents few of its refusals."""
        where = f"{method} {template}"
        operation = self._openapi["paths"].get(template, {}).get(method.lower())
        if not operation or str(status) not in operation["responses"]:
            return [f"{where}: no such operation answers {status}"]
        known = {self._resolve(parameter)["name"] for parameter in operation.get("parameters", [])}
        return [
            *(f"{where}: unknown parameter {name}" for name in query if name not in known),
            *self._check_body(f"{where} request", operation.get("requestBody", {}), sent or None),
            *self._check_body(f"{where} response", operation["responses"][str(status)], answer),
        ]

    @functools.cached_property
    def _graphql(self):
        return graphql.build_client_schema(json.loads((PACKAGES / "graphql-schema/schema.json").read_bytes()), True)

    def _resolve(self, part):
        return functools.reduce(dict.get, part["$ref"].split("/")[1:], self._openapi) if "$ref" in part else part

    def _check_body(self, where, description, body):
        schema = self._resolve(description).get("content", {}).get("application/json", {}).get("schema")
        if not schema or body is None:
            return []
        errors = self._validator.evolve(schema=schema).iter_errors(body)
        return [
            f"{where}: {leaf.json_path}: {leaf.message[-200:]}" for error in errors for leaf in error.context or [error]
        ]
