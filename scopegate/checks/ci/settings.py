"""check-weakened, for the settings of test runners, linters and type checkers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scopegate.checks.ci.documents import leaves, mapping
from scopegate.checks.ci.exclusions import Exclusions, number_in
from scopegate.checks.ci.known_settings import SEVERITIES, TOOLS, Way
from scopegate.checks.ci.revision import Revision
from scopegate.checks.losses import Loss

_FOR_SOME_FILES = r"\[|overrides|^mypy-|executionenvironments"
_PRODUCT_CODE = r"^(?!.*(?:test|spec|example|mock))(?:\./)?(?:src|lib|app|pkg|internal|packages|crates)/"
_PART_OF_STRICT = (
    r"strict[A-Z]|alwaysStrict|noImplicit(?:Any|This)|disallow_|check_untyped|warn_(?!unreach)|no_implicit_|strict_"
)
_LISTS = (Way.LEAVES_OUT, Way.PASSES_OVER, Way.TAKES_IN)


class Setting(NamedTuple):
    way: Way
    key: str
    tool: str

    @property
    def name(self) -> str:
        return self.key.removesuffix(".level").rpartition(".")[2]

    def fact(self, value: str) -> object:
        """What stays the same when it is set elsewhere."""
        return self.way, "" if self.way in _LISTS else self.name, value


Settings = dict[Setting, list[str]]


def is_known(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    shared = ("pyproject.toml", "setup.cfg", "tox.ini", "package.json", "pytest.ini", "pytest.toml", "mypy.ini")
    return name.lstrip(".") in (*shared, "flake8") or any(re.search(tool.home, f"{name}:") for tool in TOOLS)


def losses(revisions: Sequence[Revision], exclusions: Exclusions) -> Iterator[Loss]:
    read = [(each, _settings(each.file.paths[-1], each.old), _settings(each.file.path, each.new)) for each in revisions]
    # A setting may move: to another key, or to a file that this one extends.
    departed = {fact for _, old, new in read for fact in _facts(old, new)}
    arrived = {fact for _, old, new in read for fact in _facts(new, old)}
    for revision, old, new in read:
        if not revision.file.new and len(revisions) == 1 and exclusions.files_come_or_go == 1:
            yield from _deleted(revision, old)
        if revision.old is None or revision.new is None:
            continue
        yield from _unbounded(revision, old, new)
        kept = {tool.name for tool in TOOLS if _stays(tool.name, revision, revisions)}
        is_stricter = any(key.way is Way.TAKES_IN and set(new[key]) - set(old.get(key, ())) for key in new)
        inherits = "extends" in mapping(revision.new)
        for setting, before, after in _changes(old, new, departed, arrived):
            # Exceptions come with a stricter set of rules, and those for some files leave the rest as it was.
            is_mild = re.search(_FOR_SOME_FILES, setting.key.lower()) or (is_stricter and setting.way is Way.LEAVES_OUT)
            is_mild = is_mild or (inherits and not after)
            is_list = setting.way in _LISTS
            found = _list(setting, before, after, exclusions) if is_list else _value(setting, before, after, exclusions)
            for is_certain, says, name in found if setting.tool in kept else ():
                yield revision.loss(is_certain and not is_mild, says, name, *re.findall(r"[\w/.-]+", name)[:1])


def _deleted(revision: Revision, old: Settings) -> Iterator[Loss]:
    """The file went alone: nothing took its place, and what it checked stays."""
    demands = (Way.FLOOR, Way.STRICT, Way.SEVERITY, Way.TAKES_IN)
    if any(key.way in demands and SEVERITIES.get(value.lower(), 1) for key in old for value in old[key]):
        yield revision.loss(True, "The settings in {} are gone.", revision.file.path.rpartition("/")[2])


def _unbounded(revision: Revision, old: Settings, new: Settings) -> Iterator[Loss]:
    """An exclusion of golangci-lint that loses its path holds for every file."""
    for setting in old:
        text = setting._replace(key=setting.key.removesuffix("path") + "text")
        if setting.name == "path" and setting not in new and new.get(text):
            yield revision.loss(False, "Now left out of a check in every file: {}.", new[text][0])


def _stays(tool: str, revision: Revision, revisions: Sequence[Revision]) -> bool:
    """A tool that is adopted or dropped is judged by the steps that run it. Dropping it takes more than its section."""
    file = revision.file
    was_named, is_named = (tool in f"{file.path}{text}".lower() for text in (file.before, file.after))
    headings = (line[:1] == "[" for _, line in file.removed_lines() if tool in line)
    return was_named and (is_named or (len(revisions) == 1 and not file.added and all(headings)))


def _changes(
    old: Settings, new: Settings, departed: set[object], arrived: set[object]
) -> Iterator[tuple[Setting, list[str], list[str]]]:
    """Each setting with its values before and after, less those that only moved."""
    was_strict, is_strict = _is_strict(old), _is_strict(new)
    for setting in {**old, **new}:
        by_strict = ["true"] if re.match(_PART_OF_STRICT, setting.name) else []
        if setting not in new:
            before = [value for value in old[setting] if setting.fact(value) not in arrived]
            yield setting, before, by_strict if is_strict else []
        elif setting not in old:
            if after := [value for value in new[setting] if setting.fact(value) not in departed]:
                yield setting, by_strict if was_strict else [], after
        elif old[setting] != new[setting]:
            yield setting, old[setting], new[setting]


def _is_strict(settings: Settings) -> bool:
    return any(key.name == "strict" and values[0].lower() == "true" for key, values in settings.items() if values)


def _value(setting: Setting, old: list[str], new: list[str], exclusions: Exclusions) -> Iterator[tuple[bool, str, str]]:
    way, name, before, after = setting.way, setting.name, "".join(old[:1]), "".join(new[:1])
    was, now = number_in(before), number_in(after)
    if way is Way.FLOOR and was is not None and not after and not exclusions.has_new_floor(was):
        yield True, "The threshold {} is gone.", name
    elif way is Way.FLOOR and was is not None and now is not None and now < was:
        yield True, f"{{}} falls from {was:g} to {now:g}.", name
    elif way is Way.CEILING and now is not None and now > (was or 0) and (before or name == "threshold"):
        yield False, f"{{}} rises to {now:g}.", name
    was, now = SEVERITIES.get(before.lower()), SEVERITIES.get(after.lower())
    if way is Way.LAX and now and not was:
        yield True, "Now switched on: {}.", name
    elif way is Way.STRICT and was != 0 and (now == 0 or (was and not after)):
        yield bool(was) and (now == 0 or name == "strict"), "No longer switched on: {}.", name
    elif way is Way.SEVERITY and now is not None and now < (1 if was is None else was):
        yield True, "Turned down or off: {}.", name
    elif way is Way.SEVERITY and was and not after:
        yield before == "strict", "No longer switched on: {}.", name  # a preset may still hold any other


def _list(
    setting: Setting, before: list[str], after: list[str], exclusions: Exclusions
) -> Iterator[tuple[bool, str, str]]:
    if setting.way is not Way.TAKES_IN:
        for entry in exclusions.that_matter(set(after) - set(before), before):
            yield (
                setting.way is Way.LEAVES_OUT or bool(re.search(_PRODUCT_CODE, entry)),
                "Now left out of a check: {}.",
                entry,
            )
    elif len(after) < len(before) and "ALL" not in after:
        wider = tuple(entry.rstrip("/*") for entry in after[:1000])
        for entry in exclusions.still_there(set(before) - set(after)):
            if not entry.startswith(wider):
                yield bool(after) and set(after) < set(before), "No longer checked: {}.", entry
    elif len(before) == len(after) == 1 and after[0].startswith(f"{before[0]}/") and "*" not in after[0]:
        for entry in exclusions.that_matter(after, before):
            yield setting.name == "testpaths", "Now checks only {}.", entry


def _settings(path: str, data: Any) -> Settings:
    name = path.rpartition("/")[2].lower()
    found: Settings = defaultdict(list)
    by_key = defaultdict(list)
    for key, value in leaves(data):
        by_key[key].append(value)
    for key, values in by_key.items():
        if setting := _setting(name, key):
            found[setting] += _entries(values) if setting.way in _LISTS else values
    return found


def _setting(file_name: str, key: str) -> Setting | None:
    address = f"{file_name}:{key[:300].lower()}"
    for tool in TOOLS:
        for way, regex in tool.keys.items() if re.search(tool.home, address) else ():
            if re.search(rf"[:.](?:{regex})$", address):
                return Setting(way, key, tool.name)
    return None


def _entries(values: list[str]) -> list[str]:
    """INI files list with commas or spaces, and a regex lists with bars."""
    text = re.sub(r"\(\?x\)|(?<!\S)#.*", "", "\n".join(values))
    return [entry for part in re.findall(r"(?:\{[^{}\s]*\}|[^\s,|])+", text) if (entry := part.strip("^$()"))]


def _facts(settings: Settings, others: Settings) -> Iterator[object]:
    """Those of the settings that the others lack."""
    return (setting.fact(value) for setting in settings.keys() - others.keys() for value in settings[setting])
