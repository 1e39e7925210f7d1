"""Settings files of every format as plain data: mappings, lists and strings."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from scopegate import limits
from scopegate.model.kinds import suffix_of

if TYPE_CHECKING:
    from tree_sitter import Node

DEEPEST = 40
_BYTES_A_VALUE = 160
_JSON_EXTRAS = r'("(?:\\.|[^"\\])*"?)|//.*|/\*(?s:.*?)(?:\*/|\Z)|,(?=\s*[\]}])'
_SCOPES = ("files", "module", "includes", "text")
_SCRIPTS = ("js", "cjs", "mjs", "ts", "cts", "mts")


def load(path: str, text: str) -> Any:
    """None for a format that is not known here. Raises ValueError if the text is not valid, or past the limits."""
    name, suffix = path.rpartition("/")[2], suffix_of(path)
    try:
        if suffix in ("yml", "yaml") or name == ".yamllint":
            return _plain(_yaml(text))
        if suffix in ("json", "jsonc") or (suffix.endswith("rc") and text.lstrip().startswith("{")):
            return _plain(json.loads(re.sub(_JSON_EXTRAS, r"\1", re.sub(_JSON_EXTRAS, r"\1", text)).strip() or "{}"))
        if suffix == "toml":
            import tomllib

            return _plain(tomllib.loads(text))
    except RecursionError as error:
        raise ValueError("nested too deep") from error
    if suffix in ("ini", "cfg", "coveragerc", "flake8", "pylintrc"):
        return _ini(text)
    if suffix.endswith("ignore"):
        return {"ignore": [line.strip() for line in text.split("\n") if line.strip() and line[0] not in "#!"]}
    return _script(path, text) if suffix in _SCRIPTS else None


def leaves(data: Any, at: str = "") -> Iterator[tuple[str, str]]:
    """Each value with its dotted key. A mapping in a list that holds for some files or messages is keyed by those."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from leaves(value, f"{at}.{key}" if at else key)
    elif isinstance(data, list):
        for item in data:
            scope = next((items(item[key]) for key in _SCOPES if key in mapping(item)), None)
            yield from leaves(item, f"{at}[{' '.join(map(str, scope[:1]))[:100]}]" if scope else at)
    elif data is not None:
        yield at, data


def mapping(data: Any) -> dict[str, Any]:
    return data if isinstance(data, dict) else {}


def items(data: Any) -> list[Any]:
    """Where a format takes one value, a list or a mapping's keys alike."""
    return list(data) if isinstance(data, list | dict) else [data] if data else []


def jobs_of(workflow: Any) -> dict[str, dict[str, Any]]:
    return {name: mapping(job) for name, job in mapping(mapping(workflow).get("jobs")).items()}


def text_of(data: Any) -> str:
    return "\n".join(value for _, value in leaves(data))


def _yaml(text: str) -> Any:
    import yaml

    try:
        # The C loader recurses with no limit of its own.
        events = yaml.parse(text, Loader=yaml.CBaseLoader)
        steps = (isinstance(e, yaml.CollectionStartEvent) - isinstance(e, yaml.CollectionEndEvent) for e in events)
        if any(depth > DEEPEST for depth in accumulate(steps)):
            raise ValueError("nested too deep")
        documents = list(yaml.load_all(text, Loader=yaml.CBaseLoader))
    except yaml.YAMLError as error:
        raise ValueError("not valid YAML") from error
    return documents[-1] if documents else None


def _plain(data: Any) -> Any:
    """Scalars become strings and YAML's merge keys are applied. Aliases can multiply a document, so it is counted."""
    budget = limits.BLOB_BYTES

    def plain(value: Any, depth: int) -> Any:
        nonlocal budget
        budget -= _BYTES_A_VALUE + (len(value) if isinstance(value, str) else 0)
        if depth > DEEPEST or budget < 0:
            raise ValueError("too large")
        if isinstance(value, dict):
            own = {str(key)[:200]: plain(item, depth + 1) for key, item in value.items()}
            merged = own.pop("<<", [])
            bases = merged if isinstance(merged, list) else [merged]
            return {key: item for base in [*bases, own] for key, item in mapping(base).items()}
        if isinstance(value, list):
            return [plain(item, depth + 1) for item in value]
        return value if isinstance(value, str) or value is None else str(value).lower()

    return plain(data, 0)


def _ini(text: str) -> dict[str, dict[str, str]]:
    import configparser

    parser = configparser.RawConfigParser(strict=False, allow_no_value=True, inline_comment_prefixes=("#",))
    try:
        parser.read_string(text)
    except (configparser.Error, AttributeError) as error:  # the latter, for an indented line under a bare key
        raise ValueError("not valid INI") from error
    return {section: dict(parser[section]) for section in parser.sections()}


def _script(path: str, text: str) -> Any:
    """The object literals of a file such as jest.config.js. Nothing is run, so computed values are not seen."""
    from scopegate.graph.syntax import parse

    tree = parse(path, text.encode())
    return _literal(tree.root_node, 0) if tree else None


def _literal(node: "Node", depth: int) -> Any:
    if node.type in ("string", "number", "true", "false", "regex", "property_identifier", "unary_expression"):
        return (node.text or b"").decode().strip("'\"")
    if node.type == "import_statement" or depth > DEEPEST:
        return None
    children = [child for child in node.named_children if child.type != "comment"]
    if node.type == "object":
        pairs = [child.named_children for child in children if child.type == "pair"]
        return {str(_literal(pair[0], depth + 1)): _literal(pair[-1], depth + 1) for pair in pairs}
    values = [_literal(child, depth + 1) for child in children if child.type != "property_identifier"]
    values = [value for value in values if value]
    return values[0] if len(values) == 1 and node.type != "array" else values
