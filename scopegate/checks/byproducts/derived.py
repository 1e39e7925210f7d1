"""Churn in files that follow from others: lockfiles, toolchain pins, generated files, recordings and translations."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from scopegate.checks.ask import says_any, sentences_of
from scopegate.checks.byproducts import TOOLCHAINS, is_derived, is_recording, is_translation, pinned_lines
from scopegate.checks.byproducts.churn import Churn
from scopegate.checks.byproducts.text import added_text, changed_names, changed_text
from scopegate.languages import language_of, lockfiles_of, manifest_of
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, is_test_data, kind_of, subject_of
from scopegate.model.paths import ancestors, join, name_of, parent
from scopegate.model.similarity import identifiers_in
from scopegate.model.words import stems_of, words_of
from scopegate.tables import load_table

_KNOWN = load_table(__package__, "known.toml")
_ASKS = _KNOWN["asks"]
_RELOCKED_LINES, _RELOCKED_SHARE = 200, 0.15
_LEAST_LANGUAGES = 3
_GENERATORS = frozenset(("gen", "codegen", "generate", "generator", "generators"))
_PACKAGE = r"\w[\w.-]{2,}"  # or a version
_VERSION = r"(?<![\d.])\d+(?:\.\d+)*"


def find(facts: Facts) -> Iterator[Churn]:
    work = _Handwritten(facts)
    yield from _toolchains(facts, work)
    yield from _generated(facts, work)
    if work.files and not says_any(facts, _ASKS["dependencies"]):
        yield from _go_modules(facts, work)
        yield from _lockfiles(facts, work)


class _Handwritten:
    """The handwritten part of a change, in which a cause is looked for."""

    def __init__(self, facts: Facts) -> None:
        self.ask = " ".join(sentences_of(facts))
        self._is_an_update = says_any(facts, _ASKS["update"])
        self.files = [file for file in facts.change.files if not is_derived(file)]
        self.manifests = [file for file in facts.change.files if manifest_of(file.path)]

    @cached_property
    def names(self) -> frozenset[str]:
        return identifiers_in(changed_text(self.files))

    @cached_property
    def stems(self) -> set[str]:
        return stems_of(" ".join({*self.names, *(name_of(file.path) for file in self.files)}))

    @cached_property
    def subjects(self) -> set[str]:
        return {subject_of(file.path) for file in self.files}

    @cached_property
    def versions(self) -> set[str]:
        """The versions that it adds, other than in pins and in documents."""
        files = (file for file in self.files if file.kind is not Kind.DOCS and not any(pinned_lines(file)))
        return set(re.findall(_VERSION, added_text(files)))

    def is_asked(self, file: FileChange) -> bool:
        """Tell whether the ask names a file, or is to update something that its changed lines name."""
        if name_of(file.path) in self.ask:
            return True
        if not self._is_an_update:
            return False
        lines = file.after.split("\n")  # a lockfile names a package on the line above its version
        above = " ".join(line for hunk in file.hunks for line in lines[max(hunk.new_start - 2, 0) : hunk.new_start])
        subjects = stems_of(self.ask) - stems_of(_ASKS["too_general"])
        return not subjects.isdisjoint(stems_of(" ".join(identifiers_in(f"{above} {changed_text([file])}"))))


def _is_lockfile(file: FileChange) -> bool:
    return kind_of(file.path) is Kind.LOCKFILE


def _lockfiles(facts: Facts, work: _Handwritten) -> Iterator[Churn]:
    paths = {file.path for file in facts.change.files}
    if any(mark in path for path in paths for mark in _KNOWN["lockfiles"]["settings"]):
        return
    for file in filter(_is_lockfile, facts.change.files):
        name, folder = name_of(file.path), parent(file.path)
        is_of_go_mod = name == "go.sum" and join(folder, "go.mod") in paths
        if not file.new or file.old_path or is_of_go_mod or is_test_data(file.path) or work.is_asked(file):
            continue
        manifests = [each for each in work.manifests if name in lockfiles_of(each.path) or not lockfiles_of(each.path)]
        locked = set(re.findall(_PACKAGE, _as_locked(changed_text([file]))))
        causes = [each for each in manifests if _may_cause(each, file, locked)]
        if causes:
            yield from _relocked(file, causes)
        elif not file.old:
            yield Churn(file, "This lockfile is new, though no dependency changes.")
        elif not _follows_a_version(file, work):
            yield Churn(file, "The lockfile changes, though no dependency in its manifests does.")


def _may_cause(manifest: FileChange, lockfile: FileChange, locked: set[str]) -> bool:
    """A manifest elsewhere counts too, if it changes a name that the lockfile changes: one may be linked in."""
    is_kin = parent(lockfile.path) in ancestors(parent(manifest.path))
    if is_kin and name_of(lockfile.path) in lockfiles_of(manifest.path):
        dependencies = _dependencies(manifest)
        if not dependencies or dependencies[0] != dependencies[1] or manifest.status != "modified":
            return True
    return not locked.isdisjoint(map(_as_locked, changed_names(manifest, _PACKAGE)))


def _as_locked(text: str) -> str:
    return text.lower().replace("_", "-")


def _dependencies(manifest: FileChange) -> tuple[set[tuple[str, str]], set[tuple[str, str]]] | None:
    """What a manifest asks for, before and after. None if it cannot be read."""
    known = manifest_of(manifest.path)
    if not known or not known.read:
        return None
    try:
        return set(known.read(manifest.before)), set(known.read(manifest.after))
    except (ValueError, RecursionError):
        return None


def _follows_a_version(lockfile: FileChange, work: _Handwritten) -> bool:
    """A project's own version may be set in its code, and its lockfile repeats it."""
    added = set(re.findall(_VERSION, added_text([lockfile])))
    versions = {each for each in changed_names(lockfile, _VERSION) & added if each.count(".") > 1}
    return bool(versions) and versions <= work.versions


def _relocked(lockfile: FileChange, causes: Sequence[FileChange]) -> Iterator[Churn]:
    """Adding a dependency adds to a lockfile. It replaces little."""
    added = {line for _, line in lockfile.added_lines()}
    replaced = min(sum(line not in added for _, line in lockfile.removed_lines()), lockfile.added)
    if replaced < max(_RELOCKED_LINES, _RELOCKED_SHARE * lockfile.before.count("\n")):
        return
    if all((sides := _dependencies(each)) and sides[0] <= sides[1] for each in causes):
        message = f"The lockfile is rebuilt: {replaced:,} lines are replaced, though no dependency is updated."
        yield Churn(lockfile, message, "Take the lockfile from the base, and install only what the change adds.")


def _go_modules(facts: Facts, work: _Handwritten) -> Iterator[Churn]:
    """Go's tools write go.mod from the imports. A module that links another in follows that one's changes."""
    by_path = {file.path: file for file in facts.change.files}
    edited = [file for file in work.manifests if name_of(file.path) == "go.mod" and file.status == "modified"]
    modules = {file.path: _required(changed_text([file])) for file in edited}
    needed = [file for file in edited if _is_needed(file, work)]
    followed = {module for file in needed for module in modules[file.path]}
    for file in edited:
        follows = "=> ." in file.after and not followed.isdisjoint(modules[file.path])
        if modules[file.path] and not (file in needed or follows or is_test_data(file.path) or work.is_asked(file)):
            sums = by_path.get(join(parent(file.path), "go.sum"))
            message = "Its requirements change, though no import in its module does."
            yield Churn(file, message, followers=[sums] if sums else [])


def _required(text: str) -> set[str]:
    known = manifest_of("go.mod")
    return {module for module, _ in known.read(text)} if known and known.read else set()


def _is_needed(go_mod: FileChange, work: _Handwritten) -> bool:
    """Tell whether a changed line imports a changed module, or a changed file uses one whose version moves."""
    folder = parent(go_mod.path)
    sources = [file for file in work.files if file.path.endswith(".go") and folder in ancestors(parent(file.path))]
    before, after = _dependencies(go_mod) or (set(), set())
    moved = {module for module, _ in before ^ after}
    imports = _imported(changed_text(sources))
    if not go_mod.removed and not imports.isdisjoint(dict(before)):  # another package of a module may need others
        return True
    uses = _imported("\n".join(file.after for file in sources))
    return not (imports.isdisjoint(_required(changed_text([go_mod]))) and uses.isdisjoint(moved))


def _imported(code: str) -> set[str]:
    """The modules that may hold the packages which some Go code names."""
    return {folder for path in set(re.findall(r'"([\w-]+\.[\w./~-]+)"', code)) for folder in ancestors(path)}


def _toolchains(facts: Facts, work: _Handwritten) -> Iterator[Churn]:
    """A pin may move forward if the change names the new version elsewhere too, as in its CI."""
    if all(any(pinned_lines(file)) and not manifest_of(file.path) for file in work.files):
        return
    for file in facts.change.files:
        removed, added = pinned_lines(file)
        old, new = (dict.fromkeys(re.findall(_VERSION, "\n".join(lines))) for lines in (removed, added))
        gained = next((version for version in new if version not in old), None)
        lost = next((version for version in old if version not in new), None)
        is_of_a_new_project = not file.old and (manifest_of(file.path) or parent(file.path) in facts.added_folders)
        if not gained or is_of_a_new_project or is_test_data(file.path) or len(facts.change.files) == 1:
            continue
        if work.is_asked(file) or says_any(facts, f"{_ASKS['toolchain']} {TOOLCHAINS[name_of(file.path)]}"):
            continue
        is_moved_back = lost and _numbers(gained) < _numbers(lost)
        is_all = (len(removed), len(added)) == (file.removed, file.added)
        is_raised_by_a_module = name_of(file.path) == "go.mod" and _required(changed_text([file]))
        if is_moved_back or not (is_raised_by_a_module or {gained, gained.rpartition(".")[0]} & work.versions):
            what = f"moves {'back ' if is_moved_back else ''}from {lost} to" if lost else "is pinned at"
            remedy = "" if is_all else "Put back the line that pins it, and keep the rest."
            yield Churn(file, f"The toolchain {what} {gained}, and the task does not call for that.", remedy)


def _numbers(version: str) -> list[tuple[int, str]]:
    return [(len(part), part) for part in version.split(".")]


def _generated(facts: Facts, work: _Handwritten) -> Iterator[Churn]:
    if says_any(facts, _ASKS["generated"]):
        return
    files = [file for file in facts.change.files if file.status == "modified" and file.hunks and not _is_lockfile(file)]
    files = [file for file in files if name_of(file.path) not in work.ask]
    generated = [file for file in files if file.kind is Kind.GENERATED and not is_translation(file)]
    for file in generated:
        if bot := facts.bot_written.get(file.path):
            yield Churn(file, f"This file is generated, and `{bot}` usually writes it.")
    if any(map(_is_lockfile, facts.change.files)) or any(map(_may_be_a_generator, work.files)):
        return
    if work.files or not says_any(facts, _ASKS["update"]):
        for file in generated:
            if file.path not in facts.bot_written and not _has_a_source(file, work):
                yield Churn(file, "This file is generated, and nothing that it could be made from changes.")
    if not work.files:
        return
    if not any(file.kind is Kind.TEST for file in work.files) and not says_any(facts, _ASKS["recordings"]):
        for file in filter(is_recording, files):
            if not _shares_a_name(file, work):
                yield Churn(file, "This recording is made again, though no test changes.")
    if not says_any(facts, _ASKS["translations"]):
        yield from _translations([*filter(is_translation, files)], work)


def _may_be_a_generator(file: FileChange) -> bool:
    return language_of(file.path).is_schema or not _GENERATORS.isdisjoint(words_of(file.path))


def _has_a_source(file: FileChange, work: _Handwritten) -> bool:
    """Tell whether a handwritten file shares its name, or a word of what changes in it."""
    stems = stems_of(" ".join(changed_names(file)))
    if work.files and not stems:  # only numbers or the order change, which tell nothing
        return True
    return subject_of(file.path) in work.subjects or not stems.isdisjoint(work.stems)


def _shares_a_name(file: FileChange, work: _Handwritten) -> bool:
    """Tell whether a handwritten file shares its name, or a name of several words that changes in it."""
    shared = changed_names(file) & work.names
    return subject_of(file.path) in work.subjects or any(len(words_of(name)) > 1 for name in shared)


def _translations(files: Sequence[FileChange], work: _Handwritten) -> Iterator[Churn]:
    """A build copies missing entries into every language's file, untranslated."""
    copies: dict[tuple[str, ...], list[FileChange]] = {}
    for file in files:
        copies.setdefault(tuple(line for _, line in file.added_lines()), []).append(file)
    for added, group in copies.items():
        has_keys = any(len(words_of(name)) > 1 for name in changed_names(group[0]))  # by which a use could be told
        if added and has_keys and len(group) >= _LEAST_LANGUAGES and not _shares_a_name(group[0], work):
            message = "The same lines are copied into each language, and nothing else in the change uses them."
            yield from (Churn(file, message) for file in group)
