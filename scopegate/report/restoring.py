"""The narrowest `scopegate restore` that undoes a finding."""

from functools import cache
from shlex import join

from scopegate.model.finding import Finding
from scopegate.model.verdict import Verdict

# Findings for which the whole change to the file, or to the definition that they name, is the fault.
WHOLE_FILE = (
    "forbidden-path",
    "protected-path",
    "out-of-scope",
    "scope-widened",
    "stray-file",
    "gate-config",
    "agent-config",
)
WEAKENED_TESTS = ("test-removed", "test-skipped", "assertion-weakened")
_WHOLE_DEFINITION = (*WHOLE_FILE, *WEAKENED_TESTS, "stray-edit")


def definitions_to_restore(verdict: Verdict) -> list[tuple[str, ...]]:
    """Name, for each finding, the definitions whose return undoes it. It has none if other changes would go too."""
    files: dict[str, set[str]] = {file.path: set() for file in verdict.files if file.status == "modified"}
    for each in verdict.definitions:
        for path in {each.path, each.old_path} & files.keys():
            if not each.is_module:
                files[path] |= {each.name, each.old_name}

    @cache
    def separable_in(path: str) -> set[str]:
        holders = {name[:at] for name in files[path] for at, character in enumerate(name) if character == "."}
        return files[path] - holders

    def names_for(finding: Finding) -> tuple[str, ...]:
        symbols = (finding.symbol,) if finding.symbol else finding.symbols
        if not symbols or finding.rule not in _WHOLE_DEFINITION or finding.path not in files:
            return ()
        return symbols if separable_in(finding.path).issuperset(symbols) else ()

    return list(map(names_for, verdict.findings))


def with_restore_commands(verdict: Verdict, in_a_run: bool) -> Verdict:
    """Give findings about a work tree their commands. Outside a run, git's own commands serve for whole files."""
    base = "" if in_a_run else f" --base {verdict.facts.change.base[:12]}"
    findings = []
    for finding, names in zip(verdict.findings, definitions_to_restore(verdict), strict=True):
        targets = [f"{finding.path}::{name}" for name in names]
        if in_a_run and finding.path and finding.rule in WHOLE_FILE and not finding.symbol:
            targets = [finding.path]
        if targets and all(map(str.isprintable, targets)):
            dashes = " --" if targets[0].startswith("-") else ""
            finding = finding._replace(undo=f"scopegate restore{base}{dashes} {join(targets)}")
        findings.append(finding)
    return verdict._replace(findings=tuple(findings))
