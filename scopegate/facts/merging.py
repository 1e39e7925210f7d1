"""What merging a branch would change in its base.

That differs from the branch's own diff once the base has moved on: an edit follows a file that the base renamed, a
change that the base has already is no change, and after a criss-cross merge no single merge base shows everything.
The checks therefore see the base's tip before and after the merge. People can open only real commits, so the verdict
is then put back in terms of those.
"""

from collections.abc import Iterable, Set
from functools import partial

from scopegate.facts.change import Endpoints, read_change
from scopegate.git.diff import LineFinder, changed_files, renames
from scopegate.git.meanwhile import meanwhile
from scopegate.git.merge import merge, overlap, touched_paths
from scopegate.git.objects import Entry, Objects
from scopegate.model.change import Change, FileChange, Side
from scopegate.model.finding import Evidence, PolicyLine
from scopegate.model.undo import with_base
from scopegate.model.verdict import Verdict


class MergePreview:
    """A branch as it would merge. `change` is for the checks, and `in_real_commits` translates their verdict."""

    def __init__(self, objects: Objects, ends: Endpoints) -> None:
        self._objects, self._repository, self._ends = objects, objects.repository, ends
        self._lines = LineFinder(self._repository)
        self._changed_on_base: Set[str] = frozenset()
        if ends.merge_bases == (ends.base_tip,):
            self.change = self._written = read_change(objects, ends)
            return
        touched = partial(touched_paths, self._repository)
        with (
            meanwhile(lambda: [touched(base, ends.base_tip) for base in ends.merge_bases]) as on_base,
            meanwhile(lambda: touched(ends.merge_bases[0], ends.head)) as on_branch,
        ):
            self._written = read_change(objects, ends)
        self._changed_on_base = {path for paths in on_base() for path in paths}
        if len(ends.merge_bases) > 1 or overlap(on_base()[0], on_branch()):
            self.change = self._merged()
        else:
            self.change = self._written._replace(base=ends.base_tip)

    def in_real_commits(self, verdict: Verdict) -> Verdict:
        """Make the verdict's change run from the merge base to the head, and its evidence point at real lines."""
        if self.change is self._written:
            return verdict
        facts = verdict.facts
        files = {path: file for file in facts.change.files for path in file.paths}
        findings = tuple(
            finding._replace(
                evidence=tuple(self._relocated(item, files, verdict) for item in finding.evidence),
                undo=with_base(finding.undo, self.change.base, self._written.base),
            )
            for finding in verdict.findings
        )
        shown = tuple(file.written_in_place._replace(kind=file.kind) for file in facts.change.files)
        change = facts.change._replace(base=self._written.base, head=self._written.head, files=shown)
        return verdict._replace(facts=facts._replace(change=change), findings=findings)

    def _merged(self) -> Change:
        """Merge in memory, and read what that changes in the base."""
        from scopegate.git import trees  # it loads shutil, and most checks need no merge

        repository, ends = self._repository, self._ends
        head = ends.head_commit or trees.anonymous_commit(repository, ends.head, ends.parents)
        merged = merge(repository, ends.base_tip, head)
        self._objects.reopen()
        moved = self._moved_on_base()
        written = [(file, _following(file, moved)) for file in self._written.files]
        before, after = self._corrections((landed for _, landed in written), merged.tree, merged.conflicts)
        base, tree = ends.base_tip, merged.tree
        if before:
            base = trees.anonymous_commit(repository, trees.with_entries(repository, base, before), [base])
        if after:
            tree = trees.with_entries(repository, tree, after)
        by_path = {path: file for file, landed in written for path in landed.paths}
        files = changed_files(self._objects, base, tree)
        files = tuple(
            self._with_original(file, by_path.get(file.paths[-1]) or by_path.get(file.path)) for file in files
        )
        return self._written._replace(base=base, head=tree, files=files)

    def _moved_on_base(self) -> dict[str, str]:
        """Find where the base has moved the files that the branch changes."""
        tip = self._ends.base_tip
        shared = (file.old.path for file in self._written.files if file.old and file.old.path in self._changed_on_base)
        if all(self._objects.entry(tip, path) for path in shared):
            return {}
        return renames(self._repository, self._written.base, tip)

    def _corrections(
        self, written: Iterable[FileChange], merged: str, conflicts: Set[str]
    ) -> tuple[dict[str, Entry | None], dict[str, Entry | None]]:
        """List the entries to replace in the base and in the merge, where git's merge is not the last word."""
        before: dict[str, Entry | None] = {}
        after: dict[str, Entry | None] = {}
        for file in written:
            if not conflicts.isdisjoint(file.paths):
                # Nobody knows yet how a conflict will be resolved, so the file counts as the branch wrote it.
                before |= _entries(file, file.old)
                after |= _entries(file, file.new)
            elif file.new and file.status in ("added", "renamed") and not self._objects.entry(merged, file.path):
                # A new file followed a folder that the base moved. Not every merge follows one, so both places count.
                after[file.path] = Entry(file.new.mode, file.new.id)
        for path in conflicts - after.keys():
            source = self._ends.head if len(self._ends.merge_bases) > 1 else self._ends.base_tip
            after[path] = self._objects.entry(source, path)
        return before, after

    def _with_original(self, file: FileChange, original: FileChange | None) -> FileChange:
        """Attach the branch's own change to a merged file that the base has touched too."""
        if original is None or (original == file and self._changed_on_base.isdisjoint(file.paths)):
            return file
        if len(self._ends.merge_bases) > 1 and _lines_of(file) != _lines_of(original):
            return file  # one merge base hides part of the change, and an approval of the rest must not cover it
        return file._replace(as_written=original)

    def _relocated(self, evidence: Evidence, files: dict[str, FileChange], verdict: Verdict) -> Evidence:
        """Point evidence at the same line in a real commit."""
        if evidence.path is None or isinstance(evidence, PolicyLine):
            return evidence
        file = files.get(evidence.path)
        if evidence.commit == self.change.base:
            found = self._before(evidence, file)
        elif evidence.commit == self.change.head_commit:
            found = self._after(evidence, file)
        else:
            return evidence
        if found == evidence:
            return evidence
        return found._replace(url=None).linked(verdict.facts.context.repository_url)

    def _before(self, evidence: Evidence, file: FileChange | None) -> Evidence:
        """Find a line of the base: in the merge base if the branch's diff has that line, and else in the tip."""
        in_tip = evidence._replace(commit=self._ends.base_tip)
        if not (file and file.old):
            return in_tip
        if file.as_written:
            return self._same_line(evidence, file.old, file.as_written.old, self._written.base) or in_tip
        return in_tip if file.old.path in self._changed_on_base else evidence._replace(commit=self._written.base)

    def _after(self, evidence: Evidence, file: FileChange | None) -> Evidence:
        """Find a line of the merge: in the head, or else in the base's tip, from which it then came."""
        ends = self._ends
        if not (file and file.new):
            return evidence._replace(commit=ends.base_tip) if evidence.path in self._changed_on_base else evidence
        if self.change.head == ends.head:  # no merge was needed, so this file is the head's own
            return evidence
        in_head = file.as_written.new if file.as_written else self._side_in_head(file.new)
        return (
            self._same_line(evidence, file.new, in_head, ends.head_commit)
            or self._same_line(evidence, file.new, file.old, ends.base_tip)
            or evidence._replace(commit=None)
        )

    def _side_in_head(self, merged: Side) -> Side | None:
        """Find the head's version of a merged file: at the same path or, for one that followed a folder, by content."""
        if entry := self._objects.entry(self._ends.head, merged.path):
            return Side(merged.path, entry.mode, entry.id)
        return next((file.new for file in self._written.files if file.new and file.new.id == merged.id), None)

    def _same_line(self, evidence: Evidence, source: Side, target: Side | None, commit: str | None) -> Evidence | None:
        """Move evidence to another version of its file, if that version has the line."""
        if not target:
            return None
        line = evidence.line and self._lines.find(evidence.line, source, target)
        if evidence.line and not line:
            return None
        note = evidence.note
        if target.path != source.path:
            note += f"; merging puts it in {source.path}"
        return evidence._replace(path=target.path, line=line, commit=commit, note=note)


def _following(file: FileChange, moved: dict[str, str]) -> FileChange:
    """Give a file of the branch the path to which the base has moved it, unless the branch moves it too."""
    if not file.old or file.old.path not in moved:
        return file
    old = file.old._replace(path=moved[file.old.path])
    if file.old_path:
        return file._replace(old=old)
    return file._replace(path=old.path, old=old, new=file.new and file.new._replace(path=old.path))


def _entries(file: FileChange, side: Side | None) -> dict[str, Entry | None]:
    """Say what lies at both ends of a file's change, on one side of it."""
    entries: dict[str, Entry | None] = dict.fromkeys(file.paths)
    if side:
        entries[side.path] = Entry(side.mode, side.id)
    return entries


def _lines_of(file: FileChange) -> object:
    """Reduce a change to what it does, wherever in the file that is."""
    sides = [side and (side.mode, side.id if side.text is None else None) for side in (file.old, file.new)]
    return sides, [(hunk.removed, hunk.added) for hunk in file.hunks]
