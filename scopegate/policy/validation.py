"""Check a policy's text, and say everything that is wrong with it at once."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from scopegate.model.catalog import CATALOG
from scopegate.model.patterns import PatternBudget
from scopegate.model.scope import Problem
from scopegate.policy.document import Document, KeyPath
from scopegate.policy.fields import Names, suggestion
from scopegate.policy.schema import PolicyFile

_EXPECTED = {
    "list_type": "should be a list, with one `- item` a line",
    "dict_type": "should be `key: value` pairs",
    "model_type": "should be `key: value` pairs",
    "string_type": "should be one piece of text. Put it in single quotes",
    "int_parsing": "should be a whole number, such as 800",
    "missing": "is required. Add it",
    "too_short": "is empty. Add an entry",
}


def validate(content: bytes) -> dict[str, Any]:
    """Return as JSON either the `problems`, or the complete `data` with the `lines` of its keys."""
    document = Document(content)
    problems = list(document.problems)
    unreadable = {problem.line for problem in problems}
    try:
        settings = {} if document.value is None else document.value
        data = PolicyFile.model_validate(settings, context=PatternBudget()).model_dump()
    except ValidationError as invalid:
        found = (Problem(document.line_of(error["loc"]) or 1, _explain(error)) for error in invalid.errors())
        problems += [problem for problem in found if problem.line not in unreadable]
    problems += _unknown_rules(document, document.value)
    problems += _unindented_floor(document)
    if problems:
        return {"problems": sorted(problems, key=lambda problem: problem.line or 0)}
    return {"data": data, "lines": {_dotted(location): line for location, line in document.lines.items()}}


def _unindented_floor(document: Document) -> Iterator[Problem]:
    """Refuse an empty `floor` with a key right below it. That key would apply only where a repository has no policy."""
    line = document.lines.get(("floor",))
    if line and document.value and document.value.get("floor") is None and line + 1 in document.lines.values():
        yield Problem(line, "`floor` is empty. Indent the keys that belong to it, or remove it.")


def _dotted(location: KeyPath) -> str:
    return ".".join(map(str, location))


def _explain(error: ErrorDetails) -> str:
    location = error["loc"]
    name = f"`{_dotted(tuple(part for part in location if isinstance(part, str)))}`" if location else "The policy"
    if error["type"] == "extra_forbidden":
        if location[-2:-1] in (("agents",), ("floor",)) and location[-1] in PolicyFile.model_fields:
            return f"`{location[-1]}` cannot stand in `{location[-2]}`, which can only tighten. Move it out of there."
        return f"There is no key {name}. {suggestion(str(location[-1]), _keys_at(location[:-1]))}"
    if not location and isinstance(error["input"], str):
        return "The policy should be `key: value` pairs, with a space after the colon."
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "literal_error":
        return f"{name} cannot be `{error['input'] or ''}`. Write {error['ctx']['expected']}."
    if error["type"] == "string_pattern_mismatch" and location[-1] == "id":
        return f"{name} cannot be `{error['input']}`. Write lower-case words joined by hyphens, as in `no-old-client`."
    expected = _EXPECTED.get(error["type"]) or error["msg"].removeprefix("Input ").removeprefix("String ")
    return f"{name} {expected}."


def _keys_at(location: KeyPath) -> list[str]:
    section: Any = PolicyFile
    for part in location:
        if isinstance(part, str):
            section = section.model_fields[part].annotation
            while not (isinstance(section, type) and issubclass(section, BaseModel)):
                section = get_args(section)[0]
    return [field.alias or name for name, field in section.model_fields.items()]


def _unknown_rules(document: Document, section: Any, at: KeyPath = (), outer: Iterable[str] = ()) -> Iterator[Problem]:
    """Check the ids of a section's rules and levels. A floor stands alone, so it cannot name the rules around it."""
    if not isinstance(section, dict):
        return
    known, rules = {*CATALOG, *outer}, section.get("rules")
    for index, rule in enumerate(rules if isinstance(rules, list) else ()):
        if isinstance(rule, dict) and isinstance(id := rule.get("id"), str):
            if id in known:
                line = document.line_of((*at, "rules", index, "id"))
                yield Problem(line, f"The rule id `{id}` is taken. Choose another.")
            known.add(id)
    for location, line in document.lines.items():
        is_here = location[: len(at)] == at and location[len(at) : len(at) + 1] in (("levels",), ("trust",))
        if is_here and location[-2:-1] == ("levels",) and location[-1] not in known:
            yield Problem(line, f"There is no rule `{location[-1]}`. {suggestion(str(location[-1]), known)}")
    for location, id in _required_rules(section):
        if id not in known:
            yield Problem(document.line_of((*at, *location)), f"There is no rule `{id}`. {suggestion(id, known)}")
    yield from _unknown_rules(document, section.get("agents"), (*at, "agents"), known)
    yield from _unknown_rules(document, section.get("floor"), (*at, "floor"))


def _required_rules(settings: Any) -> Iterator[tuple[KeyPath, str]]:
    """List the rules that `approvals.require` names, each with its place. The schema reports any other fault."""
    approvals = settings.get("approvals") if isinstance(settings, dict) else None
    entries = approvals.get("require") if isinstance(approvals, dict) else None
    for index, entry in enumerate(entries if isinstance(entries, list) else ()):
        with suppress(ValidationError):
            ids = TypeAdapter(Names).validate_python(entry.get("rules") if isinstance(entry, dict) else None)
            yield from ((("approvals", "require", index, "rules", number), id) for number, id in enumerate(ids))
