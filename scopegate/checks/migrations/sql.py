"""The steps of SQL, in the common ground of PostgreSQL, MySQL, SQLite and SQL Server.

No one parser reads all these dialects, and the statements that destroy data are told by their first few words.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scopegate.checks.migrations.steps import Action, SchemaStep

# Every closer is optional, so that nothing is read twice. Only MySQL escapes a quote with a backslash in a plain
# string, so that counts only where a word goes on after it.
_TOKEN = re.compile(
    r"--.*|(?m:^)#[ \t].*|/\*(?s:.*?)(?:\*/|\Z)"
    r"""|(\b[Ee]'(?:\\(?s:.)|[^'\\])*'?|'(?:\\'(?=\w)|[^'])*'?"""
    r"""|"[^"\n]*"?|`[^`\n]*`?|\[[\w ]{1,128}\]|\$\w{0,63}\$|[\w#@$%{}]+|\S)"""
)
_ROUTINES = frozenset({"FUNCTION", "PROCEDURE", "PROC", "TRIGGER", "RULE", "EVENT"})
_NO_COLUMN = """
    CONSTRAINT INDEX KEY PRIMARY FOREIGN UNIQUE CHECK DEFAULT NOT IDENTITY EXPRESSION SYSTEM PERIOD PARTITION FULLTEXT
""".split()  # noqa: SIM905
_FILLERS = ("IF", "NOT", "EXISTS", "ONLY", "TABLE", "COLUMN")
_TEMPORARY = ("TEMP", "TEMPORARY", "UNLOGGED")
_LONGEST_NAME = 4  # parts: server, database, schema and table


class Token(NamedTuple):
    text: str
    line: int


def tokens_of(sql: str, line: int = 1) -> Iterator[Token]:
    """The words, strings and signs of a script, without its comments."""
    position = 0
    for match in _TOKEN.finditer(sql):
        if match[1]:
            line += sql.count("\n", position, match.start())
            position = match.start()
            yield Token(match[1], line)


def steps_in(tokens: Sequence[Token]) -> Iterator[SchemaStep]:
    for statement in _statements(tokens):
        yield from _Statement(statement).steps()


def _statements(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The statements that run now. The body of a routine or a trigger is only stored, but that of a `DO` block runs."""
    statement: list[Token] = []
    quote = running = ""
    is_routine, depth = False, 0
    words = ["", *(token.text.upper() for token in tokens), ""]
    for index, token in enumerate(tokens):
        previous, word, following = words[index : index + 3]
        is_quote = len(word) > 1 and word[0] == word[-1] == "$"
        if quote:
            quote = "" if word == quote else quote
        elif is_quote and word != running and previous not in (";", "END", "DELIMITER") and not _is_do(statement):
            quote = word
        elif is_quote or word == "GO" or (word == ";" and depth <= 0):
            if not is_routine:
                yield statement
            running = word if is_quote and _is_do(statement) else running
            statement, is_routine, depth = [], False, 0
        elif is_routine:
            depth += word in ("BEGIN", "CASE") and previous != "END"
            depth -= word == "END" and following not in ("IF", "LOOP", "WHILE", "REPEAT")
        elif word in _ROUTINES and _is_creating(statement):
            is_routine = True
        else:
            statement.append(token)
    if not is_routine:
        yield statement


def _is_do(statement: Sequence[Token]) -> bool:
    return bool(statement) and statement[0].text.upper() == "DO"


def _is_creating(statement: Sequence[Token]) -> bool:
    """Whether the words so far are `CREATE` and its options, as in `CREATE OR REPLACE`."""
    words = [token.text.upper() for token in statement[-8:]]
    return words[-1:] in (["CREATE"], ["REPLACE"], ["ALTER"]) or ("CREATE" in words and "DEFINER" in words)


class _Statement:
    """Keywords are sought anywhere, since a statement may follow `THEN` or `WITH`, and SQL Server needs no `;`."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._words = [*(token.text.upper() for token in tokens), "", "", "", ""]

    def steps(self) -> Iterator[SchemaStep]:
        if self._words[0] in ("GRANT", "REVOKE", "DENY", "EXPLAIN"):
            return
        altered, is_writing = "", False
        for at, (word, following) in enumerate(pairwise(self._words[:-3])):
            previous = self._words[at - 1]
            if (word, following) == ("DROP", "TABLE"):
                if self._words[at - 3] != "ALTER":  # else it only leaves a publication or an extension
                    yield from self._each(Action.DROPS, at + 1)
            elif word == "DROP" and following in ("SCHEMA", "DATABASE"):
                yield from self._each(Action.DROPS_SCHEMA, at + 2)
            elif word == "TRUNCATE" and (following == "TABLE" or previous in ("", "BEGIN", "THEN", "ELSE")):
                yield from self._each(Action.EMPTIES, at + 1)
            elif word == "DELETE" and previous not in ("ON", "FOR"):
                yield from self._deletion(at)
            elif word == "ALTER":
                altered = self._name(at + 1)[0] if following == "TABLE" else altered
            elif altered and word in ("DROP", "ADD", "RENAME"):
                yield from self._alteration(altered, at)
            elif word == "TABLE" and previous in ("CREATE", "VIRTUAL", *_TEMPORARY):
                is_writing = True
                is_conditional = following == "IF" and previous not in _TEMPORARY
                yield self._step(Action.CREATES, at, self._name(at)[0])._replace(is_conditional=is_conditional)
            elif word == "INTO" and self._words[0] == "SELECT" and not is_writing:
                is_writing = True
                yield self._step(Action.CREATES, at, self._name(at + 1 + (following in _TEMPORARY))[0])
            elif (word, following) == ("RENAME", "TABLE"):
                old, end = self._name(at + 1)
                yield from (self._step(Action.RENAMES, at, name) for name in (old, self._name(end + 1)[0]))
            elif word in ("INSERT", "UPDATE") and previous not in ("ON", "FOR"):
                is_writing = True
                yield self._writing(at)
            elif word in ("FROM", "JOIN") and is_writing:
                yield self._step(Action.COPIES, at, self._name(at + 1)[0])

    def _each(self, action: Action, at: int) -> Iterator[SchemaStep]:
        """A step for each of a list of names. More than an option after it shows the text to be prose."""
        line_at, names = at - 1, []
        is_conditional = "EXISTS" in self._words[at : at + 3]
        while True:
            name, at = self._name(at)
            names.append(name)
            if self._words[at] != ",":
                break
            at += 1
        is_last_on_line = at >= len(self._tokens) or self._tokens[at].line > self._tokens[at - 1].line
        if is_last_on_line or self._words[at] in ("CASCADE", "RESTRICT", "RESTART", "CONTINUE", "PURGE", "END", "ON"):
            for name in filter(None, names):
                if not name.startswith("#"):  # SQL Server's temporary tables
                    yield self._step(action, line_at, name)._replace(is_conditional=is_conditional)

    def _deletion(self, at: int) -> Iterator[SchemaStep]:
        if "FROM" in self._words[at + 1 : at + 3]:  # MySQL puts an alias between the two
            table, end = self._name(self._words.index("FROM", at) + 1)
            yield self._step(Action.DELETES if self._words[end] else Action.EMPTIES, at, table)

    def _writing(self, at: int) -> SchemaStep:
        table, end = self._name(at + 1 + (self._words[at + 1] == "INTO"))
        if self._words[end] == "SET" and self._words[end + 2 : end + 5] == ["=", "NULL", ""]:
            return self._step(Action.EMPTIES, at, table, self._name(end + 1)[0])
        return self._step(Action.WRITES, at, table)

    def _alteration(self, table: str, at: int) -> Iterator[SchemaStep]:
        word, following = self._words[at : at + 2]
        if word == "RENAME":
            if following == "TO":
                yield from (self._step(Action.RENAMES, at, name) for name in (table, self._name(at + 2)[0]))
        elif (word, following) == ("DROP", "PARTITION"):
            yield self._step(Action.DELETES, at, table)
        elif following not in _NO_COLUMN:
            column, end = self._name(at + 1 + (following == "("))
            # In `DROP VIEW old`, the first word is the kind of thing that goes.
            is_column = following == "COLUMN" or self._words[end] in ("", ",", ")", "CASCADE", "RESTRICT")
            if column and (word == "ADD" or is_column):
                step = self._step(Action.DROPS if word == "DROP" else Action.CREATES, at, table, column)
                yield step._replace(is_conditional="IF" in self._words[at + 1 : at + 3])

    def _name(self, at: int) -> tuple[str, int]:
        """The name that comes next, without its schema and quotes, and where it ends."""
        at = min(at, len(self._tokens))
        while self._words[at] in _FILLERS:
            at += 1
        for _ in range(_LONGEST_NAME - 1):
            if self._words[at + 1] == ".":
                at = min(at + 2, len(self._tokens))
        name = self._tokens[at].text.strip("\"`[]'") if at < len(self._tokens) else ""
        return (name, at + 1) if re.search(r"[\w}]", name) else ("", at)

    def _step(self, action: Action, at: int, table: str, column: str = "") -> SchemaStep:
        is_computed = any(sign in table + column for sign in "{$%@")
        return SchemaStep(action, self._tokens[at].line, table, column, is_computed)
