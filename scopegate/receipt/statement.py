"""What a receipt says. Later releases must read it: add keys, and change none without a new predicate type."""

import base64
import hashlib
import re
from typing import Any

from scopegate import __version__, limits
from scopegate.checks.collision import clashes, touches_of
from scopegate.model.context import Context, OtherPull
from scopegate.model.credentials.masking import masked
from scopegate.model.policy import PolicySource
from scopegate.model.scope import Scope
from scopegate.model.verdict import Verdict
from scopegate.policy.context import plain
from scopegate.policy.markdown import scope_entries

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:scopegate:verdict:v1"


def statement_of(verdict: Verdict) -> dict[str, Any]:
    """Describe a verdict, with every credential masked: a receipt is kept for good."""
    facts, failure = verdict.facts, verdict.failure
    change, context = facts.change, deciding_context(verdict)
    predicate = {
        "scopegate": __version__,
        "verdict": verdict.outcome,
        "conclusion": verdict.conclusion,
        "error": failure and {"message": failure.message, "code": failure.code},
        "commits": {
            "base": change.base or None,
            "base_tip": change.base_tip or None,
            "head": change.head,
            "exact": change.head_commit is None,
        },
        "scope": [_scope(scope, is_pinned=False) for scope in facts.scopes.present]
        + [_scope(scope, is_pinned=True) for scope in facts.scopes.pinned],
        "score": verdict.score.value,
        "findings": findings_of(verdict),
        "approvals": plain(context.approvals),
        "context": plain(context._replace(approvals=())),
        "omits_issue_text": any(issue.body.strip() for issue in facts.context.issues),
    }
    return {
        "_type": STATEMENT_TYPE,
        "subject": [{"name": context.url or context.repository_url or "change", "digest": {"gitCommit": change.head}}],
        "predicateType": PREDICATE_TYPE,
        "predicate": masked(predicate) | {"policy": _policy(facts.policy.source), "layers": layers_of(verdict)},
    }


def findings_of(verdict: Verdict) -> list[dict[str, Any]]:
    """List the findings as a receipt holds them."""
    return [
        {
            "rule": finding.rule,
            "level": str(finding.level),
            "path": masked(finding.path),
            "code": finding.code,
            "approved_by": finding.approval and finding.approval.by,
        }
        for finding in verdict.findings
    ]


def colliding(verdict: Verdict) -> list[OtherPull]:
    """Pick out the other pull requests that this one collides with."""
    if all(finding.rule != "collision" for finding in verdict.findings):
        return []
    mine = touches_of(verdict.facts)
    return [other for other in verdict.facts.context.others if any(clashes(mine, other.touches))]


def layers_of(verdict: Verdict) -> list[dict[str, Any]]:
    """Name each floor and each further file that tightened the policy. A team's is named if its folder changed."""
    paths = (path for file in verdict.files for path in map(file.as_matched, file.paths))
    _, *layers = verdict.facts.policy.applying(paths, is_agent=False)
    return [{"role": layer.role, "mode": layer.mode, **_policy(layer.source)} for layer in layers]


def policy_digest(source: PolicySource) -> str:
    return hashlib.sha256(source.content).hexdigest()


def _scope(scope: Scope, is_pinned: bool) -> dict[str, Any]:
    return {"source": scope.source, "pinned": is_pinned, "by_person": scope.by_person, "paths": scope.patterns.texts}


def _policy(source: PolicySource) -> dict[str, Any]:
    """Name the policy, and copy it only if no commit holds it: the owner's shared one may be private."""
    return {
        "path": source.path,
        "commit": source.commit,
        "repository_url": source.repository_url,
        "sha256": policy_digest(source),
        "content": None if source.commit else base64.b64encode(source.content).decode(),
    }


def deciding_context(verdict: Verdict) -> Context:
    """Cut the context down to what decided the verdict: the declarations, and the pull requests that collide."""
    context = verdict.facts.context
    return context._replace(
        issues=tuple(issue._replace(body=_declaration(issue.body)) for issue in context.issues),
        pins=tuple(pin._replace(text=_declaration(pin.text)) for pin in context.pins),
        others=tuple(colliding(verdict)),
    )


def _declaration(markdown: str) -> str:
    """Keep only the scope of an issue. The rest may come from a repository that the reader cannot see."""
    if (entries := scope_entries(markdown[: limits.BODY_CHARACTERS])) is None:
        return ""
    lines = "\n".join(text for _, text in entries)
    fence = "~" * (3 + max(map(len, re.findall("~+", lines)), default=0))
    return f"{fence}scope\n{lines}\n{fence}"
