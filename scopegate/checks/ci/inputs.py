"""The files that a tool takes in, where several keys decide that together: in a tsconfig, and in PHPUnit's suites."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import re2

from scopegate.checks.ci.documents import items, mapping, text_of
from scopegate.checks.ci.easing import MOST_PAIRS
from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.ci.files import ToolingFile, Version
from scopegate.checks.losses import Loss
from scopegate.model.finding import Confidence
from scopegate.model.paths import name_of, parent

_TSCONFIG = r"[tj]sconfig[\w.-]*\.json"
_WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
_TOO_MANY = "Too many entries of {} change to be compared."


def unchecked_sources(files: Sequence[ToolingFile], exclusions: Exclusions) -> Iterator[Loss]:
    """Find what a tsconfig no longer takes in, unless another takes it over.

    That is never certain: a file that is still imported is still checked.
    """
    configs = [file for file in files if re.fullmatch(_TSCONFIG, name_of(file.new.path or "").lower())]
    taken_over = {pattern for file in configs for pattern in _gained(file)}
    for file in configs:
        now = _listed(file.new)
        if not file.old.path or file.old.problem or now is None:
            continue
        was = _listed(file.old)
        if was is None:
            was = {_pattern(file.old, ".")}
        kept = now | taken_over | _referenced(file.new)
        dropped = exclusions.that_matter(exclusions.still_there(was - kept), ())
        if len(dropped) * len(kept) > MOST_PAIRS:
            yield file.loss(Confidence.CERTAIN, _TOO_MANY, "include", rule="not-scanned")
            continue
        matchers = [_matcher(pattern) for pattern in kept] if dropped else []
        for pattern in dropped:
            if not all(any(matcher.fullmatch(path) for matcher in matchers) for path in _examples(pattern)):
                yield file.loss(Confidence.LIKELY, "No longer type-checked in full: {}.", pattern)


def _listed(config: Version) -> set[str] | None:
    """The patterns of `include` and `files`. With neither key it is None, and the whole folder is taken in."""
    lists = [mapping(config.data).get(key) for key in ("include", "files")]
    if lists == [None, None]:
        return None
    return {_pattern(config, text_of(entry)) for entries in lists for entry in items(entries)}


def _gained(file: ToolingFile) -> set[str]:
    """The patterns that a tsconfig takes on. One with another name and no list is only a base for others."""
    now = _listed(file.new)
    if now is None:
        is_new_project = not file.old.path and name_of(file.change.path) == "tsconfig.json"
        return {_pattern(file.new, ".")} if is_new_project else set()
    return now - (_listed(file.old) or set())


def _referenced(config: Version) -> set[str]:
    """The patterns of the other folders whose projects a tsconfig builds."""
    paths = (text_of(mapping(entry).get("path")) for entry in items(mapping(config.data).get("references")))
    folders = (parent(path) if path.endswith(".json") else path for path in paths)
    return {_pattern(config, folder) for folder in folders} - {_pattern(config, ".")}


def _pattern(config: Version, entry: str) -> str:
    """Respell an entry from the repository's root. One with no extension or wildcard at its end is a folder."""
    entry = entry.replace("\\", "/").replace("${configDir}", ".")
    path = posixpath.normpath(posixpath.join(parent(config.path), entry)).removesuffix("/**")
    is_folder = not re.search(r"[*?]|[^.]\.", name_of(path))
    return f"{path}/**/*".removeprefix("./") if is_folder else path


def _matcher(pattern: str) -> Any:
    pieces = re.split(r"(\*\*/|[*?])", pattern)
    return re2.compile("".join(_WILDCARDS.get(piece) or re2.escape(piece) for piece in pieces))


def _examples(pattern: str) -> list[str]:
    """Make up paths that stand for all that a pattern takes in."""
    endings = (".ts", ".tsx") if pattern.endswith("*") else ("",)
    return [pattern.replace("**/", depth).replace("*", "_") + end for depth in ("", "_/_/") for end in endings]


class _Directory(NamedTuple):
    """A `<directory>` of a PHPUnit suite: it holds the tests whose names start and end so."""

    path: str
    prefix: str
    suffix: str

    def holds(self, other: "_Directory") -> bool:
        return self.path == "." or f"{other.path}/".startswith(f"{self.path}/")

    def takes_the_names_of(self, other: "_Directory") -> bool:
        return other.prefix.startswith(self.prefix) and other.suffix.endswith(self.suffix)


def narrowed_test_names(file: ToolingFile, old: Version) -> Iterator[Loss]:
    """Find a directory of PHPUnit whose `prefix` or `suffix` takes in less than it did in the `old` settings."""
    was, now = set(_directories(old)), set(_directories(file.new))
    if len(was - now) * len(now) > MOST_PAIRS:
        yield file.loss(Confidence.CERTAIN, _TOO_MANY, "testsuite", rule="not-scanned")
        return
    added = now - was
    for directory in sorted(was - now):
        heirs = {other for other in now if other.holds(directory)} or added  # it may have moved
        if heirs and not any(other.takes_the_names_of(directory) for other in heirs):
            names = f"{directory.path}/**/{directory.prefix}*{directory.suffix}"
            is_dropped = not added and any(other.path == directory.path for other in heirs)
            yield file.loss(Confidence.certain_if(is_dropped), "No longer run in full: {}.", names)


def _directories(settings: Version) -> Iterator[_Directory]:
    roots = _children([settings.data], "phpunit")
    suites = _children([*roots, *_children(roots, "testsuites")], "testsuite")
    for element in _children(suites, "directory"):
        fields = mapping(element) or {"": element}
        path, prefix, suffix = (text_of(fields.get(key)) for key in ("", "prefix", "suffix"))
        yield _Directory(posixpath.normpath(path), prefix, suffix or "Test.php")


def _children(elements: Iterable[Any], tag: str) -> list[Any]:
    return [child for element in elements for child in items(mapping(element).get(tag))]
