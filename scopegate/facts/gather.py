"""All that the checks need besides the change itself."""

from collections.abc import Callable

from scopegate.code.changed import ChangedCode, ParsedSides
from scopegate.facts.authorship import author_of
from scopegate.facts.byproducts import base_folders, bot_written, ignored_files, storage_of
from scopegate.facts.generated import mark_generated
from scopegate.facts.neighbours import (
    added_folders,
    codeowners_in_force,
    policy_problem,
    removed_folders,
    unchanged_tooling,
)
from scopegate.facts.published import published_entries
from scopegate.git.drafts import drafts_of
from scopegate.git.objects import Objects
from scopegate.git.recent import PastEdit, recent_edits
from scopegate.graph.impact import impact_of
from scopegate.languages import package_file_of
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from scopegate.model.policy import Policy
from scopegate.model.request import Request
from scopegate.policy.declaration import scopes_of
from scopegate.policy.rules import built_in_rules


def gather(
    objects: Objects,
    request: Request,
    change: Change,
    policy: Policy,
    sides: ParsedSides | None = None,
    recent: Callable[[], tuple[list[PastEdit], bool]] | None = None,
) -> Facts:
    facts = _gather(objects, request, mark_generated(objects, change, policy), policy, sides, recent)
    independent = []
    for layer in policy.layers:
        if layer.is_independent and layer.holds_on((), bool(facts.author.agent)):
            marked = mark_generated(objects, change, layer)
            # An import of a generated file that is not committed is not broken, though that file does not change.
            if marked != facts.change or (policy.generated and "broken-import" in layer.named_rules):
                independent.append(_gather(objects, request, marked, layer, sides, recent))
    return facts._replace(independent=tuple(independent))


def _gather(
    objects: Objects,
    request: Request,
    change: Change,
    policy: Policy,
    sides: ParsedSides | None,
    recent: Callable[[], tuple[list[PastEdit], bool]] | None,
) -> Facts:
    code = ChangedCode(change.files, sides)
    facts = Facts(
        change=change,
        policy=policy,
        context=request.context,
        scopes=scopes_of(request.context, request.scopes),
        author=request.author or author_of(request.context, change.commits),
        impact=impact_of(objects, change, policy, code),
        code=code,
        packs=built_in_rules(),
        unchanged_tooling=unchanged_tooling(objects, change),
        codeowners=codeowners_in_force(objects, change),
        policy_problem=policy_problem(objects, change, policy),
        drafts=drafts_of(objects, change),
        added_folders=added_folders(objects, change),
        base_folders=base_folders(objects, change),
        ignored=ignored_files(objects, change),
        storage=storage_of(objects, change),
        bot_written=bot_written(objects, change),
        removed_folders=removed_folders(objects, change),
        new_hosts=_new_hosts(objects, change),
        missing_work=_missing_work(objects, change, code, request.context.body),
        published=published_entries(objects, change, code),
    )
    edits, is_cut = recent() if recent else recent_edits(objects.repository, change)
    if review := request.context.reviewed:
        from scopegate.facts.since import since_review  # a check on a developer's machine has no review

        facts = facts._replace(since=since_review(objects.repository, request, change, review.head))
    if not edits:
        return facts._replace(is_history_partial=is_cut)
    from scopegate.facts.undone import undoings_of  # many changes touch no file that changed of late

    undoings, is_partial = undoings_of(objects, change, edits)
    return facts._replace(undoings=undoings, is_history_partial=is_cut or is_partial)


def _new_hosts(objects: Objects, change: Change) -> dict[str, dict[str, int | None]]:
    if not any(file.added and package_file_of(file.path) for file in change.files):
        return {}
    from scopegate.facts.hosts import new_hosts  # most changes touch no package file

    return new_hosts(objects, change)


def _missing_work(objects: Objects, change: Change, code: ChangedCode, body: str) -> list[tuple[int, str | None]]:
    if not (body and change.files):
        return []
    from scopegate.facts.description import missing_work  # a check on a developer's machine has no description

    return missing_work(objects, change, code, body)
