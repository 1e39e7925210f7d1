"""check-weakened, for the settings of test runners, linters and type checkers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scopegate.checks.weakening.losses import Loss
from scopegate.checks.weakening.tooling.documents import leaves
from scopegate.checks.weakening.tooling.exclusions import Exclusions, number_in
from scopegate.checks.weakening.tooling.known_settings import SEVERITIES, TOOLS, Way
from scopegate.checks.weakening.tooling.revision import Revision

_FOR_SOME_FILES = r"\[|overrides|^mypy-|executionenvironments"
_LISTS = (Way.LEAVES_OUT, Way.PASSES_OVER, Way.TAKES_IN)


class Setting(NamedTuple):
    way: Way
    key: str
    tool: str

    @property
    def name(self) -> str:
        return self.key.removesuffix(".level").rpartition(".")[2]


Settings = dict[Setting, list[str]]


def is_known(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    shared = ("pyproject.toml", "setup.cfg", "tox.ini", "package.json", "pytest.ini", "pytest.toml", "mypy.ini")
    return name.lstrip(".") in (*shared, "flake8") or any(re.search(tool.home, f"{name}:") for tool in TOOLS)


def losses(revisions: Sequence[Revision], exclusions: Exclusions) -> Iterator[Loss]:
    read = [(each, _settings(each.file.paths[-1], each.old), _settings(each.file.path, each.new)) for each in revisions]
    # A setting may move: to another key, or to a file that this one extends.
    arrived = {pair for _, old, new in read for pair in _pairs(new) - _pairs(old)} | {
        (setting.way, value) for _, old, new in read for setting in new.keys() - old.keys() for value in new[setting]
    }
    for revision, old, new in read:
        file = revision.file
        if revision.old is None or revision.new is None:
            continue
        is_tightened = any(
            setting.way is Way.TAKES_IN and set(new[setting]) - set(old.get(setting, ())) for setting in new
        )
        known = _pairs(old) | {(setting.way, value) for setting in old for value in old[setting]}
        for setting in {**old, **new}:
            before, after = old.get(setting, []), new.get(setting, [])
            stays = (
                setting.tool in f"{file.path}{file.before}".lower()
                and setting.tool in f"{file.path}{file.after}".lower()
            )
            if before == after or not stays:  # a tool that is adopted or dropped is judged by the steps that run it
                continue
            if setting.way in _LISTS:
                found = _list(setting, before, after, known, arrived, exclusions)
            elif ((setting.name, *before[:1]) in arrived and not after) or (
                (setting.name, *after[:1]) in known and not before
            ):
                continue
            else:
                found = _value(setting, before[0] if before else "", after[0] if after else "")
            for is_certain, says, name in found:
                is_certain &= not re.search(_FOR_SOME_FILES, setting.key.lower()) and not (
                    is_tightened and not before[:1] + after[1:]
                )
                yield revision.loss(
                    is_certain and not (is_tightened and setting.way is Way.LEAVES_OUT),
                    says,
                    name,
                    *re.findall(r"[\w/.-]+", name)[:1],
                )


def _value(setting: Setting, before: str, after: str) -> Iterator[tuple[bool, str, str]]:
    way, name = setting.way, setting.name
    was, now = number_in(before), number_in(after)
    if way is Way.FLOOR and was is not None and (not after or (now is not None and now < was)):
        yield True, f"{{}} falls from {was:g} to {now:g}." if now is not None else "The threshold {} is gone.", name
    elif way is Way.CEILING and was is not None and now is not None and now > was:
        yield False, f"{{}} rises from {was:g} to {now:g}.", name
    was, now = SEVERITIES.get(before.lower()), SEVERITIES.get(after.lower())
    if way is Way.LAX and now and not was:
        yield True, "Now switched on: {}.", name
    elif way is Way.STRICT and was != 0 and (now == 0 or (was and not after)):
        yield bool(was) and (now == 0 or name == "strict"), "No longer switched on: {}.", name
    elif way is Way.SEVERITY and now is not None and now < (1 if was is None else was):
        yield True, "Turned down or off: {}.", name


def _list(
    setting: Setting, before: list[str], after: list[str], known: set[Any], arrived: set[Any], exclusions: Exclusions
) -> Iterator[tuple[bool, str, str]]:
    if setting.way is not Way.TAKES_IN:
        moved = {
            entry for entry in after if not before and (setting.way, entry) in known and "." not in setting.name[1:]
        }
        for entry in exclusions.that_matter(set(after) - set(before) - moved, before):
            yield setting.way is Way.LEAVES_OUT, "Now left out of a check: {}.", entry
    elif len(after) < len(before):
        wider = tuple(entry.rstrip("/*") for entry in after)
        for entry in exclusions.still_there(set(before) - set(after)):
            if not entry.startswith(wider) and "ALL" not in after and (setting.way, entry) not in arrived:
                yield bool(after) and set(after) < set(before), "No longer checked: {}.", entry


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


def _pairs(settings: Settings) -> set[tuple[Any, str]]:
    return {(setting.name, value) for setting, values in settings.items() for value in values}
