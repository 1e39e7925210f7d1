"""Churn that comes of saving a file: its line ends, its encoding, its mode, and the characters that get lost."""

import re
from collections.abc import Iterator
from shlex import quote

from scopegate.checks.byproducts.churn import Churn
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts, Storage
from scopegate.model.kinds import Kind
from scopegate.model.undo import git_on
from scopegate.model.wording import counted, listed

_MISREADINGS = ("cp1252", "latin-1", "cp437", "mac-roman")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u00a0", "''\"\"-- ")
_LEAST_FLATTENED = 3
_LONGEST_LINE = 2_000  # a longer one is data, or minified


def stored_anew(facts: Facts, file: FileChange) -> Iterator[Churn]:
    if not (file.old and file.new and file.old in facts.storage and file.new in facts.storage):
        return
    old, new = facts.storage[file.old], facts.storage[file.new]
    # Leaving UTF-16 is what `not-scanned` asks for, and a legacy file may only have lost its last accent.
    is_harmless = new.encoding == "UTF-8" and (old.encoding == "UTF-16" or file.after.isascii())
    if old.encoding != new.encoding and not is_harmless:
        remedy = f"Save it as {old.encoding} again."
        yield Churn(file, f"Its encoding changes from {old.encoding} to {new.encoding}.", remedy)
        return
    faults, edits = [], []
    if _line_end(old) and _line_end(new) and _line_end(old) != _line_end(new):
        faults.append(f"its line ends change from {_line_end(old)} to {_line_end(new)}")
        edits.append(r"s/\r?\n/\r\n/" if _line_end(old) == "CRLF" else r"s/\r\n/\n/")
    if old.has_mark != new.has_mark and not (file.kind is Kind.TEST and file.before != file.after):  # as snapshots do
        faults.append(f"it {'gains a' if new.has_mark else 'loses its'} byte-order mark")
        edits.append(r"s/^\xEF\xBB\xBF// if $. == 1" if new.has_mark else r"s/^/\xEF\xBB\xBF/ if $. == 1")
    if faults:
        message = " and ".join(faults)
        can_be_mended = file.path.isprintable() and new.encoding != "UTF-16"
        undo = f"perl -pi -e '{'; '.join(edits)}' -- {quote(file.path)}" if can_be_mended else ""
        yield Churn(file, f"I{message[1:]}.", "Save it as it was saved before, and keep the edit.", undo, lines=(1,))


def _line_end(storage: Storage) -> str | None:
    """The line end of most lines."""
    if storage.crlf == storage.lf:
        return None
    return "CRLF" if storage.crlf > storage.lf else "LF"


def mode_changed(file: FileChange, *, is_in_use: bool) -> Iterator[Churn]:
    """A script may well be made executable, if the change works on it or runs it."""
    if not (file.old and file.new) or file.old.mode == file.new.mode:
        return
    is_executable = file.new.mode.endswith("755")
    if is_executable and is_in_use and file.after.startswith("#!"):
        return
    flag = "-x" if is_executable else "+x"
    in_git = git_on(f"update-index --chmod={flag}", [file.path])
    undo = f"chmod -- {flag} {quote(file.path)} && {in_git}" if in_git else ""
    message = "It becomes executable." if is_executable else "It is no longer executable."
    yield Churn(file, message, "Put back its mode, and keep the edit.", undo)


def _replaced_lines(file: FileChange) -> Iterator[tuple[int, str, str]]:
    """Pair each line that had other characters than ASCII with the new line that has the same ASCII words."""
    olds = {_ascii_words(line): line for _, line in file.removed_lines() if not line.isascii() or "\\x" in line}
    for number, line in file.added_lines() if olds else ():
        old = olds.get(_ascii_words(line))
        if old and old != line and len(old) + len(line) <= _LONGEST_LINE:
            yield number, old, line


def _ascii_words(line: str) -> str:
    return re.sub(r"\\x[89a-f][0-9a-f]|[^A-Za-z0-9]", "", line)  # a byte that is no UTF-8 reads as its escape


def garbled(file: FileChange) -> Iterator[Churn]:
    if lines := [number for number, old, new in _replaced_lines(file) if _is_garbled(old, new)]:
        message = f"A wrong encoding garbles the text of {counted(len(lines), 'line')}."
        remedy = f"Copy line {listed([*map(str, lines)], 8)} from the base again, and save the file as UTF-8."
        yield Churn(file, message, remedy, lines=lines)


def _is_garbled(old: str, new: str) -> bool:
    lost = {character for character in old if not character.isascii() and old.count(character) > new.count(character)}
    lost.discard("\uff1f")  # a wide question mark may well become a narrow one
    if new.count("\ufffd") > old.count("\ufffd") or (lost and new.count("?") >= old.count("?") + len(lost)):
        return True
    misread = (each.encode().decode(encoding, "ignore") for each in lost for encoding in _MISREADINGS)
    return any(len(text) > 1 and text in new and text not in old for text in misread)


def flattened(file: FileChange) -> Iterator[Churn]:
    lines = [number for number, old, new in _replaced_lines(file) if old.translate(_TYPOGRAPHY) == new]
    if len(lines) >= _LEAST_FLATTENED and len(lines) < file.added:
        message = f"On {counted(len(lines), 'line')}, typographic quotes or dashes only give way to plain ones."
        yield Churn(file, message, f"Copy line {listed([*map(str, lines)], 8)} from the base again.", lines=lines)
