"""Terraform and Kubernetes: a removed resource that holds data, lost protection, and new public access."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from scopegate.checks.ci.documents import UnreadableError
from scopegate.checks.migrations.asked import Removals
from scopegate.checks.migrations.frameworks import known
from scopegate.checks.migrations.resources import Resource, in_kubernetes, in_terraform
from scopegate.model.change import FileChange, Side
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import suffix_of
from scopegate.model.level import Level
from scopegate.model.paths import parent
from scopegate.model.wording import named

_REMEDY = "Undo it, unless the task needs it. To keep a renamed Terraform resource, add a `moved` block."
_KINDS_OF_STORE = ("database", "bucket", "storage", "resource", "infrastructure", "infra", "environment", "stack")


class _Risk(NamedTuple):
    sentence: str
    evidence: Evidence
    blocks: bool = False


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    """Compare all the files at once, so that a resource may move from one to another."""
    read = []
    for file in files:
        try:
            read.append((file, _resources(file.old), _resources(file.new)))
        except UnreadableError as error:
            message = f"It {error}, so its resources were not compared."
            evidence = Evidence.first_change(facts.change, file)
            yield Finding.of("not-scanned", file.path, message, evidence, level=Level.NOTE)
    comparison = _ResourceChanges(
        facts, (each for _, old, _ in read for each in old), (e for *_, new in read for e in new)
    )
    for file, old, new in read:
        if risks := [*comparison.removals(file, old), *comparison.loosenings(file, old, new)]:
            risks.sort(key=lambda risk: not risk.blocks)
            sentences = list(dict.fromkeys(risk.sentence for risk in risks))
            message = " ".join(sentences[:3]) + (f" There are {len(sentences) - 3} more." if sentences[3:] else "")
            level = Level.REVIEW if risks[0].blocks else Level.WARN
            finding = Finding.of("risky-migration", file.path, message, *(risk.evidence for risk in risks), level=level)
            yield finding._replace(remedy=_REMEDY, confidence=Confidence.certain_if(risks[0].blocks))


def _resources(side: Side | None) -> list[Resource]:
    if not side or not side.text:
        return []
    suffix = suffix_of(side.path)
    if suffix in ("yml", "yaml"):
        return list(in_kubernetes(side.text))
    if suffix not in ("tf", "tofu"):  # it is renamed to something that no tool applies
        return []
    found = in_terraform(side.text, parent(side.path))
    return [each for each in found if _values(each, "count") != ["0"]]


class _ResourceChanges:
    def __init__(self, facts: Facts, before: Iterable[Resource], after: Iterable[Resource]) -> None:
        self._facts, self._asked = facts, Removals(facts)
        self._before = {each.title: each for each in before}
        self._after = list(after)
        self._kept = {(each.group, each.title) for each in self._after}
        self._titles = {each.title for each in self._after}
        self._new_types = {each.type for each in self._after if each.title not in self._before}
        records = (each for each in self._after if each.type in ("moved", "removed") and not _destroys(each))
        self._accounted_for = {address for each in records for address in _values(each, "from")}

    def removals(self, file: FileChange, old: Sequence[Resource]) -> Iterator[_Risk]:
        """Terraform destroys what is no longer declared. Kubernetes does so only if a tool prunes it."""
        is_terraform = suffix_of(file.paths[-1]) == "tf"
        for each in old:
            is_stateful = any(fnmatchcase(each.type, pattern) for pattern in known("infrastructure")["stateful"])
            if not is_stateful or (each.group, each.title) in self._kept or each.title in self._accounted_for:
                continue
            if is_terraform and each.group in self._facts.removed_folders and each.title in self._titles:
                continue  # its whole module has moved
            is_replaced = each.title in self._titles or not self._new_types.isdisjoint((each.type, "module"))
            is_applied = is_terraform and each.group not in self._facts.removed_folders
            is_asked = self._asked.name_any([each.type, each.name, file.path.removesuffix(".tf"), *_KINDS_OF_STORE])
            evidence = Evidence.before(self._facts.change, file.paths[-1], each.line, f"declared {each.title}")
            sentence = f"It removes {named([each.title])}, which holds data."
            yield _Risk(sentence, evidence, blocks=is_applied and not (is_replaced or is_asked))

    def loosenings(self, file: FileChange, old: Sequence[Resource], new: Sequence[Resource]) -> Iterator[_Risk]:
        own = {(each.group, each.title): each for each in old}
        for each in new:
            before = own.get((each.group, each.title)) or self._before.get(each.title)
            if before and before.settings == each.settings:
                continue
            for rule in known("infrastructure")["loosening"]:
                if setting := _loosened(rule, before, each):
                    sentence = f"{named([each.title])} {rule['says']}: {setting}."
                    yield _Risk(sentence, self._place(file, each, setting))

    def _place(self, file: FileChange, resource: Resource, setting: str) -> Evidence:
        key = setting.split("`")[1].rpartition(".")[2]
        lines = (line for line, text in file.added_lines() if line >= resource.line and key in text)
        return Evidence.after(self._facts.change, file.path, next(lines, resource.line), resource.title)


def _loosened(rule: dict[str, Any], before: Resource | None, after: Resource) -> str:
    """Say which setting is loosened in the way that a rule describes. It is empty if none is."""
    if not any(fnmatchcase(after.type, pattern) for pattern in rule.get("types", ["*"])):
        return ""
    if before or rule.get("when_new"):
        had = set(_unsafe(rule, before)) if before else set()
        for key, value in _unsafe(rule, after):
            if (key, value) not in had:
                return f"{named([key])} is {named([value])}"
    for key, value in _matching(before, rule.get("loses", ())) if before else ():
        now = _values(after, key)
        is_computed = any("." in word or "$" in word for word in now)
        if value not in now and not is_computed:
            return f"{named([key])} is no longer {named([value])}"
    return ""


def _unsafe(rule: dict[str, Any], resource: Resource) -> list[tuple[str, str]]:
    return [] if _matching(resource, rule.get("unless", ())) else _matching(resource, rule.get("gains", ()))


def _matching(resource: Resource, patterns: Sequence[str]) -> list[tuple[str, str]]:
    settings = ((key, value) for key, value in resource.settings if len(value) < 100)
    return [(key, value) for key, value in settings if any(fnmatchcase(f"{key}={value}", each) for each in patterns)]


def _values(resource: Resource, key: str) -> list[str]:
    return [value for own, value in resource.settings if own == key]


def _destroys(record: Resource) -> bool:
    return record.type == "removed" and _values(record, "lifecycle.destroy") != ["false"]
