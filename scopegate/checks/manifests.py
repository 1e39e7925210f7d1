"""The packages that a manifest asks for: each name, with all that is said of it."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from scopegate.model.kinds import suffix_of
from scopegate.model.paths import name_of

Packages = Iterator[tuple[str, str]]

_REQUIREMENT = r"\s*(?:-e\s+)?([A-Za-z0-9][\w.-]{0,99})(?:\s*[\[<>=!~;@(].*|\s*)"
_SECTIONS = ("require", "require-dev", "packages", "dev-packages", "overrides", "resolutions", "catalog", "libraries")
_LISTS = ("optional-dependencies", "dependency-groups", "requires")
_BY_LINE = {
    "go.mod": r"^(?:require |replace |\t)([\w-]+\.[\w./~-]+) ((?:v\d|=>).*?)(?: // indirect)?$",
    "gemfile": r"^[ \t]*gem[ (]['\"]([\w.-]+)['\"](.*)",
    "gemspec": r"\.add_(?:runtime_|development_)?dependency[ (]['\"]([\w.-]+)['\"](.*)",
    "podfile": r"^[ \t]*pod ['\"]([\w./+-]+)['\"](.*)",
    "mix.exs": r"^[ \t]*\{:(\w+), (\"[~>=<\d].*|git.*)",
    "pom.xml": r"<artifactId>([\w.-]+)</artifactId>(?:\s*<version>([^<]*))?",
    "gradle": r"^[ \t]*\w+[ (]{1,2}(?:platform\()?['\"]([\w.-]+:[\w.-]+)(.*)",
    "csproj": r"<Package(?:Reference|Version) Include=\"([\w.-]+)\"(.*)",
    "package.swift": r"\.package\(url: \"https://[\w.-]+/([\w./-]+)\"(.*)",
    "pnpm-workspace.yaml": r"^ +['\"]?([\w@][^\s'\"]*)['\"]?: (['\"]?(?:[\^~<>=\d]|npm:|git|http).*)",
    "pubspec.yaml": r"^  (\w+): (['\"]?[\^>\d].*|any)",
}
_ALIASES = {"build.gradle.kts": "gradle", "directory.packages.props": "csproj", "fsproj": "csproj"}


def reader_for(path: str) -> Callable[[str], Packages] | None:
    """None if the file is no manifest. A reader raises ValueError on text that it cannot parse."""
    name, suffix = name_of(path).lower(), suffix_of(path)
    if name in ("package.json", "composer.json"):
        return lambda text: _walk(json.loads(text or "{}"))
    if name in ("pyproject.toml", "cargo.toml", "pipfile", "libs.versions.toml"):
        return _toml
    if suffix in ("txt", "in") and ("requirements" in path.lower() or name.startswith("constraints")):
        return _requirements
    if name == "setup.py":
        return _setup
    regex = next(
        (_BY_LINE[key] for key in (name, suffix, _ALIASES.get(name), _ALIASES.get(suffix)) if key in _BY_LINE), ""
    )
    return partial(_by_line, regex) if regex else None


def _by_line(regex: str, text: str) -> Packages:
    yield from re.findall(regex, text, re.MULTILINE)


def _toml(text: str) -> Packages:
    import tomllib

    return _walk(tomllib.loads(text))


def _walk(table: Any) -> Packages:
    for key, value in table.items() if isinstance(table, dict) else ():
        if key in _LISTS:
            for group in value.values() if isinstance(value, dict) else [value]:
                yield from _in_list(group)
        elif key in _SECTIONS:
            yield from _in_table(value) if isinstance(value, dict) else ()
        elif key.lower().endswith("dependencies"):
            yield from _in_table(value) if isinstance(value, dict) else _in_list(value)
        elif key not in ("setuptools", "scripts"):
            yield from _walk(value)


def _in_table(table: dict[str, Any]) -> Packages:
    for name, wanted in table.items():
        is_local = "path" in wanted if isinstance(wanted, dict) else str(wanted).startswith("workspace:")
        if not is_local:
            yield name, str(wanted)


def _in_list(group: Any) -> Packages:
    lines = [entry for entry in group if isinstance(entry, str)] if isinstance(group, list) else []
    return _requirements("\n".join(lines))


def _setup(text: str) -> Packages:
    tails = re.findall(r"_requires?\s?=\s?[\[{]((?:(?!_require)[^()]){0,5000})", text)
    lists = [re.split(r"[\]}],?\n", tail)[0] for tail in tails]
    return _in_list([entry for block in lists for entry in re.findall(r"['\"]([^'\"\n]+)['\"](?![:\w])", block)])


def _requirements(text: str) -> Packages:
    for line in text.split("\n"):
        wanted = line.partition(" #")[0].strip(" \t\\")
        if found := re.fullmatch(_REQUIREMENT, wanted):
            yield found[1].lower().replace("_", "-"), wanted.replace(" ", "")
        elif "://" in wanted and not wanted.startswith("#"):  # a URL may hold a password, so it is not the name
            yield "a source given by URL", wanted
