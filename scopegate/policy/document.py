"""YAML read strictly: every scalar stays a string, and whatever YAML would silently misread is an error."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from scopegate import limits
from scopegate.model.scope import Problem

KeyPath = tuple[str | int, ...]

_QUOTE = "Put the value in single quotes, as in '*.pem'."
_NO_BREAK_SPACE = "This line has a no-break space, as pasted from a web page. Type a plain space instead."
_EMPTY = ("", "~", "null", "Null", "NULL")
# Keys that take a list, or one value.
_LISTS = ("forbidden", "protected", "generated", "paths", "allow", "imports", "branches", "verify", "include")


class Document:
    """A parsed YAML text. `value` is the data, and `lines` maps the path of each key and item to its line."""

    def __init__(self, content: bytes) -> None:
        self.value: Any = None
        self.lines: dict[KeyPath, int] = {}
        self.problems: list[Problem] = []
        try:
            events = yaml.parse(content, Loader=yaml.CBaseLoader)
            for event in events:
                if isinstance(event, yaml.DocumentStartEvent):
                    self._document(event, events)
        except yaml.MarkedYAMLError as error:
            self._syntax_error(error, content)
        except yaml.reader.ReaderError as error:
            line = content.count(b"\n", 0, error.position) + 1
            self.problems.append(Problem(line, f"{error.reason}. Save the file as UTF-8 text."))

    def line_of(self, location: KeyPath) -> int | None:
        """The line of a location, or of the nearest one around it."""
        while location and location not in self.lines:
            location = location[:-1]
        return self.lines.get(location)

    def _document(self, start: yaml.Event, events: Iterator[yaml.Event]) -> None:
        value = self._node(next(events), events, ())
        if self.value is not None and value is not None:
            self._problem(start, "`---` starts a second document. Keep the policy in one.")
        elif value is not None:
            self.value = value

    def _node(self, event: yaml.Event, events: Iterator[yaml.Event], at: KeyPath) -> Any:
        if len(at) > limits.POLICY_DEPTH:
            raise yaml.MarkedYAMLError(problem=f"nested over {limits.POLICY_DEPTH} deep", problem_mark=event.start_mark)  # type: ignore[arg-type]
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            self._problem(event, f"YAML reads a value that starts with `*` or `!` as an alias or a tag. {_QUOTE}")
        if isinstance(event, yaml.SequenceStartEvent):
            return self._sequence(events, at)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(events, at)
        if not isinstance(event, yaml.ScalarEvent) or (not event.style and event.value in _EMPTY):
            return None
        if event.style == '"' and re.search(r"[\x00-\x08\x0b\x0c\x1b]", event.value):
            self._problem(event, f"Between double quotes, YAML turns a backslash into a control character. {_QUOTE}")
        if not event.style and ":\u00a0" in event.value:
            self._problem(event, _NO_BREAK_SPACE)
        return event.value.rstrip("\n")

    def _sequence(self, events: Iterator[yaml.Event], at: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(events), yaml.SequenceEndEvent):
            self.lines[(*at, len(items))] = _line(event)
            if _runs_on(event):
                self._problem(event, "This item runs on into the next line. Line up the dashes, or add the comma.")
            if (item := self._node(event, events, (*at, len(items)))) is not None:
                items.append(item)
        return items

    def _mapping(self, events: Iterator[yaml.Event], at: KeyPath) -> dict[str, Any]:
        entries = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            key = str(self._node(event, events, (*at, ""))).lower()
            # Rule ids have hyphens, and every other key has underscores.
            key = key.replace("_", "-") if at[-1:] == ("levels",) else key.replace("-", "_")
            if (*at, key) in self.lines:
                self._problem(event, f"`{key}` is set twice (first on line {self.lines[(*at, key)]}). Merge the two.")
            self.lines[(*at, key)] = _line(event)
            if _runs_on(value := next(events)) and key in _LISTS:
                self._problem(value, "These lines are read as one value. Start each with `- `.")
            entries[key] = self._node(value, events, (*at, key))
        return entries

    def _problem(self, event: yaml.Event, message: str) -> None:
        self.problems.append(Problem(_line(event), message))

    def _syntax_error(self, error: yaml.MarkedYAMLError, content: bytes) -> None:
        mark = error.problem_mark or error.context_mark
        number = mark.line + 1 if mark else 1
        line = b"".join(content.split(b"\n")[number - 1 : number])
        if re.match(rb" *\t", line):
            cure = "Indent with spaces, not tabs."
        elif line.startswith(b"```"):
            cure = "Remove the Markdown fence."
        elif (space := content.find("\u00a0".encode())) >= 0:
            number = content.count(b"\n", 0, space) + 1
            cure = _NO_BREAK_SPACE
        elif re.search(rb"(^|[\s\[,])[*!@{`%&]|[\w/]\[|\\", line):
            cure = _QUOTE
        else:
            cure = "Check the indentation, quotes and brackets here and just above."
        self.problems.append(Problem(number, f"This is not valid YAML ({error.problem}). {cure}"))
        self.value = None


def _runs_on(event: yaml.Event) -> bool:
    """Tell whether an unquoted value spans lines, which YAML then joins with spaces."""
    is_plain = isinstance(event, yaml.ScalarEvent) and event.value and not event.style
    return bool(is_plain and event.end_mark and _line(event) <= event.end_mark.line)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
