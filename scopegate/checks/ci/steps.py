"""The steps that run checks, from CI files, task runners and hooks."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from scopegate.checks.ci.commands import Command, commands_in, purpose_of
from scopegate.checks.ci.documents import items, leaves, mapping, text_of

WORKFLOW = r"^\.github/workflows/[^/]+\.ya?ml$"
GATING_EVENTS = frozenset({"pull_request", "pull_request_target", "merge_group", "push", "workflow_call"})
OPTIONS = "addopts"  # the name of the step that stands for every run of pytest
_NEVER = r"(?:\$\{\{)?\s*false\s*(?:&&.*)?(?:\}\})?|.*&&\s*false\s*(?:\}\})?"
_TASK_KEYS = (
    r"(?:^|\.)(?:scripts|tasks)\.(?!.*\.(?:desc\w*|help|cwd|dir|inputs|outputs|alias|sources|env\b.*)$)(.+)"
    r"|(testenv.*)\.commands$"
)


class Step(NamedTuple):
    """`is_gate` if nothing else decides whether it runs: a script, by contrast, may be called by nobody."""

    name: str
    commands: tuple[Command, ...]
    is_gate: bool = True
    may_fail: bool = False
    is_off: bool = False
    condition: str = ""
    job: str = ""
    systems: frozenset[str] = frozenset()
    folder: str = ""
    is_idle: bool = False  # it runs nothing that could fail


Reader = Callable[[Any, str], Iterator[Step]]


def reader_for(path: str) -> Reader | None:
    return next((reader for regex, reader in _READERS if re.search(regex, path)), None)


def steps_in(path: str, data: Any, text: str) -> list[Step]:
    reader = reader_for(path)
    return list(reader(data, text)) if reader and text else []


def _step(name: str, script: str, is_gate: bool = True) -> Step:
    is_idle = bool(re.fullmatch(r"(?:\s*(?:@?echo\b[^\n;&|]*|true|:|exit 0)\s*(?:&&|;|\n|$)){1,5}", script[:500]))
    return Step(name, tuple(commands_in(script)), is_gate, is_idle=is_idle)


def workflow_steps(data: Any, text: str) -> Iterator[Step]:
    is_gate = not GATING_EVENTS.isdisjoint(map(str, items(mapping(data).get("on"))))
    for name, value in mapping(mapping(data).get("jobs")).items():
        job = mapping(value)
        runners = text_of([job.get("runs-on"), mapping(job.get("strategy")).get("matrix")]).lower()
        systems = frozenset(system for system in ("windows", "macos") if system in runners)
        for step in items(job.get("steps")) or [{"uses": job.get("uses")}]:
            yield _github_step(mapping(step), job, is_gate)._replace(job=name, systems=systems)
    if "PYTEST_ADDOPTS" in text:
        options = (value for key, value in leaves(data) if key.endswith(".PYTEST_ADDOPTS"))
        yield _step(OPTIONS, " ".join(["pytest", *options]), is_gate=False)


def _action(data: Any, _: str) -> Iterator[Step]:
    for step in items(mapping(mapping(data).get("runs")).get("steps")):
        yield _github_step(mapping(step), {}, is_gate=True)


def _github_step(step: dict[str, Any], job: dict[str, Any], is_gate: bool) -> Step:
    name, uses, inputs = text_of(step.get("name")), text_of(step.get("uses")), mapping(step.get("with"))
    found = _step(name, text_of([step.get("run"), inputs.get("command"), inputs.get("run")]), is_gate)
    if purpose := purpose_of(uses.partition("/")[2]):
        words = (uses.partition("@")[0], *text_of(inputs.get("args")).split())
        found = found._replace(commands=(Command(*purpose, words),))
    elif step.get("run") and not (found.commands or found.is_idle) and _is_named_a_check(name, "id" in step):
        found = found._replace(commands=(Command((purpose_of(name) or ("style", ""))[0], "", (name,)),))
    conditions = [text_of(each.get("if")).strip() for each in (job, step)]
    return found._replace(
        may_fail=any(text_of(each.get("continue-on-error")).lower() not in ("", "false") for each in (job, step)),
        is_off=any(re.fullmatch(_NEVER, condition[:500]) for condition in conditions),
        folder=text_of(step.get("working-directory") or mapping(job.get("defaults")).get("run")),
        condition=" ".join(filter(None, conditions)),
    )


def _is_named_a_check(name: str, has_outputs: bool) -> bool:
    """A step such as "Check for changes" only informs those after it."""
    is_test = re.match(r"(?i)(?:run .{0,60}\b|smoke.)?tests?\b", name)
    return bool(is_test or (not has_outputs and re.match(r"(?i)(?:check|verify|validate|lint) (?!out|if|wh)", name)))


def _gitlab(data: Any, _: str) -> Iterator[Step]:
    for name, value in mapping(data).items():
        job = mapping(value)
        step = _step(name, text_of(job.get("script")))
        may_fail = job.get("allow_failure", "false") != "false"
        yield step._replace(may_fail=may_fail, is_off=job.get("when") in ("manual", "never"))


def _circleci(data: Any, _: str) -> Iterator[Step]:
    return (_step("", value) for key, value in leaves(data) if key.endswith((".run", ".run.command")))


def _pre_commit(data: Any, _: str) -> Iterator[Step]:
    for source in items(mapping(data).get("repos")):
        for hook in map(mapping, items(mapping(source).get("hooks"))):
            name = text_of(hook.get("id"))
            purpose = purpose_of(name) or purpose_of(text_of(hook.get("entry")))
            command = Command(
                *(purpose or ("style", name)), (name, *text_of([hook.get("entry"), hook.get("args")]).split())
            )
            yield Step(name, (command,), is_gate=bool(purpose), is_off=hook.get("stages") == ["manual"])


def _tasks(data: Any, text: str) -> Iterator[Step]:
    options = []
    for key, value in leaves(data):
        if key.endswith(".addopts"):
            options.append(value.replace("\n", " ") if value[:1] == "-" or "\n" in value else f'"{value}"')
        elif (found := re.search(_TASK_KEYS, key[:300])) and not re.search(r"fix|watch|update|debug", key):
            yield _step(found[1] or found[2], f"run {value}" if key.endswith(("depends", "deps")) else value, False)
    if "pytest" in text:
        yield _step(OPTIONS, " ".join(["pytest", *options]), is_gate=False)


def _makefile(_: Any, text: str) -> Iterator[Step]:
    for name, needs, recipe in re.findall(
        r"(?m)^([\w-]+)(?:[ \t][^:=\n]*)?:(?!=)(.*)((?:\n[ \t].*)*)", text.replace("\\\n", " ")
    ):
        lines = [re.sub(r"^@?-(.*)", r"\1 || true", line.strip()).lstrip("@") for line in recipe.split("\n")]
        script = "\n".join([*(f"make {need}" for need in needs.partition("#")[0].split()), *lines])
        yield _step(name, script.replace("$(MAKE)", "make").strip(), is_gate=False)


def _script(_: Any, text: str) -> Iterator[Step]:
    yield _step("", text, is_gate=False)


_READERS: tuple[tuple[str, Reader], ...] = (
    (WORKFLOW, workflow_steps),
    (r"(?:^|/)action\.ya?ml$", _action),
    (r"\.gitlab-ci\.ya?ml$|^\.gitlab/ci/.*\.ya?ml$", _gitlab),
    (r"^\.circleci/.*\.ya?ml$", _circleci),
    (r"(?:^|/)\.pre-commit-config\.ya?ml$", _pre_commit),
    (
        r"(?:^|/)(?:package\.json|deno\.json|(?:pyproject|pixi|\.?mise|pytest)\.toml|(?:tox|pytest)\.ini|setup\.cfg|Taskfile\.ya?ml)$",
        _tasks,
    ),
    (r"(?i)(?:^|/)(?:makefile|\.?justfile)$|\.mk$", _makefile),
    (r"^\.(?:husky|ci)/[^.]+(?:\.sh)?$|(?:^|/)(?:scripts?|ci)/(?:run[_-])?(?:tests?|lint|check|ci)(?:\.sh)?$", _script),
)
