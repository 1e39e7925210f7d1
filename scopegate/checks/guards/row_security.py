"""Row-level security in SQL: switched off, bypassed, or given a looser policy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scopegate.checks.migrations.frameworks import idioms_of, is_way_down
from scopegate.checks.migrations.sql import Token, tokens_of
from scopegate.checks.migrations.way_up import lines_on_the_way_up, scripts_in
from scopegate.model.change import FileChange, Side
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import suffix_of
from scopegate.model.level import Level
from scopegate.model.wording import named

# Statements are matched as their tokens in lower case, with one space between them.
_TABLE = r"(?:if (?:not )?exists )?(?:only )?(?:\S+ \. )?(?P<table>\S+)"
_STATEMENTS = {
    "switch": rf"\balter table {_TABLE} (?P<verb>enable|disable|force|no force) row level security",
    "policy": rf"\b(?P<verb>create|alter|drop) policy (?:if exists )?(?P<name>\S+) on {_TABLE}(?P<rest>.*)",
    "table": rf"\b(?P<verb>create|drop) table {_TABLE}",
    "role": r"\balter (?:role|user) (?P<table>\S+) (?:\w+ ){0,8}(?P<verb>bypassrls)\b",
}
_OPEN = re.compile(r"\b(?:using|with check) (?:\( ){1,4}(?:true|1 = 1) \)")
_IDENTITY = re.compile(
    r"\b(?:auth \. \w+|current_setting|current_user|session_user|\w{0,40}(?:user|owner|tenant|org|team)\w{0,40})"
)


class SecurityStatement(NamedTuple):
    """`table` is the name of a role in a statement about one."""

    kind: str
    verb: str
    table: str
    name: str
    rest: str
    path: str
    line: int

    @property
    def text(self) -> tuple[str, ...]:
        return self[:5]


class TableEdits(NamedTuple):
    """By table, the statements that a change adds, those that it removes, and all that its files now hold."""

    added: list[SecurityStatement]
    removed: list[SecurityStatement]
    standing: list[SecurityStatement]


def check_row_security(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    tables: dict[str, TableEdits] = defaultdict(lambda: TableEdits([], [], []))
    for file in files:
        before, after = (list(_statements(facts, side)) if side else [] for side in (file.old, file.new))
        for each in _without(after, before):
            tables[each.table].added.append(each)
        for each in _without(before, after) if file.new else ():  # a deleted migration undoes nothing
            tables[each.table].removed.append(each)
        for each in after:
            tables[each.table].standing.append(each)
    for added, removed, standing in tables.values():
        # A statement that is both added and removed has only moved.
        edits = TableEdits(list(_without(added, removed)), list(_without(removed, added)), standing)
        if not any(each.kind == "table" for each in (*edits.added, *edits.removed)):  # it comes or goes whole
            new = set(edits.added)
            for statement, message, confidence in _losses(edits):
                place = Evidence.after if statement in new else Evidence.before
                evidence = place(facts.change, statement.path, statement.line, "the statement")
                level = Level.REVIEW if confidence is Confidence.CERTAIN else Level.WARN
                finding = Finding.of("guard-removed", statement.path, message, evidence, level=level)
                yield finding._replace(confidence=confidence)


def _losses(edits: TableEdits) -> Iterator[tuple[SecurityStatement, str, Confidence]]:
    for on, off in (("enable", "disable"), ("force", "no force")):
        switches = [each for each in edits.added if each.verb in (on, off)]
        if switches and (last := switches[-1]).verb == off:
            whom = "" if on == "enable" else " for its owner"
            message = f"Row-level security on {named([last.table])} is switched off{whom}."
            yield last, message, Confidence.certain_if(on == "enable" and last.path.endswith(".sql"))
        elif not any(each.verb == on for each in edits.standing):
            for each in (each for each in edits.removed if each.verb == on):
                yield each, f"Row-level security on {named([each.table])} is no longer {on}d.", Confidence.LIKELY
    for each in (each for each in edits.added if each.kind == "role"):
        yield each, f"The role {named([each.table])} now bypasses row-level security.", Confidence.LIKELY
    yield from _of_policies(edits)


def _of_policies(edits: TableEdits) -> Iterator[tuple[SecurityStatement, str, Confidence]]:
    written = [each for each in edits.added if each.kind == "policy" and each.verb != "drop"]
    earlier = {each.name: each for each in edits.removed if each.kind == "policy" and each.verb != "drop"}
    is_newly_secured = any(each.verb == "enable" for each in edits.added)
    for each in written:
        policy, old = f"The policy {named([each.name])} on {named([each.table])}", earlier.get(each.name)
        if _is_open(each) and not is_newly_secured and not (old and _is_open(old)):
            yield each, f"{policy} lets every row through.", Confidence.certain_if(bool(old) or each.verb == "alter")
        elif old and set(_IDENTITY.findall(each.rest)) < set(_IDENTITY.findall(old.rest)):
            yield each, f"{policy} asks less about whose row it is.", Confidence.LIKELY
    if not written:
        # Without a permissive policy, fewer rows are let through. A `DROP POLICY` does not say which kind goes.
        dropped = [each for each in edits.added if each.verb == "drop"]
        for each in (*dropped, *(each for each in earlier.values() if "as restrictive" in each.rest)):
            message = f"The policy {named([each.name])} on {named([each.table])} goes, and no other takes its place."
            yield each, message, Confidence.LIKELY


def _is_open(policy: SecurityStatement) -> bool:
    """Supabase's `service_role` bypasses every policy anyway."""
    return bool(_OPEN.search(policy.rest)) and " to service_role " not in policy.rest


def _without(statements: list[SecurityStatement], others: list[SecurityStatement]) -> Iterator[SecurityStatement]:
    counts = Counter(each.text for each in others)
    for each in statements:
        counts[each.text] -= 1
        if counts[each.text] < 0:
            yield each


def _statements(facts: Facts, side: Side) -> Iterator[SecurityStatement]:
    for script in _scripts(facts, side):
        for is_end, group in groupby(script, key=lambda token: token.text == ";"):
            tokens = [] if is_end else list(group)
            # A quoted name keeps its spaces as NUL, so that it stays one word.
            text = " ".join("\0".join(token.text.lower().strip('"').split()) for token in tokens)
            for kind, pattern in _STATEMENTS.items():
                if found := re.search(pattern, text):
                    parts = (found.groupdict().get(part, "") for part in ("verb", "table", "name", "rest"))
                    verb, table, name, rest = (part.replace("\0", " ") for part in parts)
                    yield SecurityStatement(kind, verb, table, name, rest, side.path, tokens[0].line)


def _scripts(facts: Facts, side: Side) -> Iterator[list[Token]]:
    """The SQL that runs on the way up: a whole file, or the strings of a program."""
    suffix = suffix_of(side.path)
    if is_way_down(side.path):
        return
    if suffix == "sql":
        yield list(tokens_of("\n".join(lines_on_the_way_up(side.text or ""))))
    elif file := facts.code.parse(side):
        yield from scripts_in(file, idioms_of(suffix))
