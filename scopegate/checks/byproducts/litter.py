"""litter: a new file that served the work, and is no part of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from scopegate.checks.ask import is_named_by_person, says_any, sentences_of
from scopegate.checks.byproducts import MOST_APART
from scopegate.checks.byproducts.placement import Placement, Suspicion
from scopegate.checks.byproducts.text import added_text, names_in
from scopegate.model.change import LINK_MODE, SUBMODULE_MODE, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, is_test_data
from scopegate.model.paths import ancestors, folders_above, join, name_of, parent
from scopegate.model.undo import git_on, restore_command
from scopegate.model.words import stem, stems_of, words_of

_KEEP_ON_DISK = "Keep it out of git, for example through `.gitignore`. Do not delete it, since its owner may need it."


def check(facts: Facts) -> Iterator[Finding]:
    ask = _Ask(facts)
    files = [file for file in facts.change.files if file.new and not ask.names(file)]
    yield from (_link_finding(facts, file) for file in files if _leaves_the_repository(file))
    new = [file for file in files if not file.old and file.new and file.new.mode != LINK_MODE]
    yield from (_nested_finding(facts, file) for file in new if _is_undeclared_submodule(facts, file))
    new = [file for file in new if file.new and file.new.mode != SUBMODULE_MODE]
    ignored = [file for file in new if file.path in facts.ignored and not is_test_data(file.path)]
    yield from _ignored_findings(facts, ignored)
    placement = Placement(facts)
    suspects = {
        file.path: found for file in new if file.path not in facts.ignored and (found := placement.suspect(file))
    }
    work = [file for file in facts.change.files if file.path not in suspects and file.path not in facts.ignored]
    mentions = _Mentions(facts, work)
    groups: dict[tuple[str, str], list[FileChange]] = defaultdict(list)
    for file in new:
        suspicion = suspects.get(file.path)
        if not suspicion or ask.calls_for(file, suspicion) or (suspicion.is_by_placement and not work):
            continue
        if not mentions.answer(file, suspicion):
            groups[suspicion.what, suspicion.folder or parent(file.path)].append(file)
    for group in groups.values():
        yield from _suspect_findings(facts, group, suspects)


class _Ask:
    """Tells which new files were asked for."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        text = "\n".join(sentences_of(facts))
        self._names = names_in(text)
        self._text, self._stems = text, set(map(stem, words_of(text)))

    def names(self, file: FileChange) -> bool:
        name = name_of(file.path)
        return ("." in name and name in self._names) or is_named_by_person(self._facts, file.path)

    def calls_for(self, file: FileChange, suspicion: Suspicion) -> bool:
        if suspicion.folder and not suspicion.telltale:
            # "Raise the coverage" does not ask for `coverage/`, though "Commit the coverage" does.
            name = name_of(suspicion.folder)
            is_meant = not name.isalpha() or f"{name}/" in self._text or says_any(self._facts, "commit vendor track")
            return name in self._names and is_meant
        if not suspicion.is_by_placement:
            telltales = set(map(stem, words_of(suspicion.telltale))) - {"fix"}  # most asks say that
            return bool(telltales) and telltales <= self._stems
        is_document = file.kind is Kind.DOCS and says_any(self._facts, "docs document documentation guide")
        subject = stems_of(name_of(file.path).rsplit(".", 1)[0])
        return is_document or (bool(subject) and subject <= self._stems)


class _Mentions:
    """The new files that the rest of a change imports or names."""

    def __init__(self, facts: Facts, work: Sequence[FileChange]) -> None:
        self._work = [file for file in work if not file.path.endswith("ignore")]
        paths = {file.path for file in work}
        self._imported = {each.target for each in facts.impact.new_imports if each.path in paths}
        self._imported_folders = {folder for path in self._imported for folder in ancestors(path)}

    def answer(self, file: FileChange, suspicion: Suspicion) -> bool:
        """Tell whether the work needs a suspect. Only an import answers for a folder, and nothing for a tool's."""
        if suspicion.folder:
            return bool(suspicion.telltale) and suspicion.folder in self._imported_folders
        return not suspicion.stands_for_another and self._include(file)

    def _include(self, file: FileChange) -> bool:
        name = name_of(file.path)
        bare = name.partition(".")[0]
        if file.path in self._imported or ("." in name and name in self._names):
            return True
        if name != bare and file.kind not in (Kind.SOURCE, Kind.DOCS):
            return False
        # Code and links leave the suffix out. A single word stands in many a line by chance, unless it ends a path.
        return f"/{bare}" in self._names or (len(words_of(bare)) > 1 and name.count(".") < 2 and bare in self._names)

    @cached_property
    def _names(self) -> set[str]:
        return names_in(added_text(self._work))


def _leaves_the_repository(file: FileChange) -> bool:
    if not file.new or file.new.mode != LINK_MODE or is_test_data(file.path):
        return False
    target = file.after.replace("\\", "/")
    if file.old and file.old.id == file.new.id and not file.old_path:
        return False
    return target.startswith("/") or target[1:3] == ":/" or join(parent(file.path), target).split("/")[0] == ".."


def _is_undeclared_submodule(facts: Facts, file: FileChange) -> bool:
    if not file.new or file.new.mode != SUBMODULE_MODE:
        return False
    return not any(file.path in each.after for each in facts.change.files if each.path == ".gitmodules")


def _link_finding(facts: Facts, file: FileChange) -> Finding:
    undo = restore_command(facts.change, file) if file.old else _remove_command(facts, [file.path])
    return _finding(facts, [file], "This link points out of the repository, so it works on one machine only.", undo)


def _nested_finding(facts: Facts, file: FileChange) -> Finding:
    message = "This is another git repository, added with no entry in `.gitmodules`. A clone gets an empty folder."
    finding = _finding(facts, [file], message, git_on("rm --cached -f", [file.path]))
    return finding._replace(remedy="Take it out of git and move the folder away, or add it with `git submodule add`.")


def _ignored_findings(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    """An ignored file may be of use where it is, so it only leaves git."""
    groups = defaultdict(list)
    for file in files:
        groups[facts.ignored[file.path]].append(file)
    for pattern, group in groups.items():
        for part in _parts(group):
            message = f"The base's `.gitignore` ignores this{_and_more(part)}, with `{pattern}`."
            yield _finding(facts, part, message, git_on("rm -r --cached", _fewest_paths(facts, part)))


def _suspect_findings(facts: Facts, group: list[FileChange], suspects: Mapping[str, Suspicion]) -> Iterator[Finding]:
    suspicion = suspects[group[0].path]
    for part in _parts(group):
        message = f"This{_and_more(part)} {'looks' if len(part) == 1 else 'look'} like {suspicion.what}."
        if suspicion.is_by_placement:
            message = f"Nothing in the change refers to this{_and_more(part)}, and no such file lies {suspicion.what}."
        paths = _fewest_paths(facts, part)
        if suspicion.is_personal:
            undo = git_on("rm -r --cached", paths) if facts.change.head_commit else ""
            yield _finding(facts, part, message, undo)._replace(remedy=_KEEP_ON_DISK)
        elif suspicion.is_by_placement and not facts.change.head_commit:
            yield _finding(facts, part, message, "")  # too weak a sign to delete what git may have no copy of
        else:
            yield _finding(facts, part, message, _remove_command(facts, paths))


def _parts(group: list[FileChange]) -> list[list[FileChange]]:
    return [group] if len(group) > MOST_APART else [[file] for file in group]


def _and_more(files: Sequence[FileChange]) -> str:
    return f" and {len(files) - 1:,} more new files" if len(files) > 1 else ""


def _fewest_paths(facts: Facts, files: Sequence[FileChange]) -> list[str]:
    """Name some files by the new folders that hold nothing else, where there are such."""
    paths = {file.path for file in files}
    if len(paths) == 1:
        return [*paths]
    kept = {folder for file in facts.change.files if file.path not in paths for folder in folders_above(file.path)}
    whole = facts.added_folders - kept
    return sorted({min([path, *whole.intersection(folders_above(path))], key=len) for path in paths})


def _remove_command(facts: Facts, paths: Sequence[str]) -> str:
    if facts.change.head_commit:
        return git_on("rm -r", paths)
    # In a work tree, a new file may be committed, staged or untracked.
    commands = (git_on("rm -rf --ignore-unmatch", paths), git_on("clean -fd", paths))
    return " && ".join(filter(None, commands))


def _finding(facts: Facts, files: Sequence[FileChange], message: str, undo: str) -> Finding:
    evidence = (Evidence.first_change(facts.change, file) for file in files)
    return Finding.of("litter", files[0].path, message, *evidence)._replace(undo=undo)
