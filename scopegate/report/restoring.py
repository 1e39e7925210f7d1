"""The narrowest `scopegate restore` that undoes a finding."""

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


def definitions_to_restore(finding: Finding, verdict: Verdict) -> tuple[str, ...]:
    """Name the definitions whose return undoes a finding. There are none if that would undo other changes too."""
    symbols = (finding.symbol,) if finding.symbol else finding.symbols
    if not symbols or finding.rule not in _WHOLE_DEFINITION:
        return ()
    file = next((file for file in verdict.files if finding.path in file.paths), None)
    if not file or file.status != "modified":
        return ()
    changes = verdict.facts.code.definitions_in(file)
    names = {side.name for each in changes for side in (each.old, each.new) if side and side.parent}
    inside = tuple(f"{symbol}." for symbol in symbols)
    return symbols if names.issuperset(symbols) and not any(name.startswith(inside) for name in names) else ()


def with_restore_commands(verdict: Verdict, in_a_run: bool) -> Verdict:
    """Give findings about a work tree their commands. Outside a run, git's own commands serve for whole files."""
    base = "" if in_a_run else f" --base {verdict.facts.change.base[:12]}"
    findings = []
    for finding in verdict.findings:
        targets = [f"{finding.path}::{name}" for name in definitions_to_restore(finding, verdict)]
        if in_a_run and finding.path and finding.rule in WHOLE_FILE and not finding.symbol:
            targets = [finding.path]
        if targets and all(map(str.isprintable, targets)):
            dashes = " --" if targets[0].startswith("-") else ""
            finding = finding._replace(undo=f"scopegate restore{base}{dashes} {join(targets)}")
        findings.append(finding)
    return verdict._replace(findings=tuple(findings))
