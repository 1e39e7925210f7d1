"""Read the part of a migration that runs on the way up, in SQL or in code."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property

from scopegate.checks.migrations import sql
from scopegate.checks.migrations.frameworks import Idioms, known
from scopegate.checks.migrations.steps import Action, SchemaStep, WayUp
from scopegate.code.definition import FUNCTIONS, VALUES
from scopegate.code.parsed import ParsedFile
from scopegate.code.references import Reference
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import span_of

_SQL_VERBS = "ALTER BEGIN CREATE DELETE DO DROP IF INSERT LOCK PRAGMA RENAME SET TRUNCATE UPDATE WITH"
_LITERAL = r"""(?:["'`]|:["']?)([\w. -]+)["'`]?"""
_MOST_HELPERS = 20  # rounds of following calls from the way down


def lines_on_the_way_up(script: str) -> list[str]:
    """The lines of a script, with those of its way down left empty."""
    markers, kept, is_up = known("frameworks"), [], True
    for line in script.split("\n"):
        if line.lstrip().startswith(("--", "#")):
            if re.search(markers["up_marker"], line):
                is_up = True
            elif re.search(markers["down_marker"], line):
                is_up = False
        kept.append(line if is_up else "")
    return kept


def of_sql(script: str) -> WayUp:
    script = script.replace("\r", "\n")  # a lone one ends a comment too
    markers, kept = known("frameworks"), lines_on_the_way_up(script)
    tokens = list(sql.tokens_of("\n".join(kept)))
    steps = list(sql.steps_in(tokens))
    rebuilt = {step.table for step in steps if step.action is Action.RENAMES}
    for number, line in enumerate(kept, 1):
        if (notice := re.search(markers["lost_column"], line)) and notice["table"] in rebuilt:
            steps.append(SchemaStep(Action.DROPS, number, notice["table"], notice["column"]))
    return WayUp(steps, _sql_words(tokens), _sql_words(sql.tokens_of(script)))


def _sql_words(tokens: Iterable[sql.Token]) -> list[str]:
    return [text if text[0] == "'" else text.strip('"`[]').upper() for text, _ in tokens if text != ";"]


def of_code(file: ParsedFile, idioms: Idioms, destructive: Collection[str]) -> WayUp:
    """`destructive` are the names of the team's own calls that destroy data."""
    code = _Code(file, idioms)
    steps = sorted([*code.calls(destructive), *code.embedded_sql()], key=lambda step: step.line)
    return WayUp(steps, code.words(without=code.down), code.words(), file.has_errors)


def scripts_in(file: ParsedFile, idioms: Idioms) -> Iterator[list[sql.Token]]:
    """The SQL in the strings that a program runs on the way up."""
    return _Code(file, idioms).scripts()


class _Code:
    """The way up is all of a file but its way down, and the helpers and constants that only the way down uses."""

    def __init__(self, file: ParsedFile, idioms: Idioms) -> None:
        self._file, self._idioms = file, idioms

    def calls(self, destructive: Collection[str]) -> Iterator[SchemaStep]:
        table = ""  # the one whose block was opened last
        for call in self._file.module.references:
            if self.down.around(call.span.start) or self._is_option(call):
                continue
            meaning, bound = self._meaning(call)
            if call.name in destructive and not self._file.bindings.all_statements.around(call.span.start):
                yield SchemaStep(Action.DESTROYS, call.line, call.name)
            elif meaning == "opens":
                table = "".join(_literals(bound["table"])[:1])
            elif meaning in ("deletes", "empties") and not bound.get("table"):
                yield self._through_receiver(Action(meaning), call)
            elif meaning and meaning != "reverses":
                yield from _steps(Action(meaning), call, bound, table)
            elif table and call.positional:
                yield from (
                    SchemaStep(Action.MENTIONS, call.line, table, each) for each in _literals(call.positional[:1])
                )

    def embedded_sql(self) -> Iterator[SchemaStep]:
        return (step for tokens in self.scripts() for step in sql.steps_in(tokens))

    def scripts(self) -> Iterator[list[sql.Token]]:
        for span, text in self._strings():
            tokens = list(sql.tokens_of(text, self._file.line_at(span.start)))
            if tokens and tokens[0].text.upper() in _SQL_VERBS.split() and not tokens[0].text.istitle():
                yield tokens

    def words(self, without: Iterable[Span] = ()) -> list[str]:
        """Its code without imports and headings, which formatters and type checkers rewrite in old files."""
        file = self._file
        headings = (Span(each.span.start, each.body.start) for each in file.definitions if each.body)
        tokens = file.tokens(file.syntax.root, [*without, *file.bindings.all_statements, *headings])
        words = [word for token in tokens.words for word in token.decode(errors="replace").split()]
        if words[:1] == ["namespace"] and "{" in words:  # without braces, it counts among the imports
            del words[: words.index("{")]
        return [word for word in words if word not in ("{", "}", "(", ")")]

    def _is_option(self, reference: Reference) -> bool:
        """Whether a name is a Ruby symbol that nothing calls, as in `dependent: :destroy` but not `&:destroy`."""
        start = reference.span.start
        return self._file.source[start : start + 1] == b":" and self._file.source[start - 1 : start] != b"&"

    def _meaning(self, call: Reference) -> tuple[str, Mapping[str, list[str]]]:
        for meaning, shape in self._idioms.calls.get(call.name, ()):
            if (bound := shape.bind(call)) is not None:
                return meaning, bound
        return "", {}

    def _through_receiver(self, action: Action, call: Reference) -> SchemaStep:
        """A step on the rows that a query or a model stands for. It takes them all unless something narrows it."""
        receiver = "".join(call.receiver.split())
        is_narrowed_later = self._file.source[call.extent.end : call.extent.end + 200].lstrip().startswith(b".")
        is_whole = any(re.fullmatch(pattern, receiver) for pattern in self._idioms.whole_tables)
        if is_whole and not (is_narrowed_later or call.positional or call.keywords):
            action = Action.EMPTIES
        named = re.match(rf"(?:DB::table|\w+)\({_LITERAL}\)|(?:[A-Z]\w*::(?=[A-Z]))*([A-Z]\w*)", receiver)
        table = (named[1] or named[2]) if named else ""
        return SchemaStep(action, call.line, table, is_computed=not table)

    def _strings(self) -> Iterator[tuple[Span, str]]:
        """The strings on the way up, with those joined that stand side by side. `{}` stands for what code adds."""
        file, groups = self._file, list[list[Span]]()
        ends_of_down = {file.line_at(span.end) for span in self.down}
        for span in sorted(file.syntax.strings):
            trails_down = file.source[span.start : span.start + 1] == b"\n" and file.line_at(span.start) in ends_of_down
            if trails_down or self.down.around(span.start) or file.comments.around(span.start):
                continue
            if (
                groups
                and not file.source[groups[-1][-1].end : span.start].strip(b" \t\n+.\\")
                and _is_quoted(file, span)
            ):
                groups[-1].append(span)
            else:
                groups.append([span])
        for group in groups:
            end = group[-1].end
            goes_on = _is_quoted(file, group[-1]) and re.match(rb"\s*(?:\+|\.\s*\$)", file.source[end : end + 99])
            yield group[0], "".join(_content(file.text_in(span)) for span in group) + ("{}" if goes_on else "")

    @cached_property
    def down(self) -> Spans:
        file = self._file
        spans = [each.span for each in file.definitions if self._is_down(each.own_name)]
        for _, captures in file.syntax.matches("entries"):
            if self._is_down(file.name_in(captures["name"][0])):
                spans.append(span_of(captures["entry"][0]))
        for call in file.module.references:
            meaning, bound = self._meaning(call)
            if meaning == "reverses" and "down" in bound:
                spans += (span for code in bound["down"] for span in self._argument(call, code))
            elif meaning == "reverses":
                spans.append(call.extent)
        helpers = [each for each in file.definitions if each.kind in (*FUNCTIONS, *VALUES)]
        uses: dict[str, list[int]] = {}
        for reference in file.module.references:
            uses.setdefault(reference.name, []).append(reference.span.start)
        for _ in range(_MOST_HELPERS):
            down = Spans(spans)
            helpers = [each for each in helpers if each.own_name in uses and not down.around(each.span.start)]
            if not (found := [each.span for each in helpers if all(map(down.around, uses[each.own_name]))]):
                break
            spans += found
        return Spans(spans)

    def _is_down(self, name: str) -> bool:
        return any(fnmatchcase(name.lower(), pattern) for pattern in self._idioms.down)

    def _argument(self, call: Reference, code: str) -> list[Span]:
        """Where the last argument of a call stands that has this value."""
        matches = (captures for _, captures in self._file.syntax.matches("references", call.span))
        lists = (
            each["arguments"][0] for each in matches if "arguments" in each and span_of(each["name"][0]) == call.span
        )
        spans = [span_of(node) for each in lists for node in each.named_children]
        return [span for span in spans if self._file.code_in(span).endswith(code)][-1:]


def _steps(action: Action, call: Reference, bound: Mapping[str, list[str]], opened: str) -> Iterator[SchemaStep]:
    """A step for each table or column that a call names."""
    tables, columns = (_literals(bound.get(role, ())) for role in ("table", "column"))
    is_conditional = "exists" in call.name.lower() or any("exists" in keyword for keyword in call.keywords)
    if "column" in bound:
        built = re.match(rf"[\w.]+\(\s*{_LITERAL}", bound["column"][0])  # as in `Column("bio", Text)`
        if built and action is Action.CREATES:
            columns = [built[1]]
        table = "".join(tables[:1]) if "table" in bound else opened
        for column in columns or [_shown(bound["column"])]:
            yield SchemaStep(action, call.line, table, column, not columns, is_conditional)
    elif "table" in bound:
        for table in tables or [_shown(bound["table"])]:
            yield SchemaStep(action, call.line, table, "", not tables, is_conditional)
    else:
        yield SchemaStep(action, call.line)


def _literals(codes: Sequence[str]) -> list[str]:
    """The names that some arguments spell out as strings or symbols, alone or in a list."""
    items = (item.strip() for code in codes for item in code.strip("[]").split(","))
    return [found[1] for item in items if (found := re.fullmatch(_LITERAL, item))]


def _shown(codes: Sequence[str]) -> str:
    return " ".join(codes[0].split())[:60]


def _is_quoted(file: ParsedFile, string: Span) -> bool:
    return file.source[string.end - 1 : string.end] in (b'"', b"'", b"`")


def _content(literal: str) -> str:
    """The text in a string of any language, with its escaped quotes and line ends as they are meant."""
    if quoted := re.match(r"""(?:[a-zA-Z@$]{0,3}("{3}|'{3}|["'`])|%[qQ]?([({\[]))""", literal):
        literal = literal[quoted.end() : -len(quoted[1] or quoted[2])]
        literal = literal.replace('""', '"') if "@" in quoted[0] else literal
        return re.sub(r"""\\(["'`])""", r"\1", literal).replace("\\n", " ").replace("\\\n", "\n")
    # A heredoc starts with the rest of its first line, and ends with a line that holds its tag.
    return "\n" + literal.partition("\n")[2].rstrip().rpartition("\n")[0]
