"""assertion-weakened, where only a value changes: a bound's variable, a tolerance, a margin or a text looked for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from scopegate.checks.losses import Loss
from scopegate.model.change import Change, FileChange
from scopegate.model.kinds import Kind

_ASSIGNED = r"\s*(?:(?:const|let|var) )?(\w{1,60})(?:: ?\w{1,20})? :?= ((?:[\w:]{1,40}\()?\d.*)"
_TOLERANCE = r"\b(abs|rel|[ar]tol|(?:abs|rel)_tol|delta|epsilon) ?= ?(\d[\d.e-]{0,20})"
_NUMBER = r"(?<![\w.])\d{1,15}(?:\.\d{1,15})?(?:e-\d{1,2})?"
_ASSERTS = r"assert|expect\(|require\."
_CEILING = r"(?:<=? |Less\w*\((?:.*, )?|(?:abs|rel|tol|delta)=){}\b"
_FLOOR = r"(?:[^-=]>=? |Greater\w*\((?:.*, )?){}\b"
_COMPARED = r"([<>])=? ([\w.* ()]*[\w)])"
_CONTAINS = r"^(?!.*(?:\bnot\b|Not|!|refute)).*(?:assert .* in |Contain|toThrow|toMatch\(|assertIn|match=|--partial)"
_LONGEST_LINE, _MOST_COMPARED = 300, 20


def losses(change: Change, files: Sequence[FileChange]) -> Iterator[Loss]:
    is_tests_only = all(file.kind in (Kind.TEST, Kind.DOCS) for file in change.files)
    for file in files:
        old, new = _cut(file.removed_lines()), _cut(file.added_lines())
        for name, line in (*_numbers_eased(file, old, new), *_margins(old, new)):
            yield Loss("assertion-weakened", False, file, "A bound is eased: {}.", name, line)
        for text, line in _shortened(old, new) if is_tests_only else ():
            yield Loss("assertion-weakened", False, file, "Looks for only a part of the text: {}.", text, line)


def _cut(lines: Iterable[tuple[int, str]]) -> dict[int, str]:
    return {number: re.split(r" (?:#|//)", text[:_LONGEST_LINE])[0] for number, text in lines}


def _numbers_eased(file: FileChange, old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[str, int]]:
    before, after = _numbers(old), _numbers(new)
    for name in [name for name in after if name in before][:_MOST_COMPARED]:
        was, now = ([value for value, _ in side[name]] for side in (before, after))
        rises, falls = min(now) > min(was) or max(now) > max(was), min(now) < min(was) or max(now) < max(was)
        if rises != falls and (rises if name.endswith("=") else _is_bound(name, file, is_ceiling=rises)):
            yield name.rstrip("="), after[name][0][1]


def _numbers(lines: dict[int, str]) -> dict[str, list[tuple[float, int]]]:
    """The numbers given to each variable, and to each tolerance, whose name ends in `=`."""
    found: dict[str, list[tuple[float, int]]] = {}
    for line, text in lines.items():
        named = [(f"{name}=", value) for name, value in re.findall(_TOLERANCE, text) if re.search(_ASSERTS, text)]
        if assigned := re.match(_ASSIGNED, text):
            named.append((assigned[1], assigned[2]))
        for name, value in named:
            for number in re.findall(_NUMBER, value):
                found.setdefault(name, []).append((float(number), line))
    return found


def _is_bound(name: str, file: FileChange, is_ceiling: bool) -> bool:
    holds, fails = (regex.format(name) for regex in ((_CEILING, _FLOOR) if is_ceiling else (_FLOOR, _CEILING)))
    uses = (line[:_LONGEST_LINE].strip() for line in file.after.split("\n") if name in line)
    return any(
        re.search(holds, line)
        if re.search(_ASSERTS, line)
        else file.path.endswith(".go") and line.startswith("if ") and re.search(fails, line)
        for line in uses
    )


def _margins(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[str, int]]:
    found = [match for text in old.values() if "assert" in text and (match := re.search(_COMPARED, text))]
    for match in found[:_MOST_COMPARED]:
        wider = match.string[: match.end()] + (" + " if match[1] == "<" else " - ")
        if not match.string.startswith(wider):
            yield from ((match[2], line) for line, text in new.items() if text.startswith(wider))


def _shortened(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[str, int]]:
    before, after = _sought(old), _sought(new)
    for code, text, line in after:
        was = [other for same, other, _ in before if same == code]
        if text not in was and any(text in other for other in was):
            yield text, line


def _sought(lines: dict[int, str]) -> list[tuple[str, str, int]]:
    """For each check that something holds a text: the code around the text, the text, and the line."""
    found = ((re.match(r"(.*?)([\"'])(.+?)\2(.*)", text), line) for line, text in lines.items())
    sought = [(f"{match[1]}''{match[4]}", match[3], line) for match, line in found if match]
    return [each for each in sought if re.search(_CONTAINS, each[0])][:_MOST_COMPARED]
