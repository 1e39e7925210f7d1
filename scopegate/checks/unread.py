"""not-scanned."""

from collections.abc import Iterator

from scopegate import limits
from scopegate.checks.matching import is_test_or_example
from scopegate.model.change import SUBMODULE_MODE, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.level import Level

_BINARY_DOTFILES = ".ds_store .coverage .swp .swo .png .jpg .jpeg .gif .ico .webp .pdf .db .sqlite .gpg .enc"


def check(facts: Facts) -> Iterator[Finding]:
    for file in facts.change.files:
        new, old = file.new, file.old
        if not new or new.text is not None or new.mode == SUBMODULE_MODE:
            continue
        if old and old.id == new.id and _matters(file, old.path) >= _matters(file, new.path):
            continue
        evidence = Evidence.after(facts.change, file.path, None, f"{new.size:,} bytes")
        if new.size > limits.BLOB_BYTES:
            message = f"It is over the limit of {limits.BLOB_BYTES // limits.MIB} MiB, so its lines were not checked."
            remedy = "Keep so large a file out of git, or ask for an approval."
            level = Level.REVIEW if file.is_handwritten and _matters(file, file.path) else Level.NOTE
            yield Finding.of("not-scanned", file.path, message, evidence, level=level)._replace(remedy=remedy)
        elif _matters(file, file.path):
            yield Finding.of("not-scanned", file.path, "It holds NUL bytes, or is saved as UTF-16.", evidence)
        else:
            finding = Finding.of("not-scanned", file.path, "A binary file.", evidence, level=Level.NOTE)
            yield finding._replace(remedy="Check that it is what its name says.")


def _matters(file: FileChange, path: str) -> bool:
    """Code wherever it stands, and configuration outside the fixtures."""
    name = path.rpartition("/")[2]
    if kind_of(name) in (Kind.SOURCE, Kind.TEST) or file.before.startswith("#!"):
        return not name.endswith(".snap")
    if name.lower().endswith(tuple(_BINARY_DOTFILES.split())) or is_test_or_example(path):
        return False
    return Kind.CONFIG in (kind_of(name), kind_of(path)) or (kind_of(name) is Kind.LOCKFILE and name != "bun.lockb")
