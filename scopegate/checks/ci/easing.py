"""Whether the new values of one setting ask for less than the old."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from scopegate.checks.ci.exclusions import Exclusions, as_glob
from scopegate.checks.ci.files import ToolingFile
from scopegate.checks.ci.settings import (
    RANKS,
    Setting,
    number_of,
    rank_of,
)
from scopegate.checks.ci.tools import Way, known
from scopegate.checks.losses import Loss
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of, parent

MOST_PAIRS = 250_000  # of patterns to compare with each other

_KNOWN = known("settings")
_SWITCHED_OFF = "No longer switched on: {}."
_UNCHECKED = "No longer checked: {}."
_ONLY = "Now checks only {}."


class SettingChange(NamedTuple):
    """A setting's values before and after. Its file `inherits` if it builds on the settings of another."""

    file: ToolingFile
    setting: Setting
    before: list[str]
    after: list[str]
    inherits: bool

    def losses(self, exclusions: Exclusions) -> Iterator[Loss]:
        match self.setting.way:
            case Way.LEAVES_OUT | Way.PASSES_OVER:
                return self._exclusion(exclusions)
            case Way.TEST_PATHS if not self.before:
                return self._first_test_paths(exclusions)
            case Way.TEST_PATHS | Way.TAKES_IN:
                return self._inclusion(exclusions)
            case Way.TEST_FILTER:
                return self._filter()
            case Way.FLOOR | Way.CEILING:
                return self._bound()
            case Way.SEVERITY:
                return self._severity()
            case _:
                return self._flag()

    def _loss(self, confidence: Confidence, says: str) -> Loss:
        return self.file.loss(confidence, says, self.setting.name)

    def _bound(self) -> Iterator[Loss]:
        was, now = number_of(self.before), number_of(self.after)
        if self.setting.way is Way.CEILING:
            # Codecov's threshold is 0 unless it is set. Of other limits, the default is not known.
            if now is not None and now > (was or 0) and (self.before or self.setting.name == "threshold"):
                yield self._loss(Confidence.LIKELY, f"{{}} rises to {now:g}.")
        elif was and not self.after:
            yield self._loss(Confidence.CERTAIN, "The threshold {} is gone.")
        elif was is not None and now is not None and now < was:
            yield self._loss(Confidence.CERTAIN, f"{{}} falls from {was:g} to {now:g}.")

    def _severity(self) -> Iterator[Loss]:
        was, now = rank_of(self.setting, self.before), rank_of(self.setting, self.after)
        if now is not None and now < (RANKS["warn"] if was is None else was):
            yield self._loss(Confidence.CERTAIN, "Turned down or off: {}.")
        elif was and not self.after:
            yield self._loss(Confidence.certain_if(was == RANKS["strict"]), _SWITCHED_OFF)  # a preset may hold others

    def _flag(self) -> Iterator[Loss]:
        was, now = rank_of(self.setting, self.before), rank_of(self.setting, self.after)
        # A flag may be set several times, each under its own condition.
        had, has = ([RANKS.get(value.lower()) for value in values] for values in (self.before, self.after))
        is_required = self.setting.way is Way.REQUIRED
        if self.setting.way is Way.LAX:
            if sum(map(bool, has)) > sum(map(bool, had)):
                yield self._loss(Confidence.CERTAIN, "Now switched on: {}.")
        elif was and not self.after:
            yield self._loss(Confidence.certain_if(is_required), _SWITCHED_OFF)
        elif now == 0 and was != 0:
            yield self._loss(Confidence.certain_if(bool(was) or (is_required and self.inherits)), _SWITCHED_OFF)
        elif has.count(0) > had.count(0):
            yield self._loss(Confidence.LIKELY, _SWITCHED_OFF)

    def _filter(self) -> Iterator[Loss]:
        was, now = (set(re.findall(r"\w+", " ".join(values))) for values in (self.before, self.after))
        is_computed = any(re.search(r"\$[({]", value) for value in self.after)
        if now and not is_computed and (not was or was - now):
            yield self._loss(Confidence.certain_if(not was), "Now runs only the tests that {} picks.")

    def _exclusion(self, exclusions: Exclusions) -> Iterator[Loss]:
        for entry in exclusions.that_matter(set(self.after) - set(self.before), self.before):
            confidence = Confidence.certain_if(self.setting.way is Way.LEAVES_OUT or _is_product_code(entry))
            yield self.file.loss(confidence, "Now left out of a check: {}.", entry)

    def _first_test_paths(self, exclusions: Exclusions) -> Iterator[Loss]:
        if all(map(_is_part_of_the_tests, self.after)):
            confidence = Confidence.certain_if(all(map(_is_one_test, self.after)))
            for entry in exclusions.that_matter(self.after, ()):
                yield self.file.loss(confidence, _ONLY, entry)

    def _inclusion(self, exclusions: Exclusions) -> Iterator[Loss]:
        is_tests = self.setting.way is Way.TEST_PATHS
        if "ALL" in self.after or (is_tests and not self.after):
            return
        added = sorted(set(self.after) - set(self.before))
        dropped = exclusions.still_there(set(self.before) - set(self.after))
        if len(added) * len(dropped) > MOST_PAIRS:
            says = "Too many entries of {} change to be compared."
            yield self.file.loss(Confidence.CERTAIN, says, self.setting.name, rule="not-scanned")
            return
        globs = {entry: as_glob(entry) for entry in (*added, *dropped)}
        for entry in dropped:
            if any(_covers(globs[other], globs[entry]) for other in added):
                continue
            parts = [other for other in added if _covers(globs[entry], globs[other]) or _is_one_test(other)]
            if parts:
                confidence = Confidence.certain_if(is_tests and all(map(_is_part_of_the_tests, parts)))
                yield self.file.loss(confidence, _ONLY, parts[0])
            elif not added:
                yield self.file.loss(Confidence.certain_if(bool(self.after)), _UNCHECKED, entry)
            elif not re.search(r"[*(\\]", entry):  # two patterns may say the same in different ways
                yield self.file.loss(Confidence.LIKELY, _UNCHECKED, entry)


def _covers(outer: str, inner: str) -> bool:
    """Tell whether one pattern takes in all that another does. A rule's code, such as `B`, covers `B006`."""
    return not outer or fnmatchcase(inner, outer) or inner.startswith(outer if outer.isupper() else f"{outer}/")


def _is_product_code(entry: str) -> bool:
    root, slash, _ = entry.removeprefix("./").partition("/")
    return bool(slash) and root in _KNOWN["source_roots"] and not re.search(_KNOWN["supporting_code"], entry.lower())


def _is_one_test(entry: str) -> bool:
    """Tell whether an entry names a test file, rather than a folder or a kind of file."""
    name = name_of(entry.replace("\\.", ".")).lstrip("^")
    name = re.sub(r"\.class$", ".java", name)  # Gradle names compiled tests
    return bool(re.fullmatch(r"\w[\w.-]*", name)) and kind_of(name) is Kind.TEST


def _is_part_of_the_tests(entry: str) -> bool:
    """Tell whether an entry names a test file, or a folder inside a folder of tests."""
    return _is_one_test(entry) or ("*" not in entry and kind_of(f"{parent(as_glob(entry))}/_") is Kind.TEST)
