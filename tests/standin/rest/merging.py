"""Rulesets, statuses, stacks and merges."""

import itertools

from aiohttp import web

from ..call import Refusal, found
from ..records import new_id, now, timestamp
from .pulls import named_pull


def branch_rules(call):
    return call.page(call.repo("metadata").rules.on(call.path["branch"]), dict)


def _rules_for_an_admin(call):
    repo = call.repo("administration", level="write")
    return found(repo.rules if repo.access(call.token.account.login) == "admin" else None)


def create_ruleset(call):
    (ref,) = call.json["conditions"]["ref_name"]["include"]
    return 201, _rules_for_an_admin(call).add(call.json["name"], ref.removeprefix("refs/heads/"), call.json["rules"])


def delete_ruleset(call):
    found(_rules_for_an_admin(call).rulesets.pop(call.number("ruleset_id"), None))
    return web.Response(status=204)


def create_status(call):
    repo = call.repo("statuses", level="write")
    repo.rules.statuses[call.path["sha"], call.json["context"]] = call.json["state"]
    repo.merge_queue.advance()
    absent = dict.fromkeys(("avatar_url", "description", "target_url", "creator"))
    times = dict.fromkeys(("created_at", "updated_at"), timestamp(now()))
    return 201, {"id": new_id(), "node_id": "Status", "url": repo.api_url, **call.json, **absent, **times}


def merge(call):
    call.repo("contents", level="write")
    pull = named_pull(call)
    if call.json.get("sha", pull.head) != pull.head:
        raise Refusal(409, "Head branch was modified. Review and try the merge again.")
    if unmet := pull.repo.rules.unmet(pull.trunk or pull.base, pull.head):
        raise Refusal(405, f'Repository rule violations found\n\nRequired status check "{unmet[0]}" is failing.')
    if pull.state != "open" or pull.repo.rules.on(pull.base, "merge_queue"):
        raise Refusal(405, "Pull Request is not mergeable")
    sha = pull.merge(call.token.account.login, squash=call.json.get("merge_method") == "squash")
    return {"sha": sha, "merged": True, "message": "Pull Request successfully merged"}


def create_stack(call):
    repo = call.repo("pull_requests", level="write")
    pulls = [found(repo.items.get(number)) for number in call.json["pull_requests"]]
    if any(upper.base != lower.branch for lower, upper in itertools.pairwise(pulls)):
        raise Refusal(422, "Each base must be the head of the pull request below.")
    number = repo.next_number()
    for pull in pulls:
        pull.stack_number = number
    for lower, upper in itertools.pairwise(pulls):
        upper.stack_on(lower, call.token.account.login)
    stack = {"id": new_id(), "number": number, "node_id": "Stack", "url": repo.api_url, "pull_requests": []}
    return 201, stack | {"base": {"ref": pulls[0].base}, "open": True, "created_at": timestamp(now())}


def unstack(call):
    pulls = call.repo("pull_requests", level="write").pulls
    for pull in found([pull for pull in pulls if pull.stack_number == call.number("stack_number")] or None):
        pull.trunk = pull.stack_number = None
    return web.Response(status=204)


ROUTES = {
    "GET /repos/{owner}/{repo}/rules/branches/{branch:.+}": branch_rules,
    "GET /repos/{owner}/{repo}/rulesets": lambda call: call.page(
        [*call.repo("metadata").rules.rulesets.values()], dict
    ),
    "POST /repos/{owner}/{repo}/rulesets": create_ruleset,
    "DELETE /repos/{owner}/{repo}/rulesets/{ruleset_id}": delete_ruleset,
    "POST /repos/{owner}/{repo}/statuses/{sha}": create_status,
    "PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge": merge,
    "POST /repos/{owner}/{repo}/stacks": create_stack,
    "POST /repos/{owner}/{repo}/stacks/{stack_number}/unstack": unstack,
}
