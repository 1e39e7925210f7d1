"""Prints the definitions that clang finds in C and C++, for benchmarks.definitions. It needs PyPI's `libclang`.

Its arguments are a project's absolute path, a build with a `compile_commands.json`, and any more flags for clang.
A line is `unread` if no file of that build includes it, or if the preprocessor drops it from all that do.

Left out are include guards, forward declarations of types, friends with no body, and what is local to a function.
What a macro's expansion defines is listed at the macro's line, with `generated` before its kind.
"""

import ctypes
import json
import os
import shlex
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Diagnostic, File, Index, SourceRange, TranslationUnit, conf

TYPES = {
    "STRUCT_DECL",
    "UNION_DECL",
    "CLASS_DECL",
    "ENUM_DECL",
    "CLASS_TEMPLATE",
    "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION",
}
ALIASES = {"TYPEDEF_DECL", "TYPE_ALIAS_DECL", "CONCEPT_DECL"}
FUNCTIONS = {"FUNCTION_DECL", "FUNCTION_TEMPLATE", "CXX_METHOD", "CONSTRUCTOR", "DESTRUCTOR", "CONVERSION_FUNCTION"}
VALUES = {"VAR_DECL", "FIELD_DECL", "ENUM_CONSTANT_DECL"}
GROUPS = {"NAMESPACE", "LINKAGE_SPEC", "UNEXPOSED_DECL", "TYPE_ALIAS_TEMPLATE_DECL"}


class Ranges(ctypes.Structure):
    _fields_ = (("count", ctypes.c_uint), ("ranges", ctypes.POINTER(SourceRange)))


# The Python bindings lack these two.
conf.lib.clang_isFileMultipleIncludeGuarded.argtypes = (TranslationUnit, File)
conf.lib.clang_getAllSkippedRanges.argtypes = (TranslationUnit,)
conf.lib.clang_getAllSkippedRanges.restype = ctypes.POINTER(Ranges)


@cache
def lines_of(path: str) -> list[str]:
    return Path(path).read_bytes().decode("latin-1").split("\n")  # clang's columns count bytes


def text_at(cursor: Cursor) -> str:
    """The rest of the line on which its name stands."""
    at = cursor.location
    return lines_of(at.file.name)[at.line - 1][at.column - 1 :]


def name_of(cursor: Cursor) -> str:
    """Spelled as the gate does: with no template arguments, and a conversion by its type."""
    name: str = cursor.spelling
    if name.startswith("operator ") and name.split()[1].rstrip("[]") not in ("new", "delete"):
        return text_at(cursor).removeprefix("operator").partition("(")[0]
    return name if name.startswith("operator") else name.partition("<")[0]


def definitions(cursor: Cursor) -> Iterator[tuple[int, str, str]]:
    kind, line = cursor.kind.name, cursor.location.line
    if kind == "MACRO_DEFINITION":
        yield line, cursor.spelling, "macro" if text_at(cursor).startswith(f"{cursor.spelling}(") else "variable"
    elif kind in ALIASES | FUNCTIONS | VALUES or (kind in TYPES and is_named_and_defined(cursor)):
        name = name_of(cursor)
        origin = "" if text_at(cursor).startswith((name, "operator", "~")) else "generated "
        if name and "(" not in name.removeprefix("operator()"):
            yield line, name, origin + ("variable" if kind in VALUES else "function" if kind in FUNCTIONS else "type")
    if kind in TYPES | GROUPS or (kind == "FRIEND_DECL" and not is_only_declared(cursor)):
        for child in cursor.get_children():
            yield from definitions(child)


def is_named_and_defined(cursor: Cursor) -> bool:
    """Clang lends a typedef's name to a type that has none, and places it at its keyword."""
    return cursor.is_definition() and cursor.location != cursor.extent.start


def is_only_declared(friend: Cursor) -> bool:
    return not any(child.is_definition() for child in friend.get_children())


def kept_lines(unit: TranslationUnit, project: str) -> dict[str, frozenset[int]]:
    """By file. A header may be entered several times, and a line is dropped only if it is skipped each time."""
    entered = Counter([unit.spelling, *(each.include.name for each in unit.get_includes())])
    skipped: dict[str, Counter[int]] = {name: Counter() for name in entered if name.startswith(project)}
    found = conf.lib.clang_getAllSkippedRanges(unit).contents
    for each in found.ranges[: found.count]:
        if (start := each.start).file and (name := start.file.name) in skipped:
            skipped[name].update(range(start.line, each.end.line + 1))
    return {
        name: frozenset(line for line in range(1, len(lines_of(name)) + 1) if times.get(line, 0) < entered[name])
        for name, times in skipped.items()
    }


def parse(entry: dict[str, str], flags: list[str]) -> TranslationUnit:
    arguments = [word for word in shlex.split(entry["command"])[1:] if word != entry["file"]]
    options = TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    unit = Index.create().parse(entry["file"], [*arguments, "-w", *flags], options=options)
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            print(diagnostic, file=sys.stderr)
    return unit


def main(project: str, build: str, *flags: str) -> None:
    paths = {os.path.join(project, path): path for path in sys.stdin.read().splitlines()}
    seen: dict[str, set[frozenset[int]]] = defaultdict(set)  # the ways in which each file has been preprocessed
    for entry in json.loads(Path(build, "compile_commands.json").read_text()):
        unit = parse(entry, list(flags))
        fresh, guarded = {}, set()
        for name, kept in kept_lines(unit, project).items():
            path = paths.get(os.path.normpath(name))
            if path and kept not in seen[path]:
                seen[path].add(kept)
                fresh[name] = path
                if conf.lib.clang_isFileMultipleIncludeGuarded(unit, unit.get_file(name)):
                    guarded.add(name)
        for cursor in unit.cursor.get_children() if fresh else ():
            if (file := cursor.location.file) and (name := file.name) in fresh:
                if name in guarded and cursor.kind == CursorKind.MACRO_DEFINITION and is_guard(cursor):
                    continue
                for row in definitions(cursor):
                    print(fresh[name], *row, sep="\t")
    for name, path in paths.items():
        for line in set(range(1, len(lines_of(name)) + 1)).difference(*seen[path]):
            print(path, line, "", "unread", sep="\t")


def is_guard(macro: Cursor) -> bool:
    """Whether the first directive of a guarded file tests this macro."""
    first = next(line for line in lines_of(macro.location.file.name) if line.lstrip().startswith("#"))
    return macro.spelling in first.replace("(", " ").replace(")", " ").split()


if __name__ == "__main__":
    main(*sys.argv[1:])
