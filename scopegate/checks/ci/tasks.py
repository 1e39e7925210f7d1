"""The steps of task runners, hooks and scripts."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from scopegate.checks.ci.commands import Command
from scopegate.checks.ci.documents import MOST_CHARACTERS, UnreadableError, items, leaves, mapping, text_of
from scopegate.checks.ci.shell import OPTIONS, Purpose, Step, purpose_of
from scopegate.checks.ci.tools import known

Reader = Callable[[Any, str], Iterator[Step]]

_ABOUT_A_TASK = r"desc\w*|summary|help|cwd|dir|inputs|outputs|alias|sources|env"
_CHANGES_FILES = r"(?:fix|watch|update|debug)(?![a-z])"


def reader_for(path: str) -> Reader | None:
    files = known("commands")["task_files"]
    return next((reader for name, reader in _READERS.items() if re.search(files[name], path)), None)


def _pre_commit(data: Any, _: str) -> Iterator[Step]:
    default_stages = mapping(data).get("default_stages")
    for source in items(mapping(data).get("repos")):
        for hook in map(mapping, items(mapping(source).get("hooks"))):
            name = text_of(hook.get("id"))
            purpose = purpose_of(name) or purpose_of(text_of(hook.get("entry")))
            words = (name, *text_of([hook.get("entry"), hook.get("args")]).split())
            may_fail = any(command.may_fail for command in Step.running(name, " ".join(words)).commands)
            command = Command(*(purpose or Purpose("style", name)), words, may_fail)
            is_off = hook.get("stages", default_stages) == ["manual"]
            yield Step(name, (command,), is_gate=bool(purpose), is_off=is_off)


def _table(data: Any, text: str) -> Iterator[Step]:
    """Read the tasks in a table of scripts, and the options that pytest adds to every run."""
    options = []
    values = list(leaves(data))
    forgiven = {key.rpartition(".")[0] for key, value in values if key.endswith(".ignore_error") and value == "true"}
    for key, value in values:
        if key.endswith(".addopts"):
            is_one_argument = not value.startswith("-") and "\n" not in value
            options.append(f'"{value}"' if is_one_argument else value.replace("\n", " "))
        elif name := _task_name(key):
            script = f"run {value}" if key.endswith(("depends", "deps")) else _with_dashes_forgiven(value)
            step = Step.running(name, script, is_gate=False)
            yield step._replace(may_fail=key.rpartition(".")[0] in forgiven)
    if "pytest" in text:
        yield Step.running(OPTIONS, " ".join(["pytest", *options]), is_gate=False)


def _task_name(key: str) -> str | None:
    if re.search(_CHANGES_FILES, key):
        return None
    if key.startswith("testenv") and key.endswith(".commands"):
        return key.removesuffix(".commands")
    found = re.search(r"(?:^|\.)(?:scripts|tasks)\.(.+)", key)
    if not found or any(re.fullmatch(_ABOUT_A_TASK, part) for part in found[1].split(".")[1:]):
        return None
    return found[1]


def _makefile(_: Any, text: str) -> Iterator[Step]:
    recipes: dict[str, list[str]] = {}
    recipe: list[str] = []
    for line in _expanded(text.replace("\\\n", " ")).split("\n"):
        if rule := re.match(r"([\w-]+)(?:[ \t][^:=]*)?:(?!=)([^#]*)", line):
            recipe = recipes.setdefault(rule[1], [])
            recipe += [f"make {need}" for need in rule[2].split()]
        elif line.startswith((" ", "\t")):
            recipe.append(_with_dashes_forgiven(line.strip().lstrip("@")))
        elif not re.match(r"$|#|if|else|endif", line):
            recipe = []
    ignores_errors = bool(re.search(r"(?m)^\.IGNORE:[ \t]*$", text))
    for name, lines in recipes.items():
        yield Step.running(name, "\n".join(lines), is_gate=False)._replace(may_fail=ignores_errors)


def _expanded(makefile: str) -> str:
    """Put in the values of a Makefile's variables, one level deep, so that `$(PYTEST) $(ARGS)` can be read."""
    values: dict[str, list[str]] = {"MAKE": ["make"]}
    for name, value in re.findall(r"(?m)^(?:export )?(\w+)[ \t]*[:?+]?=([^#\n]*)", makefile):
        values.setdefault(name, []).append(value.strip())
    joined = {name: " ".join(parts) for name, parts in values.items()}
    reference = r"\$[({](\w+)[)}]"
    if sum(len(joined.get(name, "")) for name in re.findall(reference, makefile)) > MOST_CHARACTERS:
        raise UnreadableError("is too large to read")
    return re.sub(reference, lambda found: joined.get(found[1], found[0]), makefile)


def _with_dashes_forgiven(script: str) -> str:
    """Respell the leading `-` with which make, just and tox let a command fail."""
    return re.sub(r"(?m)^-(?: |@|(?=\w\w))(.*)", r"\1 || true", script)


def _script(_: Any, text: str) -> Iterator[Step]:
    yield Step.running("", text, is_gate=False)


def _rspec_options(_: Any, text: str) -> Iterator[Step]:
    yield Step.running(OPTIONS, " ".join(["rspec", *re.sub(r"(?m)^#.*", "", text).split()]), is_gate=False)


_READERS: dict[str, Reader] = {
    "pre_commit": _pre_commit,
    "table": _table,
    "makefile": _makefile,
    "script": _script,
    "rspec_options": _rspec_options,
}
