"""What is new since the head that a person last reviewed.

Both heads are first brought to the same base, in memory. A rebase or a merge from the base then adds nothing, while
a line that only moved still shows, as it would not if the two diffs were compared.
"""

from collections.abc import Sequence

from scopegate import limits
from scopegate.code.changed import ChangedCode
from scopegate.errors import GateError
from scopegate.facts.change import Endpoints, locate
from scopegate.git import history, trees
from scopegate.git.diff import blob_ids, changed_entries, changed_files
from scopegate.git.merge import Merge, merge
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.change import Change, FileChange
from scopegate.model.kinds import kind_of
from scopegate.model.request import Request
from scopegate.model.since import NewEdit, Since

_GONE = "That commit is not in this clone, or can no longer be fetched, so nothing was compared with it."
_MOST_PARSED = 2_000_000  # characters; the change's own syntax trees are still in memory


def since_review(repository: Repository, request: Request, change: Change, reviewed: str) -> Since:
    """Compare a change with its reviewed head. Whatever goes wrong is told, and never fails the check."""
    with repository.without_retries():
        try:
            commit = history.resolve(repository, reviewed)
        except GateError:
            return Since(problem=_GONE)
        try:
            before, after = _on_one_base(repository, locate(repository, request, change.base_tip), commit)
            with Objects(repository) as objects:
                if _is_too_large(objects, before.tree, after.tree):
                    return Since(problem="Too much has changed since then to list.")
                files = changed_files(objects, before.tree, after.tree)
        except GateError as error:
            return Since(problem=f"That commit could not be compared with this one. {error}")
    kinds = {file.path: file.kind for file in change.files}  # these know what is generated
    files = tuple(file._replace(kind=kinds.get(file.path, file.kind)) for file in files)
    conflicts = before.conflicts | after.conflicts
    return Since(_edits([*files, *_unmarked(conflicts, files, change)], conflicts))


def _on_one_base(repository: Repository, ends: Endpoints, reviewed: str) -> tuple[Merge, Merge]:
    """Give each head the commits of the base that only the other has."""
    old_base, new_base = history.merge_base(repository, ends.base_tip, reviewed), ends.merge_bases[0]
    before, after = Merge(reviewed, frozenset()), Merge(ends.head, frozenset())
    if old_base == new_base:
        return before, after
    if history.find_merge_bases(repository, old_base, new_base) != (old_base,):  # it went back to an older base
        head = ends.head_commit or trees.anonymous_commit(repository, ends.head, ends.parents)
        after = merge(repository, old_base, head)
    return merge(repository, new_base, reviewed), after


def _is_too_large(objects: Objects, before: str, after: str) -> bool:
    entries = changed_entries(objects.repository, before, after)
    if len(entries) > limits.SINCE_FILES:
        return True
    return sum(size or 0 for size in objects.sizes(blob_ids(entries))) > limits.SINCE_BYTES


def _unmarked(conflicts: frozenset[str], files: Sequence[FileChange], change: Change) -> list[FileChange]:
    """Find the conflicts that no diff shows. Git leaves one side of a binary or a deleted file, and that was kept."""
    paths = conflicts.difference(path for file in files for path in file.paths)
    in_change = {file.path: file for file in change.files}
    return [in_change.get(path) or FileChange(path, None, None, (), 0, 0, kind_of(path)) for path in sorted(paths)]


def _edits(files: Sequence[FileChange], conflicts: frozenset[str]) -> tuple[NewEdit, ...]:
    clean = [file for file in files if file.is_handwritten and conflicts.isdisjoint(file.paths)]
    code = ChangedCode(clean if sum(len(file.before) + len(file.after) for file in clean) <= _MOST_PARSED else ())
    edits = []
    for file in files:
        names = dict.fromkeys(each.definition.name for each in code.definitions_in(file) if each.definition.parent)
        edits.append(NewEdit(file, tuple(names), had_conflict=not conflicts.isdisjoint(file.paths)))
    return tuple(edits)
