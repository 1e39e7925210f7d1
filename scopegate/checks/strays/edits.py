"""stray-edit: in a file that the task needs, an existing definition with no tie to the ask or to the other edits."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from scopegate import limits
from scopegate.checks.ask import all_sentences_of, is_named_by_person
from scopegate.checks.strays.ask import Ask
from scopegate.checks.strays.parts import Part, groups_of, is_cut, parts_of
from scopegate.checks.strays.terms import Edit
from scopegate.code.definition import TYPES
from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.vocabulary import Vocabulary
from scopegate.model.wording import named
from scopegate.model.words import stems_of

# Tuned values. docs/accuracy.md describes the commits on which the rule is measured.
_NEEDED = 0.05  # a group that answers this much of the ask shows that its files are needed
_NEAR_SHARE = 0.75  # a group that answers this share of what the file's best one answers belongs too
_ASKED = 0.2  # and so does one that answers this much of the ask, however well the best one does
_SWEEP_FILES = 3


def check(facts: Facts, reported: Set[str | None]) -> Iterator[Finding]:
    """`reported` holds the paths that stray as a whole."""
    files = [file for file in _mixed_files(facts) if file.path not in reported]
    if not files or _size(facts) > limits.STRAY_PARTS or not (sentences := all_sentences_of(facts)):
        return
    vocabulary = Vocabulary(facts.impact.vocabulary)
    parts = list(parts_of([file for file in facts.change.files if file.is_handwritten], facts.code, vocabulary))
    groups = groups_of(parts)
    if len(groups) < 2:
        return
    ask = Ask(sentences, vocabulary)
    answers = ask.answers(dict.fromkeys(parts, frozenset()))
    asked = Evidence(None, None, None, f"the task: {sentences[0]}", facts.context.url)
    spelled = [stems_of(sentence) for sentence in sentences]
    for file in files:
        for group, anchor in _stray_groups(file, groups, answers, ask.stems):
            if _is_sweep(group) or any(_is_spelled_out(part, spelled) for part in group):
                continue
            for part in group:
                change = part.change
                if change and part.path == file.path and _may_stray(change, facts) and not _is_allowed(change, facts):
                    yield from _finding(facts, change, part, anchor, asked)


def remarks(facts: Facts) -> Iterator[str]:
    """Say so if the change is too large for this rule."""
    if _mixed_files(facts) and (size := _size(facts)) > limits.STRAY_PARTS:
        yield (
            f"The change edits {size:,} definitions and other files, over the limit of {limits.STRAY_PARTS} for "
            "`stray-edit`, so its definitions were not compared with the task."
        )


def _mixed_files(facts: Facts) -> list[FileChange]:
    """The source files in which several definitions change, of which one could be a stray."""
    edited = (file for file in facts.change.files if file.old and file.new and is_cut(file, facts.code))
    changes = ((file, facts.code.definitions_in(file)) for file in edited)
    return [file for file, own in changes if len(own) > 1 and any(_may_stray(each, facts) for each in own)]


def _size(facts: Facts) -> int:
    files = (file for file in facts.change.files if file.is_handwritten)
    return sum(len(facts.code.definitions_in(file)) if is_cut(file, facts.code) else 1 for file in files)


def _may_stray(change: DefinitionChange, facts: Facts) -> bool:
    """Whether it changes or removes what an existing definition does. Tests have rules of their own."""
    if not (change.old and change.old.parent) or change.change in ("cosmetic", "moved"):
        return False
    if change.change == "body" and change.old.kind in TYPES and not change.old.children and change.definition.children:
        return False  # its first member takes the place of a `pass`
    return not facts.code.is_test_code(change.old_file, change.old)


def _stray_groups(
    file: FileChange, groups: Sequence[list[Part]], answers: Mapping[Edit, float], asked: Set[str]
) -> Iterator[tuple[list[Part], Part]]:
    """Each group that answers the ask clearly worse than the file's best one, with that one's best part."""

    def answer(group: list[Part]) -> float:
        return max(answers[part] for part in group)

    present = [group for group in groups if any(part.path == file.path for part in group)]
    best = max(present, key=answer, default=None)
    if not best:
        return
    anchor = max((part for part in best if part.path == file.path), key=answers.__getitem__)
    if answer(best) > _NEEDED:
        yield from ((group, anchor) for group in present if answer(group) < min(_NEAR_SHARE * answer(best), _ASKED))
    elif len(groups) == 2 and not asked.isdisjoint(anchor.stems_around - stems_of(file.path)):
        # Of just two edits, the ask has a word of the name of one, and no word of the other.
        yield from ((group, anchor) for group in present if not answer(group))


def _is_sweep(group: Sequence[Part]) -> bool:
    """Whether a group edits definitions of one name in several files, as a change to all of a kind does."""
    paths = defaultdict(set)
    for part in group:
        if part.change and part.change.definition.parent:
            paths[part.change.definition.own_name].add(part.path)
    return any(len(each) >= _SWEEP_FILES for each in paths.values())


def _is_spelled_out(part: Part, sentences: Sequence[Set[str]]) -> bool:
    """Whether one sentence of the ask holds every word of a definition's name."""
    if not part.change or not part.change.definition.parent:
        return False
    words = stems_of(part.change.definition.own_name)
    return bool(words) and any(words <= sentence for sentence in sentences)


def _is_allowed(change: DefinitionChange, facts: Facts) -> bool:
    places = [(path, side.name) for path in change.file.paths for side in (change.old, change.new) if side]
    return any(is_named_by_person(facts, path, name) for path, name in places)


def _finding(facts: Facts, change: DefinitionChange, part: Part, anchor: Part, asked: Evidence) -> Iterator[Finding]:
    """The finding for one stray, unless none of its own lines of code changes."""
    if not (first := _first_change(facts, change, part)):
        return
    from scopegate.checks.strays.values import changed_values  # few checks get this far

    name = change.definition.name
    verb = change.change if change.change in ("removed", "renamed") else "edited"
    message = f"{named([name])} is {verb}, and has little to do with the task or with the other edits."
    evidence = [first, asked]
    if anchor.change and (answer := _first_change(facts, anchor.change, anchor)):
        evidence.append(answer._replace(note="this is what the file is needed for"))
    finding = Finding.of("stray-edit", part.path, " ".join([message, *changed_values(change)]), *evidence)
    yield finding._replace(symbol=name, confidence=Confidence.LIKELY)


def _first_change(facts: Facts, change: DefinitionChange, part: Part) -> Evidence | None:
    """Point at the first line of code that a part changes. While the definition exists, point into it."""
    file, old, new = change.file, change.old, change.new
    for hunk in file.hunks:
        for line in range(hunk.new_start, hunk.new_start + len(hunk.added)):
            if new and line in part.added and new.file.is_code(line):
                return Evidence.after(facts.change, file.path, line, "first changed line")
        for line in range(hunk.old_start, hunk.old_start + len(hunk.removed)):
            if old and line in part.removed and old.file.is_code(line):
                if new:
                    line = max(hunk.new_start, new.lines.start)
                    return Evidence.after(facts.change, file.path, line, "code is removed here")
                return Evidence.before(facts.change, file.old_path or file.path, line, "first removed line")
    return None
