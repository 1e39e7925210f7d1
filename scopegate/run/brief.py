"""A short prompt with which any agent can take up a run."""

from collections.abc import Iterator, Sequence

from scopegate import limits
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.graph.graph import Graph, Hub
from scopegate.model.level import Level
from scopegate.model.policy import Policy
from scopegate.model.rule import Rule
from scopegate.model.scope import Scope
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.report.summary import printable
from scopegate.run import state
from scopegate.run.state import Run


def brief(repository: Repository, run: Run | None, verdict: Verdict) -> str:
    """Write the brief. With no run, it tells of the policy and of the verdict's change."""
    scope = run.declaration if run else None
    hubs, paths = _surroundings(repository, verdict, scope)
    policies = _policies(verdict, paths)
    sections = {
        "Limits": list(_limits(verdict, scope, policies)),
        "Open findings": list(_open_findings(verdict)),
        "Decisions so far, newest first": state.notes(run)[::-1] if run else [],
        "Changed so far": [f"{file.path} ({file.status}, +{file.added} -{file.removed})" for file in verdict.files],
        "The team's rules for these paths": [
            _described(rule) for policy in policies for rule in policy.rules if _applies(rule, paths)
        ],
        "Hubs nearby: keep what others import from them working": [
            f"{hub.path} ({counted(hub.importers, 'importer')})" for hub in hubs
        ],
    }
    opening = "scopegate checks every change to this project."
    if run:
        opening = f"The task: {_shortened(printable(' '.join(run.ask.split())), limits.BRIEF_SECTION_CHARACTERS)}"
    body = "\n\n".join([opening, *(_section(title, lines) for title, lines in sections.items() if lines)])
    ending = " ".join(_ending(verdict, run))
    return f"{_shortened(body, limits.BRIEF_CHARACTERS - len(ending) - 2)}\n\n{ending}"


def _surroundings(repository: Repository, verdict: Verdict, scope: Scope | None) -> tuple[list[Hub], list[str] | None]:
    """The hubs in the scope or imported from it, and the paths at hand. None stands for any path."""
    if verdict.failure:
        return [], None
    with Objects(repository) as objects:
        graph = Graph.at(objects, verdict.facts.change.base)
        hubs = graph.hubs(verdict.facts.policy)
        if not scope:
            return hubs, None
        existing = [path for path in graph.tree.paths if scope.admits(path)]
        sample = existing[:: len(existing) // limits.BRIEF_FILES + 1]
        imported = {found.target for path in sample for found in graph.imports(path, follow=True)}
    inside = [hub for hub in hubs if scope.admits(hub.path)]
    near = inside + [hub for hub in hubs if hub.path in imported and not scope.admits(hub.path)]
    if not existing:
        return near, None
    return near, existing + [file.path for file in verdict.files if scope.admits(file.path)]


def _open_findings(verdict: Verdict) -> Iterator[str]:
    for finding in verdict.findings:
        if finding.level >= Level.WARN:
            yield f"{finding.path or 'The whole change'} ({finding.rule}, {finding.level}): {finding.message}"
    if verdict.failure:
        yield f"The change could not be judged: {verdict.failure.message}"


def _policies(verdict: Verdict, paths: Sequence[str] | None) -> Sequence[Policy]:
    """List the policy, and the layers that hold on the paths at hand. A brief's reader is an agent."""
    policy = verdict.facts.policy
    return policy.all if paths is None else policy.applying(paths, is_agent=True)


def _limits(verdict: Verdict, scope: Scope | None, policies: Sequence[Policy]) -> Iterator[str]:
    if scope:
        if scope.patterns.included:
            yield f"Change only {named(scope.patterns.texts, 20)}. Their tests, lockfile and changelog may follow."
        elif scope.patterns:
            yield f"Stay out of {named([text[1:] for text in scope.patterns.texts], 20)}."
        budgets = [
            counted(n, unit) for unit, n in (("file", scope.max_files), ("line", scope.max_lines)) if n is not None
        ]
        if budgets:
            yield f"Change at most {' and '.join(budgets)}."
    if forbidden := [text for policy in policies for text in policy.forbidden.from_root]:
        yield f"Forbidden: {named(forbidden, 20)}."
    for policy in policies:
        for lane in policy.lanes:
            if verdict.facts.author.may_be(lane.who):
                where = f" in {named([policy.folder])}" if policy.folder else ""
                yield f"Your lane{where}: {named(lane.allow.from_root, 20)}."
    if protected := [text for policy in policies for text in policy.protected.from_root]:
        yield f"Needs a person's approval: {named(protected, 20)}."


def _applies(rule: Rule, paths: Sequence[str] | None) -> bool:
    return bool(rule.level) and (paths is None or not rule.paths or any(path in rule.paths for path in paths))


def _described(rule: Rule) -> str:
    where = f"In {named(rule.paths.from_root)}: " if rule.paths else ""
    return f"{where}{rule.message} {rule.remedy} ({rule.id})"


def _section(title: str, lines: Sequence[str]) -> str:
    shown, length = [f"{title}:"], 0
    for number, line in enumerate(lines):
        if length > limits.BRIEF_SECTION_CHARACTERS:
            shown.append(f"- and {len(lines) - number:,} more")
            break
        shown.append(f"- {_shortened(printable(line), limits.BRIEF_SECTION_CHARACTERS)}")
        length += len(shown[-1])
    return "\n".join(shown)


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _ending(verdict: Verdict, run: Run | None) -> Iterator[str]:
    yield "Do not weaken tests or checks. If the task needs a path that is closed to you, stop and say why."
    if run:
        yield 'Record decisions with `scopegate note "TEXT"`. `scopegate status` shows where you stand.'
        verify = [command for policy in verdict.facts.policy.all for command in policy.verify]
        runs = (
            printable(f", which also runs {named([_shortened(command, 80) for command in verify])}") if verify else ""
        )
        yield f"When you are done, run `scopegate finish`{runs}."
