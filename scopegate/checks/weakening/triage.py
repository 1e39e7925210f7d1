"""Which changed files are worth parsing. This runs on every change, so it uses plain string tests where it can."""

import re
from collections.abc import Iterator

from scopegate.model.change import FileChange, Hunk
from scopegate.model.kinds import Kind, kind_of, suffix_of

_DATA_FOLDERS = frozenset({"fixtures", "__fixtures__", "testdata", "test_data", "__snapshots__", "snapshots", "vendor"})
_AT_STAKE = (
    "assert expect require. should test it( it. it' describe raises t.err t.fatal t.run fail verify refute panic exit"
)
_SWITCHES = (
    "skip only ignore fail todo fixme pending focus disabled enabled assume runif .if( go:build cfg( except catch"
)
_SWITCH_SHAPES = (
    r"\breturn(?: none| ok\(\(\)\)| done\(\))?\s*(?:[;}#/]|$)|exit 0|__test__|(?:or|\|\|) true|\b[fx](?:it|desc)"
)
_TOOLING = (
    "config .toml .ini .cfg rc. lint codecov package.json biome.json deno.json makefile justfile taskfile .mk -ci.y "
    "action.y script/ scripts/ ci/"
)


def holds_tests(file: FileChange) -> bool:
    if suffix_of(file.path) == "rs" and any("test]" in text or "(test)]" in text for text in (file.before, file.after)):
        return not _is_data(file.paths[-1])
    return any(Kind.TEST in (kind_of(path), kind_of(path.rpartition("/")[2])) for path in file.paths) and not _is_data(
        file.paths[-1]
    )


def may_weaken_tests(file: FileChange) -> bool:
    if not file.old:
        return any(word in file.after for word in (".only", "fit(", "fdescribe(", "FIt(", "FDescribe(", "focus"))
    if file.old_path or not file.new:
        return True
    return any(map(_may_weaken, test_hunks(file)))


def test_hunks(file: FileChange) -> Iterator[Hunk]:
    """In a Rust source file, tests follow the code."""
    if file.kind is Kind.TEST or suffix_of(file.path) != "rs":
        return iter(file.hunks)
    old, new = (text.partition("test]")[0].rpartition("#[cfg(test)]") for text in (file.before, file.after))
    old_start, new_start = ((parts[0] or parts[2]).count("\n") for parts in (old, new))
    return (
        hunk
        for hunk in file.hunks
        if hunk.old_start + len(hunk.removed) > old_start + 1 or hunk.new_start + len(hunk.added) > new_start + 1
    )


def may_hide_cases(file: FileChange) -> bool:
    """A commented-out row, or a longer list of exclusions, can stand in a test or in its data."""
    return file.kind in (Kind.TEST, Kind.CONFIG) and bool(file.old and file.added)


def is_tooling(file: FileChange) -> bool:
    path = file.paths[-1].lower()
    name = path.rpartition("/")[2]
    if _is_data(path) or file.kind in (Kind.DOCS, Kind.EXAMPLE):
        return False
    return path[0] == "." or name[0] == "." or any(mark in path for mark in _TOOLING.split())


def _is_data(path: str) -> bool:
    return not _DATA_FOLDERS.isdisjoint(path.split("/")[:-1])


def _may_weaken(hunk: Hunk) -> bool:
    removed, added = "\n".join(hunk.removed).lower(), "\n".join(hunk.added).lower()
    if len(hunk.removed) > len(hunk.added) or any(word in removed for word in _AT_STAKE.split()):
        return True
    opens_comment = added.count("/*") > added.count("*/") or added.count('"""') % 2 or added.count("'''") % 2
    if opens_comment or any(word in added for word in _SWITCHES.split()):
        return True
    return bool(re.search(_SWITCH_SHAPES, added, re.MULTILINE))
