"""How much an assertion claims, and about what. Every framework spells the same few relations."""

import re
from collections.abc import Set
from enum import IntEnum
from typing import NamedTuple

from scopegate.code.tests import Assertion, Block

_STRING = r"""\\.|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\\n])*'|`[^`]*`?"""
_NUMBER = r"-?\d[\d_]{0,15}(?:\.\d{1,15})?"
_LITERAL = rf"(?i)(?:true|false|none|null|nil|undefined|{_NUMBER}|\"[^\"$]*\"|'[^']*'|\[\]|\{{\}})"
_NOTHING = r"""(?i)none|null|nil|undefined|0|""|''|\[\]|\{\}"""
_COMPARISON = r"===?|!==?|(?<![-=])[<>]=?| is not | is | not in | in "
_SIZE = r"^len\((.*)\)$|\.(?:length|len\(\))$"
_OPPOSITES = {"!=": "==", "==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_ASSERTS_TEXT = r"""assert f?(?:"[^"]+"|'[^']+')(?:,.*)?"""

# A matcher's name, without case or punctuation, and the operator that it stands for. The first match wins.
_MATCHERS = (
    (r"^(?:self|this|static|xct|s|suite|t)?(?:assert|require)?(?:true|ok|istrue)?$|tobetruthy$", "holds"),
    (
        r"(?:not|refute)(?:to)?(?:be)?(?:none|nil|null|undefined|empty|zero)|tobedefined|instance|istype|exist$",
        "exists",
    ),
    (r"(?:called|awaited)(?:once)?$", "exists"),
    (r"(?:false|falsy|none|nil|null|undefined|empty|zero|noerror)$", "denies"),
    (r"not|assertne$|refute", "not"),
    (r"greater|above", ">"),
    (r"less|below", "<"),
    (r"contain|include|match(?!inline|snap)|assertin$|regex|startswith|closeto|almost|property", "in"),
    (r"equal|eq$|tobe$|eql$|assertis$|same|snapshot|with$|length|len$|calledtimes|^assert$", "=="),
    (r"raises|throws?(?:error)?$|error$", "raises"),
)


class Grade(IntEnum):
    """How much an assertion pins down, weakest first."""

    VACUOUS = 0
    LOOSE = 1  # it exists, is truthy, has a type or is not empty
    PARTIAL = 2
    EXACT = 3


class Claim(NamedTuple):
    """What one assertion claims.

    `subjects` are the expressions checked. `bound` is a floor, or a ceiling or range negated: lower is weaker.
    """

    grade: Grade
    subjects: frozenset[str] = frozenset()
    bound: float | None = None
    choices: int = 1  # the alternatives joined by `or`
    may_be_exact: bool = False  # as `not x` is for `x == []`, or a helper whose body is not known
    is_bare_call: bool = False
    is_size: bool = False  # it gives the number of items, and nothing of what they are

    def given(self, compared: Set[str]) -> "Claim":
        """Grade a bare call as loose if its result used to be `compared` with a value. Otherwise it may be strict."""
        return Claim(Grade.LOOSE, self.subjects) if self.is_bare_call and self.subjects <= compared else self


def claim_in(test: Block, assertion: Assertion) -> Claim:
    """What an assertion claims in its test. `assert "text"` runs a command in a script, and elsewhere cannot fail."""
    if not test.tests.is_script and re.fullmatch(_ASSERTS_TEXT, assertion.text):
        return Claim(Grade.VACUOUS)
    return claim_of(assertion.text)


def claim_of(assertion: str) -> Claim:
    """What the text of an assertion claims, in any framework."""
    text = _in_common_form(" ".join(assertion.split()))
    masked = _masked(text)
    if _is_inert(text, masked):
        return Claim(Grade.VACUOUS)
    # A shell's `assert "command" "output"` is a call.
    if text.startswith("assert ") and not re.fullmatch(r"[\0 ]*", masked[7:]):
        return _expression(_split(text[7:], ",")[0])
    calls = re.finditer(r"\((\0+)\)", masked)
    operands = [piece for call in calls for piece in _split(text[slice(*call.span(1))], ",") if piece not in ("t", "")]
    if not operands and "." in masked:
        operands = [text.rpartition(".")[0]]
    verb = re.sub(r"[^a-z]", "", masked[max(masked.find(".assert_"), 0) :].lower())
    operator = next((operator for regex, operator in _MATCHERS if re.search(regex, verb)), "other")
    if operator == "==" and re.fullmatch(r"expect\.any(?:thing)?\(\w*\)|(?:\w+\.)?ANY", "".join(operands[1:2])):
        operator, operands = "exists", operands[:1]
    if ".assert_" in masked:
        operands = [text[: masked.find(".assert_")], text]
    if not operands:
        return Claim(Grade.PARTIAL)
    if verb.endswith(("havelength", "assertlen", "requirelen")) and operator == "==":
        operands[0] = f"len({operands[0]})"
    return _expression(operands[0]) if operator == "holds" else _relation(operator, operands[:2])


def _in_common_form(text: str) -> str:
    """Spell an assertion as `assert CONDITION`, or as calls with brackets and dots."""
    if found := re.fullmatch(r"((?:assert|refute)_\w+) (?![\"'$][^,]*$)(.+)", text):
        return f"{found[1]}({found[2]})"  # Ruby leaves the brackets out
    if found := re.fullmatch(r"(?:try )?#(?:expect|require)\((?!throws:)(.*)\)", text):
        return f"assert {found[1]}"
    masked = _masked(text)
    if found := re.search(r"\.(?:to|not_to|to_not|should|should_not) (\w+)", masked):  # RSpec's `.to eq 1`
        heading, rest = text[: found.start(1) - 1], text[found.end() :].strip()
        if re.match(_COMPARISON, rest):
            return f"assert {heading[6 : found.start()]} {rest}" if found[0].startswith(".to ") else text
        arguments = f"({rest})" if rest and not rest.startswith("(") else rest
        return f"{heading}_{found[1]}{arguments}"
    if found := re.search(r"[. ][sS]hould(?:\(\)\.)?([A-Z]\w*)", masked):  # `a.Should().Be(1)`, `a shouldBe 1`
        rest = text[found.end() :]
        arguments = f"({rest.strip()})" if rest.startswith(" ") else rest
        return f"expect({text[: found.start()].rstrip('!?')}).to{found[1]}{arguments}"
    return text.replace("->", ".")


def opposite_of(condition: str) -> str:
    """What must hold for a condition to be false. Empty if that takes more than one claim."""
    if "||" in _masked(condition):
        return ""
    choices = []
    for part in _split(condition, "&&"):
        if found := re.search(r"[!=]=|[<>]=?", _masked(part)):
            choices.append(part[: found.start()] + _OPPOSITES[found[0]] + part[found.end() :])
        else:
            choices.append(part[1:] if part.startswith("!") else f"!{part}")
    return " or ".join(choices)


def _is_inert(text: str, masked: str) -> bool:
    """Whether an assertion cannot fail: its failure is forgiven, it asserts a tuple, or it calls no matcher."""
    is_list = "(" in masked and len(_split(text[masked.find("(") + 1 : masked.rfind(")")].rstrip(", "), ",")) > 1
    return bool(
        re.search(r"\|\| (?:true|:)$", text)
        or re.fullmatch(r"assert \(\0+\)" if is_list else r"expect\(\0+\)(?:\.to[A-Z]\w*)?", masked)
    )


def _expression(text: str) -> Claim:
    """The claim of a condition, which may join several with `or` or `and`."""
    if re.fullmatch(r"\(\0*\)", _masked(text)):
        text = text[1:-1].strip()
    if len(choices := _split(text, r" or |\|\|")) > 1:
        claims = [_comparison(choice) for choice in choices]
        subjects = frozenset().union(*(claim.subjects for claim in claims))
        return Claim(min(Grade.PARTIAL, *(claim.grade for claim in claims)), subjects, choices=len(claims))
    return Claim(Grade.EXACT) if re.search(r" and |&&", _masked(text)) else _comparison(text)


def _comparison(text: str) -> Claim:
    """The claim of a single condition."""
    if re.fullmatch(rf"(?i)(?:not |!)(?:false|none|0)|{_NUMBER} ?(?:[<>]=?|!==?) ?{_NUMBER}", text):
        return Claim(Grade.VACUOUS)
    if found := re.fullmatch(rf"({_NUMBER}) <=? ([^<>]+) <=? ({_NUMBER})", text):
        low, high = (float(number.replace("_", "")) for number in (found[1], found[3]))
        return Claim(Grade.PARTIAL, _subjects([found[2]]), low - high)
    if found := re.search(_COMPARISON, _masked(text)):
        operator, operands = found[0].strip(), [text[: found.start()].strip(), text[found.end() :].strip()]
        if operator in ("is not", "!=", "!==") and re.fullmatch(r"None|null|nil|undefined", operands[1]):
            operator = "exists"
        return _relation({"===": "==", "is": "=="}.get(operator, operator), operands)
    if found := re.fullmatch(r"isinstance\((.*),.*|(.*)\.is_(?:ok|some|err)\(\)|!(.*)\.is_empty\(\)", text):
        return _relation("exists", [found[found.lastindex or 0]])
    if found := re.fullmatch(r"([^!].*?)\.(?:contains|includes|starts_?[wW]ith|ends_?[wW]ith)\(.*", text):
        return _relation("in", [found[1]])
    if re.fullmatch(r"(?i)false|0|not .*|!.*", text):
        return Claim(Grade.LOOSE, _subjects([text.removeprefix("not ").lstrip("!")]), may_be_exact=True)
    if text[-1:] != ")" or text.startswith("len("):
        return _relation("exists", [text])
    return _relation("other", [text])._replace(is_bare_call=True)


def _relation(operator: str, operands: list[str]) -> Claim:
    """The claim of an operator, as `_MATCHERS` or the code spells it, about one or two operands."""
    subjects, last = _subjects(operands), operands[-1]
    is_tautology = operator == "==" and len(operands) == 2 and operands[0] == last
    is_any_size = operator == ">=" and last == "0" and re.search(r"len\(|\.length$", operands[0])
    if (not subjects and operator in ("==", "exists")) or is_tautology or is_any_size:
        return Claim(Grade.VACUOUS)
    if operator in ("not", "!=", "!==") and any(re.fullmatch(_NOTHING, operand) for operand in operands):
        return Claim(Grade.LOOSE, subjects)
    if operator[0] in "<>" and re.fullmatch(_NUMBER, last):
        number = float(last.replace("_", ""))
        if operator in ("<", ">") and "." not in last:  # a size is whole, so `> 0` is `>= 1`
            step = 1 if re.search(_SIZE, operands[0]) else 0.5
            number += step if operator == ">" else -step
        grade = Grade.LOOSE if operator[0] == ">" and 0 <= number <= 1 else Grade.PARTIAL
        return Claim(grade, subjects, number if operator[0] == ">" else -number)
    if operator == "raises" and operands[0] in ("Exception", "BaseException") and len(operands) == 1:
        return Claim(Grade.LOOSE, frozenset({operator}))
    if operator == "raises":
        return Claim(Grade.EXACT if len(operands) > 1 else Grade.PARTIAL, subjects | {operator})
    if operator == "denies" or (operator == "==" and "false" in map(str.lower, operands)):
        return Claim(Grade.LOOSE, subjects, may_be_exact=True)
    if operator == "exists" or (operator == "==" and "true" in map(str.lower, operands)):
        return Claim(Grade.LOOSE, subjects)
    if operator == "==" and "0" not in operands and any(re.search(_SIZE, operand) for operand in operands):
        return Claim(Grade.EXACT, subjects, is_size=True)
    return Claim(Grade.EXACT if operator == "==" else Grade.PARTIAL, subjects, may_be_exact=operator == "other")


def _subjects(operands: list[str]) -> frozenset[str]:
    unwrapped = (re.sub(rf"{_SIZE}|^str\((.*)\)$", r"\1\2", operand) for operand in operands)
    return frozenset(operand.replace(" ", "") for operand in unwrapped if not re.fullmatch(_LITERAL, operand))


def _split(text: str, separator: str) -> list[str]:
    """Split a text at each separator that is outside strings and brackets."""
    cuts = [0, *(edge for found in re.finditer(separator, _masked(text)) for edge in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _masked(text: str) -> str:
    """Mask whatever is in a string or between brackets with NULs, so that positions stay as they were."""
    depth, parts = 0, []
    for part in re.split(r"([()\[\]{}])", re.sub(_STRING, lambda found: "\0" * len(found[0]), text)):
        if part in (")", "]", "}"):
            depth -= 1
        parts.append("\0" * len(part) if depth > 0 else part)
        if part in ("(", "[", "{"):
            depth += 1
    return "".join(parts)
