"""The format of a rule, in a policy or a built-in pack."""

import re
from typing import Annotated, Any, Literal, Self

import re2
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from scopegate import limits
from scopegate.code.pairing import CHANGES
from scopegate.model.kinds import Kind
from scopegate.model.patterns import PatternError, expand, translate
from scopegate.model.rule import compiled, in_any_file
from scopegate.policy.fields import LevelName, Lower, NamedPatternList, Names, OneOrMany, PatternList, Section


def _regex(text: str) -> str:
    """Refuse an expression that is invalid, or valid and surely not what was meant."""
    if len(text) > limits.PATTERN_LENGTH:
        raise ValueError(f"A regular expression is longer than {limits.PATTERN_LENGTH:,} characters. Make it a list.")
    if text[:1] in tuple("\u2018\u201c") and text[-1] in "\u2019\u201d":
        raise ValueError(f"{text} stands in curly quotes, which YAML takes for part of it. Type straight ones: '.")
    if re.fullmatch(r"/[^/]*[\\(\[|^$*+][^/]*/[gimsu]*|/\w+/[gi]{1,2}", text):
        raise ValueError(f"`{text}` would match its slashes too. Leave them out; `(?i)` at the start ignores case.")
    try:
        compiled(text, across_lines=True)
        regex = compiled(f"(?:{text})", across_lines=True)  # as it stands among others in a list
    except re2.error as error:
        reason = error.args[0].decode(errors="replace").partition(": ")[0]
        if re.search(r"\(\?<?[=!]|\\[1-9]", text):
            cure = "RE2 has no look-around or back-references; `unless` makes exceptions."
        else:
            cure = "Put a backslash before a literal `(`, `[`, `*`, `+` or `?`."
        raise ValueError(f"`{text[:80]}` is not a valid regular expression ({reason}). {cure}") from None
    if regex.search(b"") and regex.search(b"\x01"):
        raise ValueError(f"`{text[:80]}` matches every line. Look for a stray `|`, `?` or `*`.")
    return text


def _fit_together(regexes: list[str]) -> list[str]:
    try:
        compiled("|".join(f"(?:{regex})" for regex in regexes))
    except re2.error:
        raise ValueError("These regular expressions are too large together. Spread them over several rules.") from None
    return regexes


def _one_line(regexes: list[str]) -> list[str]:
    if any("\n" in regex or re.search(r"(?<!\\)\\n", re.sub(r"\[\^[^\]]{0,80}\]", "", regex)) for regex in regexes):
        raise ValueError("This is matched within one line, so a line break never matches. Make it a list.")
    return regexes


def _word(text: str) -> str:
    if not re.fullmatch(r"[^\W_]+", text):
        raise ValueError(f"`{text}` is not one word. Use letters and digits; `signin` also matches `sign_in`.")
    return text


def _definition_names(names: list[str]) -> list[str]:
    if names and names[0].startswith("!"):
        raise ValueError(f"`{names[0]}` excludes from nothing. Put it after the name that it narrows, such as '*'.")
    for name in names:
        if not name.lstrip("! "):
            raise ValueError("A name is empty. Write one such as `Cart.total`, or '*' for all.")
        if re.search(r"/.*::|\.\w+::|^\S*/\S*$", name):
            raise ValueError(f"`{name[:80]}` holds a path. Put that under `paths`, and only the name here.")
        if re.search(r"^\^|\$$|\.\*\w|\\[w.]|\w\|\w|\*\*|^-\s|\n|^['\"]", name):
            raise ValueError(f"`{name[:80]}` is not one name. Its wildcards are `*` and `?`, as in `Cart.add*`.")
        try:
            translate(in_any_file(name), widely=True)
            expand(name)
        except PatternError as error:
            raise ValueError(f"`{name[:80]}` can match nothing: {error}.") from None
    return names


def _many(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


Regexes = Annotated[list[Annotated[str, AfterValidator(_regex)]], OneOrMany, AfterValidator(_fit_together)]
LineRegexes = Annotated[Regexes, AfterValidator(_one_line)]
Status = Literal["added", "modified", "renamed", "deleted"]


class ExampleSection(Section):
    path: str = Field("", description="The changed file. By default, that of the examples.")
    added: str = ""
    removed: str = ""
    imports: str = Field("", description="The path of a file that is newly imported.")
    before: str = Field("", description="The file's whole text before the change.")
    after: str = Field("", description="Its whole text after the change.")
    also: Names = Field([], description="Other files that change with it, as `requires` asks.")
    text: str = Field("", description="A line, an import or a path: whichever the rule looks for.")

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.before or self.after) and (self.added or self.removed):
            raise ValueError("An example has `before` and `after`, or `removed` and `added`, but not both pairs.")
        return self


Examples = Annotated[
    list[Annotated[ExampleSection, BeforeValidator(lambda data: data, json_schema_input_type=str | ExampleSection)]],
    BeforeValidator(_many),
]


class ExamplesSection(Section):
    path: str = Field("", description="The file in which the examples' lines change.")
    match: Examples = Field([], description="Changes on which the rule must fire.")
    ignore: Examples = Field([], description="Changes on which it must not.")


class RuleSection(Section):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
    level: LevelName = "warn"
    message: str
    remedy: str = ""
    subject: str = Field("", description="What the rule is about, in plain words.")
    paths: PatternList = Field([], description="Only files on these paths.")
    words: Annotated[list[Annotated[str, Lower, AfterValidator(_word)]], OneOrMany] = Field(
        [], description="Only files whose path has one of these whole words."
    )
    kinds: Annotated[list[Annotated[Literal[tuple(map(str, Kind))], Lower]], OneOrMany] = Field(  # type: ignore[valid-type]
        [], description="Only files of these kinds."
    )
    status: Annotated[list[Annotated[Status, Lower]], OneOrMany] = Field([], description="Only files so changed.")
    contains: Regexes = Field([], description="Only files whose whole text matches, before or after.")
    definitions: Annotated[Names, AfterValidator(_definition_names)] = Field(
        [], max_length=limits.PATTERNS, description="Only changed definitions with these names, such as `Cart.add*`."
    )
    changes: Annotated[list[Annotated[Literal[CHANGES], Lower]], OneOrMany] = Field(  # type: ignore[valid-type]
        [], description="Only definitions so changed."
    )
    added: LineRegexes = Field([], description="Fire on an added line that matches.")
    removed: LineRegexes = Field([], description="Fire on a removed line that matches.")
    unless: LineRegexes = Field([], description="Pass over matched text that matches this too.")
    net: bool = Field(False, description="Pass over matched text that the change only moves or keeps.")
    imports: PatternList = Field([], description="Fire on a new import of a file on these paths.")
    requires: NamedPatternList = Field([], description="Fire only if nothing on these paths changes too.")
    examples: ExamplesSection = Field(
        default_factory=ExamplesSection.model_construct, description="Run by `scopegate rules test`."
    )

    @model_validator(mode="after")
    def _looks_for_something(self) -> Self:
        choosers = (self.paths, self.words, self.kinds, self.status, self.contains, self.definitions, self.changes)
        if not any((*choosers, self.added, self.removed, self.imports, self.requires)):
            raise ValueError(
                f"The rule `{self.id}` looks for nothing. Give it `paths`, `added`, `removed`, `imports` or `requires`."
            )
        if (self.unless or self.net) and not (self.added or self.removed):
            raise ValueError(f"In the rule `{self.id}`, `unless` and `net` need `added` or `removed`.")
        return self

    @model_validator(mode="after")
    def _can_see_definitions(self) -> Self:
        if not (self.definitions or self.changes):
            return self
        if self.imports:
            raise ValueError(f"In the rule `{self.id}`, `imports` is about whole files. Give it a rule of its own.")
        for each in (*self.examples.match, *self.examples.ignore):
            is_line = each.text and (self.added or self.removed)
            if not (is_line or each.before or each.after or each.added or each.removed):
                raise ValueError(f"The rule `{self.id}` chooses definitions, so an example needs `before` or `after`.")
        return self
