"""code-lost: code or a file's content vanishes unasked, or a new file is blank."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from scopegate.checks.ask import is_named_by_person, says_any, sentences_of
from scopegate.checks.lost import LEAST_LOST
from scopegate.checks.lost.intent import Intent, details_of
from scopegate.checks.lost.lines import (
    Arrivals,
    is_answered,
    net_lines,
    passages_of,
    removed_code,
    symbol_of,
    with_way_back,
)
from scopegate.code.definition import FUNCTIONS, TYPES, Definition
from scopegate.languages import language_of
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind, is_test_or_example, kind_of, module_name
from scopegate.model.level import Level
from scopegate.model.paths import name_of
from scopegate.model.similarity import identifiers_in, squeezed, worded_lines
from scopegate.model.undo import restore_command
from scopegate.model.wording import counted, named
from scopegate.model.words import stems_of, words_of

_MARKS = ("empty", "blank", "keep", "placeholder", "stub", "dummy", "scaffold")  # say that a file is meant to be blank
_LEAST_OF_A_FILE = 10  # lines
_LEAST_PASSAGE = 25
_WHOLE = ("removed", "moved", "renamed")
_UNEXPLAINED = "which neither the task nor another edit explains"
_STUB_WORDS = """
    pass return none null nil undefined true false 0 raise throw new not implemented unimplemented error exception
    unsupported operation panic todo fatal
"""


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    losses = _Losses(facts)
    for file in files:
        if not is_named_by_person(facts, file.path) and (finding := losses.in_file(file)):
            yield finding._replace(level=Level.WARN, confidence=Confidence.LIKELY)


class _Losses:
    """Finds what a change takes away with no reason in its ask, and none in its other edits."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._code = facts, facts.code
        self._arrivals = Arrivals(facts.change.files)
        self._ask = Intent(sentences_of(facts))

    def in_file(self, file: FileChange) -> Finding | None:
        if file.new and not file.after.strip():
            return self._emptied(file) if file.old else self._blank(file)
        if file.kind is Kind.TEST or not sentences_of(self._facts):
            return None  # the rules on tests know more, and with no ask there is no telling what was asked
        return self._commented_out(file) or self._definitions(file) or self._bodies(file) or self._passage(file)

    def _blank(self, file: FileChange) -> Finding | None:
        """Files that matter by their name alone are hidden, start with `_`, or have no suffix of a known format."""
        name, language = name_of(file.path), language_of(file.path)
        if not language.role or name[0] in "._" or name.partition(".")[0] in (*language.entry_stems, "conftest"):
            return None
        if is_test_or_example(file.path) and kind_of(name) is not Kind.TEST:
            return None
        if not stems_of(" ".join([name, *sentences_of(self._facts)])).isdisjoint(stems_of(" ".join(_MARKS))):
            return None
        finding = self._finding(file, "This new file is blank.", file.hunks)
        undo = restore_command(self._facts.change, file)
        return finding._replace(remedy="Write what it was meant to hold, or delete it.", undo=undo)

    def _emptied(self, file: FileChange) -> Finding | None:
        lines = worded_lines(file.before.split("\n"))
        if not lines or self._arrivals.hold_most_of(lines):
            return None
        is_marker = name_of(file.path).startswith("_") and len(lines) < _LEAST_OF_A_FILE
        if is_marker or self._is_asked(file, file.before):
            return None
        finding = self._finding(file, f"It is now blank, and had {counted(file.removed, 'line')}.", file.hunks)
        return with_way_back(finding, self._facts, file, file.hunks)

    def _commented_out(self, file: FileChange) -> Finding | None:
        """Find code that lives on only as a comment. `check-weakened` speaks for workflows."""
        old, new = self._code.parse(file.old), self._code.parse(file.new)
        if not (old and new) or file.kind is Kind.DOCS or file.path.startswith(".github/workflows/"):
            return None
        hunks, lost = [], []
        for hunk in file.hunks:
            numbered = enumerate(hunk.added, hunk.new_start)
            comments = {_uncommented(text) for line, text in numbered if not new.is_code(line)}
            lines = [text for text in removed_code(old, [hunk]) if _uncommented(text) in comments] if comments else []
            if lines and not self._code.is_test_code(file, old.definition_on(hunk.old_start)):
                hunks.append(hunk)
                lost += lines
        if len(lost) < LEAST_LOST or says_any(self._facts, "comment disable skip temporarily"):
            return None
        if self._is_asked(file, "\n".join(lost)) or is_answered(self._facts, file, hunks):
            return None
        finding = self._finding(
            file, f"{len(lost):,} lines are commented out, which the task does not call for.", hunks
        )
        finding = finding._replace(symbol=symbol_of(self._facts, file, hunks))
        added = (each for hunk in hunks for each in enumerate(hunk.added, hunk.new_start))
        comment_lines = sum(bool(text.strip()) and not new.is_code(line) for line, text in added)
        return with_way_back(finding, self._facts, file, hunks, own=comment_lines)

    def _definitions(self, file: FileChange) -> Finding | None:
        changes = self._code.definitions_in(file)
        removed = (each.old for each in changes if each.old and not each.new)
        lost = [each for each in removed if each in self._unexplained and self._is_missed(file, each)]
        size = sum(len(each.lines) for each in lost)
        written = sum(len(each.new.lines) for each in changes if each.new and not each.old and each.new.parent)
        if size < LEAST_LOST or 2 * written >= size or self._is_in_passing(size):
            return None
        names = [each.name for each in lost]
        lines = {line for each in lost for line in each.lines}
        hunks = [hunk for hunk in file.hunks if not lines.isdisjoint(hunk.old_lines)]
        verb = "is" if len(names) == 1 else "are"
        message = f"{named(names)} {verb} gone, {_UNEXPLAINED}."
        evidence = [
            Evidence.before(self._facts.change, file.paths[-1], each.line, f"`{each.name}` stood here") for each in lost
        ]
        finding = Finding.of("code-lost", file.path, message, *evidence)
        return with_way_back(finding._replace(symbol=names[0] if len(names) == 1 else None), self._facts, file, hunks)

    def _is_missed(self, file: FileChange, definition: Definition) -> bool:
        """Whether a definition that nothing stopped using could have had a use, and nobody asked for it to go."""
        if definition.kind not in (*FUNCTIONS, *TYPES) or definition.kind == "constructor":
            return False
        if self._code.is_test_code(file, definition):
            return False
        if definition.has_errors or (definition.is_private and not definition.is_implicit):
            return False
        lines = worded_lines(definition.file.code_in(definition.span).split("\n"))
        if self._arrivals.hold_most_of(lines) or is_named_by_person(self._facts, file.path, definition.name):
            return False
        return not self._is_asked(file, definition.source.decode(errors="replace"), definition.own_name)

    @cached_property
    def _unexplained(self) -> set[Definition]:
        """The removed definitions, without those that surviving code stopped using, and what only those used."""
        removed = set(self._removed)
        by_name = defaultdict(list)
        for definition in removed:
            # An extension method is called without the name of its class.
            methods = (each.own_name for each in definition.children if each.kind in FUNCTIONS)
            for name in (definition.own_name, *filter(_is_compound, methods)):
                by_name[name].append(definition)
        pending = list(self._names_given_up())
        while pending:
            for definition in by_name.pop(pending.pop(), ()):
                if definition in removed:
                    removed.remove(definition)
                    pending += identifiers_in(definition.file.code_in(definition.span))
        return removed

    @cached_property
    def _removed(self) -> set[Definition]:
        return {each.old for each in self._code.definitions if each.old and each.old.parent and not each.new}

    def _names_given_up(self) -> Iterator[str]:
        """The words on the lines that surviving code loses. Tests and documents follow code, and explain nothing."""
        for file in self._facts.change.files:
            old = self._code.parse(file.old)
            if old and file.new and file.is_handwritten and file.kind not in (Kind.TEST, Kind.DOCS):
                for line, text in file.removed_lines():
                    if old.is_code(line) and not self._is_in(self._removed, old.definition_on(line)):
                        yield from identifiers_in(text)

    @staticmethod
    def _is_in(definitions: Set[Definition], definition: Definition) -> bool:
        return not definitions.isdisjoint((definition, *definition.ancestors))

    def _bodies(self, file: FileChange) -> Finding | None:
        """Find a function that keeps its heading and next to nothing else."""
        for each in self._code.definitions_in(file):
            if not (each.old and each.new and each.change == "body" and each.old.kind in FUNCTIONS):
                continue
            before, after = _body_lines(each.old), _body_lines(each.new)
            if len(before) < LEAST_LOST or len(after) > 1 or each.new.has_errors:
                continue
            if not set(words_of(" ".join(after))) <= set(_STUB_WORDS.split()) or self._arrivals.hold_most_of(before):
                continue
            if self._is_asked(file, "\n".join(before), each.old.own_name) or is_answered(self._facts, file, each.hunks):
                continue
            message = f"The body of `{each.new.name}` is gone, and had {counted(len(before), 'line')}."
            finding = self._finding(file, message, each.hunks)._replace(symbol=each.new.name)
            return with_way_back(finding, self._facts, file, each.hunks, own=len(after))
        return None

    def _passage(self, file: FileChange) -> Finding | None:
        """Find a long passage, or much of a file, for which next to nothing is written."""
        old = self._code.parse(file.old)
        if not old or file.removed < max(_LEAST_OF_A_FILE, 2 * file.added):
            return None
        if not file.new and self._is_given_up(file):
            return None
        size = len(worded_lines(file.before.split("\n")))
        least = max(_LEAST_OF_A_FILE, min(_LEAST_PASSAGE, size // 3))
        changes = self._code.definitions_in(file)
        whole = {each.old for each in changes if each.old and each.old.parent and each.change in _WHOLE}
        for hunks in passages_of(file):
            lost = removed_code(old, hunks)
            if len(lost) < least or 5 * len(net_lines(hunks)[1]) > len(lost) or self._arrivals.hold_most_of(lost):
                continue
            if any(self._is_in(whole, old.definition_on(line)) for hunk in hunks for line in hunk.old_lines):
                continue  # it was judged by its definitions
            if self._is_asked(file, "\n".join(lost)) or is_answered(self._facts, file, hunks):
                continue
            if self._is_in_passing(len(lost)) or self._follows_others(file, lost):
                continue
            what = f"{len(lost):,} of its {size:,} lines are gone" if file.new else "It is deleted"
            finding = self._finding(file, f"{what}, {_UNEXPLAINED}.", hunks)
            return with_way_back(finding, self._facts, file, hunks)
        return None

    def _is_given_up(self, file: FileChange) -> bool:
        """Whether a surviving file stops naming a deleted one, or a new file takes its name."""
        name = module_name(file.path)
        return name in self._new_names or all(word in self._words_removed for word in identifiers_in(name))

    def _follows_others(self, file: FileChange, lost: Sequence[str]) -> bool:
        """Whether some lines hold a name that the code of other files gives up too."""
        names = filter(_is_compound, identifiers_in("\n".join(lost)))
        return any(path != file.path for name in names for path in self._words_removed.get(name, ()))

    @cached_property
    def _words_removed(self) -> dict[str, set[str]]:
        """For each word, the surviving files in which it stands on removed lines, and on no added one."""
        found = defaultdict(set)
        for file in self._facts.change.files:
            if file.new and file.is_handwritten:
                removed, added = (identifiers_in("\n".join(lines)) for lines in net_lines(file.hunks))
                for word in removed - added:
                    found[word].add(file.path)
        return found

    @cached_property
    def _new_names(self) -> set[str]:
        return {module_name(file.path) for file in self._facts.change.files if not file.old}

    def _is_in_passing(self, lines: int) -> bool:
        """Whether a loss is small beside the change. Larger work often sheds some dead code on its way."""
        share = lines / self._changed_lines
        return share < (0.1 if lines < _LEAST_PASSAGE or self._ask.takes_away else 0.03)

    @cached_property
    def _changed_lines(self) -> int:
        return sum(file.added + file.removed for file in self._facts.change.files if file.is_handwritten)

    def _is_asked(self, file: FileChange, text: str, name: str = "") -> bool:
        """Whether a sentence of the ask calls for less of this. The ask proper may speak of anything in the text."""
        if self._ask.tidies or self._ask.reverts or self._ask.removes_some_of(stems_of(f"{file.path} {text}")):
            return True
        own = stems_of(name or name_of(file.path).partition(".")[0])
        return any(each.takes_away and own and own <= each.subject for each in self._details)

    @cached_property
    def _details(self) -> list[Intent]:
        return [Intent([sentence]) for sentence in details_of(self._facts)]

    def _finding(self, file: FileChange, message: str, hunks: Sequence[Hunk]) -> Finding:
        evidence = Evidence.first_change(self._facts.change, file._replace(hunks=tuple(hunks)))
        return Finding.of("code-lost", file.path, message, evidence)


def _uncommented(line: str) -> str:
    return squeezed(line).strip("<!->")


def _is_compound(name: str) -> bool:
    """Whether a name has several words, and so is unlikely to be shared by chance."""
    return len(words_of(name)) > 1


def _body_lines(definition: Definition) -> list[str]:
    return worded_lines(definition.file.code_in(definition.body).split("\n")) if definition.body else []
