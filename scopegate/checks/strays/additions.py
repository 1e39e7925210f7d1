"""stray-addition: a new function or type that the ask does not speak of, and that no other edit uses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from scopegate.checks.ask import all_sentences_of, is_named_by_person
from scopegate.checks.strays.ask import Ask
from scopegate.checks.strays.parts import lines_of
from scopegate.code.definition import FUNCTIONS, Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind, module_name
from scopegate.model.paths import name_of, parent
from scopegate.model.similarity import identifiers_in
from scopegate.model.vocabulary import Vocabulary
from scopegate.model.wording import named
from scopegate.model.words import stems_of, words_of

_ASKED = 0.5  # of what the rest of the change answers


def check(facts: Facts, added: Sequence[DefinitionChange]) -> Iterator[Finding]:
    if not (sentences := all_sentences_of(facts)):
        return
    ask = Ask(sentences, Vocabulary(facts.impact.vocabulary))
    wanted = _stems_besides_old_names(facts, sentences) & ask.stems
    suspects = [
        each for each in added if not (_is_named(each, wanted, facts) or _is_numbered(each.file) or _was_awaited(each))
    ]
    while True:  # what the work uses is work too
        work = _work_besides(facts, suspects)
        used = identifiers_in(work)
        unused = [each for each in suspects if used.isdisjoint(_names_of(each))]
        if len(unused) == len(suspects):
            break
        suspects = unused
    answered = stems_of(work) | (ask.stems - wanted)  # an edit to a function answers its name
    by_file: dict[FileChange, list[Definition]] = defaultdict(list)
    for each in suspects:
        by_file[each.file].append(each.definition)
    for file, definitions in by_file.items():
        names = identifiers_in(" ".join(each.source.decode(errors="replace") for each in definitions))
        own = stems_of(" ".join(names - identifiers_in(file.before))) - _setting(file)
        if ask.share_in(own & wanted) < _ASKED * ask.share_in(answered):
            yield _finding(facts, file, definitions)


def _stems_besides_old_names(facts: Facts, sentences: Sequence[str]) -> set[str]:
    """The ask's words, less the names of the code that is edited. "Fix parseDate" asks for no `parseTime`."""
    edited = (each.old for file in facts.change.files for each in facts.code.definitions_in(file) if each.new)
    names = {old.own_name for old in edited if old and old.kind in FUNCTIONS and len(words_of(old.own_name)) > 1}
    return stems_of(" ".join(identifiers_in(" ".join(sentences)) - names))


def _is_named(change: DefinitionChange, wanted: Set[str], facts: Facts) -> bool:
    """Whether the ask holds a word of its name, or of its new file's, or a person's scope names it."""
    file, definition = change.file, change.definition
    words = stems_of(f"{definition.own_name} {'' if file.old else module_name(file.path)}") - _setting(file)
    return not wanted.isdisjoint(words) or is_named_by_person(facts, file.path, definition.name)


def _is_numbered(file: FileChange) -> bool:
    """Whether a file is one of a series that a tool runs, as a migration is."""
    return name_of(file.path).lstrip("V")[:1].isdigit()


def _setting(file: FileChange) -> set[str]:
    """The words of the place to which code is added. Anything there speaks of them, asked or not."""
    return stems_of(file.path if file.old else parent(file.path))


def _work_besides(facts: Facts, suspects: Sequence[DefinitionChange]) -> str:
    """The other changed lines. Tests and documents follow any new code, and so show no need for it."""
    own = {(each.file.path, line) for each in suspects for line in lines_of(each.definition)}
    lines: list[str] = []
    for file in facts.change.files:
        if file.is_handwritten and file.kind not in (Kind.TEST, Kind.DOCS):
            lines += (text for _, text in file.removed_lines())
            lines += (text for line, text in file.added_lines() if (file.path, line) not in own)
    return "\n".join(lines)


def _names_of(change: DefinitionChange) -> set[str]:
    """The names by which other code may reach it. An extension method is called without the name of its class."""
    members = (each.own_name for each in change.definition.children)
    names = [change.definition.own_name, *(name for name in members if len(stems_of(name)) > 1)]
    if not change.file.old:
        names.append(module_name(change.file.path))
    return {word for name in names for word in re.findall(r"\w+", name)[:1]}


def _was_awaited(change: DefinitionChange) -> bool:
    """Whether unchanged code of its file names it, as a call of what was missing does."""
    new, own = change.definition, lines_of(change.definition)
    added = {line for line, _ in change.file.added_lines()}
    return any(line not in added and line not in own for line in map(new.file.line_at, new.file.mentions(new.own_name)))


def _finding(facts: Facts, file: FileChange, definitions: Sequence[Definition]) -> Finding:
    names = list(dict.fromkeys(each.name for each in definitions))
    message = f"It adds {named(names)}, which the task does not speak of and the rest of the change does not use."
    evidence = (Evidence.after(facts.change, file.path, each.line, "added here") for each in definitions)
    finding = Finding.of("stray-addition", file.path, message, *evidence)
    return finding._replace(symbol=names[0] if len(names) == 1 else None, confidence=Confidence.LIKELY)
