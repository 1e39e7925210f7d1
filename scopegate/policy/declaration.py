"""Find the scope that a piece of Markdown declares."""

import os
import re
from collections.abc import Iterable

from scopegate import cache, limits
from scopegate.errors import GateError
from scopegate.model.context import Context, PinnedFiles
from scopegate.model.patterns import (
    Pattern,
    PatternBudget,
    PatternError,
    Patterns,
    check_name_mark,
    escape,
    looks_like_several,
    translate,
)
from scopegate.model.scope import Problem, Scope, Scopes

_MAY_DECLARE = r"(?i)(?:```|~~~)[^\S\n]*scope|(?:allowed|forbidden)\s+paths"
_BULLET = r"(?:[-*+\u2022\u2023\u25e6\u2013\u2014]\s+|\u2022|\d+[.)]\s+)?(?:\[[ xX]\](?:\s+|$))?"
_SETTING = r"(?i)(goal|max[-_ ]?files|max[-_ ]?lines)\s*[:=]\s*(.*)"
_QUOTED = r"""(!?)\s*(?:`+([^`]+)`+|["'\u2018\u201c]([^"\u201d]+)["'\u2019\u201d],?$)(.*)"""
_PASTED_QUOTES = "`\u2018\u2019\u201c\u201d"


def declared_scope(markdown: str, source: str) -> Scope | None:
    """The scope in an issue or a pull request's body, or None if it declares none."""
    if len(markdown) > limits.BODY_CHARACTERS:
        raise GateError(f"The text of {source} is over the limit of {limits.BODY_CHARACTERS:,} characters.")
    if not re.search(_MAY_DECLARE, markdown):
        return None
    entries = cache.remember(_cache_name(markdown), lambda: _entries(markdown))
    return None if entries is None else read_entries(entries, source)


def given_scope(patterns: Iterable[str], source: str = "the command line") -> Scope:
    """A scope from patterns that a person gave one by one, as on a command line."""
    entries = [_in_one_span(_visible(pattern)).strip(_PASTED_QUOTES) for pattern in patterns]
    if len(entries) > limits.PATTERNS:
        raise _too_many(source)
    budget = PatternBudget()
    for pattern in entries:
        try:
            budget.spend(pattern)
            translate(pattern, widely=False)
            check_name_mark(pattern)
            if looks_like_several(pattern):
                raise PatternError("give each pattern by itself, or write `?` for a comma or space in a name")
        except PatternError as error:
            raise GateError(f"The pattern `{pattern[:80]}` can match nothing: {error}.") from None
    return Scope(source, Patterns(entries, allows=True), by_person=True)


def scopes_of(context: Context, given: Iterable[Scope] = ()) -> Scopes:
    """Every scope that applies to a pull request."""
    present = [*map(snapshot_of, context.pinned_files), *given]
    for issue in context.issues:
        if scope := declared_scope(issue.body, "the linked issue"):
            present.append(scope._replace(url=issue.url, author=issue.author, by_person=issue.by_person))
    if scope := declared_scope(context.body, "the pull request"):
        present.append(scope._replace(url=context.url, author=context.author.login if context.author else None))
    pinned = [
        scope._replace(url=pin.url, author=pin.author, by_person=pin.by_person)
        for pin in context.pins
        if (scope := declared_scope(pin.text, f"the scope pinned from {pin.source}"))
    ]
    widened = Patterns((allowance.pattern for allowance in context.allowances), allows=True)
    return Scopes(tuple(present), tuple(pinned), widened)


def snapshot_of(pin: PinnedFiles) -> Scope:
    """The scope of some pinned files. One whose files are not known admits none."""
    patterns = Patterns([escape(path) for path in pin.paths] or ["!**"], allows=True)
    source = f"the scope that `{pin.by}` pinned"
    return Scope(source, patterns, url=pin.url, author=pin.by, by_person=not pin.revoked, is_snapshot=True)


def read_entries(entries: Iterable[tuple[int | None, str]], source: str) -> Scope:
    """A scope from its lines, as people type them: with bullets, backticks, quotes and comments."""
    patterns: list[Pattern] = []
    problems = []
    goal = ""
    most: dict[str, int] = {}
    budget = PatternBudget()
    for line, typed in entries:
        entry = re.sub(f"^{_BULLET}", "", _visible(typed))
        if not entry or entry.startswith("#"):
            continue
        try:
            if not (setting := re.fullmatch(_SETTING, entry.strip("`"))):
                for text in _patterns(entry):
                    if len(patterns) == limits.PATTERNS:
                        raise _too_many(source)
                    budget.spend(text)
                    translate(text, widely=False)
                    check_name_mark(text)
                    patterns.append(Pattern(text, line))
            elif setting[1].lower() == "goal":
                goal = setting[2]
            else:
                unit = "files" if setting[1].lower().endswith("files") else "lines"
                number = _number(setting[2])
                most[unit] = min(number, most.get(unit, number))
        except PatternError as error:
            problems.append(Problem(line, f"`{entry[:80].replace('`', '')}` cannot be used: {error}."))
    if not (patterns or problems or most):
        problems.append(Problem(None, "It lists no path."))
    return Scope(source, Patterns(patterns, allows=True), goal, most.get("files"), most.get("lines"), tuple(problems))


def _visible(typed: str) -> str:
    return typed.replace("\u200b", "").replace("\ufeff", "").strip()


def _in_one_span(entry: str) -> str:
    """Take a name into the backticks of its path. Left outside, it would read as a remark on the whole file."""
    return re.sub(r"`([^`]+)`\s*::\s*(?:`([^`]+)`|([^\s`]+))", r"`\1::\2\3`", entry)


def _too_many(source: str) -> GateError:
    return GateError(f"The scope in {source} has over {limits.PATTERNS:,} patterns. Name folders instead.")


def _number(text: str) -> int:
    digits = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[,_ ]\d{3}){1,4})(?:\s+#.*)?", text)
    if not digits:
        raise PatternError("a budget is a whole number, as in `max-files: 8`")
    return int(re.sub(r"\D", "", digits[1]))


def _patterns(entry: str) -> list[str]:
    if len(entry) > limits.PATTERN_LENGTH:
        raise PatternError(f"it is longer than {limits.PATTERN_LENGTH:,} characters")
    if quoted := re.fullmatch(_QUOTED, _in_one_span(entry)):
        # After a quoted path comes another, or a remark.
        texts = [quoted[1] + (quoted[2] or quoted[3]).strip()]
        if re.fullmatch(r"(?:[\s,]*(?:and\s*)?`[^`]+`)+[.,]?", quoted[4]):
            texts += [quoted[1] + text for text in re.findall(r"`([^`]+)`", quoted[4])]
    else:
        texts = [re.sub(r"\s#.*", "", entry).rstrip(",; \t")]
        _refuse_prose(texts[0])
    return texts


def _refuse_prose(text: str) -> None:
    if re.match(r"[\w -]+:(\s|$)", text):
        raise PatternError("the settings are `goal:`, `max-files:` and `max-lines:`, and any other line is one path")
    has_remark = re.search(r"\s[-\u2013\u2014(]\s?\w+\s|\.\w+:?\s+[-\u2013\u2014(]|\.\w+:\s", text)
    is_sentence = re.sub(r"\{[^{}]*\}", "", text).count(" ") > 1 and not re.search(r"/|\.\w+$", text)
    if looks_like_several(text) or has_remark or is_sentence:
        raise PatternError("write one path a line, in backticks if it has spaces")


def _cache_name(markdown: str) -> str:
    return "scope-" + cache.key(markdown, cache.stamp(os.path.dirname(__file__)))


def _entries(markdown: str) -> list[tuple[int, str]] | None:
    from scopegate.policy.markdown import scope_entries  # slow to import, and a warm check has its answer cached

    return scope_entries(markdown)
