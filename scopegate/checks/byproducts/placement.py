"""Judge a new file by its name, and by where it lies in the base's tree."""

import re
from collections import Counter
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from scopegate.checks.byproducts import COPY_WORDS, SCRATCH_WORDS, SCRIPTS, is_project_root
from scopegate.checks.byproducts.text import names_in
from scopegate.languages import UNKNOWN, language_of_file, manifest_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, is_test_data, is_test_or_example, kind_of, suffix_of
from scopegate.model.memo import Memo
from scopegate.model.paths import folders_above, join, name_of, parent
from scopegate.model.words import words_of
from scopegate.tables import load_table

_KNOWN = load_table(__package__, "known.toml")
_WORDS = {name: frozenset(words) for name, words in _KNOWN["words"].items()}
_IMAGES = frozenset(_KNOWN["types"]["images"])
_BUILT_SCRIPTS = (".js", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts")
_SCRIPTS_OF_A_HABIT = 3  # so many files of one type show that a project keeps them at its top


class Suspicion(NamedTuple):
    """What a file looks like. An ask that holds the `telltale` word calls for it.

    With a `folder`, all in that folder is the same. One that rests on placement alone is the weakest. A file that
    `stands_for_another` has that one's name, so a mention of it says nothing. One that `is_personal` stays on disk.
    """

    what: str
    telltale: str = ""
    folder: str = ""
    is_by_placement: bool = False
    stands_for_another: bool = False
    is_personal: bool = False


class _Folder:
    """What one folder of the base holds."""

    def __init__(self, facts: Facts, path: str) -> None:
        listed = facts.base_folders.get(path, ())
        self.exists = bool(listed)
        self.is_project_root = is_project_root(facts, path)
        self.has_folders = any(name.endswith("/") and name[0] != "." for name in listed)
        self.names = {name for name in listed if not name.endswith("/")}
        self._plain = [name for name in self.names if not is_conventional(name)]
        self.suffixes = Counter(map(suffix_of, self._plain))

    def holds_type(self, suffix: str) -> bool:
        return any(self.suffixes[each] for each in (_IMAGES if suffix in _IMAGES else [suffix]))

    @cached_property
    def words(self) -> set[tuple[str, str]]:
        """The words in its files' names, each with the file's suffix."""
        return {(word, suffix_of(name)) for name in self._plain for word in words_of(name)}

    @cached_property
    def keeps_compiled(self) -> bool:
        return any(source in self.names for name in self.names for source in _sources_of(name))

    @cached_property
    def spellings(self) -> dict[tuple[str, ...], str]:
        return {tuple(words_of(name)): name for name in sorted(self.names)}


class Placement:
    """Says what, if anything, is suspect about the new files of one change."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._folders: Memo[str, _Folder] = Memo(lambda path: _Folder(facts, path))
        new = [file.path for file in facts.change.files if not file.old]
        self._sizes = Counter(folder for path in new for folder in folders_above(path))
        self._new_projects = {parent(path) for path in new if manifest_of(path)}
        self._code_folders = {parent(file.path) for file in facts.change.files if not file.old and _is_written(file)}
        self._exists_after = {path: bool(f.new) and path == f.path for f in facts.change.files for path in f.paths}
        self._of_folder = Memo(self._suspect_folder)

    def suspect(self, file: FileChange) -> Suspicion | None:
        if name_of(file.path) in (".keep", ".gitkeep"):
            return None
        for folder in reversed([*folders_above(file.path)]):
            if folder in self._facts.added_folders and self._of_folder[folder]:
                return self._of_folder[folder]
        if is_test_data(file.path):  # a sample may look like anything
            return None
        folder_before = self._folders[parent(file.path)]
        found = _as_leftover(file, folder_before) or self._as_compiled(file, folder_before)
        if found or is_conventional(name_of(file.path)) or manifest_of(file.path) or not file.is_handwritten:
            return found
        return (
            _as_copy(file, folder_before)
            or self._as_notes(file, folder_before)
            or _as_scratch(file, folder_before)
            or _as_misplaced(file, folder_before)
        )

    def _suspect_folder(self, path: str) -> Suspicion | None:
        name = name_of(path).lower()
        is_at_top = self._folders[parent(path)].is_project_root or parent(path) in self._new_projects
        may_be_output = is_at_top and path not in self._code_folders
        for known in _KNOWN["leftovers"]:
            is_named = name in known.get("folders", ()) or _fits_a_pattern(known, name)
            if may_be_output and name in known.get("top_folders", ()):
                is_named = self._sizes[path] >= known.get("least", 1)
            if path in known.get("paths", ()) or (is_named and not is_test_data(path)):
                return _suspicion_of(known)._replace(folder=path)
        # A hidden folder is no package, so one word of its name is enough.
        words = words_of(name) if name.startswith(".") else [name.strip("_")]
        telltales = SCRATCH_WORDS | _WORDS["scratch_folders"] | (_WORDS["errands"] if name.startswith(".") else set())
        word = next((word for word in words if word in telltales), None)
        return Suspicion("scratch work", word, path) if word and is_at_top and not is_test_data(path) else None

    def _as_compiled(self, file: FileChange, folder: _Folder) -> Suspicion | None:
        """A compiler's output, where the base keeps none: a program, or a file beside its source."""
        suffix = suffix_of(file.path)
        is_executable = suffix == "exe" or bool(file.new and file.new.mode.endswith("755"))
        if is_executable and _is_binary(file) and suffix in ("", "exe", "test", "out") and not folder.suffixes[suffix]:
            return Suspicion("a compiled program")
        if folder.keeps_compiled:
            return None
        for source in _sources_of(name_of(file.path)):
            path = join(parent(file.path), source)
            if self._exists_after.get(path, source in folder.names):
                return Suspicion("a compiler's output, beside its source", stands_for_another=True)
        return None

    def _as_notes(self, file: FileChange, folder: _Folder) -> Suspicion | None:
        """A report on the work: named in capitals, or lying where no document is expected."""
        suffix = suffix_of(file.path)
        is_template = parent(file.path).lower().endswith(("template", "templates"))
        is_contents_of_a_book = name_of(file.path) == "SUMMARY.md" and ".md)" in file.after
        if suffix not in ("md", "txt") or is_template or is_contents_of_a_book:
            return None
        stem = name_of(file.path).rpartition(".")[0]
        word = _telltale(file, _WORDS["reports"], folder)
        in_new_top_folder = parent(file.path) in self._facts.added_folders and file.path.count("/") == 1
        is_astray = folder.is_project_root or (in_new_top_folder and kind_of(f"{parent(file.path)}/_") is Kind.OTHER)
        if word and (stem.isupper() or (is_astray and not file.path.startswith("."))):
            return Suspicion("an agent's notes or report", word)
        return Suspicion("a report on this change") if self._tells_of_the_change(file) else None

    def _tells_of_the_change(self, file: FileChange) -> bool:
        """Whether a document has a heading such as "Files changed", and names a file that changes with it."""
        if file.kind is not Kind.DOCS or not re.search(_KNOWN["reports"]["heading"], file.after):
            return False
        return not self._changed_names.isdisjoint(names_in(file.after))

    @cached_property
    def _changed_names(self) -> set[str]:
        return {name_of(file.path) for file in self._facts.change.files if file.kind is Kind.SOURCE}


def is_conventional(name: str) -> bool:
    """Tell whether a tool or a reader finds a file by this name."""
    known, name = _KNOWN["conventional"], name.lower()
    if name.endswith(tuple(known["never_endings"])):
        return False
    stem = name.partition(".")[0]
    if not stem or stem in known["stems"] or stem.endswith(tuple(known["stem_endings"])):
        return True
    return name.endswith(tuple(known["endings"])) or any(infix in name for infix in known["infixes"])


def _sources_of(name: str) -> list[str]:
    """List the names of the files that one of this name may be compiled from."""
    endings = [ending for ending in _KNOWN["compiled"] if name.endswith(ending)]
    return [name.removesuffix(ending) + source for ending in endings for source in _KNOWN["compiled"][ending]]


def _as_leftover(file: FileChange, folder: _Folder) -> Suspicion | None:
    name, suffix = name_of(file.path).lower(), suffix_of(file.path)
    if suffix and folder.suffixes[suffix] and kind_of(name) is Kind.OTHER:  # the folder is for such files
        return None
    return next((_suspicion_of(known) for known in _KNOWN["leftovers"] if _is_one_of(known, name, file.after)), None)


def _suspicion_of(known: Mapping[str, Any]) -> Suspicion:
    return Suspicion(known["what"], is_personal=known.get("is_personal", False))


def _fits_a_pattern(known: Mapping[str, Any], name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in known.get("patterns", ()))


def _is_one_of(known: Mapping[str, Any], name: str, text: str) -> bool:
    if name in known.get("names", ()) or name.endswith(tuple(known.get("endings", ()))):
        return True
    return _fits_a_pattern(known, name) or text.startswith(tuple(known.get("starts", ())))


def _as_copy(file: FileChange, folder: _Folder) -> Suspicion | None:
    """A neighbour's name with a mark, as in `cart_old.py`, `cart.py.bak2` or `cart (1).py`."""
    name = name_of(file.path)
    words = words_of(name)
    for at, word in enumerate(words[1:], 1):
        is_marked = word in COPY_WORDS or f"({word})" in name or (word.isdigit() and f" {word}." in name)
        after = [each for each in words[at + 1 :] if not each.isdigit()]  # a counter or a date may follow the mark
        if is_marked and len(after) < 2 and (original := folder.spellings.get((*words[:at], *after))):
            return Suspicion(f"a spare copy of `{original}`", word)
    return None


def _as_scratch(file: FileChange, folder: _Folder) -> Suspicion | None:
    """A name that says that the file is not meant to stay. At the top of a project, less is enough."""
    words = words_of(name_of(file.path).partition(".")[0])
    is_script = _is_script(file)
    is_all_scratch = all(word in SCRATCH_WORDS or word.isdigit() for word in words)
    word = _telltale(file, SCRATCH_WORDS, folder)
    if word and (is_all_scratch or (folder.is_project_root and not _is_among_its_type(file, folder))):
        return Suspicion("scratch work", word)
    if is_script and words == ["test"] and not is_test_or_example(f"{parent(file.path)}/_"):
        return Suspicion("a one-off script")
    is_among_scripts = is_script and name_of(parent(file.path)) == SCRIPTS
    if is_among_scripts and (word := _telltale(file, SCRATCH_WORDS | _WORDS["passing_errands"], folder)):
        return Suspicion("a one-off script", word)
    if not folder.is_project_root or not folder.has_folders or _is_among_its_type(file, folder):
        return None
    if is_script and (word := _telltale(file, _WORDS["errands"], folder)):
        return Suspicion("a one-off script", "" if word in ("fix", "test") else word)  # most asks say those two
    if not is_script and (word := _telltale(file, _WORDS["outputs"], folder)):
        return Suspicion("a log or a tool's output", word)
    return None


def _as_misplaced(file: FileChange, folder: _Folder) -> Suspicion | None:
    """A file of a type that its folder does not hold."""
    if not folder.exists or folder.holds_type(suffix_of(file.path)) or file.kind is Kind.CONFIG:
        return None
    if not parent(file.path) and folder.has_folders:
        return Suspicion("at the root", is_by_placement=True)
    if is_test_or_example(file.path):
        return None
    if _is_binary(file) or (file.kind is Kind.OTHER and language_of_file(file.path, file.after) is UNKNOWN):
        return Suspicion("in its folder", is_by_placement=True)
    if folder.is_project_root and folder.has_folders and file.kind is not Kind.DOCS:
        return Suspicion("at the top of its project", is_by_placement=True)
    return None


def _telltale(file: FileChange, telltales: frozenset[str], folder: _Folder) -> str | None:
    """Find one of these words in a file's name, unless the folder's files of that type are named so too."""
    words, suffix = words_of(name_of(file.path).rsplit(".", 1)[0]), suffix_of(file.path)
    found = [word for word in words if word in telltales]
    return None if any((word, suffix) in folder.words for word in found) else next(reversed(found), None)


def _is_binary(file: FileChange) -> bool:
    return bool(file.new and file.new.searchable_text is None)


def _is_written(file: FileChange) -> bool:
    """Tell whether a file is code of a kind that no build puts at the top of its output."""
    is_program = language_of_file(file.path, file.after).role == "program" or file.after.startswith("#!")
    return is_program and not file.path.endswith(_BUILT_SCRIPTS)


def _is_script(file: FileChange) -> bool:
    return language_of_file(file.path, file.after).role in ("program", "markup") or file.after.startswith("#!")


def _is_among_its_type(file: FileChange, folder: _Folder) -> bool:
    """Tell whether a project keeps its code beside its manifest, as is usual in Go and C#."""
    language = language_of_file(file.path, file.after)
    least = 1 if language.shares_folder else _SCRIPTS_OF_A_HABIT
    return file.kind is not Kind.CONFIG and folder.suffixes[suffix_of(file.path)] >= least
