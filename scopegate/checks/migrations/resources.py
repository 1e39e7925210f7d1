"""The resources that Terraform and Kubernetes files declare, in one form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from scopegate.checks.ci.documents import leaves, load, mapping

# Every closer is optional, so that nothing is read twice.
_HCL_TOKEN = re.compile(
    r"#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)|<<-?(?P<tag>\w+)\n(?s:.*?)(?:(?m:^)[ \t]*(?P=tag)\b|\Z)"
    r'|(?P<token>"(?:\\.|[^"\\\n])*"?|[\w.-]+|\S|\n)'
)
_DEEPEST = 32


class Resource(NamedTuple):
    """`settings` pairs a dotted key with each word of its value. `group` is the module or namespace that holds it."""

    type: str
    name: str
    group: str
    line: int
    settings: list[tuple[str, str]]

    @property
    def title(self) -> str:
        return f"{self.type}.{self.name}"


@dataclass
class _OpenBraces:
    """An open pair of braces, and how far its present line has been read."""

    name: str
    words: list[str] = field(default_factory=list)
    key: str = ""
    brackets: int = 0


def in_terraform(text: str, module: str) -> list[Resource]:
    """Its resources, and its other blocks such as `module` and `moved`, whose type is that word."""
    found, blocks, line = list[Resource](), [_OpenBraces("")], 1
    for match in _HCL_TOKEN.finditer(text):
        token, block = match["token"], blocks[-1]
        line += match[0].count("\n")
        if token == "{":
            if len(blocks) == 1:
                words = [*block.words, "", "", ""]
                type, name = words[1:3] if words[0] == "resource" else words[:2]
                found.append(Resource(type, name, module, line, []))
            blocks.append(_OpenBraces(block.key or "".join(block.words[-1:])))
            block.words = []
        elif token == "}":
            del blocks[max(len(blocks) - 1, 1) :]
        elif token in ("[", "(", "]", ")"):
            block.brackets += 1 if token in "[(" else -1
        elif token in ("\n", ","):
            if block.brackets <= 0:
                block.key, block.words, block.brackets = "", [], 0
        elif token in ("=", ":") and not block.key:
            block.key = "".join(block.words[-1:])
        elif token and block.key and len(blocks) > 1:
            names = (each.name for each in blocks[2:_DEEPEST] if each.name != "content")
            found[-1].settings.append((".".join([*names, block.key]), token.strip('"')))
        elif token:
            block.words.append(token.strip('"'))
    return found


def in_kubernetes(text: str) -> Iterator[Resource]:
    """The objects of a YAML file. Helm's directives are dropped, and its values are taken for one word."""
    text = re.sub(r"(?m)^[ \t]*\{\{.*", "", text)
    text = re.sub(r"\{\{[^{}\n]*\}\}", lambda value: "$" + "".join(re.findall(r"[\w.]", value[0])), text)
    line = 1
    for document in re.split(r"(?m)^---(?!\S)", text):
        is_schema = "\nkind: CustomResourceDefinition" in document  # it is long, and sets nothing
        top = {} if is_schema else mapping(load("object.yml", document).data)
        first_line = line + document.count("\n", 0, max(document.find("kind:"), 0))
        items = top.get("items")
        for data in map(mapping, items if isinstance(items, list) else [top]):
            about = mapping(data.get("metadata"))
            if "kind" in data and "name" in about:
                namespace = str(about.get("namespace", ""))
                yield Resource(str(data["kind"]), str(about["name"]), namespace, first_line, list(leaves(data)))
        line += document.count("\n")
