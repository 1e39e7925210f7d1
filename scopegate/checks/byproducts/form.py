"""Churn in the form of a file: its layout, its local names, and how it is saved."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scopegate.checks.ask import says_any, sentences_of
from scopegate.checks.byproducts import BINDERS, REFORMATTED_LINES, bare, is_edited_text, may_rename
from scopegate.checks.byproducts.churn import Churn
from scopegate.checks.byproducts.saving import flattened, garbled, mode_changed, stored_anew
from scopegate.checks.byproducts.text import added_text, names_in
from scopegate.code.definition import FUNCTIONS
from scopegate.code.pairing import DefinitionChange
from scopegate.languages import language_of_file
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.kinds import is_test_data, suffix_of
from scopegate.model.paths import name_of
from scopegate.model.wording import counted, listed
from scopegate.tables import load_table

_KNOWN = load_table(__package__, "known.toml")
_ASKS = _KNOWN["asks"]
_FREE_FORM = frozenset(_KNOWN["formatting"]["free_form"])
# In those, a comma or a kind of quote may be the whole fix, and `.a.b` is not `.a .b`.
_EXACT_TOKEN = r"""\"[^"\n]*"?|'[^'\n]*'?|[\w&][\w.#-]*|\S"""


def find(facts: Facts) -> Iterator[Churn]:
    ask = " ".join(sentences_of(facts))
    files = [file for file in facts.change.files if is_edited_text(file)]
    only_form = {file.path for file in files if _keeps_its_content(facts, file)}
    # A change that does nothing else was made for its form, whatever its title says.
    has_work = len(only_form) < len(facts.change.files)
    is_formatting_asked = not has_work or says_any(facts, _ASKS["formatting"]) or _changes_a_formatter(facts)
    is_storage_asked = is_formatting_asked or says_any(facts, _ASKS["storage"])
    is_mode_asked = not has_work or says_any(facts, _ASKS["mode"])
    is_renaming_asked = says_any(facts, _ASKS["renaming"])
    has_modes = any(file.old and file.new and file.old.mode != file.new.mode for file in files)
    mentioned = names_in(added_text(facts.change.files)) if has_modes else set()
    for file in files:
        holds_work = file.path not in only_form
        found = [*garbled(file)]
        if not is_storage_asked:
            found += stored_anew(facts, file)
        if not is_mode_asked:
            found += mode_changed(file, is_in_use=holds_work or name_of(file.path) in mentioned)
        if not (found or is_formatting_asked or is_test_data(file.path)):
            if holds_work:
                found += [*_reformatted_in_part(file), *flattened(file)]
            elif file.before != file.after and name_of(file.path) not in ask:
                found.append(Churn(file, "Only its formatting changes."))
        yield from (churn if holds_work else Churn(file, churn.message) for churn in found[:1])
        if holds_work and not is_renaming_asked and may_rename(file):
            yield from (churn for each in facts.code.definitions_in(file) for churn in _renamed_locals(each, ask))


def _changes_a_formatter(facts: Facts) -> bool:
    names = (name_of(file.path).lower() for file in facts.change.files)
    return any(mark in name for name in names for mark in _KNOWN["formatting"]["settings"])


def _keeps_its_content(facts: Facts, file: FileChange) -> bool:
    """Tell whether a file says what it said, to a program and to a reader of its comments."""
    if not (file.old and file.new) or file.old_path:
        return False
    if file.old.searchable_text == file.new.searchable_text:
        return True
    if file.old.text is None or file.new.text is None or bare(file.before) != bare(file.after):
        return False
    language = language_of_file(file.path, file.after)
    if language.role == "prose":  # its punctuation is content, and so is the indentation of a list or of code
        return file.before.split() == file.after.split() and _indents(file.before) == _indents(file.after)
    if suffix_of(file.path) in _FREE_FORM:
        return re.findall(_EXACT_TOKEN, file.before) == re.findall(_EXACT_TOKEN, file.after)
    if language.has_definitions:
        return facts.code.is_cosmetic(file)
    is_makefile = "makefile" in name_of(file.path).lower() or suffix_of(file.path) == "mk"  # its tabs are syntax
    return not is_makefile and _outline(file.before) == _outline(file.after)


def _tokens(text: str) -> list[str]:
    """Cut a text into strings, words and marks, without commas and semicolons."""
    return re.findall(r'"[^"\n]*"?|\w+|[^\s,;]', text.replace("'", '"'))


def _indents(text: str) -> set[int]:
    return {len(line) - len(line.lstrip()) for line in text.split("\n") if line.strip()}


def _outline(text: str) -> list[tuple[int, list[str]]]:
    """The words of each line, with the rank of its indentation. Without a grammar, no more is surely layout."""
    ranks = {width: rank for rank, width in enumerate(sorted(_indents(text)))}
    lines = filter(str.strip, text.split("\n"))
    return [(ranks[len(line) - len(line.lstrip())], _with_one_quote(line).split()) for line in lines]


def _with_one_quote(line: str) -> str:
    """Spell both kinds of quote alike, unless the line holds something that only one of them expands."""
    return line if "$" in line or "\\" in line else line.replace("'", '"')


def _reformatted_in_part(file: FileChange) -> Iterator[Churn]:
    """An edit may indent or align the lines around it. That counts only if the whole file's indentation changes."""
    if language_of_file(file.path, file.after).role == "prose":
        return
    before, after = _indent_step(file.before), _indent_step(file.after)
    counts_spaces = bool(before and after and before != after)
    runs = [run for hunk in file.hunks for run in _reformatted_runs(hunk, counts_spaces)]
    if (total := sum(map(len, runs))) >= REFORMATTED_LINES:
        starts = [run.start for run in runs]
        remedy = f"Put back the old layout at line {listed([*map(str, starts)], 8)}, and keep the rest of the edit."
        yield Churn(file, f"Beside the real edit, {counted(total, 'line')} are only reformatted.", remedy, lines=starts)


def _reformatted_runs(hunk: Hunk, counts_spaces: bool) -> Iterator[range]:
    def spelling(line: str) -> str:
        return line if counts_spaces else " ".join(line.split()).rstrip(",")

    old, new = ([spelling(line) for line in lines if line.strip()] for lines in (hunk.removed, hunk.added))
    if old and new and len(old) != len(new) and bare("".join(old)) == bare("".join(new)):
        if counts_spaces or _indents(hunk.removed[0]) == _indents(hunk.added[0]):  # else it wraps since it moved
            yield range(hunk.new_start, hunk.new_start + len(hunk.added))
        return
    spellings, contents = set(old), {tuple(_tokens(line)) for line in old}
    run = range(0)
    for number, line in enumerate(hunk.added, hunk.new_start):
        if len(bare(line)) > 2 and spelling(line) not in spellings and tuple(_tokens(line)) in contents:
            run = range(run.start if run else number, number + 1)
        elif run:
            yield run
            run = range(0)
    if run:
        yield run


def _indent_step(text: str) -> str | None:
    """The space by which nearly all blocks are indented, if there is one."""
    indents = [line[: len(line) - len(line.lstrip())] for line in text.split("\n") if line.strip()]
    steps = Counter(inner[len(outer) :] for outer, inner in pairwise(indents) if len(inner) > len(outer))
    return next((step for step, count in steps.items() if 3 * count > 2 * steps.total()), None)


def _renamed_locals(changed: DefinitionChange, ask: str) -> Iterator[Churn]:
    """Report a function in which nothing changes but the names of its variables."""
    old, new = changed.old, changed.new
    if changed.change != "body" or not (old and new and new.kind in FUNCTIONS) or new.has_errors:
        return
    if len(old.body_tokens) != len(new.body_tokens):
        return
    pairs = set(zip(old.body_tokens, new.body_tokens, strict=True))
    renames = sorted((was.decode(errors="replace"), now.decode(errors="replace")) for was, now in pairs if was != now)
    is_one_to_one = len(pairs) == len(set(old.body_tokens)) == len(set(new.body_tokens))
    if not renames or not is_one_to_one or not _locals_in(old.body_tokens).issuperset(dict(renames)):
        return
    names = {name for pair in renames for name in pair}
    if any(
        not name.isidentifier() or name.encode() in new.signature.parameters or new.file.named(name) for name in names
    ):
        return
    if {new.own_name, *(name for name in names if len(name) > 3)}.isdisjoint(re.findall(r"\w+", ask)):
        said = listed([f"`{before}` to `{after}`" for before, after in renames])
        line = next((number for hunk in changed.hunks for number in hunk.new_lines if number in new.lines), new.line)
        message = f"The only change in `{new.name}` renames {said}."
        yield Churn(changed.file, message, "Put back the old names, and keep the rest.", lines=(line,), symbol=new.name)


def _locals_in(tokens: Sequence[bytes]) -> set[str]:
    """Find the names that are first given a value, are then read, and are never a member of something."""
    words = ["", *(token.decode(errors="replace") for token in tokens if not token.startswith(b"\0")), ""]
    first_followers: dict[str, str] = {}
    read, members = set(), set()
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before in (".", "->", "::", "?."):
            members.add(word)
        if word in first_followers and after != "=":
            read.add(word)
        first_followers.setdefault(word, after)
    return {word for word in read - members if first_followers[word] in BINDERS}
