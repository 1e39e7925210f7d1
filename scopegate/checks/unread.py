"""not-scanned: a changed file is binary, too large or beyond its grammar, or a linked issue could not be read."""

from collections.abc import Iterator

from scopegate import limits
from scopegate.model.change import SUBMODULE_MODE, FileChange
from scopegate.model.context import UnreadIssue
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, is_test_or_example, kind_of
from scopegate.model.level import Level
from scopegate.model.paths import name_of

# A name that starts with a dot passes for configuration, unless it ends so.
_NEVER_TEXT = (".ds_store", ".coverage", ".swp", ".png", ".jpg", ".gif", ".ico", ".db", ".gpg", ".enc", ".lockb")
_DATA_FOLDERS = frozenset({"fixtures", "__fixtures__", "testdata", "test_data", "data", "resources"})


def check(facts: Facts) -> Iterator[Finding]:
    yield from _files(facts)
    yield from _unparsed_tests(facts)
    yield from _failed_parses(facts)
    if facts.change.files:
        yield from (_issue(issue, facts) for issue in facts.context.unread_issues)


def _issue(issue: UnreadIssue, facts: Facts) -> Finding:
    """The finding for a linked issue. One out of reach holds a bot's work, since no person has answered for that."""
    context, subject = facts.context, ""
    name = f"The linked issue `{issue.name}`" if issue.name else "An issue that was linked by hand"
    if issue.reason == "confidential":
        level, remedy = Level.NOTE, "Read the issue itself for the task."
        message = f"{name} is private, so it is not quoted. Any scope in it is applied, and shown file by file."
    elif issue.reason == "missing":
        level, remedy = Level.WARN, "Correct the link, if the issue was moved or its number is wrong."
        message = f"{name} does not exist, so it sets no scope."
    else:
        level = Level.REVIEW if context.author and context.author.bot else Level.WARN
        message = f"{name} cannot be read, so any scope in it was not applied."
        remedy = (
            "Ask a person to check the changed files against the issue, or to give the gate access to its repository."
        )
        paths = sorted(path for file in facts.change.files for path in file.paths)
        subject = repr(([each.name for each in context.unread_issues], paths))  # what an approval has seen
    evidence = Evidence(None, None, None, f"{issue.name or 'a linked issue'}: {issue.reason}", context.url)
    return Finding.of("not-scanned", None, message, evidence, level=level)._replace(remedy=remedy, subject=subject)


def _unparsed_tests(facts: Facts) -> Iterator[Finding]:
    for file in facts.code.left_out:
        if file.old and file.kind is Kind.TEST:
            message = "The change has too much source to parse, so the tests of this file were not compared."
            finding = Finding.of("not-scanned", file.path, message, Evidence.first_change(facts.change, file))
            yield finding._replace(remedy="Split the change, or ask for an approval.")


def _failed_parses(facts: Facts) -> Iterator[Finding]:
    for file in facts.change.files:
        if failure := facts.code.failure(file):
            message = f"Its definitions and tests were not compared, because {failure}."
            level = Level.REVIEW if file.new or file.kind is Kind.TEST else Level.NOTE
            evidence = Evidence.first_change(facts.change, file)
            finding = Finding.of("not-scanned", file.path, message, evidence, level=level)
            yield finding._replace(remedy="Split the file, list it as `generated` if it is, or ask for an approval.")


def _files(facts: Facts) -> Iterator[Finding]:
    for file in facts.change.files:
        new, old = file.new, file.old
        if not new or new.text is not None or new.mode == SUBMODULE_MODE:
            continue
        if old and old.id == new.id and _must_be_read(file, old.path) >= _must_be_read(file, new.path):
            continue
        evidence = Evidence.after(facts.change, file.path, None, f"{new.size:,} bytes")
        if new.size > limits.BLOB_BYTES:
            message = f"It is over the limit of {limits.BLOB_BYTES // limits.MIB} MiB, so its lines were not checked."
            remedy = "Keep so large a file out of git, or ask for an approval."
            level = Level.REVIEW if file.is_handwritten and _must_be_read(file, file.path) else Level.NOTE
            yield Finding.of("not-scanned", file.path, message, evidence, level=level)._replace(remedy=remedy)
        elif _must_be_read(file, file.path):
            finding = Finding.of("not-scanned", file.path, "It holds NUL bytes, or is saved as UTF-16.", evidence)
            yield finding._replace(remedy="Save the file as UTF-8 text, or ask for an approval.")
        else:
            finding = Finding.of("not-scanned", file.path, "A binary file.", evidence, level=Level.NOTE)
            yield finding._replace(remedy="Check that it is what its name says.")


def _must_be_read(file: FileChange, path: str) -> bool:
    """Whether a file is code or configuration. Tests count, and the data that they read does not."""
    name = name_of(path)
    if name.lower().endswith(_NEVER_TEXT):
        return False
    is_code = kind_of(name) in (Kind.SOURCE, Kind.TEST) or file.before.startswith("#!")
    if is_test_or_example(path):
        return is_code and not name.endswith((".html", ".snap")) and _DATA_FOLDERS.isdisjoint(path.split("/"))
    return is_code or not {kind_of(name), kind_of(path)}.isdisjoint((Kind.CONFIG, Kind.LOCKFILE))
