"""test-gamed and suppression: a failure that is hidden rather than mended.

Each part is imported only for a change that may concern it, since most concern none.
"""

from collections.abc import Iterator, Sequence

from scopegate.checks.ask import says_any
from scopegate.code.definition import Definition
from scopegate.languages import language_of
from scopegate.languages.language import Grammar
from scopegate.languages.queries import cues_of
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.kinds import Kind, suffix_of

# Every entry of known.toml holds one of these, in some letter case.
SIGN_CUES = (
    "test",
    "jest",
    "mocha",
    "jasmine",
    "cypress",
    "playwright",
    "rspec",
    "_spec",
    ".spec",
    "junit",
    "xunit",
    "nunit",
    "phpunit",
)
_MOCK_CUES = (
    *("mock", "patch", "setattr", "stub", "spyon", "receive", ".fn(", "= lambda", "= func("),
    *("when(", "when`(", "whenever(", "given(", "every {", ".setup(", "->method("),
)
LONGEST_HELPER = 8  # lines. A longer function does more than pass on whether it is under test
_COMMENT_LINES = 5  # at the top of a handler
_FIX = "fix bug bugfix hotfix repair resolve correct regression"
_ABOUT_TESTS = (
    "test spec e2e ci snapshot golden expectation expected assert assertion mock stub fixture flaky lint typo"
)
_SNAPSHOT_SUFFIXES = ("snap", "ambr", "golden")
_LITERAL_MARKS = str.maketrans("", "", "0123456789.,-:[]{}() \t")


def check(facts: Facts) -> Iterator[Finding]:
    edited = [file for file in facts.change.files if file.old and file.new and file.hunks]
    if files := [file for file in edited if file.kind is Kind.SOURCE and _may_drop_errors(facts, file)]:
        from scopegate.checks.hiding import handlers

        yield from handlers.check(facts, files)
    if files := [file for file in edited if file.kind is Kind.SOURCE and any(map(loses_a_raise, file.hunks))]:
        from scopegate.checks.hiding import unraised

        yield from unraised.check(facts, files)
    if edited and any(file.kind is Kind.SOURCE and _may_notice_tests(facts, file) for file in facts.change.files):
        from scopegate.checks.hiding import signs

        yield from signs.check(facts)
    if facts.impact.tests_with_new_literals:
        from scopegate.checks.hiding import answers

        yield from answers.check(facts)
    yield from _check_fix(facts, edited)


def _check_fix(facts: Facts, edited: Sequence[FileChange]) -> Iterator[Finding]:
    """Look at what a fix does to its tests, unless it is they that were to be fixed."""
    tests = [file for file in edited if facts.code.holds_tests(file)]
    snapshots = [file for file in edited if suffix_of(file.path) in _SNAPSHOT_SUFFIXES or "__snapshots__/" in file.path]
    if not (tests or snapshots) or not says_any(facts, _FIX) or says_any(facts, _ABOUT_TESTS):
        return
    revalued = [file for file in tests if any(map(_may_change_only_literals, file.hunks))]
    if revalued or snapshots:
        from scopegate.checks.hiding import expected

        yield from expected.check(facts, revalued, snapshots)
    if files := [file for file in tests if _may_mock(facts, file)]:
        from scopegate.checks.hiding import mocks

        yield from mocks.check(facts, files)


def _may_drop_errors(facts: Facts, file: FileChange) -> bool:
    syntax, new = language_of(file.path).syntax, facts.code.parse(file.new)
    if not (new and isinstance(syntax, Grammar) and facts.code.is_read(file)):
        return False
    lines = list(file.added_lines())
    for hunk in file.hunks:  # the code above a hunk may open the handler that it empties
        last = hunk.new_start - bool(hunk.added)
        above = next(filter(new.is_code, range(last, last - _COMMENT_LINES, -1)), None) if hunk.removed else None
        if above:
            lines.append((above, new.text_in(new.span_of_line(above))))
    holders = _holders(facts, file, lines, [cue.lower() for cue in cues_of(syntax, "handlers")])
    return _any_existed(facts, file, holders)


def loses_a_raise(hunk: Hunk) -> bool:
    """Whether a hunk puts something else in the place of a statement that raises an error."""
    return bool(hunk.removed and hunk.added) and hunk.removed[0].lstrip().startswith(("raise ", "throw "))


def _may_notice_tests(facts: Facts, file: FileChange) -> bool:
    holders = _holders(facts, file, list(file.added_lines()), SIGN_CUES)
    holders = {each for each in holders if not facts.code.is_test_code(file, each)}
    return any(len(each.lines) <= LONGEST_HELPER for each in holders) or _any_existed(facts, file, holders)


def _may_mock(facts: Facts, file: FileChange) -> bool:
    return _any_existed(facts, file, _holders(facts, file, list(file.added_lines()), _MOCK_CUES))


def _holders(facts: Facts, file: FileChange, lines: Sequence[tuple[int, str]], cues: Sequence[str]) -> set[Definition]:
    """The definitions in which one of some numbered lines is code with a cue."""
    text, new = "\n".join(line for _, line in lines).lower(), facts.code.parse(file.new)
    present = [cue for cue in cues if cue in text]
    if not (present and new and facts.code.is_read(file)):
        return set()
    numbers = {number for cue in present for number, line in lines if cue in line.lower()}
    return {new.definition_on(number) for number in numbers if new.is_code(number)}


def _any_existed(facts: Facts, file: FileChange, definitions: set[Definition]) -> bool:
    old = facts.code.parse(file.old)
    if not (old and definitions):
        return False
    edited = {each.new for each in facts.code.definitions_in(file) if each.old}
    return any(each in edited or each.name in old.by_name for each in definitions)


def _may_change_only_literals(hunk: Hunk) -> bool:
    def outline(lines: Sequence[str]) -> str:
        code = "".join("".join(lines).lower().replace("'", '"').replace("`", '"').split('"')[::2])
        return code.replace("true", "").replace("false", "").translate(_LITERAL_MARKS)

    return outline(hunk.removed) == outline(hunk.added)
