"""Put files or single definitions back as they were. With none named, put back what has blocking findings.

They return to the open run's restore point, or else to the merge base. Whatever is replaced is saved first, so
--undo brings it back. Only the work tree changes, and ignored files are never touched.
Exits 1 if a file had to be left as it is.
"""

import argparse
import time
from collections.abc import Iterator

from scopegate.cli import options
from scopegate.cli.paths import TypedPaths
from scopegate.errors import GateError
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.report.summary import printable
from scopegate.run import judging, state
from scopegate.run.restore import saves
from scopegate.run.restore.files import WorkTree
from scopegate.run.restore.plan import Plan, lies_in_history, plan_findings, plan_targets, plan_undo
from scopegate.run.restore.point import RestorePoint
from scopegate.run.restore.targets import Target


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    parser.add_argument(
        "targets", nargs="*", metavar="PATH[::NAME]", help="put back only these files, folders and definitions"
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--all", action="store_true", help="put back every changed file, the good work too")
    what.add_argument(
        "--undo", nargs="?", const=0, type=int, metavar="N", help="bring back what the last restore replaced, or save N"
    )
    what.add_argument("--list", action="store_true", help="list the saves that --undo can bring back")
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    parser.add_argument("--base", metavar="REF", help="with paths or no run: the branch that the change is bound for")
    options.add_allow(parser, "with no run open: paths in scope")
    parser.add_argument(
        "--body-file",
        metavar="FILE",
        action=options.Once,
        help="with no run open: a description that declares the scope",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.targets and (arguments.all or arguments.list or arguments.undo is not None):
        raise GateError("--all, --undo and --list take no paths.")
    with Repository(arguments.repo) as repository:
        if not repository.work_tree:
            raise GateError("This repository has no work tree to restore.")
        if arguments.list:
            return _list(repository)
        if arguments.undo is not None:
            return _undo(repository, arguments.undo, arguments.dry_run)
        return _restore(repository, arguments)


def _restore(repository: Repository, arguments: argparse.Namespace) -> int:
    run = None if arguments.targets and arguments.base else state.open_run(repository.git_dir)
    if run and (arguments.base or arguments.allow or arguments.body_file):
        raise GateError("A run is open, so its restore point and scope apply. Drop --base, --allow and --body-file.")
    body = options.read_text(arguments.body_file) if arguments.body_file else ""
    if run:
        verdict = judging.since_start(repository, run)
    else:
        verdict = judging.since_fork(repository, arguments.base, body=body, allow=arguments.allow)
    if verdict.failure:
        raise GateError(verdict.failure.message)
    base = verdict.facts.change.base
    with Objects(repository) as objects:
        point = RestorePoint(objects, base, run)
        if targets := _targets(arguments, repository, verdict, point):
            plan = plan_targets(repository, verdict, point, targets)
        else:
            plan = plan_findings(repository, verdict, point)
        if plan.files and not arguments.dry_run:
            saves.carry_out(repository, plan, "restore")
    _show(plan, arguments.dry_run, "the start of the run" if run else f"the merge base, {base[:10]}")
    if plan.files and not arguments.dry_run:
        print("Only the work tree changed, so stage it before you commit. `scopegate restore --undo` brings it back.")
        if any(path.endswith(".gitignore") for path in plan.files):
            print("The ignore rules changed, and may have hidden files. Run `scopegate restore --dry-run` to see.")
    if not (run or targets or plan.files or plan.left or verdict.facts.scopes.all):
        print("No scope is known here. Give the pull request's with --body-file or --allow.")
    for note in _left_without_a_home(plan, verdict):
        print(printable(note))
    for finding in () if targets else verdict.blocking:
        if not finding.path:
            print(printable(f"No one file is to blame for {finding.rule}: {finding.message} {finding.remedy}"))
        elif lies_in_history(finding, verdict):
            print(printable(f"Putting `{finding.path}` back would not help: {finding.message} {finding.remedy}"))
    return int(bool(plan.left))


def _targets(
    arguments: argparse.Namespace, repository: Repository, verdict: Verdict, point: RestorePoint
) -> list[Target]:
    if not arguments.targets:
        return [Target("")] if arguments.all else []
    paths = TypedPaths(repository.path, arguments.repo, {*point.entries, *verdict.facts.code.paths})
    targets = [Target(*paths.read(typed)) for typed in arguments.targets]
    for path, _ in targets:
        if not paths.exists(path):
            raise GateError(f"There is no file or folder `{path}`, and there was none.{paths.hint(path)}")
    return targets


def _left_without_a_home(plan: Plan, verdict: Verdict) -> Iterator[str]:
    """Tell of definitions that had moved into a file which goes back whole, from one which does not."""
    whole = plan.files.keys() - plan.rewrites.keys()
    for each in verdict.facts.code.definitions if whole else ():
        origin = each.old_file.path
        if each.old and each.file.path in whole and origin not in plan.files:
            yield f"`{each.old.name}` had moved from `{origin}`, and is now in neither file. Restore it there too."


def _undo(repository: Repository, number: int, dry_run: bool) -> int:
    found = saves.saves(repository)
    if number:
        wanted = [save for save in found if save.number == number]
    else:
        wanted = [save for save in found if save.action == "restore" and not save.undone]
    if not wanted:
        missing = f"There is no save {number}" if number else "There is no restore to undo"
        raise GateError(f"{missing}. `scopegate restore --list` shows what is saved.")
    save = wanted[0]
    work = WorkTree(repository.path)
    plan = plan_undo(work, save.items, save.files)
    edited = [path for path in sorted(plan.files) if save.is_edited_since(path, work.look(path))]
    replaced = None if dry_run else saves.carry_out(repository, plan, "undo")
    if replaced and not plan.left:
        saves.mark_undone(save)
    _show(plan, dry_run, f"save {save.number}")
    if edited and dry_run:
        print(printable(f"This would replace later edits to {named(edited)}."))
    elif edited:
        print(
            printable(f"This replaced later edits to {named(edited)}. `scopegate restore --undo {replaced}` has them.")
        )
    elif replaced and plan.files:
        print(f"What this replaced is save {replaced}.")
    return int(bool(plan.left))


def _list(repository: Repository) -> int:
    found = saves.saves(repository)
    for save in found:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(save.time))
        action = f"{save.action}, undone" if save.undone else save.action
        print(printable(f"{save.number:>3}  {when}  {action:16}{named(save.files)}"))
    print("`scopegate restore --undo N` brings back what save N holds." if found else "Nothing is saved.")
    return 0


def _show(plan: Plan, dry_run: bool, source: str) -> None:
    if plan.files:
        edited = [plan.rewrites[path] for path in plan.files if path in plan.rewrites]
        counts = {"file": len(plan.files) - len(edited), "definition": len({n for each in edited for n in each.names})}
        what = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        print(f"{'Would put' if dry_run else 'Put'} {what} back to {source}:")
    elif not plan.left:
        print("Nothing to put back.")
    for path, item in sorted(plan.files.items()):
        names = plan.rewrites[path].names if item and path in plan.rewrites else {"": bool(item)}
        for name, comes_back in names.items():
            print(f"  {'restore' if comes_back else 'remove '}  {printable(f'{path}::{name}' if name else path)}")
    for note in dict.fromkeys(note for rewrite in plan.rewrites.values() for note in rewrite.notes):
        print(printable(note))
    for path, reason in sorted(plan.left.items()):
        print(printable(f"Left `{path}` as it is: {reason}."))
