"""The steps and triggers of CI systems."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from scopegate.checks.ci.commands import BUILD, Command
from scopegate.checks.ci.documents import expanded, items, leaves, mapping, names_in, text_of
from scopegate.checks.ci.shell import OPTIONS, Step, purpose_of
from scopegate.checks.ci.tools import known

GITHUB = "github"
GATING_EVENTS = frozenset({"pull_request", "pull_request_target", "merge_group", "push", "workflow_call"})

_COMPOSITE_ACTION = "action"
_WORKFLOW = r"\.(?:github|gitea|forgejo)/workflows/[^/]+\.ya?ml"
_FALSE = r"(?:false|0|1==[02]|0==1|!true|eq\((?:1,[02]|0,1|true,false)\))"
_NEVER = rf"{_FALSE}(?:&&[^|]*)?|[^|]*&&{_FALSE}|and\({_FALSE},.*|and\(.*,{_FALSE}\)"


class System(NamedTuple):
    """One table of known/pipelines.toml, which describes the fields."""

    files: str
    scripts: str
    content: str = ""
    names: Sequence[str] = ()
    may_fail: Mapping[str, str] = {}
    off: Mapping[str, str] = {}
    conditions: Sequence[str] = ()
    forgiving: str = ""


_SYSTEMS: dict[str, System] = {name: System(**table) for name, table in known("pipelines")["systems"].items()}


def system_of(path: str, text: str) -> str:
    """Name the CI system that reads a file, if any does."""
    if re.fullmatch(_WORKFLOW, path):
        return GITHUB
    if re.search(r"(?:^|/)action\.ya?ml$", path):
        return _COMPOSITE_ACTION
    for name, system in _SYSTEMS.items():
        if re.search(system.files, path):
            return name
        if system.content and path.endswith((".yml", ".yaml")) and re.search(system.content, text):
            return name
    return ""


def steps_in(system: str, data: Any, text: str) -> Iterator[Step]:
    data = mapping(data)
    if system == GITHUB:
        yield from _workflow(data)
    elif system == _COMPOSITE_ACTION:
        for step in items(mapping(data.get("runs")).get("steps")):
            yield _github_step(mapping(step), {}, is_gate=True)
    elif system == "gitlab":
        yield from _gitlab(data, text)
    elif system == "circleci":
        yield from _circleci(data)
    else:
        is_gate = system != "azure" or bool(triggers_of(system, data))
        yield from _walk(_SYSTEMS[system], data, Step("", (), is_gate))


def triggers_of(system: str, data: Any) -> dict[str, dict[str, Any]]:
    """Map each event that starts a pipeline to its filters, in the words of GitHub Actions."""
    data = mapping(data)
    if system == GITHUB:
        return {event: mapping(mapping(data.get("on")).get(event)) for event in names_in(data.get("on"))}
    if system == "azure":
        triggers = {"push": data.get("trigger"), "pull_request": data.get("pr")}
        return {event: _azure_filters(trigger) for event, trigger in triggers.items() if trigger != "none"}
    return {}


def jobs_of(workflow: Any) -> dict[str, dict[str, Any]]:
    return {name: mapping(job) for name, job in mapping(mapping(workflow).get("jobs")).items()}


def steps_of(job: dict[str, Any]) -> list[dict[str, Any]]:
    """List the steps of a workflow's job. One that calls another workflow is its own only step."""
    return [mapping(step) for step in items(job.get("steps"))] or [job]


def _workflow(data: dict[str, Any]) -> Iterator[Step]:
    is_gate = not GATING_EVENTS.isdisjoint(triggers_of(GITHUB, data))
    for name, job in jobs_of(data).items():
        runners = text_of([job.get("runs-on"), mapping(job.get("strategy")).get("matrix")]).lower()
        platforms = frozenset(platform for platform in ("windows", "macos") if platform in runners)
        job = {"defaults": data.get("defaults"), **job}
        for step in steps_of(job):
            yield _github_step(step, job, is_gate)._replace(job=name, platforms=platforms)
    if options := [value for key, value in leaves(data) if key.endswith(".PYTEST_ADDOPTS")]:
        yield Step.running(OPTIONS, " ".join(["pytest", *options]), is_gate=False)


def _github_step(step: dict[str, Any], job: dict[str, Any], is_gate: bool) -> Step:
    name, uses, inputs = text_of(step.get("name")), text_of(step.get("uses")), mapping(step.get("with"))
    found = Step.running(name, text_of([step.get("run"), inputs.get("command"), inputs.get("run")]), is_gate)
    action = uses.partition("@")[0]
    if purpose := purpose_of(action.partition("/")[2]):
        words = (action, *text_of(inputs.get("args")).split())
        found = found._replace(commands=(Command(*purpose, words),))
    elif action == "docker/build-push-action":
        found = found._replace(commands=(Command(BUILD, "build", (action,)),))
    elif step.get("run") and not (found.checks or found.is_idle) and _is_named_a_check(name, "id" in step):
        purpose = purpose_of(name)
        found = found._replace(
            commands=(*found.commands, Command(purpose.purpose if purpose else "style", "", (name,)))
        )
    defaults = mapping(mapping(job.get("defaults")).get("run"))
    conditions = [text_of(each.get("if")).strip() for each in (job, step)]
    return found._replace(
        may_fail=any(text_of(each.get("continue-on-error")).lower() not in ("", "false") for each in (job, step)),
        is_off=any(map(_is_never, conditions)),
        has_pipefail=bool(step.get("shell", defaults.get("shell"))),  # only the unnamed default shell lacks it
        folder=text_of(step.get("working-directory") or defaults.get("working-directory")),
        condition=" ".join(filter(None, conditions)),
    )


def _is_named_a_check(name: str, has_outputs: bool) -> bool:
    """Tell a hand-written check by its step's name. One such as "Check for changes" only informs later steps."""
    if re.match(r"(?i)(?:run .*\b|smoke.)?tests?\b", name):
        return True
    return not has_outputs and bool(re.match(r"(?i)(?:check|verify|validate|lint) (?!out|if|wh)", name))


def _is_never(condition: str) -> bool:
    return bool(re.fullmatch(_NEVER, re.sub(r"\s|\$\{\{|\}\}", "", condition.lower())))


def _walk(system: System, node: Any, outer: Step) -> Iterator[Step]:
    """Find the scripts in a tree. `outer` holds what the enclosing mappings said of them."""
    if isinstance(node, list):
        for item in node:
            yield from _walk(system, item, outer)
    if not isinstance(node, dict):
        return
    outer = _within(system, node, outer)
    if script := _azure_script(node):
        yield _inside(outer, script)
        return
    for key, value in node.items():
        if re.fullmatch(system.scripts, key) and not isinstance(value, dict):
            yield _inside(outer, text_of(value))
        elif system.forgiving and re.fullmatch(system.forgiving, key):
            yield from _walk(system, value, outer._replace(may_fail=True))
        elif key.startswith("${{"):
            yield from _walk(system, value, _under(outer, re.sub(r"^\$\{\{ *(?:else)?if\b", "", key)))
        elif isinstance(value, dict | list):
            yield from _walk(system, value, outer)


def _within(system: System, node: dict[str, Any], outer: Step) -> Step:
    def says(values_by_key: Mapping[str, str]) -> bool:
        return any(re.fullmatch(values, text_of(node.get(key)).lower()) for key, values in values_by_key.items())

    step = outer._replace(
        name=next((text_of(node[key]) for key in system.names if key in node), outer.name),
        job=text_of(node.get("job")) or outer.job,
        folder=_folder_of(node) or outer.folder,
        may_fail=outer.may_fail or says(system.may_fail),
        is_off=outer.is_off or says(system.off),
    )
    for key in system.conditions:
        step = _under(step, text_of(node.get(key)))
    return step


def _folder_of(node: dict[str, Any]) -> str:
    keys = node | mapping(node.get("inputs"))
    folder = text_of(keys.get("workingDirectory") or keys.get("working_directory") or keys.get("workingDir"))
    return re.sub(r"^\$\([\w.]+\)/", "", folder)


def _under(step: Step, condition: str) -> Step:
    if not condition:
        return step
    return step._replace(condition=condition, is_off=step.is_off or _is_never(condition))


def _inside(outer: Step, script: str) -> Step:
    step = Step.running(outer.name, script)
    return outer._replace(commands=step.commands, is_idle=step.is_idle)


def _gitlab(data: dict[str, Any], text: str) -> Iterator[Step]:
    """Read GitLab's jobs. One whose name starts with a dot runs only through those that extend it."""
    used = set(re.findall(r"(?m)(?<!^)\.[\w:-]*\w|^\.[\w:-]*\w(?=: *&)", text))
    has_jobs = any(
        "script" in mapping(job) or "extends" in mapping(job) for name, job in data.items() if name[:1] != "."
    )
    is_root = has_jobs or "stages" in data
    for name, job in expanded({name: _with_bases(mapping(job), data) for name, job in data.items()}).items():
        is_hidden = name.startswith(".")
        is_off = is_hidden and is_root and "include" not in data and name not in used
        yield from _walk(_SYSTEMS["gitlab"], job, Step(name, (), not is_hidden, is_off=is_off, job=name))


def _with_bases(job: dict[str, Any], jobs: dict[str, Any]) -> dict[str, Any]:
    """Spell GitLab's `extends` as a merge key of YAML, in which the earlier mapping wins."""
    return {**job, "<<": [jobs.get(str(base)) for base in reversed(items(job.get("extends")))]}


def _circleci(data: dict[str, Any]) -> Iterator[Step]:
    """Read CircleCI's jobs. Where there are workflows, a job runs only if one lists it."""
    workflows = mapping(data.get("workflows")).values()
    listed = {name for workflow in workflows for job in items(mapping(workflow).get("jobs")) for name in names_in(job)}
    for name, job in jobs_of(data).items():
        outer = Step("", (), is_off=bool(workflows) and name not in listed, job=name)
        yield from _walk(_SYSTEMS["circleci"], job, outer)
    yield from _walk(_SYSTEMS["circleci"], data.get("commands"), Step("", ()))


def _azure_script(step: dict[str, Any]) -> str:
    """Spell one of Azure's tasks, or a template with no steps passed to it, as a command."""
    if isinstance(template := step.get("template"), str) and purpose_of(template.rpartition("/")[2]):
        return template.rpartition("/")[2]
    if not isinstance(task := step.get("task"), str):
        return ""
    spellings, inputs = known("pipelines")["azure_tasks"], mapping(step.get("inputs"))

    def value_of(field: re.Match[str]) -> str:
        value = text_of(inputs.get(field[1])).strip() or field[2] or ""
        return value if "script" in field[1].lower() else " ".join(value.split())

    spelling = spellings.get(task.partition("@")[0].lower(), spellings["other"])
    return re.sub(r"\{(\w+)(?:=(\w+))?\}", value_of, spelling)


def _azure_filters(trigger: Any) -> dict[str, Any]:
    if isinstance(trigger, list):
        return {"branches": trigger}
    filters = {}
    for subject in ("branches", "paths"):
        for key, name in (("include", subject), ("exclude", f"{subject}-ignore")):
            if patterns := mapping(mapping(trigger).get(subject)).get(key):
                filters[name] = patterns
    return filters
