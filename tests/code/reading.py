"""Short ways to ask what the model of code reads in a text."""

from difflib import SequenceMatcher
from pathlib import Path

from scopegate.code.changed import ChangedCode
from scopegate.code.parsed import ParsedFile
from scopegate.code.tests import Role
from scopegate.languages import language_of_file
from scopegate.model.change import FileChange, Hunk, Side
from scopegate.model.kinds import kind_of

SAMPLES = {file.stem: file.read_text() for file in sorted(Path(__file__).with_name("samples").glob("*.sample"))}


def parsed(path, text=None):
    """With no text, `path` names a sample."""
    text = SAMPLES[path] if text is None else text
    return ParsedFile(language_of_file(path, text), text)


def outline(path, text=None):
    return [f"{definition.kind} {definition.name}" for definition in parsed(path, text).definitions]


def definition(path, name, text=None):
    return next(each for each in parsed(path, text).definitions if each.name == name)


def parameters(path, name, text=None):
    return [f"{each.kind} {each.name}".strip() for each in definition(path, name, text).parameters]


def calls(path, name, text=None):
    """Each call in a definition, as (receiver, name, positional, keywords, has_spread)."""
    found = (each for each in definition(path, name, text).references if each.positional is not None)
    return [(each.receiver, each.name, each.positional, dict(each.keywords), each.has_spread) for each in found]


def suite(path, text):
    """Each test's address, with the effects of its marks, its number of cases, and its assertions."""
    return {
        ".".join(block.address): (
            [mark.effect.name.lower() for mark in sorted({*block.marks, *block.own_marks})],
            len(block.cases),
            [assertion.text for assertion in block.assertions],
        )
        for block in parsed(path, text).tests.blocks
        if block.role is Role.TEST
    }


def file_change(path, before, after):
    old, new = (None if text is None else Side(path, "100644", str(hash(text)), text) for text in (before, after))
    old_lines, new_lines = ((text or "").splitlines() for text in (before, after))
    hunks = tuple(
        Hunk(a + (b > a), c + (d > c), tuple(old_lines[a:b]), tuple(new_lines[c:d]))
        for tag, a, b, c, d in SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes()
        if tag != "equal"
    )
    added, removed = sum(len(hunk.added) for hunk in hunks), sum(len(hunk.removed) for hunk in hunks)
    return FileChange(path, old, new, hunks, added, removed, kind_of(path))


def changes(before, after):
    """What happens to the definitions when some files, given as {path: text}, become others."""
    files = [file_change(path, before.get(path), after.get(path)) for path in {**before, **after}]
    return sorted(f"{each.change} {each.definition.name}" for each in ChangedCode(files).definitions)


def edited(path, old, new, text=None):
    """The same for one replacement in one file, joined to one string."""
    text = SAMPLES[path] if text is None else text
    assert old in text
    return ", ".join(changes({path: text}, {path: text.replace(old, new, 1)}))
