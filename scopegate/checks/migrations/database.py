"""Migrations that destroy data on the way up, and edits to those that the base already has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from scopegate.checks.ask import says_any
from scopegate.checks.migrations import way_up
from scopegate.checks.migrations.asked import Removals, tells_of_removal
from scopegate.checks.migrations.frameworks import idioms_of, is_migration, is_passed_over, is_repeatable
from scopegate.checks.migrations.steps import DESTRUCTIVE, Action, SchemaStep, WayUp
from scopegate.model.change import FileChange, Side
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import suffix_of
from scopegate.model.level import Level
from scopegate.model.undo import restore_command
from scopegate.model.wording import listed, named

RULE = "risky-migration"
_PHRASES = {
    Action.DROPS: "drops",
    Action.DROPS_SCHEMA: "drops the schema",
    Action.EMPTIES: "empties",
    Action.DELETES: "deletes rows from",
    Action.DESTROYS: "destroys data with",
}
_KINDS_OF_DATA = ("table", "model", "data", "database", "schema", "record", "row")
_KINDS_OF_COLUMN = ("column", "field")
_ADD_ANOTHER = "Restore it, and make the change in a new migration."


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    migrations = [_Migration(facts, file) for file in sorted(files, key=lambda file: file.path)]
    history = _History(facts, migrations)
    for migration in migrations:
        if migration.is_unread:
            message = "The change has too much source to parse, so this migration was not read."
            evidence = Evidence.first_change(facts.change, migration.file)
            yield Finding.of("not-scanned", migration.file.path, message, evidence, level=Level.WARN)
        elif losses := history.losses_of(migration):
            yield _of_losses(facts, migration, losses, history)
        elif (rewriting := migration.rewriting()) and not says_any(facts, "squash"):
            evidence = Evidence.first_change(facts.change, migration.file)
            finding = Finding.of(RULE, migration.file.path, rewriting, evidence, level=Level.WARN)
            undo = "" if migration.gained else restore_command(facts.change, migration.file)
            yield finding._replace(remedy=_ADD_ANOTHER, undo=undo)


class _Migration:
    """One changed file. A side of it that is no migration has no way up."""

    def __init__(self, facts: Facts, file: FileChange) -> None:
        self._facts, self.file = facts, file
        self.is_unread = False
        self.before, self.after = self._read(file.old), self._read(file.new)

    @cached_property
    def gained(self) -> list[SchemaStep]:
        """The steps that the base's version does not have."""
        had = {(step.action, step.target) for step in self.before.steps} if self.before else set()
        return [step for step in self.after.steps if (step.action, step.target) not in had] if self.after else []

    @cached_property
    def mentions(self) -> Counter[str]:
        return _names_in(self.after.words if self.after else ())

    @cached_property
    def writes(self) -> list[SchemaStep]:
        return [step for step in self.gained if step.action in (Action.WRITES, Action.COPIES)]

    def rewriting(self) -> str:
        """Say how the change rewrites a migration of the base. It is empty if it does not, or only in its layout."""
        file, before, after = self.file, self.before, self.after
        if not before or is_repeatable(file.path):
            return ""
        if not after:
            return "It removes a migration of the base, so new databases will differ from those that ran it."
        if _version(file.paths[-1]) != _version(file.path):
            return "It renumbers a migration of the base, so databases that ran it may run it again."
        is_appended = "changeset " in file.before and after.all_words[: len(before.all_words)] == before.all_words
        if before.all_words == after.all_words or is_appended:
            return ""
        if before.words == after.words:
            return "It edits how a migration of the base is rolled back."
        return "It edits a migration of the base, so databases that already ran it will not get the edit."

    def _read(self, side: Side | None) -> WayUp | None:
        known = self._facts.policy.known
        if not side or side.text is None:
            return None
        is_teams_own = side.path in known.migrations and not is_passed_over(side.path)
        if not (is_teams_own or is_migration(side.path, side.text)):
            return None
        if suffix_of(side.path) == "sql":
            return way_up.of_sql(side.text)
        if parsed := self._facts.code.parse(side):
            return way_up.of_code(parsed, idioms_of(suffix_of(side.path)), known.destructive_calls)
        self.is_unread = self.file in self._facts.code.left_out
        return None


class _History:
    """The migrations of one change, which are asked about in the order in which they run."""

    def __init__(self, facts: Facts, migrations: Sequence[_Migration]) -> None:
        self._facts = facts
        self._created: set[tuple[str, str]] = set()
        self._perhaps_created: set[tuple[str, str]] = set()  # unless it was there already
        self._perhaps_harmless: set[tuple[_Migration, SchemaStep]] = set()  # the losses of what was perhaps created
        self._copied: set[str] = set()  # tables that SQL copies from
        self._near_sql: Counter[str] = Counter()  # the words of the migrations that write data, in SQL
        self._near_code: Counter[str] = Counter()  # and by a call
        self._creators: dict[tuple[str, str], set[_Migration]] = defaultdict(set)
        self._mentioners: dict[tuple[str, str], set[_Migration]] = defaultdict(set)
        for each in migrations:
            for step in each.gained:
                if step.action is Action.CREATES:
                    self._creators[step.target].add(each)
                elif step.action is Action.MENTIONS:
                    self._mentioners[step.target].add(each)
        self._moved = {
            (step.action, step.target)
            for each in migrations
            if each.before and not each.after
            for step in each.before.steps
        }

    def losses_of(self, migration: _Migration) -> list[SchemaStep]:
        """Its new steps that destroy data. A table that is rebuilt, or made by this change, holds none to lose."""
        steps = migration.after.steps if migration.after else ()
        self._copied.update(step.target[0] for step in steps if step.action is Action.COPIES)
        if writes := [step for step in steps if step.action in (Action.WRITES, Action.COPIES)]:
            words = self._near_sql if all(step.table for step in writes) else self._near_code
            words.update(migration.mentions)
        rebuilt = {step.target[0] for step in steps if step.action is Action.RENAMES} & self._copied
        losses = []
        for step in migration.gained:
            table, column = step.target
            is_new = bool(table or column) and not self._created.isdisjoint([(table, column), (table, "")])
            is_rebuilt = step.action is Action.DROPS and not column and table in rebuilt
            if step.action is Action.CREATES:
                (self._perhaps_created if step.is_conditional else self._created).add(step.target)
            elif step.action in DESTRUCTIVE and not (is_new or is_rebuilt or (step.action, step.target) in self._moved):
                losses.append(step)
                if not self._perhaps_created.isdisjoint([(table, column), (table, "")]):
                    self._perhaps_harmless.add((migration, step))
        return losses

    def is_certain(self, migration: _Migration, step: SchemaStep) -> bool:
        """Whether a step surely destroys data that was there, and that nothing has copied."""
        if step.action is Action.DELETES or step.is_computed or (migration.after and migration.after.is_misread):
            return False
        return not (self._may_be_new(migration, step) or self._may_be_copied(migration, step))

    def _may_be_new(self, migration: _Migration, step: SchemaStep) -> bool:
        """Whether the change may make what a step destroys. Not every framework runs files by their names."""
        creators = self._creators[step.target] | self._creators[step.target[0], ""]
        if (migration, step) in self._perhaps_harmless or (creators and step.is_conditional):
            return True
        return any(each is not migration for each in (*creators, *self._mentioners[step.target]))

    def _may_be_copied(self, migration: _Migration, step: SchemaStep) -> bool:
        """Whether a migration that writes data names what a step destroys, apart from the step itself."""
        table, column = step.target
        if not column and table in self._copied:
            return True
        name = _squeezed(column or table)
        mentions = self._near_code[name] + (self._near_sql[name] if column else 0)
        return mentions > (1 if migration.writes else 0)

    def is_asked(self, migration: _Migration, step: SchemaStep) -> bool:
        """Whether the ask is to remove this, or data in general, or what the change removes with it."""
        removals = self._removals
        if not removals:
            return False
        names = [step.table, step.column, *_KINDS_OF_DATA, *(_KINDS_OF_COLUMN if step.column else ())]
        title = " ".join(migration.file.path.rpartition(".")[0].split("/")[-2:])
        if tells_of_removal(title):
            names.append(title)
        return removals.name_any(names) or _squeezed(step.column or step.table) in self._removed_names

    @cached_property
    def _removals(self) -> Removals:
        return Removals(self._facts)

    @cached_property
    def _removed_names(self) -> set[str]:
        """The names that some file is left with fewer of. A line that is only edited takes nothing away."""
        names: set[str] = set()
        for file in self._facts.change.files:
            removed, added = (
                _names_in(line for _, line in each) for each in (file.removed_lines(), file.added_lines())
            )
            names.update(removed - added)
        return names


def _of_losses(facts: Facts, migration: _Migration, losses: Sequence[SchemaStep], history: _History) -> Finding:
    path = migration.file.path
    certain = [step for step in losses if history.is_certain(migration, step)]
    unasked = [step for step in certain if not history.is_asked(migration, step)]
    names: dict[str, dict[str, None]] = {}
    for step in (*unasked, *losses):
        names.setdefault(_PHRASES[step.action], {})[_name(step)] = None
    clauses = (
        f"{phrase} {named(known, 4)}" if (known := list(filter(None, each))) else phrase.removesuffix(" from")
        for phrase, each in names.items()
    )
    sentences = [f"On the way up, it {listed(list(clauses), 5)}.", migration.rewriting()]
    if unasked:
        sentences.insert(1, "The task does not call for that.")
    notes = ((step.line, f"{_PHRASES[step.action]} {_name(step) or 'a table'}") for step in losses)
    evidence = (Evidence.after(facts.change, path, line, note) for line, note in sorted(set(notes)))
    level = Level.REVIEW if unasked else Level.WARN
    finding = Finding.of(RULE, path, " ".join(filter(None, sentences)), *evidence, level=level)
    if not unasked:
        finding = finding._replace(remedy="Check that nothing still needs the data, and that there is a backup.")
    return finding._replace(confidence=Confidence.certain_if(bool(certain)))


def _name(step: SchemaStep) -> str:
    return ".".join(filter(None, (step.table, step.column)))


def _names_in(code: Iterable[str]) -> Counter[str]:
    return Counter(map(_squeezed, re.findall(r"\w+", " ".join(code))))


def _squeezed(name: str) -> str:
    """One spelling for a table and its model, or a column and its field."""
    return name.replace("_", "").lower().removesuffix("s")


def _version(path: str) -> list[str]:
    """The number by which a database remembers a migration: in the file's name, or else in its folder's."""
    numbers = (re.search(r"\d+(?:[._-]\d+)*", name) for name in reversed(path.split("/")[-2:]))
    return [number[0] for number in numbers if number][:1]
