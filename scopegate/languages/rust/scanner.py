"""Scan Rust for modules, `use` trees and the paths written in code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.languages.imports import Scan
from scopegate.languages.lexing import CHARACTER, NAME, NAME_START, blanked, nested, text

# Each leaf of a tree repeats its stem. Dropping longer paths keeps a scan's size in step with its source.
_LONGEST_PATH = 200

_NOISE = (
    rb'//[^\n]*|/\*|r(?<![^\Wbc]r)(#{0,255})"(?s:.*?)(?:"\1|\Z)|"[^"\\]*(?:\\(?s:.)[^"\\]*)*"?|%s' % CHARACTER
    + rb'|p(?P<keep>ath ?= ?"[^"\\\n{}]*"(?=\)?\]))'
)
_TOKEN = (
    rb'#\[(?P<attribute>cfg|path)(?:[^\]"#]*"(?P<file>[^"\n]*)")?|(?P<macro>! ?\{)|%s(?:' % NAME_START
    + rb"mod\s+(?:r#)?(?P<module>%s)\s*(?P<opener>[;{])" % NAME
    + rb"|(?:use|extern\s+crate)\s(?P<tree>[\w\s:{},*#$\x80-\xff]*)"
    + rb"|(?:fn|struct|enum|union|trait|type|static(?<!'static)(?: mut)?|const(?<!\*const)(?! (?:fn|unsafe|async)\b)"
    + rb"|macro_rules!)\s+(?:r#)?(?P<item>%s)|(?P<block>impl)\b" % NAME
    + rb"|(?<!::)(?<!\.)(?P<path>(?:[a-z_]\w*::)+\w+))"
)
_STANDARD_CRATES = ("std::", "core::", "alloc::", "clippy::")


class Statement(NamedTuple):
    """One module, leaf of a `use` tree, or path written in code.

    `kind` is mod, inline, use or path. `scope` names the inline modules around it, as in `a::b`.
    For a module, `target` is its `#[path]`. Otherwise it is a path, and `name` is what a `use` binds, or `*`.
    A statement that `is_conditional` lies under `#[cfg]`, or in a macro or a function.
    """

    kind: str
    scope: str
    name: str
    target: str
    is_conditional: bool = False

    def __str__(self) -> str:
        mark = "?" if self.is_conditional else ""
        return " ".join([self.kind, self.scope, self.name, mark, self.target])

    @classmethod
    def parse(cls, statement: str) -> "Statement":
        kind, scope, name, mark, target = statement.split(" ", 4)
        return cls(kind, scope, name, target, bool(mark))


class _Block(NamedTuple):
    """A pair of braces that is open. It `is_body` if it belongs to an item, not to a module or a macro."""

    depth: int
    scope: str = ""
    is_body: bool = False
    is_conditional: bool = False


def scan(source: bytes) -> Scan:
    """Find a file's statements. `declares` holds each item of a module, after its scope: `a::b::Item`."""
    lines: dict[Statement, int] = {}
    items: set[str] = set()
    blocks = [_Block(-len(source) - 1)]  # the file itself, which no number of stray braces closes
    files: list[str] = []  # this and `has_cfg` come from the attributes before the next item
    has_cfg = False
    for line, depth, match in nested(blanked(source, _NOISE), _TOKEN):
        while depth <= blocks[-1].depth and match.lastgroup != "path":
            blocks.pop()
        around = blocks[-1]
        if match["attribute"]:
            if match["file"]:
                files.append(text(match["file"]))
            has_cfg |= match["attribute"] == b"cfg"
            continue
        if match["path"]:
            if not (path := text(match["path"])).startswith(_STANDARD_CRATES):
                lines.setdefault(Statement("path", around.scope, "", path), line)
            continue
        is_conditional = has_cfg or around.is_conditional
        if match["module"]:
            name, kind = text(match["module"]), "mod" if match["opener"] == b";" else "inline"
            for file in files or [""]:
                lines.setdefault(Statement(kind, around.scope, name, file, is_conditional), line)
            if kind == "inline" and len(around.scope + name) < _LONGEST_PATH:
                blocks.append(_Block(depth, qualified(around.scope, name), is_conditional=is_conditional))
        elif match["tree"]:
            for path, name in _leaves(text(match["tree"])):
                lines.setdefault(Statement("use", around.scope, name, path, around.is_body), line)
        elif not around.is_body:
            if match["item"]:
                items.add(qualified(around.scope, text(match["item"])))
            blocks.append(_Block(depth, around.scope, is_body=not match["macro"], is_conditional=True))
        files, has_cfg = [], False
    return Scan(list(map(str, lines)), list(lines.values()), sorted(items))


def qualified(scope: str, name: str) -> str:
    return f"{scope}::{name}" if scope else name


def _leaves(tree: str) -> Iterator[tuple[str, str]]:
    """Each path of a `use` tree, with the name that it binds."""
    stems, path, alias = [""], "", None
    is_leaf = awaits_alias = False
    for word in re.findall(r"[{},*]|[^\s{},*:$]+", tree.replace("r#", "") + ","):
        if word == "{":
            stems.append(path)
            is_leaf = False
        elif word in (",", "}"):
            path = path.removesuffix("::self")
            if is_leaf and len(path) < _LONGEST_PATH:
                yield path.removesuffix("::*"), alias or path.rpartition("::")[2]
            if word == "}" and len(stems) > 1:
                stems.pop()
            path, alias = stems[-1], None
            is_leaf = awaits_alias = False
        elif word == "as":
            awaits_alias, alias = True, None
        elif awaits_alias:
            awaits_alias, alias = False, word
        else:
            path, is_leaf = qualified(path, word)[:_LONGEST_PATH], True
