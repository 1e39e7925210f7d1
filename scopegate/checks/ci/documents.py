"""Settings files of every format as plain data: mappings, lists and strings.

Each format is read as leniently as the tools that use it, so that a file which works is never left unread.
"""

import configparser
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from xml.parsers import expat

from scopegate.checks.ci import scripted
from scopegate.languages import language_of
from scopegate.model.paths import name_of

MOST_LEVELS = 64
MOST_VALUES = 100_000
MOST_CHARACTERS = 32 * 1024 * 1024

_TOO_DEEP = "is nested too deep to read"
_SCOPES = ("files", "module", "includes", "text")
_JSON_STRING = r'("(?:\\.|[^"\\])*"?)'
_XML_NAMES = ("artifactId", "Id")


class UnreadableError(Exception):
    """A file cannot be read. The message completes a sentence that starts with the file's name."""


class SettingsFile(NamedTuple):
    data: Any
    is_partial: bool = False


def load(path: str, text: str) -> SettingsFile:
    """Parse a file by its name. One of no known format, such as a shell script, has no data."""
    name, text = name_of(path).lower(), text.replace("\r", "\n")
    try:
        if language_of(name).name in ("JavaScript", "TypeScript") or name.endswith(".json5"):
            data, has_errors = scripted.javascript(name, text)
            return SettingsFile(expanded(data), is_partial=has_errors)
        for pattern, title, parse in _FORMATS:
            if re.search(pattern, name):
                return SettingsFile(expanded(_parsed(parse, text, title)))
    except RecursionError as error:
        raise UnreadableError(_TOO_DEEP) from error
    return SettingsFile(None)


def expanded(data: Any) -> Any:
    """Copy data as mappings, lists and strings, with every shared part written out. It must be within the limits."""
    return _Flattener().plain(data)


def leaves(data: Any, at: str = "") -> Iterator[tuple[str, str]]:
    """Yield each value with its dotted key.

    A mapping in a list that holds only for some files or messages has the first of those in its key, in brackets.
    """
    if isinstance(data, dict):
        for key, value in data.items():
            yield from leaves(value, f"{at}.{key}" if at and key else at or key)
    elif isinstance(data, list):
        for item in data:
            yield from leaves(item, at + _scope_of(item))
    elif data is not None:
        yield at, data


def mapping(data: Any) -> dict[str, Any]:
    return data if isinstance(data, dict) else {}


def items(data: Any) -> list[Any]:
    """Make a list, where a format takes one value, a list or a mapping's keys alike."""
    if isinstance(data, list | dict):
        return list(data)
    return [data] if data else []


def names_in(data: Any) -> set[str]:
    return set(map(str, items(data)))


def text_of(data: Any) -> str:
    return "\n".join(value for _, value in leaves(data))


def _scope_of(item: Any) -> str:
    for key in _SCOPES:
        if (scope := items(mapping(item).get(key))) and isinstance(scope[0], str):
            return f"[{scope[0]}]"
    return ""


def _parsed(parse: Callable[[str], Any], text: str, title: str) -> Any:
    try:
        return parse(text)
    except (ValueError, configparser.Error, expat.ExpatError) as error:
        raise UnreadableError(f"is not valid {title}") from error


class _Flattener:
    """Makes every scalar a string and applies YAML's merge keys. It counts, since aliases can multiply a document."""

    def __init__(self) -> None:
        self._values = self._characters = 0

    def plain(self, value: Any, level: int = 0, key_length: int = 0) -> Any:
        self._values += 1
        self._characters += key_length + (len(value) if isinstance(value, str) else 0)
        if level > MOST_LEVELS:
            raise UnreadableError(_TOO_DEEP)
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            raise UnreadableError("is too large to read")
        if isinstance(value, list):
            return [self.plain(item, level + 1, key_length + len(_scope_of(item))) for item in value]
        if isinstance(value, dict):
            own = {_text(key): self.plain(item, level + 1, key_length + len(key)) for key, item in value.items()}
            bases = own.pop("<<", [])
            for base in bases if isinstance(bases, list) else [bases]:
                own.update({key: item for key, item in mapping(base).items() if key not in own})
            return own
        return None if value is None else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # an escape can spell half a surrogate pair
    return str(value).lower()


def _yaml(text: str) -> Any:
    """Read YAML from its events, since PyYAML's composer refuses an anchor that is defined twice.

    Several documents are read as one: GitLab puts a header in the first, and others end a file with `---`.
    """
    import yaml

    anchors: dict[str | None, Any] = {}
    open_nodes: list[tuple[str | None, list[Any]]] = [(None, [])]
    try:
        for event in yaml.parse(_for_libyaml(text), Loader=yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((event.anchor, []))
                if len(open_nodes) > MOST_LEVELS + 1:
                    raise UnreadableError(_TOO_DEEP)
            elif isinstance(event, yaml.AliasEvent):
                open_nodes[-1][1].append(anchors[event.anchor])
            elif isinstance(event, yaml.ScalarEvent):
                anchors[event.anchor] = event.value
                open_nodes[-1][1].append(event.value)
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, children = open_nodes.pop()
                anchors[anchor] = _pairs(children) if isinstance(event, yaml.MappingEndEvent) else children
                open_nodes[-1][1].append(anchors[anchor])
    except (yaml.YAMLError, KeyError) as error:
        raise ValueError from error
    return {key: value for document in open_nodes[0][1] for key, value in mapping(document).items()}


def _pairs(children: list[Any]) -> dict[str, Any]:
    return {key: value for key, value in zip(children[::2], children[1::2], strict=True) if isinstance(key, str)}


def _for_libyaml(text: str) -> str:
    """Respell what YAML 1.2 and CI services accept and libyaml does not: some tabs, characters and anchors' names."""
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", text)
    text = re.sub(r"(?i)\\ud[89a-f][\da-f]{2}", r"\\ufffd", text)
    text = re.sub(r"(?m)^\t[ \t]*(?=#|$)", "", text)
    text = re.sub(r"(?m)^( +)\t[ \t]*", r"\1", text).replace("-\t", "- ").replace("- \t", "- ")
    dotted = {name for name in re.findall(r"[:-] +&([\w./-]+)", text) if not re.fullmatch(r"[\w-]+", name, re.ASCII)}
    return re.sub(r"(?<=[&*])[\w./-]+", lambda name: name[0].encode().hex() if name[0] in dotted else name[0], text)


def _json(text: str) -> Any:
    """Read JSON with comments and trailing commas."""
    loads = partial(json.loads, strict=False, parse_int=str, parse_float=str)
    with suppress(ValueError):  # most files have neither, and taking them out is a hundred times as slow
        return loads(text)
    text = re.sub(rf"{_JSON_STRING}|//.*|/\*(?s:.*?)(?:\*/|\Z)|[^\S\n]", r"\1", text)
    text = re.sub(rf"{_JSON_STRING}|,(?=\s*[\]}}])", r"\1", text)
    return loads(text.strip() or "{}")


def _json_or_yaml(text: str) -> Any:
    return _json(text) if text.lstrip().startswith(("{", "/")) else _yaml(text)


def _toml(text: str) -> Any:
    import tomli  # the standard library's reader knows only TOML 1.0

    return tomli.loads(text)


def _ini(text: str) -> dict[str, dict[str, str]]:
    """Read INI. Keys ahead of the first section, as in a properties file, come under an empty name."""
    parser = configparser.RawConfigParser(strict=False, allow_no_value=True, inline_comment_prefixes=("#", ";"))
    text = re.sub(r"(?<=\S)[^\S\n]+", " ", text)  # configparser takes quadratic time over a run of spaces
    try:
        parser.read_string(f"[ ]\n{text}")
    except AttributeError as error:  # what it raises for an indented line under a bare key
        raise ValueError from error
    return {section.strip(): dict(parser[section]) for section in parser.sections()}


def _properties(text: str) -> dict[str, dict[str, str]]:
    """Read INI in which indentation means nothing, and a backslash continues a line."""
    return _ini("\n".join(line.strip() for line in text.replace("\\\n", "").split("\n")))


def _editorconfig(text: str) -> list[dict[str, str]]:
    sections = _properties(text).items()
    return [
        keys if re.fullmatch(r"(?:\*+(?:\.[\w{},]+)?)?", glob) else {**keys, "files": glob} for glob, keys in sections
    ]


def _xml(text: str) -> Any:
    """Read XML. An element is a mapping of its attributes and children, with its text under an empty key."""
    open_elements: list[tuple[dict[str, Any], list[str]]] = [({}, [])]

    def start(_: str, attributes: dict[str, str]) -> None:
        open_elements.append(({name: [value] for name, value in attributes.items()}, []))

    def end(tag: str) -> None:
        element, pieces = open_elements.pop()
        if content := "".join(pieces).strip():
            element[""] = content
        if element.get("Condition") != ["false"]:
            open_elements[-1][0].setdefault(tag, []).append(_named(element))

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # so that an undeclared entity is skipped: Maven knows those of HTML
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: open_elements[-1][1].append(piece)
    parser.Parse(text.strip() or "<empty/>", True)
    return open_elements[0][0]


def _named(element: dict[str, Any]) -> Any:
    """Put an element under what tells it from its siblings, such as a Maven plugin's name."""
    if element.keys() == {""}:
        return element[""]
    for key in _XML_NAMES:
        if isinstance(name := element.get(key, [None])[0], str):
            return {name: element}
    return element


def _ignore_file(text: str) -> dict[str, list[str]]:
    return {"ignore": [line.strip() for line in text.split("\n") if line.strip() and line[0] not in "#!"]}


_FORMATS: tuple[tuple[str, str, Callable[[str], Any]], ...] = (
    (r"\.ya?ml$|^\.yamllint$|^\.clang-tidy$", "YAML", _yaml),
    (r"\.jsonc?$", "JSON", _json),
    (r"\.toml$", "TOML", _toml),
    (r"\.(?:ini|cfg)$|^\.?(?:coveragerc|flake8|pylintrc)$", "INI", _ini),
    (r"\.properties$", "INI", _properties),
    (r"\.(?:editorconfig|globalconfig)$", "INI", _editorconfig),
    (r"^\.\w+rc$", "JSON or YAML", _json_or_yaml),
    (r"\.(?:xml|xml\.dist|\w\wproj|props|targets|ruleset|runsettings)$", "XML", _xml),
    (r"\.gradle(?:\.kts)?$|^jenkinsfile", "Groovy or Kotlin", scripted.blocks),
    (r"\.neon(?:\.dist)?$", "NEON", scripted.outline),
    (r"^\.\w+ignore$", "text", _ignore_file),
)
