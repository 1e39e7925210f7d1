"""Setting up the Action in a work tree: its workflows, and either a code owner for them or a sole maintainer's say."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from scopegate.adoption.files import create, first_present, lines_like, policy_on_disk, read, write
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.github.codeowners import OWNER, CodeOwners
from scopegate.model.policy import CODEOWNERS_PATHS, PolicySource
from scopegate.policy.load import load_policy
from scopegate.report import workflows

_FOLDER = "/.github/workflows/"  # all of them, since any job that takes the gate's name can stand in for it
_SOLO = """
# An author's own commands count. So would those of an agent that holds the author's token.
approvals: {author: always}
"""


class WorkflowOwner(NamedTuple):
    """The code owner of the workflows. `content` is CODEOWNERS with that entry, or None if it has one already."""

    path: str
    name: str
    content: bytes | None


def action_for(repository: Repository, given: str | None) -> str:
    """Say where the Action is. The default is under the repository's own owner, where nobody else can publish."""
    if not given and not (url := repository.web_url):
        raise GateError("This repository has no remote on GitHub. Say where the Action is: --action OWNER/NAME@REF.")
    action = given or f"{str(url).split('/')[-2]}/scopegate@v1"
    if not re.fullmatch(r"(?a)\w[\w.-]*(/[\w.-]+)+@[\w./+-]+", action):
        raise GateError(f"`{action}` is not where an Action can be. Write it as OWNER/NAME@REF.")
    return action


def owner_for(repository: Repository, root: str, given: str | None) -> WorkflowOwner:
    """Find the workflows' code owner, or work out the entry that adds one."""
    path = first_present(root, CODEOWNERS_PATHS) or CODEOWNERS_PATHS[0]
    present = read(root, path)
    if b"\0" in present:
        raise GateError(f"{path} is not UTF-8. Save it as that, and run this again.")
    if owners := _owners(present):
        return WorkflowOwner(path, " ".join(owners), None)
    owner = given or repository.github_name
    if not re.fullmatch(OWNER, owner):
        raise GateError("Say who guards the workflows, as --code-owner @login or @org/team, or use --solo.")
    entry = lines_like(present, f"{_FOLDER} {owner}\n")
    mark = codecs.BOM_UTF8 if present.startswith(codecs.BOM_UTF8) else b""
    first = mark + entry + present.removeprefix(mark)  # the last match wins, so here it displaces no owner
    return WorkflowOwner(path, owner, first if _owners(first) else present + lines_like(present, "\n") + entry)


def set_up(root: str, action: str, owner: WorkflowOwner | None) -> Iterator[str]:
    """Write the workflows, and yield what was done and what is left to do. A sole maintainer has no `owner`."""
    for path, text in workflows.render(action).items():
        if existing := first_present(root, (path, path.replace(".yml", ".yaml"))):
            yield f"{existing} exists, and is left as it is."
        else:
            create(root, path, text)
            yield f"Wrote {path}, which uses {action}."
    yield _add_owner(root, owner) if owner else _let_authors_approve(root)
    home, _, ref = action.partition("@")
    yield "\nOn GitHub:"
    yield f"- Check that {home} holds scopegate at {ref}. It has no published home: push a copy there."
    if not re.fullmatch(r"[0-9a-f]{40}", ref):
        yield f"- Put a commit's full id in place of {ref}, if others can move it."
    yield "- Merge these files, then require the check `scopegate` in a ruleset."
    if owner:
        yield "- Require a code owner's review there too. Without it, a pull request can rewrite the workflow."


def _add_owner(root: str, owner: WorkflowOwner) -> str:
    if owner.content is None:
        return f"{owner.path} already gives the gate's workflow to {owner.name}."
    write(root, owner.path, owner.content)
    return f"Added `{_FOLDER} {owner.name}` to {owner.path}. A team is best: nobody can review their own change."


def _let_authors_approve(root: str) -> str:
    source = policy_on_disk(root) or PolicySource()
    path, present = source.path, source.content
    risk = "Your own commands then count, so an agent that holds your token can approve its own work."
    if not _authors_approve(present):
        if not _authors_approve(content := present + lines_like(present, _SOLO)):
            return f"Set `author: always` under `approvals` in {path} yourself. {risk}"
        write(root, path, content)
    return f"{path} sets `approvals: {{author: always}}`. {risk} No code owner was added."


def _authors_approve(policy: bytes) -> bool:
    with suppress(GateError):
        return load_policy(PolicySource(policy)).approvals.author == "always"
    return False


def _owners(codeowners: bytes) -> tuple[str, ...]:
    return CodeOwners(codeowners.decode("utf-8-sig", "replace")).of(workflows.GATE_PATH)
