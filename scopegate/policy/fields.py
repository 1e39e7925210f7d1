"""The building blocks of the policy's schema."""

import difflib
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from scopegate import limits
from scopegate.errors import GateError
from scopegate.model.patterns import (
    PatternBudget,
    PatternError,
    check_name_mark,
    looks_like_several,
    split_name,
    translate,
)

_SMART_QUOTES = "\u2018\u2019\u201c\u201d"


class Section(BaseModel):
    """A mapping with known keys. An empty value means the default."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = {field.alias or name for name, field in cls.model_fields.items()}
        return {key: value for key, value in data.items() if value is not None or key not in known}


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Name the choice that a misspelt word was meant to be, or else list them all."""
    known = sorted(choices)
    anagrams = [name for name in known if sorted(name) == sorted(word)]
    close = anagrams or difflib.get_close_matches(word, known, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"Choose from: {', '.join(known)}."


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _unquoted(text: str) -> str:
    """Strip the curly quotes of editors and chat tools, which YAML takes for part of the value."""
    return text.strip().strip(_SMART_QUOTES + "`")


def _pattern(text: str, info: ValidationInfo) -> str:
    """Check one path pattern. The validation's context is the budget that all of a policy's patterns share."""
    text, budget = _unquoted(text), info.context or PatternBudget()
    if budget.is_spent:  # the pattern that spent it has said so
        return text
    try:
        budget.spend(text)
        translate(text, widely=True)
        check_name_mark(text)
    except PatternError as error:
        raise ValueError(f"`{text[:80]}` can match nothing: {error}.") from None
    except GateError as error:
        raise ValueError(str(error)) from None
    if looks_like_several(text) or re.search(r"^-\s|\u2022|\n|\s-\S*/|\s-\s.*\*", text):
        raise ValueError(
            f"`{' '.join(text.split())}` looks like several patterns or a pasted bullet. Give each its own `- ` line."
        )
    if text.count("{") != text.count("}"):
        raise ValueError(f"`{text}` has an unmatched brace. Put the whole pattern in single quotes.")
    if re.search(r"^!?['\"]|['\"]$", text):
        raise ValueError(f"`{text}` has a stray quote. Put the whole pattern in one pair of single quotes.")
    return text


def _not_only_exclusions(patterns: list[str]) -> list[str]:
    if patterns and patterns[0].startswith("!"):
        raise ValueError(f"`{patterns[0]}` excludes from nothing. Put it after the pattern that it narrows.")
    return patterns


def _only_paths(patterns: list[str]) -> list[str]:
    if named := next((pattern for pattern in patterns if split_name(pattern)[1]), None):
        raise ValueError(
            f"`{named}` names a definition, which this key cannot. A rule chooses them with `definitions`."
        )
    return patterns


def _who(text: str) -> str:
    name = _unquoted(text).lower()
    if re.fullmatch(r"(agent|bot):\s*[\w.*-]+(\[bot\])?|codeowners", name):
        return name.replace(" ", "").removesuffix("[bot]")
    if re.fullmatch(r"@?[\w-]+\[bot\]", name):
        return f"bot:{name.removeprefix('@').removesuffix('[bot]')}"
    if re.fullmatch(r"@?[\w-]+(/[\w.-]+)?", name):
        return "@" + name.removeprefix("@")
    raise ValueError(f"`{text}` names nobody. Write '@login', '@org/team', 'agent:NAME' or 'bot:NAME'.")


def _code_name(text: str) -> str:
    """Check a name from the team's code. It may be pasted with the marks of a decorator or of a call."""
    name = _unquoted(text).removeprefix("@").removesuffix("()")
    if not re.fullmatch(r"[^\W\d][\w-]*[?!]?", name) or len(name) < 3:
        raise ValueError(
            f"`{' '.join(text.split())[:80]}` is not one name. Write a name of three letters or more, such as "
            "`require_staff`, with no receiver, arguments or wildcard."
        )
    return name


Lower = BeforeValidator(_lower)
OneOrMany = BeforeValidator(_listed)
LevelName = Annotated[Literal["off", "note", "warn", "review", "forbid"], Lower]
Count = Annotated[int, Field(ge=0)]
Texts = Annotated[list[Annotated[str, AfterValidator(str.strip)]], OneOrMany]
Names = Annotated[list[Annotated[str, AfterValidator(_unquoted)]], OneOrMany]
CodeNames = Annotated[list[Annotated[str, AfterValidator(_code_name)]], OneOrMany]
Who = Annotated[list[Annotated[str, AfterValidator(_who)]], OneOrMany]
NamedPatternList = Annotated[
    list[Annotated[str, AfterValidator(_pattern)]],
    Field(max_length=limits.PATTERNS),
    OneOrMany,
    AfterValidator(_not_only_exclusions),
]
PatternList = Annotated[NamedPatternList, AfterValidator(_only_paths)]
