"""What a receipt says. Later releases must read it: add keys, and change none without a new predicate type."""

import base64
import hashlib
import re
from typing import Any

from scopegate import __version__, limits
from scopegate.checks.collision import clashes, touches_of
from scopegate.checks.secrets import masked
from scopegate.model.context import Context, OtherPull
from scopegate.model.policy import PolicySource
from scopegate.model.verdict import Verdict
from scopegate.policy.context import plain
from scopegate.policy.markdown import scope_entries

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:scopegate:verdict:v1"


def statement_of(verdict: Verdict) -> dict[str, Any]:
    facts, failure = verdict.facts, verdict.failure
    change, context = facts.change, _context(verdict)
    scopes = [(scope, False) for scope in facts.scopes.present] + [(scope, True) for scope in facts.scopes.pinned]
    return {
        "_type": STATEMENT_TYPE,
        "subject": [{"name": context.url or context.repository_url or "change", "digest": {"gitCommit": change.head}}],
        "predicateType": PREDICATE_TYPE,
        "predicate": {
            "scopegate": __version__,
            "verdict": verdict.outcome,
            "conclusion": verdict.conclusion,
            "error": failure and {"message": failure.message, "code": failure.code},
            "commits": {"base": change.base or None, "head": change.head, "exact": change.head_commit is None},
            "policy": _policy(facts.policy.source),
            "scope": [
                {"source": scope.source, "pinned": pinned, "by_person": scope.by_person, "paths": scope.patterns.texts}
                for scope, pinned in scopes
            ],
            "score": verdict.score.value,
            "findings": findings_of(verdict),
            "approvals": plain(context.approvals),
            "context": plain(context._replace(approvals=())),
        },
    }


def findings_of(verdict: Verdict) -> list[dict[str, Any]]:
    return [
        {
            "rule": f.rule,
            "level": str(f.level),
            "path": f.path,
            "code": f.code,
            "approved_by": f.approval and f.approval.by,
        }
        for f in verdict.findings
    ]


def colliding(verdict: Verdict) -> list[OtherPull]:
    if all(finding.rule != "collision" for finding in verdict.findings):
        return []
    mine = touches_of(verdict.facts)
    return [other for other in verdict.facts.context.others if any(clashes(mine, other.touches))]


def policy_digest(source: PolicySource) -> str:
    return hashlib.sha256(source.content).hexdigest()


def _policy(source: PolicySource) -> dict[str, Any]:
    """A committed policy is only named. The owner's shared one may be private, unlike the repository it governs."""
    return {
        "path": source.path,
        "commit": source.commit,
        "repository_url": source.repository_url,
        "sha256": policy_digest(source),
        "content": None if source.commit else base64.b64encode(source.content).decode(),
    }


def _context(verdict: Verdict) -> Context:
    """A receipt is kept for good, so it holds no pasted secret, and only the other pull requests that mattered."""

    def mask(text: str) -> str:
        return "\n".join(masked("", text.split("\n"), packs=verdict.facts.packs))

    context = verdict.facts.context
    return context._replace(
        title=mask(context.title),
        body=mask(context.body),
        issues=tuple(
            issue._replace(title=mask(issue.title), body=mask(_declaration(issue.body))) for issue in context.issues
        ),
        pins=tuple(pin._replace(text=mask(_declaration(pin.text))) for pin in context.pins),
        approvals=tuple(approval._replace(reason=mask(approval.reason)) for approval in context.approvals),
        others=tuple(other._replace(title=mask(other.title)) for other in colliding(verdict)),
    )


def _declaration(markdown: str) -> str:
    """Only the scope counts, and the rest of an issue may come from a repository that the reader cannot see."""
    if (entries := scope_entries(markdown[: limits.BODY_CHARACTERS])) is None:
        return ""
    lines = "\n".join(text for _, text in entries)
    fence = "~" * (3 + max(map(len, re.findall("~+", lines)), default=0))
    return f"{fence}scope\n{lines}\n{fence}"
