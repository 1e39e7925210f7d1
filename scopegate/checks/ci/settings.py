"""check-weakened, for the settings of test runners, linters, compilers and type checkers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

import re2

from scopegate.checks.ci import tools
from scopegate.checks.ci.documents import leaves
from scopegate.checks.ci.exclusions import Exclusions, as_glob
from scopegate.checks.ci.files import ToolingFile, Version, read
from scopegate.checks.ci.tools import Tool, Way, known, number_in
from scopegate.checks.losses import Loss
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import ancestors, name_of, parent

_KNOWN = known("settings")
_RANKS = {word: rank for rank, words in enumerate(_KNOWN["severities"]) for word in words}
_EXCLUDING = (Way.LEAVES_OUT, Way.PASSES_OVER)
_LISTS = (*_EXCLUDING, Way.TAKES_IN, Way.TEST_PATHS)
_DEMANDING = (Way.FLOOR, Way.REQUIRED, Way.STRICT, Way.SEVERITY, Way.TAKES_IN)
_VARIANT = r"\w\.(?!config\.|xml\.|neon\.|dist\.)[\w-]+\."  # as tsconfig.build.json, which no tool finds by itself
_OVERRIDING_WORDS = ("off", "warn", "disable")
_SWITCHED_OFF = "No longer switched on: {}."


class Setting(NamedTuple):
    tool: str
    way: Way
    key: str

    @property
    def name(self) -> str:
        return re.sub(r"(?i)(?<!parameters)\.(?:level|severity|action|active)$", "", self.key).rpartition(".")[2]

    def essence(self, value: str) -> tuple[str, ...]:
        """Return what stays the same when a value is set under another key, or in another file."""
        if self.way in _LISTS:
            return "leaves out" if self.way in _EXCLUDING else "takes in", value
        return self.tool.partition("-")[0], self.name.lower(), value.lower()


Settings = dict[Setting, list[str]]


def losses(files: Sequence[ToolingFile], facts: Facts, exclusions: Exclusions) -> Iterator[Loss]:
    earlier = {**facts.unchanged_tooling, **{file.old.path: file.change.before for file in files if file.new.path}}
    edits = [_Edit(file, facts, exclusions, earlier) for file in files]
    moves = _Moves(edits)
    for edit in edits:
        yield from edit.losses(moves)


class NewFloors:
    """The coverage thresholds that a change sets, to which one that is gone may have moved."""

    def __init__(self, files: Iterable[ToolingFile]) -> None:
        self._by_folder: dict[str, set[float]] = defaultdict(set)
        for file in files:
            old = _settings_in(file.old)
            folder = "" if file.new.is_pipeline else parent(file.change.path)
            self._by_folder[folder] |= _floors_in_commands(file.new) - _floors_in_commands(file.old)
            for setting, values in _settings_in(file.new).items():
                if setting.way is Way.FLOOR and values != old.get(setting):
                    self._by_folder[folder].add(_number(values) or 0)

    def keep(self, floor: float, file: ToolingFile) -> bool:
        """Tell whether one as high now holds for a file's folder. A pipeline may run a tool in any folder."""
        if file.old.is_pipeline and any(floor in floors for floors in self._by_folder.values()):
            return True
        folders = ancestors(parent(file.change.path))
        return any(max(self._by_folder[folder], default=0) >= floor for folder in folders)


def dropped_exclusions(files: Iterable[ToolingFile]) -> Iterator[str]:
    for file in files:
        new = _settings_in(file.new)
        for setting, entries in _settings_in(file.old).items():
            if setting.way in _EXCLUDING:
                yield from set(entries) - set(new.get(setting, ()))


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
        self.old, self.new = _settings_in(file.old), _settings_in(file.new)
        self._tools = {tool.name: tool for path in file.change.paths for tool in tools.reading(path)}
        self._is_override = False
        if not file.old.path and (overridden := self._overridden(earlier)):
            self.old, self._is_override = overridden, True

    def losses(self, moves: _Moves) -> Iterator[Loss]:
        if not self.file.new.path:
            yield from self._deleted(moves)
            return
        if self.file.old.problem:
            return
        yield from self._unbounded()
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
            for loss in self._compare(setting, before, after, moves):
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

    def _overridden(self, earlier: Mapping[str, str]) -> Settings:
        """Return the settings that this new file takes the place of, from the base's text of the files beside it."""
        path = self.file.change.path
        for other in tools.overridden_by(path):
            found = _settings_in(read(other, earlier.get(other, "")))
            if own := {key: values for key, values in found.items() if key.tool in self._tools}:
                return own
        return {}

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
            if setting.way not in _DEMANDING or _rank(setting, values) == 0 or tool.is_among(moves.removed_mentions):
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

    def _compare(self, setting: Setting, before: list[str], after: list[str], moves: _Moves) -> Iterator[Loss]:
        if setting.way in _EXCLUDING:
            return self._exclusion(setting, before, after)
        if setting.way in _LISTS:
            return self._inclusion(setting, before, after, moves)
        if setting.way is Way.TEST_FILTER:
            return self._filter(setting, before, after)
        if setting.way in (Way.FLOOR, Way.CEILING):
            return self._bound(setting, before, after, moves)
        return self._switch(setting, before, after)

    def _bound(self, setting: Setting, before: list[str], after: list[str], moves: _Moves) -> Iterator[Loss]:
        was, now, name = _number(before), _number(after), setting.name
        if setting.way is Way.CEILING:
            if now is not None and now > (was or 0) and (before or name == "threshold"):
                yield self.file.loss(Confidence.LIKELY, f"{{}} rises to {now:g}.", name)
        elif was and not after and not moves.new_floors.keep(was, self.file):
            yield self.file.loss(Confidence.CERTAIN, "The threshold {} is gone.", name)
        elif was is not None and now is not None and now < was:
            yield self.file.loss(Confidence.CERTAIN, f"{{}} falls from {was:g} to {now:g}.", name)

    def _switch(self, setting: Setting, before: list[str], after: list[str]) -> Iterator[Loss]:
        way, name, loss = setting.way, setting.name, self.file.loss
        was, now = _rank(setting, before), _rank(setting, after)
        if way is Way.LAX:
            if _is_ever_on(after) and not _is_ever_on(before):
                yield loss(Confidence.CERTAIN, "Now switched on: {}.", name)
        elif way is Way.SEVERITY:
            if now is not None and now < (1 if was is None else was):
                yield loss(Confidence.CERTAIN, "Turned down or off: {}.", name)
            elif was and not after:
                yield loss(
                    Confidence.certain_if(was == _RANKS["strict"]), _SWITCHED_OFF, name
                )  # a preset may hold any other
        elif was and not after:
            yield loss(Confidence.certain_if(way is Way.REQUIRED), _SWITCHED_OFF, name)
        elif now == 0 and was != 0:
            yield loss(
                Confidence.certain_if(bool(was) or (way is Way.REQUIRED and self._inherits)), _SWITCHED_OFF, name
            )

    def _exclusion(self, setting: Setting, before: list[str], after: list[str]) -> Iterator[Loss]:
        for entry in self._exclusions.that_matter(set(after) - set(before), before):
            confidence = Confidence.certain_if(setting.way is Way.LEAVES_OUT or _is_product_code(entry))
            yield self.file.loss(confidence, "Now left out of a check: {}.", entry)

    def _inclusion(self, setting: Setting, before: list[str], after: list[str], moves: _Moves) -> Iterator[Loss]:
        is_tests, loss = setting.way is Way.TEST_PATHS, self.file.loss
        added = sorted(set(after) - set(before))
        if "ALL" in after:
            return
        if is_tests and not before:
            if after and all(_is_part_of_the_tests(entry) for entry in after):
                for entry in self._exclusions.that_matter(after, ()):
                    yield loss(Confidence.certain_if(all(map(_is_one_test, after))), "Now checks only {}.", entry)
            return
        dropped = self._not_moved_away(setting, sorted(set(before) - set(after)), moves) if after else before
        for entry in self._exclusions.still_there(dropped):
            if _Patterns(added).cover(entry):
                continue
            within = [other for other in added if _Patterns([entry]).cover(other) or (is_tests and _is_one_test(other))]
            if within:
                is_chosen = all(map(_is_one_test, within)) or all(map(_is_part_of_the_tests, within))
                yield loss(Confidence.certain_if(is_tests and is_chosen), "Now checks only {}.", within[0])
            elif not added:
                if after or not is_tests:
                    yield loss(Confidence.certain_if(bool(after)), "No longer checked: {}.", entry)
            elif not re.search(r"[*(\\]", entry):  # two patterns may say the same in different ways
                yield loss(Confidence.LIKELY, "No longer checked: {}.", entry)

    def _filter(self, setting: Setting, before: list[str], after: list[str]) -> Iterator[Loss]:
        was, now = (set(re.findall(r"\w+", " ".join(values))) for values in (before, after))
        if now and (not was or was - now) and "$" not in "".join(after).rstrip("$/"):
            yield self.file.loss(Confidence.certain_if(not was), "Now runs only the tests that {} picks.", setting.name)


class _Patterns:
    def __init__(self, entries: Iterable[str]) -> None:
        self._globs = list(map(as_glob, entries))

    def cover(self, entry: str) -> bool:
        """Tell whether one of them takes in all that an entry does. A rule's code, such as `B`, covers `B006`."""
        inner = as_glob(entry)
        return any(
            not glob or fnmatchcase(inner, glob) or inner.startswith(glob if glob.isupper() else f"{glob}/")
            for glob in self._globs
        )


def _settings_in(version: Version) -> Settings:
    values_by_key = defaultdict(list)
    readers = tools.reading(version.path)
    for key, value in leaves(version.data) if readers else ():
        values_by_key[key].append(value)
    found: Settings = {}
    owners = [tool for tool in readers if tool.owns(version.path)]
    for key, values in values_by_key.items():
        for tool in owners or [tool for tool in readers if re.match(tool.section, key.lower())]:
            if way := _way_of(tool, key):
                found[Setting(tool.name, way, key)] = _entries(values) if way in _LISTS else values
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


def _essences(settings: Settings) -> set[tuple[str, ...]]:
    return {setting.essence(value) for setting, values in settings.items() for value in values}


def _mentions(version: Version) -> Iterator[str]:
    """Yield the places where a file names the tools that a project uses."""
    for key, value in leaves(version.data):
        if re.search(r"(?i)dependenc|require|deps", key):
            yield f"{key} {value}"
    for step in version.steps:
        yield from (" ".join(command.words) for command in step.checks if len(command.words) > 1 or step.is_gate)


def _floors_in_commands(version: Version) -> set[float]:
    return {bound for step in version.steps for command in step.commands for bound in command.bounds.values()}


def _number(values: list[str]) -> float | None:
    if not values:
        return None
    return 10 if values[0] == "max" else number_in(values[0])  # PHPStan's name for its highest level


def _rank(setting: Setting, values: list[str]) -> int | None:
    """Rank a flag or a severity by its weakest value. What follows a severity is mostly its rule's options."""
    words = [value.lower() for value in values]
    if setting.way is Way.SEVERITY:
        words[1:] = [word for word in words[1:] if word in _OVERRIDING_WORDS]
    return min((_RANKS[word] for word in words if word in _RANKS), default=None)


def _is_ever_on(values: list[str]) -> bool:
    return any(_RANKS.get(value.lower()) for value in values)


def _is_strict(settings: Settings) -> bool:
    return any(setting.name == "strict" and _rank(setting, values) for setting, values in settings.items())


def _is_product_code(entry: str) -> bool:
    root, slash, _ = entry.removeprefix("./").partition("/")
    return bool(slash) and root in _KNOWN["source_roots"] and not re.search(_KNOWN["supporting_code"], entry.lower())


def _is_one_test(entry: str) -> bool:
    """Tell whether an entry names a test file, rather than a folder or a kind of file."""
    name = name_of(entry.replace("\\.", ".")).lstrip("^")
    return bool(re.fullmatch(r"\w[\w.-]*", name)) and kind_of(name) is Kind.TEST


def _is_part_of_the_tests(entry: str) -> bool:
    """Tell whether an entry names a test file, or a folder inside a folder of tests."""
    return _is_one_test(entry) or ("*" not in entry and kind_of(f"{parent(as_glob(entry))}/_") is Kind.TEST)
