"""Remove what a run made. It is found by name, so a write whose answer was lost is undone too."""

import re
from functools import partial

from scopegate.errors import GateError
from scopegate.github.client import GitHubError

from .sandbox import PREFIX


def clean_up(sandbox, run):
    """Remove all whose name starts with a match of `run`, and say what is left. Returns whether that is nothing."""
    left = []
    for kind, find in (
        ("rulesets", _rulesets),
        ("pull requests", _pulls),
        ("issues", _issues),
        ("branches", _branches),
    ):
        try:
            removals = dict(find(sandbox, run))
        except GateError as error:
            removals = {}
            left.append(f"Any {kind} of the suite's: {error}")
        for what, remove in removals.items():
            try:
                remove()
            except GateError as error:
                left.append(f"{what}: {error}")
    print("\n  ".join(["\nLeft behind, for `--clean` to remove:", *left]) if left else "\nCleaned up.", flush=True)
    return not left


def _rulesets(sandbox, run):
    try:
        rulesets = list(sandbox.github.each(sandbox.route("rulesets")))
    except GitHubError as error:
        if error.status not in (403, 404):  # without the plan for them, none was made
            raise
        return
    for ruleset in rulesets:
        if re.match(run, ruleset["name"]):
            yield f"The ruleset {ruleset['name']}", partial(sandbox.write, "DELETE", "rulesets", ruleset["id"])


def _pulls(sandbox, run):
    """Closing one takes it out of the merge queue."""
    for pull in sandbox.github.each(sandbox.route("pulls")):
        if re.match(run, pull["head"]["ref"]) and re.match(run, pull["base"]["ref"]):
            if stack := (pull.get("stack") or {}).get("number"):
                yield f"Stack {stack}", partial(sandbox.write, "POST", "stacks", stack, "unstack")
            yield pull["html_url"], partial(sandbox.write, "PATCH", "pulls", pull["number"], state="closed")


def _issues(sandbox, run):
    for issue in sandbox.github.each(sandbox.route("issues")):
        if re.match(run, issue["title"]):
            yield issue["html_url"], partial(sandbox.write, "PATCH", "issues", issue["number"], state="closed")


def _branches(sandbox, run):
    for found in sandbox.get("git", "matching-refs", "heads", PREFIX.rstrip("/")):
        if re.match(run, branch := found["ref"].removeprefix("refs/heads/")):
            yield f"The branch {branch}", partial(_delete_branch, sandbox, branch)


def _delete_branch(sandbox, branch):
    try:
        sandbox.write("DELETE", "git", "refs", "heads", branch)
    except GitHubError:
        if sandbox.github.find(sandbox.route("git", "ref", "heads", branch)):  # GitHub may delete a merged one itself
            raise
