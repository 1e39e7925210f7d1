"""dependency-risk: an import that no manifest declares, packages from a new host, or a new install script."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from scopegate.languages import package_file_of
from scopegate.languages.manifests import Reader
from scopegate.model.change import Change, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, is_test_or_example
from scopegate.model.undo import restore_command
from scopegate.model.wording import listed, named

RULE = "dependency-risk"


def check(facts: Facts) -> Iterator[Finding]:
    change = facts.change
    for path, group in groupby(facts.impact.undeclared, key=lambda each: each.path):
        imports = list(group)
        packages = list(dict.fromkeys(each.package for each in imports))
        evidence = (Evidence.after(change, path, line, f"imports {package}") for _, line, package in imports)
        finding = Finding.of(RULE, path, f"It imports {named(packages)}, which no manifest declares.", *evidence)
        yield finding._replace(
            remedy="Check that the package exists and is the one meant. Then declare it, or do without."
        )
    for file in change.files:
        if format := package_file_of(file.path):
            risks = [*_of_hosts(change, file, facts.new_hosts.get(file.path, {}))]
            if format.scripts and any(format.script_cue in line for _, line in file.added_lines()):
                risks += _of_scripts(change, file, format.scripts)
            if risks:
                yield _as_one(risks)


def _of_hosts(change: Change, file: FileChange, hosts: Mapping[str, int | None]) -> Iterator[Finding]:
    if not hosts:
        return
    message = f"It fetches packages from {named(sorted(hosts))}, which the base does not use."
    places = sorted(hosts.items(), key=lambda item: (not item[1], item[1] or 0))
    evidence = (Evidence.after(change, file.path, line, f"fetches from {host}") for host, line in places)
    remedy = "Fetch from the hosts that the project uses, or say in the description why it needs another."
    is_only_that = len(hosts) == 1 and all(min(hosts) in line for _, line in file.added_lines() if line.strip())
    undo = restore_command(change, file) if is_only_that and file.removed <= file.added else ""
    yield Finding.of(RULE, file.path, message, *evidence)._replace(remedy=remedy, undo=undo)


def _of_scripts(change: Change, file: FileChange, reader: Reader) -> Iterator[Finding]:
    """Report what newly runs on installing. A command is never repeated, since it may hold a token."""
    if is_test_or_example(file.path) or (file.kind is Kind.LOCKFILE and not file.old):  # it lists old packages too
        return
    try:
        before, after = (_commands(reader, text) for text in (file.before, file.after))
    except (ValueError, RecursionError):  # sensitive-area says that the file cannot be parsed
        return
    if names := sorted({name for name, _ in after - before}):
        had = {name for name, _ in before}
        phrases = [f"a new command in {name}" if name in had else name for name in names]
        ends = tuple(end for word in names[0].split("`")[1:2] for end in (f'{word}"', f"{word}'"))
        line = next((number for number, text in file.added_lines() if any(end in text for end in ends)), None)
        evidence = Evidence.after(change, file.path, line, "runs on installing")
        message = f"Installing now runs {listed(phrases)}."
        finding = Finding.of(RULE, file.path, message, evidence if line else Evidence.first_change(change, file))
        yield finding._replace(remedy="Read what it runs, and drop it unless every install needs it.")


def _commands(reader: Reader, text: str) -> set[tuple[str, str]]:
    return {(name, command.strip()) for name, script in reader(text) for command in script.split("&&")}


def _as_one(findings: list[Finding]) -> Finding:
    """Join the findings on one file, of which the judge would keep only one message."""
    evidence = sorted((each for finding in findings for each in finding.evidence), key=lambda each: each.line or 1e9)
    message, remedy = " ".join(each.message for each in findings), " ".join(each.remedy for each in findings)
    return findings[0]._replace(message=message, remedy=remedy, evidence=tuple(evidence))
