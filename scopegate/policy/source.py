"""Find the policy that applies."""

from itertools import chain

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
    """Return the request's own policy, or else the first that its refs hold, or else the owner's, with its layers."""
    owner, refs = request.owner_policy, request.policy_refs
    trunk = resolve(objects.repository, refs[0]) if refs else base_tip
    tips = chain([trunk], (resolve(objects.repository, ref) for ref in refs[1:]))
    if request.policy:
        source = with_includes(objects, request.policy, trunk)
    elif found := next(filter(None, (policy_at(objects, tip) for tip in tips)), None):
        source = found
    else:
        return with_includes(objects, owner, trunk) if owner else PolicySource()
    # In the owner's own repository the two are one file, and a pull request there must be able to mend it.
    if not owner or (owner.commit, owner.path) == (source.commit, source.path):
        return source
    return source.with_layers(owner._replace(role="floor"))


def policy_after(objects: Objects, source: PolicySource, head: str) -> PolicySource:
    """Return the policy that would take the place of `source` once a change is merged."""
    floors = [layer for layer in source.layers if layer.role == "floor"]
    if source.repository_url:
        floors = [source._replace(role="floor", layers=())]
    if found := policy_at(objects, head):
        return found.with_layers(*floors)
    if source.repository_url:
        return with_includes(objects, source._replace(layers=()), head)
    return PolicySource().with_layers(*floors)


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
    return with_includes(objects, PolicySource(objects.file(revision, path) or b"", path, revision), revision)


def with_includes(objects: Objects, source: PolicySource, revision: str) -> PolicySource:
    """Add the policies that a policy includes, as a commit or tree holds them, unless it has them already."""
    given = tuple(with_includes(objects, each, revision) if each.role == "given" else each for each in source.layers)
    if not may_include(source) or any(layer.role == "include" for layer in source.layers):
        return source._replace(layers=given)
    from scopegate.policy.includes import included_by  # most policies include none

    return source._replace(layers=(*included_by(objects, source, revision), *given))


def may_include(source: PolicySource) -> bool:
    """Tell without parsing whether a policy may have the key `include`. It may be saved as UTF-16."""
    return b"include" in source.content.replace(b"\0", b"").lower()


def uncommitted(source: PolicySource) -> PolicySource:
    """Mark a policy that was read from a tree, and those that it includes, as being in no commit."""
    return source._replace(commit=None, layers=tuple(map(uncommitted, source.layers)))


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
