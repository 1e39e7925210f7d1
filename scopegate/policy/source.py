"""Find the policy that applies."""

from scopegate.git import forks
from scopegate.git.history import resolve
from scopegate.git.objects import FOLDER_MODE, Objects
from scopegate.git.repository import Repository
from scopegate.model.change import LINK_MODE, SUBMODULE_MODE
from scopegate.model.policy import POLICY_FOLDER, PolicySource, is_policy_path
from scopegate.model.request import Request
from scopegate.model.wording import named

_NOT_A_FILE = {LINK_MODE: "a symbolic link", SUBMODULE_MODE: "a submodule", FOLDER_MODE: "a folder"}


def policy_for(objects: Objects, request: Request, base_tip: str) -> PolicySource:
    """Return the request's own policy, or else the first that its refs hold, or else its fallback."""
    if request.policy:
        return request.policy
    tips = (resolve(objects.repository, ref) for ref in request.policy_refs) if request.policy_refs else [base_tip]
    for tip in tips:
        if found := policy_at(objects, tip):
            return found
    return request.fallback_policy or PolicySource()


def policy_in_force(repository: Repository) -> PolicySource:
    """Return the trunk's policy, which applies on a developer's machine where no run has pinned one."""
    tip = forks.commit_of(repository, forks.trunk_of(repository) or "HEAD")
    if not tip:
        return PolicySource()
    with Objects(repository) as objects:
        return policy_at(objects, tip) or PolicySource()


def policy_at(objects: Objects, revision: str) -> PolicySource | None:
    """Read the policy of a commit or tree. Any letter case counts: on macOS and Windows, a wrong one looks right."""
    modes = {}
    for folder, entry in objects.folder(revision).items():
        if folder.lower() != POLICY_FOLDER:
            continue
        if entry.mode in (LINK_MODE, SUBMODULE_MODE):
            modes[folder] = entry.mode
        for name, inner in objects.folder(revision, folder).items():
            if is_policy_path(f"{folder}/{name}"):
                modes[f"{folder}/{name}"] = inner.mode
    if not modes:
        return None
    path = min(modes)
    if problem := layout_problem(modes):
        return PolicySource(b"", path, revision, problem=problem)
    return PolicySource(objects.file(revision, path) or b"", path, revision)


def layout_problem(modes: dict[str, str]) -> str:
    """Say why these paths, given with their git modes, are not one plain policy file. If they are, say nothing.

    A link is never followed: a change to its target would change the policy without raising `gate-config`.
    """
    for path, mode in modes.items():
        if mode in _NOT_A_FILE:
            plain = "folder" if path.lower() == POLICY_FOLDER else "file"
            return f"The policy cannot be read, because {path} is {_NOT_A_FILE[mode]}. Make it a plain {plain}."
    if len(modes) > 1:
        return f"There is more than one policy: {named(sorted(modes))}. Merge them into one file."
    return ""
