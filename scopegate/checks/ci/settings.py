"""The settings in a file that decide how strict a test runner, linter, compiler or type checker is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import re2

from scopegate.checks.ci import tools
from scopegate.checks.ci.documents import leaves
from scopegate.checks.ci.files import ToolingFile, Version
from scopegate.checks.ci.tools import Tool, Way, known, number_in
from scopegate.model.paths import ancestors, parent

_KNOWN = known("settings")
RANKS = {word: rank for rank, words in enumerate(_KNOWN["severities"]) for word in words}
EXCLUDING = (Way.LEAVES_OUT, Way.PASSES_OVER)
LISTS = (*EXCLUDING, Way.TAKES_IN, Way.TEST_PATHS)
_OVERRIDING_WORDS = ("off", "warn", "disable")


class Setting(NamedTuple):
    tool: str
    way: Way
    key: str

    @property
    def name(self) -> str:
        return re.sub(r"(?i)(?<!parameters)\.(?:level|severity|action|active)$", "", self.key).rpartition(".")[2]

    def essence(self, value: str) -> tuple[str, ...]:
        """Return what stays the same when a value is set under another key, or in another file."""
        if self.way in LISTS:
            return "leaves out" if self.way in EXCLUDING else "takes in", value
        return self.tool.partition("-")[0], self.name.lower(), value.lower()


Settings = dict[Setting, list[str]]


class NewFloors:
    """The coverage thresholds that a change sets, to which one that is gone may have moved."""

    def __init__(self, files: Iterable[ToolingFile]) -> None:
        self._by_folder: dict[str, set[float]] = defaultdict(set)
        for file in files:
            old = settings_in(file.old)
            folder = "" if file.new.is_pipeline else parent(file.change.path)
            self._by_folder[folder] |= _floors_in_commands(file.new) - _floors_in_commands(file.old)
            for setting, values in settings_in(file.new).items():
                if setting.way is Way.FLOOR and values != old.get(setting):
                    self._by_folder[folder].add(number_of(values) or 0)

    def keep(self, floor: float, file: ToolingFile) -> bool:
        """Tell whether one as high now holds for a file's folder. A pipeline may run a tool in any folder."""
        if file.old.is_pipeline and any(floor in floors for floors in self._by_folder.values()):
            return True
        folders = ancestors(parent(file.change.path))
        return any(max(self._by_folder[folder], default=0) >= floor for folder in folders)


def dropped_exclusions(files: Iterable[ToolingFile]) -> Iterator[str]:
    """Yield the entries that left a list of exclusions, and may now be in a command."""
    for file in files:
        new = settings_in(file.new)
        for setting, entries in settings_in(file.old).items():
            if setting.way in EXCLUDING:
                yield from set(entries) - set(new.get(setting, ()))


def settings_in(version: Version) -> Settings:
    """Find the settings that some tool is known to heed, each with its values."""
    values_by_key = defaultdict(list)
    readers = tools.reading(version.path)
    for key, value in leaves(version.data) if readers else ():
        values_by_key[key].append(value)
    found: Settings = {}
    owners = [tool for tool in readers if tool.owns(version.path)]
    for key, values in values_by_key.items():
        for tool in owners or [tool for tool in readers if re.match(tool.section, key.lower())]:
            if way := _way_of(tool, key):
                found[Setting(tool.name, way, key)] = _entries(values) if way in LISTS else values
                break
    return found


def _way_of(tool: Tool, key: str) -> Way | None:
    address = f":{key.lower()}"
    for way, pattern in tool.keys.items():
        if re2.search(rf"(?:^|[:.])(?:{pattern})$", address):
            return Way(way)
    return None


def _entries(values: list[str]) -> list[str]:
    """Split a list's values. INI files list with commas or spaces, MSBuild with semicolons, a regex with bars."""
    text = re.sub(r"\(\?x\)|(?<!\S)#.*|\$\(\w+\)", "", "\n".join(values))
    parts = re.findall(r"(?:\{[^{}\s]*\}|[?*+@!]\([^()\s]*\)|[^\s,;|])+", text)
    return [entry for part in parts if (entry := part.strip("^$()"))]


def _floors_in_commands(version: Version) -> set[float]:
    return {bound for step in version.steps for command in step.commands for bound in command.bounds.values()}


def number_of(values: list[str]) -> float | None:
    if not values:
        return None
    return 10 if values[0] == "max" else number_in(values[0])  # PHPStan's name for its highest level


def rank_of(setting: Setting, values: list[str]) -> int | None:
    """Rank a flag or a severity by the last value that it is given. What follows a severity is mostly its options."""
    words = [value.lower() for value in values]
    if setting.name.lower() == "analysislevel":  # MSBuild writes a version and then a mode, as in `8.0-recommended`
        words = [word if word == "none" else word.partition("-")[2] or "default" for word in words]
    if setting.way is Way.SEVERITY:
        words[1:] = [word for word in words[1:] if word in _OVERRIDING_WORDS]
    return RANKS.get(words[-1]) if words else None
