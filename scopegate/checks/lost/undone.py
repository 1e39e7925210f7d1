"""change-undone: the change puts back what a recent commit of the base replaced, and the ask is no revert."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from shlex import quote

from scopegate.checks.ask import sentences_of
from scopegate.checks.lost.intent import Intent, details_of
from scopegate.checks.lost.lines import Arrivals, is_answered, net_lines, symbol_of
from scopegate.code.definition import Definition
from scopegate.model.change import FileChange
from scopegate.model.credentials.masking import mask
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.undo import restore_command
from scopegate.model.undoing import Undoing
from scopegate.model.wording import counted, named
from scopegate.model.words import stems_of, words_of

_FIXES = frozenset({"fix", "fixes", "fixed", "bug", "bugfix", "hotfix", "crash", "regression", "prevent", "security"})
_LEAST_PART, _LEAST_PART_OF_DOCS = 2, 6  # lines, where the rest of a commit's edit stays
_MOST_OF_THE_ASK = 0.6
_MOST_COMMITS = 3  # in one command
_LONGEST_SUBJECT = 200


def check(facts: Facts) -> Iterator[Finding]:
    undone = UndoneCommits(facts)
    by_path = defaultdict(list)
    for undoing in undone.unasked:
        by_path[undoing.path].append(undoing)
    for path, undoings in by_path.items():
        yield _finding(facts, undone.files[path], undoings, undone)


class UndoneCommits:
    """Tells which of the undoings of a change nobody asked for, and which tests go with them."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self.files = {file.path: file for file in facts.change.files}
        self._ask, self._details = Intent(sentences_of(facts)), Intent(details_of(facts))

    @cached_property
    def unasked(self) -> list[Undoing]:
        undoings = self._facts.undoings
        if self._ask.reverts or any(map(self._is_repeated, undoings)):
            return []
        arrivals = Arrivals(
            self._facts.change.files, besides={(each.path, hunk) for each in undoings for hunk in each.hunks}
        )
        real = [each for each in undoings if self._is_real(each, arrivals)]
        asked = {each.commit for each in real if self._is_asked(each)}
        # A commit that seems to have added a file may have only moved it, so a deletion alone proves nothing.
        shown = {each.commit for each in real if self.files[each.path].new} - asked
        return [
            each
            for each in real
            if each.commit in shown and not is_answered(self._facts, self.files[each.path], each.hunks)
        ]

    @cached_property
    def dropped_tests(self) -> dict[Definition, Undoing]:
        """Each removed test that an undone commit wrote, with what is undone of that commit's code."""
        code = {each.commit: each for each in self.unasked if self._undoes_code(each)}
        return {
            test: code[each.commit]
            for each in self._facts.undoings
            if each.commit in code
            for test in self._tests_in(each)
        }

    def is_surely_an_accident(self, undoing: Undoing) -> bool:
        """Whether code is exactly undone, and nothing that the change says of itself could be the reason."""
        if not (undoing.is_exact and undoing.is_whole and sentences_of(self._facts)) or self._details.takes_away:
            return False
        if self._tells_of_a_revert:
            return False
        is_fix = not _FIXES.isdisjoint(words_of(undoing.subject))
        return is_fix or self._details.subject.isdisjoint(self._topic(undoing))

    @cached_property
    def _tells_of_a_revert(self) -> bool:
        """Whether a commit's message says so, as that of `git revert` still does under a new subject."""
        return Intent(commit.message for commit in self._facts.change.commits).reverts

    def _is_repeated(self, undoing: Undoing) -> bool:
        """Whether a commit had this very ask, as a routine job does that writes its files anew each time."""
        return len(self._ask.subject) > 1 and self._ask.subject == Intent([undoing.subject]).subject

    def _is_real(self, undoing: Undoing, arrivals: Arrivals) -> bool:
        """Whether more is undone than layout or a stray line, and the code has not just moved."""
        if not undoing.hunks:
            return True
        gone, back = net_lines(undoing.hunks)
        least = _LEAST_PART_OF_DOCS if self.files[undoing.path].kind is Kind.DOCS else _LEAST_PART
        if len(gone + back) < (1 if undoing.is_whole else least):
            return False
        if len(gone) == len(back) == 1 and (gone[0].startswith(f"{back[0]} //") or back[0].startswith(f"{gone[0]} //")):
            return False  # such as the `// indirect` that Go's tools write
        return bool(back) or not arrivals.hold_most_of(gone)

    def _is_asked(self, undoing: Undoing) -> bool:
        """Whether the ask is about the commit's matter or the undone lines, or calls for their removal."""
        ask, topic = self._ask, self._topic(undoing)
        gone, back = (stems_of("\n".join(lines)) for lines in net_lines(undoing.hunks))
        words = (gone ^ back) - stems_of(undoing.path)
        if len(topic & ask.subject) >= max(2, min(len(topic), len(ask.subject)) / 2):
            return True
        if len(words & ask.subject) >= max(2, len(ask.subject) * _MOST_OF_THE_ASK):
            return True
        return ask.removes_some_of(topic | words) and (ask.removes or not back)

    @staticmethod
    def _topic(undoing: Undoing) -> set[str]:
        """What a commit was about. Any two changes to a file may share the words of its path."""
        return stems_of(undoing.subject) - stems_of(undoing.path)

    def _undoes_code(self, undoing: Undoing) -> bool:
        file, code = self.files[undoing.path], self._facts.code
        if file.kind is not Kind.SOURCE or code.is_cosmetic(file):
            return False
        edited = (each for each in code.definitions_in(file) if not code.is_test_code(file, each.definition))
        return not code.holds_tests(file) or any(edited)

    def _tests_in(self, undoing: Undoing) -> Iterator[Definition]:
        file, code = self.files[undoing.path], self._facts.code
        if not code.holds_tests(file):
            return
        lines = {line for hunk in undoing.hunks for line in hunk.old_lines}
        for removed in (each.old for each in code.definitions_in(file) if each.old and not each.new):
            for definition in removed.walk() if removed.parent else ():
                if definition.line in lines and definition.file.tests.block_of(definition).is_live_test:
                    yield definition


def _finding(facts: Facts, file: FileChange, undoings: Sequence[Undoing], undone: UndoneCommits) -> Finding:
    hunks = sorted({hunk for each in undoings for hunk in each.hunks})
    tests = {test: each for test, each in undone.dropped_tests.items() if each.path == file.path}
    leading = next(iter(tests.values()), undoings[0])
    message = f"It undoes {'' if leading.is_whole else 'part of '}what {leading.commit[:10]} did to this file"
    message += f' ("{_subject(leading)}")'
    if len(undoings) > 1:
        message += f", and {counted(len(undoings) - 1, 'other recent commit')}"
    message += "."
    if tests:
        message += f" The change also removes {named([test.name for test in tests])}, which tested that."
    first = Evidence.first_change(facts.change, file._replace(hunks=tuple(hunks)))
    commits = [_commit(facts, each) for each in undoings]
    is_certain = any(map(undone.is_surely_an_accident, tests.values()))
    finding = Finding.of(
        "change-undone", file.path, message, first, *commits, level=Level.REVIEW if is_certain else None
    )
    return finding._replace(
        symbol=symbol_of(facts, file, hunks),
        confidence=Confidence.certain_if(is_certain),
        undo=_command(facts, file, undoings),
    )


def _subject(undoing: Undoing) -> str:
    subject = mask(undoing.subject).replace("`", "'")  # masked first, since a secret that is cut is no longer found
    return subject if len(subject) <= _LONGEST_SUBJECT else f"{subject[:_LONGEST_SUBJECT]} …"


def _commit(facts: Facts, undoing: Undoing) -> Evidence:
    home = facts.context.repository_url
    note = f"undoes {undoing.commit[:10]}: {_subject(undoing)}"
    return Evidence(None, None, undoing.commit, note, home and f"{home}/commit/{undoing.commit}")


def _command(facts: Facts, file: FileChange, undoings: Sequence[Undoing]) -> str:
    """Restore a file that holds nothing else. Otherwise apply the commits' edits to it again, oldest first."""
    if not all(each.is_exact for each in undoings):
        return ""
    if {hunk for each in undoings for hunk in each.hunks} == set(file.hunks):
        return restore_command(facts.change, file)
    if len(undoings) > _MOST_COMMITS or not file.path.isprintable():
        return ""
    path, git = quote(file.path), "git --literal-pathspecs"
    steps = (
        f"{git} diff-tree -p {each.commit[:12]}~ {each.commit[:12]} -- {path} | git apply --3way"
        for each in reversed(undoings)
    )
    return " && ".join([f"{git} add -- {path}", *steps])
