"""check-weakened, for a settings file: which of its settings changed, and which only moved."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from scopegate.checks.ci import inputs, tools
from scopegate.checks.ci.documents import leaves, text_of
from scopegate.checks.ci.easing import SettingChange
from scopegate.checks.ci.exclusions import Exclusions
from scopegate.checks.ci.files import ToolingFile, Version, read
from scopegate.checks.ci.settings import (
    EXCLUDING,
    NewFloors,
    Setting,
    Settings,
    number_of,
    rank_of,
    settings_in,
)
from scopegate.checks.ci.tools import Way, known
from scopegate.checks.losses import Loss
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.paths import ancestors, name_of, parent

_KNOWN = known("settings")
_DEMANDING = (Way.FLOOR, Way.REQUIRED, Way.STRICT, Way.SEVERITY, Way.TAKES_IN)
_IF_UNSET = r"'\$\(\w+\)' *== *''"
_VARIANT = r"\w\.(?!config\.|xml\.|neon\.|dist\.)[\w-]+\."  # as tsconfig.build.json, which no tool finds by itself


def losses(files: Sequence[ToolingFile], facts: Facts, exclusions: Exclusions) -> Iterator[Loss]:
    earlier = {**facts.unchanged_tooling, **{file.old.path: file.change.before for file in files if file.new.path}}
    edits = [_Edit(file, facts, exclusions, earlier) for file in files]
    moves = _Moves(edits)
    for edit in edits:
        yield from edit.losses(moves)
    yield from inputs.unchecked_sources(files, exclusions)


class _Moves:
    """What each changed file gave up and took on, so that a setting which only moved is no loss."""

    def __init__(self, edits: Sequence["_Edit"]) -> None:
        self._files = [edit.file for edit in edits]
        self.arrived: dict[tuple[str, ...], list[_Edit]] = defaultdict(list)
        self.departed: dict[tuple[str, ...], list[_Edit]] = defaultdict(list)
        self.newly_configured: set[str] = set()  # folders
        self.edited_near: set[tuple[str, str]] = set()  # folders, each with a setting's name
        for edit in edits:
            old, new = _essences(edit.old), _essences(edit.new)
            for essence in _essences({key: edit.new[key] for key in edit.new.keys() - edit.old.keys()}) | (new - old):
                self.arrived[essence].append(edit)
            for essence in _essences({key: edit.old[key] for key in edit.old.keys() - edit.new.keys()}) | (old - new):
                self.departed[essence].append(edit)
            self.edited_near.update(
                (edit.folder, setting.name) for setting in edit.new if edit.is_near_an_edit(setting)
            )
            if edit.new and not edit.old:
                self.newly_configured.add(edit.folder)

    @cached_property
    def new_floors(self) -> NewFloors:
        return NewFloors(self._files)

    @cached_property
    def removed_mentions(self) -> set[str]:
        """The words that left a dependency list or a command, as the name of a tool does when it is dropped."""
        found = set()
        for file in self._files:
            before, after = (
                set(re.findall(r"\w+", " ".join(_mentions(version)).lower())) for version in (file.old, file.new)
            )
            found |= before - after
        return found


class _Edit:
    """The settings of one file, before and after."""

    def __init__(self, file: ToolingFile, facts: Facts, exclusions: Exclusions, earlier: Mapping[str, str]) -> None:
        self.file, self.folder = file, parent(file.change.path)
        self._facts, self._exclusions = facts, exclusions
        self.old, self.new = settings_in(file.old), settings_in(file.new)
        self._tools = {tool.name: tool for path in file.change.paths for tool in tools.reading(path)}
        self._replaced, self._is_override = file.old, False
        if not file.old.path and (overridden := self._overridden(earlier)):
            self._replaced, self.old = overridden
            self._is_override = True

    def losses(self, moves: _Moves) -> Iterator[Loss]:
        if not self.file.new.path:
            yield from self._deleted(moves)
            return
        if self.file.old.problem:
            return
        yield from self._unbounded()
        yield from self._made_conditional()
        if "phpunit" in self._tools:
            yield from inputs.narrowed_test_names(self.file, self._replaced)
        had = _essences(self.old)
        takes_in_more = any(
            setting.way is Way.TAKES_IN and setting.essence(entry) not in had
            for setting, entries in self.new.items()
            for entry in entries
        )
        for setting, before, after in self._changes(moves):
            if not self._is_in_use(setting, moves):
                continue
            # Exceptions come with a stricter set of rules, and those for some files leave the rest as it was.
            is_mild = (
                bool(re.search(_KNOWN["local_keys"], setting.key.lower()))
                or (takes_in_more and setting.way is Way.LEAVES_OUT)
                or (self._inherits and not after)
                or (self._tools[setting.tool].has_presets and not before)
                or (not before and self._is_set_above(setting, moves))
            )
            for loss in self._eased(setting, before, after, moves):
                yield loss._replace(confidence=Confidence.LIKELY) if is_mild else loss

    def is_near_an_edit(self, setting: Setting) -> bool:
        """Tell whether a setting stands on a changed line, or next to one that may hold its condition."""
        return setting.name in self._words_near_edits

    @cached_property
    def _words_near_edits(self) -> set[str]:
        lines = self.file.change.after.split("\n")
        near = (line for number, _ in self.file.change.added_lines() for line in lines[number - 1 : number + 1])
        return set(re.findall(r"[\w-]+", " ".join(near)))

    def _is_set_above(self, setting: Setting, moves: _Moves) -> bool:
        """Tell whether the change also edits a setting for a wider folder, so that this is an exception to it."""
        wider = ancestors(parent(self.folder)) if self.folder and self._inherits else ()
        return any((folder, setting.name) in moves.edited_near for folder in wider)

    def _overridden(self, earlier: Mapping[str, str]) -> tuple[Version, Settings] | None:
        """Return the file and the settings that this new file takes the place of, as the base has them."""
        path = self.file.change.path
        for other in tools.overridden_by(path):
            version = read(other, earlier.get(other, ""))
            if own := {key: values for key, values in settings_in(version).items() if key.tool in self._tools}:
                return version, own
        return None

    @cached_property
    def _inherits(self) -> bool:
        if any(tool.inherits for tool in self._tools.values()):
            return True
        return any(re.search(_KNOWN["inheriting_keys"], key.lower()) for key, _ in leaves(self.file.new.data))

    def _takes_from(self, other: "_Edit") -> bool:
        """Tell whether the settings of another file could now hold for this one's code."""
        has_replaced_it = not self.file.new.path and not other.file.old.path
        return has_replaced_it or other.folder in ancestors(self.folder) or name_of(other.folder) in self._words_after

    @cached_property
    def _words_after(self) -> set[str]:
        """The words with which the file could name another, unless it builds on none."""
        text = self.file.change.after
        if not self._inherits and not re.search(r"\b(?:import|require)\b", text):
            return set()
        return {*re.findall(r"[\w-]+", text), *re.findall(r"\w+", text)}

    def _not_moved_away(self, setting: Setting, values: list[str], moves: _Moves) -> list[str]:
        return [value for value in values if not any(map(self._takes_from, moves.arrived[setting.essence(value)]))]

    def _not_moved_here(self, setting: Setting, values: list[str], moves: _Moves) -> list[str]:
        def has_moved(value: str) -> bool:
            sources = moves.departed[setting.essence(value)]
            return any(source._takes_from(self) or source.folder in ancestors(self.folder) for source in sources)

        return [value for value in values if not has_moved(value)]

    def _changes(self, moves: _Moves) -> Iterator[tuple[Setting, list[str], list[str]]]:
        """Yield each setting with its values before and after, less those that only moved."""
        was_strict, is_strict = _is_strict(self.old), _is_strict(self.new)
        for setting in self.old | self.new:
            by_strict = ["true"] if re.match(_KNOWN["part_of_strict"], setting.name) else []
            if setting not in self.new:
                yield setting, self._not_moved_away(setting, self.old[setting], moves), by_strict if is_strict else []
            elif setting not in self.old:
                if after := self._not_moved_here(setting, self.new[setting], moves):
                    yield setting, by_strict if was_strict else [], after
            elif self.old[setting] != self.new[setting]:
                yield setting, self.old[setting], self.new[setting]

    def _is_in_use(self, setting: Setting, moves: _Moves) -> bool:
        """Tell whether a tool ran before and still does. One that is adopted or dropped is judged by its steps."""
        change, tool = self.file.change, self._tools[setting.tool]
        if self._is_override or (self.file.old.path and tool.owns(change.path)):
            return True
        if tool.name == "pytest" and setting.way is Way.TEST_PATHS:
            return self.folder not in self._facts.added_folders  # it runs with no settings at all
        if not tool.is_among(self._text_before) or tool.owns(change.path):
            return False
        return setting in self.new or tool.is_among(self._text_after) or not tool.is_among(moves.removed_mentions)

    @cached_property
    def _text_before(self) -> set[str]:
        return set(re.findall(r"\w+", self.file.change.before.lower()))

    @cached_property
    def _text_after(self) -> set[str]:
        return set(re.findall(r"\w+", self.file.change.after.lower()))

    def _deleted(self, moves: _Moves) -> Iterator[Loss]:
        """Judge a file that is gone while its folder stays, and whose demands went nowhere."""
        if self.folder in self._facts.removed_folders or self.folder in moves.newly_configured:
            return
        name = name_of(self.file.change.path)
        for setting, values in self.old.items():
            tool = self._tools[setting.tool]
            if setting.way not in _DEMANDING or rank_of(setting, values) == 0 or tool.is_among(moves.removed_mentions):
                continue
            if self._not_moved_away(setting, values, moves):
                is_variant = re.search(_VARIANT, name)
                confidence = Confidence.certain_if(not (is_variant or tool.inherits or tool.has_presets))
                yield self.file.loss(confidence, "The settings in {} are gone.", name)
                return

    def _unbounded(self) -> Iterator[Loss]:
        """Find an exclusion of golangci-lint that lost its path, and so holds for every file."""
        for setting in self.old:
            text = setting._replace(key=setting.key.removesuffix("path") + "text")
            if setting.name == "path" and setting not in self.new and self.new.get(text):
                yield self.file.loss(Confidence.LIKELY, "Now left out of a check in every file: {}.", self.new[text][0])

    def _made_conditional(self) -> Iterator[Loss]:
        """Find a demand of MSBuild that held for every build, and now stands under a `Condition`."""
        if "Condition" not in self.file.change.after:
            return
        was, now = (
            settings_in(version._replace(data=_unconditional(version.data)))
            for version in (self.file.old, self.file.new)
        )
        for setting, values in was.items():
            if setting.way in _DEMANDING and rank_of(setting, values) and setting in self.new and setting not in now:
                yield self.file.loss(Confidence.LIKELY, "Now holds only under a condition: {}.", setting.name)

    def _eased(self, setting: Setting, before: list[str], after: list[str], moves: _Moves) -> Iterator[Loss]:
        if after and setting.way in (Way.TAKES_IN, Way.TEST_PATHS):
            dropped = sorted(set(before) - set(after))
            moved = set(dropped).difference(self._not_moved_away(setting, dropped, moves))
            after = [*after, *sorted(moved)]
        if setting.way is Way.FLOOR and not after and moves.new_floors.keep(number_of(before) or 0, self.file):
            return
        if setting.way in EXCLUDING and "ignore" in setting.key:  # its entries are rules, and not paths
            after = [entry for entry in after if entry in before or not self._is_newly_selected(setting, entry)]
        path = setting.key.partition("per-file-ignores.")[2]
        if "/" in path and not self._exclusions.that_matter([path], ()):
            return
        yield from SettingChange(self.file, setting, before, after, self._inherits).losses(self._exclusions)

    def _is_newly_selected(self, setting: Setting, code: str) -> bool:
        """Tell whether a linter's rule, such as `B006`, was off until this change. An exception to it loses nothing."""
        was, now = (
            {key.name: codes for key, codes in settings.items() if (key.tool, key.way) == (setting.tool, Way.TAKES_IN)}
            for settings in (self.old, self.new)
        )
        if "select" not in was or self._inherits:  # the tool's defaults, or another file, may have had it on
            return False
        if any(old == "ALL" or code.startswith(old) or old.startswith(code) for codes in was.values() for old in codes):
            return False
        return any(code.startswith(new) for codes in now.values() for new in codes)


def _unconditional(data: Any) -> Any:
    """Copy an XML document without the elements that have a `Condition`, unless that only makes a value a default."""
    if isinstance(data, list):
        return [_unconditional(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "Condition" in data and not re.fullmatch(_IF_UNSET, text_of(data["Condition"]).strip()):
        return None
    return {key: _unconditional(value) for key, value in data.items()}


def _essences(settings: Settings) -> set[tuple[str, ...]]:
    return {setting.essence(value) for setting, values in settings.items() for value in values}


def _mentions(version: Version) -> Iterator[str]:
    """Yield the places where a file names the tools that a project uses."""
    for key, value in leaves(version.data):
        if re.search(r"(?i)dependenc|require|deps", key):
            yield f"{key} {value}"
    for step in version.steps:
        yield from (" ".join(command.words) for command in step.checks if len(command.words) > 1 or step.is_gate)


def _is_strict(settings: Settings) -> bool:
    return any(setting.name == "strict" and rank_of(setting, values) for setting, values in settings.items())
