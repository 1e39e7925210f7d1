"""What OpenAPI, GraphQL and protobuf files promise, and which of those promises a change breaks."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.ci.documents import UnreadableError, load
from scopegate.checks.contracts.losses import ContractLoss, findings_of
from scopegate.code.routes.address import segments, shape
from scopegate.model.change import Change, FileChange, Side
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.wording import named

_METHODS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
_DEEPEST = 32
# Every closer is optional, so that nothing is read twice.
_STRING = r'''"""(?s:.*?)(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?'''
_PROTOBUF_TOKEN = re.compile(rf"//.*|/\*(?s:.*?)(?:\*/|\Z)|{_STRING}|(\n|-?[\w.]+|\S)")
_GRAPHQL_TOKEN = re.compile(rf"#.*|,|{_STRING}|(\n|\w+|\S)")
_GRAPHQL_TYPES = ("type", "interface", "input", "enum")
_GRAPHQL_OTHERS = ("query", "mutation", "subscription", "fragment", "schema", "directive")


class Promise(NamedTuple):
    """Something that clients may use. It is kept if one with the same `key` and `form` is there after the change."""

    key: tuple[str, ...]
    name: str
    line: int | None
    form: str = ""


def compare(change: Change, schemas: Sequence[tuple[FileChange, str]]) -> Iterator[Finding]:
    """Compare all the schemas of a change at once, so that a part may move from one to another."""
    before: dict[str, list[Promise]] = {}
    after: dict[tuple[str, ...], list[Promise]] = {}
    for file, format in schemas:
        try:
            old, new = (list(_READERS[format](side)) if side and side.text else [] for side in (file.old, file.new))
        except UnreadableError as error:
            message = f"It {error}, so its routes were not compared."
            yield Finding.of("not-scanned", file.path, message, Evidence.first_change(change, file), level=Level.NOTE)
            continue
        before[file.paths[-1]] = old
        for promise in new:
            after.setdefault(promise.key, []).append(promise)
    losses = (loss for path, promises in before.items() for loss in _losses(path, promises, after))
    yield from findings_of(change, losses, "Clients that were built on the old schema may fail.")


def _losses(path: str, promises: list[Promise], after: dict[tuple[str, ...], list[Promise]]) -> Iterator[ContractLoss]:
    """What is part of something gone is not named again."""
    gone = {promise.key for promise in promises if promise.key not in after}
    for key, name, line, form in promises:
        if key in gone and key[:-1] not in gone:
            yield ContractLoss(path, line, name)
        elif key in after and all(promise.form != form for promise in after[key]):
            yield ContractLoss(path, line, name, f"changes from {named([form])} to {named([after[key][0].form])}")


def _openapi(side: Side) -> Iterator[Promise]:
    text = side.text or ""
    data = load(side.path, text).data
    if not isinstance(data, dict) or data.keys().isdisjoint(("openapi", "swagger")):
        return
    paths, prefix = data.get("paths"), segments(str(data.get("basePath", "")))
    keys = (line.partition(": ")[0].strip(" \t\"':") for line in text.split("\n"))
    lines = {key: number for number, key in enumerate(keys, 1)}
    for address, item in paths.items() if isinstance(paths, dict) else ():
        if not address.startswith("/") or not isinstance(item, dict):
            continue
        parts = (*prefix, *segments(address))
        line = lines.get(address)
        # An item that is kept elsewhere may have any method.
        for method in _METHODS if "$ref" in item else filter(item.__contains__, _METHODS):
            name = "/" + "/".join(parts)
            yield Promise(
                ("/".join(shape(parts)), method), name if "$ref" in item else f"{method.upper()} {name}", line
            )


def _tokens(pattern: re.Pattern[str], side: Side) -> Iterator[tuple[str, int]]:
    """The words and signs of a schema with their lines, without comments and strings."""
    line = 1
    for match in pattern.finditer(side.text or ""):
        if match[1] and match[1] != "\n":
            yield match[1], line
        line += match[0].count("\n")


def _protobuf(side: Side) -> Iterator[Promise]:
    """Services, calls, fields and values. On the wire, a field is its number."""
    package, words, start = "", list[str](), 1
    blocks: list[tuple[str, tuple[str, ...]]] = [("file", ())]
    options = 0
    for token, line in _tokens(_PROTOBUF_TOKEN, side):
        options += (token == "[") - (token == "]")
        if options or token == "]":
            continue
        if token not in "{};":
            words, start = [*words[:40], token], start if words else line
            continue
        kind, names = blocks[-1]
        first, name = [*words, "", ""][:2]
        if first == "package":
            package = name
        elif kind == "service" and first == "rpc":
            form = " ".join(word.rpartition(".")[2] for word in words[2:]).replace("( ", "(").replace(" )", ")")
            yield Promise((package, *names, name), ".".join((*names, name)), start, form)
        elif kind in ("message", "enum") and first != "option" and words[-2:-1] == ["="] and len(words) > 2:
            form = " ".join(word.rpartition(".")[2] for word in words if word not in ("optional", "required"))
            yield Promise((package, *names, words[-1]), ".".join((*names, words[-3])), start, form)
        if token == "{" and first in ("message", "enum", "service") and kind != "other" and len(names) < _DEEPEST:
            blocks.append((first, (*names, name)))
            yield Promise((package, *names, name), ".".join((*names, name)), start)
        elif token == "{":
            blocks.append((kind if first == "oneof" else "other", names))
        elif token == "}" and len(blocks) > 1:
            blocks.pop()
        words = []


def _graphql(side: Side) -> Iterator[Promise]:
    """Types, their fields and values, and the fields' arguments. A client's operations promise nothing."""
    tokens = list(_tokens(_GRAPHQL_TOKEN, side))
    words = ["", *(word for word, _ in tokens), ""]
    kind = owner = field = ""
    opened: list[str] = []
    for index, (word, line) in enumerate(tokens):
        previous, following = words[index], words[index + 2]
        if word in "{([":
            is_directive = word == "(" and words[index - 1] == "@"
            opened.append("@" if is_directive else word)
        elif word in "})]":
            del opened[-1:]
            owner = "" if word == "}" and not opened else owner
        elif not word.isidentifier() or previous in ("@", ":", "="):
            continue
        elif not opened and previous in _GRAPHQL_TYPES:
            kind, owner = previous, word
            if words[index - 1] != "extend":
                yield Promise((owner,), owner, line)
        elif not opened and word in _GRAPHQL_OTHERS:
            owner = ""
        elif owner and opened == ["{"] and (kind == "enum" or following in (":", "(")):
            field = word
            yield Promise((owner, field), f"{owner}.{field}", line)
        elif owner and opened == ["{", "("] and following == ":":
            yield Promise((owner, field, word), f"{owner}.{field}({word})", line)


_READERS: dict[str, Callable[[Side], Iterator[Promise]]] = {
    "OpenAPI": _openapi,
    "GraphQL": _graphql,
    "protobuf": _protobuf,
}
