"""assertion-weakened, where only a value changes: a bound's variable, a tolerance, a margin or a text looked for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.gains import only_in
from scopegate.checks.weakening.pairing import Pair, Pairing
from scopegate.checks.weakening.under_test import CodeUnderTest
from scopegate.code.spans import gaps
from scopegate.code.tests import Assertion, Block
from scopegate.model.finding import Confidence

RULE = "assertion-weakened"
_ASSIGNED = r"(?m)^[ \t]*(?:(?:const|let|var) )?(\w+)(?:: ?\w+)? :?= ((?:[\w:]+\()?\d.*)"
_TOLERANCE = r"\b(abs|rel|[ar]tol|(?:abs|rel)_tol|delta|epsilon) ?= ?(\d[\d.e-]*)"
_NUMBER = r"(?<![\w.])\d+(?:\.\d+)?(?:e-\d{1,2})?"
_CEILING = r"(?:<=? |Less\w*\((?:[^()]*, )?|(?:abs|rel|tol|delta)=)(\w+)"
_FLOOR = r"(?:[^-=]>=? |Greater\w*\((?:[^()]*, )?)(\w+)"
_COMPARED = r"([<>])=? ([\w.* ()]*[\w)])"
_LOOKS_FOR = r" in |Contain|toThrow|toMatch\(|assertIn|match=|--partial"
_DENIES = r"\bnot\b|Not|!|refute"


class _Number(NamedTuple):
    value: float
    line: int


_Numbers = dict[str, list[_Number]]


def losses(pairing: Pairing, code: CodeUnderTest) -> Iterator[Loss]:
    for pair in pairing.edited:
        old, new = pair.old.block, pair.new.block
        lost, gained = only_in(old.assertions, new.assertions), only_in(new.assertions, old.assertions)
        for name, line in (*_variables(pair), *_tolerances(lost, gained), *_margins(lost, gained)):
            yield pair.loss(RULE, Confidence.LIKELY, "A bound is eased: {}.", line)._replace(name=name)
        for text, line in _shortened(lost, gained):
            if not code.of(pair.old).exist:
                says = "Looks for only a part of the text: {}."
                yield pair.loss(RULE, Confidence.LIKELY, says, line)._replace(name=text)


def _variables(pair: Pair) -> Iterator[tuple[str, int]]:
    before, after = _assigned(pair.old.block), _assigned(pair.new.block)
    shifts = {name: shift for name in after if name in before and (shift := _shift(before[name], after[name]))}
    if not shifts:
        return
    blocks = [pair.new.block.tests.block_of(each) for each in pair.new.block.definition.walk()]
    holds = "\n".join(each.text for block in dict.fromkeys(blocks) for each in block.assertions)
    fails = "\n".join(each.text for block in dict.fromkeys(blocks) for each in block.failures)
    ceilings = {*re.findall(_CEILING, holds), *re.findall(_FLOOR, fails)}
    floors = {*re.findall(_FLOOR, holds), *re.findall(_CEILING, fails)}
    for name, shift in shifts.items():
        if name in (ceilings if shift > 0 else floors):
            yield name, after[name][0].line


def _assigned(block: Block) -> _Numbers:
    """The numbers that a block gives to each variable, outside the blocks in it."""
    file = block.file
    found: _Numbers = defaultdict(list)
    inner = [each.span for each in block.definition.children if block.tests.block_of(each) is not block]
    for span in gaps(block.span, inner):
        for line, text in enumerate(file.text_in(span).split("\n"), file.line_at(span.start)):
            if re.match(_ASSIGNED, text) and (match := re.match(_ASSIGNED, file.code_in(file.span_of_line(line)))):
                found[match[1]] += [_Number(float(number), line) for number in re.findall(_NUMBER, match[2])]
    return found


def _tolerances(lost: list[Assertion], gained: list[Assertion]) -> Iterator[tuple[str, int]]:
    before: _Numbers = defaultdict(list)
    after: _Numbers = defaultdict(list)
    for assertions, found in ((lost, before), (gained, after)):
        for each in assertions:
            for name, value in re.findall(_TOLERANCE, each.text):
                found[name] += [_Number(float(number), each.line) for number in re.findall(_NUMBER, value)]
    yield from ((name, now[0].line) for name, now in after.items() if _shift(before[name], now) > 0)


def _shift(before: list[_Number], after: list[_Number]) -> int:
    """1 if some numbers only rise, -1 if they only fall, and else 0."""
    if not before or not after:
        return 0
    ends = [(end(before).value, end(after).value) for end in (min, max)]
    return any(now > was for was, now in ends) - any(now < was for was, now in ends)


def _margins(lost: list[Assertion], gained: list[Assertion]) -> Iterator[tuple[str, int]]:
    """As `took < limit` becomes `took < limit + 1`."""
    tight = {
        each.text[: match.end()]
        for each in lost
        if (match := re.search(_COMPARED, each.text)) and not _has_margin(match)
    }
    for each in gained:
        if (match := re.search(_COMPARED, each.text)) and _has_margin(match) and each.text[: match.end()] in tight:
            yield match[2], each.line


def _has_margin(compared: re.Match[str]) -> bool:
    return compared.string.startswith(" + " if compared[1] == "<" else " - ", compared.end())


def _shortened(lost: list[Assertion], gained: list[Assertion]) -> Iterator[tuple[str, int]]:
    sought: dict[str, set[str]] = defaultdict(set)
    for code, text, _ in _searches(lost):
        sought[code].add(text)
    joined = {code: "\0".join(texts) for code, texts in sought.items()}
    for code, text, line in _searches(gained):
        if text not in sought[code] and text in joined.get(code, ""):
            yield text, line


def _searches(assertions: list[Assertion]) -> Iterator[tuple[str, str, int]]:
    """For each check that something holds a text: the code around the text, the text, and the line."""
    for each in assertions:
        if quoted := re.search(r""""[^"]+"|'[^']+'""", each.text):
            code = f"{each.text[: quoted.start()]}''{each.text[quoted.end() :]}"
            if re.search(_LOOKS_FOR, code) and not re.search(_DENIES, code):
                yield code, quoted[0][1:-1], each.line
