"""Add to a policy's text, and keep its comments and layout. The caller validates the result."""

from collections.abc import Sequence

import yaml


def with_setting(text: str, keys: Sequence[str], value: str) -> str:
    """Set a key, inside the keys before it, to a value in YAML's flow style."""
    mapping, missing = _descend(text, keys)
    if not missing:
        return _replaced(text, mapping, value)
    return _with_entry(text, mapping, missing, value)


def with_item(text: str, key: str, item: str) -> str:
    """Add an item in YAML's flow style to the list under a key at the top level."""
    items, missing = _descend(text, [key])
    if missing:
        return _with_entry(text, items, missing, f"[{item}]")
    if isinstance(items, yaml.SequenceNode):
        return _inserted(text, items, item if items.flow_style else f"- {item}")
    return _replaced(text, items, f"[{item}]")


def _descend(text: str, keys: Sequence[str]) -> tuple[yaml.Node | None, Sequence[str]]:
    """Follow keys as far as they exist. Returns the last value found, and the keys that are left."""
    documents = yaml.compose_all(text, Loader=yaml.CBaseLoader)  # as validation reads it: with tabs, and a last `---`
    node: yaml.Node | None = next((each for each in documents if isinstance(each, yaml.MappingNode)), None)
    for depth, key in enumerate(keys):
        entries = node.value if isinstance(node, yaml.MappingNode) else []
        found = [value for name, value in entries if name.value.lower().replace("_", "-") == key]
        if not found:
            return node, keys[depth:]
        node = found[0]
    return node, ()


def _with_entry(text: str, mapping: yaml.Node | None, keys: Sequence[str], value: str) -> str:
    for key in reversed(keys[1:]):
        value = f"{{{key}: {value}}}"
    entry = f"{keys[0]}: {value}"
    if isinstance(mapping, yaml.MappingNode):
        return _inserted(text, mapping, entry)
    if mapping:  # a key with nothing after it
        return _replaced(text, mapping, f"{{{entry}}}")
    return f"{text.rstrip()}\n{entry}\n".lstrip("\n")


def _inserted(text: str, collection: yaml.CollectionNode, entry: str) -> str:
    """Put an entry last in a mapping or a list."""
    if collection.flow_style:
        end = _end_of_last(collection) if collection.value else collection.start_mark.index + 1
        return f"{text[:end]}{', ' if collection.value else ''}{entry}{text[end:]}"
    line_end = text.find("\n", len(text[: _end_of_last(collection)].rstrip()))
    at = len(text) if line_end < 0 else line_end
    start = collection.start_mark
    line = text[start.index - start.column :].partition("\n")[0]
    indent = line[: len(line) - len(line.lstrip())]  # a list may stand level with its key
    return f"{text[:at]}\n{indent}{entry}{text[at:]}"


def _end_of_last(node: yaml.Node) -> int:
    """Find where a collection's last value ends. A block's own end lies past the comments that follow it."""
    last: yaml.Node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    is_block = isinstance(last, yaml.CollectionNode) and not last.flow_style
    return _end_of_last(last) if is_block else last.end_mark.index


def _replaced(text: str, node: yaml.Node | None, value: str) -> str:
    assert node
    start, end = node.start_mark.index, node.end_mark.index
    return f"{text[:start]}{' ' if start == end else ''}{value}{text[end:]}"
