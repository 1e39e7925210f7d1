"""Which finding speaks for a file, where several would say the same."""

from collections import defaultdict
from collections.abc import Iterable

from scopegate.languages import manifest_of
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level

_VAGUE = ("stray-file", "stray-edit", "stray-lines", "stray-addition", "sensitive-area")
# Each rule, with the less specific rules that it covers. A rule covers only those below it, so one always remains.
COVERS = {
    "litter": ("change-undone", "code-lost", "leftover-code", "churn", "dependency-risk", "agent-config", *_VAGUE),
    "change-undone": ("code-lost", *_VAGUE),
    "guard-removed": ("code-lost", *_VAGUE),
    "code-lost": ("leftover-code", *_VAGUE),
    "churn": _VAGUE,
    "dependency-risk": _VAGUE,
    "false-claim": _VAGUE,
    "risky-migration": _VAGUE,
    "test-gamed": _VAGUE,
    "forbidden-path": ("stray-file",),
    "out-of-scope": ("stray-file",),
    "scope-widened": ("stray-file",),
    "agent-config": ("stray-file", "sensitive-area"),
    "check-weakened": ("stray-lines", "sensitive-area"),
    "workflow-privilege": ("stray-lines", "sensitive-area"),
    "stray-file": ("sensitive-area",),
    "stray-edit": ("sensitive-area",),
    "oversized": ("blast-score",),
}


class Precedence:
    """Tells which findings are covered. `speakers` are those that no policy has lowered."""

    def __init__(self, facts: Facts, speakers: Iterable[Finding]) -> None:
        self._facts = facts
        self._speakers: defaultdict[tuple[str | None, str], list[Finding]] = defaultdict(list)  # by what they may cover
        for finding in speakers:
            if finding.level >= Level.WARN:
                for rule in {"sensitive-area", *COVERS.get(finding.rule, ())}:
                    self._speakers[finding.path, rule].append(finding)

    def is_covered(self, finding: Finding) -> bool:
        """Tell whether a more specific finding says what this one does. One that can block is never covered."""
        if finding.level >= Level.REVIEW:
            return False
        return any(self._covers(speaker, finding) for speaker in self._speakers[finding.path, finding.rule])

    def _covers(self, speaker: Finding, finding: Finding) -> bool:
        if finding.rule == "sensitive-area" and speaker.level >= Level.REVIEW:
            return True
        if finding.rule not in COVERS.get(speaker.rule, ()):
            return False
        if speaker.rule == "litter":  # the whole file should go
            return True
        if finding.rule == "sensitive-area":
            return not _names_packages(finding)
        if finding.rule == "stray-file":
            return self._is_about_the_whole_edit(speaker)
        if speaker.rule == "guard-removed" and finding.rule == "code-lost":  # a function may lose more than its guard
            return _places(finding.evidence) <= _places(speaker.evidence)
        return _is_about_the_same_code(speaker, finding)

    def _is_about_the_whole_edit(self, finding: Finding) -> bool:
        if not finding.symbol:
            return True
        file = next((file for file in self._facts.change.files if file.path == finding.path), None)
        changed = self._facts.code.definitions_in(file) if file else []
        return all(each.definition.name == finding.symbol for each in changed if each.definition.parent)


def _names_packages(finding: Finding) -> bool:
    return finding.subject == "dependencies" and bool(manifest_of(finding.path or ""))


def _is_about_the_same_code(one: Finding, other: Finding) -> bool:
    if one.symbol == other.symbol:
        return True
    return not _places(one.evidence).isdisjoint(_places(other.evidence[:1]))


def _places(evidence: Iterable[Evidence]) -> set[tuple[str | None, int | None, str | None]]:
    return {(item.path, item.line, item.commit) for item in evidence}
