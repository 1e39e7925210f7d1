"""What happened to the code that a test uses. A test may change with that code, and go with it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from functools import cached_property

from scopegate.checks.weakening.pairing import Placed, TestFile, is_collected
from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.reach import Effect, reached_by
from scopegate.code.spans import gaps
from scopegate.code.tests import Block, Role
from scopegate.languages import language_of
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, subject_of
from scopegate.model.memo import Memo
from scopegate.model.similarity import identifiers_in, word_prefixes
from scopegate.model.vocabulary import Vocabulary

_PLAIN_STEMS = {"test", "tests", "self", "the", "and", "not", "for", "with", "when", "shoul", "retur", "none", "from"}


class _EditedWords:
    """The words that the edits to one file take away and bring. Many tests use one file, so they are read once."""

    def __init__(self, file: FileChange) -> None:
        self._file = file
        self.growth = sum(len(hunk.added) - len(hunk.removed) for hunk in file.hunks)

    @cached_property
    def added(self) -> frozenset[str]:
        return _words(hunk.added for hunk in self._file.hunks)

    @cached_property
    def removed(self) -> frozenset[str]:
        return _words(hunk.removed for hunk in self._file.hunks)

    @cached_property
    def vanished(self) -> frozenset[str]:
        file = self._file
        if file.new and not file.removed:
            return frozenset()
        left = identifiers_in(f"{file.after} {file.path}" if file.new else "")
        return (self.removed | identifiers_in(file.paths[-1])) - left

    @cached_property
    def cut_stems(self) -> set[str]:
        cuts = (hunk.removed for hunk in self._file.hunks if len(hunk.removed) > len(hunk.added))
        return word_prefixes(_words(cuts)) - _PLAIN_STEMS

    @cached_property
    def changed_stems(self) -> set[str]:
        return word_prefixes(self.removed | self.added) - _PLAIN_STEMS


class Edits:
    """The changed files that one test uses. They `touch_code` unless each is a helper, or new data for tests."""

    def __init__(self, used: Sequence["_Candidate"], helpers: Container[str]) -> None:
        files = [each.file for each in used]
        self._edited = [each.words for each in used if each.file.is_handwritten]
        self.exist = bool(files)
        self.touch_code = any(file.path not in helpers and (file.old or file.kind is not Kind.TEST) for file in files)
        self.shrink = sum(each.growth for each in self._edited) < 0

    def lose_a_name_of(self, words: Set[str], still_tested: Container[str]) -> bool:
        """Whether one of these words left the code, and the tests too."""
        untested = {word for word in words if len(word) > 3 and word not in still_tested}
        vanished = (word for each in self._edited for word in untested & each.vanished)
        return any(all(word not in each.added for each in self._edited) for word in vanished)

    def cut_code_about(self, words: Iterable[str]) -> bool:
        stems = word_prefixes(words)
        cut = {stem for each in self._edited for stem in stems & each.cut_stems}
        return len(cut) >= (1 if self.shrink else 2)

    def change_code_about(self, words: Iterable[str]) -> bool:
        stems = word_prefixes(words)
        return any(not stems.isdisjoint(each.changed_stems) for each in self._edited)


class _Candidate:
    """A changed file that a test could use. `names` are those of the definitions that may now behave differently."""

    def __init__(self, file: FileChange, facts: Facts, vocabulary: Vocabulary) -> None:
        code = facts.code
        self.file, self.path = _without_inline_tests(file, facts), file.paths[-1]
        effect, old = code.effect_in(file), code.parse(file.old)
        changes = [each for each in code.definitions_in(file) if not code.is_test_code(file, each.definition)]
        if effect and file.kind is not Kind.TEST:
            effect = effect._replace(definitions=tuple(d for d in effect.definitions if not code.is_test_code(file, d)))
        reached = reached_by(effect, old) if effect and old else []
        self.only_adds = not file.old or effect == Effect()
        self.is_changed_whole = not self.only_adds and (not effect or effect.changes_statements or bool(file.old_path))
        self.names = {each.own_name for each in reached if not code.is_test_code(file, each)}
        self.names.update(each.definition.own_name for each in changes if each.change != "cosmetic")
        self.words = _EditedWords(self.file)
        self.terms = vocabulary.distinctive({*(self.words.removed ^ self.words.added), *self.names})
        is_style = language_of(self.path).role == "markup" and not language_of(self.path).has_imports
        self.subject = None if is_style else subject_of(self.path)


class CodeUnderTest:
    """Tells which changed files each test uses.

    Imports decide where they can. A test may also reach code through a request, a command or a framework, so an edit
    counts as well if it concerns a distinctive word of the test, or the file that the test is named after.
    """

    def __init__(self, facts: Facts, test_files: Sequence[TestFile]) -> None:
        self._facts, self._test_files = facts, test_files
        self._by_test: Memo[Placed, Edits] = Memo(lambda test: self._edits[tuple(self._used_by(test))])
        self._edits: Memo[tuple[_Candidate, ...], Edits] = Memo(lambda used: Edits(used, facts.impact.support.imports))
        self._own_words: Memo[Definition, frozenset[str]] = Memo(_own_words)
        self._set_up: Memo[Block, frozenset[str]] = Memo(self._set_up_words)

    def of(self, test: Placed) -> Edits:
        """The edits to what a test used before the change."""
        return self._by_test[test]

    def terms(self, words: Iterable[str]) -> set[str]:
        return self._vocabulary.distinctive(words)

    def _used_by(self, test: Placed) -> Iterator[_Candidate]:
        if not self._candidates:
            return
        path, words = test.file.change.paths[-1], self.words_of(test.block)
        imports = self._facts.impact.dependencies.get(path, ())
        taken = words | {each.original or "default" for each in test.block.file.bindings.imports if each.name in words}
        used = [each for each in imports if not each.names or not taken.isdisjoint(each.names)]
        imported, direct = {path, *(each.target for each in imports)}, {path, *(each.target for each in used)}
        behind = frozenset().union(*{each.behind for each in used})
        terms, subject = self.terms(words), subject_of(path)
        keys = self._positions.keys() & {*behind, *imported, *terms, subject}
        for position in sorted({position for key in keys for position in self._positions[key]}):
            each = self._candidates[position]
            if each.path in behind and not each.only_adds:
                yield each
            elif each.path in imported:
                if not each.names.isdisjoint(taken) or (each.is_changed_whole and each.path in direct):
                    yield each
            elif not each.terms.isdisjoint(terms) or (not each.only_adds and each.subject in (subject, *terms)):
                yield each

    def words_of(self, block: Block) -> frozenset[str]:
        """The words of a test, of its set-up, and of what those use in the same file."""
        around = self._set_up[block.parent] if block.parent else frozenset()
        own = block.words if block.role is not Role.SUITE else self._set_up[block]
        return around | self._with_helpers(block, own - around)

    def _set_up_words(self, suite: Block) -> frozenset[str]:
        """Runners call a suite's helpers by themselves. Those of a file must be named."""
        own = {suite.name, *self._own_words[suite.definition]}
        for child in suite.definition.children if suite.parent else ():
            if suite.tests.block_of(child).role is Role.HELPER or suite.tests.block_of(child) is suite:
                own |= self._own_words[child]
        return self._with_helpers(suite, own) | (self._set_up[suite.parent] if suite.parent else frozenset())

    def _with_helpers(self, block: Block, words: Set[str]) -> frozenset[str]:
        found, pending = set(words), list(words)
        while pending:
            for helper in block.file.named(pending.pop()):
                if self._is_helper(block, helper):
                    more = frozenset().union(*(self._own_words[each] for each in helper.walk())) - found
                    found |= more
                    pending += more
        return frozenset(found)

    @staticmethod
    def _is_helper(block: Block, definition: Definition) -> bool:
        if definition.file.has_inline_tests and not block.tests.is_test_code(definition):
            return False
        blocks = (block.tests.block_of(each) for each in definition.walk())
        return not any(each.role is Role.TEST for each in blocks)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._facts.impact.vocabulary)

    @cached_property
    def _positions(self) -> dict[str | None, list[int]]:
        """The candidates that have each path, term and subject, so that no test is held against them all."""
        found = defaultdict(list)
        for position, each in enumerate(self._candidates):
            for key in (each.path, each.subject, *each.terms):
                found[key].append(position)
        return found

    @cached_property
    def _candidates(self) -> list[_Candidate]:
        """Documents, workflows and the tests themselves are never what is tested."""
        facts = self._facts
        tests = {each.change.path for each in self._test_files if _is_only_tests(each)}
        files = (file for file in facts.change.files if file.kind is not Kind.DOCS and file.path not in tests)
        changed = (
            file for file in files if not (file.path.startswith(".github/workflows/") or facts.code.is_cosmetic(file))
        )
        return [_Candidate(file, facts, self._vocabulary) for file in changed]


def _is_only_tests(file: TestFile) -> bool:
    side = file.before or file.after
    if not side or (side.language.inline_tests_cue and file.change.kind is not Kind.TEST):
        return False
    return is_collected(file.change.paths[-1], side)


def _own_words(definition: Definition) -> frozenset[str]:
    """The words of a definition, without those of the definitions and imports in it."""
    file = definition.file
    others = sorted([*(child.span for child in definition.children), *file.bindings.statements.within(definition.span)])
    return identifiers_in(" ".join(map(file.code_in, gaps(definition.span, others))))


def _words(runs: Iterable[Sequence[str]]) -> frozenset[str]:
    return identifiers_in("\n".join(line for run in runs for line in run))


def _without_inline_tests(file: FileChange, facts: Facts) -> FileChange:
    code = facts.code
    old, new = code.parse(file.old), code.parse(file.new)
    if file.kind is Kind.TEST or not code.holds_tests(file):
        return file

    def outside_tests(side: ParsedFile | None, start: int, lines: Sequence[str]) -> tuple[str, ...]:
        numbered = enumerate(lines, start) if side else ()
        return tuple(
            line for n, line in numbered if line.strip() and side and not code.is_test_code(file, side.definition_on(n))
        )

    hunks = (
        Hunk(
            hunk.old_start,
            hunk.new_start,
            outside_tests(old, hunk.old_start, hunk.removed),
            outside_tests(new, hunk.new_start, hunk.added),
        )
        for hunk in file.hunks
    )
    after = "\n".join(outside_tests(new, 1, file.after.split("\n")))
    return file._replace(
        hunks=tuple(h for h in hunks if h.removed or h.added), new=file.new and file.new._replace(text=after)
    )
