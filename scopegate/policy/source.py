"""Where a request's policy comes from."""

from scopegate.git.history import resolve
from scopegate.git.objects import Objects
from scopegate.model.policy import POLICY_PATHS, PolicySource
from scopegate.model.request import Request


def policy_at(objects: Objects, revision: str) -> PolicySource | None:
    """In any letter case: on macOS and Windows, a wrongly spelt name looks right."""
    present = (f".github/{name}" for name in objects.folder(revision, ".github"))
    for path in (*POLICY_PATHS, *(path for path in present if path.lower() in POLICY_PATHS)):
        if (content := objects.file(revision, path)) is not None:
            return PolicySource(content, path, revision)
    return None


def policy_for(objects: Objects, request: Request, base_tip: str) -> PolicySource:
    if request.policy:
        return request.policy
    tips = (resolve(objects.repository, ref) for ref in request.policy_refs) if request.policy_refs else [base_tip]
    return next(
        (found for tip in tips if (found := policy_at(objects, tip))), request.fallback_policy or PolicySource()
    )
