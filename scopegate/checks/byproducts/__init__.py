"""litter and churn: what working leaves behind, and what it stirs up.

Each part is imported only for a change that may concern it, since most concern none.
"""

from collections.abc import Iterator

from scopegate.languages import manifest_of
from scopegate.model.change import LINK_MODE, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, suffix_of
from scopegate.model.memo import Memo
from scopegate.model.paths import name_of, parent
from scopegate.model.words import words_of

# Words that say, wherever a file lies, that it is not meant to stay, or that it is a copy of another.
SCRATCH_WORDS = frozenset(("scratch", "scratchpad", "tmp", "temp", "repro", "untitled", "wip", "deleteme"))
COPY_WORDS = frozenset(("bak", "backup", "copy", "old", "orig", "original", "fixed", "broken"))


def check(facts: Facts) -> Iterator[Finding]:
    if facts.ignored or _may_hold_litter(facts):
        from scopegate.checks.byproducts import litter

        yield from litter.check(facts)


def _may_hold_litter(facts: Facts) -> bool:
    """Tell whether the change adds anything but plainly named code among more of its type."""
    usual_suffixes: Memo[str, set[str]] = Memo(lambda folder: _usual_suffixes(facts, folder))

    def is_plain(file: FileChange) -> bool:
        words = words_of(name_of(file.path).rpartition(".")[0])
        if words == ["test"] or not (SCRATCH_WORDS.isdisjoint(words) and COPY_WORDS.isdisjoint(words)):
            return False
        is_code = file.kind in (Kind.SOURCE, Kind.TEST) and not file.path.rpartition(".")[0].endswith(")")
        return is_code and suffix_of(file.path) in usual_suffixes[parent(file.path)]

    files = [file for file in facts.change.files if file.new]
    has_link = any(file.new and file.new.mode == LINK_MODE for file in files)
    return has_link or not all(is_plain(file) for file in files if not file.old)


def _usual_suffixes(facts: Facts, folder: str) -> set[str]:
    """At the top of a project, no type of file is above suspicion."""
    return set() if is_project_root(facts, folder) else set(map(suffix_of, facts.base_folders.get(folder, ()))) - {""}


def is_project_root(facts: Facts, folder: str) -> bool:
    return not folder or any(map(manifest_of, facts.base_folders.get(folder, ())))
